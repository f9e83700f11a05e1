r"""The geometry of a triddler: triangular cells, with lines in three directions.

rows              top to bottom    each read left to right
backslash lines   left to right    each read upward, along \
slash lines       right to left    each read downward, along /
"""

from functools import cached_property
from math import prod, sqrt

from satgram.model.geometry import Cells, Crossing, Geometry, Line, Point
from satgram.model.hexagon import Hexagon

ROW_HEIGHT = sqrt(3) / 2
AXIS_NAMES = ("row", "backslash line", "slash line")


class Triddler(Geometry):
    """The triangle in column x of the box reaches from x to x + 2 half edges."""

    is_box = False
    axis_names = AXIS_NAMES
    position_names = ("cell", "cell", "cell")

    def __init__(self, shape: Hexagon) -> None:
        self._upper_left, b, c, d, self._upper_right, f = shape.sides
        super().__init__(shape, (self._upper_left + b, c + d, self._upper_right + f))

    @cached_property
    def outside(self) -> frozenset[int]:
        return frozenset(range(prod(self.shape))).difference(*self.line_cells[0])

    def points_up(self, cell: int) -> bool:
        y, x = divmod(cell, self.shape[0])
        return (x + y + self._upper_left) % 2 == 1

    def number_through(self, axis: int, cell: int) -> tuple[int, int]:
        return self._places[axis][cell]

    def line_name(self, line: Line) -> str:
        return f"{AXIS_NAMES[line.axis]} {line.number + 1}"

    def cell_name(self, cell: int) -> str:
        row, position = self.number_through(0, cell)
        return f"row {row + 1}, cell {position + 1}"

    def outline(self, cell: int) -> tuple[Point, ...]:
        y, x = divmod(cell, self.shape[0])
        left, top, bottom = x / 2, y * ROW_HEIGHT, (y + 1) * ROW_HEIGHT
        if self.points_up(cell):
            return (left + 0.5, top), (left + 1, bottom), (left, bottom)
        return (left, top), (left + 1, top), (left + 0.5, bottom)

    @cached_property
    def _places(self) -> list[dict[int, tuple[int, int]]]:
        return [
            {cell: (n, at) for n, cells in enumerate(lines) for at, cell in enumerate(cells)}
            for lines in self.line_cells
        ]

    def _row(self, y: int) -> range:
        def indent(corner: int) -> int:
            return corner - y - 1 if y < corner else y - corner

        width = self.shape[0]
        first, end = indent(self._upper_left), width - indent(self._upper_right)
        return range(y * width + first, y * width + end)

    def _cells_along(self, axis: int) -> tuple[Cells, ...]:
        rows = tuple(map(self._row, range(self.shape[1])))
        if axis == 0:
            return rows
        is_upward = axis == 1
        lines: list[list[int]] = [[] for _ in range(self.line_counts[axis])]
        for row in reversed(rows) if is_upward else rows:
            for cell in reversed(row):  # Both directions lead leftward.
                y, x = divmod(cell, self.shape[0])
                if is_upward:
                    lines[(x - y + self._upper_left) // 2].append(cell)
                else:
                    from_the_left = (x + y + 1 - self._upper_left) // 2
                    lines[-1 - from_the_left].append(cell)
        return tuple(map(tuple, lines))

    def _crossing(self, cells: Cells, axis: int) -> Crossing:
        numbers, positions = zip(*map(self._places[axis].__getitem__, cells), strict=True)
        return Crossing(axis, [self.first_lines[axis] + number for number in numbers], positions)
