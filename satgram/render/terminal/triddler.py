"""This module writes a triddler as text: the rows of its hexagon, and its slanted lines' clues."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from satgram.model.picture import Picture
from satgram.model.shapes import geometry_of
from satgram.model.triddler import Triddler
from satgram.render.terminal.cells import lettered, symbol_of, triddler_cell
from satgram.render.terminal.clues import AxisLabels, table
from satgram.render.terminal.style import Label, TextStyle, accent, joined, label, paint

HEADINGS = ("Backslash lines (\\), from the left,", "Slash lines (/), from the right,")
READINGS = ("each read upward:", "each read downward:")
ENTRY_ARROWS = {1: "↖", 2: "↙"}  # The keys are the two slanted axes.


def hexagon_rows(
    picture: Picture,
    style: TextStyle,
    highlight: Collection[int],
    pointed: Collection[tuple[int, int]],
) -> list[str]:
    """Return the rows of a triddler's picture as text, with a spare line above and another below.

    On a terminal with block characters, an arrow shows where each slanted line in `pointed` begins.
    """
    palette, width = picture.palette, picture.shape[0]
    geometry = geometry_of(picture.shape)
    assert isinstance(geometry, Triddler)
    # Without colour, a highlight takes a sign beside the cell, or two brackets.
    pitch = 1 + bool(highlight and not style.colour) if style.squares else 2 + bool(highlight)

    def text(cell: int) -> str:
        colour, stands_out = picture.cells[cell], cell in highlight
        if cell in geometry.outside:
            return " " * pitch
        if not style.squares:
            symbol = symbol_of(colour, palette)
            return lettered(symbol, colour, palette, style, stands_out, pitch - 1, pitch)
        shown = triddler_cell(colour, palette, style, stands_out, geometry.points_up(cell))
        return shown + ("«" if stands_out else " ") * (pitch - 1)

    rows = [
        list(map(text, range(start, start + width)))
        for start in range(0, len(picture.cells), width)
    ]
    margin = [" " * pitch]
    rows = [margin * (width + 1), *(row + margin for row in rows), margin * (width + 1)]
    for axis, number in pointed:
        if style.squares and axis in ENTRY_ARROWS:
            x, y = _before(geometry, axis, number)
            rows[y + 1][x] = paint(ENTRY_ARROWS[axis].ljust(pitch), accent(style))
    return list(map("".join, rows))


def _before(geometry: Triddler, axis: int, number: int) -> tuple[int, int]:
    """Return the column and row, just outside the hexagon, from which a slanted line enters it."""
    first = geometry.line_cells[axis][number][0]
    y, x = divmod(first, geometry.shape[0])
    if axis == 1:
        return x + 1, y + geometry.points_up(first)
    return x + 1, y - (not geometry.points_up(first))


def slanted_clues(families: Sequence[AxisLabels]) -> list[str]:
    """Return a table of the clues of a triddler's two slanted axes, which stand side by side.

    Each clue follows the number of its line.
    """
    columns = [
        [label(heading), label(reading), *_numbered(clues)]
        for heading, reading, clues in zip(HEADINGS, READINGS, families, strict=True)
    ]
    entries = [entry for row in zip_longest(*columns, fillvalue=label("")) for entry in row]
    return table(entries, len(columns), "    ")


def _numbered(clues: AxisLabels) -> list[Label]:
    room = len(str(len(clues)))
    return [joined([label(f"{n:>{room}}:"), *clue], " ") for n, clue in enumerate(clues, 1)]
