"""This module builds many clues at once, as the compiled twin of `satgram/clue_lists.py`.

It knows no format and no kind. It packs the way in which a block is written into one integer, its
*key*, and asks a reader in Python once what that spelling means. A clue with a block that has no
key, or that the reader declines, goes whole to another reader in Python.
"""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython.cimports.satgram.kernel.arrays import Words
from cython.cimports.satgram.kernel.clues import (
    empty_tuple,
    ink_of,
    length_of,
    put_in_tuple,
    small_number,
)

from satgram.model.clue import Clue, ClueNumber, Clues

# A block in a list has up to four parts, and each takes 13 bits of its key:
#
#     1 to 2,048        a whole number from 0, plus one
#     4,096             the empty string
#     4,097 to 4,224    an ASCII character, plus 4,097
MOST_PARTS = cython.declare(cython.int, 4)
PART_BITS = cython.declare(cython.int, 13)
LARGEST_NUMBER = cython.declare(cython.int, 2047)
EMPTY_STRING = cython.declare(cython.int, 4096)
# A block in text has up to eight ASCII characters, and each takes 7 bits of its key.
MOST_CHARACTERS = cython.declare(cython.int, 8)
CHARACTER_BITS = cython.declare(cython.int, 7)
LAST_ASCII = cython.declare(cython.int, 127)
NO_KEY = cython.declare(cython.ulonglong, 0)

SLOT_BITS = cython.declare(cython.int, 11)
SLOTS = cython.declare(cython.int, 2048)
# This is 2**64 divided by the golden ratio, which spreads keys evenly over the slots.
SPREAD = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)


@cython.final
@cython.cclass
class KnownBlocks:
    """A KnownBlocks is a hash table from keys to what `read_block` made of their spellings.

    One table serves either lists or lines, since their keys may coincide.
    """

    read_block: Any
    most_blocks: cython.Py_ssize_t
    keys: Words
    blocks: list[ClueNumber | None]
    filled: cython.int

    def __init__(self, read_block: Callable[[Any], ClueNumber | None], most_blocks: int) -> None:
        self.read_block, self.most_blocks = read_block, most_blocks
        self.keys = array("Q", [NO_KEY]) * SLOTS
        self.blocks = [None] * SLOTS
        self.filled = 0

    def in_lists(
        self, lists: Sequence[Any], read_clue: Callable[[int], Clue | None]
    ) -> tuple[Clue | None, ...]:
        """Return the clue in each list. `read_clue` gets the index of any that is left to it."""
        clues: list[Clue | None] = []
        for items in lists:
            clue = self.in_list(items)
            clues.append(read_clue(len(clues)) if clue is None and items is not None else clue)
        return tuple(clues)

    def in_lines(
        self, lines: Sequence[str], read_clue: Callable[[int], Clue | None]
    ) -> tuple[Clue | None, ...]:
        """Return the clue in each line. `read_clue` gets the index of any that is left to it."""
        clues: list[Clue | None] = []
        for line in lines:
            clue = self.in_line(line) if type(line) is str else None
            clues.append(read_clue(len(clues)) if clue is None else clue)
        return tuple(clues)

    @cython.cfunc
    def in_list(self, items: Any) -> Any:
        """Return the clue in a list or a tuple of blocks, or None if it is not plainly one."""
        if type(items) is not list and type(items) is not tuple:
            return None
        count: cython.Py_ssize_t = len(items)
        if count > self.most_blocks:
            return None
        clue = empty_tuple(count)
        at: cython.Py_ssize_t
        for at in range(count):
            with cython.boundscheck(True):  # Another thread may shorten the list during a read.
                item = items[at]
            key: cython.ulonglong = key_of_item(item)
            if key == NO_KEY:
                return None
            slot: cython.int = self.slot_of(key)
            block = self.blocks[slot] if self.keys[slot] == key else self.learnt(key, item)
            if block is None:
                return None
            put_in_tuple(clue, at, block)
        return clue

    @cython.cfunc
    def in_line(self, line: str) -> Any:
        """Return the clue in a line of words, or None if it is not plainly one."""
        count: cython.Py_ssize_t = count_words(line)
        if count > self.most_blocks:
            return None
        clue = empty_tuple(count)
        at: cython.Py_ssize_t
        end: cython.Py_ssize_t = 0
        for at in range(count):
            start: cython.Py_ssize_t = end
            while is_separator(line[start]):
                start += 1
            end = start
            key: cython.ulonglong = NO_KEY
            while end < len(line) and not is_separator(line[end]):
                character: cython.Py_UCS4 = line[end]
                code: cython.int = cython.cast(cython.int, character)
                if not 0 < code <= LAST_ASCII or end - start == MOST_CHARACTERS:
                    return None
                key = (key << CHARACTER_BITS) | code
                end += 1
            slot: cython.int = self.slot_of(key)
            is_known: cython.bint = self.keys[slot] == key
            block = self.blocks[slot] if is_known else self.learnt(key, line[start:end])
            if block is None:
                return None
            put_in_tuple(clue, at, block)
        return clue

    @cython.cfunc
    @cython.exceptval(check=False)
    def slot_of(self, key: cython.ulonglong) -> cython.int:
        """Return the slot that holds a key, or else the free slot in which it belongs."""
        slot: cython.int = (key * SPREAD) >> (64 - SLOT_BITS)
        while self.keys[slot] != key and self.keys[slot] != NO_KEY:
            slot = (slot + 1) & (SLOTS - 1)
        return slot

    @cython.cfunc
    def learnt(self, key: cython.ulonglong, spelling: Any) -> Any:
        """Read a new spelling, and keep its block. A table that is half full is emptied first."""
        block = self.read_block(spelling)
        slot: cython.int
        if self.filled == SLOTS // 2:
            self.filled = 0
            for slot in range(SLOTS):
                self.keys[slot] = NO_KEY
        slot = self.slot_of(key)
        self.keys[slot] = key
        self.filled += 1
        self.blocks[slot] = block
        return block


