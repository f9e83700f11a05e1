"""This module reads and writes Olšák's .g files.

A file has comments, perhaps a palette, and then groups of clues between lines that start with a
colon. The groups are the rows and the columns, or after #t the six sides of a triddler.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from satgram.formats.common.clues import AXES, PLAIN_PARSER, as_text, size_in_words
from satgram.formats.common.headings import check_direction
from satgram.formats.common.numbered import Numbered, NumberedLines, not_used, on_line, split_lines
from satgram.formats.common.triddlers import from_groups, groups_of
from satgram.formats.olsak.inks import OlsakInks, keys_for
from satgram.formats.typed.candidates import warned
from satgram.model.errors import SatgramError
from satgram.model.glued import GLUED
from satgram.model.kinds import Kind
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural

# Other programs need a file with no closing line, so the top line says how the columns end.
_SIGNATURE = (
    r"A nonogram, (?:(?P<size>\d+ wide and \d+ high), )?"
    r"(?:ending in (?P<empty>\d{1,4}) empty columns?, )?written by satgram"
)
_SIDES = tuple(f"side {letter}" for letter in "ABCDEF")


def read(text: str) -> Iterator[Puzzle]:
    lines = list(enumerate(split_lines(text), 1))
    colons = [index for index, (_, line) in enumerate(lines) if line.startswith(":")]
    inks = _palette(lines[: colons[0]] if colons else lines)
    names = _SIDES if inks.is_triddler else AXES
    _check_headings([lines[at] for at in colons], inks.is_triddler)
    signature = re.fullmatch(_SIGNATURE, next(line.strip() for _, line in lines if line.strip()))
    if len(colons) == len(AXES):
        lines = _with_empty_last_columns(lines, signature)
    bounds = [*colons, len(lines)][: len(names) + 1]
    groups = []
    for axis, (start, end) in enumerate(pairwise(bounds)):
        parser = inks.parser(axis) if inks.swatches else PLAIN_PARSER
        groups.append(parser.numbered_clues(lines[start + 1 : end]))
    if not inks.swatches:
        inks = OlsakInks(inks.is_triddler)
        inks.add("1", "#", "#000000", "")
    if inks.is_triddler:
        puzzle = inks.puzzle_in(*on_line(colons[0] + 1, from_groups, groups))
    else:
        rows, columns = groups
        shape = len(columns), len(rows)
        puzzle = inks.puzzle_in(shape, (rows, columns), kind=GLUED if inks.caps else None)
    if signature and signature["size"] not in (None, size := size_in_words(puzzle)):
        cause = f"the top line says {signature['size']}, but the clues make it {size}"
        raise SatgramError(f"{cause}: each blank line among them is an empty clue", 1)
    # All around the groups is comment, but bare numbers there may be meant as clues.
    around = [*lines[: bounds[0]], *lines[bounds[-1] :]]
    yield warned(puzzle, not_used([line for line in around if re.fullmatch(r"\d[\d ]*", line[1])]))


def skipped(text: str) -> set[str]:
    """Return the lines of a .g file that are comments, less the top line that satgram writes."""
    lines = text.split("\n")
    notes = (line for line in lines if re.match(r"\s*[^\W\d]{2}|#(?![dDtT])", line))
    return {line for line in notes if not re.fullmatch(_SIGNATURE, line)}


def write(puzzles: Sequence[Puzzle]) -> str:
    (puzzle,) = puzzles
    return as_text(_WRITERS[puzzle.geometry.kind](puzzle))


def _grid_lines(puzzle: Puzzle) -> list[str]:
    """Return the lines of a flat puzzle's .g file.

    The solver nonogrid needs #d below line 1, and no closing line.
    """
    lines = _palette_and_clues(puzzle, AXES)
    empty = next(count for count, line in enumerate(reversed(lines)) if line)
    ending = f"ending in {plural(empty, 'empty column')}, " if empty else ""
    return [f"A nonogram, {size_in_words(puzzle)}, {ending}written by satgram", *lines]


def _triddler_lines(puzzle: Puzzle) -> list[str]:
    """Return the lines of a triddler's .g file.

    It has a closing line, since nonogrid, which needs none, reads no triddlers.
    """
    return ["A nonogram, written by satgram", "#t", *_palette_and_clues(puzzle, _SIDES), ": end"]


_WRITERS = {None: _grid_lines, Kind.TRIDDLER: _triddler_lines}


def _palette_and_clues(puzzle: Puzzle, names: Sequence[str]) -> list[str]:
    """Return the palette lines of a .g file, and each group of clues under one of the `names`."""
    keys = keys_for(puzzle)
    lines = ["#d", *keys.declarations()]
    for name, group in zip(names, groups_of(puzzle), strict=True):
        lines += [f": {name}", *(keys.line(clue or ()) for clue in group)]
    return lines


def _with_empty_last_columns(
    lines: list[Numbered], signature: re.Match[str] | None
) -> list[Numbered]:
    """Return the lines of an unclosed .g file with one blank line for each empty last column.

    A blank line at the end may be an empty column or an editor's. Satgram's top line decides that,
    and without it such a line is refused.
    """
    end = max(number for number, line in lines if line.strip())
    if signature and signature["size"]:
        return lines[:end] + [(end, "")] * int(signature["empty"] or 0)
    if lines[end:] and not signature:
        cause = "this blank line may be an empty column: put a line : end below the last column"
        raise SatgramError(cause, end + 1)
    return lines


def _check_headings(headings: NumberedLines, is_triddler: bool) -> None:
    """Refuse a .g file whose colon lines are too few, or name the wrong order or direction."""
    if is_triddler:
        if len(headings) < len(_SIDES):
            cause = "#t marks a triddler, so a line that starts with : must open each of six sides"
            raise SatgramError(cause, headings[-1][0] if headings else None)
        return
    if len(headings) < len(AXES):
        raise SatgramError("a line that starts with : must open the rows, and another the columns")
    first, second, *_ = headings
    if "col" in first[1].lower() and "row" in second[1].lower():
        raise SatgramError("a .g file has its rows first, but this says columns", first[0])
    check_direction(*first)
    check_direction(*second)


def _palette(lines: NumberedLines) -> OlsakInks:
    """Parse the lines above the clues of a .g file into its inks, noting whether it has #t."""
    inks = OlsakInks(is_triddler=any(line[:2].lower() == "#t" for _, line in lines))
    opening = None
    for number, line in lines:
        if line[:2].lower() == "#d":
            opening = number
        elif opening and (match := re.fullmatch(r"(\S):(.)\s*(\S+)(.*)", line.strip())):
            on_line(number, inks.add, match[1], match[2], match[3], match[4])
    if inks.is_triddler and inks.caps:
        raise SatgramError("a triddler cannot have glued triangles", opening)
    on_line(opening, inks.check_caps)
    return inks
