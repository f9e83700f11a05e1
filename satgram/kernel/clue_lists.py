"""This module turns the lists of native JSON into clues, as the twin of `Puzzle.from_clues`.

It accepts only what is plainly right. The uncompiled twin reads the rest, or describes the fault.
"""

from typing import Any

import cython

from satgram.model.clue import Block, Clue
from satgram.model.limits import MAX_INKS, MAX_SIDE

# This cache has a place for each ink and length, so that equal blocks are one object.
_blocks = cython.declare(list, [None] * (MAX_INKS * MAX_SIDE))
LONGEST = cython.declare(cython.int, MAX_SIDE)


def plain_clues(lists: list[Any], symbols: list[str]) -> tuple[Clue, ...] | None:
    """Return the clues of one axis, or None unless each item is a list of well-formed blocks."""
    if not 0 < len(symbols) <= MAX_INKS:
        return None
    clues = []
    for numbers in lists:
        if type(numbers) is not list or len(numbers) > LONGEST:
            return None
        clue = []
        for item in numbers:
            block = block_from(item, symbols)
            if block is None:
                return None
            clue.append(block)
        clues.append(tuple(clue))
    return tuple(clues)


@cython.cfunc
def block_from(item: Any, symbols: list[str]) -> Any:
    """Return the block that an item of a JSON clue describes, or None if it is not well-formed.

    With one ink the item is a length, and with several it is [length, symbol].
    """
    ink: cython.Py_ssize_t = 0
    if len(symbols) > 1:
        if type(item) is not list or len(item) != 2:
            return None
        while symbols[ink] != item[1]:
            ink += 1
            if ink == len(symbols):
                return None
        item = item[0]
    if type(item) is not int or not 0 < item <= LONGEST:
        return None
    length: cython.Py_ssize_t = item
    at: cython.Py_ssize_t = ink * LONGEST + length - 1
    if _blocks[at] is None:
        _blocks[at] = Block(length, ink + 1)
    return _blocks[at]
