"""This module finds the easiest step when no single line gives one."""

from functools import partial

from satgram.analysis.human.reasons import colour_name, heading
from satgram.analysis.human.stalls.edge import edge_step
from satgram.analysis.human.stalls.smile import smile_step
from satgram.analysis.human.stalls.trials import Trials
from satgram.analysis.human.stalls.two_way import two_way_step
from satgram.analysis.human.step import Distance, Step
from satgram.logic.grid import Grid
from satgram.logic.probing import supposing
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings


class StallFinder:
    """A StallFinder tries the techniques that need several lines, from the easiest on.

    The `solution` must fit the marks, and `unique` says that no other does. If `explains` is false,
    trials come without reasons, which is quicker and is all that a grade needs.
    """

    def __init__(
        self, puzzle: Puzzle, solution: bytes, settings: Settings, *, unique: bool, explains: bool
    ) -> None:
        self.puzzle, self.solution, self.unique = puzzle, solution, unique
        self.settings = settings._replace(presolve=True)
        self.empty = Grid(puzzle)
        self.empty.remember_lines()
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
        if step := self._by_elimination(grid):
            return step
        for technique in self.techniques:
            if step := technique(grid, distance, self.settings.deadline):
                return step
        return self._by_search(grid)

    def _by_elimination(self, grid: Grid) -> Step | None:
        """Return a step for a cell that has one colour left once its lines rule out the rest.

        That happens only in colour, where a line can rule out an ink without deciding the cell.
        """
        for wave in grid.waves():
            for index in wave:
                self.settings.deadline.check()
                line, before = self.puzzle.lines[index], grid.open_mask(index)
                if grid.apply_clues([index]) and (closed := before & ~grid.open_mask(index)):
                    cell = line.cells[closed.bit_length() - 1]
                    reason = (
                        f"{heading(self.puzzle, line)}: set aside the colours that the other "
                        f"lines rule out of its cells, and only one is left for {self._told(cell)}"
                    )
                    marks = [c for at, c in enumerate(line.cells) if not before >> at & 1]
                    cells = {cell: self.solution[cell]}
                    return Step("all-placements", cells, reason, (line,), rests_on=marks)
        return None

    def _by_search(self, grid: Grid) -> Step | None:
        """Return a step for a cell on which all solutions agree, or None if there is none.

        If the solution is unique, it takes the cell after which line logic gets furthest.
        """
        if self.unique:
            cell = min(grid.open_cells(), key=partial(self._spare_colours_after, grid))
        else:
            from satgram.analysis.ambiguity import forced_cell

            if (forced := forced_cell(grid, self.solution, self.settings)) is None:
                return None
            cell = forced
        reason = "No short argument is left. Only a search shows that every solution agrees on "
        row = self.puzzle.lines[cell // self.puzzle.width]
        cells = {cell: self.solution[cell]}
        return Step("search", cells, reason + self._told(cell), (row,), rests_on=())

    def _spare_colours_after(self, grid: Grid, cell: int) -> int:
        """Return how many wrong colours line logic leaves possible once this cell is revealed."""
        trial = supposing(grid, {cell: self.solution[cell]})
        trial.propagate(self.settings.deadline)
        return trial.spare_colours()

    def _told(self, cell: int) -> str:
        """Return the end of a reason, which names a cell and says its colour in the solution."""
        colour = colour_name(self.puzzle, self.solution[cell])
        return f"{self.puzzle.geometry.cell_name(cell)}. So that cell is {colour}."
