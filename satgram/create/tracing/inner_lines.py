"""This module draws lines between neighbouring regions that get the same tone in one ink."""

import numpy as np
from numpy.typing import NDArray

from satgram.create.tracing.colours import IntArray
from satgram.create.tracing.regions import OUTSIDE, Regions, beside

LEAST_CONTRAST = 8  # A smaller step in colour is only shading.
LEAST_THICKNESS = 1.5  # A line would leave nothing of a region that is fewer cells thick.


def lined_borders(regions: Regions, tones: IntArray) -> NDArray[np.bool_]:
    """Say for each pair of regions whether a line must part them, drawn within the first.

    The result is indexed by [region, region]. A line always lies within the larger region.
    """
    is_broad = regions.thicknesses >= LEAST_THICKNESS
    is_broad[OUTSIDE] = False
    needs_line = (tones[:, None] == tones) & (regions.contrasts >= LEAST_CONTRAST)
    needs_line &= is_broad[:, None] & is_broad
    rank = regions.areas.argsort(kind="stable").argsort()
    gives_way: NDArray[np.bool_] = needs_line & (rank[:, None] > rank)
    return gives_way


def inner_lines(regions: Regions, tones: IntArray, owners: IntArray) -> NDArray[np.bool_]:
    """Return a mask of the cells on the lines that part regions of the same tone.

    `owners` gives the region of each cell.
    """
    gives_way = lined_borders(regions, tones)
    by_side = [gives_way[owners, other] for other in beside(owners)]
    lines: NDArray[np.bool_] = np.logical_or.reduce(by_side)
    return lines
