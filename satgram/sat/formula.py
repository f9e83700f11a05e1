"""A grid loaded into a solver."""

from collections.abc import Iterable
from itertools import chain

from satgram.logic.grid import Grid
from satgram.model.clue import starts_in
from satgram.model.geometry import along
from satgram.sat.backend import Solver
from satgram.sat.encodings import ENCODINGS, checked_size
from satgram.sat.settings import Settings
from satgram.sat.variables import Variables


def open_lines(grid: Grid, settings: Settings) -> list[int]:
    """The lines that still need clauses. Without presolve nothing has looked at any of them."""
    lines = grid.all_lines()
    return list(filter(grid.open_mask, lines) if settings.presolve else lines)


class Formula(Solver):
    """The clauses of a grid's open lines, ready to solve."""

    def __init__(self, grid: Grid, settings: Settings) -> None:
        self._encoding = ENCODINGS[settings.encoding]
        super().__init__(settings, checked_size(grid, self._encoding, settings.max_clauses))
        self.variables = Variables(grid)
        self.add(self.variables.clauses())
        self._lines = open_lines(grid, settings)
        for line in self._lines:
            self.add(self._encoding.encode_line(self.variables, line))

    def lean_to(self, picture: bytes, starts: Iterable[int] | None = None) -> None:
        """Set the phases: the cells as in the picture, and the lines' blocks at these starts.

        Without `starts`, the picture must be a solution, and they are taken from it.
        """
        grid = self.variables.grid
        if starts is None:
            lines = (grid.puzzle.lines[line] for line in self._lines)
            rows = (along(picture, line.cells) for line in lines if line.clue)
            starts = chain.from_iterable(map(starts_in, rows))
        phases = self.variables.stating(picture)
        variable = self.variables.true + 1
        masks = (mask for line in self._lines for mask in grid.starts()[line])
        for mask, start in zip(map(self._encoding.start_variables, masks), starts, strict=False):
            # Both encodings are false for the earlier starts. They differ on the later ones.
            end = variable + mask.bit_count()
            first_true = end - (mask >> start).bit_count()
            last_true = end - 1 if self._encoding.cumulative else min(first_true, end - 1)
            phases += range(-variable, -first_true, -1)
            phases += range(first_true, last_true + 1)
            phases += range(-last_true - 1, -end, -1)
            variable = end
        self.prefer(phases)

    def picture(self) -> bytes:
        """The cells in the last model."""
        return self.variables.picture(self.model)
