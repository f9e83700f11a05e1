"""Clues as text."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain, zip_longest

from satgram.model.clue import BLANK, CappedBlock, Clue, ClueNumber
from satgram.model.palette import Palette, body_inks, ink_sign
from satgram.model.puzzle import Puzzle
from satgram.render.terminal.style import (
    TRIANGLES_IN_ASCII,
    UNPAINTED,
    Attributes,
    Label,
    Style,
    has_one_colour,
    in_colours,
    joined,
    label,
    on_ink,
    shows_inks,
    split_ink,
)

DIM_AND_STRUCK: Attributes = {"dim": True, "strikethrough": True}

Clues = Sequence[list[Label]]
Ticks = Collection[tuple[int, int, int]]

_unpainted = lru_cache(maxsize=1024)(label)


def labels_of(puzzle: Puzzle, style: Style, ticked: Ticks) -> list[Clues]:
    """Every clue's labels, by axis and line. A column's caps stand above and below the number."""
    if puzzle.clue_kind.has_caps:
        return [_glued_axis(puzzle, axis, style, ticked) for axis in (0, 1)]
    axes = [[_clue_labels(clue, puzzle, style) for clue in clues] for clues in puzzle.clues]
    form = puzzle.clue_kind.ticked_form
    for axis, number, index in ticked:
        axes[axis][number][index] = _ticked(axes[axis][number][index], style, form)
    return list(axes)


def column_lines(clues: Clues, field: int, pitch: int) -> list[str]:
    """Column clues, read downward. A number that would touch its neighbour drops a line."""
    lines: list[str] = []
    for level in zip_longest(*clues):
        lanes: list[list[str]] = []
        ends: list[int] = []
        for column, one in enumerate(level):
            if one is None:
                continue
            start = column * pitch + max(0, field - len(one.text))
            lane = 0
            while lane < len(ends) and ends[lane] >= start:
                lane += 1
            if lane == len(ends):
                lanes.append([])
                ends.append(0)
            lanes[lane].append(" " * (start - ends[lane]) + one.painted)
            ends[lane] = start + len(one.text)
        lines += map("".join, lanes)
    return lines


def table(entries: Sequence[Label], width: int, gap: str) -> list[str]:
    """Rows of `width` entries, whose columns line up."""
    widths = [max(len(one.text) for one in entries[column::width]) for column in range(width)]
    padded = [
        one.painted + " " * (widths[n % width] - len(one.text)) for n, one in enumerate(entries)
    ]
    return [gap.join(padded[start : start + width]) for start in range(0, len(padded), width)]


def _ticked(number: Label, style: Style, form: str = "({})") -> Label:
    return label(number.text, DIM_AND_STRUCK) if style.colour else label(form.format(number.text))


def _clue_labels(clue: Clue | None, puzzle: Puzzle, style: Style) -> list[Label]:
    palette = puzzle.palette
    texts = puzzle.clue_kind.labels(clue, palette)
    # Where cells carry no symbols, a suffix would refer to nothing.
    if clue and style.squares and len(palette) > 2 and (style.colour or has_one_colour(palette)):
        return [_without_symbol(block, puzzle, style) for block in clue]
    if clue and shows_inks(palette, style):
        pairs = zip(texts, clue, strict=True)
        return [label(text, on_ink(palette, block.colour)) for text, block in pairs]
    return list(map(_unpainted, texts))


def _without_symbol(block: ClueNumber, puzzle: Puzzle, style: Style) -> Label:
    palette = puzzle.palette
    attributes = on_ink(palette, block.colour) if shows_inks(palette, style) else UNPAINTED
    number = label(puzzle.clue_kind.label(block, palette), attributes)
    if split_ink(palette, block.colour):
        return joined([number, _triangle(block.colour, palette, style)])
    return number


def _triangle(ink: int, palette: Palette, style: Style) -> Label:
    split = split_ink(palette, ink)
    assert split
    if style.squares and shows_inks(palette, style):
        return label(split.shape, in_colours(split.colour, split.behind))
    if style.squares and has_one_colour(palette):
        return label(split.shape)
    sign = ink_sign(palette, ink)
    return label(sign if style.triangles else sign.translate(TRIANGLES_IN_ASCII))


def _glued_axis(puzzle: Puzzle, axis: int, style: Style, ticked: Ticks) -> Clues:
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
    block: CappedBlock, palette: Palette, style: Style, is_ticked: bool
) -> list[Label]:
    length, body, *caps = block
    is_painted = body != BLANK and shows_inks(palette, style)
    is_named = body != BLANK and len(body_inks(palette)) > 1 and not (is_painted and style.squares)
    text = f"{length}{palette[body].symbol if is_named else ''}"
    number = label(text, on_ink(palette, body) if is_painted else UNPAINTED)
    start, end = ([_triangle(cap, palette, style)] if cap else [] for cap in caps)
    return [*start, _ticked(number, style) if is_ticked else number, *end]
