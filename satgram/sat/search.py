"""The search for the solutions that line logic leaves open."""

from collections import deque
from collections.abc import Generator
from contextlib import ExitStack
from functools import cache

from satgram.logic.grid import Grid
from satgram.logic.swaps import swapped, swaps
from satgram.sat.encodings import ORDER, checked_size
from satgram.sat.formula import Formula, open_lines
from satgram.sat.settings import Settings

PLAIN_CONFLICTS = 300

# Up to these many clauses a plain search comes first, so that easy puzzles never import NumPy.
# A proof of uniqueness needs the whole formula anyway, so then more is worth a try.
PLAIN_CLAUSES_FOR_ONE, PLAIN_CLAUSES_FOR_ALL = 3_000, 25_000

# Beliefs take a table of every block's offsets, which only a huge puzzle can make too large.
MAX_BELIEF_ENTRIES = 10_000_000


def search(
    grid: Grid, settings: Settings, *, just_one: bool = False
) -> Generator[bytes, None, None]:
    """Each solution of a prepared grid, once. `just_one` says that no second will be asked for."""
    size = checked_size(grid, ORDER, settings.max_clauses)
    lines = open_lines(grid, settings)
    with ExitStack() as cleanup:

        @cache
        def whole() -> Formula:
            return cleanup.enter_context(Formula(grid, settings, lines))

        entries = sum(len(grid.starts[line]) * grid.sizes[line] for line in lines)
        answer = None
        if not 0 < entries <= MAX_BELIEF_ENTRIES:
            answer = whole().solve()
        elif size <= (PLAIN_CLAUSES_FOR_ONE if just_one else PLAIN_CLAUSES_FOR_ALL):
            answer = whole().solve(conflicts=PLAIN_CONFLICTS)
        if answer is None:
            from satgram.sat.guidance import guided_solution

            found = guided_solution(grid, lines, whole, settings)
        else:
            found = whole().picture() if answer else None

        seen: set[bytes] = set()
        while found is not None:
            batch = []
            for solution in _reachable(grid, found, seen, settings):
                batch.append(solution)
                yield solution
            formula = whole()
            formula.add(map(formula.variables.blocking, batch))
            formula.prefer(formula.model or formula.variables.stating(found))
            found = formula.picture() if formula.solve() else None


def _reachable(
    grid: Grid, start: bytes, seen: set[bytes], settings: Settings
) -> Generator[bytes, None, None]:
    """A new solution, then all new ones that a chain of corner swaps leads to."""
    yield start
    if not settings.presolve:
        return
    seen.add(start)
    queue = deque([start])
    while queue:
        solution = queue.popleft()
        for corners in swaps(grid, solution):
            settings.deadline.check()
            if (other := swapped(solution, corners)) not in seen:
                seen.add(other)
                queue.append(other)
                yield other
