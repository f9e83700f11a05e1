"""This module makes a first search for the clues, leftward and upward from a lattice's middle.

It reads only two narrow bands. So it tells whether a lattice is a puzzle, and is the right way up,
at a fraction of the full cost.
"""

from math import ceil, floor
from statistics import median
from typing import NamedTuple

import numpy as np

from satgram.scanning.digits.recogniser import Digit
from satgram.scanning.grid.lattice import Lattice
from satgram.scanning.grid.page import Page, Zone

CLEAR = 0.6  # A digit must be clearer than this to count as evidence of where the clues are.

# A digit must also have this share of the others' clarity, since a cross is a little like a digit.
NEARLY_AS_CLEAR = 0.85


class Band(NamedTuple):
    """A Band gives the shape and the scale of one search for the clues."""

    cell: int  # A cell is drawn this many pixels wide.
    least_cell: int  # The search is made only if a cell has this many pixels in the image.
    tracks: int  # The band is this many rows or columns wide.
    reach: int  # The band goes this many cells past the lattice.


BANDS = (
    Band(28, 6, 3, 2),
    Band(56, 36, 3, 2),  # This band suits large cells with tiny digits.
    Band(34, 8, 8, 3),  # This band suits clues that are hard to read.
)
# Once one side has clues, the other is searched more widely. It may have a run of empty lines, or a
# solid area that hides the cells.
FAR_TRACKS, FAR_REACH = 8, 16


class Corner(NamedTuple):
    """A Corner holds the depth at which each axis's clues end, and the height of their digits."""

    edges: tuple[int, int]
    heights: tuple[float, float]


def find_corner(page: Page, lattice: Lattice, band: Band) -> Corner | None:
    """Return where the row and column clues meet the grid, or None if either set is absent."""
    if lattice.is_whole:  # Most of its clues may be hidden, and its crosses may look like digits.
        band = band._replace(tracks=int(lattice.cells.max()) + 2)
        rows, columns = (_clues_end(page, lattice, axis, band, 0) for axis in (0, 1))
        if rows and columns:
            return Corner((0, 0), (rows[1], columns[1]))
    found = [_clues_end(page, lattice, axis, band) for axis in (0, 1)]
    if not any(found):
        return None
    wide = band._replace(tracks=FAR_TRACKS, reach=FAR_REACH)
    rows, columns = (end or _clues_end(page, lattice, axis, wide) for axis, end in enumerate(found))
    return Corner((rows[0], columns[0]), (rows[1], columns[1])) if rows and columns else None


def _clues_end(
    page: Page, lattice: Lattice, axis: int, band: Band, deepest: int | None = None
) -> tuple[int, float] | None:
    """Return the depth at which one axis's clues end in a band, and the height of their digits.

    The band goes as far as the depth `deepest`, or else to the middle of the lattice. The result is
    None unless two tracks of the band have clear digits.
    """
    middle = np.median(lattice.cells, axis=0).astype(int)
    first = middle[1 - axis] - (band.tracks - 1) // 2
    depths = -band.reach, middle[axis] + 1 if deepest is None else deepest
    zone = Zone.along(axis, depths, (first, first + band.tracks))
    seen = page.digits(zone, band.cell)
    clearest = sorted(digit.clarity for digit in seen)[-3:]
    least = max(CLEAR, NEARLY_AS_CLEAR * min(clearest, default=0))
    digits = [digit for digit in seen if digit.clarity > least]
    innermost: dict[int, Digit] = {}
    for digit in sorted(digits, key=lambda digit: digit.depth(axis)):
        innermost[floor(digit.track(axis))] = digit
    if len(innermost) < 2:
        return None
    # One track alone may show a mark that looks like a digit.
    second = sorted(digit.depth(axis) for digit in innermost.values())[-2]
    return ceil(second), median(digit.height for digit in innermost.values())
