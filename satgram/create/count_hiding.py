"""Hiding count clues, as many as a difficulty allows, and giving cubes where all are too few."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from satgram.analysis.grading import Difficulty
from satgram.create.thinning import Thinner, is_harder, needed_of
from satgram.logic.grid import Grid
from satgram.model.counts import COUNTS
from satgram.model.deadline import Deadline
from satgram.model.geometry import Line
from satgram.model.palette import BLACK
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.sat.settings import Settings

# For each try, how much a telling clue is preferred, against a chance from 0 to 1.
LEANINGS: dict[Difficulty | None, tuple[float, ...]] = {
    None: (0,),
    "easy": (1,),
    "medium": (0, -1, -3, -3),
    "hard": (-3, -3),
    "expert": (-3, -3),
}


def count_puzzle(coloured: Picture, deadline: Deadline) -> Puzzle:
    """With every clue. The colours become its reveal."""
    goal = Picture(coloured.shape, bytes(map(bool, coloured.cells)))
    puzzle = puzzle_of(goal, deadline, kind=COUNTS)
    is_black = [rgb for _, rgb in coloured.palette[1:]] == [BLACK]
    return puzzle if is_black else replace(puzzle, reveal=coloured)


def with_counts_hidden(
    puzzle: Puzzle, wanted: Difficulty | None, rng: Random, settings: Settings
) -> tuple[Puzzle, Difficulty]:
    """Of a puzzle that line logic solves. With none wanted, the difficulty is not worked out."""
    hider = _CountHider(puzzle, settings)
    for leaning in LEANINGS[wanted]:
        hidden, difficulty = hider.hidden(hider.ordered(leaning, rng), wanted)
        if not (wanted and is_harder(wanted, difficulty)):
            break
    return hider.puzzle_without(hidden), difficulty


class _CountHider(Thinner[int]):
    """A part is a line's place in `puzzle.lines`."""

    def ordered(self, leaning: float, rng: Random) -> list[int]:
        keys = [rng.random() - leaning * _telling(line) for line in self.puzzle.lines]
        return sorted(range(len(keys)), key=keys.__getitem__)

    def puzzle_without(self, hidden: Iterable[int]) -> Puzzle:
        return self.puzzle.with_clues_at(dict.fromkeys(hidden))

    def showing(self, parts: Iterable[int], grid: Grid) -> Grid:
        grid = grid.reclued({line: self.puzzle.lines[line].clue for line in parts})
        grid.propagate(self.deadline)
        return grid


def _telling(line: Line) -> float:
    """From 0 to 1, for a clue that decides its line at a glance."""
    return COUNTS.span(line.clue) / len(line.cells) if line.clue else 1


def with_cubes_given(puzzle: Puzzle, rng: Random, deadline: Deadline) -> Puzzle:
    """Enough cells for line logic, of which none can go. There may be thousands."""
    assert puzzle.goal
    solution = puzzle.goal.cells

    def knowing(cells: Iterable[int], grid: Grid) -> Grid:
        grid = grid.copy()
        for cell in cells:
            grid.fix(cell, solution[cell])
        grid.propagate(deadline)
        return grid

    empty = Grid(puzzle)
    empty.remember_lines()
    stalled = knowing([], empty)
    opened = stalled.open_cells()
    if not opened:
        return puzzle
    rng.shuffle(opened)
    given = bytearray([UNDECIDED]) * puzzle.cell_count
    for cell in needed_of(opened, stalled, knowing):
        given[cell] = solution[cell]
    return replace(puzzle, given=puzzle.picture(given))
