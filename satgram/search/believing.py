"""Running beliefs: until they settle, and then with feedback until they freeze into a picture."""

from array import array
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple, cast

from satgram.kernel import COMPILED
from satgram.model.checker import fault_in
from satgram.model.deadline import Deadline
from satgram.model.puzzle import Puzzle
from satgram.search import tuning
from satgram.search.arena import Arena

if TYPE_CHECKING:
    from satgram.search.beliefs import Beliefs


class Windows(NamedTuple):
    """A range of starts for each block of the arena's voices."""

    earliest: list[int]
    latest: list[int]


def fresh_beliefs(arena: Arena, noise: float, rng: Random) -> "Beliefs":
    """Beliefs that have heard nothing yet."""
    puzzle = arena.grid.puzzle
    grain = rng.randbytes(puzzle.inks * puzzle.cell_count)
    if COMPILED:
        from satgram.kernel.beliefs import CompiledBeliefs

        return cast("Beliefs", CompiledBeliefs(arena.blocks, grain, noise))
    from satgram.search.beliefs import Beliefs

    return Beliefs(arena.grid, arena.voices, grain, noise)


def converge(
    beliefs: "Beliefs", rounds: int, tactics: tuning.Tactics, deadline: Deadline
) -> "array[float]":
    """Returns the odds averaged over recent rounds, in which a wavering cell counts for little.

    While beliefs are firming up they need little damping, and are worth extra rounds. After that,
    damping keeps them from swinging. It stops early if nothing moves.
    """
    large_grid_rounds = rounds - tuning.FEWEST_ROUNDS
    most_rounds = rounds + tuning.EXTRA_ROUNDS * large_grid_rounds
    firming, stop = True, rounds
    for number in range(1, most_rounds + 1):
        deadline.check()
        light_damping = min(tuning.LIGHT_DAMPING, number * tuning.DAMPING_PER_ROUND)
        beliefs.update(light_damping if firming else tactics.damping, tactics.trust, 0)
        beliefs.remember(min(1, 1 / (tuning.RECENT * rounds)))
        if large_grid_rounds and number % tuning.ROUNDS_PER_LOOK == 0:
            change, gain = beliefs.movement()
            if change < tuning.STILL:
                break
            if firming := gain > tuning.FIRMING:
                stop = max(stop, number + int(tuning.RECENT * rounds))
        if number == stop:
            break
    return beliefs.average_odds()


def windows(beliefs: "Beliefs", tail: float) -> Windows:
    """Up to `tail` of each block's chance is cut off each end.

    Blocks keep their order in every placement, so the ends that remain are in order too.
    """
    return Windows(beliefs.quantiles(tail), beliefs.quantiles(1 - tail))


def commit(
    beliefs: "Beliefs", puzzle: Puzzle, rounds: int, feedback: float, deadline: Deadline
) -> bytes:
    """The frozen picture, which may break some clues. `feedback` is spread over `rounds`."""
    guess = b""
    for number in range(1, int(rounds * tuning.COMMIT_OVERTIME) + 1):
        deadline.check()
        beliefs.update(tuning.COMMIT_DAMPING, 1, feedback / rounds)
        if number % tuning.ROUNDS_PER_LOOK == 0:
            before, guess = guess, beliefs.likeliest()
            if guess == before or not fault_in(puzzle, guess):
                break
    return beliefs.likeliest()


def leads(odds: Sequence[float], picture: bytes) -> list[float]:
    """For each cell, how far its colour in the picture is ahead of all others in `odds`."""
    if len(odds) == len(picture):
        return [ink if colour else -ink for ink, colour in zip(odds, picture, strict=True)]
    found = []
    for cell, colour in enumerate(picture):
        by_colour = [0.0, *odds[cell :: len(picture)]]
        found.append(by_colour.pop(colour) - max(by_colour))
    return found
