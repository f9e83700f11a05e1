"""The stages that probe, for as long as that pays. They also show that a solution is unique."""

from satgram.logic.probing import work_a_slice
from satgram.model.errors import ContradictionError
from satgram.search import tuning
from satgram.search.complete import plain_conflicts
from satgram.search.state import NoSolutionError, SearchState


def probe_briefly(state: SearchState, known: bytes | None = None) -> bytes | None:
    return _probe(state, known, tuning.BRIEF_PROBING)


def probe_before_formula(state: SearchState) -> bytes | None:
    """What it decides also makes the formula smaller.

    Where nothing anneals, the guess will be assumed, and its starts must still fit the grid.
    """
    return probe_at_length(state) if state.can_anneal and plain_conflicts(state) else None


def probe_at_length(state: SearchState, known: bytes | None = None) -> bytes | None:
    """For about as long as it takes to build the formula, which it may make needless."""
    return _probe(state, known, tuning.LONG_PROBING)


def _probe(state: SearchState, known: bytes | None, budget: tuning.Probing) -> bytes | None:
    """The only solution, if probing decides every cell. One that is `known` saves trials."""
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
