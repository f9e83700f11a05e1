"""This module says what each variable of an exported formula means, and finds a variable by that.

Lines, blocks, positions and coordinates are all counted from 1, as they are in results.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from satgram.logic.line import positions
from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError
from satgram.model.picture import cell_at, coordinates, size_text
from satgram.model.puzzle import Puzzle
from satgram.sat.variables import BlockVariables, Role

Meaning = dict[str, Any]


class Group(NamedTuple):
    """A Group holds the variables that have one role in one line, such as the start of block 2."""

    line: int
    role: Role
    variables: BlockVariables


class Numbering:
    """A Numbering knows the variables of one formula: the cells, `true`, and then the `groups`.

    If it `is_cumulative`, a group's variable means "at or before" its position, and else "at" it.
    Groups that come as an iterator serve one pass only, which spares a large export their memory.
    """

    def __init__(self, puzzle: Puzzle, groups: Iterable[Group], *, is_cumulative: bool) -> None:
        self.puzzle, self.groups, self.is_cumulative = puzzle, groups, is_cumulative
        self._colours = range(1, 2) if puzzle.inks == 1 else range(puzzle.inks + 1)
        self.true = puzzle.cell_count * len(self._colours) + 1

    def meanings(self) -> Iterator[Meaning]:
        """Yield the meaning of each variable in turn, as an object that JSON can hold."""
        puzzle, variable = self.puzzle, 0
        for cell in range(puzzle.cell_count):
            place = list(coordinates(puzzle.shape, cell))
            for colour in self._colours:
                variable += 1
                symbol = puzzle.palette[colour].symbol
                yield {"variable": variable, "means": "cell", "cell": place, "color": symbol}
        yield {"variable": self.true, "means": "true"}
        relation = "at or before" if self.is_cumulative else "at"
        for line, (means, thing, number), block in self.groups:
            axis, index, *_ = puzzle.lines[line]
            about = {"means": means, "axis": puzzle.geometry.axis_names[axis], "index": index + 1}
            about |= {"state": f"{thing} {number}"} if means == "state" else {thing: number}
            for at, variable in zip(positions(block.numbered), block.variables, strict=True):
                yield {"variable": variable, **about, "relation": relation, "position": at + 1}

    def cell(self, place: Sequence[int], color: int | str) -> int:
        """Return the literal which says that a cell has a colour, given by number or by symbol."""
        shape, symbols = self.puzzle.shape, [swatch.symbol for swatch in self.puzzle.palette]
        sides = tuple(reversed(shape))
        if len(place) != len(sides) or not all(
            1 <= at <= side for at, side in zip(place, sides, strict=True)
        ):
            raise SatgramError(f"a {size_text(shape)} puzzle has no cell {place}; count from 1")
        if color not in (*symbols, *range(len(symbols))):
            raise SatgramError(f"the colour {color!r} is not one of {' '.join(symbols)}")
        cell = int(cell_at(shape, place))
        colour = symbols.index(color) if isinstance(color, str) else int(color)
        if self.puzzle.inks == 1:
            return -(cell + 1) if colour == BLANK else cell + 1
        return cell * len(symbols) + colour + 1

    def start(self, axis: str, index: int, block: int, position: int) -> int:
        """Return the literal for the start of a line's block at a position, or a constant."""
        starts = self._starts.get((axis, index, block))
        if starts is None:
            raise SatgramError(f"the formula has no start of block {block} in {axis} {index}")
        at = int(position) - 1
        if self.is_cumulative:
            return starts.at_or_before(at, self.true)
        if at < 0 or not (starts.numbered >> at) & 1:
            return -self.true
        return starts.variables[(starts.numbered & ((1 << at) - 1)).bit_count()]

    @cached_property
    def _starts(self) -> dict[tuple[str, int, int], BlockVariables]:
        lines, names = self.puzzle.lines, self.puzzle.geometry.axis_names
        return {
            (names[lines[line].axis], lines[line].number + 1, role.number): variables
            for line, role, variables in self.groups
            if role.edge == "start"
        }
