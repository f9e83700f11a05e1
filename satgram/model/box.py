"""This module defines the geometry of square cells: a rectangle, or a stack of them."""

from array import array
from math import prod

from satgram.model.geometry import Cells, Crossing, Geometry, Line, Point
from satgram.model.picture import Shape, coordinates

AXIS_NAMES = ("row", "column", "pillar")


def as_slice(cells: Cells) -> slice:
    """Return the cells of one line of a box as a slice, which indexes a picture's bytes."""
    assert isinstance(cells, range)
    return slice(cells.start, cells.stop, cells.step)


class Box(Geometry):
    """A Box is a grid of squares or cubes. Lines are ordered by axis, then by their first cell."""

    is_box = True
    position_names = ("column", "row", "layer")

    def __init__(self, shape: Shape) -> None:
        cells = prod(shape)
        super().__init__(shape, [cells // side for side in shape])
        self.axis_names = AXIS_NAMES[: len(shape)]

    def number_through(self, axis: int, cell: int) -> tuple[int, int]:
        step = prod(self.shape[:axis])
        slab, rest = divmod(cell, step * self.shape[axis])
        position, offset = divmod(rest, step)
        return slab * step + offset, position

    def line_name(self, line: Line) -> str:
        """Name a line in words: "row 4", "column 2 of layer 3" or "pillar at row 1, column 5"."""
        *layer, row, column = coordinates(self.shape, line.cells[0])
        if line.axis == 2:
            return f"pillar at row {row}, column {column}"
        name = f"{AXIS_NAMES[line.axis]} {column if line.axis else row}"
        return f"{name} of layer {layer[0]}" if layer else name

    def cell_name(self, cell: int) -> str:
        names = ("layer", "row", "column")[-len(self.shape) :]
        return ", ".join(map("{} {}".format, names, coordinates(self.shape, cell)))

    def outline(self, cell: int) -> tuple[Point, ...]:
        *_, y, x = coordinates(self.shape, cell)
        return (x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)

    def _cells_along(self, axis: int) -> tuple[Cells, ...]:
        side, step = self.shape[axis], prod(self.shape[:axis])
        return tuple(
            range(slab + offset, slab + offset + side * step, step)
            for slab in range(0, prod(self.shape), side * step)
            for offset in range(step)
        )

    def _crossing(self, cells: Cells, axis: int) -> Crossing:
        """Find the lines of another axis that cross a line, and the position at which each is
        crossed.

        In a box those lines are evenly spaced, and the position is the same for all.
        """
        number, position = self.number_through(axis, cells[0])
        step = self.number_through(axis, cells[1])[0] - number if len(cells) > 1 else 1
        first = self.first_lines[axis] + number
        lines = range(first, first + step * len(cells), step)
        return Crossing(axis, lines, array("H", [position]) * len(cells))
