"""This module finds the patches that might be cells: roughly square areas inside lines or edges."""

from collections.abc import Iterator

import cv2
import numpy as np

from satgram.model.deadline import Deadline
from satgram.scanning.arrays import Pixels, Points, Values

EDGE_LEVELS = (5, 11, 24, 55)  # Faint lines need the first level, and noise and moiré the last.
RULED_LEVEL = 11
STRAIGHT = 21  # A ruled line runs level or upright for this many pixels, and a cross does not.
SHADE_WINDOW = 21  # The paper's own shade is averaged over this many pixels.
SHADE_STEP = 4
LEAST_SIDE = 5
LEAST_FILL = 0.35  # A patch fills this share of its bounding box. A tilted square may fill half.
MOST_STRETCH = 1.8
# Two masks' views of one patch differ by less than these, in place and in size.
SAME_CENTRE, SAME_SIZE = 0.25, 1.7
# These options make FLANN build a single k-d tree.
EXACT_TREE: dict[str, int | float | str] = {"algorithm": 4}


class Patches:
    """Patches holds the centres and the side lengths of possible cells, in pixels of the image."""

    def __init__(self, centres: Points, sides: Values) -> None:
        self.centres, self.sides = centres.astype(np.float32), sides
        self._index = cv2.flann.Index(self.centres, EXACT_TREE) if len(sides) else None

    def __len__(self) -> int:
        return len(self.sides)

    def nearest(self, points: Points, count: int) -> tuple[Values, Values]:
        """Return, for each point, the numbers of the nearest patches and their distances."""
        assert self._index
        queries = np.ascontiguousarray(points, np.float32)
        numbers, squares = self._index.knnSearch(queries, min(count, len(self)), params={})
        return numbers, np.sqrt(squares)


def patches_in(image: Pixels, pixels: int, deadline: Deadline) -> Patches:
    """Return the patches that might be cells, sought with the image resized to so many pixels."""
    small = at_scale(image, pixels)
    found = []
    for mask in _masks(small):
        deadline.check()
        found.append(_square_patches(mask))
    boxes = np.concatenate(found)
    scales = np.divide(image.shape[1::-1], small.shape[1::-1])
    centres = (boxes[:, :2] + boxes[:, 2:4] / 2) * scales
    return _without_repeats(Patches(centres, np.sqrt(boxes[:, 2] * boxes[:, 3]) * scales.mean()))


def at_scale(image: Pixels, pixels: int) -> Pixels:
    """Return an image resized to about so many pixels."""
    height, width = image.shape[:2]
    scale = (pixels / (height * width)) ** 0.5
    return resized(image, (max(1, round(width * scale)), max(1, round(height * scale))))


def edges_in(smooth: Pixels) -> Pixels:
    """Return how sharply the colour changes at each pixel of a slightly blurred image."""
    red, green, blue = cv2.split(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3))))
    return cv2.max(red, cv2.max(green, blue))


def straight_edges(is_edge: Pixels) -> tuple[Pixels, Pixels]:
    """Return the edges that run across and those that run down, without the strokes of crosses."""
    across, down = (
        cv2.morphologyEx(is_edge.view(np.uint8), cv2.MORPH_OPEN, np.ones(shape)).view(bool)
        for shape in ((1, STRAIGHT), (STRAIGHT, 1))
    )
    return across, down


def resized(image: Pixels, size: tuple[int, int]) -> Pixels:
    """Resize an image smoothly, halving it first for as long as it is twice too large.

    Halving is as smooth as averaging by any other factor, and many times quicker.
    """
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)


def _masks(image: Pixels) -> Iterator[Pixels]:
    """Yield several masks of an image, each of which is true where there is no line or edge.

    No one mask suits every image, so the patches of all are pooled.
    """
    smooth = cv2.GaussianBlur(image, (5, 5), 1)
    edges = edges_in(smooth)
    for level in EDGE_LEVELS:
        yield edges < level
    grey = cv2.cvtColor(smooth, cv2.COLOR_RGB2GRAY)
    shade = cv2.blur(grey, (SHADE_WINDOW, SHADE_WINDOW))
    yield cv2.subtract(shade, grey) < SHADE_STEP  # This mask is true between dark lines.
    yield cv2.subtract(grey, shade) < SHADE_STEP  # This one is true between light lines.


def _square_patches(mask: Pixels) -> Values:
    """Return the left, top, width, height and area of each roughly square patch of a mask."""
    boxes = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)[2][1:]
    left, top, width, height, area = boxes.T
    short, long = np.minimum(width, height), np.maximum(width, height)
    is_square = (short >= LEAST_SIDE) & (long <= MOST_STRETCH * short)
    is_whole = (np.minimum(left, top) > 0) & (left + width < mask.shape[1])
    is_whole &= top + height < mask.shape[0]
    return np.asarray(boxes[is_square & is_whole & (area >= LEAST_FILL * width * height)], float)


def _without_repeats(patches: Patches) -> Patches:
    """Return the patches with only the largest view of each one that was found several times."""
    if not len(patches):
        return patches
    others, distances = patches.nearest(patches.centres, len(EDGE_LEVELS) + 3)
    # A tiny ramp breaks the ties between equal sides.
    sides = (patches.sides + np.linspace(0, 1e-3, len(patches)))[:, None]
    ratios = sides[others, 0] / sides
    is_larger_view = (distances < SAME_CENTRE * sides) & (ratios > 1) & (ratios < SAME_SIZE)
    is_repeat = is_larger_view.any(axis=1)
    return Patches(patches.centres[~is_repeat], patches.sides[~is_repeat])
