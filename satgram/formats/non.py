"""This module reads and writes Simpson's .non: keys and values, and then one clue a line.

A .nonpack joins several puzzles with ====. A puzzle that keeps to the format is parsed here, in one
pass. Any other goes to `typed/labelled.py`, which guesses its layout or names its fault.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from satgram.formats.common.batches import Unread
from satgram.formats.common.clues import AXES, PLAIN_PARSER, as_text, clue_lines
from satgram.formats.common.inks import symbols_within
from satgram.formats.common.numbered import comments_in, filled_lines, pieces
from satgram.formats.typed.colours import NonColours
from satgram.formats.typed.credits import in_quotes, unquoted
from satgram.model.errors import SatgramError
from satgram.model.palette import BLACK
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_GOAL_DIGITS = bytes.maketrans(b"01", b"\0\1")
_WELL_FORMED = re.compile(
    r"""
    (?P<keys> (?: (?:catalogue|title|by|copyright|license) [ ] ".*" \n
                | (?:width|height) [ ] [1-9][0-9]{0,3} \n
                | color [ ] [a-z] [ ] \#[0-9a-fA-F]{6} \n
                | \n
              ){2,50}+ )
    (?P<first> rows|columns) \n (?P<first_clues> (?: [0-9][0-9a-z,]*+ \n ){1,2000}+ ) \n*+
    (?P<second> rows|columns) (?P<second_clues> (?: \n [0-9][0-9a-z,]*+ ){1,2000}+ )
    (?: \n++ goal [ ] "(?P<goal> [01a-z]++ )" )? \n*+
    """,
    re.VERBOSE,
)


def read(text: str) -> Iterator[Unread]:
    parts = pieces(text, r"(?m)^[ \t]*====+[ \t]*$\n?") if "====" in text else [(1, text)]
    for number, part in parts:
        if part.strip():
            yield Unread(number if part is not text else None, _puzzle, (part, number))


def _puzzle(text: str, first_line: int) -> Puzzle:
    if puzzle := well_formed_puzzle(text):
        return puzzle
    from satgram.formats.typed.labelled import labelled_puzzle

    return labelled_puzzle(text, first_line)


def skipped(text: str) -> set[str]:
    """Return the comments of a .non file, and its notes, such as a licence."""
    from satgram.formats.typed.outline import NOTES, parts_of

    parts = parts_of(list(filled_lines(text)), NonColours())
    return {f"{part.key} {part.value}" for part in parts if part.key in NOTES} | comments_in(text)


def write(puzzles: Sequence[Puzzle]) -> str:
    return "====\n".join(as_text(_lines(puzzle)) for puzzle in puzzles)


def well_formed_puzzle(text: str) -> Puzzle | None:
    """Parse a .non puzzle that keeps strictly to the format, or return None for any other.

    It must have each key once, both sizes, and just as many clues and goal cells as those call for.
    """
    if not (match := _WELL_FORMED.fullmatch(text)) or match["first"] == match["second"]:
        return None
    pairs = [line.split(" ", 1) for line in match["keys"].split("\n") if line]
    colours = [value for key, value in pairs if key == "color"]
    keys = {key: value for key, value in pairs if key != "color"}
    lists = {match[which]: match[f"{which}_clues"].split() for which in ("first", "second")}
    rows, columns, goal = lists["rows"], lists["columns"], match["goal"]
    if (
        len(keys) + len(colours) < len(pairs)
        or (keys.get("width"), keys.get("height")) != (str(len(columns)), str(len(rows)))
        or (goal and len(goal) != len(rows) * len(columns))
    ):
        return None
    title, author, copyright = (unquoted(keys.get(key, "")) for key in ("title", "by", "copyright"))
    with suppress(SatgramError):
        if colours or (goal and not goal.isdigit()):
            puzzle = _in_colour(rows, columns, goal, colours)
            return replace(puzzle, title=title, author=author, copyright=copyright)
        shape = (len(columns), len(rows))
        clues = PLAIN_PARSER.clues(rows), PLAIN_PARSER.clues(columns)
        picture = Picture(shape, goal.encode().translate(_GOAL_DIGITS)) if goal else None
        return Puzzle(shape, clues, title=title, author=author, copyright=copyright, goal=picture)
    return None


def _in_colour(rows: list[str], columns: list[str], goal: str | None, inks: list[str]) -> Puzzle:
    """Build a coloured puzzle from the clue lines, goal and `color` values of a .non file."""
    colours = NonColours()
    for declaration in inks:
        colours.add(declaration)
    clues = colours.parser().clues(rows + columns)
    cells = colours.goal(goal, clues) if goal else None
    return colours.puzzle(clues[: len(rows)], clues[len(rows) :], cells)


def _lines(puzzle: Puzzle) -> Iterator[str]:
    """Yield the lines of a puzzle's .non file."""
    credits = {"title": puzzle.title, "by": puzzle.author, "copyright": puzzle.copyright}
    for key, text in credits.items():
        if text:
            yield f"{key} {in_quotes(text)}"
    plain = puzzle.inks == 1 and puzzle.palette[1].rgb == BLACK
    letters = [] if plain else symbols_within(puzzle.palette, _LETTERS)
    for letter, (_, rgb) in zip(letters, puzzle.palette[1:], strict=False):
        yield f"color {letter} {rgb}"
    yield from (f"width {puzzle.width}", f"height {puzzle.height}")
    for axis, key in enumerate(AXES):
        yield from ("", key)
        yield from clue_lines(puzzle, axis, ",", suffixes=() if plain else ["", *letters])
    if puzzle.goal:
        symbols = ["0", *(letters or "1")]
        yield from ("", f'goal "{"".join([symbols[colour] for colour in puzzle.goal.cells])}"')
