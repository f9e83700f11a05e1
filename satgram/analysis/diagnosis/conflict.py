"""This module finds a conflict: a set of lines that cannot all be met, though any fewer can."""

from collections.abc import Iterator

from satgram.logic.grid import Grid
from satgram.model.deadline import Deadline
from satgram.sat.encodings import checked_size, encoding_for
from satgram.sat.settings import Settings
from satgram.sat.solvers.solver import Solver
from satgram.sat.variables import Variables


def shrink_by_line_logic(grid: Grid, lines: list[int], deadline: Deadline) -> Iterator[list[int]]:
    """Yield ever smaller subsets of `lines` in which line logic still finds a contradiction."""

    def conflicting(kept: list[int]) -> bool:
        deadline.check()
        return not _keeping(grid, kept).survives(deadline)

    if not conflicting(lines):
        return
    # Dropping many lines at a time finds a small conflict in few trials.
    chunk = len(lines)
    while chunk > 1:
        chunk = max(chunk // 4, 1)
        for start in reversed(range(0, len(lines), chunk)):
            if conflicting(fewer := lines[:start] + lines[start + chunk :]):
                yield (lines := fewer)


def shrink_by_search(grid: Grid, lines: list[int], settings: Settings) -> Iterator[list[int]]:
    """Yield ever smaller subsets of `lines` that cannot all be met, down to a minimal one.

    Each line's clauses are switched on by a selector variable, so one SAT solver tests every
    subset.
    """
    grid = _keeping(grid, lines).with_all_starts()
    encoding = encoding_for(grid.puzzle, settings.encoding)
    size = checked_size(grid, encoding, settings.max_clauses, settings.deadline)
    variables = Variables(grid, settings.deadline)
    selectors = dict(zip(lines, variables.fresh(len(lines)), strict=True))
    with Solver(settings, size) as solver:
        solver.add(variables.clauses())
        for line, selector in selectors.items():
            clauses = encoding.encode_line(variables, line, encoding.number_line(variables, line))
            solver.add((*clause, -selector) for clause in clauses)
        needed: list[int] = []
        untried = lines.copy()
        while untried:
            line = untried.pop()
            if solver.solve(selectors[other] for other in needed + untried):
                needed.append(line)
                solver.add([(selectors[line],)])
            else:
                core = set(solver.core)
                dropped = [line, *(other for other in untried if selectors[other] not in core)]
                untried = [other for other in untried if selectors[other] in core]
                solver.add((-selectors[other],) for other in dropped)
                yield sorted(needed + untried)


def _keeping(grid: Grid, lines: list[int]) -> Grid:
    """Return a copy of the grid in which every clue is hidden but those of these lines."""
    return grid.reclued(dict.fromkeys(set(grid.all_lines()).difference(lines)))