@cython.cfunc
def key_of_item(item: Any) -> cython.ulonglong:
    """Return the key of a block that is one part or a list of parts, or NO_KEY if it has none."""
    key: cython.ulonglong = 1  # This leading bit tells [2] from 2.
    code: cython.int
    if type(item) is not list and not isinstance(item, tuple):
        return code_of_part(item)
    if not 0 < len(item) <= MOST_PARTS:
        return NO_KEY
    for part in item:
        code = code_of_part(part)
        if not code:
            return NO_KEY
        key = (key << PART_BITS) | code
    return key


@cython.cfunc
@cython.inline
def code_of_part(part: Any) -> cython.int:
    """Return the 13 bits for a small number or a symbol, or NO_KEY for any other value.

    The type must be exact, since True and 1.0 equal 1 and are no lengths.
    """
    if type(part) is int:
        number: cython.int = small_number(part)
        return number + 1 if 0 <= number <= LARGEST_NUMBER else NO_KEY
    if type(part) is not str:
        return NO_KEY
    symbol: str = part
    if len(symbol) == 0:
        return EMPTY_STRING
    character: cython.Py_UCS4 = symbol[0]
    code: cython.int = cython.cast(cython.int, character)
    return EMPTY_STRING + 1 + code if len(symbol) == 1 and code <= LAST_ASCII else NO_KEY


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def is_separator(character: cython.Py_UCS4) -> cython.bint:
    return character in ", \t"


@cython.cfunc
def count_words(line: str) -> cython.Py_ssize_t:
    count: cython.Py_ssize_t = 0
    was_separator: cython.bint = True
    for character in line:
        count += was_separator & (not is_separator(character))
        was_separator = is_separator(character)
    return count


def summary_of(clues: Clues) -> tuple[bool, int, set[int]]:
    """Return whether some clues have a blot, their longest block, and their blocks' colours."""
    has_blots: cython.bint = False
    longest: cython.int = 0
    low_colours: cython.ulonglong = 0  # These bits spare the set nearly all of the blocks.
    colours: set[int] = set()
    for axis in clues:
        for clue in axis:
            if clue is None:
                continue
            for block in clue:
                length: cython.int = length_of(block)
                colour: cython.int = ink_of(block)
                has_blots |= length == 0
                longest = max(longest, length)
                is_low: cython.bint = 0 <= colour < 64
                if not (is_low and (low_colours >> colour) & 1):
                    colours.add(colour)
                    low_colours |= cython.cast(cython.ulonglong, is_low) << (colour & 63)
    return has_blots, longest, colours
