"""This module reads and writes the game IDs of Pattern, in Simon Tatham's puzzle collection.

An ID is "WxH:", the columns, the rows, and perhaps a comma and the given cells.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from satgram.formats.common.clues import (
    PLAIN_PARSER,
    as_text,
    clue_lines,
    flat_puzzle,
    whole_number,
)
from satgram.formats.common.numbered import one_a_line, quoted
from satgram.formats.detect import TATHAM_LINK
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle

_LONGEST_SKIP = 25  # A "z" skips this many cells and, unlike the other letters, gives none.


def read(text: str) -> Iterator[Puzzle | SatgramError]:
    return one_a_line(text, _puzzle)


def write(puzzles: Sequence[Puzzle]) -> str:
    return as_text(map(_game_id, puzzles))


def _puzzle(line: str) -> Puzzle:
    """Parse a game ID, or a link that holds one, into its puzzle."""
    if link := re.match(TATHAM_LINK, line):
        from urllib.parse import unquote

        line = unquote(line[link.end() :])
    if not (match := re.fullmatch(r"(\d+)(?:[xX](\d+))?([:#])([^,]*)(?:,(.*))?", line)):
        raise SatgramError(f"{quoted(line)} is not a game ID, such as 2x1:1/1/2")
    if match[3] == "#":
        raise SatgramError(
            "this is a random seed, which only Tatham's Pattern can expand: "
            "open it there and copy the game ID from Game > Specific"
        )
    width, height = whole_number(match[1]), whole_number(match[2] or match[1])
    check_shape((width, height))
    if (count := match[4].count("/") + 1) != width + height:
        raise SatgramError(
            f"a {width}x{height} game ID needs {width + height} clues, but this has {count}"
        )
    clues = PLAIN_PARSER.clues(match[4].replace(".", " ").split("/"))
    puzzle = flat_puzzle(clues[width:], clues[:width])
    cells = _given_cells(match[5], puzzle.cell_count) if match[5] else b""
    return replace(puzzle, given=puzzle.picture(cells)) if set(cells) - {UNDECIDED} else puzzle


def _given_cells(letters: str, count: int) -> bytearray:
    """Decode the letters of a game ID into `count` cells, which are given or undecided.

    Each letter skips some cells and then gives one, filled in upper case and blank in lower.
    """
    if not (letters.isascii() and letters.isalpha()):
        raise SatgramError(f"the given cells are written in letters, not as {quoted(letters)}")
    cells = bytearray([UNDECIDED]) * count
    position = 0
    for letter in letters:
        skip = ord(letter.lower()) - ord("a")
        position += skip
        if position > count:
            break
        if skip < _LONGEST_SKIP and position < count:
            cells[position] = letter.isupper()
            position += 1
    if position != count:
        raise SatgramError(f"the letters after the comma do not cover exactly {count} cells")
    return cells


def _game_id(puzzle: Puzzle) -> str:
    fields = [*clue_lines(puzzle, 1, ".", ""), *clue_lines(puzzle, 0, ".", "")]
    given = f",{_letters(puzzle.given.cells)}" if puzzle.given else ""
    return f"{puzzle.width}x{puzzle.height}:{'/'.join(fields)}{given}"


def _letters(cells: bytes) -> str:
    """Encode a puzzle's given cells as the letters that end a game ID."""
    letters = []
    skipped = 0
    for colour in cells:
        if colour != UNDECIDED:
            letters.append(chr(ord("A" if colour else "a") + skipped))
            skipped = 0
        elif (skipped := skipped + 1) == _LONGEST_SKIP:
            letters.append("z")
            skipped = 0
    return "".join(letters) + (chr(ord("a") + skipped) if skipped else "")
