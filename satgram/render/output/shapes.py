"""The four shapes that every page is made of. The origin is top left, and y grows downward."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from satgram.model.palette import BLACK

GREY = "#808080"
SEAM = 0.02  # cells
CROSS_WEIGHT = 0.06


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str


class Rule(NamedTuple):
    """A straight line. Its square ends reach half its weight past the two points."""

    x1: float
    y1: float
    x2: float
    y2: float
    weight: float
    colour: str = BLACK


class Face(NamedTuple):
    """A filled polygon with an outline of this weight, or none if its colour is empty."""

    corners: tuple[tuple[float, float], ...]
    fill: str
    outline: str
    weight: float


class Text(NamedTuple):
    """One printable line. `y` is its baseline; `x` is its left end, or its middle if centred."""

    x: float
    y: float
    text: str
    size: float
    colour: str = BLACK
    bold: bool = False
    centred: bool = False
    downward: bool = False  # turned about (x, y), as on a spine; only PDF draws this


Primitive = Box | Rule | Face | Text


class Drawing(NamedTuple):
    """Shapes within a rectangle. Later ones cover earlier ones."""

    width: float
    height: float
    shapes: Sequence[Primitive]


def filled(corners: Sequence[tuple[float, float]], fill: str) -> Face:
    """SVG strokes it finely in its own colour, which hides the seam where it meets its like."""
    return Face(tuple(corners), fill, "", SEAM)


def cross(x: float, y: float, reach: float, colour: str) -> Iterator[Rule]:
    """The mark of a blank cell, around its middle."""
    for rise in (-reach, reach):
        yield Rule(x - reach, y + rise, x + reach, y - rise, CROSS_WEIGHT, colour)


def placed(drawing: Drawing, left: float, top: float, scale: float = 1) -> Iterator[Primitive]:
    """The drawing's shapes, scaled and then moved."""

    def point(x: float, y: float) -> tuple[float, float]:
        return left + x * scale, top + y * scale

    for shape in drawing.shapes:
        match shape:
            case Box(x, y, width, height, fill):
                yield Box(*point(x, y), width * scale, height * scale, fill)
            case Text(x, y, text, size, colour, bold, centred, downward):
                yield Text(*point(x, y), text, size * scale, colour, bold, centred, downward)
            case Rule(x1, y1, x2, y2, weight, colour):
                yield Rule(*point(x1, y1), *point(x2, y2), weight * scale, colour)
            case Face(corners, fill, outline, weight):
                yield Face(tuple(point(*at) for at in corners), fill, outline, weight * scale)


def flowed(panels: Sequence[Drawing], gap: float) -> Drawing:
    """Panels set like words in a paragraph, which comes out roughly square."""
    area = sum((panel.width + gap) * (panel.height + gap) for panel in panels)
    # Lines rarely fill up, so the measure is a little more than the side of the square.
    measure = max(1.15 * sqrt(area), *(panel.width for panel in panels))
    shapes: list[Primitive] = []
    x = y = width = height = 0.0
    for panel in panels:
        if x and x + panel.width > measure:
            x, y = 0, height + gap
        shapes += placed(panel, x, y)
        width, height = max(width, x + panel.width), max(height, y + panel.height)
        x += panel.width + gap
    return Drawing(width, height, shapes)
