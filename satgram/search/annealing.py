"""The stages that drive `kernel/annealing.py`."""

from array import array
from collections.abc import Sequence

from satgram.checker import fault_in
from satgram.kernel import vectorised
from satgram.search import tuning
from satgram.search.state import SearchState

SLICE_WORK = 50_000_000  # rounds times clauses and cells, between checks of the deadline


def anneal_freely(state: SearchState) -> bytes | None:
    """From noise. A small grid needs no more, and a large one gets nowhere."""
    rounds = state.grown(tuning.FREE_WORK) // state.puzzle.cell_count
    return annealed(state, None, rounds) if state.can_anneal else None


def anneal_the_guess(state: SearchState) -> bytes | None:
    if not (state.can_anneal and state.guess):
        return None
    return annealed(state, state.guess.odds, state.grown(tuning.GUIDED_ROUNDS))


def anneal_a_patch(state: SearchState, solution: bytes, centre: int) -> bytes | None:
    """From a solution that is forgotten around one cell. It often ends in another."""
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
    """A solution, if annealing from these odds reaches one in so many rounds."""
    puzzle = state.puzzle
    seeds = state.rng.randbytes(32)
    annealer = vectorised("annealing").Annealer(state.blocks(), odds, tuning.START_NOISE, seeds)
    decay = state.varied(tuning.DECAY)
    forces = decay, decay * tuning.PULL, tuning.ROW_BONUS, tuning.COLUMN_BONUS
    rounds = min(rounds, state.size)  # a small formula is quickly solved or refuted
    step = 1 + SLICE_WORK // (state.size + puzzle.inks * puzzle.cell_count)
    for done in range(0, rounds, step):
        state.settings.deadline.check()
        picture: bytes | None = annealer.run(min(step, rounds - done), *forces)
        if picture:
            # Given cells only bias the lines, which could agree to ignore one.
            return None if puzzle.given and fault_in(puzzle, picture) else picture
    state.came_close |= annealer.fewest_disputes <= tuning.FEW_DISPUTES
    return None
