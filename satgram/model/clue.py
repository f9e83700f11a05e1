"""This module defines the numbers that a clue is made of, and simple facts about a clue."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

BLANK = 0
_LENGTH = itemgetter(0)


class Block(NamedTuple):
    """A Block is a run of `length` cells in one ink."""

    length: int
    colour: int = 1


class CappedBlock(NamedTuple):
    """A CappedBlock is a block with glued triangles, whose `length` includes its caps.

    `colour` is the ink of the body, and `start` and `end` are those of the caps. A part that the
    block lacks is BLANK.
    """

    length: int
    colour: int
    start: int = BLANK
    end: int = BLANK

    @property
    def body(self) -> int:
        return self.length - bool(self.start) - bool(self.end)


class Tally(NamedTuple):
    """A Tally is a count clue, which says that `length` cells are inked, in this many `groups`.

    Three groups stand for three or more.
    """

    length: int
    colour: int
    groups: int


# All the numbers of one puzzle have one of these types, which its `clue_kind` decides.
ClueNumber = Block | CappedBlock | Tally
Clue = tuple[ClueNumber, ...]
Clues = tuple[tuple[Clue | None, ...], ...]  # A puzzle's clues are grouped by axis.

# Blocks repeat endlessly: sharing them saves most of a puzzle's memory and its reading time.
shared_block = lru_cache(maxsize=8192)(Block)


def clue_of(cells: bytes | bytearray) -> tuple[Block, ...]:
    """Return the clue that describes a finished line of cells."""
    between_blanks = filter(None, bytes(cells).split(bytes([BLANK])))
    return tuple(chain.from_iterable(map(_touching_blocks, between_blanks)))


@lru_cache(maxsize=4096)
def _touching_blocks(cells: bytes) -> tuple[Block, ...]:
    return tuple([shared_block(len(list(run)), colour) for colour, run in groupby(cells)])


def starts_in(colours: Iterable[int]) -> list[int]:
    """Return the position at which each block of a finished line starts."""
    pairs = enumerate(pairwise(chain([BLANK], colours)))
    return [position for position, (before, colour) in pairs if colour not in (BLANK, before)]


def gaps_after(clue: Clue) -> list[bool]:
    """Say for each block of a clue whether a blank must follow it.

    Only a block of another ink may touch it.
    """
    followers = clue[1:] + clue[-1:]
    return [block.colour == after.colour for block, after in zip(clue, followers, strict=True)]


def tight_starts(clue: Clue) -> list[int]:
    """Return the position at which each block of a clue starts when all are pushed to the left."""
    starts = []
    position = 0
    for block, gap in zip(clue, gaps_after(clue), strict=True):
        starts.append(position)
        position += block.length + gap
    return starts


def span_of(clue: Clue) -> int:
    """Return the fewest cells that can hold a clue, with its gaps."""
    return inked_cells(clue) + sum(gaps_after(clue)[:-1])


def inked_cells(blocks: Iterable[ClueNumber]) -> int:
    return sum(map(_LENGTH, blocks))
