"""This module tells the cells that bear something drawn from those that only light has changed.

Light changes simply: across a cell it falls, or rises, or does each once. Pencil and crosses go up
and down, and a dot is darker than everything round it.

Each function takes the logarithms of brightness by row, column, and the pixel's row and column.
"""

import cv2
import numpy as np

from satgram.scanning.arrays import Floats

ZIGZAG, CROSSWISE_ZIGZAG = 0.015, 0.005  # the most that noise gives, in each of two directions
GRAIN = 0.005  # the least by which the usual pixel of pencil shading differs from those round it
SPOT = 0.08  # the least depth of a dot
CALMEST = 0.1  # the share of the cells that show how noisy the image is
OVER_NOISE, MOST_ALLOWANCE = 5, 2.5  # factors by which noise raises the limits above


def are_plain(cells: Floats) -> Floats:
    """The result is true for each cell on which nothing is drawn."""
    less, more = np.sort([_zigzag(cells), _zigzag(cells.swapaxes(2, 3))], axis=0)
    # Noise is about as many levels everywhere, and so it counts for more in the dark.
    brightness = np.exp(cells.mean(axis=(2, 3)))
    noise = np.quantile(more * brightness, CALMEST) / brightness
    allowance = np.clip(OVER_NOISE * noise / ZIGZAG, 1, MOST_ALLOWANCE)
    is_grainy = _grain(cells) > GRAIN * allowance
    is_rough = (more > ZIGZAG * allowance) & (less > CROSSWISE_ZIGZAG * allowance)
    has_a_spot = np.maximum(_spot_depth(cells), _spot_depth(-cells)) > SPOT
    is_shaded = is_grainy & (more > ZIGZAG)
    return np.asarray(~(is_rough | is_shaded | has_a_spot))


def _grain(cells: Floats) -> Floats:
    """A median filter keeps a shadow's edge and removes grain, so what it changes is grain."""
    each = np.ascontiguousarray(cells.reshape(-1, *cells.shape[2:]))
    medians = np.reshape([cv2.medianBlur(cell, 5) for cell in each], cells.shape)
    return np.asarray(np.median(abs(cells - medians), axis=(2, 3)))


def _zigzag(cells: Floats) -> Floats:
    """This is how far a cell's rows of pixels go up and down, beyond one peak or one trough."""
    steps = np.diff(cells, axis=3, prepend=cells[..., :1])
    rises, falls = (np.maximum(way, 0).cumsum(axis=3) for way in (steps, -steps))
    against_a_peak = falls + (rises[..., -1:] - rises)
    against_a_trough = rises + (falls[..., -1:] - falls)
    return np.asarray(np.minimum(against_a_peak, against_a_trough).min(axis=3).mean(axis=2))


def _spot_depth(cells: Floats) -> Floats:
    """This is the most by which a pixel is darker than something on every path to the rim."""
    levels = cells.copy()
    inner = np.s_[..., 1:-1, 1:-1]
    levels[inner] = np.inf
    for _ in range(cells.shape[2]):
        rows = np.minimum.reduce([levels[:, :, :-2], levels[:, :, 1:-1], levels[:, :, 2:]])
        lowest = np.minimum.reduce([rows[..., :-2], rows[..., 1:-1], rows[..., 2:]])
        levels[inner] = np.maximum(cells[inner], lowest)
    return np.asarray((levels - cells).max(axis=(2, 3)))
