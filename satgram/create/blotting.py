"""Hiding the lengths of blocks, as many as a difficulty allows."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

from satgram.analysis.grading import DIFFICULTIES, Difficulty, rating
from satgram.analysis.solving import solutions_of
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.model.blots import BLOTS, BLOTTED
from satgram.model.clue import Clue, shared_block
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

SHUFFLE = 2  # a block may be shown before one that is up to this many times as long


class Place(NamedTuple):
    """Of a block: its line's place in `puzzle.lines`, and its own in the clue."""

    line: int
    block: int


def blotted(
    puzzle: Puzzle, wanted: Difficulty | None, rng: Random, settings: Settings
) -> tuple[Puzzle, Difficulty | None]:
    """Of a puzzle that line logic solves. With none wanted, the difficulty is not worked out."""
    if not puzzle.clue_kind.has_plain_blocks:
        raise SatgramError(f"the `kind` blots cannot go with {puzzle.clue_kind.plural}")
    blotter = _Blotter(puzzle, settings)
    places = blotter.longest_first(rng)
    needed = blotter.needed(places)
    blots = [place for place in reversed(places) if place not in needed]
    difficulty: Difficulty = "hard"
    if wanted:
        difficulty = blotter.difficulty(blots)
        if _is_harder(difficulty, wanted):
            blots, difficulty = blotter.most_within(blots, wanted)
        elif difficulty != wanted and wanted in ("hard", "expert"):
            spare = [place for place in reversed(places) if place in needed]
            blots, difficulty = blotter.beyond_line_logic(blots, spare, difficulty, wanted)
    is_too_hard = wanted and _is_harder(difficulty, wanted)
    return blotter.puzzle_with(blots), difficulty if blots or is_too_hard else None


def _is_harder(one: Difficulty, other: Difficulty) -> bool:
    return DIFFICULTIES.index(one) > DIFFICULTIES.index(other)


class _Blotter:
    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        assert puzzle.goal
        self.puzzle, self.solution = puzzle, puzzle.goal.cells
        self.settings, self.deadline = settings, settings.deadline
        self.clues = [line.clue or () for line in puzzle.lines]

    def longest_first(self, rng: Random) -> list[Place]:
        """Roughly. A long block's length tells most, so showing it lets several others hide."""
        keys = {}
        for line, clue in enumerate(self.clues):
            self.deadline.check()
            for block, (length, _) in enumerate(clue):
                keys[Place(line, block)] = -length * rng.uniform(1, SHUFFLE)
        return sorted(keys, key=keys.__getitem__)

    def puzzle_with(self, blots: Iterable[Place]) -> Puzzle:
        clues: dict[int, Clue] = {}
        for line, block in blots:
            self.deadline.check()
            clue = clues.get(line, self.clues[line])
            blot = shared_block(BLOTTED, clue[block].colour)
            clues[line] = (*clue[:block], blot, *clue[block + 1 :])
        return replace(self.puzzle.with_clues_at(clues), clue_kind=BLOTS) if clues else self.puzzle

    def needed(self, places: Sequence[Place]) -> set[Place]:
        """Enough lengths for line logic, of which none can go. Early ones are preferred."""
        grid = Grid(self.puzzle_with(places))
        grid.remember_lines()
        grid.propagate(self.deadline)
        return set(self._needed_of(places, grid))

    def _needed_of(self, places: Sequence[Place], grid: Grid) -> list[Place]:
        """Junker's QuickXplain. Lengths are only ever added, so no deduction is made twice over."""
        if grid.is_solved():
            return []
        if len(places) <= 1:
            return list(places)
        early, late = places[: len(places) // 2], places[len(places) // 2 :]
        of_late = self._needed_of(late, self._showing(early, grid))
        return self._needed_of(early, self._showing(of_late, grid)) + of_late

    def _showing(self, places: Iterable[Place], grid: Grid) -> Grid:
        now = [clue or () for axis in grid.puzzle.clues for clue in axis]
        clues: dict[int, Clue] = {}
        for line, block in places:
            self.deadline.check()
            clue = clues.get(line, now[line])
            clues[line] = (*clue[:block], self.clues[line][block], *clue[block + 1 :])
        grid = grid.reclued(clues)
        grid.propagate(self.deadline)
        return grid

    def difficulty(self, blots: Iterable[Place]) -> Difficulty:
        return rating(self.puzzle_with(blots), self.solution, self.deadline)[0]

    def most_within(self, blots: list[Place], wanted: Difficulty) -> tuple[list[Place], Difficulty]:
        """The first of the blots, up to one that would make the puzzle too hard."""

        @cache
        def with_first(count: int) -> Difficulty:
            return self.difficulty(blots[:count])

        def is_too_hard(count: int) -> bool:
            return _is_harder(with_first(count), wanted)

        too_many = 1 if is_too_hard(0) else bisect_left(range(len(blots)), True, 1, key=is_too_hard)
        return blots[: too_many - 1], with_first(too_many - 1)

    def beyond_line_logic(
        self, blots: list[Place], spare: list[Place], difficulty: Difficulty, wanted: Difficulty
    ) -> tuple[list[Place], Difficulty]:
        """More blots, one at a time, until the difficulty is reached. Each costs a search."""
        for place in spare:
            more = [*blots, place]
            if self._probing_solves(more) and not _is_harder(
                found := self.difficulty(more), wanted
            ):
                blots, difficulty = more, found
                if difficulty == wanted:
                    break
        return blots, difficulty

    def _probing_solves(self, blots: list[Place]) -> bool:
        grid = Grid(self.puzzle_with(blots))
        grid.propagate(self.deadline)
        # Finding a second solution is much quicker than probing in vain.
        solutions = solutions_of(grid.copy(), self.settings, known=self.solution)
        if len(list(islice(solutions, 2))) > 1:
            return False
        probe(grid, self.deadline)
        return grid.is_solved()
