"""This module finds, takes and counts a player's steps within single lines.

`kernel/steps.py` is its compiled twin.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from satgram.analysis.human.step import WITHIN_ONE_LINE, Step
from satgram.logic.grid import Grid
from satgram.logic.line import masks_of, undecided
from satgram.model.deadline import NEVER, Deadline
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle

if TYPE_CHECKING:
    from satgram.kernel.steps import CompiledLineSteps


def line_steps_of(puzzle: Puzzle) -> LineSteps | CompiledLineSteps:
    """Return a counter of line steps for a puzzle that has a solution, compiled if possible."""
    grid = Grid(puzzle)
    if not grid.is_compiled:
        return LineSteps(puzzle)
    from satgram.kernel.steps import CompiledLineSteps

    return CompiledLineSteps(grid.compiled())


class LineSteps:
    """LineSteps takes the easiest step that any single line offers, again and again.

    Among equally easy steps it takes that of the first line. At each step, `lines_searched` grows
    by the number of unfinished lines that offer nothing, divided by the number that offer
    something. `last_cell` is the cell that was marked last.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._grid = puzzle, Grid(puzzle)
        self._marks = bytearray(self._grid.cells())
        self._stale = set(self._grid.all_lines())
        self._unfinished: dict[int, Step | None] = {}
        self._totals = [(0, 0, 0)] * len(WITHIN_ONE_LINE)
        self.open_cells = self._marks.count(UNDECIDED)
        self.lines_searched, self.last_cell = 0.0, 0

    def marks(self) -> bytes:
        return bytes(self._marks)

    def step_totals(self) -> list[tuple[int, int, int]]:
        """Return three totals for each technique within one line, from the easiest on.

        They are its steps, the numbers in their clues, and the cells open before its first step.
        """
        return self._totals

    def mark(self, cell: int, colour: int) -> None:
        self._marks[cell], self.last_cell = colour, cell
        self._stale.update(line for line, _ in self._grid.lines_through(cell))
        self.open_cells -= 1

    def run(self, steps: int) -> bool:
        """Take up to this many steps, and return False as soon as no line offers one."""
        return all(self._take_step() for _ in range(steps))

    def easiest_offers(self, deadline: Deadline) -> list[tuple[int, list[int]]]:
        """Return each line whose step is as easy as any, in order, with the cells that it marks."""
        self._look_again(deadline)
        offers = sorted((line, step) for line, step in self._unfinished.items() if step)
        rank = min((step.rank for _, step in offers), default=None)
        return [(line, sorted(step.cells)) for line, step in offers if step.rank == rank]

    def decided_by(self, line: int, marks: bytes | bytearray) -> int:
        """Return a mask of the positions that a line's clue decides, given only these marks in it.

        The bits beyond the line are set too. If the marks break the clue, the mask is empty.
        """
        from satgram.logic.rules import settle_rule

        rule = self._puzzle.clue_kind.rule(self._puzzle.lines[line].clue or ())
        settled = settle_rule(rule, len(marks), masks_of(marks, len(self._puzzle.palette)))
        return ~undecided(settled[0]) if settled else 0

    def _take_step(self) -> bool:
        self._look_again(NEVER)
        offers = [(step.rank, line, step) for line, step in self._unfinished.items() if step]
        if not offers:
            return False
        rank, line, step = min(offers)
        steps, numbers, opened = self._totals[rank]
        numbers += max(1, len(self._puzzle.lines[line].clue or ()))
        self._totals[rank] = steps + 1, numbers, opened or self.open_cells
        self.lines_searched += (len(self._unfinished) - len(offers)) / len(offers)
        for cell, colour in sorted(step.cells.items()):
            self.mark(cell, colour)
        return True

    def _look_again(self, deadline: Deadline) -> None:
        """Find the easiest step anew for each line that has gained a mark."""
        from satgram.analysis.human.reasons import line_step

        while self._stale:
            deadline.check()
            index = self._stale.pop()
            line = self._puzzle.lines[index]
            marks = bytes(along(self._marks, line.cells))
            if UNDECIDED in marks and line.clue is not None:
                self._unfinished[index] = line_step(self._puzzle, line, marks)
            else:
                self._unfinished.pop(index, None)
