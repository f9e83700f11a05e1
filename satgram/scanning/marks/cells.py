"""What each cell of the grid looks like: plain, covered with a colour, or bearing a stroke.

Colours are logarithms, so that a difference is a ratio, and the same in shade as in light.
"""

from typing import NamedTuple

import cv2
import numpy as np

from satgram.scanning.arrays import Floats
from satgram.scanning.clues.location import Layout

CELL = 20  # pixels
INSIDE, MIDDLE = slice(4, 16), slice(6, 14)  # clear of thick lines, and of neighbours' marks
BLUR = 0.6  # pixels; it evens out noise and the grain of a pencil
BLACK = 30  # levels added before the logarithm, or noise in the dark would be contrast
LUMA = (0.3, 0.59, 0.11)

SAME_PAPER = 0.15  # the most by which paper differs from the paper near it
COVERED = 0.24  # the least by which a covered cell differs from paper
STROKE = 0.15  # the least by which a stroke stands out in its cell
EVEN, UNEVEN = 0.42, 0.3  # a cell's faint part over its strong part; between them is doubt
ODD_CELLS = 0.02  # the share that a cursor or a glint may take
NEAREST = 9  # cells; how far known paper has a say


class Looks(NamedTuple):
    """Each is a truth value by row and column. A cell in doubt has none of the three."""

    darker: Floats
    lighter: Floats
    stroked: Floats


class Cells:
    def __init__(self, layout: Layout) -> None:
        height, width = map(len, layout.lanes)
        view = layout.page.view(layout.grid, CELL).astype(np.float32)
        levels = cv2.GaussianBlur(np.log(view + BLACK), (0, 0), BLUR)
        cells = levels.reshape(height, CELL, width, CELL, 3).swapaxes(1, 2)
        self._insides = cells[:, :, INSIDE, INSIDE].reshape(height, width, -1, 3)
        self._middles = cells[:, :, MIDDLE, MIDDLE].reshape(height, width, -1, 3)
        # The colour of most of each cell, which a cross or a dot does not change.
        self._grounds = np.median(self._insides, axis=2)
        self._slopes = _slopes(cells[:, :, INSIDE, INSIDE])

    def possible_papers(self) -> list[Floats]:
        """Spread from the lightest cell, from the darkest, and from the one least like either."""
        colours = self._grounds.reshape(-1, 3)
        order = _lightness(colours).argsort()
        odd = int(ODD_CELLS * len(order))
        unlike = np.minimum(*(_size(colours - colours[end]) for end in order[[odd, -1 - odd]]))
        middle = unlike.argsort()[-1 - odd]
        return [self._paper_from([cell]) for cell in (order[-1], order[0], middle)]

    def paper_in_any_light(self) -> Floats:
        """Spread from every plain cell, shadowed or not. Pencil shading is never plain."""
        roughness = _size(self._insides - self._grounds[:, :, None]).max(axis=2)
        is_plain = roughness <= max(STROKE / 2, roughness.min())
        return self._paper_from(np.flatnonzero(is_plain).tolist())

    def looks_on(self, paper: Floats) -> Looks:
        departures = self._insides - paper[:, :, None]
        faint, usual, strong = np.quantile(_size(departures), (0.25, 0.5, 0.95), axis=2)
        is_covered = (usual > COVERED) & (faint > EVEN * strong)
        is_darker = _lightness(self._grounds) < _lightness(paper)
        peak = _size(self._middles - paper[:, :, None]).max(axis=2)
        stands_out = _size(self._middles - self._grounds[:, :, None]).max(axis=2) > STROKE
        is_thin = (faint < UNEVEN * peak) & (self._slopes < peak)
        is_stroked = stands_out & is_thin & (peak > STROKE) & ~is_covered
        return Looks(is_covered & is_darker, is_covered & ~is_darker, is_stroked)

    def _paper_from(self, cells: list[int]) -> Floats:
        """The paper's colour under every cell. It spreads by small steps, as light changes."""
        is_paper = np.zeros(self._grounds.shape[:2], bool)
        is_paper.flat[cells] = True
        while True:
            paper = _spread(self._grounds, is_paper)
            joining = (_size(self._grounds - paper) < SAME_PAPER) & ~is_paper
            if not joining.any():
                return paper
            is_paper |= joining


def _slopes(cells: Floats) -> Floats:
    """How far opposite sides differ. They do at a shadow's edge, and not round a stroke."""
    down = (cells[:, :, 0] - cells[:, :, -1]).mean(axis=2)
    across = (cells[:, :, :, 0] - cells[:, :, :, -1]).mean(axis=2)
    return np.asarray(np.maximum(_size(down), _size(across)))


def _spread(colours: Floats, is_known: Floats) -> Floats:
    """Everywhere a mean of the known colours, in which the nearest count for far the most."""
    y, x = np.ogrid[-NEAREST : NEAREST + 1, -NEAREST : NEAREST + 1]
    weights = (1.0 + x**2 + y**2) ** -3
    known = np.dstack([colours, np.ones(is_known.shape)]) * is_known[..., None]
    sums = cv2.filter2D(known, -1, weights, borderType=cv2.BORDER_CONSTANT)
    sums += weights.min() * known[is_known].mean(axis=0)  # for where none is near
    return np.asarray(sums[..., :3] / sums[..., 3:])


def _size(differences: Floats) -> Floats:
    """Of differences in colour: the root mean square of the channels."""
    return np.asarray(np.sqrt(np.einsum("...c,...c", differences, differences) / 3))


def _lightness(colours: Floats) -> Floats:
    return np.asarray(np.exp(colours) @ LUMA)
