"""Puzzles at the limits of the kernel's words, sizes and inks."""

import pytest
from hypothesis import strategies as st
from slow import random_puzzle

from satgram.kernel import COMPILED, instruction_sets
from satgram.logic.grid import Grid
from satgram.model.limits import MAX_INKS, MAX_SIDE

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


def blocks_of(puzzle):
    """The propagated grid, and its blocks."""
    from satgram.kernel.blocks import Blocks

    grid = Grid(puzzle)
    grid.propagate()
    return grid, Blocks(grid.copy().compiled())
