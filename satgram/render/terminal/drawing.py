"""This module draws a picture and its clues as text, for a terminal or a pipe."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

import click

from satgram.model.kinds import Kind
from satgram.model.palette import ink_sign
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.render.terminal.cells import SQUARE_WIDTH, lettered, square, symbol_of
from satgram.render.terminal.clues import AxisLabels, Ticks, column_lines, labels_of, table
from satgram.render.terminal.style import Label, TextStyle, accent, joined, label

PLAIN = TextStyle()
BESIDE_THE_CELLS = 11  # A row's number, its gaps and its arrow take at most so many characters.
LEAST_CLUE_ROOM = 12  # With less room for its clues, a grid is too wide whatever is cut.
DOTS = "..."


class _TextRequest(NamedTuple):
    """A _TextRequest holds the arguments of `draw`, with the clues turned into labels in `axes`."""

    picture: Picture
    puzzle: Puzzle | None
    axes: Sequence[AxisLabels]
    style: TextStyle
    highlight: Collection[int]
    pointed: Collection[tuple[int, int]]
    numbered: bool
    is_narrow: bool = False

    @property
    def is_ruled(self) -> bool:
        """Tell whether a ruled line separates the clues from the grid, as in any unusual puzzle.

        Without it, a blot would look like an undecided cell, and a cap like a filled one.
        """
        return bool(self.puzzle and self.puzzle.kinds)


def draw(
    picture: Picture,
    puzzle: Puzzle | None = None,
    *,
    style: TextStyle = PLAIN,
    highlight: Collection[int] = (),
    ticked: Ticks = (),
    pointed: Collection[tuple[int, int]] = (),
    numbered: bool = False,
    most_columns: int | None = None,
) -> str:
    """Return a picture as text, with the puzzle's row clues beside it and its other clues below.

    `highlight` holds the cells that should stand out. `ticked` holds the axis, the line number and
    the index of each finished clue number. Arrows show the clues of the `pointed` lines, each given
    as an axis and a line number. `numbered` numbers the rows, and the columns if there are any. A
    text that would be wider than `most_columns` is set more tightly. It does not end in a newline.
    """
    draw_grid, arrows = _GRIDS[geometry_of(picture.shape).kind]

    def text(ticked: Ticks, row_room: int | None = None) -> str:
        axes = labels_of(puzzle, style, frozenset(ticked)) if puzzle else []
        if axes and row_room is not None and row_room >= LEAST_CLUE_ROOM:
            axes[0] = [_cut_to(row_room, clue) for clue in axes[0]]
        for axis, number in pointed:
            if axis < len(arrows):
                axes[axis][number].append(label(arrows[axis], accent(style)))
        cells, is_narrow = frozenset(highlight), row_room is not None
        request = _TextRequest(picture, puzzle, axes, style, cells, pointed, numbered, is_narrow)
        return "\n\n".join("\n".join(map(str.rstrip, section)) for section in draw_grid(request))

    usual = text(ticked)
    if most_columns is None or max(map(len, click.unstyle(usual).splitlines())) <= most_columns:
        return usual
    # Brackets would make a column's numbers wider than its cells.
    kept = [tick for tick in ticked if style.colour or tick[0] == 0]
    return text(kept, most_columns - SQUARE_WIDTH * picture.shape[0] - BESIDE_THE_CELLS)


def _cut_to(room: int, clue: list[Label]) -> list[Label]:
    """Return a row's labels if they fit so many characters, or else the first ones and dots."""
    ends = list(accumulate(len(one.text) + 1 for one in clue))
    if not ends or ends[-1] - 1 <= room:
        return clue
    return [*clue[: bisect_right(ends, room - len(DOTS))], label(DOTS)]


