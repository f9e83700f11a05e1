"""This is the only module that calls python-sat, and it is shaped by the traps of that library:

- Plain `solve()` answers False when a conflict budget is spent, so only `solve_limited` is used.
- On the main thread Ctrl-C jumps out of the C search and wrecks the solver. So the search runs
  on another thread, in slices of conflicts, and time limits and Ctrl-C act between slices.
- CaDiCaL aborts the process if a model or core is read after a clause was added, so both are
  read at once and kept.
"""

import os
import threading
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import islice
from math import ceil, inf
from time import perf_counter
from typing import TYPE_CHECKING, Any, Self

from satgram.model.deadline import Deadline
from satgram.sat.settings import BACKENDS, Backend, Settings, Stats
from satgram.sat.variables import Clause

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

# Each slice restarts CaDiCaL's schedule of modes, which costs 5-15x on hard puzzles unless it
# stays in stable mode. With `ilb` on, it would keep its last assignment and ignore new phases.
# The rest are techniques that measured as a loss on these formulas, and scores that fade sooner.
_SWITCHED_OFF = "ilb inprocessing chrono shrink lucky walk rephase otfs eagersubsume"
CADICAL_OPTIONS = {"stabilizeonly": 1, "scorefactor": 880} | dict.fromkeys(_SWITCHED_OFF.split(), 0)

# A conflict costs more in a larger formula. Slices shrink to match, but never depend on the
# clock, so that runs repeat.
LARGEST_SLICE, SMALLEST_SLICE = 1000, 20
SLICE_WORK = 100_000_000  # A slice has this many conflicts, divided by the number of clauses.
CLAUSES_A_SLICE = 10_000  # So many are loaded between two checks of the deadline.

# Freeing clauses cannot be interrupted, and takes up to this share of the time that loading took.
FREEING_SHARE = 0.25


@cache
def _search_thread(process_id: int) -> "ThreadPoolExecutor":
    """Return the thread pool on which this process runs its SAT searches.

    It is keyed by process, because a forked child inherits a pool but not its threads.
    """
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(thread_name_prefix="satgram")


def _off_the_main_thread(search: Callable[[], bool | None]) -> bool | None:
    """Run one slice of a SAT search on a thread where Ctrl-C cannot wreck the solver."""
    # The pool takes no work once the main thread has ended, and other threads get no signals.
    main = threading.main_thread()
    if threading.current_thread() is not main or not main.is_alive():
        return search()
    return _search_thread(os.getpid()).submit(search).result()


def _clause_adder(solver: Any, backend: Backend) -> Callable[[Clause], object]:
    """Return the quickest function that adds one clause to a python-sat solver.

    The C function behind `add_clause` loads a third faster, but it is not a promised interface.
    """
    from pysat import solvers

    direct = getattr(solvers.pysolvers, f"{BACKENDS[backend]}_add_cl", None)
    handle = getattr(solver, backend, None)
    return partial(direct, handle) if direct and handle else solver.add_clause


class Solver:
    """A Solver is an incremental SAT solver. After `solve`, `model` or `core` holds the evidence.

    Its `deadline` comes sooner with each clause, to leave time for freeing them.
    """

    def __init__(self, settings: Settings, size: int, *, proof: bool = False) -> None:
        from pysat import solvers

        backend = settings.backend
        self._solver = getattr(solvers, BACKENDS[backend].capitalize())(with_proof=proof)
        if backend == "cadical":
            self._solver.configure(CADICAL_OPTIONS)
        self._add = _clause_adder(self._solver, backend)
        self.deadline, self._stats = settings.deadline, settings.stats
        self._clauses = 0
        self._slice = max(SMALLEST_SLICE, min(LARGEST_SLICE, SLICE_WORK // (size + 1)))
        self.model: list[int] = []
        self.core: list[int] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        # After Ctrl-C a slice may still be running. It holds a reference, and the solver is
        # freed when that goes.
        if error_type is KeyboardInterrupt:
            return
        if self._stats:
            spent = self._solver.accum_stats()
            size = self._solver.nof_vars(), self._clauses
            self._stats.add(Stats(None, *size, spent["conflicts"], spent["decisions"]))
        self._solver.delete()

    def add(self, clauses: Iterable[Clause]) -> None:
        remaining = iter(clauses)
        added = CLAUSES_A_SLICE
        while added == CLAUSES_A_SLICE:
            self.deadline.check()
            started = perf_counter()
            added = len(list(map(self._add, islice(remaining, CLAUSES_A_SLICE))))
            self._clauses += added
            freeing = FREEING_SHARE * (perf_counter() - started)
            self.deadline = Deadline(self.deadline.moment - freeing)

    def prefer(self, literals: list[int]) -> None:
        """Set the phases, which are the values that the solver tries first for these variables.

        The clauses must be added before this, or CaDiCaL forgets the phases.
        """
        self._solver.set_phases(literals)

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
            answer = _off_the_main_thread(partial(self._run, assumed, budget))
            if answer is not None:
                return answer
            spent += budget
        return None

    def _run(self, assumptions: list[int], budget: int) -> bool | None:
        self._solver.conf_budget(budget)
        answer: bool | None = self._solver.solve_limited(assumptions)
        if answer:
            self.model = self._solver.get_model()
        elif answer is False:
            self.core = (self._solver.get_core() if assumptions else None) or []
        return answer

    def conflicts(self) -> int:
        return int(self._solver.accum_stats()["conflicts"])

    def proof(self) -> list[str]:
        return list(self._solver.get_proof() or ())
