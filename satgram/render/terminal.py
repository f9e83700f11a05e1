"""Pictures and their clues as text, for a terminal or a pipe."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

import click

from satgram.model.clue import BLANK, Clue
from satgram.model.palette import Palette, channels, contrasting
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle

Attributes = Mapping[str, Any]  # arguments for `click.style`

UNPAINTED: Attributes = {}
DIM_AND_STRUCK: Attributes = {"dim": True, "strikethrough": True}
ACCENT: Attributes = {"bold": True, "fg": (255, 120, 0)}  # shows on both dark and light terminals
ARROWS = "<^"  # at a row's clue, and at a column's
SQUARE_WIDTH = 2  # a character is about twice as tall as it is wide


class Style(NamedTuple):
    """`squares`: the output can show block characters. `colour`: ANSI true colour is allowed."""

    squares: bool = False
    colour: bool = False


PLAIN = Style()


class _Label(NamedTuple):
    """Text and its attributes, kept apart until the text has been measured."""

    text: str
    attributes: Attributes = UNPAINTED

    def painted(self) -> str:
        return click.style(self.text, **self.attributes) if self.attributes else self.text


_unpainted = lru_cache(maxsize=1024)(_Label)
_Clues = Sequence[list[_Label]]


def draw(
    picture: Picture,
    puzzle: Puzzle | None = None,
    *,
    style: Style = PLAIN,
    highlight: Collection[int] = (),
    ticked: Collection[tuple[int, int, int]] = (),
    pointed: Collection[tuple[int, int]] = (),
    numbered: bool = False,
) -> str:
    """The picture, with the puzzle's row clues beside it and its column clues below.

    `highlight` holds cells that should stand out, and `ticked` the (axis, line number, block
    index) of finished clue numbers. Arrows show the clues of the `pointed` (axis, line number).
    The text does not end in a newline.
    """
    width, height = picture.shape[:2]
    highlight = frozenset(highlight)
    rows, columns, *pillars = _labels(puzzle, style, frozenset(ticked)) if puzzle else ([], [])
    for axis, number in pointed:
        if axis < len(ARROWS):
            arrow = _Label(ARROWS[axis], ACCENT if style.colour else UNPAINTED)
            (rows, columns)[axis][number].append(arrow)
    widest = max([len(label.text) for clue in columns for label in clue], default=1)
    # Without squares a cell is as wide as the widest number, plus a space or two brackets.
    field = SQUARE_WIDTH if style.squares else widest + bool(highlight)
    pitch = field if style.squares else widest + (2 if highlight else 1)
    usual, marked = (
        {
            colour: _square(colour, picture.palette, style, stands_out)
            if style.squares
            else _symbol(colour, picture.palette, style, stands_out, field, pitch)
            for colour in set(picture.cells)
        }
        for stands_out in (False, True)
    )
    cells = list(map(usual.__getitem__, picture.cells))
    for cell in highlight:
        cells[cell] = marked[picture.cells[cell]]

    lines = ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    for number, clue in enumerate(rows):
        lines[number] += "  " + " ".join(map(_Label.painted, clue))
    sections = []
    for layer in range(len(lines) // height):
        heading = [f"Layer {layer + 1}"] if len(picture.shape) == 3 else []
        below = _column_lines(columns[layer * width : (layer + 1) * width], field, pitch)
        body = [*lines[layer * height : (layer + 1) * height], *below]
        if numbered:
            body = _numbered(body, width, height, field, pitch)
        sections.append([*heading, *body])
    sections += [["Pillars, from layer 1 down", *_table(clues, width)] for clues in pillars]
    return "\n\n".join("\n".join(map(str.rstrip, section)) for section in sections)


def _numbered(body: list[str], width: int, height: int, field: int, pitch: int) -> list[str]:
    """Row numbers to the left, and column numbers above, whose digits read downward."""
    room = len(str(height))
    margins = [f"{row:>{room}} | " for row in range(1, height + 1)]
    indent = " " * len(margins[0])
    numbers = [f"{column:>{len(str(width))}}" for column in range(1, width + 1)]
    top = [
        "".join(digit.rjust(field).ljust(pitch) for digit in digits)
        for digits in zip(*numbers, strict=True)
    ]
    rows = [margin + line for margin, line in zip_longest(margins, body, fillvalue=indent)]
    return [*(indent + line for line in top), *rows]


def _on(rgb: str) -> Attributes:
    """Readable text on a background of this colour."""
    return {"fg": channels(contrasting(rgb)), "bg": channels(rgb)}


def _shows_inks(palette: Palette, style: Style) -> bool:
    # A single ink takes the terminal's own foreground, since black is lost on a dark screen.
    return style.colour and len(palette) > 2


def _symbol_of(colour: int, palette: Palette) -> str:
    return "?" if colour == UNDECIDED else palette[colour].symbol


def _square(colour: int, palette: Palette, style: Style, stands_out: bool) -> str:
    symbol = _symbol_of(colour, palette)
    if _shows_inks(palette, style) and colour != UNDECIDED:
        return _Label("[]" if stands_out else "  ", _on(palette[colour].rgb)).painted()
    if stands_out and not style.colour:
        return f"{symbol}«"
    if colour == BLANK:
        text = "><" if stands_out else " ·"
    else:
        text = "██" if colour != UNDECIDED and len(palette) == 2 else symbol * SQUARE_WIDTH
    return _Label(text, ACCENT if stands_out else UNPAINTED).painted()


def _symbol(
    colour: int, palette: Palette, style: Style, stands_out: bool, field: int, pitch: int
) -> str:
    """A cell `pitch` characters wide whose symbol is the last of the first `field`."""
    symbol = _symbol_of(colour, palette)
    attributes = ACCENT if stands_out and style.colour else UNPAINTED
    if _shows_inks(palette, style) and colour not in (BLANK, UNDECIDED):
        attributes = _on(palette[colour].rgb)
    if stands_out:
        return " " * (field - 2) + _Label(f"[{symbol}]", attributes).painted()
    return " " * (field - 1) + _Label(symbol, attributes).painted() + " " * (pitch - field)


def _labels(puzzle: Puzzle, style: Style, ticked: Collection[tuple[int, int, int]]) -> list[_Clues]:
    """Every clue's labels, by axis and line."""
    axes = [[_clue_labels(clue, puzzle, style) for clue in clues] for clues in puzzle.clues]
    for axis, number, index in ticked:
        labels = axes[axis][number]
        text = labels[index].text
        labels[index] = _Label(text, DIM_AND_STRUCK) if style.colour else _Label(f"({text})")
    return list(axes)