def _hexagon(request: _TextRequest) -> list[list[str]]:
    """Return the sections of text for a triddler: its grid, and any clues of its slanted lines."""
    from satgram.render.terminal.triddler import hexagon_rows, slanted_clues

    picture, _, axes, style, highlight, pointed, numbered, _ = request
    above, *rows, below = hexagon_rows(picture, style, highlight, pointed)
    body = [above, *_with_row_clues(rows, request), below]
    if numbered:
        body = _with_row_numbers(body[:1], body[1:], len(rows))
    grid = [line for line in body if line.strip()]
    return [grid, slanted_clues(axes[1:])] if axes else [grid]


def _layers(request: _TextRequest) -> list[list[str]]:
    """Return the sections of text for a grid of squares: each layer, and any table of pillars."""
    picture, puzzle, axes, style, highlight, _, numbered, is_narrow = request
    (width, height), palette = picture.shape[:2], picture.palette
    _, columns, *pillars = axes or [[], []]
    shows_caps = style.triangles and puzzle is not None and puzzle.clue_kind.has_caps
    widest = max([len(one.text) for clue in columns for one in clue], default=1)
    # Without squares a cell is as wide as the widest number, plus a space or two brackets.
    field = SQUARE_WIDTH if style.squares else widest + bool(highlight)
    pitch = field if style.squares else widest + (2 if highlight else 1)
    if is_narrow:
        field = pitch = SQUARE_WIDTH

    def text(colour: int, stands_out: bool) -> str:
        if style.squares:
            return square(colour, palette, style, stands_out)
        symbol = symbol_of(colour, palette)
        if shows_caps and colour != UNDECIDED and len(ink_sign(palette, colour)) == 1:
            symbol = ink_sign(palette, colour)
        return lettered(symbol, colour, palette, style, stands_out, field, pitch)

    usual = {colour: text(colour, False) for colour in set(picture.cells)}
    marked = {colour: text(colour, True) for colour in usual}
    cells = list(map(usual.__getitem__, picture.cells))
    for cell in highlight:
        cells[cell] = marked[picture.cells[cell]]

    lines = ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    lines = _with_row_clues(lines, request)
    rule = ["-" * (width * pitch + 1) + "+"] if request.is_ruled else []
    sections = []
    for layer in range(len(lines) // height):
        heading = [f"Layer {layer + 1}"] if len(picture.shape) == 3 else []
        below = column_lines(columns[layer * width : (layer + 1) * width], field, pitch)
        body = [*lines[layer * height : (layer + 1) * height], *rule, *below]
        if numbered:
            body = _with_row_numbers(_column_numbers(width, field, pitch), body, height)
        sections.append([*heading, *body])
    for clues in pillars:
        entries = [joined(clue, ",") for clue in clues]
        sections.append(["Pillars, from layer 1 down", *table(entries, width, "  ")])
    return sections


# For each kind of geometry, this table gives the function that draws its grid, and the arrow that
# points at a clue of each axis. The kind of a grid of squares is None.
_GRIDS = {None: (_layers, "<^"), Kind.TRIDDLER: (_hexagon, "<<<")}


def _with_row_clues(rows: list[str], request: _TextRequest) -> list[str]:
    """Append each row's clue to the text of that row, if there are clues to show."""
    if not request.axes:
        return rows
    gap = " | " if request.is_ruled else "  "
    pairs = zip(rows, request.axes[0], strict=True)
    return [row + gap + " ".join(one.painted for one in clue) for row, clue in pairs]


def _column_numbers(width: int, field: int, pitch: int) -> list[str]:
    """Return the lines of text that number the columns, with each number's digits read downward."""
    numbers = [f"{column:>{len(str(width))}}" for column in range(1, width + 1)]
    return [
        "".join(digit.rjust(field).ljust(pitch) for digit in digits)
        for digits in zip(*numbers, strict=True)
    ]


def _with_row_numbers(top: list[str], body: list[str], height: int) -> list[str]:
    """Number the first `height` lines of `body`, and indent `top` and the other lines to match."""
    room = len(str(height))
    margins = [f"{row:>{room}} | " for row in range(1, height + 1)]
    indent = " " * len(margins[0])
    rows = [margin + line for margin, line in zip_longest(margins, body, fillvalue=indent)]
    return [*(indent + line for line in top), *rows]
