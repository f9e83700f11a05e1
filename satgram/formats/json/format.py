"""This module reads and writes JSON files of puzzles, checking each key of each object."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from satgram.clue_lists import clues_from_json, summary_of
from satgram.formats.common.batches import Entry, Unread
from satgram.formats.common.clues import AXES, is_size_of
from satgram.formats.common.numbered import quoted, result_or_error
from satgram.formats.json import batches, foreign, native
from satgram.formats.json.native import VERSION, VERSION_WITH_KINDS
from satgram.formats.json.values import decode_json
from satgram.formats.table import CREDITS
from satgram.model.clue_kind import PLAIN
from satgram.model.errors import LimitError, SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.json_clues import clue_kind_named
from satgram.model.limits import MAX_DIGITS
from satgram.model.palette import BLACK_AND_WHITE, palette_from_map
from satgram.model.picture import Picture, picture_from_rows, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import well_formed

_SIDES = ("width", "height", "depth")
_TRIDDLER_LINES = ("rows", "backslash_lines", "slash_lines")


def read(text: str, rest: Iterable[str] | None = None) -> Iterator[Entry | Unread]:
    """Yield the puzzles and errors in one JSON value, or in a file with one object a line.

    If the file is long, `text` is only its start, and the `rest` follows in parts.
    """
    if re.match(r"\s*+\{", text):
        return batches.in_lines(chain([text], rest or ()), _puzzles)
    if rest is not None:
        return batches.in_pack(chain([text], rest), _puzzles)
    return _puzzles(decode_json(text), None)


def skipped(text: str) -> set[str]:
    """Return the unknown keys in a JSON text. A palette's keys, of one character, do not count."""
    known = {*native.KEYS, *_SIDES, *chain(*foreign.SPELLINGS.values()), "pillars", "given"}
    known |= {"kind", "sides", "reveal", "picture", "marks", *_TRIDDLER_LINES}
    return {*re.findall(r'"(\w{2,})"\s*:', text)} - known


def write(puzzles: Sequence[Puzzle]) -> str:
    return "".join(json.dumps(native.to_json(puzzle)) + "\n" for puzzle in puzzles)


def _puzzles(value: Any, line: int | None) -> Iterator[Puzzle | SatgramError]:
    """Yield the puzzles and errors in a JSON object, or in a list of objects."""
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            raise SatgramError('a JSON puzzle is an object with "rows" and "columns"', line)
        for found in foreign.unwrapped(item) or [item]:
            yield result_or_error(line, _puzzle, found)


def _puzzle(item: dict[str, Any]) -> Puzzle:
    """Build a puzzle, with its credits, pictures and warnings, from any one JSON object."""
    fields = foreign.native_fields(item)
    version = fields.get("satgram", VERSION)
    if type(version) is not int or version not in (VERSION, VERSION_WITH_KINDS):
        raise SatgramError(
            f"this is version {quoted(version)} of satgram's format, "
            f"and only {VERSION} and {VERSION_WITH_KINDS} are known"
        )
    puzzle = _clues(fields) if version == VERSION else _clues_of_a_kind(fields)
    if summary_of(puzzle.clues).longest >= 10**MAX_DIGITS:
        raise LimitError(f"a block's length is over the limit of {MAX_DIGITS} digits")
    for name, side in zip(_SIDES, (*puzzle.shape, 1), strict=False):
        if name in fields and fields[name] not in (side, str(side)):
            stated = quoted(fields[name])
            raise SatgramError(f"the {name} is {stated}, but the clues make it {side}")
    extras: dict[str, Any] = {}
    warnings = [puzzle.warning] if puzzle.warning else []
    if "satgram" in fields and (reading := fields.get("reading")) in ("corrected", "doubtful"):
        extras["reading"] = reading
        extras["has_trusted_clues"] = fields.get("needs_confirming") is False
        warnings.append(
            f"these clues are a {reading} reading of an image{_changed_lines(fields)}; "
            'once you have checked them, remove "reading" from the file'
        )
    if "marks" in fields:
        try:
            extras["marks"] = _marks(fields["marks"], puzzle)
        except SatgramError as error:
            # Mending a saved scan may add a line, and then its clues must still open.
            warnings.append(f'"marks" is left out, since {error.cause}')
    if (size := fields.get("size")) and not is_size_of(str(size), puzzle):
        actual = size_text(puzzle.shape)
        warnings.append(f'"size" is {quoted(size)}, but the clues make it {actual}')
    if "content" in fields and "satgram" not in fields:
        extras.update(foreign.content_fields(fields["content"], puzzle))
    if "solutiongrid" in fields:
        extras["goal"] = foreign.solution_grid(fields["solutiongrid"], puzzle.palette)
    for name in ("goal", "given"):
        if name in fields:
            try:
                extras[name] = picture_from_rows(fields[name], puzzle.palette)
            except SatgramError as error:
                raise type(error)(f'in "{name}", {error.cause}') from None
    if "satgram" in fields and "reveal" in fields:
        extras["reveal"] = _reveal(fields["reveal"])
    return replace(puzzle, **extras, warning="; ".join(warnings)) if extras or warnings else puzzle


