"""Hiding the lengths of blocks, as many as a difficulty allows."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from satgram.analysis.grading import Difficulty
from satgram.create.thinning import Thinner, is_harder
from satgram.logic.grid import Grid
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
    blots, difficulty = blotter.hidden(blotter.longest_first(rng), wanted)
    is_too_hard = wanted and is_harder(difficulty, wanted)
    return blotter.puzzle_without(blots), difficulty if blots or is_too_hard else None


class _Blotter(Thinner[Place]):
    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        super().__init__(puzzle, settings)
        self.clues = [line.clue or () for line in puzzle.lines]

    def longest_first(self, rng: Random) -> list[Place]:
        """Roughly. A long block's length tells most, so showing it lets several others hide."""
        keys = {}
        for line, clue in enumerate(self.clues):
            self.deadline.check()
            for block, (length, _) in enumerate(clue):
                keys[Place(line, block)] = -length * rng.uniform(1, SHUFFLE)
        return sorted(keys, key=keys.__getitem__)

    def puzzle_without(self, hidden: Iterable[Place]) -> Puzzle:
        clues: dict[int, Clue] = {}
        for line, block in hidden:
            self.deadline.check()
            clue = clues.get(line, self.clues[line])
            blot = shared_block(BLOTTED, clue[block].colour)
            clues[line] = (*clue[:block], blot, *clue[block + 1 :])
        return replace(self.puzzle.with_clues_at(clues), clue_kind=BLOTS) if clues else self.puzzle

    def showing(self, parts: Iterable[Place], grid: Grid) -> Grid:
        now = [clue or () for axis in grid.puzzle.clues for clue in axis]
        clues: dict[int, Clue] = {}
        for line, block in parts:
            self.deadline.check()
            clue = clues.get(line, now[line])
            clues[line] = (*clue[:block], self.clues[line][block], *clue[block + 1 :])
        grid = grid.reclued(clues)
        grid.propagate(self.deadline)
        return grid
