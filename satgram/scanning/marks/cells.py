"""This module tells whether each cell is plain, is covered with a colour, or bears a stroke.

Colours are logarithms, so that a difference is a ratio, and is the same in shade as in light.
"""

from typing import NamedTuple

import cv2
import numpy as np

from satgram.scanning.arrays import Values
from satgram.scanning.clues.location import Location

CELL = 20  # A cell is viewed at this many pixels a side.
# The inside of a cell is clear of thick lines, and its middle is clear of the neighbours' marks.
INSIDE, MIDDLE = slice(4, 16), slice(6, 14)
BLUR = 0.6  # A blur of this many pixels evens out noise and the grain of a pencil.
BLACK = 30  # These levels are added before the logarithm, or noise in the dark would be contrast.
LUMA = (0.3, 0.59, 0.11)

SAME_PAPER = 0.15  # Paper differs by less than this from the paper near it.
COVERED = 0.24  # A covered cell differs by more than this from paper.
STROKE = 0.15  # A stroke stands out by more than this in its cell.
# These are ratios of a cell's faint part to its strong part. A cell between them is in doubt.
EVEN, UNEVEN = 0.42, 0.3
ODD_CELLS = 0.02  # A cursor or a glint may take this share of the cells.
NEAREST = 9  # Known paper affects the estimate of the paper up to this many cells away.


class Appearance(NamedTuple):
    """An Appearance says which cells are darker than paper, are lighter, or bear a stroke.

    Each field holds a truth value by row and column. A cell in doubt has none of the three.
    """

    darker: Values
    lighter: Values
    stroked: Values


class CellColours:
    """CellColours holds the pixels inside each cell of the grid, and compares them with paper."""

    def __init__(self, location: Location) -> None:
        height, width = map(len, location.tracks)
        view = location.page.view(location.grid, CELL).astype(np.float32)
        levels = cv2.GaussianBlur(np.log(view + BLACK), (0, 0), BLUR)
        cells = levels.reshape(height, CELL, width, CELL, 3).swapaxes(1, 2)
        self._insides = cells[:, :, INSIDE, INSIDE].reshape(height, width, -1, 3)
        self._middles = cells[:, :, MIDDLE, MIDDLE].reshape(height, width, -1, 3)
        # A cell's ground is the colour of most of it, which a cross or a dot does not change.
        self._grounds = np.median(self._insides, axis=2)
        self._slopes = _slopes(cells[:, :, INSIDE, INSIDE])

    def possible_papers(self) -> list[Values]:
        """Return three estimates of the paper's colour under every cell.

        They spread from the lightest cell, from the darkest, and from the one least like either.
        """
        colours = self._grounds.reshape(-1, 3)
        order = _lightness(colours).argsort()
        odd = int(ODD_CELLS * len(order))
        unlike = np.minimum(*(_size(colours - colours[end]) for end in order[[odd, -1 - odd]]))
        middle = unlike.argsort()[-1 - odd]
        return [self._paper_from([cell]) for cell in (order[-1], order[0], middle)]

    def appearance_in_any_light(self) -> Appearance:
        """Return which cells are marked, taking every plain cell for paper, shadowed or not.

        Pencil shading is never plain.
        """
        roughness = _size(self._insides - self._grounds[:, :, None]).max(axis=2)
        is_plain = roughness <= max(STROKE / 2, roughness.min())
        return self.appearance_on(self._paper_from(np.flatnonzero(is_plain).tolist()))

    def appearance_on(self, paper: Values) -> Appearance:
        """Return which cells are darker than the given paper, are lighter, or bear a stroke."""
        departures = self._insides - paper[:, :, None]
        faint, usual, strong = np.quantile(_size(departures), (0.25, 0.5, 0.95), axis=2)
        is_covered = (usual > COVERED) & (faint > EVEN * strong)
        is_darker = _lightness(self._grounds) < _lightness(paper)
        peak = _size(self._middles - paper[:, :, None]).max(axis=2)
        stands_out = _size(self._middles - self._grounds[:, :, None]).max(axis=2) > STROKE
        is_thin = (faint < UNEVEN * peak) & (self._slopes < peak)
        is_stroked = stands_out & is_thin & (peak > STROKE) & ~is_covered
        return Appearance(is_covered & is_darker, is_covered & ~is_darker, is_stroked)

    def _paper_from(self, cells: list[int]) -> Values:
        """Estimate the paper's colour under every cell, from some cells that are taken for paper.

        The paper spreads from those cells by small steps in colour, as the light changes.
        """
        is_paper = np.zeros(self._grounds.shape[:2], bool)
        is_paper.flat[cells] = True
        while True:
            paper = _spread(self._grounds, is_paper)
            joining = (_size(self._grounds - paper) < SAME_PAPER) & ~is_paper
            if not joining.any():
                return paper
            is_paper |= joining


def _slopes(cells: Values) -> Values:
    """Return how far the opposite sides of each cell differ in colour.

    They differ at a shadow's edge, and do not differ round a stroke.
    """
    down = (cells[:, :, 0] - cells[:, :, -1]).mean(axis=2)
    across = (cells[:, :, :, 0] - cells[:, :, :, -1]).mean(axis=2)
    return np.asarray(np.maximum(_size(down), _size(across)))


def _spread(colours: Values, is_known: Values) -> Values:
    """Return, for every cell, a mean of the known colours that strongly favours the nearest."""
    y, x = np.ogrid[-NEAREST : NEAREST + 1, -NEAREST : NEAREST + 1]
    weights = (1.0 + x**2 + y**2) ** -3
    known = np.dstack([colours, np.ones(is_known.shape)]) * is_known[..., None]
    sums = cv2.filter2D(known, -1, weights, borderType=cv2.BORDER_CONSTANT)
    # This term serves the cells that have no known colour near them.
    sums += weights.min() * known[is_known].mean(axis=0)
    return np.asarray(sums[..., :3] / sums[..., 3:])


def _size(differences: Values) -> Values:
    """Return the size of each difference in colour, as the root mean square of its channels."""
    return np.asarray(np.sqrt(np.einsum("...c,...c", differences, differences) / 3))


def _lightness(colours: Values) -> Values:
    return np.asarray(np.exp(colours) @ LUMA)
