"""This module writes a grid as DIMACS CNF, with comments from which a model can be read back.

drat-trim takes any word that starts with "cnf" for the header, even in a comment, so no comment
has such a word. Comments are kept under 1,000 characters, except for `c p show`: CryptoMiniSat and
the model counters that are built on it refuse a second such line.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from satgram.logic.grid import Grid
from satgram.logic.line import positions
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import SatgramError
from satgram.model.picture import UNDECIDED, Picture, size_text
from satgram.model.puzzle import Puzzle
from satgram.sat.encodings import check_memory, encoding_for, size_within_limit
from satgram.sat.variables import Clause, Variables

VERSION_COMMENT = "satgram dimacs 2"
_FIRST_VERSION_COMMENT = "satgram cnf 1"
_PUZZLE_COMMENT = "puzzle "
_CHARACTERS_A_COMMENT = 900
_NUMBERS_A_COMMENT = 100
_PIECE_LENGTH = 2000  # A piece has so many lines, or so many literals of one long clause.


@dataclass(frozen=True)
class Cnf:
    """A Cnf is a formula in memory, whose models are the puzzle's solutions, one to one."""

    variables: int
    clauses: list[Clause] = field(repr=False)
    comments: list[str] = field(repr=False)

    def lines(self) -> Iterator[str]:
        """Yield the formula as DIMACS text, line by line."""
        yield from _opening(self.comments, self.variables, len(self.clauses))
        yield from map(_clause_line, self.clauses)

    def __str__(self) -> str:
        return "".join(self.lines())


class Export:
    """An Export is a formula that has passed the limit on its size, and is not yet built.

    `describe` gives the puzzle as text with no white space, which `description_in` finds again.
    """

    def __init__(
        self,
        grid: Grid,
        describe: Callable[[Puzzle], str],
        encoding_name: str,
        exclude: Picture | None,
        max_clauses: int,
        deadline: Deadline = NEVER,
    ) -> None:
        self._grid, self._describe, self._deadline = grid, describe, deadline
        self._encoding_name = encoding_name
        self._encoding = encoding_for(grid.puzzle, encoding_name)
        self._size = size_within_limit(grid, self._encoding, max_clauses, deadline)
        self._excluded = None if exclude is None else _checked_exclusion(grid.puzzle, exclude)

    def built(self) -> Cnf:
        """Build the whole formula in memory, with all its clauses and comments."""
        check_memory(self._grid, self._size)
        variables = self._numbered_cells()
        remaining = self._clauses(variables)
        clauses: list[Clause] = []
        while piece := list(islice(remaining, _PIECE_LENGTH)):
            self._deadline.check()
            clauses += piece
        if self._excluded:
            clauses.append(variables.blocking(self._excluded))
        return Cnf(variables.count, clauses, list(self._comments()))

    def text(self) -> Iterator[str]:
        """Yield the formula as DIMACS text, in pieces, with little in memory at a time.

        DIMACS gives the number of clauses before them, so they are made twice.
        """
        variables = self._numbered_cells()
        count = sum(1 for _ in self._clauses(variables)) + bool(self._excluded)
        yield from _joined(_opening(self._comments(), variables.count, count))
        yield from _joined(map(_clause_line, self._clauses(self._numbered_cells())))
        if self._excluded:
            for cells in _in_runs(variables.cells, _PIECE_LENGTH):
                literals = variables.stating(self._excluded, cells)
                yield "".join(f"{-literal} " for literal in literals)
            yield "0\n"

    def _numbered_cells(self) -> Variables:
        return Variables(self._grid, every_cell=True)

    def _clauses(self, variables: Variables) -> Iterator[Clause]:
        """Yield every clause but the one that excludes a picture, and number the start variables
        too.
        """
        yield from variables.clauses()
        for line in self._grid.all_lines():
            blocks = self._encoding.number_line(variables, line)
            clauses = self._encoding.encode_line(variables, line, blocks)
            yield from _simplified(clauses, variables.true)

    def _comments(self) -> Iterator[str]:
        puzzle, variables = self._grid.puzzle, self._numbered_cells()
        yield from _about(puzzle, self._describe(puzzle))
        yield f"encoding {self._encoding_name}"
        yield f"variable {variables.true} is always true"
        yield f"start VARIABLE: LINE, block J {self._encoding.meaning} each position in turn"
        if puzzle.clue_kind.further_variables:
            yield puzzle.clue_kind.further_variables
        for index, line in enumerate(puzzle.lines):
            self._deadline.check()
            name = puzzle.geometry.line_name(line)
            roles = self._encoding.roles(self._grid, index)
            blocks = self._encoding.number_line(variables, index)
            for (edge, thing, number), block in zip(roles, blocks, strict=True):
                places = [at + 1 for at in positions(block.numbered)]
                firsts = block.variables[::_NUMBERS_A_COMMENT]
                for first, run in zip(firsts, _in_runs(places, _NUMBERS_A_COMMENT), strict=True):
                    yield f"{edge} {first}: {name}, {thing} {number}: {_spaced(run)}"
        runs_of_cell_variables = _in_runs(range(1, variables.true), _PIECE_LENGTH)
        yield f"p show {' '.join(map(_spaced, runs_of_cell_variables))} 0"


