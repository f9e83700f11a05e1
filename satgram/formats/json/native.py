"""JSON: satgram's own format, and the shapes that other programs give their puzzles."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from satgram.formats.common.clues import is_size_of
from satgram.formats.common.headings import axis_named
from satgram.formats.common.numbered import pieces, quoted, result_or_error
from satgram.formats.json.values import decode_json, without_repeats
from satgram.formats.table import CREDITS
from satgram.formats.typed.colours import NonColours
from satgram.formats.writing import longest_block
from satgram.kernel import COMPILED
from satgram.model.clue import BLANK
from satgram.model.clue_kind import PLAIN
from satgram.model.errors import LimitError, SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.json_clues import clue_kind_named, clues_from_json, layout_of
from satgram.model.limits import MAX_DIGITS
from satgram.model.palette import BLACK_AND_WHITE, Palette, palette_from_map, palette_to_map
from satgram.model.picture import UNDECIDED, Picture, picture_from_rows, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import well_formed

if COMPILED:
    from satgram.kernel.clue_lists import plain_clues

VERSION = 1
# A reader of version 1 ignores unknown keys, and would take another kind for an ordinary puzzle.
VERSION_WITH_KINDS = 2

_SIDES = ("width", "height", "depth")
_TRIDDLER_LINES = ("rows", "backslash_lines", "slash_lines")
_NATIVE_TYPES = {
    **dict.fromkeys(("satgram", "width", "height"), int),
    **dict.fromkeys(CREDITS, str),
    **dict.fromkeys(("rows", "columns", "goal"), list),
    "palette": dict,
}
# Other programs' names for our keys. Ours come first.
_SPELLINGS = {
    "rows": ("rows", "row", "ver"),
    "columns": ("columns", "cols", "column", "hor"),
    "title": ("title", "name"),
    "author": ("author", "by"),
}


def read(text: str) -> Iterator[Puzzle | SatgramError]:
    whole = result_or_error(None, decode_json, text, 1)
    if not isinstance(whole, SatgramError):
        yield from _puzzles(whole, None)
        return
    if not text.lstrip().startswith("{"):
        raise whole
    for line, record in pieces(text, r"\n(?=\{)"):
        if record.strip():
            value = result_or_error(line, decode_json, record.rstrip(), line)
            yield from [value] if isinstance(value, SatgramError) else _puzzles(value, line)


def skipped(text: str) -> set[str]:
    """The unknown keys. A palette's have only one character."""
    known = {*_NATIVE_TYPES, *_SIDES, *chain(*_SPELLINGS.values()), "pillars", "given"}
    known |= {"kind", "sides", "reveal", "picture", "marks", *_TRIDDLER_LINES}
    return {*re.findall(r'"(\w{2,})"\s*:', text)} - known


