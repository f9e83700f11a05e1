"""Finding a first solution. One schedule serves every puzzle.

It makes attempts, with other tactics and more effort each time, until a stage finds a solution:

1. Converge: pass beliefs around until they stop moving. Anneal from there, briefly.
2. In a small grid, anneal freely, with no regard for beliefs, from where this last stopped.
3. Shortcuts: solve a small formula, of only the likely starts or only the doubtful patches.
4. Commit: feed beliefs back into themselves until they freeze into a picture. This fills the
   loose parts of a puzzle, where clause learning is weakest. Anneal from there.
5. Repair: give the committed picture to the SAT solver as phases, and assume the cells that were
   surest before the feedback. Cores take wrong assumptions back. This is done first with only
   the starts that beliefs find credible, and then with the whole formula.

In a large grid, later attempts guess several times before they turn to the whole formula.

The whole formula keeps what it learns, and only that formula, refuted with no assumption, can say
"no solution".
"""

from array import array
from collections.abc import Iterator
from random import Random

from satgram.model.checker import fault_in
from satgram.model.picture import UNDECIDED
from satgram.sat.formula import Formula
from satgram.search import tuning
from satgram.search.annealing import Annealing
from satgram.search.arena import Arena
from satgram.search.believing import commit, converge, fresh_beliefs, windows
from satgram.search.repair import NearMiss, near_miss, repair
from satgram.search.shortcuts import glance, narrowed, patch, trusted
from satgram.search.tuning import Tactics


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
        guess = schedule.guess_several_times()
        if isinstance(guess, bytes):
            return guess
        answer = schedule.repair_in_whole(guess)
        schedule.attempt += 1
    arena.settings.answered_by("sat")
    return arena.whole().picture() if answer else None


class _Schedule:
    def __init__(self, arena: Arena) -> None:
        self.arena, self.puzzle, self.settings = arena, arena.grid.puzzle, arena.settings
        self.attempt = 0
        self.rng = Random(self.settings.seed)
        self.all_tactics = self._tactics_in_turn()
        self.anneals_freely = arena.can_anneal and arena.grid.doubt() <= tuning.MOST_FREE_CELLS
        self.free: Annealing | None = None
        unknowns = arena.grid.cells().count(UNDECIDED) * min(self.puzzle.inks, 2)
        rounds = unknowns // tuning.CELLS_PER_ROUND
        self.base_rounds = min(tuning.MOST_ROUNDS, max(tuning.FEWEST_ROUNDS, rounds))

    @property
    def effort(self) -> float:
        return tuning.GROWTH**self.attempt

    @property
    def conflicts(self) -> int:
        base = tuning.REPAIR_CONFLICTS + tuning.CONFLICTS_PER_ROUND * self.base_rounds
        return int(base * self.effort)

    def guess_several_times(self) -> bytes | NearMiss:
        """A solution, or else the last guess."""
        for _ in range(self._guesses()):
            guess = self._guess(next(self.all_tactics))
            if isinstance(guess, bytes):
                return guess
            if found := self._repair_narrowly(guess):
                self.settings.answered_by("shortcut")
                return found
        return guess

    def repair_in_whole(self, guess: NearMiss) -> bool | None:
        """The whole formula's answer, or None if its conflicts ran out."""
        formula = self.arena.whole()
        answer = repair(formula, guess, self.conflicts)
        if answer is None:
            plain_share = tuning.PLAIN_SHARE * self.attempt
            answer = formula.solve(conflicts=int(plain_share * self.conflicts))
        return answer

    def _guesses(self) -> int:
        """Where annealing starts from guesses alone, it needs many."""
        if self.arena.can_anneal and not self.anneals_freely:
            return 1 + tuning.MORE_GUESSES * self.attempt
        return 1

    def _tactics_in_turn(self) -> Iterator[Tactics]:
        if self.settings.seed == 0:
            yield Tactics()
        while True:
            yield Tactics().varied(self.rng)

    def _guess(self, tactics: Tactics) -> bytes | NearMiss:
        arena, settings = self.arena, self.settings
        patience = tuning.BELIEF_GROWTH**self.attempt
        rounds = int(self.base_rounds * patience)
        beliefs = fresh_beliefs(arena, tactics.noise, self.rng)
        odds = converge(beliefs, rounds, tactics, settings.deadline)
        credible = windows(beliefs, tuning.CREDIBLE_TAIL)
        if arena.can_anneal:
            annealing = Annealing(arena, odds, tuning.GUIDED_CYCLES)
            annealing.confine(credible)
            if found := annealing.turn(tuning.FIRST_TURN_WORK / self.puzzle.cell_count):
                return found
            if self.anneals_freely and (found := self._anneal_freely(odds)):
                return found

        # Where annealing can do the same, it is quicker, and so has the first attempt to itself.
        shortcuts = settings.presolve and (self.attempt > 0 or not arena.can_anneal)
        if shortcuts and (
            found := glance(arena, beliefs, tactics.tail)
            or patch(arena.grid, beliefs.likeliest(), odds, settings)
        ):
            settings.answered_by("shortcut")
            return found

        rounds = int(tuning.COMMIT_ROUNDS * patience + tuning.COMMIT_SHARE * rounds)
        picture = commit(beliefs, self.puzzle, rounds, tactics.feedback, settings.deadline)
        if settings.presolve and not fault_in(self.puzzle, picture):
            settings.answered_by("beliefs")
            return picture
        guess = near_miss(arena.grid, picture, beliefs.quantiles(0.5), odds, credible, tactics)
        if arena.can_anneal:
            beliefs.remember(1)
            if found := self._anneal_committed(guess, beliefs.average_odds()):
                return found
        return guess

    def _anneal_committed(self, guess: NearMiss, committed: "array[float]") -> bytes | None:
        """Repair needs sure cells to assume. The fewer there are, the longer annealing gets."""
        annealing = Annealing(self.arena, committed, tuning.GUIDED_CYCLES)
        annealing.bias_toward(guess.odds)
        annealing.confine(guess.credible)
        cycles = tuning.COMMITTED_CYCLES * (1 - guess.sure_share) ** 2
        return annealing.turn(cycles * annealing.cycle_rounds * self.effort)

    def _anneal_freely(self, odds: "array[float]") -> bytes | None:
        self.free = self.free or Annealing(self.arena, odds, tuning.FREE_CYCLES)
        affordable = tuning.FREE_TURN_WORK / self.puzzle.cell_count
        worthwhile = tuning.ANNEALING_PER_CLAUSE * self.arena.size
        return self.free.turn(self.effort * min(affordable, worthwhile))

    def _repair_narrowly(self, guess: NearMiss) -> bytes | None:
        if not self.settings.presolve or guess.sure_share < tuning.SURE_ENOUGH:
            return None
        with Formula(narrowed(self.arena, guess.credible), self.settings) as formula:
            return trusted(formula) if repair(formula, guess, self.conflicts) else None
