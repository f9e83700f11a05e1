"""The stage that guesses: beliefs run until they settle, and then with feedback until they freeze.

That fills the loose parts of a puzzle, where clause learning is weakest.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from satgram.checker import fault_in
from satgram.kernel import COMPILED, vectorised
from satgram.model.errors import ContradictionError
from satgram.model.picture import UNDECIDED
from satgram.sat.formula import open_lines
from satgram.search import tuning
from satgram.search.state import Guess, SearchState

if TYPE_CHECKING:
    from satgram.search.beliefs import Beliefs

ROUNDS_PER_CHECK = 4
TIE_NOISE = 0.02  # added to the odds


def guess(state: SearchState) -> bytes | None:
    """Leaves a guess for the later stages, and returns its picture if that is a solution."""
    if not state.can_guess:
        return None
    try:
        beliefs = fresh_beliefs(state)
    except ContradictionError:  # without presolve, that is for the formula to say
        return None
    unknowns = state.grid.cells().count(UNDECIDED) * min(state.puzzle.inks, 2)
    rounds = min(tuning.MOST_ROUNDS, max(tuning.FEWEST_ROUNDS, unknowns // tuning.CELLS_PER_ROUND))
    earlier_odds = _settle(state, beliefs, rounds)
    picture = _freeze(state, beliefs, tuning.FREEZING_ROUNDS + rounds // 4)
    beliefs.remember(1)
    state.guess = Guess(picture, beliefs.quantiles(0.5), beliefs.average_odds(), earlier_odds)
    return picture if state.settings.presolve and not fault_in(state.puzzle, picture) else None


def fresh_beliefs(state: SearchState) -> "Beliefs":
    """Beliefs that have heard nothing yet."""
    grid, puzzle = state.grid, state.puzzle
    lines = [line for line in open_lines(grid, state.settings) if puzzle.lines[line].clue]
    random = state.rng.randbytes(puzzle.inks * puzzle.cell_count)
    if COMPILED:
        compiled = vectorised("beliefs").CompiledBeliefs
        return cast("Beliefs", compiled(state.blocks(), lines, random, TIE_NOISE))
    from satgram.search.beliefs import Beliefs

    return Beliefs(grid, lines, random, TIE_NOISE)


def _settle(state: SearchState, beliefs: "Beliefs", rounds: int) -> Sequence[float]:
    """Returns the odds averaged over recent rounds, in which a wavering cell counts for little.

    While beliefs are firming up they need little damping, and are worth extra rounds. After that,
    damping keeps them from swinging. It stops early if nothing moves.
    """
    recent = rounds // 3
    damping = state.varied(tuning.DAMPING)
    firming, stop = True, rounds
    for number in range(1, 4 * rounds):
        state.settings.deadline.check()
        light = tuning.LIGHT_DAMPING * min(1, number / tuning.FEWEST_ROUNDS)  # none at first
        beliefs.update(light if firming else damping, 0)
        beliefs.remember(1 / recent)
        if number % ROUNDS_PER_CHECK == 0:
            change, gain = beliefs.movement()
            if change < tuning.STILL:
                break
            if firming := gain > tuning.FIRMING:
                stop = max(stop, number + recent)
        if number == stop:
            break
    return beliefs.average_odds()


def _freeze(state: SearchState, beliefs: "Beliefs", rounds: int) -> bytes:
    """The feedback is spread over `rounds`, which may overrun by a quarter."""
    feedback = state.varied(tuning.FEEDBACK) / rounds
    picture = b""
    for _ in range(0, rounds * 5 // 4, ROUNDS_PER_CHECK):
        for _ in range(ROUNDS_PER_CHECK):
            state.settings.deadline.check()
            beliefs.update(tuning.LIGHT_DAMPING, feedback)
        before, picture = picture, beliefs.likeliest()
        if picture == before:
            break
    return picture
