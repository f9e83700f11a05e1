"""This module decides which tracks make up the grid, and which digits belong to each."""

from itertools import pairwise
from math import floor
from statistics import median
from typing import NamedTuple

import numpy as np

from satgram.scanning.clues.corner import Corner
from satgram.scanning.clues.extent import MOST_BLANKS, ExtentFinder
from satgram.scanning.clues.ruling import RuledLines
from satgram.scanning.clues.strip import DigitsByTrack, Strip
from satgram.scanning.digits.recogniser import Digit
from satgram.scanning.grid.lattice import Lattice
from satgram.scanning.grid.page import Page, Zone

LEAST_SIDE = 3
LEAST_SHARE_WITH_CLUES = 0.35
VERY_CLEAR = 0.85  # Marks in the grid do not reach this clarity.
CELL_PIXELS = (18, 96)  # A cell is drawn for the recogniser at a size within this range.


class Location(NamedTuple):
    """A Location says where a puzzle's grid and the digits of its clues lie on the page.

    `tracks[axis]` are the grid's rows or columns, and `digits[axis]` has a list for each of them.
    `may_continue[axis]` is true if the ruled lines may go on past the tracks that were taken.
    """

    page: Page
    lattice: Lattice
    corner: Corner
    tracks: tuple[range, ...]
    digits: list[list[list[Digit]]]
    may_continue: tuple[bool, ...]

    @property
    def grid(self) -> Zone:
        rows, columns = self.tracks
        return Zone(columns.start, rows.start, columns.stop, rows.stop)

    @property
    def with_clues(self) -> Zone:
        """Return the zone that holds the grid and all of its clues."""
        left = min(digit.x - digit.height for digit in self.likely_digits(0))
        top = min(digit.y - digit.height for digit in self.likely_digits(1))
        return self.grid._replace(left=left, top=top)

    def likely_digits(self, *axes: int) -> list[Digit]:
        """Return the digits that are probably real in the clues of these axes, or of both."""
        tracks = (track for axis in axes or (0, 1) for track in self.digits[axis])
        return [digit for track in tracks for digit in track if digit.is_likely]

    def digit_height(self, axis: int) -> float:
        return median(digit.height for digit in self.likely_digits(axis))

    def number_step(self, axis: int) -> float:
        """Return the usual distance, in cells, from one number of a clue to the next."""
        tracks = ([d.depth(axis) for d in track if d.is_likely] for track in self.digits[axis])
        steps = (after - before for track in tracks for before, after in pairwise(track))
        within_a_number = 0.8 * self.digit_height(axis)
        return median([step for step in steps if step > within_a_number] or [1])

    def clue_zone(self, axis: int) -> Zone:
        """Return the zone that holds all the row clues (axis 0) or the column clues (axis 1)."""
        tracks, edge = self.tracks[axis], self.tracks[1 - axis].start
        return Zone.along(axis, (self.with_clues[axis], edge), (tracks.start, tracks.stop))


def locate(page: Page, lattice: Lattice, corner: Corner, digit_pixels: float) -> Location | None:
    """Find the grid's rows and columns and the digits of their clues, starting from a corner.

    The digits are scaled to `digit_pixels` high for the recogniser. The result is None if the grid
    is too small, or if too few of its lines have clues.
    """
    strips = []
    for axis, height in enumerate(corner.heights):
        strip = Strip(page, axis, np.clip(digit_pixels / height, *CELL_PIXELS), height)
        first, last = corner.edges[1 - axis], int(lattice.cells[:, 1 - axis].max())
        strip.explore(corner.edges[axis], (first, max(first, last) + 2))
        strips.append(strip)
    # Where clues are hidden, the first track with a clue says nothing of where the grid begins.
    edges = list(corner.edges) if lattice.is_whole else _settled_edges(strips, lattice, corner)
    clues = [_clues_beside(strip, edges) for strip in strips]
    if min(map(len, clues)) < 2:
        return None

    if lattice.is_whole:
        return _on_a_whole_board(page, lattice, corner, edges, clues)
    spans = [range(min(tracks), max(tracks) + 1) for tracks in clues]
    bottom, right = (span.stop + MOST_BLANKS + 1 for span in spans)
    lines = RuledLines(page, Zone(edges[0], edges[1], right, bottom))
    extents = []
    for axis, strip in enumerate(strips):
        finder = ExtentFinder(lines, lattice, strip, clues[axis], spans[1 - axis])
        extents.append(finder.extent(edges[1 - axis]))
    tracks, may_continue = zip(*extents, strict=True)
    digits = [[clues[axis].get(track, []) for track in tracks[axis]] for axis in (0, 1)]
    for of_axis in digits:
        with_clues = sum(map(bool, of_axis))
        if len(of_axis) < LEAST_SIDE or with_clues < LEAST_SHARE_WITH_CLUES * len(of_axis):
            return None
    return Location(page, lattice, corner, tracks, digits, may_continue)


def _on_a_whole_board(
    page: Page, lattice: Lattice, corner: Corner, edges: list[int], clues: list[DigitsByTrack]
) -> Location | None:
    """Return the location of a grid whose frame is known, however many of its clues are hidden."""
    ends = lattice.cells.max(axis=0) + 1
    tracks = tuple(range(max(0, edges[1 - axis]), ends[1 - axis]) for axis in (0, 1))
    digits = [[clues[axis].get(track, []) for track in tracks[axis]] for axis in (0, 1)]
    if min(map(len, tracks)) < LEAST_SIDE or not all(map(any, digits)):
        return None
    return Location(page, lattice, corner, tracks, digits, (False, False))


def _settled_edges(strips: list[Strip], lattice: Lattice, corner: Corner) -> list[int]:
    """Return the depth at which each axis's clues end, now that all the tracks have been read.

    The corner search saw only a few tracks. In others the clues may come closer to the grid.
    """
    edges = list(corner.edges)

    def room(axis: int) -> int:
        """Count the other axis's tracks that have no clue, starting at this axis's edge."""
        return min(_clues_beside(strips[1 - axis], edges), default=edges[axis]) - edges[axis]

    # A wrong edge hides clues, and so makes false room on the other axis. The false room is the
    # larger, so the axis with less room is settled first.
    for axis in sorted((0, 1), key=room):
        strip, limit = strips[axis], edges[axis] + room(axis)
        strip.read_inward(limit)
        end = lattice.cells[:, 1 - axis].max() + 1
        for digit in strip.digits:
            # A caption lies beyond the grid's end, and must not move the edge.
            is_beside_grid = edges[1 - axis] < digit.track(axis) < end
            if is_beside_grid and digit.depth(axis) < limit and digit.clarity > VERY_CLEAR:
                edges[axis] = max(edges[axis], floor(digit.depth(axis)) + 1)
    return edges


def _clues_beside(strip: Strip, edges: list[int]) -> DigitsByTrack:
    """Return the digits of each of a strip's tracks that lies beside the grid."""
    clues = strip.clues(edges[strip.axis])
    return {track: digits for track, digits in clues.items() if track >= edges[1 - strip.axis]}
