"""This module defines the four shapes of which every page is made, and moves them about.

The origin is at the top left, and y grows downward.
"""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from satgram.model.palette import BLACK

GREY = "#808080"
SEAM = 0.02  # The stroke that hides a seam is this fraction of a cell wide.
CROSS_WEIGHT = 0.06


class Rect(NamedTuple):
    """A Rect is a filled rectangle whose top left corner is at (x, y)."""

    x: float
    y: float
    width: float
    height: float
    fill: str


class Stroke(NamedTuple):
    """A Stroke is a straight line. Its square ends reach half its weight past its two points."""

    x1: float
    y1: float
    x2: float
    y2: float
    weight: float
    colour: str = BLACK


class Face(NamedTuple):
    """A Face is a filled polygon. It has an outline of this `weight`, unless `outline` is ""."""

    corners: tuple[tuple[float, float], ...]
    fill: str
    outline: str
    weight: float


class Text(NamedTuple):
    """A Text is one printable line, whose baseline is at `y`.

    `x` is its left end, or its middle if it is `centred`. A `downward` text is turned about (x, y),
    as on a book's spine, and only PDF draws that turn.
    """

    x: float
    y: float
    text: str
    size: float
    colour: str = BLACK
    bold: bool = False
    centred: bool = False
    downward: bool = False


Primitive = Rect | Stroke | Face | Text


class Drawing(NamedTuple):
    """A Drawing holds shapes within a rectangle. Later shapes cover earlier ones."""

    width: float
    height: float
    shapes: Sequence[Primitive]


def filled(corners: Sequence[tuple[float, float]], fill: str) -> Face:
    """Return a filled polygon that has no outline.

    SVG strokes it finely in its own colour, which hides the seam where two such polygons meet.
    """
    return Face(tuple(corners), fill, "", SEAM)


def cross(x: float, y: float, reach: float, colour: str) -> Iterator[Stroke]:
    """Yield the two strokes of the cross that marks a blank cell, whose middle is at (x, y)."""
    for rise in (-reach, reach):
        yield Stroke(x - reach, y + rise, x + reach, y - rise, CROSS_WEIGHT, colour)


def placed(drawing: Drawing, left: float, top: float, scale: float = 1) -> Iterator[Primitive]:
    """Yield a drawing's shapes, scaled and then moved so that its origin is at (left, top)."""

    def point(x: float, y: float) -> tuple[float, float]:
        return left + x * scale, top + y * scale

    for shape in drawing.shapes:
        match shape:
            case Rect(x, y, width, height, fill):
                yield Rect(*point(x, y), width * scale, height * scale, fill)
            case Text(x, y, text, size, colour, bold, centred, downward):
                yield Text(*point(x, y), text, size * scale, colour, bold, centred, downward)
            case Stroke(x1, y1, x2, y2, weight, colour):
                yield Stroke(*point(x1, y1), *point(x2, y2), weight * scale, colour)
            case Face(corners, fill, outline, weight):
                yield Face(tuple(point(*at) for at in corners), fill, outline, weight * scale)


def flowed(panels: Sequence[Drawing], gap: float) -> Drawing:
    """Join panels into one roughly square drawing, in rows, like the words of a paragraph."""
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
