"""Clues from plain lists, such as [2, 1] or [[2, "a"], [1, "b"]]."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import starmap
from typing import Any

from satgram.model.arrays import nested, plain
from satgram.model.clue import Block, Clue, shared_block
from satgram.model.errors import SatgramError


def clues_from(
    lists: Sequence[Any], symbols: tuple[str, ...], axis: str
) -> tuple[Clue | None, ...]:
    """The clues of one axis. `symbols` are those of the inks."""
    if set(map(type, lists)) == {list}:
        # Nearly all clues are well formed, and this way no Python code runs for each block.
        block = _cached_blocks(symbols)
        each = map if len(symbols) == 1 else starmap
        with suppress(TypeError, ValueError):
            return tuple([tuple(each(block, clue)) for clue in lists])
    inks = {symbol: colour for colour, symbol in enumerate(symbols, 1)}
    return tuple([_clue(clue, inks, f"{axis} {number}") for number, clue in enumerate(lists, 1)])


@lru_cache(maxsize=64)
def _cached_blocks(symbols: tuple[str, ...]) -> Callable[..., Block]:
    @lru_cache(maxsize=1024, typed=True)
    def block(length: int, symbol: str = symbols[0] if len(symbols) == 1 else "") -> Block:
        if type(length) is not int or length < 1:
            raise ValueError(length)
        return shared_block(length, symbols.index(symbol) + 1)

    return block


def _clue(blocks: object, inks: Mapping[str, int], name: str) -> Clue | None:
    if blocks is None:
        return None
    if not isinstance(blocks := plain(blocks), list | tuple):
        raise SatgramError(f"the clue of {name} is not a list")
    clue = []
    for block in nested(blocks):
        length, colour = block, 1
        if isinstance(block, list | tuple) and len(block) == 2 and isinstance(block[1], str):
            if block[1] not in inks:
                raise SatgramError(f"{name} uses the ink {block[1]!r}, which is not in the palette")
            length, colour = block[0], inks[block[1]]
        elif len(inks) > 1 and block != 0:
            raise SatgramError(f"in colour, each block of {name} is [length, symbol]")
        if type(length) is not int or length < (1 if len(blocks) > 1 else 0):
            raise SatgramError(f"{name} holds {repr(block)[:40]}, which is not a block's length")
        if length:
            clue.append(shared_block(length, colour))
    return tuple(clue)
