"""The weights and colours of a figure's lines."""

from satgram.model.clue import BLANK
from satgram.model.palette import BLACK, Palette, contrasting
from satgram.render.output.shapes import GREY, Primitive, Rule

THIN = 0.035
BOLD = 0.1
BOLD_EVERY = 5
PALE = "#c4c4c4"


def bold_colour(palette: Palette) -> str:
    """Black lines would vanish on a dark background, and white ones on the paper beside it."""
    return BLACK if contrasting(palette[BLANK].rgb) == BLACK else PALE


def weight_and_colour(number: int, last: int, bold: str) -> tuple[float, str]:
    """Every fifth line and the last are bold."""
    return (THIN, GREY) if number % BOLD_EVERY and number != last else (BOLD, bold)


def rules_last(shapes: list[Primitive]) -> list[Primitive]:
    """No box may cover a line, nor a thin line cut a bold one."""
    return sorted(shapes, key=lambda shape: shape.weight if isinstance(shape, Rule) else 0)
