"""Giving cubes of a solid, where all its count clues together are too few."""

from collections.abc import Collection, Iterable

from satgram.create.clues.thinning import needed_of
from satgram.logic.grid import Grid
from satgram.logic.line import masks_of, positions
from satgram.model.deadline import Deadline
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle

MOST_SIFTED = 500  # given cells; finding the spare ones among more takes minutes


def with_cubes_given(puzzle: Puzzle, deadline: Deadline) -> Puzzle:
    """Enough cells for line logic. Unless there are very many, none of them can go.

    Once all of a line's cubes are known, or all of its blanks, its count decides the rest. So each
    step gives the cells that finish a line most cheaply.
    """
    assert puzzle.goal
    solution = puzzle.goal.cells
    masks = [masks_of(along(solution, line.cells), 2) for line in puzzle.lines]

    def knowing(cells: Iterable[int], grid: Grid) -> Grid:
        grid = grid.copy()
        for cell in cells:
            grid.fix(cell, solution[cell])
        grid.propagate(deadline)
        return grid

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
    grid = stalled = knowing([], empty)
    shown: list[int] = []
    while not grid.is_solved():
        cells = cheapest(grid)
        grid = knowing(cells, grid)
        shown += cells
    needed = needed_of(shown, stalled, knowing) if len(shown) <= MOST_SIFTED else shown
    return with_goal_cells_given(puzzle, needed)


def with_goal_cells_given(puzzle: Puzzle, cells: Collection[int]) -> Puzzle:
    """Give these cells of the goal, beside any that the puzzle gives already."""
    assert puzzle.goal
    given = bytearray([UNDECIDED]) * puzzle.cell_count
    for cell in cells:
        given[cell] = puzzle.goal.cells[cell]
    return puzzle.with_given(puzzle.picture(given)) if cells else puzzle
