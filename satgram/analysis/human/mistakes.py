"""This module finds which of a player's marks are wrong."""

from collections import deque

from satgram.analysis.result import Result, Verdict
from satgram.checker import verified
from satgram.logic.grid import Grid
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

MAX_TRIALS = 300


def wrong_marks(puzzle: Puzzle, marks: bytes, checked: Result, settings: Settings) -> list[int]:
    """Return the marked cells that differ from the solution that is nearest to the marks.

    `checked` is the result of checking the puzzle without the marks.
    """
    solution = checked.solutions[0].cells
    if checked.verdict is Verdict.MULTIPLE:
        solution = verified(puzzle, _nearest_solution(puzzle, marks, settings)).cells
    return [cell for cell, mark in enumerate(marks) if mark not in (UNDECIDED, solution[cell])]


def _nearest_solution(puzzle: Puzzle, marks: bytes, settings: Settings) -> bytes:
    """Return a solution that contradicts as few of the marks as possible.

    Every unsatisfiable core holds a wrong mark, so dropping one mark from each core, breadth first,
    drops the fewest. That is too slow with many wrong marks, so after MAX_TRIALS whole cores are
    dropped, and the solution may not be the nearest.
    """
    from satgram.sat.formula import Formula

    grid = Grid(puzzle)
    grid.propagate(settings.deadline)
    marked = [cell for cell in grid.open_cells() if marks[cell] in grid.colours_at(cell)]
    with Formula(grid, settings._replace(presolve=True)) as formula:
        literals = formula.variables.stating(marks, marked)
        queue: deque[frozenset[int]] = deque([frozenset()])
        trials = 0
        while True:
            dropped = queue.popleft()
            if formula.solve(literal for literal in literals if literal not in dropped):
                return formula.picture()
            trials += 1
            if trials < MAX_TRIALS:
                queue.extend(dropped | {literal} for literal in formula.core)
            else:
                queue = deque([dropped.union(formula.core)])
