"""The stages that give the whole formula to the SAT solver, with no assumption."""

from satgram.sat.formula import Formula
from satgram.search import tuning
from satgram.search.state import NoSolutionError, SearchState


def solve_if_small(state: SearchState) -> bytes | None:
    """Where nothing anneals. It spares easy puzzles the beliefs, and the import of NumPy."""
    if state.can_anneal or state.attempt or state.size > tuning.SMALL_FORMULA:
        return None
    return outcome(state.formula(), state.formula().solve(conflicts=tuning.ASSUMING_CONFLICTS))


def solve_plainly(state: SearchState) -> bytes | None:
    """Puzzles with few solutions or none yield only to this. It goes on where it last stopped."""
    if not (conflicts := plain_conflicts(state)):
        return None
    return outcome(state.formula(), state.formula().solve(conflicts=conflicts))


def plain_conflicts(state: SearchState) -> int:
    """This attempt's. There are few if annealing looks likely to succeed.

    In the first attempts there are none, unless they would repay the building of the formula.
    """
    conflicts = 1 + state.grown(tuning.PLAIN_WORK) // (state.size + 1)
    if state.came_close:
        conflicts //= tuning.CLOSE_DIVISOR
    can_wait = state.can_anneal and state.attempt < tuning.LATEST_FORMULA
    return 0 if can_wait and conflicts < tuning.WORTH_A_FORMULA else conflicts


def outcome(formula: Formula, answer: bool | None) -> bytes | None:
    if answer is False:
        raise NoSolutionError
    return formula.picture() if answer else None
