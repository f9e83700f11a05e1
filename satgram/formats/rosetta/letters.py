"""This module reads and writes Rosetta Code's letters, as in "AC 0 BA".

A line holds the clues of one axis. A word is a clue and a letter a block, from A for 1 to Z for 26.
"""

import re
from collections.abc import Iterator, Sequence

from satgram.formats.common.clues import as_text, lengths
from satgram.formats.common.numbered import quoted
from satgram.formats.detect import LETTERS_LINE
from satgram.formats.rosetta.pairs import AXIS_OF_LABEL, Half, paragraphs, puzzles_of
from satgram.model.clue import Clue, shared_block
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_SIDE, check_blocks
from satgram.model.puzzle import Puzzle

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_BLOCKS = {letter: shared_block(length, 1) for length, letter in enumerate(_ALPHABET, 1)}


def read(text: str) -> Iterator[Puzzle | SatgramError]:
    return puzzles_of(([_part(*line) for line in lines] for lines in paragraphs(text)), _axis)


def write(puzzles: Sequence[Puzzle]) -> str:
    return "\n".join(as_text(_line(puzzle, axis) for axis in (0, 1)) for puzzle in puzzles)


def _part(number: int, line: str) -> Half:
    """Classify a line as clues or a possible title, and take off any label such as "x ="."""
    label, mark, rest = line.replace(":", "=", 1).partition("=")
    if mark and (axis := AXIS_OF_LABEL.get(label.strip().lower())) is not None:
        return Half(number, rest, True, axis)
    return Half(number, line, bool(re.match(LETTERS_LINE, line)))


def _axis(line: str) -> list[Clue]:
    """Parse a line of words in letters into the clues of one axis."""
    line = line.strip(" \t,;").strip("\"'")
    fields = line.replace(";", ",").split(",")
    if len(fields) > 1 and any(len(field.split()) != 1 for field in fields):
        raise SatgramError("use one kind of separator between clues, and 0 for an empty clue")
    if "\t\t" in line:
        raise SatgramError("two tabs in a row may hide an empty clue: write 0 for one")
    words = " ".join(fields).split(maxsplit=MAX_SIDE)
    if len(words) > MAX_SIDE:
        raise LimitError(f"the puzzle is over the limit of {MAX_SIDE:,} cells a side")
    clues = [_clue(word) for word in words]
    if line not in (line.upper(), line.lower()):
        raise SatgramError(f"{quoted(line)} mixes upper and lower case, so it may not be clues")
    return clues


def _clue(word: str) -> Clue:
    if word in ("0", "[]", "[0]"):
        return ()
    if not (word.isascii() and word.isalpha()):
        raise SatgramError(f"{quoted(word)} is not a clue: use the letters A to Z, or 0 for none")
    check_blocks(len(word))
    return tuple(map(_BLOCKS.__getitem__, word.upper()))


def _line(puzzle: Puzzle, axis: int) -> str:
    """Write the clues of one axis of a puzzle as a line of words in letters."""
    words = ("".join(_ALPHABET[length - 1] for length in clue) for clue in lengths(puzzle, axis))
    return " ".join(word or "0" for word in words)
