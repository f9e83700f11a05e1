"""A grid loaded into a solver."""

from satgram.logic.grid import Grid
from satgram.sat.backend import Solver
from satgram.sat.encodings import ORDER, checked_size
from satgram.sat.settings import Settings
from satgram.sat.variables import Variables


def open_lines(grid: Grid, settings: Settings) -> list[int]:
    """The lines that still need clauses. Without presolve nothing has looked at any of them."""
    lines = range(len(grid.plans))
    return list(filter(grid.open_mask, lines) if settings.presolve else lines)


class Formula(Solver):
    """The order encoding of some lines of a grid, ready to solve."""

    def __init__(self, grid: Grid, settings: Settings, lines: list[int] | None = None) -> None:
        size = checked_size(grid, ORDER, settings.max_clauses)
        super().__init__(settings.backend, settings.deadline, size)
        self.variables = Variables(grid)
        self.add(self.variables.clauses())
        for line in open_lines(grid, settings) if lines is None else lines:
            self.add(ORDER.encode_line(self.variables, line))

    def lean_to(self, picture: bytes, starts: list[bool]) -> None:
        """Set the phases of the cells, and of the start variables in their order."""
        numbered = enumerate(starts, self.variables.true + 1)
        self.prefer(self.variables.stating(picture) + [v if true else -v for v, true in numbered])

    def picture(self) -> bytes:
        """The cells in the last model."""
        return self.variables.picture(self.model)
