"""This module encodes a grid, and loads its clauses into a SAT solver."""

from collections.abc import Iterable
from itertools import chain
from operator import neg

from satgram.logic.grid import Grid
from satgram.model.clue import starts_in
from satgram.model.geometry import along
from satgram.sat.encodings import checked_size, encoding_for
from satgram.sat.settings import Settings
from satgram.sat.solvers.solver import Solver
from satgram.sat.variables import BlockVariables, Variables


def open_lines(grid: Grid, settings: Settings) -> list[int]:
    """Return the lines of a grid that still need clauses. Without presolve, that is all of them."""
    lines = grid.all_lines()
    return list(filter(grid.open_mask, lines) if settings.presolve else lines)


class Formula(Solver):
    """A Formula is a SAT solver that holds the clauses of a grid's open lines, ready to solve."""

    def __init__(self, grid: Grid, settings: Settings) -> None:
        self._encoding = encoding_for(grid.puzzle, settings.encoding)
        size = checked_size(grid, self._encoding, settings.max_clauses, settings.deadline)
        super().__init__(settings, size)
        self.variables = Variables(grid, settings.deadline)
        self.add(self.variables.clauses())
        self._lines = open_lines(grid, settings)
        self._blocks: list[BlockVariables] = []
        for line in self._lines:
            blocks = self._encoding.number_line(self.variables, line)
            self.add(self._encoding.encode_line(self.variables, line, blocks))
            self._blocks += blocks

    def block(self, picture: bytes) -> None:
        """Add the blocking clause, which rules out this one picture and no other."""
        self.add([self.variables.blocking(picture)])

    def search_near(self, solution: bytes) -> None:
        """Make the solver start from its last model, or from this solution if it has none."""
        if self.model:
            self.prefer(self.model)
        else:
            self.prefer_picture(solution)

    def prefer_picture(self, picture: bytes, starts: Iterable[int] | None = None) -> None:
        """Make the solver try this picture first, with the lines' blocks at these `starts`.

        Without `starts`, the picture must be a solution, and they are taken from it.
        """
        if self._encoding.places:  # The cells soon imply the variables that are not starts.
            self.prefer(self.variables.stating(picture))
            return
        if starts is None:
            lines = (self.variables.grid.puzzle.lines[line] for line in self._lines)
            rows = (along(picture, line.cells) for line in lines if line.clue)
            starts = chain.from_iterable(map(starts_in, rows))
        phases = self.variables.stating(picture)
        for (_, numbered, variables), start in zip(self._blocks, starts, strict=True):
            self.deadline.check()
            # Both encodings are false for the earlier starts. They differ on the later ones.
            first_true = len(variables) - (numbered >> start).bit_count()
            after_true = len(variables) if self._encoding.cumulative else first_true + 1
            phases += map(neg, variables[:first_true])
            phases += variables[first_true:after_true]
            phases += map(neg, variables[after_true:])
        self.prefer(phases)

    def picture(self) -> bytes:
        """Return the colour of each cell in the solver's last model."""
        return self.variables.picture(self.model)
