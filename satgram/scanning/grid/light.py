"""This module follows the colour of the paper across a page, as the light changes.

Colours are logarithms, so that a difference is a ratio, and is the same in shade as in light.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from satgram.scanning.arrays import Values

BLACK = 30  # These levels are added before the logarithm, or noise in the dark would be contrast.
SAME_PAPER = 0.15  # Paper differs by less than this from the paper near it.
NEAREST = 9  # Known paper affects the estimate of the paper up to this many cells away.


def paper_under(grounds: Values, seeds: Sequence[int]) -> Values:
    """Estimate the paper's colour under every cell, given each cell's colour by row and column.

    The paper spreads from the cells that are numbered in `seeds`, by small steps in colour.
    """
    is_paper = np.zeros(grounds.shape[:2], bool)
    is_paper.flat[list(seeds)] = True
    while True:
        paper = _spread(grounds, is_paper)
        joining = (size_of(grounds - paper) < SAME_PAPER) & ~is_paper
        if not joining.any():
            return paper
        is_paper |= joining


def size_of(differences: Values) -> Values:
    """Return the size of each difference in colour, as the root mean square of its channels."""
    return np.asarray(np.sqrt(np.einsum("...c,...c", differences, differences) / 3))


def _spread(colours: Values, is_known: Values) -> Values:
    """Return, for every cell, a mean of the known colours that strongly favours the nearest."""
    y, x = np.ogrid[-NEAREST : NEAREST + 1, -NEAREST : NEAREST + 1]
    weights = (1.0 + x**2 + y**2) ** -3
    known = np.dstack([colours, np.ones(is_known.shape)]) * is_known[..., None]
    sums = cv2.filter2D(known, -1, weights, borderType=cv2.BORDER_CONSTANT)
    # This term serves the cells that have no known colour near them.
    sums += weights.min() * known[is_known].mean(axis=0)
    return np.asarray(sums[..., :3] / sums[..., 3:])
