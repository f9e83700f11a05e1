"""This module holds the stage that shakes belief propagation out of a stall on a large grid.

Certainty spreads inward from the borders, and may stop short of a region that stays in doubt. New
beliefs would stop at the same place. So this stage keeps one set of beliefs, pushes them toward a
picture that is drawn from their own odds, and lets go again. Where the push was wrong, the beliefs
fall back. Where it was right, the clues hold them, and the region in doubt has shrunk.
"""

from typing import TYPE_CHECKING

from satgram.search import tuning
from satgram.search.annealing import annealed
from satgram.search.guessing import freeze
from satgram.search.state import SearchState

if TYPE_CHECKING:
    from satgram.search.beliefs import Beliefs


def shake_the_beliefs(state: SearchState) -> bytes | None:
    """Shake the beliefs of the first guess, and anneal from them after each series of pushes.

    Return a solution if annealing reaches one. If annealing has just come close, the stage passes,
    because the puzzle then has many solutions and a new guess finds one sooner.
    """
    beliefs = state.beliefs
    if not (state.can_anneal and beliefs) or state.came_close:
        return None
    for _ in range(state.grown(state.size // tuning.CLAUSES_PER_SERIES)):
        beliefs.release()
        _propagate(state, beliefs, tuning.THAWING_ROUNDS)
        strength = state.varied(tuning.PUSH)
        for _ in range(tuning.PUSHES):
            beliefs.push(state.rng.randbytes(state.puzzle.inks * state.puzzle.cell_count), strength)
            _propagate(state, beliefs, tuning.PUSHED_ROUNDS)
            beliefs.release()
            _propagate(state, beliefs, tuning.RELEASED_ROUNDS)
        freeze(state, beliefs, tuning.FREEZING_ROUNDS)
        beliefs.remember(1)
        if found := annealed(state, beliefs.average_odds(), tuning.SHAKEN_ROUNDS):
            return found
    return None


def _propagate(state: SearchState, beliefs: "Beliefs", rounds: int) -> None:
    for _ in range(rounds):
        state.settings.deadline.check()
        beliefs.update(tuning.SHAKING_DAMPING, 0)
