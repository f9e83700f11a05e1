"""This module draws a cell that is split along a diagonal."""

from satgram.render.output.shapes import Face, Rect, filled
from satgram.render.split_inks import SplitInk

# This table gives each triangle's corners in the unit square, with its right angle first.
CORNERS = {
    "◢": ((1, 1), (0, 1), (1, 0)),
    "◣": ((0, 1), (0, 0), (1, 1)),
    "◤": ((0, 0), (1, 0), (0, 1)),
    "◥": ((1, 0), (1, 1), (0, 0)),
}


def triangle(shape: str, box: Rect) -> Face:
    """Return the half of a rectangle that a character such as ◢ depicts, in the same fill."""
    x, y, width, height, fill = box
    corners = [(x + across * width, y + down * height) for across, down in CORNERS[shape]]
    return filled(corners, fill)


def split_cell(split: SplitInk, box: Rect) -> list[Rect | Face]:
    """Return the two shapes that draw a split ink in a box: a rectangle, and a triangle on it."""
    return [box._replace(fill=split.behind), triangle(split.shape, box._replace(fill=split.colour))]
