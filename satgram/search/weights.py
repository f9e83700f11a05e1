"""This module proves a solution unique by weights, where clause learning would take too long.

Give each ink of each cell a weight. Suppose that the picture is the one heaviest placement of each
row, and the one lightest placement of each column. Any other solution would then be lighter than
the picture when summed by rows, and heavier when summed by columns. Both are the same sum, so there
is no other solution. A third axis only removes solutions, so the proof may ignore it.

`kernel/weights.py` guesses the weights. The verdict comes from `proves_unique` alone, which shares
no code with it and works in exact integers.
"""

from collections.abc import Sequence
from math import sqrt
from typing import TYPE_CHECKING

from satgram.kernel import COMPILED
from satgram.logic.grid import Grid
from satgram.model.clue import Clue
from satgram.model.deadline import NEVER, Deadline
from satgram.search import tuning
from satgram.search.state import SearchState

if TYPE_CHECKING:
    from satgram.kernel.weights import WeightFinder

# The search for weights does this much work between checks of the deadline. A sweep costs one unit
# for each clause of the formula, and one for each ink of each cell.
SLICE_WORK = 10_000_000


class WeightProof:
    """A WeightProof looks for weights for one solution, in the pauses of the SAT solver.

    `holds` becomes true once the solution is proved unique. Clear `is_possible` to end the search.
    """

    def __init__(self, state: SearchState, solution: bytes) -> None:
        self._state, self._solution = state, solution
        self._finder: WeightFinder | None = None
        self.is_possible = COMPILED and state.settings.presolve and state.can_guess
        self.holds = False

    def take_turn(self, conflicts: int) -> bool:
        """Do the work that is due after so many conflicts, and say whether the proof now holds.

        The sweeps grow as the root of the conflicts, since most puzzles have no such weights.
        """
        if not self.is_possible or conflicts < tuning.CONFLICTS_BEFORE_WEIGHTS:
            return False
        from satgram.kernel.weights import WeightFinder

        state, deadline = self._state, self._state.settings.deadline
        finder = self._finder = self._finder or WeightFinder(state.blocks(), self._solution)
        due = int(tuning.WEIGHT_SWEEPS * sqrt(conflicts + 1))
        step = 1 + SLICE_WORK // (state.size + state.puzzle.inks * state.puzzle.cell_count)
        while finder.sweeps < due and not self.holds:
            deadline.check()
            if weights := finder.run(min(step, due - finder.sweeps)):
                self.holds = proves_unique(state.grid, self._solution, weights, deadline)
        return self.holds


def proves_unique(
    grid: Grid, picture: bytes, weights: Sequence[int], deadline: Deadline = NEVER
) -> bool:
    """Say whether these weights prove that a grid of plain blocks has no solution but the picture.

    `weights` lists all the cells of one ink after another. Each cell that differs from the picture
    gains 1 more, so a placement that merely ties with the picture spoils the proof too.
    """
    cells = len(picture)
    by_colour = [0] * cells + list(weights)  # Blank weighs nothing.
    allowed = [grid.allows(colour) for colour in grid.colours]
    for axis, sign in (0, 1), (1, -1):
        for index in grid.lines_of(axis):
            deadline.check()
            line = grid.puzzle.lines[index]
            gains = [
                {
                    colour: sign * by_colour[colour * cells + cell] + (colour != picture[cell])
                    for colour in grid.colours
                    if allowed[colour][cell]
                }
                for cell in line.cells
            ]
            own = sum(sign * by_colour[picture[cell] * cells + cell] for cell in line.cells)
            if _greatest_gain(line.clue, gains) != own:
                return False
    return True


def _greatest_gain(clue: Clue | None, gains: list[dict[int, int]]) -> int | None:
    """Return the most that any placement of a clue gains, or None if the clue has no placement.

    `gains` maps, for each cell, each colour that it may take to what that colour gains there.
    """
    if clue is None:
        return sum(max(of_cell.values()) for of_cell in gains)
    # Every placement spells out these colours, and may repeat each blank. For the clue `2 1` they
    # are `.##.#.`. A blank may also be left out, unless it parts two blocks of the same ink.
    spelling = [0]
    for block in clue:
        spelling += [block.colour] * block.length + [0]
    following = [_places_after(place, spelling) for place in range(len(spelling))]
    # `best` maps a place in the spelling to the most that the cells so far gain if they end there.
    best = {0: 0}
    for of_cell in gains:
        before, best = best, {}
        for place, gained in before.items():
            for onward in following[place]:
                if spelling[onward] in of_cell:
                    total = gained + of_cell[spelling[onward]]
                    best[onward] = max(total, best.get(onward, total))
    return max((best[place] for place in best if place >= len(spelling) - 2), default=None)


def _places_after(place: int, spelling: list[int]) -> list[int]:
    """Return the places in a clue's spelling that the next cell can take after this one."""
    colour, *ahead = spelling[place : place + 3]
    places = [place + 1] if ahead else []
    if not colour:
        places.append(place)
    elif len(ahead) == 2 and not ahead[0] and ahead[1] != colour:
        places.append(place + 2)
    return places
