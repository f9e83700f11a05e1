"""This module hides as many count clues as a difficulty allows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from satgram.analysis.human.grading import DIFFICULTIES, Difficulty
from satgram.create.clues.hiding import ClueHider, is_harder
from satgram.logic.grid import Grid
from satgram.logic.probing import is_forced
from satgram.model.counts import COUNTS
from satgram.model.deadline import Deadline
from satgram.model.geometry import Line, along
from satgram.model.palette import BLACK
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.sat.settings import Settings

# Each try has a leaning, which says how much it prefers to show a telling clue. The leaning is
# weighed against a random number from 0 to 1.
LEANINGS: dict[Difficulty, tuple[float, ...]] = {
    "easy": (1,),
    "medium": (-0.5, -1, -2, -2),
    "hard": (-2, -1, -2, -3),
    "expert": (-2,),
}
AXES = 3
# The number of tries is the work divided by the cells, so a larger solid gets fewer.
MOST_TRIES, WORK = 24, 24_000
CLUES_COMPARED = 6  # This many clues are compared as ways to rule out each other solution.
MOST_SEARCHED = 500  # With more open cells than this, a search for another solution may never end.
ALSO_HIDDEN = 30  # This many more clues are hidden, once hiding each whole axis has given no stall.


def count_puzzle(coloured: Picture, deadline: Deadline) -> Puzzle:
    """Return the puzzle that shows every count clue of a solid, with the colours as its reveal."""
    goal = Picture(coloured.shape, bytes(map(bool, coloured.cells)))
    puzzle = puzzle_of(goal, deadline, kind=COUNTS)
    is_black = [rgb for _, rgb in coloured.palette[1:]] == [BLACK]
    return puzzle if is_black else replace(puzzle, reveal=coloured)


def with_counts_hidden(
    puzzle: Puzzle,
    wanted: Difficulty | None,
    rng: Random,
    settings: Settings,
    *,
    persists: bool = False,
) -> tuple[Puzzle, Difficulty]:
    """Hide count clues in a puzzle that line logic solves, and return it with its difficulty.

    If no difficulty is wanted, it is not worked out, and "hard" stands in for it. If every try is
    too easy, the puzzle comes back whole, with the hardest difficulty reached. Few tries are made
    unless the caller `persists`, since another picture is likelier to suit.
    """
    hider = _CountHider(puzzle, settings, rng)
    if wanted is None:
        return hider.puzzle_without(hider.spare(hider.ordered(0))), "hard"
    missed: list[Difficulty] = []
    for spare in hider.tries(wanted, persists):
        hidden, reached = hider.within(spare, wanted)
        if not is_harder(wanted, reached):
            return hider.puzzle_without(hidden), reached
        missed.append(reached)
    return puzzle, max(missed, key=DIFFICULTIES.index)


class _CountHider(ClueHider[int]):
    """A _CountHider finds the lines whose count clues a puzzle can do without.

    A line is named by its index in `puzzle.lines`. Beside line logic, the solver may use trials in
    the `trial_cells`.
    """

    def __init__(
        self, puzzle: Puzzle, settings: Settings, rng: Random, trial_cells: Sequence[int] = ()
    ) -> None:
        super().__init__(puzzle, settings)
        self.rng, self.trial_cells = rng, trial_cells

    def puzzle_without(self, hidden: Iterable[int]) -> Puzzle:
        return self.puzzle.with_clues_at(dict.fromkeys(hidden))

    def showing(self, parts: Iterable[int], grid: Grid) -> Grid:
        grid = grid.reclued({line: self.puzzle.lines[line].clue for line in parts})
        grid.propagate(self.deadline)
        while any(self._decides_by_trial(grid, cell) for cell in self.trial_cells):
            pass
        return grid

    def ordered(self, leaning: float) -> list[int]:
        """Return all lines in a random order, in which a positive leaning puts telling clues
        early.
        """
        keys = [self.rng.random() - leaning * _telling(line) for line in self.puzzle.lines]
        return sorted(range(len(keys)), key=keys.__getitem__)

    def tries(self, wanted: Difficulty, persists: bool) -> Iterator[list[int]]:
        """Yield lists of clues that can be hidden together. Later lists tend to leave a harder
        puzzle.
        """
        stalls = max(1, min(MOST_TRIES, WORK // self.puzzle.cell_count)) if persists else AXES
        for leaning in LEANINGS[wanted][: max(1, stalls // 2)]:
            yield self.spare(self.ordered(leaning))
        if is_harder("hard", wanted):
            return
        for number in range(stalls):
            hidden, stalled = self._stalled(number % AXES, ALSO_HIDDEN if number >= AXES else 0)
            if trial_cells := self._cells_to_try(stalled):
                unique = self.puzzle_without(hidden)
                rest = _CountHider(unique, self.settings, self.rng, trial_cells)
                shown = [line for line in self.ordered(0) if line not in hidden]
                yield sorted(hidden) + rest.spare(shown)

    def _stalled(self, axis: int, others: int) -> tuple[set[int], Grid]:
        """Return clues to hide so that the puzzle is unique but may stall line logic, and its grid.

        Three axes make line logic too strong to stall, so one axis is hidden, with some `others` of
        the clues. Then each other solution is ruled out by the clue that helps line logic least.
        """
        lines = self.ordered(0)
        hidden = {line for line in lines if self.puzzle.lines[line].axis == axis}
        hidden.update(lines[:others])
        grid = Grid(self.puzzle_without(hidden))
        grid.remember_lines()
        grid.propagate(self.deadline)
        for line in filter(hidden.__contains__, lines):
            if grid.open_mask(line) and grid.spare_colours() > MOST_SEARCHED:
                hidden.remove(line)
                grid = self.showing([line], grid)
        while other := self.other_solution(grid):
            broken = [line for line in sorted(hidden) if not self._fits(other, line)]
            choices = self.rng.sample(broken, min(len(broken), CLUES_COMPARED))
            grids = {line: self.showing([line], grid) for line in choices}
            weakest = max(grids, key=lambda line: grids[line].spare_colours())
            hidden.remove(weakest)
            grid = grids[weakest]
        return hidden, grid

    def _fits(self, cells: bytes, index: int) -> bool:
        """Say whether a picture's cells match the count clue of the line at this index."""
        line = self.puzzle.lines[index]
        return COUNTS.clue_of(along(cells, line.cells), line.axis, self.puzzle.palette) == line.clue

    def _cells_to_try(self, grid: Grid) -> list[int]:
        """Finish the grid by trials, and return the cells in which a trial was useful.

        The list is empty if the grid needs no trial, or if trials are not enough.
        """
        found = []
        while not grid.is_solved():
            useful = [cell for cell in grid.open_cells() if self._decides_by_trial(grid, cell)]
            if not useful:
                return []
            found += useful
        return found

    def _decides_by_trial(self, grid: Grid, cell: int) -> bool:
        """Say whether a trial decides an open cell. If it does, fix the cell and propagate the
        grid.
        """
        if len(grid.colours_at(cell)) == 1:
            return False
        if not is_forced(grid, cell, self.solution[cell], self.deadline):
            return False
        grid.fix(cell, self.solution[cell])
        grid.propagate(self.deadline)
        return True


def _telling(line: Line) -> float:
    """Rate a count clue from 0 to 1, where 1 means that it decides its line at a glance."""
    return COUNTS.span(line.clue) / len(line.cells) if line.clue else 1
