"""Puzzles at the limits of the kernel's words, sizes and inks."""

from math import prod
from random import Random

import pytest
from hypothesis import strategies as st
from slow import palette_of, random_puzzle
from slow_kinds import HEXAGONS, TWO_BODIES, blotted, lines_of

from satgram.kernel import COMPILED, instruction_sets
from satgram.logic.grid import Grid
from satgram.model.clue_kind import PLAIN
from satgram.model.counts import COUNTS
from satgram.model.deadline import NEVER
from satgram.model.glued import GLUED
from satgram.model.hexagon import Hexagon
from satgram.model.limits import MAX_INKS, MAX_SIDE
from satgram.model.picture import Picture
from satgram.model.puzzle import puzzle_of

needs_kernel = pytest.mark.skipif(not COMPILED, reason="the kernel is absent or switched off")
INSTRUCTIONS = list(instruction_sets()) if COMPILED else []

seeds = st.integers(0, 2**32)
# Around the ends of words, where a mask's two spare bits spill over, and the limit.
SIDES = [
    1,
    2,
    3,
    7,
    15,
    16,
    17,
    25,
    32,
    *range(61, 67),
    *range(125, 131),
    192,
    MAX_SIDE - 1,
    MAX_SIDE,
]


def streaky_puzzle(rng, axes):
    """One side may be long. Its blocks may be longer than a word."""
    side = rng.choice(SIDES)
    # A few of the longest lines are enough, and each costs the slow twins dearly.
    widest = 5 - axes if side >= MAX_SIDE - 1 else 9 // axes + 3
    shape = [side, *(rng.randint(1, widest) for _ in range(axes - 1))]
    rng.shuffle(shape)
    inks = rng.choice([1, 1, 1, 2, 3, MAX_INKS])
    return random_puzzle(tuple(shape), rng.random(), rng.random(), inks, rng.choice([0, 0.5, 0.99]))


OTHER_KINDS = ["blots", "glued", "triddler", "counts"]


def streaky_puzzle_of(kind, rng):
    """Return a puzzle of one of the OTHER_KINDS, some of whose lines may need several words."""
    side = rng.choice([1, 5, 7, 9, 12, 15, 62, 63, 64, 65, 130, 140])
    palette = palette_of(rng.choice([1, 1, 3]))
    if kind == "triddler":
        long = (1, 1, side // 2 + 1)
        shape = Hexagon(rng.choice([*HEXAGONS, (4,) * 6, long * 2, long[::-1] * 2]))
    else:
        axes = 3 if kind == "counts" else 2
        widest = 9 if side < 16 and axes == 2 else 3
        sides = [side, *(rng.randint(1, widest) for _ in range(axes - 1))]
        shape = tuple(rng.sample(sides, axes))
    palette = {"counts": palette_of(1), "glued": TWO_BODIES}.get(kind, palette)

    cells, density, change = bytearray(prod(shape)), rng.random(), rng.choice([1, 0.4, 0.03])
    colour = 0
    for line in max(lines_of(shape), key=lambda lines: max(map(len, lines))):
        for cell in line:
            if rng.random() < change:
                colour = rng.randrange(1, len(palette)) if rng.random() < density else 0
            cells[cell] = colour
    clue_kind = {"counts": COUNTS, "glued": GLUED}.get(kind, PLAIN)
    puzzle = puzzle_of(Picture(shape, bytes(cells), palette), NEVER, kind=clue_kind)
    has_blots = kind == "blots" or (kind == "triddler" and rng.random() < 0.3)
    return blotted(puzzle, rng.random(), rng) if has_blots else puzzle


@st.composite
def puzzles_of_every_kind(draw):
    """Draw a streaky puzzle, which is about as often ordinary as of another kind."""
    kind, rng = draw(st.sampled_from([2, 2, 3, *OTHER_KINDS])), Random(draw(seeds))
    return streaky_puzzle_of(kind, rng) if kind in OTHER_KINDS else streaky_puzzle(rng, kind)


def blocks_of(puzzle):
    """The propagated grid, and its blocks."""
    from satgram.kernel.blocks import Blocks

    grid = Grid(puzzle)
    grid.propagate()
    return grid, Blocks(grid.copy().compiled())
