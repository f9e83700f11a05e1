"""This module hides the lengths of as many blocks as a difficulty allows."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from satgram.analysis.human.grading import Difficulty
from satgram.create.clues.hiding import ClueHider, is_harder
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.model.blots import BLOTS, BLOTTED
from satgram.model.clue import Clue, shared_block
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

MOST_BLOCKS_PER_BLOT = 3
SHUFFLE = 2  # A block may be shown before one that is up to this many times as long.
# Line logic may leave this many cells open. Probing more is slow, and seldom gives the difficulty.
MOST_OPEN: dict[Difficulty, int] = {"hard": 30, "expert": 250}


class Place(NamedTuple):
    """A Place names a block by its line's index in `puzzle.lines`, and its own index in the
    clue.
    """

    line: int
    block: int


def blotted(
    puzzle: Puzzle, wanted: Difficulty | None, rng: Random, settings: Settings
) -> tuple[Puzzle, Difficulty | None]:
    """Hide block lengths in a puzzle that line logic solves, and return it with its difficulty.

    If no difficulty is wanted, it is not worked out, and "hard" stands in for it. The difficulty is
    None if no length could be hidden, unless the puzzle was too hard from the start.
    """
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


def has_enough_blots(puzzle: Puzzle) -> bool:
    """Say whether a puzzle with blots hides the lengths of at least a third of its blocks."""
    lengths = [block.length for line in puzzle.lines for block in line.clue or ()]
    return MOST_BLOCKS_PER_BLOT * lengths.count(BLOTTED) >= len(lengths)


class _Blotter(ClueHider[Place]):
    """A _Blotter finds the blocks whose lengths a puzzle can do without."""

    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        super().__init__(puzzle, settings)
        self.clues = [line.clue or () for line in puzzle.lines]

    def longest_first(self, rng: Random) -> list[Place]:
        """Return the places of all blocks, roughly from the longest block to the shortest.

        A long block's length tells most, so showing it lets several others hide.
        """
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
        """Add blots one at a time until the wanted difficulty is reached or none is left to try.

        Return all the blots, and the difficulty that they give. Each try costs a search.
        """
        for place in spare:
            more = [*blots, place]
            if not self._probing_solves(more, wanted):
                continue
            if not is_harder(found := self.difficulty(more), wanted):
                blots, difficulty = more, found
                if difficulty == wanted:
                    break
        return blots, difficulty

    def _probing_solves(self, blots: list[Place], wanted: Difficulty) -> bool:
        """Say whether line logic and a little probing solve the puzzle with these blots."""
        grid = Grid(self.puzzle_without(blots))
        grid.propagate(self.deadline)
        if len(grid.open_cells()) > MOST_OPEN[wanted] or self.other_solution(grid):
            return False
        probe(grid, self.deadline)
        return grid.is_solved()
