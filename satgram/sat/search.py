"""The search for solutions that line logic leaves open."""

from typing import Self

from satgram.logic.grid import Grid
from satgram.sat.backend import Solver
from satgram.sat.encodings import ORDER, checked_size
from satgram.sat.settings import Settings
from satgram.sat.variables import Variables

PLAIN_CONFLICTS = 300
SMALL_GRID = 1000  # open cells
CONFLICTS_PER_SHARE = 20_000


class Search:
    """One grid in one incremental solver."""

    def __init__(self, grid: Grid, settings: Settings) -> None:
        self.grid, self.settings = grid, settings
        size = checked_size(grid, ORDER, settings.max_clauses)
        self.variables = Variables(grid)
        self.solver = Solver(settings.backend, settings.deadline, size)
        self.solver.add(self.variables.clauses())
        self.lines = [
            index
            for index in range(len(grid.plans))
            if grid.open_mask(index) or not settings.presolve
        ]
        for index in self.lines:
            self.solver.add(ORDER.encode_line(self.variables, index))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.solver.__exit__(*error)

    def first(self) -> bytes | None:
        """A solution, or None if there is none."""
        found = self.solver.solve(conflicts=PLAIN_CONFLICTS)
        if found is None:
            found = self._relax(self._confident_literals())
        return self.variables.picture(self.solver.model) if found else None

    def another(self, last: bytes) -> bytes | None:
        """A solution other than `last` and those passed here before."""
        self.solver.add([self.variables.blocking(last)])
        self.solver.prefer(self.solver.model)
        return self.variables.picture(self.solver.model) if self.solver.solve() else None

    def _confident_literals(self) -> list[int]:
        from satgram.sat.beliefs import Beliefs

        small = len(self.variables.cells) < SMALL_GRID
        beliefs = Beliefs(self.grid, [index for index in self.lines if self.grid.plans[index]])
        for _ in range(10 if small else 60):
            self.settings.deadline.check()
            beliefs.update(damping=0.5)
        guess, lead = beliefs.likeliest()
        ranked = sorted(self.variables.cells, key=lead.tolist().__getitem__, reverse=True)
        literals = self.variables.stating(guess, ranked)
        self.solver.prefer(literals + beliefs.start_phases(self.variables.true + 1))
        return literals[: int(len(literals) * (0.4 if small else 0.6))]

    def _relax(self, assumed: list[int]) -> bool:
        """Solve under assumptions, giving them up until there is an answer that needs none."""
        while True:
            found = self.solver.solve(assumed, CONFLICTS_PER_SHARE)
            if found is None:
                assumed = assumed[: int(len(assumed) * 0.7)]
            elif found or not self.solver.core:
                return found
            else:
                core = set(self.solver.core)
                assumed = [literal for literal in assumed if literal not in core]

    def differing_at(self, cell: int, solution: bytes) -> bytes | None:
        """A solution that gives this cell another colour. If there is none, the cell is fixed."""
        [same] = self.variables.stating(solution, [cell])
        self.solver.prefer(self.variables.stating(solution))
        if self.solver.solve([-same]):
            return self.variables.picture(self.solver.model)
        self.solver.add([(same,)])
        return None
