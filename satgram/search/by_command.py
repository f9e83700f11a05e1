"""This module leaves the whole search to a solver program that the user has named."""

from collections.abc import Iterator

from satgram.checker import goal_that_fits
from satgram.model.errors import SolverError
from satgram.search.blocking import remaining_solutions
from satgram.search.state import SearchState


def solutions_by_command(state: SearchState, known: bytes | None) -> Iterator[bytes]:
    """Yield each solution that the program finds, with no help from any shortcut.

    Its "unsatisfiable" cannot be checked in general, but it is false if a `known` solution or the
    puzzle's goal has not come by then.
    """
    state.settings.answered_by("sat")
    missing = known or goal_that_fits(state.puzzle)
    for picture in remaining_solutions(state, []):
        if picture == missing:
            missing = None
        yield picture
    if missing:
        cause = "says unsatisfiable, but a known solution satisfies the formula"
        raise SolverError.of(state.settings.command, cause)
