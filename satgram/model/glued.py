"""With glued triangles, a block may begin and end with a cap, which counts in its length.

A cap is an ink of which one half is the background, and its inked half faces its block:

    along a row       ◢ and ◥ begin a block    ◤ and ◣ end one
    along a column    ◢ and ◣ begin a block    ◤ and ◥ end one
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from satgram.model.clue import BLANK, CappedBlock, Clue, ClueNumber, gaps_after
from satgram.model.clue_kind import OPEN_ENDS, ClueKind, ink_named, not_a_length
from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.palette import (
    BLACK_AND_WHITE,
    Palette,
    Swatch,
    body_inks,
    ink_sign,
    triangles_in,
)
from satgram.model.picture import Shape
from satgram.model.rules import Pattern, Segment, least_cells, pattern_of
from satgram.model.shapes import geometry_of

BEGINNING_CAPS = ("◢◥", "◢◣")  # The first two are for rows, and the others for columns.

# Each letter has its bowl and stem where the triangle has its right angle.
BLACK_WITH_CAPS: Palette = (
    *BLACK_AND_WHITE,
    Swatch("d", "#ffffff/#000000"),
    Swatch("b", "#000000\\#ffffff"),
    Swatch("p", "#000000/#ffffff"),
    Swatch("q", "#ffffff\\#000000"),
)


class Glued(ClueKind):
    kind = Kind.GLUED
    has_plain_blocks = has_known_slips = False
    has_caps = True

    further_variables = OPEN_ENDS

    def check(self, shape: Shape, palette: Palette) -> None:
        if len(shape) != 2 or not geometry_of(shape).is_box:
            raise SatgramError("triangles need a flat grid of squares")

    def clue_of(self, cells: bytes | bytearray, axis: int, palette: Palette) -> Clue:
        starts, ends = caps_along(axis, palette)
        between_blanks = filter(None, bytes(cells).split(bytes([BLANK])))
        return tuple([b for part in between_blanks for b in _touching_blocks(part, starts, ends)])

    def rule(self, clue: Clue) -> Pattern:
        blocks = capped(clue)
        followers = [*blocks[1:], *blocks[-1:]]
        # A cap with no body would take on any body that it touched.
        gaps = (
            not (block.end or after.start) and (same_ink or not block.body or not after.body)
            for block, after, same_ink in zip(blocks, followers, gaps_after(clue), strict=True)
        )
        return pattern_of(map(_segments_of, blocks), gaps)

    def span(self, clue: Clue) -> int:
        return least_cells(self.rule(clue))

    def totals(self, blocks: Iterable[ClueNumber], inks: int) -> Counter[int]:
        totals: Counter[int] = Counter()
        for block in capped(blocks):
            totals.update({segment.colour: segment.least for segment in _segments_of(block)})
        return totals

    def labels(self, clue: Clue | None, palette: Palette) -> list[str]:
        """Return the labels of a glued clue, such as "◢4◣", or "◢4r◣" in colour."""
        if not clue:
            return super().labels(clue, palette)
        names_bodies = len(body_inks(palette)) > 1
        labels = []
        for length, colour, *caps in capped(clue):
            start, end = (ink_sign(palette, cap) if cap else "" for cap in caps)
            ink = palette[colour].symbol if colour and names_bodies else ""
            labels.append(f"{start}{length}{ink}{end}")
        return labels

    def with_rgb(self, block: ClueNumber, rgbs: Sequence[str]) -> tuple[object, ...]:
        return block.length, *(rgbs[ink] for ink in block[1:])

    def to_json(self, clue: Clue, palette: Palette) -> list[Any]:
        """Return a glued clue for JSON, each block as [length, body, start cap, end cap]."""
        symbols = ["", *(symbol for symbol, _ in palette[1:])]
        return [[length, *(symbols[ink] for ink in inks)] for length, *inks in capped(clue)]

    def block_from_json(self, block: Any, palette: Palette, axis: int, name: str) -> CappedBlock:
        if not (isinstance(block, list) and len(block) == 4):
            raise SatgramError(f"each block of {name} is [length, body, start cap, end cap]")
        length, *symbols = block
        if type(length) is not int or not all(isinstance(symbol, str) for symbol in symbols):
            raise not_a_length(block, name)
        inks = (ink_named(symbol, palette, name) if symbol else BLANK for symbol in symbols)
        return checked_block(CappedBlock(length, *inks), palette, axis, name)


GLUED = Glued()


def capped(blocks: Iterable[ClueNumber]) -> list[CappedBlock]:
    """Return the blocks of a glued clue under their own type."""
    return [block for block in blocks if isinstance(block, CappedBlock)]


def _segments_of(block: CappedBlock) -> list[Segment]:
    parts = (block.start, 1), (block.colour, block.body), (block.end, 1)
    return [Segment(colour, length) for colour, length in parts if colour != BLANK]


@lru_cache(maxsize=64)
def caps_along(axis: int, palette: Palette) -> tuple[frozenset[int], frozenset[int]]:
    """Return the triangle inks that can begin a block along an axis, and those that can end one."""
    triangles = triangles_in(palette)
    starts = frozenset(ink for ink, shape in triangles.items() if shape in BEGINNING_CAPS[axis])
    return starts, frozenset(triangles) - starts


def checked_block(block: CappedBlock, palette: Palette, axis: int, name: str) -> CappedBlock:
    """Refuse a capped block that no line could match, and return any other in its normal form."""
    starts, ends = caps_along(axis, palette)
    for cap, allowed, verb in (block.start, starts, "begin"), (block.end, ends, "end"):
        if cap and cap not in allowed:
            raise SatgramError(f"{ink_sign(palette, cap)} cannot {verb} a block of {name}")
    if block.length < 1 or block.body < 0:
        raise SatgramError(f"a block of {name} is too short: its length includes its caps")
    if not block.body:
        return block._replace(colour=BLANK)
    if block.colour not in body_inks(palette):
        raise SatgramError(f"a block of {name} needs an ink for its body that is not a cap")
    return block


@lru_cache(maxsize=4096)
def _touching_blocks(
    inked: bytes, starts: frozenset[int], ends: frozenset[int]
) -> tuple[CappedBlock, ...]:
    """Split a stretch of inked cells into capped blocks, given the caps that begin and end one."""
    cells, blocks, at = inked + bytes([BLANK]), [], 0
    while at < len(inked):
        first = at
        start = cells[at] if cells[at] in starts else BLANK
        at += bool(start)
        colour = BLANK if cells[at] in starts or cells[at] in ends else cells[at]
        while colour != BLANK and cells[at] == colour:
            at += 1
        end = cells[at] if cells[at] in ends else BLANK
        at += bool(end)
        blocks.append(CappedBlock(at - first, colour, start, end))
    return tuple(blocks)
