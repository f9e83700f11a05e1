"""This module holds the incremental SAT solver that the rest of satgram uses."""

from collections.abc import Callable, Iterable
from itertools import islice
from math import ceil, inf
from time import perf_counter
from typing import Protocol, Self

from satgram.model.deadline import Deadline
from satgram.sat.settings import Settings, Stats
from satgram.sat.solvers.built_in import BuiltInEngine
from satgram.sat.variables import Clause

# A conflict costs more in a larger formula. Slices shrink to match, but never depend on the
# clock, so that runs repeat.
LARGEST_SLICE, SMALLEST_SLICE = 1000, 20
SLICE_WORK = 100_000_000  # A slice has this many conflicts, divided by the number of clauses.
CLAUSES_A_SLICE = 10_000  # So many are loaded between two checks of the deadline.

# Freeing clauses cannot be interrupted, and takes up to this share of the time that loading took.
FREEING_SHARE = 0.25


class Engine(Protocol):
    """An Engine holds clauses, and searches for a model of them."""

    add_clause: Callable[[Clause], object]

    def prefer(self, literals: list[int]) -> None: ...

    def search(self, assumptions: list[int], conflicts: int) -> tuple[bool | None, list[int]]:
        """Return True and a model, False and a core, or None if the `conflicts` ran out."""

    def cost(self) -> Stats:
        """Return the number of variables, and of conflicts and decisions so far."""

    def close(self, *, was_interrupted: bool) -> None: ...


class Solver:
    """A Solver is an incremental SAT solver. After `solve`, `model` or `core` holds the evidence.

    Its `deadline` comes sooner with each clause, to leave time for freeing them. The `settings`
    choose its engine, unless one is passed.
    """

    def __init__(self, settings: Settings, size: int, engine: Engine | None = None) -> None:
        self._engine = engine or _engine_for(settings)
        self.deadline, self._stats = settings.deadline, settings.stats
        self._clauses = 0
        self._slice = max(SMALLEST_SLICE, min(LARGEST_SLICE, SLICE_WORK // (size + 1)))
        self.model: list[int] = []
        self.core: list[int] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        was_interrupted = error_type is KeyboardInterrupt
        if self._stats and not was_interrupted:
            cost = self._engine.cost()
            cost.clauses = self._clauses
            self._stats.add(cost)
        self._engine.close(was_interrupted=was_interrupted)

    def add(self, clauses: Iterable[Clause]) -> None:
        remaining = iter(clauses)
        added = CLAUSES_A_SLICE
        while added == CLAUSES_A_SLICE:
            self.deadline.check()
            started = perf_counter()
            added = len(list(map(self._engine.add_clause, islice(remaining, CLAUSES_A_SLICE))))
            self._clauses += added
            freeing = FREEING_SHARE * (perf_counter() - started)
            self.deadline = Deadline(self.deadline.moment - freeing)

    def prefer(self, literals: list[int]) -> None:
        """Set the phases, which are the values that the solver tries first for these variables.

        The clauses must be added before this, or CaDiCaL forgets the phases.
        """
        self._engine.prefer(literals)

    def solve(
        self,
        assumptions: Iterable[int] = (),
        conflicts: float = inf,
        until: Callable[[int], bool] | None = None,
    ) -> bool | None:
        """Say whether the clauses are satisfiable under the assumptions.

        The answer is None if the budget of `conflicts` ran out first. Before each slice, `until`
        is told how many conflicts this call has spent, and the answer is also None if it says yes.
        """
        assumed = list(assumptions)
        spent = 0
        while spent < conflicts and not (until and until(spent)):
            self.deadline.check()
            budget = ceil(min(conflicts - spent, self._slice))
            answer, evidence = self._engine.search(assumed, budget)
            if answer is None:
                spent += budget
                continue
            if answer:
                self.model = evidence
            else:
                self.core = evidence
            return answer
        return None

    def conflicts(self) -> int:
        return self._engine.cost().conflicts


def _engine_for(settings: Settings) -> Engine:
    if not settings.command:
        return BuiltInEngine(settings.backend)
    from satgram.sat.solvers.command import CommandEngine

    return CommandEngine(settings.command, settings.deadline)
