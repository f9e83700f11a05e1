"""Which cells make up the lines of a shape, for any number of axes."""

from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import NamedTuple

from satgram.model.clue import Clue
from satgram.model.picture import Shape, coordinates

AXIS_NAMES = ("row", "column", "pillar")


class Line(NamedTuple):
    """A clue and its cells. `number` counts from 0 among the lines of its axis."""

    axis: int
    number: int
    clue: Clue | None
    cells: range


@lru_cache(maxsize=16)
def line_cells(shape: Shape) -> tuple[tuple[range, ...], ...]:
    """The cells of every line, by axis. An axis's lines are ordered by their first cell."""
    axes = []
    for axis, side in enumerate(shape):
        step = prod(shape[:axis])
        axes.append(
            tuple(
                range(slab + offset, slab + offset + side * step, step)
                for slab in range(0, prod(shape), side * step)
                for offset in range(step)
            )
        )
    return tuple(axes)


@lru_cache(maxsize=16)
def first_lines(shape: Shape) -> tuple[int, ...]:
    """Where each axis begins among all the lines, and last their number."""
    return tuple(accumulate((prod(shape) // side for side in shape), initial=0))


def number_through(shape: Shape, axis: int, cell: int) -> tuple[int, int]:
    """The number of the line along `axis` through a cell, and the cell's position in it."""
    step = prod(shape[:axis])
    slab, rest = divmod(cell, step * shape[axis])
    position, offset = divmod(rest, step)
    return slab * step + offset, position


def along(cells: bytes | bytearray, line: range) -> bytes | bytearray:
    return cells[line.start : line.stop : line.step]


def line_name(shape: Shape, line: Line) -> str:
    """Such as "row 4", "column 2 of layer 3" or "pillar at row 1, column 5"."""
    *layer, row, column = coordinates(shape, line.cells.start)
    if line.axis == 2:
        return f"pillar at row {row}, column {column}"
    name = f"{AXIS_NAMES[line.axis]} {column if line.axis else row}"
    return f"{name} of layer {layer[0]}" if layer else name


def cell_name(shape: Shape, cell: int) -> str:
    names = ("layer", "row", "column")[-len(shape) :]
    return ", ".join(map("{} {}".format, names, coordinates(shape, cell)))
