"""This module holds the stage that guesses a whole picture, by steering belief propagation.

It runs rounds until the beliefs are steady, and then feeds them back into themselves until they
freeze into one picture. That fills the loose parts of a puzzle, where clause learning is weakest.

Only the course of the rounds is decided here. A round itself is computed by `kernel/beliefs.py`, or
without the kernel by `beliefs.py`.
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

ROUNDS_PER_CHECK = 4  # After this many rounds, the beliefs are checked for having stopped moving.
TIE_NOISE = 0.02  # Random noise of this width is added to the first odds, to break ties.


def guess(state: SearchState) -> bytes | None:
    """Guess a picture by belief propagation, and store it in `state.guess` for the later stages.

    Return the picture if it already is a solution and presolve is on, and otherwise None.
    """
    if not state.can_guess:
        return None
    try:
        beliefs = fresh_beliefs(state)
    except ContradictionError:  # Without presolve, only the formula may refute the puzzle.
        return None
    unknowns = state.grid.cells().count(UNDECIDED) * min(state.puzzle.inks, 2)
    rounds = min(tuning.MOST_ROUNDS, max(tuning.FEWEST_ROUNDS, unknowns // tuning.CELLS_PER_ROUND))
    earlier_odds = _settle(state, beliefs, rounds)
    picture = freeze(state, beliefs, tuning.FREEZING_ROUNDS + rounds // 4)
    beliefs.remember(1)
    state.beliefs = state.beliefs or beliefs
    state.guess = Guess(picture, beliefs.quantiles(0.5), beliefs.average_odds(), earlier_odds)
    return picture if state.settings.presolve and not fault_in(state.puzzle, picture) else None


def fresh_beliefs(state: SearchState) -> "Beliefs":
    """Return new beliefs about the search's grid, which have not yet run any round."""
    grid, puzzle = state.grid, state.puzzle
    lines = [line for line in open_lines(grid, state.settings) if puzzle.lines[line].clue]
    random = state.rng.randbytes(puzzle.inks * puzzle.cell_count)
    if COMPILED:
        compiled = vectorised("beliefs").CompiledBeliefs
        return cast("Beliefs", compiled(state.blocks(), lines, random, TIE_NOISE))
    from satgram.search.beliefs import Beliefs

    return Beliefs(grid, lines, random, TIE_NOISE)


def _settle(state: SearchState, beliefs: "Beliefs", rounds: int) -> Sequence[float]:
    """Propagate beliefs for about so many rounds, and return the recent rounds' average odds.

    A cell that wavers counts for little in that average. While the beliefs are growing surer they
    need little damping, and are worth extra rounds. After that, damping keeps them from swinging.
    The rounds stop early if nothing moves.
    """
    recent = rounds // 3
    damping = state.varied(tuning.DAMPING)
    firming, stop = True, rounds
    for number in range(1, 4 * rounds):
        state.settings.deadline.check()
        # The light damping grows from almost nothing over the first rounds.
        light = tuning.LIGHT_DAMPING * min(1, number / tuning.FEWEST_ROUNDS)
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


def freeze(state: SearchState, beliefs: "Beliefs", rounds: int) -> bytes:
    """Feed beliefs back into themselves until their likeliest picture is stable, and return it.

    The total feedback is spread over `rounds`, which may be overrun by a quarter.
    """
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
