"""This module finds the cells of pixel art, which may have been enlarged."""

from math import lcm

from PIL.Image import Image, Resampling

from satgram.images import PIXEL_ART_SIDE, unenlarged
from satgram.model.picture import Picture
from satgram.model.pixels import exact_picture, has_clear_pixels

LOSSY_FORMATS = ("JPEG", "MPO")  # The colours of these formats are never exact.


def size_in_cells(image: Image, opacity: Image | None) -> tuple[int, int]:
    """Return the width and height that a flattened image had before it was enlarged.

    The opacity counts too, since only it shows the edge of a white shape.
    """
    width, height = unenlarged(image).size
    if opacity is None or (width, height) == image.size:
        return width, height
    outline = unenlarged(opacity)
    return lcm(width, outline.width), lcm(height, outline.height)


def pixel_art(image: Image, opacity: Image | None, size: tuple[int, int]) -> Picture | None:
    """Return an image as a picture of `size` cells, or None if it has too many cells or colours."""
    if max(size) > PIXEL_ART_SIDE:
        return None
    opacity = opacity and opacity.resize(size, Resampling.NEAREST)
    cells = image.resize(size, Resampling.NEAREST)
    return exact_picture(cells, opacity if has_clear_pixels(opacity) else None)