def description_in(cnf: str) -> str:
    """Return the text of the puzzle that the comments of a DIMACS file hold."""
    comments = [line[2:].strip() for line in cnf.splitlines() if line.startswith("c ")]
    parts = [c.removeprefix(_PUZZLE_COMMENT) for c in comments if c.startswith(_PUZZLE_COMMENT)]
    if parts and VERSION_COMMENT in comments:
        return "".join(part.removeprefix("|") for part in parts)
    if parts and _FIRST_VERSION_COMMENT in comments:
        return parts[0]
    raise SatgramError(f"the comments that `encode` writes ('c {VERSION_COMMENT}') are missing")


def _simplified(clauses: Iterable[Clause], true: int) -> Iterator[Clause]:
    """Yield the clauses without their false constants, and leave out those that always hold."""
    for clause in clauses:
        if -true in clause:
            clause = [literal for literal in clause if literal != -true] or [-true]
        if true not in clause and -clause[0] not in clause:
            yield tuple(clause)


def _opening(comments: Iterable[str], variables: int, clauses: int) -> Iterator[str]:
    yield from (f"c {comment}\n" for comment in comments)
    yield f"p cnf {variables} {clauses}\n"


def _clause_line(clause: Clause) -> str:
    return ("%d " * len(clause) + "0\n") % tuple(clause)  # This is twice as quick as joining.


def _joined(lines: Iterator[str]) -> Iterator[str]:
    while piece := "".join(islice(lines, _PIECE_LENGTH)):
        yield piece


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def _in_runs(numbers: Sequence[int], length: int) -> Iterator[Sequence[int]]:
    return (numbers[start : start + length] for start in range(0, len(numbers), length))


def _about(puzzle: Puzzle, description: str) -> list[str]:
    """Return a CNF's opening comments, which hold the puzzle and explain the cell variables."""
    starts = range(0, len(description), _CHARACTERS_A_COMMENT)
    numbering = "variable i + 1 is true if it is filled"
    if puzzle.inks > 1:
        symbols = " ".join(symbol for symbol, _ in puzzle.palette)
        numbering = f"variable {puzzle.inks + 1} * i + k + 1 gives it colour k of {symbols}"
    rows = "row by row"
    if puzzle.geometry.outside:
        rows += f" in the {size_text(tuple(puzzle.shape))} box around the grid"
    return [
        VERSION_COMMENT,
        *(f"{_PUZZLE_COMMENT}|{description[at : at + _CHARACTERS_A_COMMENT]}" for at in starts),
        f"size {size_text(puzzle.shape)}",
        f"cell i, counted from 0 {rows}: {numbering}",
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
