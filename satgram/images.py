"""This module opens image files, and shrinks enlarged pixel art back to one pixel for each cell.

It serves pixel art that is a puzzle, pictures from which a puzzle is made, and images to scan.
"""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import chain
from math import gcd
from typing import TYPE_CHECKING

from satgram.model.errors import SatgramError
from satgram.model.limits import MAX_IMAGE_PIXELS
from satgram.model.pixels import reporting_damage

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

PIXEL_ART_SIDE = 100  # An image with at most this many cells on each side is taken as pixel art.
# An image with at most this many pixels on each side is meant pixel for pixel, even if all its
# strokes are two or three pixels thick.
SMALL_SIDE = 60

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "PPM", "BMP", "TIFF")


def image_in(data: bytes) -> ImageFile | None:
    """Open a file's bytes as an image and read only its header, or return None if it is no image.

    An image with too many pixels is refused, as is a TIFF or a PBM that would be read wrongly.
    """
    # Text is by far the commonest input, and must not pay for loading Pillow.
    is_netpbm = data[:1] == b"P" and data[1:2] in b"123456" and data[2:3] in b" \t\r\n#"
    if not is_netpbm and b"\0" not in data[:1024]:
        return None
    from PIL import Image, UnidentifiedImageError

    with reporting_damage():
        try:
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
        except (UnidentifiedImageError, ValueError):
            return None
        if image.width * image.height > MAX_IMAGE_PIXELS:
            raise Image.DecompressionBombError
    if image.format == "TIFF" and image.mode in ("I", "F"):
        raise SatgramError("the levels of this TIFF have no fixed white; save it as a PNG")
    if is_pbm(image) and data[1:2] == b"4":
        start, size = image.tile[0].offset, (image.width + 7) // 8 * image.height
        if data[start - 1 : start + 1] == b"\r\n" and len(data) > start + size:
            raise SatgramError("the PBM header ends in CR LF, so its pixels would be shifted")
    return image


def is_pbm(image: ImageFile) -> bool:
    """Tell whether an image came from a PBM file, which is Netpbm's black-and-white format."""
    return image.custom_mimetype == "image/x-portable-bitmap"


def unenlarged(image: Image) -> Image:
    """Shrink an image that was enlarged by a whole factor back to its original size.

    An enlargement shows in runs of equal rows and columns. An image without such runs is returned
    as it is, and so is one with over 256 colours, or a small one whose factor is under 4.
    """
    if image.getcolors(256) is None:
        return image
    factor = gcd(*image.size)
    for at in chain(_changes(image, vertical=True), _changes(image, vertical=False)):
        factor = gcd(factor, at)
        if factor == 1:
            return image
    if max(image.size) <= SMALL_SIDE and factor < 4:
        return image
    return image.reduce(factor)


def _changes(image: Image, *, vertical: bool) -> Iterator[int]:
    """Yield the index of each row of pixels that differs from the row before it.

    The first row counts too. Unless `vertical` is set, columns are compared in place of rows.
    """
    width, height = image.size
    previous = b""
    for at in range(height if vertical else width):
        line = image.crop((0, at, width, at + 1) if vertical else (at, 0, at + 1, height)).tobytes()
        if line != previous:
            yield at
        previous = line
