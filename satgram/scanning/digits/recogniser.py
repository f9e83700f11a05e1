"""This module finds digits in a flattened image, with a small convolutional network.

The network was trained on whole patches of puzzles, so it ignores ruled lines, marks, tints and
strokes through a clue, and nothing has to cut the digits out first. At every fourth pixel it says
which digit is near, if any, and where. `scripts/recogniser` makes its weights.
"""

from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np

from satgram.scanning.arrays import Pixels, Values

WEIGHTS = Path(__file__).with_name("digits.onnx")
STRIDE = 4
# The network's first planes are the ten digits and "none". Five planes follow them: x, y, height,
# width and `joined`.
CLASSES = 11
USUAL_HEIGHT = 17  # The network reads digits from 9 to 28 pixels high, and this height best.
LEAST_VOTE, DECISIVE_VOTE = 0.15, 0.99
# Votes are pooled if they are this near in x and in y, as shares of the digit's height.
SAME_DIGIT = (0.2, 0.5)

_ONE_AT_A_TIME = Lock()  # The network keeps its input between two calls.


class Digit(NamedTuple):
    """A Digit is a place where the recogniser saw a digit, with the chance of each of its values.

    `x` and `y` give its centre, and `presence` is the chance that it is a digit at all. `joined` is
    the log odds that the next digit to the right belongs to the same number.
    """

    x: float
    y: float
    height: float
    width: float
    presence: float
    chances: Values
    joined: float

    @property
    def clarity(self) -> float:
        """Return the chance that a digit is really there and has its likeliest value."""
        return self.presence * float(self.chances.max())

    @property
    def is_likely(self) -> bool:
        return self.presence > 0.5

    def depth(self, axis: int) -> float:
        """Return the digit's coordinate along a row (axis 0) or along a column (axis 1)."""
        return self.x if axis == 0 else self.y

    def track(self, axis: int) -> float:
        """Return the digit's coordinate across the rows (axis 0) or the columns (axis 1)."""
        return self.y if axis == 0 else self.x

    def is_same(self, other: "Digit") -> bool:
        """Tell whether another digit is so near that both must be views of one printed digit."""
        across, down = (share * self.height for share in SAME_DIGIT)
        return abs(self.x - other.x) < across and abs(self.y - other.y) < down


def levelled(pixels: Pixels) -> Values:
    """Return the pixels with the same contrast everywhere, whatever the light and the theme."""
    levels = pixels.astype(np.float32)
    detail = levels - cv2.blur(levels, (33, 33))
    energy = cv2.transform(detail * detail, np.full((1, 3), 1 / 3))
    contrast = np.sqrt(np.maximum(cv2.blur(energy, (25, 25)), 0)) + 4
    return np.asarray(detail / contrast[..., None], np.float32)


def digits_in(pixels: Pixels) -> list[Digit]:
    """Run the network on an RGB image, and return the digits that it finds, measured in pixels."""
    with _ONE_AT_A_TIME:
        network = _network()
        network.setInput(np.ascontiguousarray(levelled(pixels).transpose(2, 0, 1)[None]))
        planes = network.forward()[0].copy()
    odds = np.exp(planes[:CLASSES] - planes[:CLASSES].max(axis=0))
    chances = odds / odds.sum(axis=0)
    rows, columns = np.nonzero(1 - chances[-1] > LEAST_VOTE)
    dx, dy, log_height, log_shape, joined = planes[CLASSES:, rows, columns]
    height = USUAL_HEIGHT * np.exp(log_height)
    x, y = (columns + dx) * STRIDE + 0.5, (rows + dy) * STRIDE + 0.5
    boxes = np.column_stack([x, y, height, height * np.exp(log_shape), joined])
    return _pooled(boxes, chances[:-1, rows, columns].T, np.hypot(dx, dy))


def _pooled(boxes: Values, chances: Values, distances: Values) -> list[Digit]:
    """Merge the votes of neighbouring places into digits.

    Several places vote for each digit. Those nearest to it see it best, and so count for most.
    """
    x, y, height = boxes.T[:3]
    presence = chances.sum(axis=1)
    weights = presence / (0.5 + distances) ** 2
    is_free = np.ones(len(boxes), bool)
    digits = []
    for strongest in np.argsort(-weights).tolist():
        if not is_free[strongest]:
            continue
        across, down = (share * height[strongest] for share in SAME_DIGIT)
        voters = np.flatnonzero(
            is_free & (abs(x - x[strongest]) < across) & (abs(y - y[strongest]) < down)
        )
        is_free[voters] = False
        shares = weights[voters] / weights[voters].sum()
        *box, joined = (shares @ boxes[voters]).tolist()
        pooled = shares @ chances[voters]
        # The places at a digit's rim were never trained to be sure of it.
        seen = float(presence[strongest] if presence[strongest] > DECISIVE_VOTE else pooled.sum())
        digits.append(Digit(box[0], box[1], box[2], box[3], seen, pooled / pooled.sum(), joined))
    return digits


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer(WEIGHTS.read_bytes(), np.uint8))
