"""A blot is a block whose length is hidden. It is a `Block` of length 0, and is written "?"."""

from typing import Any

from satgram.model.clue import Clue, ClueNumber, gaps_after, shared_block
from satgram.model.clue_kind import OPEN_ENDS, ClueKind, length_and_colour
from satgram.model.kinds import Kind
from satgram.model.palette import Palette
from satgram.model.rules import Pattern, Segment, least_cells, pattern_of

BLOTTED = 0
BLOT_SIGN = "?"


class Blots(ClueKind):
    kind = Kind.BLOTS
    has_plain_blocks = has_totals = has_known_slips = False

    hidden_label, printed_hidden_label = "any", "-"
    further_variables = OPEN_ENDS

    def agrees(self, clue: Clue, found: Clue) -> bool:
        return len(clue) == len(found) and all(
            block.colour == run.colour and block.length in (BLOTTED, run.length)
            for block, run in zip(clue, found, strict=True)
        )

    def rule(self, clue: Clue) -> Pattern:
        blocks = ([Segment(b.colour, b.length or 1, b.length == BLOTTED)] for b in clue)
        return pattern_of(blocks, gaps_after(clue))

    def span(self, clue: Clue) -> int:
        return least_cells(self.rule(clue))

    def label(self, block: ClueNumber, palette: Palette) -> str:
        return str(block.length or BLOT_SIGN)

    def to_json(self, clue: Clue, palette: Palette) -> list[Any]:
        if len(palette) == 2:
            return [block.length or BLOT_SIGN for block in clue]
        return [[block.length or BLOT_SIGN, palette[block.colour].symbol] for block in clue]

    def block_from_json(self, block: Any, palette: Palette, axis: int, name: str) -> ClueNumber:
        length, colour = length_and_colour(block, palette, name)
        if length == BLOT_SIGN:
            return shared_block(BLOTTED, colour)
        return super().block_from_json(block, palette, axis, name)


BLOTS = Blots()
