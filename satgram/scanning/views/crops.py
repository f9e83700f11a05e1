"""This module cuts each clue out of the image, for a person to compare with what was read."""

import numpy as np
from PIL import Image

from satgram.scanning.arrays import Pixels
from satgram.scanning.clues.location import Location
from satgram.scanning.grid.page import Zone

DIGIT_PIXELS = 26
# A crop goes this many cells beyond the longest clue, where a number may have gone unread.
SPARE = 0.7


def crops_of(location: Location) -> list[list[Image.Image]]:
    """Return an image of each clue, in one list for the rows and one for the columns.

    A column's numbers are rearranged to run from left to right, as a row's do.
    """
    return [
        [Image.fromarray(crop(location, index)) for index in range(len(location.tracks[axis]))]
        for axis, crop in enumerate((_row, _column))
    ]


def _row(location: Location, index: int) -> Pixels:
    """Return the flattened pixels of one row's clue."""
    zone, track = location.clue_zone(0), location.tracks[0][index]
    strip = Zone(zone.left - SPARE, track, zone.right, track + 1)
    return location.page.view(strip, DIGIT_PIXELS / location.digit_height(0))


def _column(location: Location, index: int) -> Pixels:
    """Return the flattened pixels of one column's clue, with its numbers set side by side.

    The track is cut into a slice for each place at which a number could stand.
    """
    zone, track = location.clue_zone(1), location.tracks[1][index]
    height, step = location.digit_height(1), location.number_step(1)
    half = max(step, 1.2 * height) / 2
    seen = [digit.y for digit in location.digits[1][index] if digit.is_likely]
    middle = zone.bottom - step / 2
    slices = []
    for _ in range(round((zone.bottom - zone.top + SPARE) / step)):
        middle = next((y for y in seen if abs(y - middle) < step / 2), middle)
        piece = Zone(track, middle - half, track + 1, middle + half)
        slices.append(location.page.view(piece, DIGIT_PIXELS / height))
        middle -= step
    rows = min(map(len, slices))
    return np.hstack([pixels[:rows] for pixels in reversed(slices)])
