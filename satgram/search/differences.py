"""Sorting the open cells into those that vary between solutions and those that are forced.

The cheap ways come first, so that most of the answer is known early. Any other solution shows
that many cells vary: swaps and annealing supply them. Only a trial that line logic refutes, or
the SAT solver, shows that a cell is forced.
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
    """Each open cell is in one of `varying`, `forced` and `undetermined`, at every moment."""

    def __init__(self, grid: Grid, solution: bytes, settings: Settings) -> None:
        self._grid, self._solution, self._settings = grid.copy(), solution, settings
        self._latest = solution
        self.undetermined = set(grid.open_cells())
        self.varying: set[int] = set()
        self.forced: set[int] = set()

    def common(self) -> bytes:
        """The cells that are known to be the same in all solutions; the others are UNDECIDED."""
        cells = bytearray(self._solution)
        for cell in self.varying | self.undetermined:
            cells[cell] = UNDECIDED
        return bytes(cells)

    def learn_from(self, other: bytes) -> None:
        """Take note of another solution."""
        if other != self._latest:
            self._latest = verified(self._grid.puzzle, other).cells
            self._vary([cell for cell in self.undetermined if other[cell] != self._solution[cell]])
            self._vary_by_swaps(other)

    def steps(self) -> Iterator[None]:
        """Work until no cell is undetermined, with a pause after each small step."""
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
        news = self.undetermined.intersection(cells)
        self.varying |= news
        self.undetermined -= news

    def _force(self, cells: Iterable[int]) -> None:
        news = self.undetermined.intersection(cells)
        self.forced |= news
        self.undetermined -= news

    def _vary_by_swaps(self, solution: bytes) -> None:
        if self._settings.presolve:
            for corners in swaps(self._grid, solution, self._settings.deadline):
                self._vary(corners)

    def _try_each_cell(self) -> Iterator[None]:
        """A cell is forced if line logic fails once its colour in the solution is ruled out."""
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
        """Row by row, less those that are determined on the way."""
        return (cell for cell in sorted(self.undetermined) if cell in self.undetermined)

    def _anneal_patches(self, state: SearchState) -> Iterator[None]:
        """Forget the latest solution around an undetermined cell, and anneal it anew."""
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
        """Ask for a solution that differs in any of them. One refusal settles them all."""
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
        """Ask for a solution that differs there. Each refusal becomes a unit clause."""
        for cell in self._each_undetermined():
            formula = state.formula()
            [same] = formula.variables.stating(self._solution, [cell])
            if self._ask(formula, -same, conflicts) is False:
                formula.add([(same,)])
                self._force([cell])
            yield

    def _ask(self, formula: Formula, literal: int, conflicts: int) -> bool | None:
        """Search near the latest solution."""
        if not formula.model:
            formula.prefer_picture(self._latest)
        if answer := formula.solve([literal], conflicts):
            formula.prefer(formula.model)
            self.learn_from(formula.picture())
        return answer
