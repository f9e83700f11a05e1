"""This module decides where the grid starts and ends along one axis.

An empty row often has no clue, and one too many or too few leaves the puzzle solvable. The totals
cannot show that mistake, so a track with no clue is taken or left only on firm evidence.
"""

from collections.abc import Iterable
from enum import Enum, auto

import numpy as np

from satgram.scanning.clues.corner import CLEAR
from satgram.scanning.clues.ruling import Evidence, RuledLines
from satgram.scanning.clues.strip import DigitsByTrack, Strip
from satgram.scanning.grid.lattice import Lattice
from satgram.scanning.grid.page import Zone

FEW_BLANKS, MOST_BLANKS = 3, 14  # These are numbers of empty lines after the last clue.
ROUND_NUMBER = 5
LEAST_SHOWN = 0.12  # The image must show this share of a track to tell whether it is ruled.
SOME_CELLS, MOST_CELLS = 0.45, 0.75  # These are shares of a track's cells that are in the lattice.
# These are correlations between the lines that cross a track and those of the grid.
SOME_LIKENESS, CLOSE_LIKENESS = 0.3, 0.55
DIGITS_SEEN = 1 / 3  # A track repeats the clues if over this share of its cells hold digits.


class _Blank(Enum):
    """A _Blank says what a track with no clue turns out to be."""

    MARGIN = auto()
    EMPTY_LINE = auto()
    UNCLEAR = auto()


def _empty_lines(outward: Iterable[_Blank]) -> tuple[int, bool]:
    """Count the empty lines that come first, and tell whether it is unclear where they end."""
    count = 0
    for blank in outward:
        if blank is not _Blank.EMPTY_LINE:
            return count, blank is _Blank.UNCLEAR
        count += 1
    return count, count == MOST_BLANKS


class ExtentFinder:
    """An ExtentFinder decides which tracks of one axis are rows or columns of the grid."""

    def __init__(
        self, lines: RuledLines, lattice: Lattice, strip: Strip, clues: DigitsByTrack, depths: range
    ) -> None:
        self.lines, self.strip, self.clues, self.depths = lines, strip, clues, depths
        within = np.isin(lattice.cells[:, strip.axis], depths)
        self.tracks_of_cells = lattice.cells[within, 1 - strip.axis]
        self.usual = range(min(clues), max(clues) + 1)

    def extent(self, edge: int) -> tuple[range, bool]:
        """Return the grid's tracks, from `edge` on, and whether the grid may have more of them."""
        start = stop = self.usual.start
        while stop < self.usual.stop and (stop in self.clues or self._ruling(stop).mostly):
            stop += 1
        while stop > start and not self._can_be_last(stop - 1):
            stop -= 1
        earlier, later = range(start - 1, edge - 1, -1), range(stop, stop + MOST_BLANKS)
        before, is_start_unclear = _empty_lines(map(self._blank_before, earlier))
        after, is_end_unclear = _empty_lines(map(self._blank_after, later))
        tracks = range(start - before, stop + after)
        is_round, is_centred = len(tracks) % ROUND_NUMBER == 0, abs(before - after) <= 2
        if after > FEW_BLANKS and (is_end_unclear or not (is_round or is_centred)):
            return range(tracks.start, stop), True  # The puzzle seems to be on squared paper.
        # A row of square buttons can pass every test. It shows by spoiling a round number.
        is_odd = after == 1 and len(tracks) % ROUND_NUMBER == 1
        return tracks, is_start_unclear or is_end_unclear or is_odd

    def _can_be_last(self, track: int) -> bool:
        """Tell whether a track has a clue and is ruled as a part of the grid, unlike a caption.

        A filled track shows no cells, but it has an edge.
        """
        if track not in self.clues:
            return False
        return self._ruling(track).mostly or self._line_before(track + 1).throughout

    def _blank_before(self, track: int) -> _Blank:
        """Decide whether a track before the first clue is an empty line, margin, or unclear.

        Nothing but a gap, or the other axis's clues, can lie on this side of the grid.
        """
        is_closed, cells_seen = self._line_before(track).mostly, self._cells_seen(track)
        has_cells = cells_seen > SOME_CELLS
        if cells_seen > MOST_CELLS or (is_closed and (has_cells or self._ruling(track).mostly)):
            return _Blank.EMPTY_LINE
        is_unclear = is_closed or has_cells or self._frame_runs_through(track)
        return _Blank.UNCLEAR if is_unclear else _Blank.MARGIN

    def _blank_after(self, track: int) -> _Blank:
        """Decide whether a track after the last clue is an empty line, margin, or unclear.

        Anything may lie on this side of the grid: a shadow, a caption or a row of buttons.
        """
        crossing = range(self.depths.start, self.depths.stop + 1)
        likeness = self.lines.likeness(self.strip.axis, track, self.usual, crossing)
        ruling, closing = self._ruling(track), self._line_before(track + 1)
        cells_seen = self._cells_seen(track)
        signs = (
            likeness > SOME_LIKENESS and (ruling.mostly or closing.mostly),
            cells_seen > SOME_CELLS,
            self._frame_runs_through(track),
            ruling.mostly and not self._shows(track + 1),
        )
        if not self._shows(track + LEAST_SHOWN) or not any(signs) or self._holds_digits(track):
            return _Blank.MARGIN
        # Crosses in the cells spoil the likeness, but the lattice sees past them.
        needed = SOME_LIKENESS if cells_seen > MOST_CELLS else CLOSE_LIKENESS
        return _Blank.EMPTY_LINE if likeness > needed and closing.mostly else _Blank.UNCLEAR

    def _frame_runs_through(self, track: int) -> bool:
        """Tell whether the borders on both sides of the grid continue across a track."""
        sides = (self.depths.start, self.depths.stop)
        return all(self.lines.continues(self.strip.axis, track, self.usual, side) for side in sides)

    def _cells_seen(self, track: int) -> float:
        """Return the share of a track's cells that are in the lattice."""
        return np.count_nonzero(self.tracks_of_cells == track) / len(self.depths)

    def _ruling(self, track: int) -> Evidence:
        """Return the evidence that ruled lines divide a track into cells."""
        return self.lines.across(self.strip.axis, track, self.usual, self.depths)

    def _line_before(self, track: int) -> Evidence:
        """Return the evidence that a ruled line parts a track from the one before it."""
        return self.lines.before(self.strip.axis, track, self.usual, self.depths)

    def _shows(self, across: float) -> bool:
        """Tell whether the image includes the middle of the track at this coordinate."""
        middle = (self.depths.start + self.depths.stop) / 2
        return self.strip.page.shows_along(self.strip.axis, [middle], across)

    def _holds_digits(self, track: int) -> bool:
        """Tell whether many cells of a track hold digits.

        Some puzzles repeat their clues, or number their lines, on the far side of the grid.
        """
        strip = self.strip
        zone = Zone.along(strip.axis, (self.depths.start, self.depths.stop), (track, track + 1))
        digits = strip.page.digits(zone, strip.cell)
        return sum(digit.clarity > CLEAR for digit in digits) > DIGITS_SEEN * len(self.depths)
