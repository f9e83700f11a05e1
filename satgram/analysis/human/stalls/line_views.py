"""This module works out what the techniques need to know about each line of a stalled grid.

Most lines stay as they are from one stall to the next, so their views are kept.
"""

from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from satgram.logic.grid import Grid
from satgram.logic.line import doubling_shifts, highest, lowest, positions, undecided
from satgram.model.deadline import Deadline
from satgram.model.geometry import Line


class Fork(NamedTuple):
    """A Fork holds the only two possibilities for a block of a line, or for one cell.

    Each of the `ways` maps cells to colours, and `cell` is the first cell of the first way. For the
    fork of a cell, `block` is None and `line` is its row.
    """

    cell: int
    line: int
    block: int | None
    ways: tuple[dict[int, int], dict[int, int]]


def block_at(line: Line, block: int, start: int) -> dict[int, int]:
    """Return the colour of each cell that a block of a line covers if it begins at `start`."""
    assert line.clue
    length, colour = line.clue[block][:2]
    return dict.fromkeys(line.cells[start : start + length], colour)


def covered_from(starts: int, length: int) -> int:
    """Return the mask of the positions that a block of this length covers from any of `starts`."""
    for shift in doubling_shifts(length):
        starts |= starts << shift
    return starts


class LineView:
    """A LineView describes one line of a propagated grid.

    `masks` has the cells that may take each colour, and `opened` is the mask of the open cells.
    """

    def __init__(self, grid: Grid, index: int) -> None:
        self.index, self.line = index, grid.puzzle.lines[index]
        self.masks = grid.masks(index)
        self.opened = undecided(self.masks)
        self._width = grid.puzzle.width
        has_blocks = self.opened and self.line.clue and grid.puzzle.clue_kind.has_plain_blocks
        # Each plain block of an unfinished line has a mask of its starts here.
        self.starts = grid.starts(index) if has_blocks else []

    @cached_property
    def loose_blocks(self) -> dict[int, int]:
        """Map each block that has several starts to the mask of the positions that it can cover."""
        return {
            block: covered_from(starts, (self.line.clue or ())[block].length)
            for block, starts in enumerate(self.starts)
            if starts.bit_count() > 1
        }

    @cached_property
    def block_forks(self) -> list[Fork]:
        """List a fork for each block that has two places left."""
        line, found = self.line, []
        for block, starts in enumerate(self.starts):
            if starts.bit_count() == 2:
                ways = block_at(line, block, lowest(starts)), block_at(line, block, highest(starts))
                found.append(Fork(min(ways[0]), self.index, block, ways))
        return found

    @cached_property
    def forked_cells(self) -> list[int]:
        """List the cells that just one way of a block's fork covers."""
        return [cell for *_, (one, other) in self.block_forks for cell in one.keys() ^ other.keys()]

    @cached_property
    def cell_forks(self) -> dict[int, Fork]:
        """Map each cell with two colours left to its fork, if it ends a stretch of open cells."""
        inside = self.opened & (self.opened << 1) & (self.opened >> 1)
        found = {}
        for at in positions(self.opened & ~inside if self.line.clue else 0):
            cell = self.line.cells[at]
            ways = [{cell: colour} for colour, mask in enumerate(self.masks) if (mask >> at) & 1]
            if len(ways) == 2:
                found[cell] = Fork(cell, cell // self._width, None, (ways[0], ways[1]))
        return found


class Memory:
    """A Memory keeps a view of each line, and what was found from some lines, until they change.

    `broken_starts` holds what edge logic found for a line, the next line in, and a block.
    `barren_forks` holds the forks whose ways agreed on nothing. Each entry of either has a mask
    with a bit for each line on which it depends.
    """

    def __init__(self) -> None:
        self.views: list[LineView] = []
        self.broken_starts: dict[tuple[int, int, int], tuple[list[int], int]] = {}
        self.barren_forks: dict[tuple[int, int, int | None], int] = {}

    def update(self, grid: Grid, deadline: Deadline) -> None:
        """Look at a propagated grid, and forget whatever depends on the lines that differ in it.

        The grid must have every mark of the one before, so a finished line needs no second look.
        """
        views, changed = [], 0
        for index, view in zip_longest(grid.all_lines(), self.views):
            if view is None or (view.opened and view.masks != grid.masks(index)):
                deadline.check()
                view = LineView(grid, index)
                changed |= 1 << index
            views.append(view)
        self.views = views
        self.broken_starts = {k: v for k, v in self.broken_starts.items() if not v[1] & changed}
        self.barren_forks = {k: v for k, v in self.barren_forks.items() if not v & changed}
