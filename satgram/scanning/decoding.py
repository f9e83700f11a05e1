"""This module decodes an image and shrinks it to a useful size, in steps that heed the deadline."""

from __future__ import annotations

import io
import os
from math import ceil
from typing import TYPE_CHECKING, cast

from satgram.formats.source import NOT_A_PUZZLE, is_model, load, unpacked
from satgram.formats.table import StrPath
from satgram.images import image_in
from satgram.model.arrays import is_image
from satgram.model.deadline import Deadline
from satgram.model.errors import OutOfTimeError, SatgramError, WrongTypeError
from satgram.model.pixels import on_white, reporting_damage

if TYPE_CHECKING:
    from PIL.Image import Image

# A larger image is shrunk by a whole factor, to no fewer pixels than this.
USEFUL_PIXELS = 5_000_000
# These limits are in pixels. OpenCV can warp nothing that is much longer.
LEAST_SIDE, LONGEST_SIDE = 32, 30_000
# This many bytes are decoded at once. In a PNG they can hold a thousand times as many.
CHUNK_BYTES = 8192
STEP_ROWS = 128  # This many rows of the shrunk image are made between checks of the deadline.


class _TimedFile(io.BytesIO):
    """A _TimedFile holds bytes, and raises OutOfTimeError if it is read after the deadline.

    Pillow decodes an image in one call, which only the file can interrupt.
    """

    def __init__(self, data: bytes, deadline: Deadline) -> None:
        super().__init__(data)
        self._deadline = deadline

    def read(self, size: int | None = -1, /) -> bytes:
        _check(self._deadline)
        return super().read(size)


def opened(image: StrPath | bytes | Image, deadline: Deadline) -> Image:
    """Open a path, bytes or a Pillow image as a new Pillow image, and refuse anything else.

    A file is not yet decoded. Decoding it after the deadline will raise OutOfTimeError.
    """
    if is_image(image):
        return cast("Image", image).copy()
    data = load(image) if isinstance(image, str | os.PathLike) else image
    if not isinstance(data, bytes):
        raise WrongTypeError("the image", "a path, bytes or a Pillow image", image)
    data = unpacked(data)
    if is_model(data):
        raise SatgramError(NOT_A_PUZZLE)
    if image_in(data) is None:
        raise SatgramError(
            "this is not a PNG, JPEG, GIF, WebP, BMP or TIFF image, or its start is damaged; "
            "save a HEIC or PDF file as one of those first"
        )
    import PIL.Image

    with reporting_damage():
        timed = PIL.Image.open(_TimedFile(data, deadline))
    timed.decodermaxblock = CHUNK_BYTES
    return timed


def at_a_useful_size(image: Image, deadline: Deadline) -> Image:
    """Return the image upright, in RGB, and shrunk if it is very large. Refuse a tiny image."""
    if min(image.size) < LEAST_SIDE:
        raise SatgramError(
            f"the image is {image.width}x{image.height} pixels, too small to hold clues; "
            "`make` turns any picture into a puzzle"
        )
    if (factor := _excess(image)) > 1:
        # Only a JPEG can be decoded at a smaller size; other formats ignore this call.
        image.draft(None, (image.width // factor, image.height // factor))
    if (factor := _excess(image)) > 1:
        with reporting_damage():
            image = _shrunk(image, factor, deadline)
    return on_white(image)


def _shrunk(image: Image, factor: int, deadline: Deadline) -> Image:
    """Shrink an image by a whole factor, some rows at a time, and close the original."""
    import PIL.Image
    from PIL.ExifTags import Base

    image.load()
    small = PIL.Image.new("RGB", (ceil(image.width / factor), ceil(image.height / factor)))
    small.getexif()[Base.Orientation] = image.getexif().get(Base.Orientation, 1)
    for top in range(0, small.height, STEP_ROWS):
        _check(deadline)
        bottom = min(image.height, (top + STEP_ROWS) * factor)
        rows = image.crop((0, top * factor, image.width, bottom))
        # The whole image is turned later, so no part may be turned now.
        rows.getexif()[Base.Orientation] = 1
        small.paste(on_white(rows).reduce(factor), (0, top))
    image.close()
    return small


def _excess(image: Image) -> int:
    """Return the whole factor by which an image is too large, which is 0 or 1 if it is not."""
    by_area = int((image.width * image.height / USEFUL_PIXELS) ** 0.5)
    return max(by_area, ceil(max(image.size) / LONGEST_SIDE))


def _check(deadline: Deadline) -> None:
    if not deadline.seconds_left():
        raise OutOfTimeError("out of time before the image was decoded")
