"""This module lists the solutions that line logic leaves open, by the quickest way first."""

from collections import deque
from collections.abc import Generator, Iterator

from satgram.logic.grid import Grid
from satgram.logic.swaps import swapped, swaps
from satgram.sat.settings import Settings
from satgram.search.blocking import remaining_solutions
from satgram.search.probing import probe_at_length, probe_briefly
from satgram.search.schedule import first_solution
from satgram.search.state import SearchState
from satgram.search.weights import WeightProof


def search(
    grid: Grid, settings: Settings, known: bytes | None = None
) -> Generator[bytes, None, None]:
    """Yield each solution of a prepared grid once, beginning with the `known` one if there is any.

    The quick ways come first. If they leave it open whether there are more solutions, the SAT
    solver finds the rest or proves that there are none.
    """
    with SearchState(grid, settings) as state:
        if settings.command:
            from satgram.search.by_command import solutions_by_command

            yield from solutions_by_command(state, known)
            return
        if known:
            settings.answered_by("goal")
        first = known or first_solution(state)
        if first is None:
            return
        yield first
        if known:
            probe_briefly(state, known)
        if settings.presolve and state.grid.is_solved():
            settings.answered_by("probing")
            return
        found, seen = [first], set[bytes]()
        for other in _swapped_from(state.grid, first, seen, state.settings):
            found.append(other)
            yield other
        if probe_at_length(state, first):
            settings.answered_by("probing")
            return
        yield from _by_sat(state, found, seen)


def _by_sat(state: SearchState, found: list[bytes], seen: set[bytes]) -> Iterator[bytes]:
    """Yield the remaining solutions, each followed by those that corner swaps lead to.

    While only one solution is known, a proof by weights takes turns with the SAT solver.
    """
    formula = state.formula()
    formula.search_near(found[0])
    proof = WeightProof(state, found[0])
    proof.is_possible &= len(found) == 1
    for picture in remaining_solutions(state, found, proof.take_turn):
        proof.is_possible = False
        state.settings.answered_by("sat")
        yield picture
        for other in _swapped_from(state.grid, picture, seen, state.settings):
            yield other
            formula.block(other)
        formula.search_near(picture)
    state.settings.answered_by("weights" if proof.holds else "sat")


def _swapped_from(
    grid: Grid, start: bytes, seen: set[bytes], settings: Settings
) -> Generator[bytes, None, None]:
    """Yield each unseen solution that repeated swaps of a rectangle's corners make of one."""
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
