"""The cycles of heating and cooling that drive `kernel/annealing.py`."""

from array import array
from collections.abc import Sequence
from itertools import cycle
from random import Random

from satgram.model.checker import fault_in
from satgram.search import tuning
from satgram.search.arena import Arena
from satgram.search.believing import Windows


class Annealing:
    """Each turn goes on from where the last one ended. `arena.can_anneal` must be true."""

    def __init__(self, arena: Arena, odds: "array[float]", cycles: Sequence[tuning.Cycle]) -> None:
        """It starts at these odds, and the cycles' bias is toward them."""
        from satgram.kernel.annealing import Annealer

        self._puzzle, self._settings = arena.grid.puzzle, arena.settings
        self._annealer = Annealer(arena.blocks, odds)
        self._cycles = cycle(cycles)
        cells = self._puzzle.cell_count
        self._slice = 1 + tuning.ANNEALING_SLICE_WORK // (arena.size + self._puzzle.inks * cells)
        self.cycle_rounds = max(tuning.SHORTEST_CYCLE, cells / tuning.CELLS_PER_CYCLE_ROUND)
        self._longest_cycle = tuning.LONGEST_CYCLE * self.cycle_rounds

    def bias_toward(self, odds: "array[float]") -> None:
        self._annealer.believe(odds)

    def confine(self, windows: Windows) -> None:
        """Try only these starts for each block."""
        self._annealer.confine(windows.earliest, windows.latest)

    def turn(self, rounds: float) -> bytes | None:
        """Whole cycles, until one finds a solution or this many rounds are spent."""
        while rounds > 0:
            first_pull, last_pull, bias = next(self._cycles)
            cooling = int(self.cycle_rounds)
            holding = int(self.cycle_rounds * tuning.HOLD_SHARE)
            self._annealer.lean(bias)
            if self._agree(cooling, first_pull, last_pull) or self._agree(
                holding, tuning.HOLD_PULL, tuning.HOLD_PULL
            ):
                picture = self._annealer.picture()
                # Given cells only bias the lines, which could agree to ignore one.
                if not self._puzzle.given or not fault_in(self._puzzle, picture):
                    self._settings.answered_by("annealing")
                    return picture
            rounds -= cooling + holding
            self.cycle_rounds = min(self.cycle_rounds * tuning.CYCLE_GROWTH, self._longest_cycle)
        return None

    def _agree(self, rounds: int, first_pull: float, last_pull: float) -> bool:
        growth = (last_pull / first_pull) ** (1 / rounds)
        for done in range(0, rounds, self._slice):
            self._settings.deadline.check()
            part, pull = min(self._slice, rounds - done), first_pull * growth**done
            if self._annealer.run(part, pull, growth, tuning.STEP, tuning.RISE, tuning.DECAY):
                return True
        return False


def remelted(arena: Arena, solution: bytes, centre: int, rng: Random) -> bytes | None:
    """Anneal from a solution that is forgotten around one cell. It often ends in another."""
    puzzle = arena.grid.puzzle
    radius = rng.randint(*tuning.MELTED_RADII)
    row, column = divmod(centre, puzzle.width)
    rows = range(max(0, row - radius), min(puzzle.height, row + radius + 1))
    columns = range(max(0, column - radius), min(puzzle.width, column + radius + 1))
    melted = [y * puzzle.width + x for y in rows for x in columns]
    odds = array("f")
    for ink in range(1, puzzle.inks + 1):
        of_ink = [
            tuning.FROZEN_ODDS if colour == ink else -tuning.FROZEN_ODDS for colour in solution
        ]
        for cell in melted:
            of_ink[cell] = 2 * rng.random() - 1
        odds.extend(of_ink)
    return Annealing(arena, odds, tuning.MELTING_CYCLES).turn(tuning.MELTING_ROUNDS)
