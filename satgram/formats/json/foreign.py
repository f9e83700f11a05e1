"""This module translates the keys and values of other programs' JSON into satgram's own."""

from functools import lru_cache
from types import NoneType
from typing import Any

from satgram.formats.common.clues import AXES
from satgram.formats.common.headings import axis_named
from satgram.formats.common.numbered import quoted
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
_SHORT_AXES = ("ver", "hor")


def unwrapped(item: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the objects with clues within a JSON object, however deep they lie.

    Each inherits the keys of the objects around it.
    """
    for key, value in item.items():
        if isinstance(value, list) and (axis_named(key) is not None or key.lower() in _SHORT_AXES):
            return [item]
    values = (v for value in item.values() for v in (value if isinstance(value, list) else [value]))
    inner = [found for value in values if isinstance(value, dict) for found in unwrapped(value)]
    return [item | found for found in inner]


def native_fields(item: dict[str, Any]) -> dict[str, Any]:
    """Return a JSON object's fields under satgram's own lower-case keys, less the null ones."""
    sources, rivals = _translation(tuple(item), tuple(map(type, item.values())))
    for one, other, complaint in rivals:
        if item[one] != item[other]:
            raise SatgramError(complaint)
    return {ours: item[theirs] for ours, theirs in sources.items()}


@lru_cache(maxsize=16)  # The objects of a batch have the same few keys.
def _translation(
    keys: tuple[str, ...], types: tuple[type, ...]
) -> tuple[dict[str, str], list[tuple[str, str, str]]]:
    """Map each of satgram's keys to the key of an object that gives it, knowing the values' types.

    Also list the pairs of keys that say the same thing, with the complaint if their values differ.
    """
    type_of = {key: found for key, found in zip(keys, types, strict=True) if found is not NoneType}
    sources: dict[str, str] = {}
    rivals = []

    def is_list(ours: str) -> bool:
        return ours in sources and type_of[sources[ours]] is list

    for key in type_of:
        ours = key.strip().lower()
        if sources.setdefault(ours, key) != key:
            rivals.append((sources[ours], key, f"the key {quoted(ours)} comes twice"))
    for key, found in type_of.items():
        axis = axis_named(key)
        if axis is not None and found is int and key.lower() in ("rows", "cols", "columns"):
            sources.setdefault(("height", "width")[axis], key)
        elif axis is not None and found is list and not any(map(is_list, SPELLINGS[AXES[axis]])):
            sources[AXES[axis]] = key
    for name, spellings in SPELLINGS.items():
        present = [key for key in spellings if key in sources]
        if name not in CREDITS:
            present = list(filter(is_list, present))
            complaint = f"{' and '.join(present)} give different {name}"
            rivals += [(sources[present[0]], sources[key], complaint) for key in present[1:]]
        if present:
            sources[name] = sources[present[0]]
    return sources, rivals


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
