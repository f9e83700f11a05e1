"""Finding a first solution. One schedule serves every puzzle.

It makes attempts, with other tactics and more effort each time, until a stage finds a solution:

1. Guess, once or more:
   a. Converge: pass beliefs around until they stop moving. Anneal from there, briefly.
   b. Shortcuts: solve a small formula, of only the likely starts or only the doubtful patches.
   c. Commit: feed beliefs back into themselves until they freeze into a picture. This fills the
      loose parts of a puzzle, where clause learning is weakest. Anneal from there.
2. Anneal freely, with no regard for beliefs, from where the last attempt stopped.
3. Repair: give the committed picture to the whole formula as phases, and assume the cells that
   were surest before the feedback. Cores take wrong assumptions back.

The whole formula keeps what it learns, and only that formula, refuted with no assumption, can say
"no solution".
"""

from array import array
from random import Random
from typing import NamedTuple

from satgram.model.checker import fault_in
from satgram.model.picture import UNDECIDED
from satgram.search import tuning
from satgram.search.annealing import Annealing
from satgram.search.arena import Arena
from satgram.search.believing import commit, converge, fresh_beliefs
from satgram.search.repair import relax, surest_first
from satgram.search.shortcuts import glance, patch
from satgram.search.tuning import Tactics


class _NearMiss(NamedTuple):
    """A picture that may break some clues, its blocks' starts, and the odds that it grew from."""

    picture: bytes
    starts: list[int]
    odds: "array[float]"


def first_solution(arena: Arena, *, just_one: bool) -> bytes | None:
    """A solution, or None if there is none. `just_one` says that no second will be asked for."""
    plain_clauses = tuning.PLAIN_CLAUSES_FOR_ONE if just_one else tuning.PLAIN_CLAUSES_FOR_ALL
    answer = None
    if not arena.can_guess:
        answer = arena.whole().solve()
    elif not arena.can_anneal and arena.size <= plain_clauses:
        answer = arena.whole().solve(conflicts=tuning.PLAIN_CONFLICTS)
    schedule = _Schedule(arena)
    while answer is None:
        guess = schedule.guess()
        if isinstance(guess, bytes):
            return guess
        if found := schedule.anneal_freely(guess):
            return found
        answer = schedule.repair(guess)
        schedule.attempt += 1
    return arena.whole().picture() if answer else None


class _Schedule:
    def __init__(self, arena: Arena) -> None:
        self.arena, self.puzzle = arena, arena.grid.puzzle
        self.attempt = 0
        self.rng = Random(arena.settings.seed)
        self.tactics = Tactics().varied(self.rng) if arena.settings.seed else Tactics()
        self.free: Annealing | None = None
        self.guesses = 0
        unknowns = arena.grid.cells().count(UNDECIDED) * min(self.puzzle.inks, 2)
        rounds = unknowns // tuning.CELLS_PER_ROUND
        self.base_rounds = min(tuning.MOST_ROUNDS, max(tuning.FEWEST_ROUNDS, rounds))

    @property
    def effort(self) -> float:
        return tuning.GROWTH**self.attempt

    def guess(self) -> bytes | _NearMiss:
        """A solution, or else the last guess."""
        further = tuning.MORE_GUESSES * self.attempt if self.arena.can_anneal else 0
        for _ in range(further):
            if isinstance(guess := self._one_guess(), bytes):
                return guess
        return self._one_guess()

    def _one_guess(self) -> bytes | _NearMiss:
        if self.guesses:
            self.tactics = Tactics().varied(self.rng)
        self.guesses += 1
        arena, tactics, settings = self.arena, self.tactics, self.arena.settings
        patience = tuning.BELIEF_GROWTH**self.attempt
        rounds = int(self.base_rounds * patience)
        beliefs = fresh_beliefs(arena, tactics.noise, self.rng)
        odds = converge(beliefs, rounds, tactics, settings.deadline)

        if arena.can_anneal:
            tail = tuning.GUIDED_TAIL
            windows = beliefs.quantiles(tail), beliefs.quantiles(1 - tail)
            annealing = Annealing(arena, odds, tuning.GUIDED_CYCLES)
            annealing.confine(*windows)
            if found := annealing.turn(tuning.FIRST_TURN_WORK / self.puzzle.cell_count):
                return found

        # Where annealing can do the same, it is quicker, and so has the first attempt to itself.
        shortcuts = settings.presolve and (self.attempt > 0 or not arena.can_anneal)
        if shortcuts and (
            found := glance(arena.grid, arena.voices, beliefs, tactics.tail, settings)
            or patch(arena.grid, beliefs.likeliest(), odds, settings)
        ):
            return found

        rounds = int(tuning.COMMIT_ROUNDS * patience + tuning.COMMIT_SHARE * rounds)
        picture = commit(beliefs, self.puzzle, rounds, tactics.feedback, settings.deadline)
        if settings.presolve and not fault_in(self.puzzle, picture):
            return picture
        if arena.can_anneal:
            beliefs.remember(1)
            annealing = Annealing(arena, beliefs.average_odds(), tuning.GUIDED_CYCLES)
            annealing.bias_toward(odds)
            annealing.confine(*windows)
            rounds = int(tuning.COMMITTED_CYCLES * annealing.cycle_rounds * self.effort)
            if found := annealing.turn(rounds):
                return found
        return _NearMiss(picture, beliefs.quantiles(0.5), odds)

    def anneal_freely(self, guess: _NearMiss) -> bytes | None:
        if not self.arena.can_anneal:
            return None
        self.free = self.free or Annealing(self.arena, guess.odds, tuning.FREE_CYCLES)
        affordable = tuning.FREE_TURN_WORK / self.puzzle.cell_count
        worthwhile = tuning.ANNEALING_PER_CLAUSE * self.arena.size
        return self.free.turn(min(affordable, worthwhile) * self.effort)

    def repair(self, guess: _NearMiss) -> bool | None:
        """The whole formula's answer, or None if its conflicts ran out."""
        formula = self.arena.whole()
        literals = surest_first(formula, guess.picture, guess.odds)
        assumed = literals[: int(self.tactics.assumed * len(literals))]
        formula.lean_to(guess.picture, guess.starts)
        base = tuning.REPAIR_CONFLICTS + tuning.CONFLICTS_PER_ROUND * self.base_rounds
        conflicts = int(base * self.effort)
        answer = relax(formula, assumed, conflicts)
        if answer is None:
            answer = formula.solve(conflicts=int(conflicts * self.attempt * tuning.PLAIN_SHARE))
        return answer
