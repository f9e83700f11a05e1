"""The shapes of a cell that is split along a diagonal."""

from satgram.render.output.shapes import Box, Face, filled
from satgram.render.split_inks import Split

# A triangle's corners in the unit square, with its right angle first.
CORNERS = {
    "◢": ((1, 1), (0, 1), (1, 0)),
    "◣": ((0, 1), (0, 0), (1, 1)),
    "◤": ((0, 0), (1, 0), (0, 1)),
    "◥": ((1, 0), (1, 1), (0, 0)),
}


def triangle(shape: str, box: Box) -> Face:
    x, y, width, height, fill = box
    return filled(
        [(x + across * width, y + down * height) for across, down in CORNERS[shape]], fill
    )


def split_cell(split: Split, box: Box) -> list[Box | Face]:
    return [box._replace(fill=split.behind), triangle(split.shape, box._replace(fill=split.colour))]
