"""This module measures the colour of each number in the clues, and of the ground behind it."""

from math import ceil, floor
from typing import NamedTuple

import cv2
import numpy as np

from satgram.scanning.arrays import Pixels, Values
from satgram.scanning.clues.location import Location
from satgram.scanning.digits.recogniser import Digit
from satgram.scanning.grid.light import BLACK, paper_under
from satgram.scanning.grid.page import Zone

DIGIT_PIXELS = 14
INK_SHARE = 0.12  # A number's ink is this share of its box: the pixels least like its ground.
STROKE_BLUR = 1.2  # A JPEG spreads a stroke's colour about this many pixels further than its light.
LIGHT_CELL = 5  # The light is measured with a cell drawn this many pixels wide.
LIGHT_PAPER = 100  # Paper that is lighter than this is taken to be white in good light.

Number = tuple[Digit, ...]


class Tint(NamedTuple):
    """A Tint holds a number's colours in even light, in RGB.

    `ground` is the colour behind the number. `stroke` is how far its ink differs from that, and
    `wash` is the same for all of its pixels, which keeps the hue of a blurred stroke.
    """

    ground: Values
    stroke: Values
    wash: Values


class Tints:
    """Tints measures the numbers beside one grid, and allows for the light in which each lies."""

    def __init__(self, location: Location) -> None:
        self._views = []
        for axis in 0, 1:
            zone, cell = location.clue_zone(axis), DIGIT_PIXELS / location.digit_height(axis)
            self._views.append((zone, cell, location.page.view(zone, cell)))
        left, top, right, bottom = location.with_clues
        self._zone = Zone(floor(left), floor(top), ceil(right), ceil(bottom))
        self._gains, self.paper = _gains(location, self._zone)
        self._known: dict[tuple[float, ...], Tint] = {}

    def of(self, number: Number, axis: int) -> Tint:
        """Return the tint of the number that some digits of a row's or a column's clue make."""
        first, last = number[0], number[-1]
        key = first.x, first.y, last.x
        if key not in self._known:
            place = int(first.y - self._zone.top), int(first.x - self._zone.left)
            row, column = np.clip(place, 0, np.subtract(self._gains.shape[:2], 1))
            box = _box_round(number, *self._views[axis])
            # A bold number darkens its own cell, and the gain there must not outdo white paper.
            self._known[key] = _tint_of(np.minimum(box * self._gains[row, column], 255))
        return self._known[key]


def _gains(location: Location, zone: Zone) -> tuple[Values, Values]:
    """Return the factors that even out the light on each cell of a zone, and the paper's colour.

    The corner between the two sets of clues is taken to be bare paper.
    """
    width, height = int(zone.right - zone.left), int(zone.bottom - zone.top)
    view = location.page.view(zone, LIGHT_CELL, smear_edges=True)
    cells = view.reshape(height, LIGHT_CELL, width, LIGHT_CELL, 3)[:, 1:-1, :, 1:-1]
    grounds = np.log(np.median(cells, axis=(1, 3)) + BLACK)
    grid = location.grid
    corner = grounds[: max(1, int(grid.top - zone.top)), : max(1, int(grid.left - zone.left))]
    by_lightness = corner.sum(axis=2).argsort(axis=None)
    row, column = np.unravel_index(by_lightness[len(by_lightness) // 2], corner.shape[:2])
    papers = np.exp(paper_under(grounds, [int(row * width + column)])) - BLACK
    if papers[row, column].mean() < LIGHT_PAPER:  # A dark ground is a screen's, and lit evenly.
        return np.ones(papers.shape, np.float32), papers[row, column]
    return (255 / np.maximum(papers, 1)).astype(np.float32), np.full(3, 255.0)


def _box_round(digits: Number, zone: Zone, cell: float, view: Pixels) -> Pixels:
    """Return the pixels round one number's digits, from a view of the zone that holds them."""
    first, last = digits[0], digits[-1]
    half = 0.62 * first.height
    left, right = first.x - 0.75 * half - zone.left, last.x + 0.75 * half - zone.left
    top, bottom = first.y - half - zone.top, first.y + half - zone.top
    x = min(max(0, round(left * cell)), view.shape[1] - 1)
    y = min(max(0, round(top * cell)), view.shape[0] - 1)
    return view[y : max(y + 1, round(bottom * cell)), x : max(x + 1, round(right * cell))]


def _tint_of(box: Values) -> Tint:
    rim = np.concatenate([box[0], box[-1], box[:, 0], box[:, -1]])
    ground = np.sort(rim, axis=0)[len(rim) // 2]
    departures = (box - ground).reshape(-1, 3)
    strengths = (departures**2).sum(axis=1)
    strongest = strengths.argsort()[-max(1, round(INK_SHARE * len(strengths))) :]
    weights = cv2.GaussianBlur(np.sqrt(strengths).reshape(box.shape[:2]), (0, 0), STROKE_BLUR)
    wash = weights.ravel() @ departures / (weights.sum() + 1)
    return Tint(ground, departures[strongest].mean(axis=0), wash)
