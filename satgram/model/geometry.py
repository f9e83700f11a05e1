"""A geometry lists a grid's lines, the lines through each cell, and each cell's outline."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from math import prod
from typing import NamedTuple

from satgram.model.clue import Clue
from satgram.model.kinds import Kind
from satgram.model.picture import Shape

Cells = Sequence[int]  # A line's cells are in the order of its clue.
Point = tuple[float, float]


class Line(NamedTuple):
    """A Line is a clue and its cells. Its `number` counts from 0 among the lines of its axis."""

    axis: int
    number: int
    clue: Clue | None
    cells: Cells


class Crossing(NamedTuple):
    """A Crossing gives, for each cell of a line, the line of another axis through that cell and the
    position of the cell in it.
    """

    axis: int
    lines: Sequence[int]
    positions: Sequence[int]


class Geometry(ABC):
    """A Geometry says how the cells of a grid form lines.

    Cells are numbered within the box of the `shape`, and the first axis is the rows of that box.

    Cells of the box that lie `outside` the geometry are in no line, and always blank.
    """

    is_box: bool  # Annealing, swaps, and edge and smile logic need a whole box.
    kind: Kind | None = None  # A box sets no puzzle apart.
    axis_names: tuple[str, ...]
    position_names: tuple[str, ...]  # Along a row, for instance, a position is a "column".

    def __init__(self, shape: Shape, line_counts: Sequence[int]) -> None:
        self.shape, self.line_counts = shape, line_counts
        # Each axis begins at one of these places among all lines. The last is their number.
        self.first_lines = tuple(accumulate(line_counts, initial=0))
        self._crossings: dict[int, list[Crossing]] = {}

    @cached_property
    def line_cells(self) -> tuple[tuple[Cells, ...], ...]:
        """List the cells of every line, by axis."""
        return tuple(map(self._cells_along, range(len(self.line_counts))))

    @cached_property
    def outside(self) -> frozenset[int]:
        return frozenset()

    @property
    def cells_inside(self) -> int:
        return prod(self.shape) - len(self.outside)

    @cached_property
    def inside(self) -> Sequence[int]:
        """List all the cells that lie in some line, in order."""
        cells = range(prod(self.shape))
        return [cell for cell in cells if cell not in self.outside] if self.outside else cells

    def neighbours(self, cell: int) -> list[int]:
        """Return the cells that share an edge with this one, or in 3D a face."""
        found = []
        step = 1
        for side in self.shape:
            position = cell // step % side
            if position > 0:
                found.append(cell - step)
            if position < side - 1:
                found.append(cell + step)
            step *= side
        return found

    def lines_through(self, cell: int) -> Iterator[tuple[int, int]]:
        """Yield each line through a cell, as its place among all lines and the cell's position in
        it.
        """
        for axis, first in enumerate(self.first_lines[:-1]):
            number, position = self.number_through(axis, cell)
            yield first + number, position

    def crossings(self, line: int) -> list[Crossing]:
        """Return, for each other axis, the lines that cross a line.

        They are found on first use, since finding them for all lines at once could pass a deadline.
        """
        if line not in self._crossings:
            axis = self.axis_of(line)
            cells = self.line_cells[axis][line - self.first_lines[axis]]
            others = [other for other in range(len(self.line_counts)) if other != axis]
            self._crossings[line] = [self._crossing(cells, other) for other in others]
        return self._crossings[line]

    def line_at(self, axis_name: str, index: int) -> int:
        """Turn a line's axis name and number from 1, as results give them, into its place among
        all.
        """
        return self.first_lines[self.axis_names.index(axis_name)] + index - 1

    def axis_of(self, line: int) -> int:
        return sum(line >= first for first in self.first_lines[1:])

    @abstractmethod
    def number_through(self, axis: int, cell: int) -> tuple[int, int]:
        """Return the number of the line along `axis` through a cell, and the position in it."""

    @abstractmethod
    def line_name(self, line: Line) -> str: ...

    @abstractmethod
    def cell_name(self, cell: int) -> str: ...

    @abstractmethod
    def outline(self, cell: int) -> tuple[Point, ...]:
        """Return the corners of a cell within its layer, clockwise. An edge is 1, and y grows
        downward.
        """

    @abstractmethod
    def _cells_along(self, axis: int) -> tuple[Cells, ...]: ...

    @abstractmethod
    def _crossing(self, cells: Cells, axis: int) -> Crossing: ...


def along(cells: bytes | bytearray, line: Cells) -> bytes | bytearray:
    """Return the colours that a picture has in the cells of one line."""
    if isinstance(line, range):
        return cells[line.start : line.stop : line.step]
    return bytes(map(cells.__getitem__, line))
