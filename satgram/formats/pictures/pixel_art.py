"""Finding the cells of pixel art, which may have been enlarged."""

from math import lcm

from PIL.Image import Image, Resampling

from satgram.images import PIXEL_ART_SIDE, unenlarged
from satgram.model.picture import Picture
from satgram.model.pixels import exact_picture, has_clear_pixels

LOSSY_FORMATS = ("JPEG", "MPO")  # whose colours are never exact


def size_in_cells(image: Image, opacity: Image | None) -> tuple[int, int]:
    """Of a flattened image. The edge of a white shape shows only in the opacity."""
    width, height = unenlarged(image).size
    if opacity is None or (width, height) == image.size:
        return width, height
    outline = unenlarged(opacity)
    return lcm(width, outline.width), lcm(height, outline.height)


def pixel_art(image: Image, opacity: Image | None, size: tuple[int, int]) -> Picture | None:
    """None if there are too many cells or colours. `size` is the size in cells."""
    if max(size) > PIXEL_ART_SIDE:
        return None
    opacity = opacity and opacity.resize(size, Resampling.NEAREST)
    cells = image.resize(size, Resampling.NEAREST)
    return exact_picture(cells, opacity if has_clear_pixels(opacity) else None)
