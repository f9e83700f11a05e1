"""A kind of clue. This class is the ordinary kind, and each other kind says how it differs."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from satgram.model.arrays import nested
from satgram.model.clue import Block, Clue, clue_of, inked_cells, shared_block, span_of
from satgram.model.errors import SatgramError
from satgram.model.palette import Palette


@dataclass(frozen=True)
class Kind:
    """What it declares switches the shortcuts on and off."""

    name = "plain"
    # Each block is one run of a known length. The kernel, the guessers, corner swaps, splitting a
    # line into regions, the correction of typos, and edge and smile logic all rely on that.
    has_plain_blocks = True
    has_totals = True  # The clues of an axis say how many cells each ink takes.

    hidden_label = "?"

    def clue_of(self, cells: bytes | bytearray, axis: int, palette: Palette) -> Clue:
        """The clue that says all that it can about a finished line."""
        return clue_of(cells)

    def agrees(self, clue: Clue, found: Clue) -> bool:
        """Does a line match the clue, if `clue_of` gives `found` for it?"""
        return clue == found

    def span(self, clue: Clue) -> int:
        """The fewest cells that can hold the clue."""
        return span_of(clue)

    def totals(self, blocks: Iterable[Block], inks: int) -> Counter[int]:
        """How many cells of each ink these blocks take."""
        if inks == 1:
            return Counter({1: inked_cells(blocks)})
        totals: Counter[int] = Counter()
        for (length, colour), times in Counter(blocks).items():
            totals[colour] += length * times
        return totals

    def labels(self, clue: Clue | None, palette: Palette) -> list[str]:
        """A clue as people read it: ["2", "1"], ["2a", "1b"], ["0"] if empty, ["?"] if hidden."""
        if clue is None:
            return [self.hidden_label]
        if len(palette) == 2:
            return [self.label(block, palette) for block in clue] or ["0"]
        symbols = [f":{symbol}" if symbol.isdigit() else symbol for symbol, _ in palette]
        return [self.label(block, palette) + symbols[block.colour] for block in clue] or ["0"]

    def label(self, block: Block, palette: Palette) -> str:
        """Without its ink's symbol."""
        return str(block.length)

    def to_json(self, clue: Clue, palette: Palette) -> list[Any]:
        """[2, 1] with one ink, and [[2, "a"], [1, "b"]] with more."""
        if len(palette) == 2:
            return [length for length, _ in clue]
        return [[length, palette[colour].symbol] for length, colour in clue]

    def from_json(self, blocks: Any, inks: Mapping[str, int], name: str) -> Clue:
        """`blocks` is a list, `inks` has the colours by symbol, and `name` is the line's."""
        if len(inks) == 1 and set(map(type, blocks)) == {int} and min(blocks) > 0:
            return tuple(map(shared_block, blocks))  # nearly every clue, and no step for each block
        clue = []
        for block in nested(blocks):
            length, colour = length_and_colour(block, inks, name)
            if type(length) is not int or length < (1 if len(blocks) > 1 else 0):
                raise not_a_length(block, name)
            if length:
                clue.append(shared_block(length, colour))
        return tuple(clue)


PLAIN = Kind()


def length_and_colour(block: Any, inks: Mapping[str, int], name: str) -> tuple[Any, int]:
    """Of a length or a [length, symbol]. The length is not yet checked."""
    if isinstance(block, list | tuple) and len(block) == 2 and isinstance(block[1], str):
        return block[0], ink_named(block[1], inks, name)
    if len(inks) > 1 and block != 0:
        raise SatgramError(f"in colour, each block of {name} is [length, symbol]")
    return block, 1


def ink_named(symbol: str, inks: Mapping[str, int], name: str) -> int:
    if symbol not in inks:
        raise SatgramError(f"{name} uses the ink {symbol!r}, which is not in the palette")
    return inks[symbol]


def not_a_length(block: object, name: str) -> SatgramError:
    return SatgramError(f"{name} holds {repr(block)[:40]}, which is not a block's length")
