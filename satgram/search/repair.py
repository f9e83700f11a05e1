"""Mending a guess with the SAT solver: it is assumed in part, and cores take that back."""

from array import array
from typing import NamedTuple

from satgram.logic.grid import Grid
from satgram.sat.formula import Formula
from satgram.search import tuning
from satgram.search.believing import Windows, leads


class NearMiss(NamedTuple):
    """A picture that may break some clues, and what beliefs said before they froze into it."""

    picture: bytes
    starts: list[int]  # of its blocks
    odds: "array[float]"
    credible: Windows
    assumed: list[int]  # cells, surest first
    sure_share: float  # of the open cells


def near_miss(
    grid: Grid,
    picture: bytes,
    starts: list[int],
    odds: "array[float]",
    credible: Windows,
    tactics: tuning.Tactics,
) -> NearMiss:
    lead = leads(odds, picture)
    cells = sorted(grid.open_cells(), key=lead.__getitem__, reverse=True)
    sure = sum([lead[cell] > tuning.SURE_LEAD for cell in cells])
    assumed = cells[: int(tactics.assumed * len(cells))]
    return NearMiss(picture, starts, odds, credible, assumed, sure / max(1, len(cells)))


def repair(formula: Formula, guess: NearMiss, conflicts: int) -> bool | None:
    """False only if the formula has no solution at all, and None if the conflicts run out."""
    formula.lean_to(guess.picture, guess.starts)
    assumed = formula.variables.stating(guess.picture, guess.assumed)
    stop = formula.conflicts() + tuning.REPAIR_BUDGETS * conflicts
    while formula.conflicts() < stop:
        answer = formula.solve(assumed, conflicts)
        if answer is None:
            assumed = assumed[: int(len(assumed) * tuning.KEPT_WHEN_STUCK)]
        elif answer or not assumed:
            return answer
        elif not formula.core:
            assumed = []  # an empty core already says no; asking once more costs nothing
        else:
            core = set(formula.core)
            blamed = [literal for literal in assumed if literal in core]
            least_sure = 1 + int(len(blamed) * tuning.CORE_SHARE_DROPPED)
            dropped = set(blamed[-least_sure:])
            assumed = [literal for literal in assumed if literal not in dropped]
    return None
