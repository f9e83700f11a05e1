"""Hiding clues. With all of them shown, a 3D puzzle is nearly always trivial."""

from collections.abc import Callable
from itertools import islice
from random import Random

from satgram.analysis.human.grading import DIFFICULTIES, rating
from satgram.analysis.solving import solutions_of
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.model.clue import span_of
from satgram.model.geometry import Line
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings


def hide_clues(puzzle: Puzzle, difficulty: str | None, rng: Random, settings: Settings) -> Puzzle:
    """Hide clues of a line-solvable puzzle until no other can go without making it too hard.

    Hiding a clue seldom makes a puzzle easier, so a clue that had to stay is not tried again.
    """
    hardest = DIFFICULTIES.index(difficulty or "hard")

    def solvable(grid: Grid) -> bool:
        grid.propagate(settings.deadline)
        if grid.is_solved():
            if difficulty not in ("easy", "medium"):
                return True
            found, _ = rating(grid.puzzle, grid.cells(), settings.deadline)
            return DIFFICULTIES.index(found) <= hardest
        # Finding a second solution is much quicker than probing in vain.
        if difficulty != "expert" or len(list(islice(solutions_of(grid, settings), 2))) > 1:
            return False
        probe(grid, settings.deadline)
        return grid.is_solved()

    return _hide_while(Grid(puzzle), solvable, rng).puzzle


def _information(line: Line) -> float:
    """From 0 to 1. A nearly empty or nearly full line says most, and is worth several others."""
    return abs(2 * span_of(line.clue or ()) / len(line.cells) - 1)


def _hide_while(grid: Grid, solvable: Callable[[Grid], bool], rng: Random) -> Grid:
    """Most of the early tries succeed, so they take many clues at a time."""
    shown = [index for index, line in enumerate(grid.puzzle.lines) if line.clue is not None]
    shown.sort(key=lambda line: _information(grid.puzzle.lines[line]) + 0.3 * rng.random())
    batch = 1 + len(shown) // 8
    while shown:
        trial = grid.reclued(dict.fromkeys(shown[:batch]))
        if solvable(trial.copy()):
            grid, shown, batch = trial, shown[batch:], batch + 1 + batch // 4
        elif batch > 1:
            batch //= 2
        else:
            del shown[0]
    return grid
