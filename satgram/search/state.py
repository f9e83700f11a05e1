"""This module holds what the stages of one search share. Each costly part is built on first use."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Self

from satgram.logic.grid import Grid
from satgram.sat.encodings import checked_size, encoding_for, size_within_limit
from satgram.sat.formula import Formula
from satgram.sat.settings import Settings
from satgram.search import tuning

if TYPE_CHECKING:
    from satgram.kernel.blocks import Blocks
    from satgram.search.beliefs import Beliefs


class NoSolutionError(Exception):
    """A stage raises this error when it has proved that the puzzle has no solution."""


class Guess(NamedTuple):
    """A Guess holds the picture on which belief propagation ended, which may break some clues.

    `starts` has a likely start for each block of the open lines. `odds` are the cells' final odds.
    `earlier_odds` are those from before the feedback, and show which cells were really sure.
    """

    picture: bytes
    starts: list[int]
    odds: Sequence[float]
    earlier_odds: Sequence[float]


class SearchState:
    """A SearchState holds the grid, the formula, the latest guess and the budgets of one search.

    Probing narrows `grid` until the formula is built. `size` is the estimated number of clauses for
    the grid as it was at first. The `can_` attributes say which stages apply to the puzzle.
    """

    def __init__(self, grid: Grid, settings: Settings) -> None:
        self.grid, self.puzzle, self.settings = grid, grid.puzzle, settings
        order = encoding_for(self.puzzle)
        self.size = size_within_limit(grid, order, settings.max_clauses, settings.deadline)
        self.can_probe = grid.is_compiled and settings.presolve
        fits_memory = self.puzzle.inks * self.puzzle.cell_count <= tuning.LARGEST_GRID
        self.can_guess = self.size > 0 and fits_memory and self.puzzle.is_ordinary
        flat_and_shown = len(self.puzzle.shape) == 2 and not self.puzzle.has_hidden_clues
        self.can_anneal = self.can_probe and self.can_guess and flat_and_shown
        if not self.can_anneal:
            # Only annealing is likely to do without the whole formula, so refuse now, not later.
            checked_size(grid, order, settings.max_clauses, settings.deadline)
        self.attempt = 0
        self.came_close = False  # This becomes true if annealing nearly succeeds in this attempt.
        self.rng = Random(settings.seed)
        self.guess: Guess | None = None
        self.beliefs: Beliefs | None = None  # Those of the first guess are kept, to be shaken.
        self._blocks: Blocks | None = None
        self._formula: Formula | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._formula:
            self._formula.__exit__(*error)

    def grown(self, budget: float) -> int:
        """Return a budget that is stated for the first attempt, scaled up for the present one."""
        return int(budget * tuning.GROWTH**self.attempt)

    def varied(self, value: float) -> float:
        """Return a tuning value changed by a random share, since the best differs between puzzles.

        The first attempt with seed 0 gets the value unchanged.
        """
        if self.attempt == self.settings.seed == 0:
            return value
        return value * self.rng.uniform(1 - tuning.VARIATION, 1 + tuning.VARIATION)

    def narrow_to(self, grid: Grid) -> None:
        """Replace the search's grid by a narrower one, and drop the old grid's flat arrays."""
        self.grid, self._blocks = grid, None

    def blocks(self) -> "Blocks":
        """Return the grid's blocks as the flat arrays that compiled beliefs and annealing take.

        Raise ContradictionError if the clue of some line cannot be met.
        """
        from satgram.kernel.blocks import Blocks

        if self._blocks is None:
            self._blocks = Blocks(self.grid.copy().compiled())
        return self._blocks

    def formula(self) -> Formula:
        """Return the CNF of the whole grid in a SAT solver, which is built on first use.

        The solver keeps its learned clauses between calls.
        """
        if self._formula is None:
            self._formula = Formula(self.grid, self.settings)
            self.settings = self.settings._replace(deadline=self._formula.deadline)
            self.can_probe = False
        return self._formula
