"""This module finds steps by edge logic, which needs a flat grid of plain blocks.

A block on the edge of the open cells starts blocks in the lines that cross it. If those break the
clue of the next line inward, the block cannot lie there.
"""

from collections.abc import Iterator
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from satgram.analysis.human.link import Link
from satgram.analysis.human.reasons import block_name, heading, listed, places_along
from satgram.analysis.human.stalls.suppositions import (
    block_at,
    colours_text,
    failing_link,
    marked,
    marks_among_open_cells,
    news_in,
)
from satgram.analysis.human.step import Distance, Step
from satgram.logic.grid import Grid
from satgram.logic.line import between, highest, lowest, positions
from satgram.logic.probing import supposing
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.errors import ContradictionError


class _EdgeLine(NamedTuple):
    """An _EdgeLine is a line at the edge of the open cells, with its neighbour further in.

    `exposed` masks the open cells of the `line` that have no open cell beside them outward.
    """

    line: int
    next_line_in: int
    exposed: int


def edge_step(grid: Grid, distance: Distance, deadline: Deadline) -> Step | None:
    """Return a step by edge logic, trying the edges nearest to the player first, or None."""

    def nearness(edge: _EdgeLine) -> int:
        cells = grid.puzzle.lines[edge.line].cells
        return min(distance(cells[lowest(edge.exposed)]), distance(cells[highest(edge.exposed)]))

    for edge in sorted(_edges(grid), key=nearness):
        if step := _EdgeLogic(grid, edge).step(deadline):
            return step
    return None


def _edges(grid: Grid) -> Iterator[_EdgeLine]:
    for axis in grid.axes:
        opened = {line: grid.open_mask(line) for line in grid.lines_of(axis)}
        for line, mask in opened.items():
            for inward in 1, -1:
                exposed = mask & ~opened.get(line - inward, 0)
                if exposed & opened.get(line + inward, 0) and grid.puzzle.lines[line].clue:
                    yield _EdgeLine(line, line + inward, exposed)


class _EdgeLogic:
    """An _EdgeLogic tries every start of the blocks along one edge against the next line in."""

    def __init__(self, grid: Grid, edge: _EdgeLine) -> None:
        self.grid, self.edge, self.puzzle = grid, edge, grid.puzzle
        self.line = grid.puzzle.lines[edge.line]
        self.clue = self.line.clue or ()
        self.opened = grid.open_mask(edge.line)
        self.starts = [list(positions(starts)) for starts in grid.starts(edge.line)]

    def step(self, deadline: Deadline) -> Step | None:
        broken = [
            self._broken_starts(block, deadline) if self._is_on_the_edge(block) else []
            for block in range(len(self.clue))
        ]
        if not any(broken) or not (forced := self._forced_without(broken)):
            return None
        needed = {
            block: useful
            for block, starts in enumerate(broken)
            if (useful := [start for start in starts if self._matters(block, start, forced)])
        }
        return self._told(needed, {self.line.cells[at]: colour for at, colour in forced.items()})

    def _covered(self, block: int, start: int) -> int:
        """Return the mask of the positions that a block covers if it begins at `start`."""
        return between(start, start + self.clue[block].length - 1)

    def _is_on_the_edge(self, block: int) -> bool:
        """Return whether a block has several starts, and none covers an open cell off the edge."""
        inside = self.opened & ~self.edge.exposed
        starts = self.starts[block]
        return len(starts) > 1 and not any(self._covered(block, at) & inside for at in starts)

    def _crossing_lines(self, block: int, start: int) -> list[int]:
        crossing = self.grid.lines_of(1 - self.line.axis)
        return [crossing[at] for at in positions(self._covered(block, start) & self.opened)]

    def _broken_starts(self, block: int, deadline: Deadline) -> list[int]:
        """Return the starts of a block with which a crossing line or the next line in fails."""
        broken = []
        for start in self.starts[block]:
            deadline.check()
            trial = supposing(self.grid, block_at(self.line, block, start))
            try:
                trial.apply_clues([*self._crossing_lines(block, start), self.edge.next_line_in])
            except ContradictionError:
                broken.append(start)
        return broken

    def _forced_without(self, broken: list[list[int]]) -> dict[int, int]:
        """Return, by position, the colours that are forced once the `broken` starts are gone.

        A cell is inked if one block covers it from every start left, and blank if none reaches it.
        """
        forced: dict[int, int] = {}
        reached = 0
        for block, starts in enumerate(self.starts):
            places = [self._covered(block, start) for start in starts if start not in broken[block]]
            reached |= reduce(or_, places)
            overlap = reduce(and_, places) & self.opened
            forced |= dict.fromkeys(positions(overlap), self.clue[block].colour)
        return forced | dict.fromkeys(positions(self.opened & ~reached), BLANK)

    def _matters(self, block: int, start: int, forced: dict[int, int]) -> bool:
        """Return whether a block at this start would cover a new blank or miss a new inked cell."""
        here = set(positions(self._covered(block, start)))
        reach = range(self.starts[block][0], self.starts[block][-1] + self.clue[block].length)
        return any(
            (colour == BLANK) == (at in here) for at, colour in forced.items() if at in reach
        )

    def _told(self, broken: dict[int, list[int]], cells: dict[int, int]) -> Step:
        """Return the edge step that decides `cells`, with a reason that names the broken starts."""
        puzzle, line = self.puzzle, self.line
        inner = puzzle.lines[self.edge.next_line_in]
        ruled_out = [
            f"{block_name(puzzle, self.clue, block)} cannot begin in "
            + places_along(puzzle, line.axis, starts, "or")
            for block, starts in broken.items()
        ]
        reason = (
            f"Edge logic. {heading(puzzle, line)}: {listed(ruled_out)}, because the blocks that it "
            f"would start in the {AXIS_NAMES[1 - line.axis]}s break {heading(puzzle, inner, False)}"
            f". That leaves {colours_text(puzzle, line, cells)}."
        )
        crossing = {
            other
            for block, starts in broken.items()
            for start in starts
            for other in self._crossing_lines(block, start)
        }
        both = self.edge.line, self.edge.next_line_in
        lines = tuple(puzzle.lines[index] for index in (*both, *sorted(crossing)))
        block = min(broken)
        example = tuple(self._example(block, broken[block][0]))
        return Step("edge", cells, reason, lines, example, marks_among_open_cells(self.grid, both))

    def _example(self, block: int, start: int) -> Iterator[Link]:
        """Yield the two links that show how one start of a block breaks the next line in."""
        puzzle, inner = self.puzzle, self.puzzle.lines[self.edge.next_line_in]
        placed = block_at(self.line, block, start)
        trial = supposing(self.grid, placed)
        before = trial.cells()
        where = places_along(puzzle, self.line.axis, positions(self._covered(block, start)))
        words = f"Suppose that {block_name(puzzle, self.clue, block)} lies in {where}."
        yield Link(None, None, marked(puzzle, before, placed), words)
        trial.apply_clues(self._crossing_lines(block, start))
        failing, after = failing_link(trial, inner), trial.cells()
        cells = marked(puzzle, after, news_in(inner.cells, before, after))
        words = f"The {AXIS_NAMES[inner.axis ^ 1]}s go on from there. {failing.reason}"
        yield Link(failing.axis, failing.index, cells, words)
