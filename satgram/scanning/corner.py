"""A first, narrow look for the clues: from the middle of the lattice, leftward and upward.

It tells whether a lattice is a puzzle, and the right way up, at a fraction of the cost of reading.
"""

from math import ceil, floor
from statistics import median
from typing import NamedTuple

import numpy as np

from satgram.scanning.lattice import Lattice
from satgram.scanning.page import Area, Page
from satgram.scanning.recogniser import Digit

CLEAR = 0.6  # the least clarity of a digit that counts as evidence of where the clues are

NEARLY_AS_CLEAR = 0.85  # as the clearest few; a cross in the grid is a little like a digit


class Probe(NamedTuple):
    cell: int  # the pixels at which it looks at a cell
    least_cell: int  # the pixels that a cell must have in the image
    lanes: int
    reach: int  # cells past the lattice


PROBES = (
    Probe(28, 6, 3, 2),
    Probe(56, 36, 3, 2),  # for large cells with tiny digits
    Probe(34, 8, 8, 3),  # for clues that are hard to read
)
# Once one side has clues: for a band of empty lines, or a solid area that hides the cells.
FAR_LANES, FAR_REACH = 8, 16


class Corner(NamedTuple):
    """For each axis the depth at which its clues end, and the height of their digits in cells."""

    edges: tuple[int, int]
    heights: tuple[float, float]


def find_corner(page: Page, lattice: Lattice, probe: Probe) -> Corner | None:
    found = [_clues_end(page, lattice, axis, probe) for axis in (0, 1)]
    if not any(found):
        return None
    wide = probe._replace(lanes=FAR_LANES, reach=FAR_REACH)
    rows, columns = (end or _clues_end(page, lattice, axis, wide) for axis, end in enumerate(found))
    return Corner((rows[0], columns[0]), (rows[1], columns[1])) if rows and columns else None


def _clues_end(page: Page, lattice: Lattice, axis: int, probe: Probe) -> tuple[int, float] | None:
    middle = np.median(lattice.cells, axis=0).astype(int)
    first = middle[1 - axis] - (probe.lanes - 1) // 2
    band = Area.along(axis, (-probe.reach, middle[axis] + 1), (first, first + probe.lanes))
    seen = page.digits(band, probe.cell)
    clearest = sorted(digit.clarity for digit in seen)[-3:]
    least = max(CLEAR, NEARLY_AS_CLEAR * min(clearest, default=0))
    digits = [digit for digit in seen if digit.clarity > least]
    innermost: dict[int, Digit] = {}
    for digit in sorted(digits, key=lambda digit: digit.depth(axis)):
        innermost[floor(digit.lane(axis))] = digit
    if len(innermost) < 2:
        return None
    # One lane alone may show a mark that looks like a digit.
    second = sorted(digit.depth(axis) for digit in innermost.values())[-2]
    return ceil(second), median(digit.height for digit in innermost.values())
