"""This module is the way into scanning. It imports OpenCV only once there is an image to read."""

from __future__ import annotations

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING

from satgram.formats.table import StrPath
from satgram.model.errors import SatgramError
from satgram.sat.settings import settings_from
from satgram.scanning.decoding import at_a_useful_size, opened
from satgram.scanning.result import Scan

if TYPE_CHECKING:
    from PIL.Image import Image

DEFAULT_BUDGET = 20.0  # A scan with no timeout stops after this many seconds.

NEEDS_THE_EXTRA = (
    "reading clues from an image needs the extra satgram[scan]: "
    'run pip install ".[scan]" in the folder of the source, or pip install opencv-python-headless'
)


def scan(image: StrPath | bytes | Image, *, timeout: float | None = None) -> Scan:
    """Read the clues in a photograph or a screenshot. This needs the extra `scan`.

    SatgramError is raised if no puzzle is found. Without a `timeout`, the testing and correcting of
    the reading stop after DEFAULT_BUDGET seconds, and leave it doubtful.
    """
    deadline = settings_from(DEFAULT_BUDGET if timeout is None else timeout).deadline
    try:
        whole = opened(image, deadline)
        if find_spec("cv2") is None:
            raise SatgramError(NEEDS_THE_EXTRA)
        import numpy as np

        from satgram.scanning.attempts import read_pixels

        return read_pixels(np.asarray(at_a_useful_size(whole, deadline)), deadline)
    except SatgramError as error:
        if isinstance(image, str | os.PathLike):
            error.source = os.fspath(image)
        raise
