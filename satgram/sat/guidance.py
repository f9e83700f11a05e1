"""Finding a first solution with beliefs. One schedule serves every puzzle.

An attempt has four stages, and ends with the first that finds a solution:

1. Settle: pass beliefs around until they stop moving.
2. Shortcuts: solve a small formula, of only the likely starts or only the doubtful patches.
3. Commit: feed beliefs back into themselves until they freeze into a picture. This fills the
   loose parts of a puzzle, where clause learning is weakest, and is often a solution already.
4. Repair: give that picture to the whole formula as phases, and assume the cells that were
   surest before the feedback. Cores take wrong assumptions back.

Attempts repeat with other tactics and more effort. The whole formula keeps what it learns, and
only that formula, refuted with no assumption, can say "no solution".
"""

from collections.abc import Callable
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from satgram.logic.grid import Grid
from satgram.model.checker import fault_in
from satgram.sat.beliefs import Beliefs, leads
from satgram.sat.formula import Formula
from satgram.sat.messages import Floats
from satgram.sat.settings import Settings
from satgram.sat.shortcuts import glance, patch

CELLS_PER_ROUND = 65  # news travels slowly through a large grid
FEWEST_ROUNDS, MOST_ROUNDS = 12, 160
LIGHT_DAMPING = 0.25
TRUST = 0.95
FIRMING = 0.004  # the mean gain in certainty over four rounds that counts as progress
STILL = 0.001  # and the mean change that counts as none
COMMIT_ROUNDS = 60  # and a third of the rounds for settling

REPAIR_CONFLICTS = 400
CONFLICTS_PER_ROUND = 15  # the longer beliefs took, the longer their repair may take
CORE_SHARE_DROPPED = 0.3  # most of a core is innocent, so only its least sure part goes
GROWTH = 1.3


class Tactics(NamedTuple):
    noise: float = 0.02  # breaks ties
    damping: float = 0.5
    tail: float = 0.04  # the chance that a glance cuts off each end of a block's starts
    feedback: float = 4.0  # summed over the rounds of stage 3
    assumed: float = 0.5  # share of the open cells

    def varied(self, rng: Random) -> "Tactics":
        """Run times have a heavy tail, and the best values differ from puzzle to puzzle."""
        return Tactics(
            self.noise * 20 ** rng.random(),
            self.damping * rng.uniform(0.7, 1.2),
            self.tail * rng.uniform(0.2, 1.2),
            self.feedback * rng.uniform(0.6, 1.4),
            self.assumed * rng.uniform(0.75, 1.25),
        )


def guided_solution(
    grid: Grid, lines: list[int], whole: Callable[[], Formula], settings: Settings
) -> bytes | None:
    """A solution, or None if there is none. `whole` builds the full formula on first use."""
    rng = Random(settings.seed)
    voices = [line for line in lines if grid.plans[line]]
    open_count = sum(grid.open_mask(row).bit_count() for row in grid.lines_of(0))
    base_rounds = min(
        MOST_ROUNDS, max(FEWEST_ROUNDS, open_count * min(grid.puzzle.inks, 2) // CELLS_PER_ROUND)
    )
    for attempt in count():
        tactics = Tactics().varied(rng) if attempt or settings.seed else Tactics()
        rounds = int(base_rounds * GROWTH ** (attempt / 3))
        beliefs = Beliefs(grid, voices, tactics.noise, rng, settings.deadline)
        settled = _settle(beliefs, rounds, tactics.damping)
        if settings.presolve and (
            found := glance(beliefs, lines, tactics.tail, settings)
            or patch(grid, beliefs.likeliest(), settled, settings)
        ):
            return found
        guess = _commit(
            beliefs, int(COMMIT_ROUNDS * GROWTH ** (attempt / 3)) + rounds // 3, tactics.feedback
        )
        if settings.presolve and not fault_in(grid.puzzle, guess):
            return guess
        formula = whole()
        variables = formula.variables
        lead = leads(settled, guess).tolist()
        literals = variables.stating(guess, sorted(variables.cells, key=lambda cell: -lead[cell]))
        formula.lean_to(guess, beliefs.start_phases())
        conflicts = int((REPAIR_CONFLICTS + CONFLICTS_PER_ROUND * base_rounds) * GROWTH**attempt)
        answer = relax(formula, literals[: int(tactics.assumed * len(literals))], conflicts)
        if answer is None:
            # A growing share of plain search, since only that can prove impossibility.
            answer = formula.solve(conflicts=conflicts * attempt // 4)
        if answer is not None:
            break
    return formula.picture() if answer else None


def relax(formula: Formula, assumed: list[int], conflicts: int) -> bool | None:
    """Solve under assumptions, surest first. False only if there is no solution at all."""
    stop = formula.conflicts() + 2 * conflicts
    while formula.conflicts() < stop:
        answer = formula.solve(assumed, conflicts)
        if answer is None:
            assumed = assumed[: len(assumed) * 2 // 3]
        elif answer or not assumed:
            return answer
        elif not formula.core:
            assumed = []  # an empty core already says no; asking once more costs nothing
        else:
            blamed = list(filter(set(formula.core).__contains__, assumed))
            dropped = set(blamed[-1 - int(len(blamed) * CORE_SHARE_DROPPED) :])
            assumed = [literal for literal in assumed if literal not in dropped]
    return None


def _settle(beliefs: Beliefs, rounds: int, damping: float) -> Floats:
    """Returns the odds averaged over recent rounds, in which a wavering cell counts for little.

    While beliefs are firming up they need little damping, and are worth extra rounds. After that,
    damping keeps them from swinging. It stops early if nothing moves.
    """
    average, before = np.zeros_like(beliefs.odds), np.zeros_like(beliefs.odds)
    firming, stop = True, rounds
    for number in range(1, 4 * rounds - 3 * FEWEST_ROUNDS + 1):
        beliefs.update(min(LIGHT_DAMPING, number / 40) if firming else damping, TRUST)
        average += (beliefs.odds - average) * min(1, 3 / rounds)
        if number % 4 == 0 and rounds > FEWEST_ROUNDS:
            now = beliefs.leanings()
            if np.abs(now - before).mean() < STILL:
                break
            if firming := np.abs(now).mean() - np.abs(before).mean() > FIRMING:
                stop = max(stop, number + rounds // 3)
            before = now
        if number == stop:
            break
    return average


def _commit(beliefs: Beliefs, rounds: int, feedback: float) -> bytes:
    guess = b""
    for number in range(1, rounds * 5 // 4 + 1):
        beliefs.update(damping=0.3, feedback=feedback / rounds)
        if number % 4 == 0:
            before, guess = guess, beliefs.likeliest()
            if guess == before or not fault_in(beliefs.grid.puzzle, guess):
                break
    return beliefs.likeliest()
