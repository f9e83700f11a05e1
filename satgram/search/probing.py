"""This module holds the stages that probe the grid with the kernel, for as long as that pays.

If probing decides every cell, it has also shown that the solution is unique.
"""

from satgram.logic.probing import work_a_slice
from satgram.model.errors import ContradictionError
from satgram.search import tuning
from satgram.search.complete import plain_conflicts
from satgram.search.state import NoSolutionError, SearchState


def probe_briefly(state: SearchState, known: bytes | None = None) -> bytes | None:
    """Probe the grid on a small budget, and return the only solution if that decides every cell."""
    return _probe(state, known, tuning.BRIEF_PROBING)


def probe_before_formula(state: SearchState) -> bytes | None:
    """Probe at length if the SAT solver is about to run, and return the only solution or None.

    Each cell that probing decides also makes the formula smaller. A puzzle that cannot be annealed
    is not probed here, because its guess will be assumed, and the guess's starts must still fit the
    grid.
    """
    return probe_at_length(state) if state.can_anneal and plain_conflicts(state) else None


def probe_at_length(state: SearchState, known: bytes | None = None) -> bytes | None:
    """Probe for about as long as building the formula would take. Return the only solution or None.

    If probing decides every cell, the formula is never needed.
    """
    return _probe(state, known, tuning.LONG_PROBING)


def _probe(state: SearchState, known: bytes | None, budget: tuning.ProbingBudget) -> bytes | None:
    """Narrow the search's grid by probing, and return the only solution if that decides every cell.

    A `known` solution saves trials. Raise NoSolutionError if probing shows that there is none.
    """
    if not state.can_probe:
        return None
    from satgram.kernel.probing import Prober

    grid = state.grid.copy()
    prober = Prober(grid.compiled(), known)
    patience, most = (int(work * state.size) for work in budget)
    try:
        while not prober.is_finished:
            state.settings.deadline.check()
            left = min(most, prober.work_when_last_narrowed + patience) - prober.work
            if left < 0:
                break
            prober.run(min(left + 1, work_a_slice(grid)))
    except ContradictionError:
        raise NoSolutionError from None
    state.narrow_to(grid)
    state.can_probe = not prober.is_finished
    return grid.cells() if grid.is_solved() else None
