"""Hiding parts of the clues, as many as a difficulty allows. A kind says what a part is."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Generic, TypeVar

from satgram.analysis.human.grading import DIFFICULTIES, Difficulty, rating
from satgram.analysis.solving import solutions_of
from satgram.logic.grid import Grid
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

Part = TypeVar("Part")


def is_harder(one: Difficulty, other: Difficulty) -> bool:
    return DIFFICULTIES.index(one) > DIFFICULTIES.index(other)


def needed_of(
    parts: Sequence[Part], grid: Grid, showing: Callable[[Iterable[Part], Grid], Grid]
) -> list[Part]:
    """Enough parts for line logic, of which none can go. Early ones are preferred.

    This is Junker's QuickXplain. Parts are only ever added, so no deduction is made twice over.
    `showing` gives a propagated copy of a grid.
    """
    if grid.is_solved():
        return []
    if len(parts) <= 1:
        return list(parts)
    early, late = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    of_late = needed_of(late, showing(early, grid), showing)
    return needed_of(early, showing(of_late, grid), showing) + of_late


class Thinner(ABC, Generic[Part]):
    """Of a puzzle that line logic solves."""

    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        assert puzzle.goal
        self.puzzle, self.solution = puzzle, puzzle.goal.cells
        self.settings, self.deadline = settings, settings.deadline

    @abstractmethod
    def puzzle_without(self, hidden: Iterable[Part]) -> Puzzle: ...

    @abstractmethod
    def showing(self, parts: Iterable[Part], grid: Grid) -> Grid:
        """A propagated copy of a grid that lacks these parts."""

    def spare(self, parts: Sequence[Part]) -> list[Part]:
        """All that can go together, the last first, after which `showing` still solves it."""
        grid = Grid(self.puzzle_without(parts))
        grid.remember_lines()
        needed = set(needed_of(parts, self.showing([], grid), self.showing))
        return [part for part in reversed(parts) if part not in needed]

    def within(self, hidden: list[Part], wanted: Difficulty) -> tuple[list[Part], Difficulty]:
        """The first of the parts, up to any whose loss would make the puzzle too hard."""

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

    def difficulty(self, hidden: Iterable[Part]) -> Difficulty:
        return rating(self.puzzle_without(hidden), self.solution, self.deadline)[0]

    def other_solution(self, grid: Grid) -> bytes | None:
        """Of a propagated grid. Finding one is much quicker than probing in vain."""
        solutions = solutions_of(grid.copy(), self.settings, known=self.solution)
        _, *others = islice(solutions, 2)
        return others[0].cells if others else None
