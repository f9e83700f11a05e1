"""Hiding the lengths of blocks, as many as a difficulty allows."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from satgram.analysis.human.grading import Difficulty
from satgram.create.clues.thinning import Thinner, is_harder
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.model.blots import BLOTS, BLOTTED
from satgram.model.clue import Clue, shared_block
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

SHUFFLE = 2  # a block may be shown before one that is up to this many times as long
# Cells that line logic may leave open. Probing more is slow, and seldom gives that difficulty.
MOST_OPEN: dict[Difficulty, int] = {"hard": 30, "expert": 250}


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
    blots = spare = blotter.spare(places)
    difficulty: Difficulty = "hard"
    if wanted:
        blots, difficulty = blotter.within(spare, wanted)
        if blots == spare and is_harder(wanted, difficulty) and wanted in MOST_OPEN:
            shown = set(places).difference(blots)
            more = [place for place in reversed(places) if place in shown]
            blots, difficulty = blotter.beyond_line_logic(blots, more, difficulty, wanted)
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
            for block, number in enumerate(clue):
                keys[Place(line, block)] = -number.length * rng.uniform(1, SHUFFLE)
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

    def beyond_line_logic(
        self, blots: list[Place], spare: list[Place], difficulty: Difficulty, wanted: Difficulty
    ) -> tuple[list[Place], Difficulty]:
        """More blots, one at a time, until the difficulty is reached. Each costs a search."""
        for place in spare:
            more = [*blots, place]
            if self._probing_solves(more, wanted) and not is_harder(
                found := self.difficulty(more), wanted
            ):
                blots, difficulty = more, found
                if difficulty == wanted:
                    break
        return blots, difficulty

    def _probing_solves(self, blots: list[Place], wanted: Difficulty) -> bool:
        grid = Grid(self.puzzle_without(blots))
        grid.propagate(self.deadline)
        if len(grid.open_cells()) > MOST_OPEN[wanted]:
            return False
        if self.other_solution(grid):
            return False
        probe(grid, self.deadline)
        return grid.is_solved()
