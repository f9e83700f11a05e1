"""Blocks and clues."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

BLANK = 0


class Block(NamedTuple):
    """A run of `length` cells in one ink."""

    length: int
    colour: int = 1


Clue = tuple[Block, ...]

# Blocks repeat endlessly: sharing them saves most of a puzzle's memory and its reading time.
shared_block = lru_cache(maxsize=8192)(Block)


def clue_of(colours: Iterable[int]) -> Clue:
    """The clue that a finished line would carry."""
    return tuple(
        [shared_block(len(list(run)), colour) for colour, run in groupby(colours) if colour]
    )


def tight_starts(clue: Clue) -> list[int]:
    """Where each block starts when all are pushed left. Only equal inks need a gap."""
    starts = []
    position, previous = 0, BLANK
    for length, colour in clue:
        position += colour == previous
        starts.append(position)
        position += length
        previous = colour
    return starts


def span_of(clue: Clue) -> int:
    """The fewest cells that can hold the clue."""
    return tight_starts(clue)[-1] + clue[-1].length if clue else 0
