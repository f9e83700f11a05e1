"""This module chooses cells to give away, where a picture's clues are too few for line logic."""

from collections.abc import Collection, Iterable
from functools import partial
from random import Random

from satgram.create.clues.hiding import needed_of
from satgram.create.repair.retouching import trials_for
from satgram.create.sketch import Sketch
from satgram.logic.grid import Grid
from satgram.logic.line import masks_of, positions
from satgram.model.deadline import Deadline
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle

MOST_SIFTED = 500  # Finding the spare ones among more given cells than this takes minutes.


def with_cells_revealed(sketch: Sketch, rng: Random, deadline: Deadline) -> Puzzle:
    """Return the sketch's puzzle with enough given cells for line logic to solve it.

    Each step gives the cell that helps most among a random few. At the end, the cells that were
    not needed after all are taken back.
    """
    puzzle = sketch.puzzle(deadline)
    fixing = partial(_fixed_copy, sketch.picture.cells, deadline)
    grid = stalled = fixing([], Grid(puzzle))
    shown = []
    while opened := grid.open_cells():
        trials = rng.sample(opened, min(len(opened), trials_for(puzzle)))
        shown.append(min(trials, key=lambda cell: fixing([cell], grid).spare_colours()))
        grid = fixing(shown[-1:], grid)
    for cell in shown[:-1]:
        if fixing(fewer := [other for other in shown if other != cell], stalled).is_solved():
            shown = fewer
    return with_goal_cells_given(puzzle, shown)


def with_cubes_given(puzzle: Puzzle, deadline: Deadline) -> Puzzle:
    """Return a puzzle with count clues, with enough given cells for line logic to solve it.

    Once all of a line's cubes are known, or all of its blanks, its count decides the rest. So each
    step gives the cells that finish a line most cheaply. Unless very many cells are given, none of
    them could be taken back.
    """
    assert puzzle.goal
    solution = puzzle.goal.cells
    masks = [masks_of(along(solution, line.cells), 2) for line in puzzle.lines]
    fixing = partial(_fixed_copy, solution, deadline)

    def cheapest(grid: Grid) -> list[int]:
        _, line, mask = min(
            ((opened & mask).bit_count() / opened.bit_count(), line, opened & mask)
            for line in grid.all_lines()
            if (opened := grid.open_mask(line))
            for mask in masks[line]
        )
        return [puzzle.lines[line].cells[at] for at in positions(mask)]

    empty = Grid(puzzle)
    empty.remember_lines()
    grid = stalled = fixing([], empty)
    shown: list[int] = []
    while not grid.is_solved():
        cells = cheapest(grid)
        grid = fixing(cells, grid)
        shown += cells
    needed = needed_of(shown, stalled, fixing) if len(shown) <= MOST_SIFTED else shown
    return with_goal_cells_given(puzzle, needed)


def _fixed_copy(solution: bytes, deadline: Deadline, cells: Iterable[int], grid: Grid) -> Grid:
    """Return a propagated copy of the grid, in which these cells have the solution's colours."""
    grid = grid.copy()
    for cell in cells:
        grid.fix(cell, solution[cell])
    grid.propagate(deadline)
    return grid


def with_goal_cells_given(puzzle: Puzzle, cells: Collection[int]) -> Puzzle:
    """Return the puzzle with these cells of its goal given, beside any that it gives already."""
    assert puzzle.goal
    given = bytearray([UNDECIDED]) * puzzle.cell_count
    for cell in cells:
        given[cell] = puzzle.goal.cells[cell]
    return puzzle.with_given(puzzle.picture(given)) if cells else puzzle
