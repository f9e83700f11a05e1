"""This module turns a grid into a formula for other programs, in memory or as DIMACS text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from satgram.logic.grid import Grid
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import SatgramError
from satgram.model.picture import UNDECIDED, Picture, size_text
from satgram.model.puzzle import Puzzle
from satgram.sat.encodings import check_memory, encoding_for, size_within_limit
from satgram.sat.export.cnf import Cnf, opening_lines
from satgram.sat.export.comments import Origin, comments_for
from satgram.sat.export.meanings import Group, Numbering
from satgram.sat.variables import Clause, Variables, clause_line

_PIECE_LENGTH = 2000  # A piece has so many lines, or so many literals of one long clause.


class Export:
    """An Export is a formula that has passed the limit on its size, and is not yet built.

    `describe` gives the puzzle as text with no white space, which `description_in` finds again.
    """

    def __init__(
        self,
        grid: Grid,
        describe: Callable[[Puzzle], str],
        origin: Origin,
        max_clauses: int,
        deadline: Deadline = NEVER,
    ) -> None:
        self._grid, self._describe, self._deadline = grid, describe, deadline
        self._origin = origin
        self._encoding = encoding_for(grid.puzzle, origin.encoding)
        self._size = size_within_limit(grid, self._encoding, max_clauses, deadline)
        self._blocked = b""

    def block(self, picture: Picture) -> None:
        """End the formula with the clause that rules out this picture."""
        puzzle = self._grid.puzzle
        if picture.shape != puzzle.shape:
            raise SatgramError(
                f"the picture to exclude is {size_text(picture.shape)}, "
                f"but the puzzle is {size_text(puzzle.shape)}"
            )
        if UNDECIDED in picture.cells or picture.palette != puzzle.palette:
            cause = "the picture to exclude needs one of the puzzle's colours in each cell"
            raise SatgramError(cause)
        self._blocked = picture.cells

    def built(self) -> Cnf:
        """Build the whole formula in memory, with all its clauses and comments."""
        check_memory(self._grid, self._size)
        variables = self._numbered_cells()
        remaining = self._clauses(variables)
        clauses: list[Clause] = []
        while piece := list(islice(remaining, _PIECE_LENGTH)):
            self._deadline.check()
            clauses += piece
        if self._blocked:
            clauses.append(variables.blocking(self._blocked))
        numbering = self._numbering_of(list(self._groups()))
        return Cnf(variables.count, clauses, list(self._comments(numbering)), numbering)

    def text(self) -> Iterator[str]:
        """Yield the formula as DIMACS text, in pieces, with little in memory at a time.

        DIMACS gives the number of clauses before them, so they are made twice.
        """
        variables = self._numbered_cells()
        count = sum(1 for _ in self._clauses(variables)) + bool(self._blocked)
        yield from _joined(opening_lines(self._comments(self.numbering()), variables.count, count))
        yield from _joined(map(clause_line, self._clauses(self._numbered_cells())))
        if self._blocked:
            for first in variables.cells[::_PIECE_LENGTH]:
                cells = variables.cells[first : first + _PIECE_LENGTH]
                yield "".join(f"{-literal} " for literal in variables.stating(self._blocked, cells))
            yield "0\n"

    def numbering(self) -> Numbering:
        """Return the numbering of the formula's variables, for one pass over them."""
        return self._numbering_of(self._groups())

    def _numbering_of(self, groups: Iterable[Group]) -> Numbering:
        return Numbering(self._grid.puzzle, groups, is_cumulative=self._encoding.cumulative)

    def _groups(self) -> Iterator[Group]:
        """Yield the variables of each line by their roles, without making any clause."""
        variables = self._numbered_cells()
        for line in self._grid.all_lines():
            self._deadline.check()
            roles = self._encoding.roles(self._grid, line)
            blocks = self._encoding.number_line(variables, line)
            yield from (Group(line, *pair) for pair in zip(roles, blocks, strict=True))

    def _numbered_cells(self) -> Variables:
        return Variables(self._grid, every_cell=True)

    def _clauses(self, variables: Variables) -> Iterator[Clause]:
        """Yield every clause but the blocking one, and number the start variables meanwhile."""
        yield from variables.clauses()
        for line in self._grid.all_lines():
            self._deadline.check()
            blocks = self._encoding.number_line(variables, line)
            clauses = self._encoding.encode_line(variables, line, blocks)
            yield from _simplified(clauses, variables.true)

    def _comments(self, numbering: Numbering) -> Iterator[str]:
        for comment in comments_for(numbering, self._describe(numbering.puzzle), self._origin):
            self._deadline.check()
            yield comment


def _simplified(clauses: Iterable[Clause], true: int) -> Iterator[Clause]:
    """Yield the clauses without their false constants, and leave out those that always hold."""
    for clause in clauses:
        if -true in clause:
            clause = [literal for literal in clause if literal != -true] or [-true]
        if true not in clause and -clause[0] not in clause:
            yield tuple(clause)


def _joined(lines: Iterator[str]) -> Iterator[str]:
    while piece := "".join(islice(lines, _PIECE_LENGTH)):
        yield piece
