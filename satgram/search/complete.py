"""This module holds the stages that give the whole formula to the SAT solver, assuming nothing."""

from satgram.sat.formula import Formula
from satgram.search import tuning
from satgram.search.state import NoSolutionError, SearchState


def solve_if_small(state: SearchState) -> bytes | None:
    """Send a small formula straight to the SAT solver, if the puzzle cannot be annealed.

    This happens only in the first attempt, and returns a solution or None. It spares easy puzzles
    the belief propagation, and the import of NumPy.
    """
    if state.can_anneal or state.attempt or state.size > tuning.SMALL_FORMULA:
        return None
    return outcome(state.formula(), state.formula().solve(conflicts=tuning.ASSUMING_CONFLICTS))


def solve_plainly(state: SearchState) -> bytes | None:
    """Run the SAT solver on the whole formula within a budget, and return a solution or None.

    The solver goes on from where it last stopped. This is the only stage that is sure to answer in
    the end, and puzzles with few solutions or none depend on it.
    """
    if not (conflicts := plain_conflicts(state)):
        return None
    return outcome(state.formula(), state.formula().solve(conflicts=conflicts))


def plain_conflicts(state: SearchState) -> int:
    """Return how many conflicts the SAT solver may spend on the whole formula in this attempt.

    It gets few while annealing looks likely to succeed. In the first attempts on a puzzle that can
    be annealed it gets none, unless there would be enough to repay the building of the formula.
    """
    conflicts = 1 + state.grown(tuning.PLAIN_WORK) // (state.size + 1)
    if state.came_close:
        conflicts //= tuning.CLOSE_DIVISOR
    can_wait = state.can_anneal and state.attempt < tuning.LATEST_FORMULA
    return 0 if can_wait and conflicts < tuning.WORTH_A_FORMULA else conflicts


def outcome(formula: Formula, answer: bool | None) -> bytes | None:
    """Turn the SAT solver's answer into a stage's result: the picture, or None if it gave up.

    Raise NoSolutionError if the answer is that the formula is unsatisfiable.
    """
    if answer is False:
        raise NoSolutionError
    return formula.picture() if answer else None
