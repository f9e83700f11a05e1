"""One search's grid, with what its stages share. Each costly part is built on first use."""

from functools import cached_property
from typing import TYPE_CHECKING, Self

from satgram.kernel import COMPILED
from satgram.logic.grid import Grid
from satgram.sat.encodings import ORDER, checked_size, size_within_limit
from satgram.sat.formula import Formula, open_lines
from satgram.sat.settings import Settings
from satgram.search import tuning

if TYPE_CHECKING:
    from satgram.kernel.blocks import Blocks


class Arena:
    """`lines` need clauses, `voices` are those of them that have blocks, `size` is in clauses."""

    def __init__(self, grid: Grid, settings: Settings) -> None:
        self.grid, self.settings = grid, settings
        self.size = size_within_limit(grid, ORDER, settings.max_clauses)
        self.lines = open_lines(grid, settings)
        puzzle = grid.puzzle
        self.voices = [line for line in self.lines if puzzle.lines[line].clue]
        blocks = sum([len(grid.starts()[line]) for line in self.voices])
        table = max(blocks * max(puzzle.shape), puzzle.inks * puzzle.cell_count)
        self.can_guess = blocks > 0 and table <= tuning.LARGEST_TABLE
        flat_and_shown = len(puzzle.shape) == 2 and not puzzle.has_hidden_clues
        self.can_anneal = COMPILED and self.can_guess and flat_and_shown and settings.presolve
        if not self.can_anneal:
            # Only annealing is likely to do without the whole formula, so refuse now, not later.
            checked_size(grid, ORDER, settings.max_clauses)
        self._formula: Formula | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._formula:
            self._formula.__exit__(*error)

    def whole(self) -> Formula:
        """The formula of the whole grid. It keeps what it learns."""
        if self._formula is None:
            self._formula = Formula(self.grid, self.settings, self.lines)
        return self._formula

    @cached_property
    def blocks(self) -> "Blocks":
        """The voices, as the kernel takes them."""
        from satgram.kernel.blocks import Blocks

        grid = self.grid
        return Blocks(
            [grid.puzzle.lines[line] for line in self.voices],
            [grid.starts()[line] for line in self.voices],
            [grid.allows(colour) for colour in grid.colours],
        )
