"""The search for the solutions that line logic leaves open."""

from collections import deque
from collections.abc import Generator

from satgram.logic.grid import Grid
from satgram.logic.swaps import swapped, swaps
from satgram.sat.settings import Settings
from satgram.search.probing import probe_at_length, probe_briefly
from satgram.search.schedule import first_solution
from satgram.search.state import SearchState


def search(
    grid: Grid, settings: Settings, known: bytes | None = None
) -> Generator[bytes, None, None]:
    """Each solution of a prepared grid, once, beginning with the `known` one if there is any."""
    with SearchState(grid, settings) as state:
        if known:
            settings.answered_by("goal")
        found = known or first_solution(state)
        seen: set[bytes] = set()
        while found:
            yield found
            if known:
                probe_briefly(state, known)
            if settings.presolve and state.grid.is_solved():
                settings.answered_by("probing")
                return
            batch = [found]
            for other in _swapped_from(state.grid, found, seen, state.settings):
                batch.append(other)
                yield other
            if probe_at_length(state, found):
                settings.answered_by("probing")
                return
            found = _another(state, batch)


def _another(state: SearchState, latest: list[bytes]) -> bytes | None:
    """Block these solutions, as all earlier ones are, and search near them."""
    formula = state.formula()
    formula.add(map(formula.variables.blocking, latest))
    if formula.model:
        formula.prefer(formula.model)
    else:
        formula.prefer_picture(latest[0])
    found = formula.picture() if formula.solve() else None
    state.settings.answered_by("sat")
    return found


def _swapped_from(
    grid: Grid, start: bytes, seen: set[bytes], settings: Settings
) -> Generator[bytes, None, None]:
    """All new solutions that a chain of corner swaps leads to."""
    if not settings.presolve:
        return
    seen.add(start)
    queue = deque([start])
    while queue:
        solution = queue.popleft()
        for corners in swaps(grid, solution, settings.deadline):
            if (other := swapped(solution, corners)) not in seen:
                seen.add(other)
                queue.append(other)
                settings.answered_by("swap")
                yield other
