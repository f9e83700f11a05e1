"""The easiest step when no single line gives one."""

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
    """The `solution` must fit the marks. A grade needs no trial explained, which is quicker."""

    def __init__(
        self, puzzle: Puzzle, solution: bytes, settings: Settings, *, unique: bool, explains: bool
    ) -> None:
        self.puzzle, self.solution, self.unique = puzzle, solution, unique
        self.settings = settings._replace(presolve=True)
        self.empty = Grid(puzzle)
        self.empty.remember_lines()
        trials = Trials(solution)
        self.by_trial = trials.shortest if explains else trials.nearest

    def grid_for(self, marks: bytes) -> Grid:
        return self.empty.marked(marks)

    def next_step(self, grid: Grid, distance: Distance) -> Step | None:
        """None if the solutions differ in every open cell. It propagates the grid on its way."""
        if step := self._by_elimination(grid):
            return step
        for technique in smile_step, edge_step, two_way_step, self.by_trial:
            if step := technique(grid, distance, self.settings.deadline):
                return step
        return self._by_search(grid)

    def _by_elimination(self, grid: Grid) -> Step | None:
        """In colour, lines can rule inks out of a cell without deciding it, until one is left."""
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
        trial = supposing(grid, {cell: self.solution[cell]})
        trial.propagate(self.settings.deadline)
        return trial.spare_colours()

    def _told(self, cell: int) -> str:
        colour = colour_name(self.puzzle, self.solution[cell])
        return f"{self.puzzle.geometry.cell_name(cell)}. So that cell is {colour}."
