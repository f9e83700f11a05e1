"""This module writes the comments of a DIMACS file, and finds the puzzle in them again.

drat-trim takes any word that starts with "cnf" for the header, even in a comment, so no comment
has such a word. Comments are kept under 1,000 characters, except for `c p show`: CryptoMiniSat and
the model counters that are built on it refuse a second such line.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from satgram import __version__
from satgram.logic.line import positions
from satgram.model.errors import SatgramError
from satgram.model.picture import size_text
from satgram.model.puzzle import Puzzle
from satgram.sat.encodings import encoding_for
from satgram.sat.export.meanings import Numbering
from satgram.sat.settings import EncodingName

VERSION_COMMENT = "satgram dimacs 2"
_FIRST_VERSION_COMMENT = "satgram cnf 1"
_PUZZLE_COMMENT = "puzzle "
_OPTIONS_COMMENT = "options "
_CHARACTERS_A_COMMENT = 900
_NUMBERS_A_COMMENT = 100
_LONGEST_TITLE = 70  # Escapes can make each character twelve times as long.


class Origin(NamedTuple):
    """An Origin holds the options with which a formula was made."""

    encoding: EncodingName
    presolve: bool
    uniqueness: bool
    exclude: bool


def comments_for(numbering: Numbering, description: str, origin: Origin) -> Iterator[str]:
    """Yield a formula's comments. The `description` is its puzzle, as text with no white space."""
    puzzle = numbering.puzzle
    yield VERSION_COMMENT
    yield f"version {__version__}"
    yield _OPTIONS_COMMENT + _spaced(f"{n}={v}".lower() for n, v in origin._asdict().items())
    if puzzle.title:
        # JSON escapes line breaks and control codes, so a title cannot leave its comment.
        yield "title " + json.dumps(puzzle.title[:_LONGEST_TITLE]).replace(" cnf", " \\u0063nf")
    for piece in in_runs(description, _CHARACTERS_A_COMMENT):
        yield f"{_PUZZLE_COMMENT}|{piece}"
    yield f"size {size_text(puzzle.shape)}"
    yield _about_cells(puzzle)
    yield f"encoding {origin.encoding}"
    yield f"variable {numbering.true} is always true"
    yield from encoding_for(puzzle, origin.encoding).legend
    for line, (edge, thing, number), block in numbering.groups:
        name = puzzle.geometry.line_name(puzzle.lines[line])
        places = [at + 1 for at in positions(block.numbered)]
        firsts = block.variables[::_NUMBERS_A_COMMENT]
        for first, run in zip(firsts, in_runs(places, _NUMBERS_A_COMMENT), strict=True):
            yield f"{edge} {first}: {name}, {thing} {number}: {_spaced(run)}"
    yield f"p show {' '.join(map(_spaced, in_runs(range(1, numbering.true), 2000)))} 0"


def description_in(cnf: str) -> str:
    """Return the text of the puzzle that the comments of a DIMACS file hold."""
    comments = _comments_in(cnf)
    parts = [c.removeprefix(_PUZZLE_COMMENT) for c in comments if c.startswith(_PUZZLE_COMMENT)]
    if parts and VERSION_COMMENT in comments:
        return "".join(part.removeprefix("|") for part in parts)
    if parts and _FIRST_VERSION_COMMENT in comments:
        return parts[0]
    raise SatgramError(f"the comments that `encode` writes ('c {VERSION_COMMENT}') are missing")


def blocks_a_solution(cnf: str) -> bool:
    """Say whether the comments of a DIMACS file show that it is a formula of uniqueness."""
    options = (comment for comment in _comments_in(cnf) if comment.startswith(_OPTIONS_COMMENT))
    return "uniqueness=true" in next(options, "").split()


def in_runs(items: Sequence[object], length: int) -> Iterator[Sequence[object]]:
    return (items[start : start + length] for start in range(0, len(items), length))


def _comments_in(cnf: str) -> list[str]:
    return [line[2:].strip() for line in cnf.splitlines() if line.startswith("c ")]


def _about_cells(puzzle: Puzzle) -> str:
    """Return the comment that explains the variables of the cells."""
    numbering = "variable i + 1 is true if it is filled"
    if puzzle.inks > 1:
        symbols = " ".join(symbol for symbol, _ in puzzle.palette)
        numbering = f"variable {puzzle.inks + 1} * i + k + 1 gives it colour k of {symbols}"
    rows = "row by row"
    if puzzle.geometry.outside:
        rows += f" in the {size_text(tuple(puzzle.shape))} box around the grid"
    return f"cell i, counted from 0 {rows}: {numbering}"


def _spaced(numbers: Iterable[object]) -> str:
    return " ".join(map(str, numbers))