def _changed_lines(fields: dict[str, Any]) -> str:
    """Name the lines that a saved scan says were corrected, in brackets, if there are any."""
    with suppress(KeyError, TypeError):
        changed = [doubt for doubt in fields["doubts"] if doubt["read"] != doubt["clue"]]
        names = [f"{doubt['axis']} {doubt['index']}" for doubt in changed]
        return f" (changed: {', '.join(names)})" if names else ""
    return ""


def _reveal(fields: object) -> Picture:
    """Parse the value of "reveal" into the coloured picture that a solved 3D puzzle shows."""
    if not isinstance(fields, dict) or "picture" not in fields:
        raise SatgramError('"reveal" is an object with a "palette" and a "picture"')
    try:
        return picture_from_rows(fields["picture"], palette_from_map(_palette_map(fields)))
    except SatgramError as error:
        raise type(error)(f'in "reveal", {error.cause}') from None


def _marks(rows: Any, puzzle: Puzzle) -> Picture:
    """Parse the value of "marks" into a picture, and refuse one of another size than the puzzle."""
    marks = picture_from_rows(rows, puzzle.palette)
    if marks.shape != tuple(puzzle.shape):
        raise SatgramError(f"it is {size_text(marks.shape)}, which is not the puzzle's size")
    return puzzle.picture(marks.cells)


def _clues(fields: dict[str, Any]) -> Puzzle:
    """Build a puzzle from the clues of an object in version 1, or of another program's object."""
    if "solutiongrid" in fields and "rows" not in fields and "columns" not in fields:
        goal = foreign.solution_grid(fields["solutiongrid"], BLACK_AND_WHITE)
        return replace(Puzzle.from_picture(goal), **_credits(fields))
    if "dims" in fields and "hints" in fields and "rows" not in fields:
        from satgram.formats.json.picross3d import puzzle_from

        return replace(puzzle_from(fields["dims"], fields["hints"]), **_credits(fields))
    axes, colours = _required(fields, AXES), _palette_map(fields)
    if "satgram" not in fields and all(isinstance(axis, list) and axis for axis in axes):
        if all(isinstance(clue, str) for clue in chain(*axes)):
            return replace(foreign.puzzle_of_strings(axes[0], axes[1], colours), **_credits(fields))
        axes = list(map(foreign.without_zeros, axes))
    axes += [fields["pillars"]] if "pillars" in fields else []
    palette = palette_from_map(colours)
    shape, clues, kind = clues_from_json(axes, palette)
    return Puzzle(shape, clues, palette, **_credits(fields), clue_kind=kind)


def _clues_of_a_kind(fields: dict[str, Any]) -> Puzzle:
    """Build a puzzle from the clues of an object in version 2, which may be of any kind."""
    clue_kind, sides = clue_kind_named(fields.get("kind", PLAIN.name)), fields.get("sides")
    if sides is None:
        hexagon, axes = None, _required(fields, AXES)
        axes += [fields["pillars"]] if "pillars" in fields else []
    else:
        hexagon = Hexagon(sides if isinstance(sides, list) else [])
        axes = _required(fields, _TRIDDLER_LINES)
    palette = palette_from_map(_palette_map(fields))
    shape, clues, kind = clues_from_json(axes, palette, clue_kind, hexagon)
    return Puzzle(shape, clues, palette, **_credits(fields), clue_kind=kind)


def _required(fields: dict[str, Any], names: Sequence[str]) -> list[Any]:
    """Return the values of these keys in a JSON object, and refuse an object that lacks one."""
    for name in names:
        if name not in fields:
            raise SatgramError(f'the JSON object has no "{name}"')
    return [fields[name] for name in names]


def _palette_map(fields: dict[str, Any]) -> dict[str, str]:
    if not isinstance(palette := fields.get("palette", {}), dict):
        raise SatgramError('"palette" is an object such as {"r": "#cc0000"}')
    return palette


def _credits(fields: dict[str, Any]) -> dict[str, Any]:
    """Return the credits of a JSON object as text, and refuse one that is no string or number."""
    credits = {}
    for name in filter(fields.__contains__, CREDITS):
        if not isinstance(fields[name], str | int | float):
            raise SatgramError(f"the {name} is not a string")
        credits[name] = well_formed(str(fields[name]))
    return credits
