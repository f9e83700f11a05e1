"""This module maps places on the puzzle to pixels, allowing for perspective and a curled page."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.polynomial.chebyshev import chebvander2d

from satgram.scanning.arrays import Points, Values

CELLS_FOR_PERSPECTIVE = 12
CELLS_A_DEGREE = 6  # The curl's polynomial gains a degree for so many cells along an axis.
MOST_DEGREE = 6
STIFFNESS = 0.05  # This penalty keeps the curl small where no cell was seen.


class Surface(NamedTuple):
    """A Surface maps places on the flat page to pixels of the image.

    A place is measured in cells, and the first cell spans 0 to 1 on both axes. The curl is a
    polynomial that is added to the perspective, and is fitted between `low` and `high`.
    """

    perspective: Values
    low: Points
    high: Points
    degrees: list[int]
    curl: Values

    def pixels_at(self, places: Points) -> Points:
        return np.asarray(_projected(self.perspective, places) + self._terms(places) @ self.curl)

    def cell_size(self, place: Points) -> float:
        """Return the mean side, in pixels, of the cell at a place on the page."""
        here, right, below = self.pixels_at(place + np.array([(0, 0), (1, 0), (0, 1)]))
        return float(np.linalg.norm(right - here) + np.linalg.norm(below - here)) / 2

    def _terms(self, places: Points) -> Values:
        """Return the value at each place of every Chebyshev term of the curl's polynomial."""
        # Beyond the cells that were seen a polynomial runs wild, so there it is held level.
        within = np.clip(2 * (places - self.low) / (self.high - self.low) - 1, -1, 1)
        return chebvander2d(within[..., 0], within[..., 1], self.degrees)


def fit_surface(cells: Points, centres: Points) -> Surface:
    """Fit a surface to some cells, given their columns and rows and their centres in the image."""
    places = cells + 0.5
    low, high = places.min(axis=0) - 1, places.max(axis=0) + 1
    perspective = None
    if len(cells) >= CELLS_FOR_PERSPECTIVE and (high - low).min() >= 4:
        perspective = cv2.findHomography(places, centres)[0]
    if perspective is None:
        ones = np.ones((len(places), 1))
        affine = np.linalg.lstsq(np.hstack([places, ones]), centres, rcond=None)[0]
        perspective = np.vstack([affine.T, (0, 0, 1)])
    degrees = [min(MOST_DEGREE, int(span - 1) // CELLS_A_DEGREE) for span in high - low]
    flat = Surface(perspective, low, high, degrees, np.empty(0))
    terms = flat._terms(places)
    normal = terms.T @ terms + STIFFNESS * np.eye(terms.shape[1])
    residue = centres - _projected(perspective, places)
    return flat._replace(curl=np.linalg.solve(normal, terms.T @ residue))


def _projected(perspective: Values, places: Points) -> Points:
    """Return the pixels to which a perspective matrix maps these places."""
    points = places @ perspective[:, :2].T + perspective[:, 2]
    horizon = 1e-3  # What lies beyond the horizon goes far outside the image.
    return np.asarray(points[..., :2] / np.maximum(points[..., 2:], horizon))
