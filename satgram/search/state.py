"""What the stages of one search share. Each costly part is built on first use."""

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


class NoSolutionError(Exception):
    """A stage has proved that there is none."""


class Guess(NamedTuple):
    """The picture that beliefs froze into. It may break some clues."""

    picture: bytes
    starts: list[int]  # of the blocks of the open lines
    odds: Sequence[float]  # when they were frozen
    earlier_odds: Sequence[float]  # before that, which show where they were sure


class SearchState:
    """Probing narrows `grid` until the formula is built. `size` is the first grid's, in clauses."""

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
        self.came_close = False  # annealing did, in this attempt
        self.rng = Random(settings.seed)
        self.guess: Guess | None = None
        self._blocks: Blocks | None = None
        self._formula: Formula | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._formula:
            self._formula.__exit__(*error)

    def grown(self, budget: float) -> int:
        """The first attempt's budget, as it is in this one."""
        return int(budget * tuning.GROWTH**self.attempt)

    def varied(self, value: float) -> float:
        """The best values differ from puzzle to puzzle, so later attempts stray from the usual."""
        if self.attempt == self.settings.seed == 0:
            return value
        return value * self.rng.uniform(1 - tuning.VARIATION, 1 + tuning.VARIATION)

    def narrow_to(self, grid: Grid) -> None:
        self.grid, self._blocks = grid, None

    def blocks(self) -> "Blocks":
        """The grid as the compiled guessers take it. Raises ContradictionError."""
        from satgram.kernel.blocks import Blocks

        if self._blocks is None:
            self._blocks = Blocks(self.grid.copy().compiled())
        return self._blocks

    def formula(self) -> Formula:
        """That of the whole grid. It keeps what it learns."""
        if self._formula is None:
            self._formula = Formula(self.grid, self.settings)
            self.settings = self.settings._replace(deadline=self._formula.deadline)
            self.can_probe = False
        return self._formula
