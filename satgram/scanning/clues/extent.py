"""Where the grid ends along one axis.

An empty row often has no clue, and one too many or too few leaves the puzzle solvable. The totals
cannot show that mistake, so a lane with no clue is taken or left only on firm evidence.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from satgram.scanning.clues.corner import CLEAR
from satgram.scanning.clues.ruling import Evidence, RuledLines
from satgram.scanning.clues.strip import Lanes, Strip
from satgram.scanning.grid.lattice import Lattice
from satgram.scanning.grid.page import Area

FEW_BLANKS, MOST_BLANKS = 3, 14  # empty lines after the last clue
ROUND_NUMBER = 5
LEAST_SHOWN = 0.12  # of a lane, to tell whether it is ruled
SOME_CELLS, MOST_CELLS = 0.45, 0.75  # shares of a lane that are in the lattice
SOME_LIKENESS, CLOSE_LIKENESS = 0.3, 0.55  # of its lines to those of the grid
DIGITS_SEEN = 1 / 3  # the share that holds digits, if it repeats the clues


class Extent(NamedTuple):
    lanes: range
    may_continue: bool  # there may be more lanes than these


class _Blank(Enum):
    """What a lane with no clue turns out to be."""

    MARGIN = auto()
    EMPTY_LINE = auto()
    UNCLEAR = auto()


class _Blanks(NamedTuple):
    lanes: int
    is_unclear: bool


def _blanks(outward: Iterable[_Blank]) -> _Blanks:
    count = 0
    for kind in outward:
        if kind is not _Blank.EMPTY_LINE:
            return _Blanks(count, kind is _Blank.UNCLEAR)
        count += 1
    return _Blanks(count, is_unclear=count == MOST_BLANKS)


class ExtentFinder:
    def __init__(
        self, lines: RuledLines, lattice: Lattice, strip: Strip, clues: Lanes, depths: range
    ) -> None:
        self.lines, self.strip, self.clues, self.depths = lines, strip, clues, depths
        within = np.isin(lattice.cells[:, strip.axis], depths)
        self.lanes_of_cells = lattice.cells[within, 1 - strip.axis]
        self.usual = range(min(clues), max(clues) + 1)

    def extent(self, edge: int) -> Extent:
        """No lane comes before `edge`."""
        start = stop = self.usual.start
        while stop < self.usual.stop and (stop in self.clues or self._ruling(stop).mostly):
            stop += 1
        while stop > start and not self._can_be_last(stop - 1):
            stop -= 1
        before = _blanks(map(self._blank_before, range(start - 1, edge - 1, -1)))
        after = _blanks(map(self._blank_after, range(stop, stop + MOST_BLANKS)))
        lanes = range(start - before.lanes, stop + after.lanes)
        is_round, is_centred = len(lanes) % ROUND_NUMBER == 0, abs(before.lanes - after.lanes) <= 2
        if after.lanes > FEW_BLANKS and (after.is_unclear or not (is_round or is_centred)):
            return Extent(range(lanes.start, stop), may_continue=True)  # squared paper, it seems
        # A row of square buttons can pass every test. It shows by spoiling a round number.
        is_odd = after.lanes == 1 and len(lanes) % ROUND_NUMBER == 1
        return Extent(lanes, before.is_unclear or after.is_unclear or is_odd)

    def _can_be_last(self, lane: int) -> bool:
        """Not if its digits are a caption. A filled lane shows no cells, but it has an edge."""
        if lane not in self.clues:
            return False
        ruling, closing = self._ruling(lane), self._line_before(lane + 1)
        return ruling.mostly or closing.throughout

    def _blank_before(self, lane: int) -> _Blank:
        """Nothing but a gap, or the clues' own lanes, lies between the clues and the grid."""
        is_closed, cells_seen = self._line_before(lane).mostly, self._cells_seen(lane)
        has_cells = cells_seen > SOME_CELLS
        if cells_seen > MOST_CELLS or (is_closed and (has_cells or self._ruling(lane).mostly)):
            return _Blank.EMPTY_LINE
        is_unclear = is_closed or has_cells or self._frame_runs_through(lane)
        return _Blank.UNCLEAR if is_unclear else _Blank.MARGIN

    def _blank_after(self, lane: int) -> _Blank:
        """Here there may be anything: a shadow, a caption, a row of buttons."""
        crossing = range(self.depths.start, self.depths.stop + 1)
        likeness = self.lines.likeness(self.strip.axis, lane, self.usual, crossing)
        ruling, closing = self._ruling(lane), self._line_before(lane + 1)
        cells_seen = self._cells_seen(lane)
        signs = (
            likeness > SOME_LIKENESS and (ruling.mostly or closing.mostly),
            cells_seen > SOME_CELLS,
            self._frame_runs_through(lane),
            ruling.mostly and not self._shows(lane + 1),
        )
        if not self._shows(lane + LEAST_SHOWN) or not any(signs) or self._holds_digits(lane):
            return _Blank.MARGIN
        # Crosses in the cells spoil the likeness, but the lattice sees past them.
        needed = SOME_LIKENESS if cells_seen > MOST_CELLS else CLOSE_LIKENESS
        return _Blank.EMPTY_LINE if likeness > needed and closing.mostly else _Blank.UNCLEAR

    def _frame_runs_through(self, lane: int) -> bool:
        sides = (self.depths.start, self.depths.stop)
        return all(self.lines.continues(self.strip.axis, lane, self.usual, side) for side in sides)

    def _cells_seen(self, lane: int) -> float:
        return np.count_nonzero(self.lanes_of_cells == lane) / len(self.depths)

    def _ruling(self, lane: int) -> Evidence:
        return self.lines.across(self.strip.axis, lane, self.usual, self.depths)

    def _line_before(self, lane: int) -> Evidence:
        return self.lines.before(self.strip.axis, lane, self.usual, self.depths)

    def _shows(self, across: float) -> bool:
        middle = (self.depths.start + self.depths.stop) / 2
        place = (middle, across) if self.strip.axis == 0 else (across, middle)
        return bool(self.strip.page.shows(np.array([place]))[0])

    def _holds_digits(self, lane: int) -> bool:
        """Some puzzles repeat their clues, or number their lines, on the far side."""
        strip = self.strip
        area = Area.along(strip.axis, (self.depths.start, self.depths.stop), (lane, lane + 1))
        digits = strip.page.digits(area, strip.cell)
        return sum(digit.clarity > CLEAR for digit in digits) > DIGITS_SEEN * len(self.depths)
