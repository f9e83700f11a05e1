r"""A hexagon is the shape of a triddler.

   F          Its six sides are counted in edges of triangles, anticlockwise from the upper
A / ‾‾ \ E    left, and some may be 0. As a shape it is the (width, height) of the box around
B \ __ / D    it, whose columns are half an edge apart. So a picture is still rows of cells.
   C
"""

from collections.abc import Sequence
from typing import Any, Self

from satgram.model.errors import SatgramError


class Hexagon(tuple[int, ...]):
    """A Hexagon is a shape that equals only one with the same six sides, never a plain size."""

    sides: tuple[int, ...]

    def __new__(cls, sides: Sequence[int]) -> Self:
        if len(sides) != 6 or any(type(side) is not int or side < 0 for side in sides):
            raise SatgramError("a triddler has six sides, each a whole number from 0")
        a, b, c, d, e, f = sides
        if a + b != d + e or c + d != a + f:
            raise SatgramError(
                f"sides of {', '.join(map(str, sides))} do not close a hexagon: "
                "A + B must equal D + E, and C + D must equal A + F"
            )
        if 0 in (a + b, c + d, e + f):
            raise SatgramError("a triddler needs at least one line in each direction")
        shape = super().__new__(cls, (a + 2 * f + e - 1, a + b))
        shape.sides = tuple(sides)
        return shape

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hexagon) and self.sides == other.sides

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.sides)

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.sides,)

    def __repr__(self) -> str:
        return f"Hexagon({self.sides})"
