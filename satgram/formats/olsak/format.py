"""Olšák's .g: comments, perhaps a palette, then groups of clues between lines that start ":".

The groups are the rows and the columns, or after #t the six sides of a triddler.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from satgram.formats.common.clues import as_text, parse_clues, plain_clue
from satgram.formats.common.headings import check_direction
from satgram.formats.common.numbered import Numbered, not_used, on_line, split_lines
from satgram.formats.common.triddlers import from_groups, groups_of
from satgram.formats.olsak.inks import Keys, OlsakInks
from satgram.formats.typed.candidates import warned
from satgram.model.errors import SatgramError
from satgram.model.glued import GLUED
from satgram.model.hexagon import Hexagon
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural

# Other programs need a file with no closing line, so the top line says how the columns end.
_SIGNATURE = (
    r"A nonogram, (?:(?P<size>\d+ wide and \d+ high), )?"
    r"(?:ending in (?P<empty>\d{1,4}) empty columns?, )?written by satgram"
)
_AXES = ("rows", "columns")
_SIDES = tuple(f"side {letter}" for letter in "ABCDEF")


def read(text: str) -> Iterator[Puzzle]:
    lines = list(enumerate(split_lines(text), 1))
    marks = [index for index, (_, line) in enumerate(lines) if line.startswith(":")]
    inks = _palette(lines[: marks[0]] if marks else lines)
    names = _SIDES if inks.is_triddler else _AXES
    _check_headings([lines[mark] for mark in marks], inks.is_triddler)
    signature = re.fullmatch(_SIGNATURE, next(line.strip() for _, line in lines if line.strip()))
    if len(marks) == len(_AXES):
        lines = _with_empty_last_columns(lines, signature)
    bounds = [*marks, len(lines)][: len(names) + 1]
    groups = [
        parse_clues(
            lines[start + 1 : end], partial(inks.clue, axis=axis) if inks.swatches else plain_clue
        )
        for axis, (start, end) in enumerate(pairwise(bounds))
    ]
    if not inks.swatches:
        inks = OlsakInks(inks.is_triddler)
        inks.add("1", "#", "#000000", "")
    if inks.is_triddler:
        puzzle = inks.puzzle_in(*on_line(marks[0] + 1, from_groups, groups))
    else:
        rows, columns = groups
        shape = len(columns), len(rows)
        puzzle = inks.puzzle_in(shape, (rows, columns), kind=GLUED if inks.caps else None)
    if signature and signature["size"] not in (None, size := _size_of(puzzle)):
        cause = f"the top line says {signature['size']}, but the clues make it {size}"
        raise SatgramError(f"{cause}: each blank line among them is an empty clue", 1)
    # All around the groups is comment, but bare numbers there may be meant as clues.
    around = [*lines[: bounds[0]], *lines[bounds[-1] :]]
    yield warned(puzzle, not_used([line for line in around if re.fullmatch(r"\d[\d ]*", line[1])]))


def skipped(text: str) -> set[str]:
    lines = text.split("\n")
    notes = (line for line in lines if re.match(r"\s*[^\W\d]{2}|#(?![dDtT])", line))
    return {line for line in notes if not re.fullmatch(_SIGNATURE, line)}


def write(puzzles: Sequence[Puzzle]) -> str:
    """nonogrid needs #d below line 1, and no closing line. It reads no triddlers."""
    (puzzle,) = puzzles
    keys = Keys(puzzle)
    lines = ["#d", *keys.declarations()]
    if isinstance(puzzle.shape, Hexagon):
        for name, group in zip(_SIDES, groups_of(puzzle, puzzle.shape), strict=True):
            lines += [f": {name}", *map(keys.line, group)]
        return as_text(["A nonogram, written by satgram", "#t", *lines, ": end"])
    for name, clues in zip(_AXES, puzzle.clues, strict=True):
        lines += [f": {name}", *(keys.line(clue or ()) for clue in clues)]
    empty = next(count for count, line in enumerate(reversed(lines)) if line)
    ending = f"ending in {plural(empty, 'empty column')}, " if empty else ""
    return as_text([f"A nonogram, {_size_of(puzzle)}, {ending}written by satgram", *lines])


def _size_of(puzzle: Puzzle) -> str:
    return f"{puzzle.width} wide and {puzzle.height} high"


def _with_empty_last_columns(
    lines: list[Numbered], signature: re.Match[str] | None
) -> list[Numbered]:
    """With no closing line, a blank line at the end may be an empty column or an editor's."""
    end = max(number for number, line in lines if line.strip())
    if signature and signature["size"]:
        return lines[:end] + [(end, "")] * int(signature["empty"] or 0)
    if lines[end:] and not signature:
        cause = "this blank line may be an empty column: put a line : end below the last column"
        raise SatgramError(cause, end + 1)
    return lines


def _check_headings(headings: Sequence[Numbered], is_triddler: bool) -> None:
    if is_triddler:
        if len(headings) < len(_SIDES):
            cause = "#t marks a triddler, so a line that starts with : must open each of six sides"
            raise SatgramError(cause, headings[-1][0] if headings else None)
        return
    if len(headings) < len(_AXES):
        raise SatgramError("a line that starts with : must open the rows, and another the columns")
    first, second, *_ = headings
    if "col" in first[1].lower() and "row" in second[1].lower():
        raise SatgramError("a .g file has its rows first, but this says columns", first[0])
    check_direction(*first)
    check_direction(*second)


def _palette(lines: Sequence[Numbered]) -> OlsakInks:
    inks = OlsakInks(is_triddler=any(line[:2].lower() == "#t" for _, line in lines))
    opening = None
    for number, line in lines:
        if line[:2].lower() == "#d":
            opening = number
        elif opening and (match := re.fullmatch(r"(\S):(.)\s*(\S+)(.*)", line.strip())):
            on_line(number, inks.add, *match.groups())
    if inks.is_triddler and inks.caps:
        raise SatgramError("a triddler cannot have glued triangles", opening)
    on_line(opening, inks.check_caps)
    return inks