def write(puzzles: Sequence[Puzzle]) -> str:
    return "".join(json.dumps(to_json(puzzle)) + "\n" for puzzle in puzzles)


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle as a native JSON object."""
    fields: dict[str, Any] = {"satgram": VERSION}
    if puzzle.kinds or puzzle.reveal:
        fields["satgram"] = VERSION_WITH_KINDS
    fields.update((name, getattr(puzzle, name)) for name in CREDITS if getattr(puzzle, name))
    fields.update(layout_of(puzzle.shape, puzzle.clue_kind))
    if isinstance(puzzle.shape, Hexagon):
        for name, clues in zip(_TRIDDLER_LINES, puzzle.clues, strict=True):
            fields[name] = list(map(puzzle.clue_json, clues))
    else:
        fields.update(rows=puzzle.rows, columns=puzzle.columns)
    if pillars := puzzle.pillars:
        fields["pillars"] = pillars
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


def _puzzles(value: Any, line: int | None) -> Iterator[Puzzle | SatgramError]:
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            raise SatgramError('a JSON puzzle is an object with "rows" and "columns"', line)
        if puzzle := well_formed_puzzle(item):
            yield puzzle
        else:
            yield from (
                result_or_error(line, _puzzle, found) for found in _unwrapped(item) or [item]
            )


def well_formed_puzzle(item: dict[str, Any]) -> Puzzle | None:
    """A flat puzzle just as we write it, read directly. Anything else is left to `_puzzle`."""
    if not COMPILED or any(
        type(value) is not _NATIVE_TYPES.get(key) for key, value in item.items()
    ):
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


def _unwrapped(item: dict[str, Any]) -> list[dict[str, Any]]:
    """The objects that hold clues, however deep. They inherit the keys around them."""
    lists = [key for key, value in item.items() if isinstance(value, list)]
    if any(key.lower() in ("ver", "hor") or axis_named(key) is not None for key in lists):
        return [item]
    values = (v for value in item.values() for v in (value if isinstance(value, list) else [value]))
    inner = [found for value in values if isinstance(value, dict) for found in _unwrapped(value)]
    return [item | found for found in inner]


def _puzzle(item: dict[str, Any]) -> Puzzle:
    fields = _fields(item)
    version = fields.get("satgram", VERSION)
    if type(version) is not int or version not in (VERSION, VERSION_WITH_KINDS):
        raise SatgramError(
            f"this is version {quoted(version)} of satgram's format, "
            f"and only {VERSION} and {VERSION_WITH_KINDS} are known"
        )
    puzzle = _clues(fields) if version == VERSION else _clues_of_a_kind(fields)
    if longest_block(puzzle) >= 10**MAX_DIGITS:
        raise LimitError(f"a block's length is over the limit of {MAX_DIGITS} digits")
    for name, side in zip(_SIDES, (*puzzle.shape, 1), strict=False):
        if fields.get(name, side) not in (side, str(side)):
            raise SatgramError(
                f"the {name} is {quoted(fields[name])}, but the clues make it {side}"
            )
    extras: dict[str, Any] = {name: _text(fields.get(name, ""), name) for name in CREDITS}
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
        warnings.append(
            f'"size" is {quoted(size)}, but the clues make it {size_text(puzzle.shape)}'
        )
    if "content" in fields and "satgram" not in fields:
        extras.update(_content(fields["content"], puzzle))
    if "solutiongrid" in fields:
        extras["goal"] = _solution_grid(fields["solutiongrid"], puzzle.palette)
    for name in ("goal", "given"):
        if name in fields:
            try:
                extras[name] = picture_from_rows(fields[name], puzzle.palette)
            except SatgramError as error:
                raise type(error)(f'in "{name}", {error.cause}') from None
    if "satgram" in fields and "reveal" in fields:
        extras["reveal"] = _reveal(fields["reveal"])
    return replace(puzzle, **extras, warning="; ".join(warnings))


def _changed_lines(fields: dict[str, Any]) -> str:
    """Name the lines that a saved scan says were corrected, in brackets, if there are any."""
    with suppress(KeyError, TypeError):
        changed = [doubt for doubt in fields["doubts"] if doubt["read"] != doubt["clue"]]
        names = [f"{doubt['axis']} {doubt['index']}" for doubt in changed]
        return f" (changed: {', '.join(names)})" if names else ""
    return ""


def _reveal(fields: object) -> Picture:
    if not isinstance(fields, dict) or "picture" not in fields:
        raise SatgramError('"reveal" is an object with a "palette" and a "picture"')
    try:
        return picture_from_rows(fields["picture"], palette_from_map(_palette_map(fields)))
    except SatgramError as error:
        raise type(error)(f'in "reveal", {error.cause}') from None


def _marks(rows: Any, puzzle: Puzzle) -> Picture:
    marks = picture_from_rows(rows, puzzle.palette)
    if marks.shape != tuple(puzzle.shape):
        raise SatgramError(f"it is {size_text(marks.shape)}, which is not the puzzle's size")
    return puzzle.picture(marks.cells)


def _fields(item: dict[str, Any]) -> dict[str, Any]:
    """The object under our own keys, in lower case, less those that are null."""
    pairs = [(key.strip().lower(), value) for key, value in item.items() if value is not None]
    fields = without_repeats(pairs)
    for key, value in item.items():
        axis = axis_named(key)
        if axis is not None and type(value) is int and key.lower() in ("rows", "cols", "columns"):
            fields.setdefault(("height", "width")[axis], value)
        elif axis is not None and isinstance(value, list):
            spellings = _SPELLINGS[("rows", "columns")[axis]]
            if not any(isinstance(fields.get(spelling), list) for spelling in spellings):
                fields[spellings[0]] = value
    for name, spellings in _SPELLINGS.items():
        present = [key for key in spellings if key in fields]
        if name not in CREDITS:
            present = [key for key in present if isinstance(fields[key], list)]
            if any(fields[key] != fields[present[0]] for key in present):
                raise SatgramError(f"{' and '.join(present)} give different {name}")
        if present:
            fields[name] = fields[present[0]]
    return fields


def _clues(fields: dict[str, Any]) -> Puzzle:
    if "solutiongrid" in fields and "rows" not in fields and "columns" not in fields:
        return Puzzle.from_picture(_solution_grid(fields["solutiongrid"], BLACK_AND_WHITE))
    if "dims" in fields and "hints" in fields and "rows" not in fields:
        from satgram.formats.json.picross3d import puzzle_from

        return puzzle_from(fields["dims"], fields["hints"])
    axes, palette = _required(fields, ("rows", "columns")), _palette_map(fields)
    if "satgram" not in fields and all(isinstance(axis, list) and axis for axis in axes):
        if all(isinstance(clue, str) for axis in axes for clue in axis):
            return _from_strings(axes[0], axes[1], palette)
        axes = list(map(_without_zeros, axes))
    return Puzzle.from_clues(axes[0], axes[1], fields.get("pillars"), palette=palette)


def _clues_of_a_kind(fields: dict[str, Any]) -> Puzzle:
    clue_kind, sides = clue_kind_named(fields.get("kind", PLAIN.name)), fields.get("sides")
    if sides is None:
        hexagon, axes = None, _required(fields, ("rows", "columns"))
        axes += [fields["pillars"]] if "pillars" in fields else []
    else:
        hexagon = Hexagon(sides if isinstance(sides, list) else [])
        axes = _required(fields, _TRIDDLER_LINES)
    palette = palette_from_map(_palette_map(fields))
    shape, clues, kind = clues_from_json(axes, palette, clue_kind, hexagon)
    return Puzzle(shape, clues, palette, clue_kind=kind)


def _required(fields: dict[str, Any], names: Sequence[str]) -> list[Any]:
    for name in names:
        if name not in fields:
            raise SatgramError(f'the JSON object has no "{name}"')
    return [fields[name] for name in names]


def _palette_map(fields: dict[str, Any]) -> dict[str, str]:
    if not isinstance(palette := fields.get("palette", {}), dict):
        raise SatgramError('"palette" is an object such as {"r": "#cc0000"}')
    return palette


def _from_strings(rows: list[str], columns: list[str], palette: dict[str, str]) -> Puzzle:
    colours = NonColours()
    for symbol, rgb in palette_from_map(palette)[1:] if palette else ():
        colours.declare(symbol, symbol, rgb)
    return colours.puzzle(list(map(colours.clue, rows)), list(map(colours.clue, columns)))


def _without_zeros(clues: list[Any]) -> list[Any]:
    """Clues that are all equally long may be padded with zeros."""
    if not all(isinstance(clue, list) and len(clue) == len(clues[0]) for clue in clues):
        return clues
    return [[block for block in clue if block != 0] for clue in clues]


def _text(value: object, name: str) -> str:
    if not isinstance(value, str | int | float):
        raise SatgramError(f"the {name} is not a string")
    return well_formed(str(value))


def _content(marks: object, puzzle: Puzzle) -> dict[str, Picture]:
    """npm nonogram-solver's grid. A finished one is an answer, and so only a goal."""
    if not isinstance(marks, list) or any(mark not in (1, -1, 0) for mark in marks):
        raise SatgramError('"content" is a list of 1 (filled), -1 (blank) and 0 (undecided)')
    if len(marks) != puzzle.cell_count:
        raise SatgramError(f'"content" has {len(marks)} cells, not {puzzle.cell_count}')
    colours = {1: 1, -1: BLANK, 0: UNDECIDED}
    picture = puzzle.picture(bytes(colours[mark] for mark in marks))
    return {"goal" if all(marks) else "given": picture} if any(marks) else {}


def _solution_grid(grid: object, palette: Palette) -> Picture:
    if not isinstance(grid, list) or not all(
        isinstance(row, list) and all(cell in (0, 1) for cell in row) for row in grid
    ):
        raise SatgramError('"solutionGrid" is a list of rows of 0 and 1')
    rows = ["".join(palette[int(cell)].symbol for cell in row) for row in grid]
    return picture_from_rows(rows, palette)
