"""This is the only module that calls python-sat, and it is shaped by the traps of that library:

- Plain `solve()` answers False when a conflict budget is spent, so only `solve_limited` is used.
- On the main thread Ctrl-C jumps out of the C search and wrecks the solver. So the search runs
  on another thread, in slices of conflicts, and time limits and Ctrl-C act between slices.
- CaDiCaL aborts the process if a model or core is read after a clause was added, so both are
  read at once and kept.
- Each proof takes a C stream that is never closed. Windows has 512, and the process crashes after
  they run out.
"""

import os
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from typing import TYPE_CHECKING, Any

from satgram.model.errors import LimitError
from satgram.sat.settings import BACKENDS, Backend, Stats
from satgram.sat.variables import Clause

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

# Each slice restarts CaDiCaL's schedule of modes, which costs 5-15x on hard puzzles unless it
# stays in stable mode. With `ilb` on, it would keep its last assignment and ignore new phases.
# The rest are techniques that measured as a loss on these formulas, and scores that fade sooner.
_SWITCHED_OFF = "ilb inprocessing chrono shrink lucky walk rephase otfs eagersubsume"
CADICAL_OPTIONS = {"stabilizeonly": 1, "scorefactor": 880} | dict.fromkeys(_SWITCHED_OFF.split(), 0)

MOST_PROOFS_ON_WINDOWS = 400
_PROOFS = count()

Answer = tuple[bool | None, list[int]]


@cache
def _search_thread(process_id: int) -> "ThreadPoolExecutor":
    """Return the thread pool on which this process runs its SAT searches.

    It is keyed by process, because a forked child inherits a pool but not its threads.
    """
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(thread_name_prefix="satgram")


def _off_the_main_thread(search: Callable[[], Answer]) -> Answer:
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


class BuiltInEngine:
    """A BuiltInEngine is one of python-sat's solvers, with the methods of an `Engine`."""

    def __init__(self, backend: Backend, *, with_proof: bool = False) -> None:
        from pysat import solvers

        if with_proof and sys.platform == "win32" and next(_PROOFS) >= MOST_PROOFS_ON_WINDOWS:
            cause = f"on Windows one process can write only {MOST_PROOFS_ON_WINDOWS} proofs"
            raise LimitError(f"{cause}; prove the rest in another run")
        self._solver = getattr(solvers, BACKENDS[backend].capitalize())(with_proof=with_proof)
        if backend == "cadical":
            self._solver.configure(CADICAL_OPTIONS)
        self.add_clause = _clause_adder(self._solver, backend)

    def prefer(self, literals: list[int]) -> None:
        self._solver.set_phases(literals)

    def search(self, assumptions: list[int], conflicts: int) -> Answer:
        return _off_the_main_thread(partial(self._search, assumptions, conflicts))

    def _search(self, assumptions: list[int], conflicts: int) -> Answer:
        self._solver.conf_budget(conflicts)
        answer: bool | None = self._solver.solve_limited(assumptions)
        if answer:
            return answer, self._solver.get_model()
        has_core = answer is False and assumptions
        return answer, (self._solver.get_core() if has_core else None) or []

    def cost(self) -> Stats:
        spent = self._solver.accum_stats()
        return Stats(None, self._solver.nof_vars(), 0, spent["conflicts"], spent["decisions"])

    def proof(self) -> list[str]:
        return list(self._solver.get_proof() or ())

    def close(self, *, was_interrupted: bool) -> None:
        # After Ctrl-C a slice may still be running. It holds a reference, and the solver is
        # freed when that goes.
        if not was_interrupted:
            self._solver.delete()
