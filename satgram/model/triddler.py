r"""A triddler is a grid of triangular cells, with lines in three directions.

rows              top to bottom    each read left to right
backslash lines   left to right    each read upward, along \
slash lines       right to left    each read downward, along /
"""

from array import array
from functools import cached_property
from math import prod, sqrt

from satgram.model.geometry import Cells, Crossing, Geometry, Line, Point
from satgram.model.hexagon import Hexagon
from satgram.model.kinds import Kind

ROW_HEIGHT = sqrt(3) / 2
AXIS_NAMES = ("row", "backslash line", "slash line")


class Triddler(Geometry):
    """A Triddler is the geometry of a hexagon of triangles, numbered within the box around it.

    The triangle in column x of that box reaches from x to x + 2 half edges.
    """

    is_box = False
    kind = Kind.TRIDDLER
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

    def neighbours(self, cell: int) -> list[int]:
        past_its_tip = cell - self.shape[0] if self.points_up(cell) else cell + self.shape[0]
        in_the_box = super().neighbours(cell)
        return [
            other for other in in_the_box if other != past_its_tip and other not in self.outside
        ]

    def number_through(self, axis: int, cell: int) -> tuple[int, int]:
        width = self.shape[0]
        y, x = divmod(cell, width)
        if axis == 0:
            number = y
        elif axis == 1:
            number = (x - y + self._upper_left) // 2
        else:
            from_the_left = (x + y + 1 - self._upper_left) // 2
            number = self.line_counts[axis] - 1 - from_the_left
        # Each step along a line changes either x or y by one, and never turns back.
        first_y, first_x = divmod(self.line_cells[axis][number][0], width)
        return number, abs(x - first_x) + abs(y - first_y)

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
        numbers = range(self.line_counts[axis])
        return tuple(self._slanted_line(rows, axis, number) for number in numbers)

    def _slanted_line(self, rows: tuple[range, ...], axis: int, number: int) -> Cells:
        """Return the cells of one slanted line of a triddler, in the order of its clue.

        Such a line crosses each row of the box in two neighbouring cells, from right to left.
        """
        width, height = self.shape
        if axis == 1:
            ys, stride = range(height)[::-1], width + 1
            left_at_top = 2 * number - self._upper_left
        else:
            ys, stride = range(height), width - 1
            from_the_left = self.line_counts[axis] - 1 - number
            left_at_top = 2 * from_the_left - 1 + self._upper_left
        cells = []
        for y in ys:
            left = left_at_top + y * stride
            if left + 1 in rows[y]:
                cells.append(left + 1)
            if left in rows[y]:
                cells.append(left)
        return tuple(cells)

    def _crossing(self, cells: Cells, axis: int) -> Crossing:
        places = [self.number_through(axis, cell) for cell in cells]
        first = self.first_lines[axis]
        # Lists of these would take several times the memory of arrays on a large triddler.
        lines = array("H", [first + number for number, _ in places])
        return Crossing(axis, lines, array("H", [position for _, position in places]))
