"""This module finds the easiest step when no single line gives one."""

from functools import partial

from satgram.analysis.human.reasons import colour_name, heading
from satgram.analysis.human.stalls.argument import Argument
from satgram.analysis.human.stalls.edge import edge_step
from satgram.analysis.human.stalls.line_views import Memory
from satgram.analysis.human.stalls.smile import smile_step
from satgram.analysis.human.stalls.supposer import supposer_for
from satgram.analysis.human.stalls.suppositions import Stalled
from satgram.analysis.human.stalls.trials import Trials
from satgram.analysis.human.stalls.two_way import two_way_step
from satgram.analysis.human.step import Distance, Explanation, Step
from satgram.logic.grid import Grid
from satgram.model.geometry import Line
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings


class StallFinder:
    """A StallFinder tries the techniques that need several lines, from the easiest on.

    The `solution` must fit the marks, and `unique` says that no other does. If `explains` is false,
    the nearest trial is taken in place of the shortest, which is quicker and serves a grade.
    """

    def __init__(
        self, puzzle: Puzzle, solution: bytes, settings: Settings, *, unique: bool, explains: bool
    ) -> None:
        self.puzzle, self.solution, self.unique = puzzle, solution, unique
        self.settings = settings._replace(presolve=True)
        self.empty = Grid(puzzle)
        self.empty.remember_lines()
        self.memory = Memory()
        trials = Trials(solution)
        self.techniques = [two_way_step, trials.shortest if explains else trials.nearest]
        if len(puzzle.shape) == 2 and puzzle.is_ordinary:
            self.techniques = [smile_step, edge_step, *self.techniques]

    def grid_for(self, marks: bytes) -> Grid:
        """Return a grid of the puzzle that knows these marks and nothing else."""
        return self.empty.marked(marks)

    def next_step(self, grid: Grid, distance: Distance) -> Step | None:
        """Return the easiest step for a stalled grid, which is propagated on the way.

        The result is None if the solutions differ in every open cell.
        """
        deadline = self.settings.deadline
        supposer, marks = supposer_for(grid, deadline), grid.cells()
        if closing := supposer.first_closing():
            return self._by_elimination(marks, *closing)
        self.memory.update(grid, deadline)
        stalled = Stalled(grid, self.memory, supposer, distance, deadline)
        for technique in self.techniques:
            if step := technique(stalled):
                return step
        return self._by_search(stalled)

    def _by_elimination(self, marks: bytes, index: int, position: int) -> Step:
        """Return the step for a cell that has one colour left once its lines rule out the rest.

        That happens only in colour, where a line can rule out an ink without deciding the cell.
        """
        line = self.puzzle.lines[index]
        cell = line.cells[position]
        explain = partial(self._explain_elimination, marks, line, cell)
        return Step("all-placements", {cell: self.solution[cell]}, explain)

    def _explain_elimination(self, marks: bytes, line: Line, cell: int) -> Explanation:
        reason = (
            f"{heading(self.puzzle, line)}: set aside the colours that the other "
            f"lines rule out of its cells, and only one is left for {self._told(cell)}"
        )
        argument = Argument(self.empty, marks)
        argument.rely_on_colours(cell)
        rests_on = [other for other in line.cells if marks[other] != UNDECIDED]
        return Explanation(reason, (line,), argument.links(), rests_on)

    def _by_search(self, stalled: Stalled) -> Step | None:
        """Return a step for a cell on which all solutions agree, or None if there is none.

        If the solution is unique, it takes the cell after which line logic gets furthest.
        """
        if self.unique:
            cell = stalled.supposer.most_revealing(stalled.grid.open_cells(), self.solution)
        else:
            from satgram.analysis.ambiguity import forced_cell

            if (forced := forced_cell(stalled.grid, self.solution, self.settings)) is None:
                return None
            cell = forced
        return Step("search", {cell: self.solution[cell]}, partial(self._explain_search, cell))

    def _explain_search(self, cell: int) -> Explanation:
        reason = "No short argument is left. Only a search shows that every solution agrees on "
        row = self.puzzle.lines[cell // self.puzzle.width]
        return Explanation(reason + self._told(cell), (row,), rests_on=())

    def _told(self, cell: int) -> str:
        """Return the end of a reason, which names a cell and says its colour in the solution."""
        colour = colour_name(self.puzzle, self.solution[cell])
        return f"{self.puzzle.geometry.cell_name(cell)}. So that cell is {colour}."
