"""This module writes a puzzle as satgram's own JSON object."""

from typing import Any

from satgram.formats.table import CREDITS
from satgram.model.json_clues import size_and_kind_fields
from satgram.model.palette import BLACK_AND_WHITE, palette_to_map
from satgram.model.puzzle import Puzzle

VERSION = 1
# A reader of version 1 ignores unknown keys, and would take another kind for an ordinary puzzle.
VERSION_WITH_KINDS = 2

KEYS = ("satgram", *CREDITS, "palette", "goal")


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
