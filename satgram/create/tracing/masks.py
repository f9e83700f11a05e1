"""This module shifts, shrinks and grows masks of cells, and finds their pieces."""

import numpy as np
from numpy.typing import NDArray

from satgram.create.tracing.colours import IntArray
from satgram.create.tracing.regions import Scalar, connected

Mask = NDArray[np.bool_]


def shifted(values: NDArray[Scalar], down: int, right: int) -> NDArray[Scalar]:
    """Return an array moved by these distances. What comes in from beyond its edge is zero."""
    (height, width), room = values.shape, max(abs(down), abs(right))
    moved = np.zeros((height + 2 * room, width + 2 * room), values.dtype)
    moved[room + down :, room + right :][:height, :width] = values
    return moved[room:, room:][:height, :width]


def grown(mask: Mask) -> Mask:
    """Return a mask with the eight cells around each of its cells added."""
    across = mask | shifted(mask, 0, 1) | shifted(mask, 0, -1)
    return across | shifted(across, 1, 0) | shifted(across, -1, 0)


def shrunk(mask: Mask) -> Mask:
    """Return the cells of a mask that have all their eight neighbours in it."""
    across = mask & shifted(mask, 0, 1) & shifted(mask, 0, -1)
    return across & shifted(across, 1, 0) & shifted(across, -1, 0)


def pieces_of(mask: Mask) -> IntArray:
    """Number the pieces of a mask from 1. Cells that touch at a corner are in one piece."""
    # At twice the size, a shift by one makes corners overlap, and leaves every gap open.
    doubled = mask.repeat(2, 0).repeat(2, 1)
    thickened = doubled | shifted(doubled, 0, 1)
    return connected(thickened.astype(np.uint8))[::2, 1::2]
