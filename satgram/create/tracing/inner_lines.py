"""In one ink, two neighbouring regions may get the same tone. A line keeps them apart."""

import numpy as np
from numpy.typing import NDArray

from satgram.create.tracing.colours import Ints
from satgram.create.tracing.regions import OUTSIDE, Regions

LEAST_CONTRAST = 8  # a smaller step in colour is only shading
LEAST_THICKNESS = 1.5  # cells; a line would leave nothing of a thinner region


def lined_borders(regions: Regions, tones: Ints) -> NDArray[np.bool_]:
    """[region, region]: does a line part them, on the side of the first? That is the larger."""
    is_broad = regions.thicknesses >= LEAST_THICKNESS
    is_broad[OUTSIDE] = False
    needs_line = (tones[:, None] == tones) & (regions.contrasts >= LEAST_CONTRAST)
    needs_line &= is_broad[:, None] & is_broad
    rank = regions.areas.argsort(kind="stable").argsort()
    gives_way: NDArray[np.bool_] = needs_line & (rank[:, None] > rank)
    return gives_way


def inner_lines(regions: Regions, tones: Ints, owners: Ints) -> NDArray[np.bool_]:
    """The cells along such borders. `owners` is by cell."""
    gives_way = lined_borders(regions, tones)
    padded = np.pad(owners, 1, constant_values=OUTSIDE)
    beside = (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:])
    lines: NDArray[np.bool_] = np.logical_or.reduce([gives_way[owners, other] for other in beside])
    return lines
