"""This module chooses the weights and colours of the lines in a figure."""

from satgram.model.clue import BLANK
from satgram.model.geometry import Point
from satgram.model.palette import BLACK, Palette, contrasting
from satgram.render.output.shapes import GREY, Primitive, Stroke

THIN = 0.035
BOLD = 0.1
BOLD_EVERY = 5
PALE = "#c4c4c4"


def bold_colour(palette: Palette) -> str:
    """Return the colour of a grid's bold lines: black on a light background, or else pale grey.

    Black lines would vanish on a dark background, and white ones on the paper beside it.
    """
    return BLACK if contrasting(palette[BLANK].rgb) == BLACK else PALE


def line_style(number: int, last: int, bold: str) -> tuple[float, str]:
    """Return the weight and colour of a grid line. Every fifth line and the last are bold."""
    return (THIN, GREY) if number % BOLD_EVERY and number != last else (BOLD, bold)


def divider(start: Point, end: Point) -> Stroke:
    """Return a thin, pale line to separate the numbers of a clue."""
    return Stroke(*start, *end, THIN, PALE)


def border(start: Point, end: Point) -> Stroke:
    """Return a bold, grey line for one side of the frame around an answer."""
    return Stroke(*start, *end, BOLD, GREY)


def strokes_last(shapes: list[Primitive]) -> list[Primitive]:
    """Reorder shapes so that no fill covers a line, and no thin line cuts a bold one."""
    return sorted(shapes, key=lambda shape: shape.weight if isinstance(shape, Stroke) else 0)
