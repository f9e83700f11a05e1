"""Opening image files: for pixel art that is a puzzle, and for pictures to make one from."""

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

PIXEL_ART_SIDE = 100  # an image with no more cells than this a side is taken as it is
SMALL_SIDE = 60  # such an image is meant pixel for pixel, even if its strokes are thick

_KINDS = ("PNG", "JPEG", "GIF", "WEBP", "PPM", "BMP", "TIFF")


def image_in(data: bytes) -> ImageFile | None:
    """The image in a file, with only its header read; None if the file is something else."""
    # Text is by far the commonest input, and must not pay for loading Pillow.
    is_netpbm = data[:1] == b"P" and data[1:2] in b"123456" and data[2:3] in b" \t\r\n#"
    if not is_netpbm and b"\0" not in data[:1024]:
        return None
    from PIL import Image, UnidentifiedImageError

    with reporting_damage():
        try:
            image = Image.open(io.BytesIO(data), formats=_KINDS)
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
    return image.custom_mimetype == "image/x-portable-bitmap"


def unenlarged(image: Image) -> Image:
    """Undo an enlargement by a whole factor, which leaves runs of equal rows and columns."""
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
    """The rows that differ from the one above, or the columns that differ from the one before."""
    width, height = image.size
    previous = b""
    for at in range(height if vertical else width):
        line = image.crop((0, at, width, at + 1) if vertical else (at, 0, at + 1, height)).tobytes()
        if line != previous:
            yield at
        previous = line
