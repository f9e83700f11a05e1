"""This module finds what a puzzle file holds that its replacement would not."""

from satgram.formats import entries, parse, skipped_in
from satgram.formats.table import CREDITS
from satgram.model.errors import SatgramError
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle


def lost_by_replacing(old: bytes, new: bytes) -> str | None:
    """Return words for the first thing that the `old` file has and the `new` one lacks, or None."""
    try:
        before = parse(old)
    except SatgramError:
        return "what it holds"
    after: dict[object, list[Puzzle]] = {}
    for entry in entries(new):
        if isinstance(entry, Puzzle):
            after.setdefault(_clue_key(entry), []).append(entry)
    for number, puzzle in enumerate(before, 1):
        name = f"puzzle {number}" if len(before) > 1 else "the puzzle"
        losses = [_lost_from(puzzle, twin) for twin in after.get(_clue_key(puzzle), ())]
        if not losses:
            return name
        if all(losses):
            return f"the {losses[0]} of {name}"
        if puzzle.warning:
            return f"the text of {name}, which was read with a warning"
    if skipped_in(old) - skipped_in(new):
        return "its comments or notes"
    return None


def _lost_from(puzzle: Puzzle, twin: Puzzle) -> str | None:
    """Return the name of the first field that a puzzle has and its twin does not keep, or None."""
    for name in CREDITS:
        if getattr(puzzle, name) not in ("", getattr(twin, name)):
            return name
    for name, old, new in (
        ("goal", puzzle.goal, twin.goal),
        ("given cells", puzzle.given, twin.given),
        ("marks", puzzle.marks, twin.marks),
    ):
        if not _decided(old).items() <= _decided(new).items():
            return name
    if puzzle.reveal and puzzle.reveal != twin.reveal:
        return "reveal"
    return None


def _clue_key(puzzle: Puzzle) -> object:
    """Return a key of a puzzle's shape and clues that is the same in every file format.

    It names each ink by its RGB, because formats number and spell the inks differently.
    """
    rgbs = [rgb for _, rgb in puzzle.palette]
    clues = [
        None if clue is None else tuple(puzzle.clue_kind.with_rgb(block, rgbs) for block in clue)
        for axis in puzzle.clues
        for clue in axis
    ]
    return puzzle.shape, rgbs[0], *clues


def _decided(picture: Picture | None) -> dict[int, str]:
    """Return the RGB of each decided cell of a picture, by the cell's number."""
    if picture is None:
        return {}
    cells = enumerate(picture.cells)
    return {cell: picture.palette[colour].rgb for cell, colour in cells if colour != UNDECIDED}
