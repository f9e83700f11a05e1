"""This module finds steps by edge logic, which needs a flat grid of plain blocks.

A block on the edge of the open cells starts blocks in the lines that cross it. If those break the
clue of the next line inward, the block cannot lie there.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from satgram.analysis.human.reasons import block_name, heading, listed, places_along
from satgram.analysis.human.stalls.argument import Argument
from satgram.analysis.human.stalls.line_views import block_at, covered_from
from satgram.analysis.human.stalls.suppositions import (
    Stalled,
    colours_text,
    marks_among_open_cells,
)
from satgram.analysis.human.step import Explanation, Step
from satgram.logic.line import between, highest, lowest, positions
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import BLANK


class _EdgeLine(NamedTuple):
    """An _EdgeLine is a line at the edge of the open cells, with its neighbour further in.

    `exposed` masks the open cells of the `line` that have no open cell beside them outward.
    `blocks` lists those that have several starts, none of which covers any other open cell.
    """

    line: int
    next_line_in: int
    exposed: int
    blocks: list[int]


def edge_step(stalled: Stalled) -> Step | None:
    """Return a step by edge logic, trying the edges nearest to the player first, or None."""
    lines, distance = stalled.grid.puzzle.lines, stalled.distance

    def nearness(edge: _EdgeLine) -> int:
        cells = lines[edge.line].cells
        return min(distance(cells[lowest(edge.exposed)]), distance(cells[highest(edge.exposed)]))

    for edge in sorted(_edges(stalled), key=nearness):
        stalled.deadline.check()
        if step := _EdgeLogic(stalled, edge).step():
            return step
    return None


def _edges(stalled: Stalled) -> Iterator[_EdgeLine]:
    """Yield each side of a line on which some of its blocks lie along the edge."""
    for axis in stalled.grid.axes:
        lines = stalled.grid.lines_of(axis)
        opened = [0, *(stalled.memory.views[line].opened for line in lines), 0]
        for line, before, here, after in zip(lines, opened, opened[1:], opened[2:], strict=False):
            for inward, outer, inner in (1, before, after), (-1, after, before):
                if (exposed := here & ~outer) & inner:
                    loose, inside = stalled.memory.views[line].loose_blocks, here & outer
                    if blocks := [block for block, reach in loose.items() if not reach & inside]:
                        yield _EdgeLine(line, line + inward, exposed, blocks)


class _EdgeLogic:
    """An _EdgeLogic tries every start of the blocks along one edge against the next line in."""

    def __init__(self, stalled: Stalled, edge: _EdgeLine) -> None:
        self.grid, self.supposer, self.edge = stalled.grid, stalled.supposer, edge
        self.puzzle = self.grid.puzzle
        self.line = self.puzzle.lines[edge.line]
        self.clue = self.line.clue or ()
        self.view, self.remembered = stalled.memory.views[edge.line], stalled.memory.broken_starts
        self.opened, self.starts = self.view.opened, self.view.starts

    def step(self) -> Step | None:
        broken = {block: self._broken_starts(block) for block in self.edge.blocks}
        if not any(broken.values()) or not (forced := self._forced_without(broken)):
            return None
        cells = {self.line.cells[at]: colour for at, colour in forced.items()}
        return Step("edge", cells, partial(self._explain, broken, forced, cells))

    def _covered(self, block: int, start: int) -> int:
        """Return the mask of the positions that a block covers if it begins at `start`."""
        return between(start, start + self.clue[block].length - 1)

    def _crossing_lines(self, block: int, start: int) -> list[int]:
        crossing = self.grid.lines_of(1 - self.line.axis)
        return [crossing[at] for at in positions(self._covered(block, start) & self.opened)]

    def _broken_starts(self, block: int) -> list[int]:
        """Return the starts of a block with which a crossing line or the next line in fails."""
        key = self.edge.line, self.edge.next_line_in, block
        if key in self.remembered:
            return self.remembered[key][0]
        starts, number = self.starts[block], self.clue[block]
        broken = self.supposer.broken_starts(*key[:2], number.length, number.colour, starts)
        across = self.grid.lines_of(1 - self.line.axis)
        lines_read = self.view.loose_blocks[block] << across.start
        lines_read |= (1 << self.edge.line) | (1 << self.edge.next_line_in)
        self.remembered[key] = broken, lines_read
        return broken

    def _forced_without(self, broken: dict[int, list[int]]) -> dict[int, int]:
        """Return, by position, the colours that are forced once the `broken` starts are gone.

        A cell is inked if one block covers it from every start left, and blank if none reaches it.
        """
        forced: dict[int, int] = {}
        reached = 0
        for block, starts in enumerate(self.starts):
            left = starts - sum(1 << start for start in broken.get(block, ()))
            reached |= covered_from(left, self.clue[block].length)
            overlap = self._covered(block, lowest(left)) & self._covered(block, highest(left))
            forced |= dict.fromkeys(positions(overlap & self.opened), self.clue[block].colour)
        return forced | dict.fromkeys(positions(self.opened & ~reached), BLANK)

    def _matters(self, block: int, start: int, forced: dict[int, int]) -> bool:
        """Return whether a block at this start would cover a new blank or miss a new inked cell."""
        here, starts = set(positions(self._covered(block, start))), self.starts[block]
        reach = range(lowest(starts), highest(starts) + self.clue[block].length)
        return any(
            (colour == BLANK) == (at in here) for at, colour in forced.items() if at in reach
        )

    def _explain(
        self, all_broken: dict[int, list[int]], forced: dict[int, int], cells: dict[int, int]
    ) -> Explanation:
        """Return the reason for the new `cells`, which names the broken starts that matter."""
        broken = {
            block: useful
            for block, starts in all_broken.items()
            if (useful := [start for start in starts if self._matters(block, start, forced)])
        }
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
        argument = Argument(self.grid, self.grid.cells())
        argument.rely_on_starts(self.edge.line, range(len(self.clue)))
        for block, starts in broken.items():
            for start in starts:
                where = places_along(puzzle, line.axis, positions(self._covered(block, start)))
                words = f"Suppose that {block_name(puzzle, self.clue, block)} lies in {where}."
                lines = [*self._crossing_lines(block, start), self.edge.next_line_in]
                argument.add_case(words, block_at(line, block, start), lines)
        links, across = argument.links(), AXIS_NAMES[1 - line.axis]
        crossing = sorted({link.index for link in links if link.index and link.axis == across})
        places = (puzzle.geometry.line_at(across, index) for index in crossing)
        named = (line, inner, *(puzzle.lines[place] for place in places))
        both = self.edge.line, self.edge.next_line_in
        return Explanation(reason, named, links, marks_among_open_cells(self.grid, both))
