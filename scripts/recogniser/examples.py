"""This module makes training examples: a patch, and what the network should say at each place."""

from pathlib import Path
from random import Random

import numpy as np

from satgram.scanning.digits.recogniser import STRIDE, USUAL_HEIGHT

from .camera import IGNORED, PATCH, photographed
from .glyphs import random_face
from .scenes import Scene

NO_DIGIT = 10
PLACES = PATCH // STRIDE
# This share of the patches lie on their side. The network must see no digits in them, or the wrong
# way up would look right.
SIDEWAYS_SHARE = 0.04


def example(seed: str, families: list[list[Path]]) -> tuple[np.ndarray, np.ndarray]:
    """Draw and spoil one patch of a random scene, and return its pixels and its digits' labels."""
    random = Random(seed)
    scene = Scene(random, random_face(random, families))
    pixels, labels = photographed(random, scene.draw(), scene.height)
    if random.random() < SIDEWAYS_SHARE:
        return np.rot90(pixels, random.choice((1, 3))).copy(), labels[:0]
    return pixels, labels


def targets(labels: np.ndarray) -> np.ndarray:
    """Return the six planes that the network should output for a patch with these labels.

    They hold the class, the x and y offsets, the logarithms of the height and of the width over the
    height, and `joined`.
    """
    planes = np.zeros((6, PLACES, PLACES), np.float32)
    planes[0] = NO_DIGIT
    if not len(labels):
        return planes
    x, y, height, width, digit, joined = labels.T[:, :, None, None]
    centres = np.arange(PLACES, dtype=np.float32) * STRIDE + 0.5
    dx, dy = np.broadcast_arrays(x - centres[None, None, :], y - centres[None, :, None])
    least = 0.55 * STRIDE  # The reach is at least this, so that every digit owns a place.
    reach_x, reach_y = np.maximum(least, 0.3 * width), np.maximum(least, 0.22 * height)
    distance = np.maximum(abs(dx) / reach_x, abs(dy) / reach_y)
    is_cut = (np.minimum(x, PATCH - x) < 0.4 * width) | (np.minimum(y, PATCH - y) < 0.4 * height)
    shape = (np.log(height / USUAL_HEIGHT), np.log(width / height))
    wanted = (np.where(is_cut, IGNORED, digit), dx / STRIDE, dy / STRIDE, *shape, joined)
    nearest = distance.argmin(axis=0)[None]
    for plane, values in zip(planes, wanted, strict=True):
        plane[:] = np.take_along_axis(np.broadcast_to(values, dx.shape), nearest, axis=0)[0]
    planes[0][distance.min(axis=0) > 1] = IGNORED
    planes[0][distance.min(axis=0) > 1.45] = NO_DIGIT
    return planes
