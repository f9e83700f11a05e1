"""This module translates the keys and values of other programs' JSON into satgram's own."""

from typing import Any

from satgram.formats.common.clues import AXES
from satgram.formats.common.headings import axis_named
from satgram.formats.json.values import without_repeats
from satgram.formats.table import CREDITS
from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError
from satgram.model.palette import Palette, palette_from_map
from satgram.model.picture import UNDECIDED, Picture, picture_from_rows
from satgram.model.puzzle import Puzzle

# Each of our keys is listed with its spellings: ours first, and then those of other programs.
SPELLINGS = {
    "rows": ("rows", "row", "ver"),
    "columns": ("columns", "cols", "column", "hor"),
    "title": ("title", "name"),
    "author": ("author", "by"),
}


def unwrapped(item: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the objects with clues within a JSON object, however deep they lie.

    Each inherits the keys of the objects around it.
    """
    lists = [key for key, value in item.items() if isinstance(value, list)]
    if any(key.lower() in ("ver", "hor") or axis_named(key) is not None for key in lists):
        return [item]
    values = (v for value in item.values() for v in (value if isinstance(value, list) else [value]))
    inner = [found for value in values if isinstance(value, dict) for found in unwrapped(value)]
    return [item | found for found in inner]


def native_fields(item: dict[str, Any]) -> dict[str, Any]:
    """Return a JSON object's fields under satgram's own lower-case keys, less the null ones."""
    pairs = [(key.strip().lower(), value) for key, value in item.items() if value is not None]
    fields = without_repeats(pairs)
    for key, value in item.items():
        axis = axis_named(key)
        if axis is not None and type(value) is int and key.lower() in ("rows", "cols", "columns"):
            fields.setdefault(("height", "width")[axis], value)
        elif axis is not None and isinstance(value, list):
            spellings = SPELLINGS[AXES[axis]]
            if not any(isinstance(fields.get(spelling), list) for spelling in spellings):
                fields[spellings[0]] = value
    for name, spellings in SPELLINGS.items():
        present = [key for key in spellings if key in fields]
        if name not in CREDITS:
            present = [key for key in present if isinstance(fields[key], list)]
            if any(fields[key] != fields[present[0]] for key in present):
                raise SatgramError(f"{' and '.join(present)} give different {name}")
        if present:
            fields[name] = fields[present[0]]
    return fields


def puzzle_of_strings(rows: list[str], columns: list[str], palette: dict[str, str]) -> Puzzle:
    """Build a puzzle from clues that are strings, such as "3 1" or "2r 1b"."""
    from satgram.formats.typed.colours import NonColours

    colours = NonColours()
    for symbol, rgb in palette_from_map(palette)[1:] if palette else ():
        colours.declare(symbol, symbol, rgb)
    return colours.puzzle(colours.parser().clues(rows), colours.parser().clues(columns))


def without_zeros(clues: list[Any]) -> list[Any]:
    """Remove the zeros that pad JSON clues, if all the clues are equally long."""
    if not all(isinstance(clue, list) and len(clue) == len(clues[0]) for clue in clues):
        return clues
    return [[block for block in clue if block != 0] for clue in clues]


def content_fields(marks: object, puzzle: Puzzle) -> dict[str, Picture]:
    """Return the `goal` or `given` field that the "content" grid of npm's nonogram-solver holds.

    A finished grid is an answer, and so is only a goal. An untouched grid gives no field.
    """
    if not isinstance(marks, list) or any(mark not in (1, -1, 0) for mark in marks):
        raise SatgramError('"content" is a list of 1 (filled), -1 (blank) and 0 (undecided)')
    if len(marks) != puzzle.cell_count:
        raise SatgramError(f'"content" has {len(marks)} cells, not {puzzle.cell_count}')
    colours = {1: 1, -1: BLANK, 0: UNDECIDED}
    picture = puzzle.picture(bytes(colours[mark] for mark in marks))
    return {"goal" if all(marks) else "given": picture} if any(marks) else {}


def solution_grid(grid: object, palette: Palette) -> Picture:
    """Parse a "solutionGrid", which is rows of 0 and 1, into a picture."""
    if not isinstance(grid, list) or not all(
        isinstance(row, list) and all(cell in (0, 1) for cell in row) for row in grid
    ):
        raise SatgramError('"solutionGrid" is a list of rows of 0 and 1')
    rows = ["".join(palette[int(cell)].symbol for cell in row) for row in grid]
    return picture_from_rows(rows, palette)
