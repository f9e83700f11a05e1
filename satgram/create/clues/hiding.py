"""This module hides as many clues, or parts of clues, as a difficulty allows."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from random import Random
from typing import Generic, TypeVar

from satgram.analysis.human.grading import DIFFICULTIES, Difficulty, rating
from satgram.analysis.solving import solutions_of
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.model.clue import span_of
from satgram.model.geometry import Line
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

Hideable = TypeVar("Hideable")


def is_harder(one: Difficulty, other: Difficulty) -> bool:
    return DIFFICULTIES.index(one) > DIFFICULTIES.index(other)


def needed_of(
    parts: Sequence[Hideable], grid: Grid, showing: Callable[[Iterable[Hideable], Grid], Grid]
) -> list[Hideable]:
    """Return enough of the parts for line logic to finish the grid, such that none can go.

    Early parts are preferred. `showing` returns a propagated copy of a grid with more parts shown.
    The method is Junker's QuickXplain: parts are only ever added, so no deduction is made twice.
    """
    if grid.is_solved():
        return []
    if len(parts) <= 1:
        return list(parts)
    early, late = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    of_late = needed_of(late, showing(early, grid), showing)
    return needed_of(early, showing(of_late, grid), showing) + of_late


class ClueHider(ABC, Generic[Hideable]):
    """A ClueHider finds the parts of the clues that a solvable puzzle can do without.

    Each subclass says what a part is, such as a block's length or a line's whole clue.
    """

    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        assert puzzle.goal
        self.puzzle, self.solution = puzzle, puzzle.goal.cells
        self.settings, self.deadline = settings, settings.deadline

    @abstractmethod
    def puzzle_without(self, hidden: Iterable[Hideable]) -> Puzzle:
        """Return the puzzle with these parts of its clues hidden."""

    @abstractmethod
    def showing(self, parts: Iterable[Hideable], grid: Grid) -> Grid:
        """Return a propagated copy of the grid in which these hidden parts are shown again."""

    def spare(self, parts: Sequence[Hideable]) -> list[Hideable]:
        """Return parts that can all be hidden together while `showing` still solves the puzzle.

        No further part could be added to them. They come in the reverse of the order given.
        """
        grid = Grid(self.puzzle_without(parts))
        grid.remember_lines()
        needed = set(needed_of(parts, self.showing([], grid), self.showing))
        return [part for part in reversed(parts) if part not in needed]

    def within(
        self, hidden: list[Hideable], wanted: Difficulty
    ) -> tuple[list[Hideable], Difficulty]:
        """Return as many of the first parts as can be hidden without making the puzzle too hard.

        The difficulty that the puzzle then has is returned with them.
        """

        @cache
        def without_first(count: int) -> Difficulty:
            return self.difficulty(hidden[:count])

        def is_too_hard(count: int) -> bool:
            return is_harder(without_first(count), wanted)

        if not is_too_hard(len(hidden)):
            return hidden, without_first(len(hidden))
        counts = range(len(hidden))
        too_many = 1 if is_too_hard(0) else bisect_left(counts, True, 1, key=is_too_hard)
        return hidden[: too_many - 1], without_first(too_many - 1)

    def difficulty(self, hidden: Iterable[Hideable]) -> Difficulty:
        """Return the difficulty that the puzzle has with these parts hidden."""
        return rating(self.puzzle_without(hidden), self.solution, self.deadline)[0]

    def other_solution(self, grid: Grid) -> bytes | None:
        """Return the cells of a solution of a propagated grid other than the goal, or None.

        Finding one is much quicker than probing in vain.
        """
        solutions = solutions_of(grid.copy(), self.settings, known=self.solution)
        _, *others = islice(solutions, 2)
        return others[0].cells if others else None


def with_clues_hidden(
    puzzle: Puzzle, wanted: Difficulty | None, rng: Random, settings: Settings
) -> Puzzle:
    """Hide whole clues of a unique puzzle until no other can go without making it too hard.

    With all its clues shown, a 3D puzzle is nearly always trivial. Most of the early tries succeed,
    so they take many clues at a time. Hiding a clue seldom makes a puzzle easier, so a clue that
    had to stay is not tried again.
    """
    grid = Grid(puzzle)
    shown = [index for index, line in enumerate(puzzle.lines) if line.clue is not None]
    shown.sort(key=lambda line: _information(puzzle.lines[line]) + 0.3 * rng.random())
    batch = 1 + len(shown) // 8
    while shown:
        trial = grid.reclued(dict.fromkeys(shown[:batch]))
        if _is_solvable(trial.copy(), wanted, settings):
            grid, shown, batch = trial, shown[batch:], batch + 1 + batch // 4
        elif batch > 1:
            batch //= 2
        else:
            del shown[0]
    return grid.puzzle


def _is_solvable(grid: Grid, wanted: Difficulty | None, settings: Settings) -> bool:
    """Say whether a grid can be finished with no more than the wanted difficulty allows."""
    grid.propagate(settings.deadline)
    if grid.is_solved():
        if wanted not in ("easy", "medium"):
            return True
        found, _ = rating(grid.puzzle, grid.cells(), settings.deadline)
        return not is_harder(found, wanted)
    # Finding a second solution is much quicker than probing in vain.
    if wanted != "expert" or len(list(islice(solutions_of(grid, settings), 2))) > 1:
        return False
    probe(grid, settings.deadline)
    return grid.is_solved()


def _information(line: Line) -> float:
    """Rate from 0 to 1 how much a line's clue says. A nearly empty or full line says most."""
    return abs(2 * span_of(line.clue or ()) / len(line.cells) - 1)
