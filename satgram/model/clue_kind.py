"""This module defines how clues are read. Plain clues are the default, and other kinds override."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from satgram.model.arrays import nested
from satgram.model.clue import (
    Clue,
    ClueNumber,
    clue_of,
    gaps_after,
    inked_cells,
    shared_block,
    span_of,
)
from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.palette import Palette
from satgram.model.picture import Shape
from satgram.model.rules import Rule, Segment, pattern_of

OPEN_ENDS = "end VARIABLE: likewise, for the cell after a block whose length is open"


class ClueKind:
    """A ClueKind says what a clue means, how it is labelled and stored, and which shortcuts hold.

    This class describes plain clues, and each other kind is a subclass that says how it differs.
    """

    kind: Kind | None = None  # Plain clues set no puzzle apart.
    # Each block is one run of a known length. The guessers, corner swaps, splitting a line into
    # regions, and edge and smile logic all rely on that.
    has_plain_blocks = True
    tells_each_block = True  # Otherwise a clue is one count for the whole line.
    has_totals = True  # The clues of an axis say how many cells each ink takes.
    has_known_slips = True  # `diagnose` can correct its typos.
    stands_upright = False  # In 3D, layer 1 is the front and not the top.
    has_caps = False  # Its triangles belong to blocks, and are no colours of their own.

    hidden_label = printed_hidden_label = "?"  # Text and a page show a hidden clue so.
    blank_word, inked_word, parts_word = "blank", "filled", "blocks"  # A hint uses these.
    first_layer_words = "on top"  # A page says this of layer 1.
    ticked_form = "({})"  # A terminal without colour shows a finished number so.
    further_variables = ""  # The comments of a CNF explain any variables beyond the starts so.

    @property
    def name(self) -> str:
        """Return the name under which native JSON stores this kind of clue."""
        return (self.kind and self.kind.clue_module) or "plain"

    @property
    def plural(self) -> str:
        """Return the words by which a message names this kind of clue, such as "count clues"."""
        return self.kind.label if self.kind else "plain clues"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<ClueKind {self.name}>"

    def check(self, shape: Shape, palette: Palette) -> None:
        """Refuse a grid or inks that this kind of clue cannot go with."""

    def clue_of(self, cells: bytes | bytearray, axis: int, palette: Palette) -> Clue:
        """Return the clue that says as much about a finished line as this kind of clue can."""
        return clue_of(cells)

    def agrees(self, clue: Clue, found: Clue) -> bool:
        """Say whether a line meets a `clue`, given the full clue `found` from its cells."""
        return clue == found

    def rule(self, clue: Clue) -> Rule:
        """Translate a clue into the pattern or the tally that line logic and the SAT encoding work
        on.
        """
        return pattern_of(([Segment(b.colour, b.length)] for b in clue), gaps_after(clue))

    def span(self, clue: Clue) -> int:
        """Return the fewest cells that can hold a clue."""
        return span_of(clue)

    def totals(self, blocks: Iterable[ClueNumber], inks: int) -> Counter[int]:
        """Count how many cells of each ink some blocks take."""
        if inks == 1:
            return Counter({1: inked_cells(blocks)})
        totals: Counter[int] = Counter()
        for block, times in Counter(blocks).items():
            totals[block.colour] += block.length * times
        return totals

    def labels(self, clue: Clue | None, palette: Palette) -> list[str]:
        """Return the numbers of a clue as people read them, such as ["2", "1"] or ["2a", "1b"].

        An empty clue gives ["0"], and a hidden one ["?"].
        """
        if clue is None:
            return [self.hidden_label]
        if len(palette) == 2:
            return [self.label(block, palette) for block in clue] or ["0"]
        symbols = [f":{symbol}" if symbol.isdigit() else symbol for symbol, _ in palette]
        return [self.label(block, palette) + symbols[block.colour] for block in clue] or ["0"]

    def label(self, block: ClueNumber, palette: Palette) -> str:
        """Return the text of one number of a clue, without its ink's symbol."""
        return str(block.length)

    def with_rgb(self, block: ClueNumber, rgbs: Sequence[str]) -> tuple[object, ...]:
        """Return a block with each ink replaced by its RGB value, for comparing across palettes."""
        return block.length, rgbs[block.colour], *block[2:]

    def to_json(self, clue: Clue, palette: Palette) -> list[Any]:
        """Return a clue for JSON: [2, 1] with one ink, and [[2, "a"], [1, "b"]] with more."""
        if len(palette) == 2:
            return [block.length for block in clue]
        return [[block.length, palette[block.colour].symbol] for block in clue]

    def from_json(self, blocks: Any, palette: Palette, axis: int, name: str) -> Clue:
        """Read one clue from its JSON list. An error names the line by its `name`.

        A block must mean the same wherever it stands, since `clue_lists.py` reads each only once.
        """
        blocks = nested(blocks)
        if len(blocks) == 1 and _has_no_length(blocks[0]):
            return ()
        return tuple([self.block_from_json(block, palette, axis, name) for block in blocks])

    def block_from_json(self, block: Any, palette: Palette, axis: int, name: str) -> ClueNumber:
        length, colour = length_and_colour(block, palette, name)
        if type(length) is not int or length < 1:
            raise not_a_length(block, name)
        return shared_block(length, colour)


PLAIN = ClueKind()


def length_and_colour(block: Any, palette: Palette, name: str) -> tuple[Any, int]:
    """Split a JSON block, which is a length or [length, symbol], into its length and its colour.

    The length is not checked here.
    """
    if isinstance(block, list) and len(block) == 2 and isinstance(block[1], str):
        return block[0], ink_named(block[1], palette, name)
    if len(palette) > 2 and block != 0:
        raise SatgramError(f"in colour, each block of {name} is [length, symbol]")
    return block, 1


def ink_named(symbol: str, palette: Palette, name: str) -> int:
    for colour in range(1, len(palette)):
        if palette[colour].symbol == symbol:
            return colour
    raise SatgramError(f"{name} uses the ink {symbol!r}, which is not in the palette")


def _has_no_length(block: Any) -> bool:
    length = block[0] if isinstance(block, list) and len(block) == 2 else block
    return type(length) is int and length == 0


def not_a_length(block: object, name: str) -> SatgramError:
    return SatgramError(f"{name} holds {repr(block)[:40]}, which is not a block's length")
