"""Each clue as the image shows it, for a person to compare with what was read."""

import numpy as np
from PIL import Image

from satgram.scanning.arrays import Pixels
from satgram.scanning.clues.location import Layout
from satgram.scanning.grid.page import Area

DIGIT_PIXELS = 26
SPARE = 0.7  # cells beyond the longest clue, where a number may have gone unread


def crops_of(layout: Layout) -> list[list[Image.Image]]:
    """For the rows, and for the columns, whose numbers are laid out from left to right too."""
    return [
        [Image.fromarray(crop(layout, index)) for index in range(len(layout.lanes[axis]))]
        for axis, crop in enumerate((_row, _column))
    ]


def _row(layout: Layout, index: int) -> Pixels:
    area, lane = layout.clue_area(0), layout.lanes[0][index]
    strip = Area(area.left - SPARE, lane, area.right, lane + 1)
    return layout.page.view(strip, DIGIT_PIXELS / layout.digit_height(0))


def _column(layout: Layout, index: int) -> Pixels:
    """The lane is cut into a slice for each place at which a number could stand."""
    area, lane = layout.clue_area(1), layout.lanes[1][index]
    height, step = layout.digit_height(1), layout.number_step(1)
    half = max(step, 1.2 * height) / 2
    seen = [digit.y for digit in layout.digits[1][index] if digit.is_likely]
    middle = area.bottom - step / 2
    slices = []
    for _ in range(round((area.bottom - area.top + SPARE) / step)):
        middle = next((y for y in seen if abs(y - middle) < step / 2), middle)
        piece = Area(lane, middle - half, lane + 1, middle + half)
        slices.append(layout.page.view(piece, DIGIT_PIXELS / height))
        middle -= step
    rows = min(map(len, slices))
    return np.hstack([pixels[:rows] for pixels in reversed(slices)])
