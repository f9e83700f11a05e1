"""This module tells whether each cell is plain, is covered with a colour, or bears a stroke.

Colours are logarithms, so that a difference is a ratio, and is the same in shade as in light.
"""

from typing import NamedTuple

import cv2
import numpy as np

from satgram.model.palette import Palette, channels
from satgram.model.picture import UNDECIDED
from satgram.scanning.arrays import Values
from satgram.scanning.clues.location import Location
from satgram.scanning.grid.light import BLACK, SAME_PAPER, paper_under, size_of

CELL = 20  # A cell is viewed at this many pixels a side.
# The inside of a cell is clear of thick lines, and its middle is clear of the neighbours' marks.
INSIDE, MIDDLE = slice(4, 16), slice(6, 14)
BLUR = 0.6  # A blur of this many pixels evens out noise and the grain of a pencil.
LUMA = (0.3, 0.59, 0.11)

COVERED = 0.24  # A covered cell differs by more than this from paper.
STROKE = 0.15  # A stroke stands out by more than this in its cell.
# These are ratios of a cell's faint part to its strong part. A cell between them is in doubt.
EVEN, UNEVEN = 0.42, 0.3
ODD_CELLS = 0.02  # A cursor or a glint may take this share of the cells.
DEPTH_WEIGHT = 0.3
CLEARLY_NEARER = 0.8  # A cell's ink must miss it by less than this share of what the next does.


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
        unlike = np.minimum(*(size_of(colours - colours[end]) for end in order[[odd, -1 - odd]]))
        middle = unlike.argsort()[-1 - odd]
        return [paper_under(self._grounds, [cell]) for cell in (order[-1], order[0], middle)]

    def appearance_in_any_light(self) -> Appearance:
        """Return which cells are marked, taking every plain cell for paper, shadowed or not.

        Pencil shading is never plain.
        """
        roughness = size_of(self._insides - self._grounds[:, :, None]).max(axis=2)
        is_plain = roughness <= max(STROKE / 2, roughness.min())
        return self.appearance_on(paper_under(self._grounds, np.flatnonzero(is_plain).tolist()))

    def appearance_on(self, paper: Values) -> Appearance:
        """Return which cells are darker than the given paper, are lighter, or bear a stroke."""
        departures = self._insides - paper[:, :, None]
        faint, usual, strong = np.quantile(size_of(departures), (0.25, 0.5, 0.95), axis=2)
        is_covered = (usual > COVERED) & (faint > EVEN * strong)
        is_darker = _lightness(self._grounds) < _lightness(paper)
        peak = size_of(self._middles - paper[:, :, None]).max(axis=2)
        stands_out = size_of(self._middles - self._grounds[:, :, None]).max(axis=2) > STROKE
        is_thin = (faint < UNEVEN * peak) & (self._slopes < peak)
        is_stroked = stands_out & is_thin & (peak > STROKE) & ~is_covered
        return Appearance(is_covered & is_darker, is_covered & ~is_darker, is_stroked)

    def nearest_inks(self, paper: Values, palette: Palette) -> Values:
        """Return the ink that each cell is most like on this paper, or UNDECIDED if two are alike.

        A pencil or a thin digit gives a paler colour than a screen does, so hue counts for most.
        """
        levels = np.log(np.array([channels(rgb) for _, rgb in palette], float) + BLACK)
        inks, cells = levels[1:] - levels[0], (self._grounds - paper)[:, :, None]
        depths = [size_of(one)[..., None] + SAME_PAPER for one in (inks, cells)]
        misses = size_of(inks / depths[0] - cells / depths[1])
        misses += DEPTH_WEIGHT * abs(np.log(depths[0] / depths[1]))[..., 0]
        best, second = np.moveaxis(np.sort(misses)[..., :2], -1, 0)
        return np.where(best < CLEARLY_NEARER * second, misses.argmin(axis=2) + 1, UNDECIDED)


def _slopes(cells: Values) -> Values:
    """Return how far the opposite sides of each cell differ in colour.

    They differ at a shadow's edge, and do not differ round a stroke.
    """
    down = (cells[:, :, 0] - cells[:, :, -1]).mean(axis=2)
    across = (cells[:, :, :, 0] - cells[:, :, :, -1]).mean(axis=2)
    return np.asarray(np.maximum(size_of(down), size_of(across)))


def _lightness(colours: Values) -> Values:
    return np.asarray(np.exp(colours) @ LUMA)
