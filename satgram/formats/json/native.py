"""This module writes a puzzle as satgram's own JSON object, and quickly reads the usual ones."""

from contextlib import suppress
from typing import Any

from satgram.formats.table import CREDITS
from satgram.kernel import COMPILED
from satgram.model.errors import SatgramError
from satgram.model.json_clues import size_and_kind_fields
from satgram.model.palette import BLACK_AND_WHITE, palette_from_map, palette_to_map
from satgram.model.picture import picture_from_rows
from satgram.model.puzzle import Puzzle
from satgram.model.text import well_formed

if COMPILED:
    from satgram.kernel.clue_lists import plain_clues

VERSION = 1
# A reader of version 1 ignores unknown keys, and would take another kind for an ordinary puzzle.
VERSION_WITH_KINDS = 2

NATIVE_TYPES = {
    **dict.fromkeys(("satgram", "width", "height"), int),
    **dict.fromkeys(CREDITS, str),
    **dict.fromkeys(("rows", "columns", "goal"), list),
    "palette": dict,
}


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    """Return a puzzle as a native JSON object, in the lowest version that can hold it."""
    version = VERSION_WITH_KINDS if puzzle.kinds or puzzle.reveal else VERSION
    fields: dict[str, Any] = {"satgram": version}
    fields.update((name, getattr(puzzle, name)) for name in CREDITS if getattr(puzzle, name))
    fields.update(size_and_kind_fields(puzzle.shape, puzzle.clue_kind))
    if pillars := puzzle.pillars:
        fields.update(rows=puzzle.rows, columns=puzzle.columns, pillars=pillars)
    else:
        for name, clues in zip(puzzle.geometry.axis_names, puzzle.clues, strict=True):
            fields[f"{name.replace(' ', '_')}s"] = list(map(puzzle.clue_json, clues))
    if puzzle.palette != BLACK_AND_WHITE:
        fields["palette"] = palette_to_map(puzzle.palette)
    for name in "goal", "given", "marks":
        if picture := getattr(puzzle, name):
            fields[name] = picture.rows()
    if reveal := puzzle.reveal:
        fields["reveal"] = {"palette": palette_to_map(reveal.palette), "picture": reveal.rows()}
    if puzzle.reading:
        fields["reading"] = puzzle.reading
    if puzzle.has_trusted_clues:
        fields["needs_confirming"] = False
    return fields


def well_formed_puzzle(item: dict[str, Any]) -> Puzzle | None:
    """Read a JSON object quickly if it is an ordinary flat puzzle, just as satgram writes it.

    Return None for any other object, and always if the kernel is not compiled.
    """
    if not COMPILED or any(type(value) is not NATIVE_TYPES.get(key) for key, value in item.items()):
        return None
    with suppress(SatgramError):
        palette = palette_from_map(item["palette"]) if "palette" in item else BLACK_AND_WHITE
        symbols = [symbol for symbol, _ in palette[1:]]
        rows = plain_clues(item.get("rows", []), symbols)
        columns = plain_clues(item.get("columns", []), symbols)
        stated = item.get("satgram"), item.get("width"), item.get("height")
        if not rows or not columns or stated != (VERSION, len(columns), len(rows)):
            return None
        title, author, copyright = [well_formed(item.get(name, "")) for name in CREDITS]
        goal = picture_from_rows(item["goal"], palette) if "goal" in item else None
        shape = len(columns), len(rows)
        return Puzzle(shape, (rows, columns), palette, title, author, copyright, goal)
    return None
