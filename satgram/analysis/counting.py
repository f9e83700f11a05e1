"""This module counts a puzzle's solutions.

Regions of the grid that do not affect each other are counted apart, and their counts multiply.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from satgram.analysis.result import Verdict
from satgram.analysis.solving import ImpossibleError, prepare, solutions_of
from satgram.checker import goal_that_fits
from satgram.logic.grid import Grid
from satgram.logic.regions import regions
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.limits import DEFAULT_MAX_CLAUSES
from satgram.model.misreading import no_solution_message
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle, require_puzzle
from satgram.sat.settings import Backend, EncodingName, Settings, Stats, settings_from

DEFAULT_LIMIT = 1000

# A region with more solutions than this is worth a search for forced cells that split it.
LIST_BEFORE_SPLITTING = 1024


@dataclass(frozen=True)
class Count:
    """A Count says how many solutions a puzzle has. If `exact` is false, there are at least so
    many.
    """

    verdict: Verdict
    count: int
    exact: bool
    message: str = ""

    def __bool__(self) -> bool:
        """Say whether a solution was counted. Raise OutOfTimeError if time ran out first."""
        if self.verdict is Verdict.TIMEOUT and not self.count:
            raise OutOfTimeError("out of time, so the count is neither true nor false")
        return self.count > 0


def count(
    puzzle: Puzzle,
    *,
    limit: int = DEFAULT_LIMIT,
    timeout: float | None = None,
    backend: Backend = "cadical",
    presolve: bool = True,
    seed: int = 0,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
    encoding: EncodingName = "order",
    stats: Stats | None = None,
    solver_command: str | Sequence[str] | None = None,
) -> Count:
    """Count the solutions of a puzzle, and stop at `limit`."""
    require_puzzle(puzzle)
    if limit < 1:
        raise SatgramError("the limit must be at least 1")
    settings = settings_from(timeout, backend, presolve, seed, max_clauses, encoding, stats)
    counter = _Counter(settings.with_command(solver_command), limit)
    try:
        counter.count_grid(prepare(puzzle, counter.settings), goal_that_fits(puzzle))
        if not counter.total:
            raise ImpossibleError
    except ImpossibleError as cause:
        return Count(Verdict.NONE, 0, True, no_solution_message(puzzle, str(cause)))
    except OutOfTimeError:
        return Count(Verdict.TIMEOUT, min(counter.total, limit), False)
    total = counter.total
    return Count(Verdict.of_count(total), min(total, limit), total <= limit)


class _Counter:
    """A counter of solutions keeps its `total` a lower bound at every moment.

    A timeout therefore still has something true to say.
    """

    def __init__(self, settings: Settings, limit: int) -> None:
        self.settings, self.limit = settings, limit
        self.total = 0

    def count_grid(self, grid: Grid, known: bytes | None, *, split_on_forced: bool = True) -> None:
        """Multiply the running total by the number of a grid's solutions, or start it with that
        number.
        """
        factor = max(self.total, 1)
        with closing(solutions_of(grid, self.settings, known=known)) as pictures:
            for number, picture in enumerate(pictures, 1):
                self.total = max(self.total, factor * number)
                if self.total > self.limit:
                    return
                parts = []
                if number == 1 and self.settings.presolve:
                    parts = regions(grid, self.settings.deadline)
                elif number == LIST_BEFORE_SPLITTING and split_on_forced and self.settings.presolve:
                    from satgram.analysis.ambiguity import common_cells

                    common = common_cells(grid, picture.cells, self.settings)
                    parts = regions(self._propagated(grid, common), self.settings.deadline)
                if len(parts) > 1:
                    self.total = factor
                    self._count_regions(grid, picture.cells, parts, split_on_forced=number == 1)
                    return

    def _count_regions(
        self, grid: Grid, solution: bytes, parts: list[list[int]], *, split_on_forced: bool
    ) -> None:
        for part in sorted(parts, key=len):
            marks = bytearray(solution)
            for cell in part:
                marks[cell] = UNDECIDED
            region = self._propagated(grid, marks)
            self.count_grid(region, solution, split_on_forced=split_on_forced)
            if self.total > self.limit:
                return

    def _propagated(self, grid: Grid, marks: bytes | bytearray) -> Grid:
        marked = grid.marked(marks)
        marked.propagate(self.settings.deadline)
        return marked
