"""This module writes clues as text, and arranges them below columns or in tables."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import chain, zip_longest

from satgram.model.clue import BLANK, CappedBlock, Clue, ClueNumber
from satgram.model.kinds import Kind
from satgram.model.palette import Palette, body_inks, ink_sign
from satgram.model.puzzle import Puzzle
from satgram.render.split_inks import split_ink
from satgram.render.terminal.style import (
    TRIANGLES_IN_ASCII,
    UNPAINTED,
    Attributes,
    Label,
    TextStyle,
    has_one_colour,
    in_colours,
    joined,
    label,
    on_ink,
    shows_inks,
)

DIM_AND_STRUCK: Attributes = {"dim": True, "strikethrough": True}

AxisLabels = Sequence[list[Label]]
Ticks = Collection[tuple[int, int, int]]

_unpainted = lru_cache(maxsize=1024)(label)


def labels_of(puzzle: Puzzle, style: TextStyle, ticked: Ticks) -> list[AxisLabels]:
    """Return the labels that show every clue of a puzzle, by axis and then by line.

    `ticked` holds the axis, the line and the index of each number that is marked as finished.
    """
    label_axis = _AXIS_LABELLERS.get(puzzle.clue_kind.kind, _plain_axis)
    return [label_axis(puzzle, axis, style, ticked) for axis in range(len(puzzle.clues))]


def column_lines(clues: AxisLabels, field: int, pitch: int) -> list[str]:
    """Return the lines of text that show the clues of the columns, each read downward.

    A number that would touch its neighbour drops to a further line.
    """
    lines: list[str] = []
    for level in zip_longest(*clues):
        tiers: list[list[str]] = []
        ends: list[int] = []
        for column, one in enumerate(level):
            if one is None:
                continue
            start = column * pitch + max(0, field - len(one.text))
            tier = 0
            while tier < len(ends) and ends[tier] >= start:
                tier += 1
            if tier == len(ends):
                tiers.append([])
                ends.append(0)
            tiers[tier].append(" " * (start - ends[tier]) + one.painted)
            ends[tier] = start + len(one.text)
        lines += map("".join, tiers)
    return lines


def table(entries: Sequence[Label], width: int, gap: str) -> list[str]:
    """Arrange labels in rows of `width` entries whose columns line up, and return the rows."""
    widths = [max(len(one.text) for one in entries[column::width]) for column in range(width)]
    padded = [
        one.painted + " " * (widths[n % width] - len(one.text)) for n, one in enumerate(entries)
    ]
    return [gap.join(padded[start : start + width]) for start in range(0, len(padded), width)]


def _plain_axis(puzzle: Puzzle, axis: int, style: TextStyle, ticked: Ticks) -> AxisLabels:
    """Return the labels of the clues along one axis, with one label for each number."""
    clues = [_clue_labels(clue, puzzle, style) for clue in puzzle.clues[axis]]
    for its_axis, line, index in ticked:
        if its_axis == axis:
            clues[line][index] = _ticked(clues[line][index], style, puzzle.clue_kind.ticked_form)
    return clues


def _ticked(number: Label, style: TextStyle, form: str = "({})") -> Label:
    """Mark a clue's number as finished: strike it through, or without colour put it in `form`."""
    return label(number.text, DIM_AND_STRUCK) if style.colour else label(form.format(number.text))


def _clue_labels(clue: Clue | None, puzzle: Puzzle, style: TextStyle) -> list[Label]:
    """Return a label for each number of one clue, painted in its ink if the style allows."""
    palette = puzzle.palette
    texts = puzzle.clue_kind.labels(clue, palette)
    # Where cells carry no symbols, a suffix would refer to nothing.
    if clue and style.squares and len(palette) > 2 and (style.colour or has_one_colour(palette)):
        return [_without_symbol(block, puzzle, style) for block in clue]
    if clue and shows_inks(palette, style):
        pairs = zip(texts, clue, strict=True)
        return [label(text, on_ink(palette, block.colour)) for text, block in pairs]
    return list(map(_unpainted, texts))


def _without_symbol(block: ClueNumber, puzzle: Puzzle, style: TextStyle) -> Label:
    """Return the label of a clue's number without its ink's symbol, but with any triangle."""
    palette = puzzle.palette
    attributes = on_ink(palette, block.colour) if shows_inks(palette, style) else UNPAINTED
    number = label(puzzle.clue_kind.label(block, palette), attributes)
    if split_ink(palette, block.colour):
        return joined([number, _triangle(block.colour, palette, style)])
    return number


def _triangle(ink: int, palette: Palette, style: TextStyle) -> Label:
    """Return the label that stands for a triangular ink in a clue."""
    split = split_ink(palette, ink)
    assert split
    if style.squares and shows_inks(palette, style):
        return label(split.shape, in_colours(split.colour, split.behind))
    if style.squares and has_one_colour(palette):
        return label(split.shape)
    sign = ink_sign(palette, ink)
    return label(sign if style.triangles else sign.translate(TRIANGLES_IN_ASCII))


def _glued_axis(puzzle: Puzzle, axis: int, style: TextStyle, ticked: Ticks) -> AxisLabels:
    """Return the labels of the clues along one axis of a puzzle with glued triangles.

    In a row, a block's caps share one label with its number. In a column they have labels of their
    own, so that they stand above and below the number.
    """
    from satgram.model.glued import capped

    clues = []
    for number, clue in enumerate(puzzle.clues[axis]):
        blocks = [
            _glued_parts(block, puzzle.palette, style, (axis, number, index) in ticked)
            for index, block in enumerate(capped(clue or ()))
        ]
        labels = list(chain.from_iterable(blocks) if axis else map(joined, blocks))
        clues.append(labels or _clue_labels(clue, puzzle, style))
    return clues


def _glued_parts(
    block: CappedBlock, palette: Palette, style: TextStyle, is_ticked: bool
) -> list[Label]:
    """Return the labels of a glued block: any cap before it, its number, and any cap after it."""
    length, body, *caps = block
    is_painted = body != BLANK and shows_inks(palette, style)
    is_named = body != BLANK and len(body_inks(palette)) > 1 and not (is_painted and style.squares)
    text = f"{length}{palette[body].symbol if is_named else ''}"
    number = label(text, on_ink(palette, body) if is_painted else UNPAINTED)
    start, end = ([_triangle(cap, palette, style)] if cap else [] for cap in caps)
    return [*start, _ticked(number, style) if is_ticked else number, *end]


# A kind of clue that is not listed here shows one label for each number.
_AXIS_LABELLERS: dict[Kind | None, Callable[[Puzzle, int, TextStyle, Ticks], AxisLabels]] = {
    Kind.GLUED: _glued_axis
}
