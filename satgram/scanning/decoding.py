"""From a file or an image to one of a useful size, in steps that heed the deadline."""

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

USEFUL_PIXELS = 5_000_000  # a larger image is shrunk by a whole factor, to no less than this
LEAST_SIDE, LONGEST_SIDE = 32, 30_000  # pixels; OpenCV can warp nothing much longer
BLOCK_BYTES = 8192  # that are decoded at once; in a PNG they can hold a thousand times as many
STEP_ROWS = 128  # of the shrunk image


class _TimedFile(io.BytesIO):
    """Pillow decodes an image in one call, which only the file can interrupt."""

    def __init__(self, data: bytes, deadline: Deadline) -> None:
        super().__init__(data)
        self._deadline = deadline

    def read(self, size: int | None = -1, /) -> bytes:
        _check(self._deadline)
        return super().read(size)


def opened(image: StrPath | bytes | Image, deadline: Deadline) -> Image:
    """A file is not yet decoded. That will raise OutOfTimeError after the deadline."""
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
    timed.decodermaxblock = BLOCK_BYTES
    return timed


def at_a_useful_size(image: Image, deadline: Deadline) -> Image:
    """Upright, and in RGB."""
    if min(image.size) < LEAST_SIDE:
        raise SatgramError(
            f"the image is {image.width}x{image.height} pixels, too small to hold clues; "
            "`make` turns any picture into a puzzle"
        )
    if (factor := _excess(image)) > 1:
        image.draft(None, (image.width // factor, image.height // factor))  # only JPEG can
    if (factor := _excess(image)) > 1:
        with reporting_damage():
            image = _shrunk(image, factor, deadline)
    return on_white(image)


def _shrunk(image: Image, factor: int, deadline: Deadline) -> Image:
    import PIL.Image
    from PIL.ExifTags import Base

    image.load()
    small = PIL.Image.new("RGB", (ceil(image.width / factor), ceil(image.height / factor)))
    small.getexif()[Base.Orientation] = image.getexif().get(Base.Orientation, 1)
    for top in range(0, small.height, STEP_ROWS):
        _check(deadline)
        bottom = min(image.height, (top + STEP_ROWS) * factor)
        rows = image.crop((0, top * factor, image.width, bottom))
        rows.getexif()[Base.Orientation] = 1  # the whole is turned, not each part
        small.paste(on_white(rows).reduce(factor), (0, top))
    image.close()
    return small


def _excess(image: Image) -> int:
    by_area = int((image.width * image.height / USEFUL_PIXELS) ** 0.5)
    return max(by_area, ceil(max(image.size) / LONGEST_SIDE))


def _check(deadline: Deadline) -> None:
    if not deadline.seconds_left():
        raise OutOfTimeError("out of time before the image was decoded")
