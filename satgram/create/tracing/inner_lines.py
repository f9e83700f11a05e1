"""In one ink, two neighbouring regions may get the same tone. A line keeps them apart."""

import numpy as np
from numpy.typing import NDArray

from satgram.create.tracing.colours import Ints
from satgram.create.tracing.regions import OUTSIDE, Regions

LEAST_CONTRAST = 8  # a smaller step in colour is only shading
LEAST_THICKNESS = 1.5  # cells; a line would leave nothing of a thinner region


def inner_lines(regions: Regions, tones: Ints, owners: Ints) -> NDArray[np.bool_]:
    """The cells along such borders, on the larger region's side. `owners` is by cell."""
    is_broad = regions.thicknesses >= LEAST_THICKNESS
    is_broad[OUTSIDE] = False
    needs_line = (tones[:, None] == tones) & (regions.contrasts >= LEAST_CONTRAST)
    needs_line &= is_broad[:, None] & is_broad
    rank = regions.areas.argsort(kind="stable").argsort()
    gives_way = needs_line & (rank[:, None] > rank)
    padded = np.pad(owners, 1, constant_values=OUTSIDE)
    beside = (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:])
    lines: NDArray[np.bool_] = np.logical_or.reduce([gives_way[owners, other] for other in beside])
    return lines
