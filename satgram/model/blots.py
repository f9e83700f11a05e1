"""Blots: blocks whose length is hidden. A blot is a `Block` of length 0, and is written "?"."""

from collections.abc import Iterable
from itertools import chain
from operator import itemgetter
from typing import Any

from satgram.model.clue import Block, Clue, gaps_after, shared_block
from satgram.model.kind import PLAIN, Kind, length_and_colour
from satgram.model.palette import Palette
from satgram.model.rules import Pattern, Segment, least_cells, pattern_of

BLOTTED = 0
BLOT_SIGN = "?"


class Blots(Kind):
    name, plural = "blots", "blots"
    has_plain_blocks = has_totals = has_known_slips = False

    hidden_label, printed_hidden_label = "any", "-"

    def agrees(self, clue: Clue, found: Clue) -> bool:
        return len(clue) == len(found) and all(
            block.colour == run.colour and block.length in (BLOTTED, run.length)
            for block, run in zip(clue, found, strict=True)
        )

    def rule(self, clue: Clue) -> Pattern:
        blocks = ([Segment(colour, length or 1, length == BLOTTED)] for length, colour in clue)
        return pattern_of(blocks, gaps_after(clue))

    def span(self, clue: Clue) -> int:
        return least_cells(self.rule(clue))

    def label(self, block: Block, palette: Palette) -> str:
        return str(block.length or BLOT_SIGN)

    def to_json(self, clue: Clue, palette: Palette) -> list[Any]:
        if len(palette) == 2:
            return [length or BLOT_SIGN for length, _ in clue]
        return [[length or BLOT_SIGN, palette[colour].symbol] for length, colour in clue]

    def block_from_json(self, block: Any, palette: Palette, axis: int, name: str) -> Block:
        length, colour = length_and_colour(block, palette, name)
        if length == BLOT_SIGN:
            return shared_block(BLOTTED, colour)
        return super().block_from_json(block, palette, axis, name)


BLOTS = Blots()


def kind_of_blocks(axes: Iterable[Iterable[Clue | None]]) -> Kind:
    """Blots if there is one, and otherwise the plain kind with its shortcuts."""
    blocks = chain.from_iterable(filter(None, chain.from_iterable(axes)))
    return PLAIN if all(map(itemgetter(0), blocks)) else BLOTS
