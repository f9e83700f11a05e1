"""This module sorts a puzzle's open cells into those that vary between solutions and the forced.

The cheap ways come first, so that most of the answer is known early. One other solution can show
that many cells vary, and swaps and annealing supply such solutions. Only a trial that line logic
refutes, or the SAT solver, can show that a cell is forced.
"""

from collections.abc import Iterable, Iterator

from satgram.checker import verified
from satgram.logic.grid import Grid
from satgram.logic.line import between, positions
from satgram.logic.probing import is_forced
from satgram.logic.swaps import swaps
from satgram.model.picture import UNDECIDED
from satgram.sat.formula import Formula
from satgram.sat.settings import Settings
from satgram.search import tuning
from satgram.search.annealing import anneal_a_patch
from satgram.search.state import SearchState


class Differences:
    """A Differences object starts from one solution, and works out which cells differ in others.

    At every moment, each open cell is in exactly one of `varying`, `forced` and `undetermined`.
    """

    def __init__(self, grid: Grid, solution: bytes, settings: Settings) -> None:
        self._grid, self._solution, self._settings = grid.copy(), solution, settings
        self._latest = solution
        self.undetermined = set(grid.open_cells())
        self.varying: set[int] = set()
        self.forced: set[int] = set()

    def common(self) -> bytes:
        """Return the solution with UNDECIDED in each cell that is not yet known to be forced."""
        cells = bytearray(self._solution)
        for cell in self.varying | self.undetermined:
            cells[cell] = UNDECIDED
        return bytes(cells)

    def learn_from(self, other: bytes) -> None:
        """Check another solution, and record the cells that it or its swaps show to vary."""
        if other != self._latest:
            self._latest = verified(self._grid.puzzle, other).cells
            self._vary([cell for cell in self.undetermined if other[cell] != self._solution[cell]])
            self._vary_by_swaps(other)

    def steps(self) -> Iterator[None]:
        """Work until each cell is known to vary or to be forced, and yield after each step."""
        self._vary_by_swaps(self._solution)
        yield
        if self._settings.presolve:
            yield from self._try_each_cell()
        if not self.undetermined:
            return
        with SearchState(self._grid, self._settings) as state:
            conflicts = tuning.ONE_CELL_CONFLICTS
            while self.undetermined:
                if state.can_anneal:
                    yield from self._anneal_patches(state)
                yield from self._ask_about_all_cells(state, tuning.ALL_CELLS_SHARE * conflicts)
                yield from self._ask_about_each_cell(state, conflicts)
                conflicts *= 4

    def _vary(self, cells: Iterable[int]) -> None:
        """Record that these cells vary between solutions, if they were still undetermined."""
        news = self.undetermined.intersection(cells)
        self.varying |= news
        self.undetermined -= news

    def _force(self, cells: Iterable[int]) -> None:
        """Record that these cells are the same in all solutions, if they were undetermined."""
        news = self.undetermined.intersection(cells)
        self.forced |= news
        self.undetermined -= news

    def _vary_by_swaps(self, solution: bytes) -> None:
        """Record as varying the corners of each rectangle that can be swapped in a solution."""
        if self._settings.presolve:
            for corners in swaps(self._grid, solution, self._settings.deadline):
                self._vary(corners)

    def _try_each_cell(self) -> Iterator[None]:
        """Record as forced each cell in which line logic refutes every colour but the solution's.

        This yields after each cell, and passes over the cells again while that finds more.
        """
        grid, deadline = self._grid, self._settings.deadline
        grid.remember_lines()
        progress = True
        while progress:
            progress = False
            for cell in self._each_undetermined():
                if is_forced(grid, cell, self._solution[cell], deadline):
                    grid.fix(cell, self._solution[cell])
                    for line in set().union(*grid.sweeps(deadline)):
                        cells = grid.puzzle.lines[line].cells
                        decided = between(0, len(cells) - 1) & ~grid.open_mask(line)
                        self._force(cells[position] for position in positions(decided))
                    self._force([cell])
                    progress = True
                yield

    def _each_undetermined(self) -> Iterator[int]:
        """Yield the undetermined cells row by row, skipping those that are determined meanwhile."""
        return (cell for cell in sorted(self.undetermined) if cell in self.undetermined)

    def _anneal_patches(self, state: SearchState) -> Iterator[None]:
        """Look for other solutions by annealing anew around random undetermined cells.

        This yields after each patch, and stops once several in a row have shown few new varying
        cells.
        """
        poor_turns = 0
        while self.undetermined and poor_turns < tuning.PATCH_PATIENCE:
            before = len(self.undetermined)
            centre = state.rng.choice(sorted(self.undetermined))
            if found := anneal_a_patch(state, self._latest, centre):
                self.learn_from(found)
            poor = before - len(self.undetermined) < tuning.GOOD_PATCH
            poor_turns = poor_turns + 1 if poor else 0
            yield

    def _ask_about_all_cells(self, state: SearchState, conflicts: int) -> Iterator[None]:
        """Keep asking the SAT solver for a solution that differs in any undetermined cell.

        If there is none, they are all forced. This yields after each question, until the
        `conflicts` are spent.
        """
        while self.undetermined and conflicts > 0:
            formula = state.formula()
            spent = formula.conflicts()
            [asking] = formula.variables.fresh(1)
            same = formula.variables.stating(self._solution, sorted(self.undetermined))
            formula.add([[-asking, *(-literal for literal in same)]])
            answer = self._ask(formula, asking, conflicts)
            formula.add([(-asking,)])
            if answer is False:
                self._force(self.undetermined)
            yield
            if answer is None:
                return
            conflicts -= formula.conflicts() - spent

    def _ask_about_each_cell(self, state: SearchState, conflicts: int) -> Iterator[None]:
        """Ask the SAT solver, for each undetermined cell, for a solution that differs in that cell.

        If there is none, the cell is forced, and that becomes a unit clause.
        """
        for cell in self._each_undetermined():
            formula = state.formula()
            [same] = formula.variables.stating(self._solution, [cell])
            if self._ask(formula, -same, conflicts) is False:
                formula.add([(same,)])
                self._force([cell])
            yield

    def _ask(self, formula: Formula, literal: int, conflicts: int) -> bool | None:
        """Look near the latest solution for one in which a literal holds, and learn from it.

        Return whether there is one, or None if the SAT solver runs out of `conflicts`.
        """
        if not formula.model:
            formula.prefer_picture(self._latest)
        if answer := formula.solve([literal], conflicts):
            formula.prefer(formula.model)
            self.learn_from(formula.picture())
        return answer
