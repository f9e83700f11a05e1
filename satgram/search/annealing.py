"""This module holds the stages that look for a solution by running `kernel/annealing.py`."""

from array import array
from collections.abc import Sequence

from satgram.checker import fault_in
from satgram.kernel import vectorised
from satgram.search import tuning
from satgram.search.state import SearchState

# Annealing does this much work between checks of the deadline. A round costs one unit for each
# clause of the formula, and one for each ink of each cell.
SLICE_WORK = 50_000_000


def anneal_freely(state: SearchState) -> bytes | None:
    """Anneal from random noise, and return a solution if one is reached within the budget.

    That is enough for a small grid. A large one would get nowhere, so it is given few rounds.
    """
    rounds = state.grown(tuning.FREE_WORK) // state.puzzle.cell_count
    return annealed(state, None, rounds) if state.can_anneal else None


def anneal_the_guess(state: SearchState) -> bytes | None:
    """Anneal from the odds of the latest guess, and return a solution if one is reached in time."""
    if not (state.can_anneal and state.guess):
        return None
    return annealed(state, state.guess.odds, state.grown(tuning.GUIDED_ROUNDS))


def anneal_a_patch(state: SearchState, solution: bytes, centre: int) -> bytes | None:
    """Forget a solution in a square around one cell, anneal from the rest, and return any solution.

    The result often differs from the old solution. It is None if annealing reaches none.
    """
    puzzle = state.puzzle
    radius = state.rng.randint(*tuning.PATCH_RADII)
    row, column = divmod(centre, puzzle.width)
    rows = range(max(0, row - radius), min(puzzle.height, row + radius + 1))
    columns = range(max(0, column - radius), min(puzzle.width, column + radius + 1))
    patch = [y * puzzle.width + x for y in rows for x in columns]
    odds = array("f")
    for ink in range(1, puzzle.inks + 1):
        of_ink = [tuning.KEPT_ODDS if colour == ink else -tuning.KEPT_ODDS for colour in solution]
        for cell in patch:
            of_ink[cell] = 2 * state.rng.random() - 1
        odds.extend(of_ink)
    return annealed(state, odds, tuning.PATCH_ROUNDS)


def annealed(state: SearchState, odds: Sequence[float] | None, rounds: int) -> bytes | None:
    """Anneal from these odds, or from noise, for up to so many rounds. Return a solution or None.

    A failure that left few disputes between rows and columns is noted in `state.came_close`.
    """
    puzzle = state.puzzle
    seeds = state.rng.randbytes(32)
    annealer = vectorised("annealing").Annealer(state.blocks(), odds, tuning.START_NOISE, seeds)
    decay = state.varied(tuning.DECAY)
    forces = decay, decay * tuning.PULL, tuning.ROW_BONUS, tuning.COLUMN_BONUS
    rounds = min(rounds, state.size)  # The SAT solver soon solves or refutes a small formula.
    step = 1 + SLICE_WORK // (state.size + puzzle.inks * puzzle.cell_count)
    for done in range(0, rounds, step):
        state.settings.deadline.check()
        picture: bytes | None = annealer.run(min(step, rounds - done), *forces)
        if picture:
            # Given cells only bias the lines, which could agree to ignore one.
            return None if puzzle.given and fault_in(puzzle, picture) else picture
    state.came_close |= annealer.fewest_disputes <= tuning.FEW_DISPUTES
    return None
