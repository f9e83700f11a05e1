"""A grid as DIMACS CNF. The comments hold all that is needed to read a model back.

drat-trim takes any word that starts with "cnf" for the header, even in a comment, and has a fixed
buffer for a line. So no comment has such a word, and each is under 1,000 characters.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from satgram.formats import parse
from satgram.formats.native import to_json
from satgram.logic.grid import Grid
from satgram.logic.line import positions
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import SatgramError
from satgram.model.geometry import line_name
from satgram.model.picture import UNDECIDED, Picture, size_text
from satgram.model.puzzle import Puzzle
from satgram.sat.encodings import ENCODINGS, checked_size
from satgram.sat.variables import Clause, Variables

VERSION_COMMENT = "satgram dimacs 2"
_FIRST_VERSION_COMMENT = "satgram cnf 1"
_PUZZLE_COMMENT = "puzzle "
_CHARACTERS_A_COMMENT = 900
_NUMBERS_A_COMMENT = 100


@dataclass(frozen=True)
class Cnf:
    """A formula whose models are the puzzle's solutions, one to one."""

    variables: int
    clauses: list[Clause] = field(repr=False)
    comments: list[str] = field(repr=False)

    def lines(self) -> Iterator[str]:
        """The DIMACS text, line by line."""
        yield from (f"c {comment}\n" for comment in self.comments)
        yield f"p cnf {self.variables} {len(self.clauses)}\n"
        yield from (f"{' '.join(map(str, clause))} 0\n" for clause in self.clauses)

    def __str__(self) -> str:
        return "".join(self.lines())


def build_cnf(
    grid: Grid,
    encoding_name: str,
    exclude: Picture | None,
    max_clauses: int,
    deadline: Deadline = NEVER,
) -> Cnf:
    if encoding_name not in ENCODINGS:
        raise SatgramError(f"there is no encoding {encoding_name!r}; use {' or '.join(ENCODINGS)}")
    encoding, puzzle = ENCODINGS[encoding_name], grid.puzzle
    checked_size(grid, encoding, max_clauses)
    variables = Variables(grid, every_cell=True)
    true = variables.true
    comments = [*_header(puzzle), f"encoding {encoding_name}", f"variable {true} is always true"]
    comments.append(f"start VARIABLE: LINE, block J {encoding.meaning} each position in turn")
    clauses = list(variables.clauses())
    for index, line in enumerate(puzzle.lines):
        deadline.check()
        variable = variables.count + 1
        for clause in encoding.encode_line(variables, index):
            literals = [literal for literal in clause if literal != -true] or [-true]
            if true not in literals and -literals[0] not in literals[1:]:
                clauses.append(tuple(literals))
        for block, starts in enumerate(grid.starts()[index], 1):
            for places in _in_runs([at + 1 for at in positions(encoding.start_variables(starts))]):
                name = line_name(puzzle.shape, line)
                comments.append(f"start {variable}: {name}, block {block}: {' '.join(places)}")
                variable += len(places)
    if exclude is not None:
        clauses.append(variables.blocking(_checked_exclusion(puzzle, exclude)))
    comments += [f"p show {' '.join(shown)} 0" for shown in _in_runs(range(1, true))]
    return Cnf(variables.count, clauses, comments)


def puzzle_in(cnf: str) -> Puzzle:
    """The puzzle that the comments of a DIMACS file hold."""
    comments = [line[2:].strip() for line in cnf.splitlines() if line.startswith("c ")]
    parts = [c.removeprefix(_PUZZLE_COMMENT) for c in comments if c.startswith(_PUZZLE_COMMENT)]
    if parts and VERSION_COMMENT in comments:
        return parse("".join(part.removeprefix("|") for part in parts), format="json")[0]
    if parts and _FIRST_VERSION_COMMENT in comments:
        return parse(parts[0], format="json")[0]
    raise SatgramError(f"the comments that `encode` writes ('c {VERSION_COMMENT}') are missing")


def _in_runs(numbers: Sequence[int]) -> Iterator[list[str]]:
    for start in range(0, len(numbers), _NUMBERS_A_COMMENT):
        yield list(map(str, numbers[start : start + _NUMBERS_A_COMMENT]))


def _header(puzzle: Puzzle) -> list[str]:
    # JSON escapes line breaks and control codes, so a title cannot leave its comment.
    native = json.dumps(to_json(replace(puzzle, goal=None)), separators=(",", ":"))
    one_word = native.replace(" ", "\\u0020")
    starts = range(0, len(one_word), _CHARACTERS_A_COMMENT)
    numbering = "variable i + 1 is true if it is filled"
    if puzzle.inks > 1:
        symbols = " ".join(symbol for symbol, _ in puzzle.palette)
        numbering = f"variable {puzzle.inks + 1} * i + k + 1 gives it colour k of {symbols}"
    return [
        VERSION_COMMENT,
        *(f"{_PUZZLE_COMMENT}|{one_word[at : at + _CHARACTERS_A_COMMENT]}" for at in starts),
        f"size {size_text(puzzle.shape)}",
        f"cell i, counted from 0 row by row: {numbering}",
    ]


def _checked_exclusion(puzzle: Puzzle, picture: Picture) -> bytes:
    if picture.shape != puzzle.shape:
        raise SatgramError(
            f"the picture to exclude is {size_text(picture.shape)}, "
            f"but the puzzle is {size_text(puzzle.shape)}"
        )
    if UNDECIDED in picture.cells or picture.palette != puzzle.palette:
        raise SatgramError("the picture to exclude needs one of the puzzle's colours in each cell")
    return picture.cells
