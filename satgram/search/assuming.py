"""The stage that gives a guess to the SAT solver: as phases, and its surest cells as assumptions.

Cores take wrong assumptions back. It serves where nothing anneals, which does the same job sooner.
"""

from collections.abc import Sequence

from satgram.search import tuning
from satgram.search.complete import outcome
from satgram.search.state import SearchState


def assume_the_guess(state: SearchState) -> bytes | None:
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
            assumed = []  # an empty core already says no; asking once more costs nothing
        else:
            assumed = _without_the_least_sure(assumed, set(formula.core))
    return None


def _without_the_least_sure(assumed: list[int], core: set[int]) -> list[int]:
    blamed = [literal for literal in assumed if literal in core]
    dropped = set(blamed[-1 - int(len(blamed) * tuning.CORE_SHARE_DROPPED) :])
    return [literal for literal in assumed if literal not in dropped]


def leads(odds: Sequence[float], picture: bytes) -> list[float]:
    """For each cell, how far its colour in the picture is ahead of all others in `odds`."""
    if len(odds) == len(picture):
        return [ink if colour else -ink for ink, colour in zip(odds, picture, strict=True)]
    found = []
    for cell, colour in enumerate(picture):
        by_colour = [0.0, *odds[cell :: len(picture)]]
        found.append(by_colour.pop(colour) - max(by_colour))
    return found
