"""This module tells the cells that bear something drawn from those that only light has changed.

Light changes simply: across a cell it falls, or rises, or does each once. Pencil and crosses go up
and down, and a dot is darker than everything round it.

Each function takes the logarithms of brightness by row, column, and the pixel's row and column.
"""

import cv2
import numpy as np

from satgram.scanning.arrays import Values

# Noise alone gives at most these zigzags, in a cell's rougher and its calmer direction.
ZIGZAG, CROSSWISE_ZIGZAG = 0.015, 0.005
GRAIN = 0.005  # The usual pixel of pencil shading differs by more than this from those round it.
SPOT = 0.08  # A dot is deeper than this.
CALMEST = 0.1  # This share of the cells, the calmest, show how noisy the image is.
OVER_NOISE, MOST_ALLOWANCE = 5, 2.5  # Noise raises the limits above by these factors.


def are_plain(cells: Values) -> Values:
    """Tell for each cell whether nothing is drawn on it."""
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


def _grain(cells: Values) -> Values:
    """Return how grainy each cell is, as the amount by which a median filter changes it.

    That filter removes grain, but keeps a shadow's edge.
    """
    each = np.ascontiguousarray(cells.reshape(-1, *cells.shape[2:]))
    medians = np.reshape([cv2.medianBlur(cell, 5) for cell in each], cells.shape)
    return np.asarray(np.median(abs(cells - medians), axis=(2, 3)))


def _zigzag(cells: Values) -> Values:
    """Return how far each cell's rows of pixels go up and down, beyond one peak or one trough."""
    steps = np.diff(cells, axis=3, prepend=cells[..., :1])
    rises, falls = (np.maximum(way, 0).cumsum(axis=3) for way in (steps, -steps))
    against_a_peak = falls + (rises[..., -1:] - rises)
    against_a_trough = rises + (falls[..., -1:] - falls)
    return np.asarray(np.minimum(against_a_peak, against_a_trough).min(axis=3).mean(axis=2))


def _spot_depth(cells: Values) -> Values:
    """Return the depth of each cell's darkest enclosed spot.

    The depth is the most by which a pixel is darker than something on every path to the rim.
    """
    levels = cells.copy()
    inner = np.s_[..., 1:-1, 1:-1]
    levels[inner] = np.inf
    for _ in range(cells.shape[2]):
        rows = np.minimum.reduce([levels[:, :, :-2], levels[:, :, 1:-1], levels[:, :, 2:]])
        lowest = np.minimum.reduce([rows[..., :-2], rows[..., 1:-1], rows[..., 2:]])
        levels[inner] = np.maximum(cells[inner], lowest)
    return np.asarray((levels - cells).max(axis=(2, 3)))