def _clue_labels(clue: Clue | None, puzzle: Puzzle, style: Style) -> list[_Label]:
    palette = puzzle.palette
    texts = puzzle.clue_kind.labels(clue, palette)
    if not clue or not _shows_inks(palette, style):
        return list(map(_unpainted, texts))
    # Squares carry no symbols, so a suffix would refer to nothing.
    return [
        _Label(str(length) if style.squares else text, _on(palette[colour].rgb))
        for text, (length, colour) in zip(texts, clue, strict=True)
    ]


def _column_lines(clues: _Clues, field: int, pitch: int) -> list[str]:
    """Column clues, read downward. A number that would touch its neighbour drops a line."""
    lines: list[str] = []
    for level in zip_longest(*clues):
        lanes: list[list[str]] = []
        ends: list[int] = []
        for column, label in enumerate(level):
            if label is None:
                continue
            start = column * pitch + max(0, field - len(label.text))
            lane = 0
            while lane < len(ends) and ends[lane] >= start:
                lane += 1
            if lane == len(ends):
                lanes.append([])
                ends.append(0)
            lanes[lane].append(" " * (start - ends[lane]) + label.painted())
            ends[lane] = start + len(label.text)
        lines += map("".join, lanes)
    return lines


def _table(clues: _Clues, width: int) -> list[str]:
    """Pillar clues, each at the place of its pillar."""
    lengths = [len(",".join(label.text for label in clue)) for clue in clues]
    widths = [max(lengths[column::width]) for column in range(width)]
    entries = [
        ",".join(label.painted() for label in clue) + " " * (widths[n % width] - lengths[n])
        for n, clue in enumerate(clues)
    ]
    return ["  ".join(entries[start : start + width]) for start in range(0, len(clues), width)]
