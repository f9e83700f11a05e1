"""This module simulates a player who always takes the easiest step, and adds up the effort."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from satgram.analysis.human.line_steps import line_steps_of
from satgram.analysis.human.step import TECHNIQUES, WITHIN_ONE_LINE, Technique, distance_from
from satgram.model.deadline import Deadline
from satgram.model.palette import triangles_in
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

# Each technique has a cost, which a step within one line pays for each number of its clue. A glance
# costs 1, and the cost doubles with counting, with minding the marks, and with weighing placements.
# Beyond one line, the cost grows with what the player must keep in mind.
COSTS: dict[Technique, int] = {
    "whole-line": 1, "overlap": 2, "closed-block": 1, "confined-block": 4, "out-of-reach": 4,
    "all-placements": 8, "smile": 20, "edge": 50, "two-way": 100, "trial": 200, "search": 1000,
}  # fmt: skip
# The hardest step costs once more for every so many open cells that wait on it.
HANGING_CELLS_PER_COST = 100
# If a stall's region has more cells than this, all open cells are taken to wait on the stall.
LARGEST_REGION_APART = 50

# A step may look at every cell. The deadline is checked after about this many cells.
CELLS_A_SLICE = 200_000


class Stall(NamedTuple):
    """A Stall is a step that needs several lines, with the number of open cells that wait on it."""

    technique: Technique
    cells: int


class Solve(NamedTuple):
    """A Solve sums up a simulated solve: its steps by technique, its stalls, and its effort."""

    techniques: dict[Technique, int]
    stalls: list[Stall]
    effort: int


def simulated_solve(
    puzzle: Puzzle,
    solution: bytes,
    deadline: Deadline,
    is_enough: Callable[[Sequence[Stall]], bool] | None,
) -> Solve:
    """Solve a unique puzzle by always taking the easiest step, and return what that took.

    If `is_enough` is given, it is called with the stalls so far after each new one, and the solve
    ends early once it returns true.
    """
    player = _Player(puzzle, deadline)
    stalls = []
    for stall in player.stalls(solution):
        stalls.append(stall)
        if is_enough and is_enough(stalls):
            break
    counts = Counter(stall.technique for stall in stalls)
    counts["all-placements"] = player.eliminations
    first_needs = []
    for technique, (steps, _, opened) in zip(
        WITHIN_ONE_LINE, player.steps.step_totals(), strict=True
    ):
        counts[technique] += steps
        first_needs += [(COSTS[technique], opened)] if steps else []
    cost, hanging = max([(0, 0), *first_needs, *((COSTS[t], cells) for t, cells in stalls)])
    effort = player.effort_within_lines() + cost * hanging / HANGING_CELLS_PER_COST
    # At a stall, each open cell of the region is a place to look.
    effort += sum(COSTS[stall.technique] + stall.cells for stall in stalls)
    techniques = {technique: counts[technique] for technique in TECHNIQUES if counts[technique]}
    return Solve(techniques, stalls, round(effort))


class _Player:
    """A _Player marks the cells of one puzzle, and always takes the easiest step.

    `eliminations` counts the cells that were decided because the crossing lines left only one ink.
    """

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self.steps = line_steps_of(puzzle)
        self.eliminations = 0

    def stalls(self, solution: bytes) -> Iterator[Stall]:
        """Solve the puzzle, and yield a Stall after each step that needs more than one line."""
        if self._finishes_by_single_lines():
            return
        from satgram.analysis.human.stalls.finder import StallFinder
        from satgram.logic.regions import region_of

        settings = Settings(deadline=self.deadline)
        finder = StallFinder(self.puzzle, solution, settings, unique=True, explains=False)
        while not self._finishes_by_single_lines():
            grid, opened = finder.grid_for(self.steps.marks()), self.steps.open_cells
            step = finder.next_step(grid, distance_from(self.puzzle.shape, self.steps.last_cell))
            assert step, "in a unique puzzle every cell is forced"
            for cell, colour in step.cells.items():
                self.steps.mark(cell, colour)
            if step.technique in WITHIN_ONE_LINE:
                self.eliminations += 1
            else:
                region = region_of(grid, min(step.cells), LARGEST_REGION_APART)
                yield Stall(step.technique, len(region) if region else opened)

    def _finishes_by_single_lines(self) -> bool:
        """Take every step that single lines offer, and return whether the grid is then full."""
        while self.steps.run(1 + CELLS_A_SLICE // self.puzzle.cell_count):
            self.deadline.check()
        return not self.steps.open_cells

    def effort_within_lines(self) -> float:
        """Return the effort of the steps within one line so far, and of the search for them.

        Looking at a line in vain costs 1 for each number but its first, so it is free where every
        clue has one number. In colour a player looks for one ink at a time, and the inks help to
        tell blocks apart.
        """
        lengths = [len(clue) for axis in self.puzzle.clues for clue in axis if clue]
        numbers_a_line = sum(lengths) / max(1, len(lengths))
        # A player looks for triangles together with their blocks, so they count as no inks.
        caps = len(triangles_in(self.puzzle.palette))
        inks = max(1, min(self.puzzle.inks - caps, numbers_a_line))
        effort = self.eliminations * COSTS["all-placements"] * numbers_a_line
        for technique, (_, numbers, _) in zip(
            WITHIN_ONE_LINE, self.steps.step_totals(), strict=True
        ):
            effort += COSTS[technique] * numbers
        return effort / sqrt(inks) + self.steps.lines_searched * max(0, numbers_a_line / inks - 1)
