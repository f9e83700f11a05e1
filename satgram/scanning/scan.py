"""The way in: from a file or an image to pixels. OpenCV is needed only from there on."""

from __future__ import annotations

import os
from importlib.util import find_spec
from math import ceil
from typing import TYPE_CHECKING, cast

from satgram.formats.source import load, unpacked
from satgram.formats.table import StrPath
from satgram.images import image_in, on_white
from satgram.model.arrays import is_image
from satgram.model.errors import SatgramError, WrongTypeError
from satgram.sat.settings import settings_from
from satgram.scanning.result import Scan

if TYPE_CHECKING:
    from PIL.Image import Image

DEFAULT_BUDGET = 20.0  # seconds
USEFUL_PIXELS = 5_000_000  # a larger image is shrunk by a whole factor, to no less than this
LEAST_SIDE, LONGEST_SIDE = 32, 30_000  # pixels; OpenCV can warp nothing much longer

NEEDS_THE_EXTRA = (
    "reading clues from an image needs the extra satgram[scan]: "
    'run pip install ".[scan]" in the folder of the source, or pip install opencv-python-headless'
)


def scan(image: StrPath | bytes | Image, *, timeout: float | None = None) -> Scan:
    """Read the clues in a photograph or a screenshot. It needs the extra `scan`.

    Raises SatgramError if no puzzle is found. Without a `timeout`, testing and correcting the
    reading stops after DEFAULT_BUDGET seconds, and leaves it doubtful.
    """
    deadline = settings_from(DEFAULT_BUDGET if timeout is None else timeout).deadline
    try:
        opened = _opened(image)
        if find_spec("cv2") is None:
            raise SatgramError(NEEDS_THE_EXTRA)
        import numpy as np

        from satgram.scanning.reader import read_pixels

        return read_pixels(np.asarray(_at_a_useful_size(opened)), deadline)
    except SatgramError as error:
        if isinstance(image, str | os.PathLike):
            error.source = os.fspath(image)
        raise


def _opened(image: StrPath | bytes | Image) -> Image:
    if is_image(image):
        return cast("Image", image).copy()
    data = load(image) if isinstance(image, str | os.PathLike) else image
    if not isinstance(data, bytes):
        raise WrongTypeError("the image", "a path, bytes or a Pillow image", image)
    if (opened := image_in(unpacked(data))) is None:
        raise SatgramError(
            "this is not a PNG, JPEG, GIF or WebP image, or its start is damaged; "
            "save a HEIC, TIFF or PDF file as one of those first"
        )
    return opened


def _at_a_useful_size(image: Image) -> Image:
    if min(image.size) < LEAST_SIDE:
        raise SatgramError(
            f"the image is {image.width}x{image.height} pixels, too small to hold clues; "
            "`make` turns any picture into a puzzle"
        )
    if (factor := _excess(image)) > 1:
        image.draft(None, (image.width // factor, image.height // factor))  # only JPEG can
    upright = on_white(image)
    return upright.reduce(factor) if (factor := _excess(upright)) > 1 else upright


def _excess(image: Image) -> int:
    by_area = int((image.width * image.height / USEFUL_PIXELS) ** 0.5)
    return max(by_area, ceil(max(image.size) / LONGEST_SIDE))
