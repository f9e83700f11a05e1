"""A first search for the clues, in narrow bands leftward and upward from the lattice's middle.

It tells whether a lattice is a puzzle, and the right way up, at a fraction of the full cost.
"""

from math import ceil, floor
from statistics import median
from typing import NamedTuple

import numpy as np

from satgram.scanning.digits.recogniser import Digit
from satgram.scanning.grid.lattice import Lattice
from satgram.scanning.grid.page import Area, Page

CLEAR = 0.6  # the least clarity of a digit that counts as evidence of where the clues are

NEARLY_AS_CLEAR = 0.85  # as the clearest few; a cross in the grid is a little like a digit


class Band(NamedTuple):
    """The shape and scale of a search."""

    cell: int  # the pixels at which a cell is drawn
    least_cell: int  # the pixels that a cell must have in the image
    lanes: int
    reach: int  # cells past the lattice


BANDS = (
    Band(28, 6, 3, 2),
    Band(56, 36, 3, 2),  # for large cells with tiny digits
    Band(34, 8, 8, 3),  # for clues that are hard to read
)
# Once one side has clues: for a run of empty lines, or a solid area that hides the cells.
FAR_LANES, FAR_REACH = 8, 16


class Corner(NamedTuple):
    """For each axis the depth at which its clues end, and the height of their digits in cells."""

    edges: tuple[int, int]
    heights: tuple[float, float]


def find_corner(page: Page, lattice: Lattice, band: Band) -> Corner | None:
    found = [_clues_end(page, lattice, axis, band) for axis in (0, 1)]
    if not any(found):
        return None
    wide = band._replace(lanes=FAR_LANES, reach=FAR_REACH)
    rows, columns = (end or _clues_end(page, lattice, axis, wide) for axis, end in enumerate(found))
    return Corner((rows[0], columns[0]), (rows[1], columns[1])) if rows and columns else None


def _clues_end(page: Page, lattice: Lattice, axis: int, band: Band) -> tuple[int, float] | None:
    middle = np.median(lattice.cells, axis=0).astype(int)
    first = middle[1 - axis] - (band.lanes - 1) // 2
    area = Area.along(axis, (-band.reach, middle[axis] + 1), (first, first + band.lanes))
    seen = page.digits(area, band.cell)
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
