"""This module holds a formula in memory, as the library returns it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from satgram.sat.export.meanings import Meaning, Numbering
from satgram.sat.variables import Clause, clause_line


@dataclass(frozen=True)
class Cnf:
    """A Cnf is a formula in memory, whose models are the puzzle's solutions, one to one.

    Iterating over it gives its clauses, so python-sat takes it as it is. Lines, blocks, positions
    and coordinates are counted from 1.
    """

    variables: int
    clauses: list[Clause] = field(repr=False)
    comments: list[str] = field(repr=False)
    _numbering: Numbering = field(repr=False, compare=False)

    def cell(self, *place: int, color: int | str = 1) -> int:
        """Return the literal for "this cell has this colour".

        The place is a row and a column, or in 3D a layer, a row and a column. The colour is a
        number or a symbol of the palette.
        """
        return self._numbering.cell(place, color)

    def start(self, axis: str, index: int, block: int, position: int) -> int:
        """Return the literal for "this block of this line starts at this position".

        In the order encoding it means "at or before". If the formula leaves no choice, the literal
        is the variable that is always true, or its negation.
        """
        return self._numbering.start(axis, index, block, position)

    def meanings(self) -> list[Meaning]:
        """Return the meaning of each variable in turn, as an object that JSON can hold."""
        return list(self._numbering.meanings())

    def lines(self) -> Iterator[str]:
        """Yield the formula as DIMACS text, line by line."""
        yield from opening_lines(self.comments, self.variables, len(self.clauses))
        yield from map(clause_line, self.clauses)

    def __str__(self) -> str:
        return "".join(self.lines())

    def __iter__(self) -> Iterator[Clause]:
        return iter(self.clauses)

    def __len__(self) -> int:
        return len(self.clauses)


def opening_lines(comments: Iterable[str], variables: int, clauses: int) -> Iterator[str]:
    yield from (f"c {comment}\n" for comment in comments)
    yield f"p cnf {variables} {clauses}\n"
