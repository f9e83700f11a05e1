"""A player's steps within single lines, counted. `kernel/steps.py` is its compiled twin."""

from __future__ import annotations

from typing import TYPE_CHECKING

from satgram.analysis.human.step import WITHIN_ONE_LINE, Step
from satgram.kernel import COMPILED
from satgram.logic.grid import Grid
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle

if TYPE_CHECKING:
    from satgram.kernel.steps import CompiledLineSteps


def line_steps_of(puzzle: Puzzle) -> LineSteps | CompiledLineSteps:
    """The puzzle must have a solution."""
    if not (COMPILED and puzzle.is_ordinary):
        return LineSteps(puzzle)
    from satgram.kernel.steps import CompiledLineSteps

    return CompiledLineSteps(Grid(puzzle).compiled())


class LineSteps:
    """Takes the easiest step that any line offers, again and again; of equals, the first line's.

    `lines_searched` sums, over the steps, the unfinished lines that offered nothing for each line
    that offered something. `last_cell` is the one marked last.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._grid = puzzle, Grid(puzzle)
        self._marks = bytearray(self._grid.cells())
        self._stale = set(self._grid.all_lines())
        self._unfinished: dict[int, Step | None] = {}
        self._tallies = [(0, 0, 0)] * len(WITHIN_ONE_LINE)
        self.open_cells = self._marks.count(UNDECIDED)
        self.lines_searched, self.last_cell = 0.0, 0

    def marks(self) -> bytes:
        return bytes(self._marks)

    def tallies(self) -> list[tuple[int, int, int]]:
        """By rank: the steps, the numbers in their clues, and the cells open before the first."""
        return self._tallies

    def mark(self, cell: int, colour: int) -> None:
        self._marks[cell], self.last_cell = colour, cell
        self._stale.update(line for line, _ in self._grid.lines_through(cell))
        self.open_cells -= 1

    def run(self, steps: int) -> bool:
        """Take up to this many steps. False once no line offers one."""
        return all(self._take_step() for _ in range(steps))

    def _take_step(self) -> bool:
        self._look_again()
        offers = [(step.rank, line, step) for line, step in self._unfinished.items() if step]
        if not offers:
            return False
        rank, _, step = min(offers)
        steps, numbers, opened = self._tallies[rank]
        numbers += max(1, len(step.lines[0].clue or ()))
        self._tallies[rank] = steps + 1, numbers, opened or self.open_cells
        self.lines_searched += (len(self._unfinished) - len(offers)) / len(offers)
        for cell, colour in sorted(step.cells.items()):
            self.mark(cell, colour)
        return True

    def _look_again(self) -> None:
        from satgram.analysis.human.reasons import line_step

        while self._stale:
            index = self._stale.pop()
            line = self._puzzle.lines[index]
            marks = bytes(along(self._marks, line.cells))
            if UNDECIDED in marks and line.clue is not None:
                self._unfinished[index] = line_step(self._puzzle, line, marks)
            else:
                self._unfinished.pop(index, None)
