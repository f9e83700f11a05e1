"""This module holds the stage in which the SAT solver mends a guessed picture.

The guess becomes the solver's phases, which are the values that it tries first, and the surest
cells become assumptions. If those cannot all hold, the solver names a core of them that conflict,
and the least sure are taken back. The stage runs only where annealing cannot, since annealing does
the same job sooner.
"""

from collections.abc import Sequence

from satgram.search import tuning
from satgram.search.complete import outcome
from satgram.search.state import SearchState


def assume_the_guess(state: SearchState) -> bytes | None:
    """Run the SAT solver with the latest guess's surest cells assumed. Return a solution or None.

    Raise NoSolutionError if the formula is unsatisfiable even without assumptions.
    """
    if not state.guess or state.can_anneal:
        return None
    picture, starts, _, odds = state.guess
    cells = sorted(state.grid.open_cells(), key=leads(odds, picture).__getitem__, reverse=True)
    formula = state.formula()
    formula.prefer_picture(picture, starts)
    surest = cells[: int(state.varied(tuning.ASSUMED_SHARE) * len(cells))]
    assumed = formula.variables.stating(picture, surest)
    conflicts = state.grown(tuning.ASSUMING_CONFLICTS + len(cells) // 4)
    stop = formula.conflicts() + 2 * conflicts
    while formula.conflicts() < stop:
        answer = formula.solve(assumed, conflicts)
        if answer is None:
            assumed = assumed[: len(assumed) * 2 // 3]
        elif answer or not assumed:
            return outcome(formula, answer)
        elif not formula.core:
            assumed = []  # An empty core already means no, so asking once more costs nothing.
        else:
            assumed = _without_the_least_sure(assumed, set(formula.core))
    return None


def _without_the_least_sure(assumed: list[int], core: set[int]) -> list[int]:
    """Return the assumed literals, which come surest first, less the least sure of the core."""
    blamed = [literal for literal in assumed if literal in core]
    dropped = set(blamed[-1 - int(len(blamed) * tuning.CORE_SHARE_DROPPED) :])
    return [literal for literal in assumed if literal not in dropped]


def leads(odds: Sequence[float], picture: bytes) -> list[float]:
    """Return, for each cell, how far its colour in a picture leads all others in the odds."""
    if len(odds) == len(picture):
        return [ink if colour else -ink for ink, colour in zip(odds, picture, strict=True)]
    found = []
    for cell, colour in enumerate(picture):
        by_colour = [0.0, *odds[cell :: len(picture)]]
        found.append(by_colour.pop(colour) - max(by_colour))
    return found
