"""This module holds slow, obvious twins of the fast routines, and random puzzles to test on."""

import random
from functools import cache
from itertools import groupby, product
from math import prod

from hypothesis import strategies as st

from satgram.model.clue import Block
from satgram.model.palette import BLACK_AND_WHITE, default_palette, palette_from_map
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle

COLOURS = {"a": "#cc0000", "b": "#0044cc", "c": "#00aa00", "d": "#eecc00"}


def palette_of(inks):
    if inks > len(COLOURS):
        return default_palette(inks)
    return BLACK_AND_WHITE if inks == 1 else palette_from_map(dict(list(COLOURS.items())[:inks]))


def runs(cells):
    """Return the clue that a finished line of these colours carries."""
    return tuple(Block(len(list(run)), colour) for colour, run in groupby(cells) if colour)


@cache
def _fillings_by_clue(size, inks):
    found = {}
    for cells in product(range(inks + 1), repeat=size):
        found.setdefault(runs(cells), []).append(cells)
        found.setdefault(None, []).append(cells)
    return found


def fillings(clue, size, inks):
    """Return every way to colour a line of this size that meets the clue, or all if it is None."""
    return _fillings_by_clue(size, inks).get(clue, [])


def fits(puzzle, cells):
    """Say whether these cells agree with a puzzle's given cells and meet all its clues."""
    given = puzzle.given.cells if puzzle.given else cells
    return all(mark in (UNDECIDED, cell) for mark, cell in zip(given, cells, strict=True)) and all(
        line.clue in (None, runs(cells[cell] for cell in line.cells)) for line in puzzle.lines
    )


def brute_force(puzzle):
    """Return the set of all a puzzle's solutions, found by trying every combination of rows."""
    rows = [fillings(clue, puzzle.width, puzzle.inks) for clue in puzzle.clues[0]]
    pictures = (bytes(cell for row in choice for cell in row) for choice in product(*rows))
    return {cells for cells in pictures if fits(puzzle, cells)}


def line_logic(puzzle):
    """Apply line logic by listing every filling, and return None if it meets a contradiction.

    Otherwise return the set of colours left in each cell, and the number of sweeps that were
    needed.
    """
    given = puzzle.given.cells if puzzle.given else [UNDECIDED] * puzzle.cell_count
    left = [set(range(puzzle.inks + 1)) if mark == UNDECIDED else {mark} for mark in given]
    sweeps = needed = 0
    while sweeps < needed + len(puzzle.shape):
        axis, sweeps = sweeps % len(puzzle.shape), sweeps + 1
        for line in (line for line in puzzle.lines if line.axis == axis):
            ways = [
                way
                for way in fillings(line.clue, len(line.cells), puzzle.inks)
                if all(colour in left[cell] for cell, colour in zip(line.cells, way, strict=True))
            ]
            if not ways:
                return None
            for cell, colours in zip(line.cells, zip(*ways, strict=True), strict=True):
                if left[cell] != set(colours):
                    left[cell], needed = set(colours), sweeps
    return left, needed


def random_puzzle(shape, density=0.5, seed=0, inks=1, stickiness=0):
    """Return the puzzle of a seeded random picture, with about `density` of its cells inked.

    `stickiness` is the chance that a cell repeats the one before it.
    """
    rng = random.Random(seed)
    cells = [rng.randint(1, inks) * (rng.random() < density) for _ in range(prod(shape))]
    for cell in range(1, len(cells)):
        if rng.random() < stickiness:
            cells[cell] = cells[cell - 1]
    return Puzzle.from_picture(Picture(shape, bytes(cells), palette_of(inks)))


SHAPES = [(1, 1), (1, 5), (6, 1), (2, 3), (3, 3), (4, 3), (3, 5), (4, 4), (5, 4), (5, 5)]
BOXES = [(1, 1, 1), (1, 2, 3), (2, 1, 2), (2, 2, 2), (2, 2, 3), (3, 2, 2), (2, 3, 2)]


@st.composite
def small_puzzles(draw, shapes=SHAPES + BOXES):
    """Draw a random puzzle that is small enough for brute force, and often has several solutions.

    Some of the puzzles are impossible, are in colour, or have hidden clues or given cells.
    """
    rng = random.Random(draw(st.integers(0, 2**32)))
    shape = rng.choice(shapes)
    inks = rng.choice(
        [1, 1, 2, 3] if prod(shape) <= 12 else [1, 1, 2] if prod(shape) <= 16 else [1]
    )
    puzzle = random_puzzle(shape, rng.uniform(0.2, 0.6), rng.random(), inks)
    if rng.random() < 0.3:  # Exchanging two clues keeps the totals, so arithmetic cannot tell.
        axis = rng.randrange(len(shape))
        one, other = rng.choices([line for line in puzzle.lines if line.axis == axis], k=2)
        puzzle = puzzle.with_clues({one: other.clue, other: one.clue})
    if rng.random() < 0.3 and prod(shape) <= 12:
        share = 0.6 if inks == 1 else 0.15
        puzzle = puzzle.with_clues({line: None for line in puzzle.lines if rng.random() < share})
    if rng.random() < 0.2:
        marks = [
            rng.randint(0, inks) if rng.random() < 0.1 else UNDECIDED for _ in puzzle.goal.cells
        ]
        puzzle = puzzle.with_given(puzzle.picture(bytes(marks)))
    return puzzle
