"""Which lanes make up the grid, and which digits belong to each."""

from itertools import pairwise
from math import floor
from statistics import median
from typing import NamedTuple

import numpy as np

from satgram.scanning.clues.corner import Corner
from satgram.scanning.clues.extent import MOST_BLANKS, ExtentFinder
from satgram.scanning.clues.ruling import RuledLines
from satgram.scanning.clues.strip import Lanes, Strip
from satgram.scanning.digits.recogniser import Digit
from satgram.scanning.grid.lattice import Lattice
from satgram.scanning.grid.page import Area, Page

LEAST_SIDE = 3
LEAST_SHARE_WITH_CLUES = 0.35
VERY_CLEAR = 0.85  # a clarity that marks in the grid do not reach
CELL_PIXELS = (18, 96)  # the range within which the page is scaled to suit the recogniser


class Layout(NamedTuple):
    """`lanes[axis]` are the grid's rows or columns, and `digits[axis]` has a list for each."""

    page: Page
    lattice: Lattice
    corner: Corner
    lanes: tuple[range, range]
    digits: tuple[list[list[Digit]], list[list[Digit]]]
    may_continue: tuple[bool, bool]  # by axis: the ruled lines go on past what was taken

    @property
    def grid(self) -> Area:
        rows, columns = self.lanes
        return Area(columns.start, rows.start, columns.stop, rows.stop)

    @property
    def with_clues(self) -> Area:
        left, top = (
            min(digit.depth(axis) - digit.height for digit in self.likely_digits(axis))
            for axis in (0, 1)
        )
        return self.grid._replace(left=left, top=top)

    def likely_digits(self, *axes: int) -> list[Digit]:
        lanes = (lane for axis in axes or (0, 1) for lane in self.digits[axis])
        return [digit for lane in lanes for digit in lane if digit.is_likely]

    def digit_height(self, axis: int) -> float:
        return median(digit.height for digit in self.likely_digits(axis))

    def number_step(self, axis: int) -> float:
        """The usual distance from one number of a clue to the next."""
        lanes = ([d.depth(axis) for d in lane if d.is_likely] for lane in self.digits[axis])
        steps = (after - before for lane in lanes for before, after in pairwise(lane))
        within_a_number = 0.8 * self.digit_height(axis)
        return median([step for step in steps if step > within_a_number] or [1])

    def clue_area(self, axis: int) -> Area:
        lanes, edge = self.lanes[axis], self.lanes[1 - axis].start
        return Area.along(axis, (self.with_clues[axis], edge), (lanes.start, lanes.stop))


def find_layout(page: Page, lattice: Lattice, corner: Corner, digit_pixels: float) -> Layout | None:
    """The digits are scaled to `digit_pixels` high for the recogniser."""
    strips = []
    for axis, height in enumerate(corner.heights):
        strip = Strip(page, axis, np.clip(digit_pixels / height, *CELL_PIXELS), height)
        first, last = corner.edges[1 - axis], int(lattice.cells[:, 1 - axis].max())
        strip.explore(corner.edges[axis], (first, max(first, last) + 2))
        strips.append(strip)
    edges = _settled_edges(strips, lattice, corner)
    clues = [_clues_beside(strip, edges) for strip in strips]
    if min(map(len, clues)) < 2:
        return None

    spans = [range(min(lanes), max(lanes) + 1) for lanes in clues]
    margin = MOST_BLANKS + 1
    lines = RuledLines(
        page, Area(edges[0], edges[1], spans[1].stop + margin, spans[0].stop + margin)
    )
    extents = [
        ExtentFinder(lines, lattice, strips[axis], clues[axis], spans[1 - axis]).extent(
            edges[1 - axis]
        )
        for axis in (0, 1)
    ]
    (rows, rows_may_continue), (columns, columns_may_continue) = extents
    row_digits = [clues[0].get(lane, []) for lane in rows]
    column_digits = [clues[1].get(lane, []) for lane in columns]
    for digits in (row_digits, column_digits):
        with_clues = sum(map(bool, digits))
        if len(digits) < LEAST_SIDE or with_clues < LEAST_SHARE_WITH_CLUES * len(digits):
            return None
    may_continue = (rows_may_continue, columns_may_continue)
    return Layout(page, lattice, corner, (rows, columns), (row_digits, column_digits), may_continue)


def _settled_edges(strips: list[Strip], lattice: Lattice, corner: Corner) -> list[int]:
    """The corner search saw only a few lanes. In others the clues may come closer to the grid."""
    edges = list(corner.edges)

    def room(axis: int) -> int:
        """The lanes of the other axis, from this one's edge on, that have no clue."""
        return min(_clues_beside(strips[1 - axis], edges), default=edges[axis]) - edges[axis]

    # A wrong edge hides clues, and so makes false room on the other axis. That is the larger.
    for axis in sorted((0, 1), key=room):
        strip, limit = strips[axis], edges[axis] + room(axis)
        strip.read_inward(limit)
        end = lattice.cells[:, 1 - axis].max() + 1
        for digit in strip.digits:
            is_beside_grid = edges[1 - axis] < digit.lane(axis) < end  # a caption is not
            if is_beside_grid and digit.depth(axis) < limit and digit.clarity > VERY_CLEAR:
                edges[axis] = max(edges[axis], floor(digit.depth(axis)) + 1)
    return edges


def _clues_beside(strip: Strip, edges: list[int]) -> Lanes:
    clues = strip.clues(edges[strip.axis])
    return {lane: digits for lane, digits in clues.items() if lane >= edges[1 - strip.axis]}
