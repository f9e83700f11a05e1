"""The search for the solutions that line logic leaves open."""

from collections import deque
from collections.abc import Generator

from satgram.logic.grid import Grid
from satgram.logic.swaps import swapped, swaps
from satgram.sat.settings import Settings
from satgram.search.arena import Arena
from satgram.search.schedule import first_solution


def search(
    grid: Grid, settings: Settings, *, just_one: bool = False, known: bytes | None = None
) -> Generator[bytes, None, None]:
    """Each solution of a prepared grid, once, beginning with the `known` one if there is any.

    `just_one` says that no second will be asked for.
    """
    with Arena(grid, settings) as arena:
        if known:
            settings.answered_by("goal")
        found = known or first_solution(arena, just_one=just_one)
        seen: set[bytes] = set()
        while found is not None:
            batch = []
            for solution in _reachable(grid, found, seen, settings):
                batch.append(solution)
                yield solution
            formula = arena.whole()
            formula.add(map(formula.variables.blocking, batch))
            if formula.model:
                formula.prefer(formula.model)
            else:
                formula.lean_to(found)
            found = formula.picture() if formula.solve() else None
            settings.answered_by("sat")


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
                settings.answered_by("swap")
                yield other
