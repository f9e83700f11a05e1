"""Mending a guess with the whole formula: it is assumed in part, and cores take that back."""

from collections.abc import Sequence

from satgram.sat.formula import Formula
from satgram.search import tuning
from satgram.search.believing import leads


def surest_first(formula: Formula, guess: bytes, odds: Sequence[float]) -> list[int]:
    """The literals that state the guess."""
    lead = leads(odds, guess)
    cells = sorted(formula.variables.cells, key=lead.__getitem__, reverse=True)
    return formula.variables.stating(guess, cells)


def relax(formula: Formula, assumed: list[int], conflicts: int) -> bool | None:
    """Solve under assumptions, surest first. False only if there is no solution at all."""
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
