"""The patches of an image that might be cells: roughly square, and enclosed by lines or edges."""

from collections.abc import Iterator

import cv2
import numpy as np

from satgram.model.deadline import Deadline
from satgram.scanning.arrays import Floats, Pixels, Points

EDGE_LEVELS = (5, 11, 24, 55)  # faint lines need the first, noise and moiré the last
SHADE_WINDOW = 21  # pixels over which the paper's own shade is taken
SHADE_STEP = 4
LEAST_SIDE = 5
LEAST_FILL = 0.35  # of its bounding box; a square on its corner fills half
MOST_STRETCH = 1.8
SAME_CENTRE, SAME_SIZE = 0.25, 1.7  # two masks' views of one patch differ by less than these
EXACT_TREE = 4  # FLANN's name for a single k-d tree


class Patches:
    """Centres and side lengths, in the pixels of the image."""

    def __init__(self, centres: Points, sides: Floats) -> None:
        self.centres, self.sides = centres.astype(np.float32), sides
        self._index = (
            cv2.flann.Index(self.centres, {"algorithm": EXACT_TREE}) if len(sides) else None
        )

    def __len__(self) -> int:
        return len(self.sides)

    def nearest(self, points: Points, count: int) -> tuple[Floats, Floats]:
        """For each point, the numbers of the nearest patches and their distances."""
        assert self._index
        queries = np.ascontiguousarray(points, np.float32)
        numbers, squares = self._index.knnSearch(queries, min(count, len(self)), params={})
        return numbers, np.sqrt(squares)


def patches_in(image: Pixels, pixels: int, deadline: Deadline) -> Patches:
    """Sought in the image at a size of so many `pixels`."""
    height, width = image.shape[:2]
    scale = (pixels / (height * width)) ** 0.5
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    found = []
    for mask in _masks(resized(image, size)):
        deadline.check()
        found.append(_square_patches(mask))
    boxes = np.concatenate(found)
    centres = (boxes[:, :2] + boxes[:, 2:4] / 2) * (width / size[0], height / size[1])
    return _without_repeats(Patches(centres, np.sqrt(boxes[:, 2] * boxes[:, 3]) / scale))


def resized(image: Pixels, size: tuple[int, int]) -> Pixels:
    """Halving is as smooth as averaging by any other factor, and many times quicker."""
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)


def _masks(image: Pixels) -> Iterator[Pixels]:
    """No one mask suits every image, so the patches of all are pooled."""
    smooth = cv2.GaussianBlur(image, (5, 5), 1)
    red, green, blue = cv2.split(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3))))
    edges = cv2.max(red, cv2.max(green, blue))
    for level in EDGE_LEVELS:
        yield edges < level
    grey = cv2.cvtColor(smooth, cv2.COLOR_RGB2GRAY)
    shade = cv2.blur(grey, (SHADE_WINDOW, SHADE_WINDOW))
    yield cv2.subtract(shade, grey) < SHADE_STEP  # between dark lines
    yield cv2.subtract(grey, shade) < SHADE_STEP  # between light ones


def _square_patches(mask: Pixels) -> Floats:
    """Rows of left, top, width, height and area."""
    boxes = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)[2][1:]
    left, top, width, height, area = boxes.T
    short, long = np.minimum(width, height), np.maximum(width, height)
    is_square = (short >= LEAST_SIDE) & (long <= MOST_STRETCH * short)
    is_whole = (np.minimum(left, top) > 0) & (left + width < mask.shape[1])
    is_whole &= top + height < mask.shape[0]
    return np.asarray(boxes[is_square & is_whole & (area >= LEAST_FILL * width * height)], float)


def _without_repeats(patches: Patches) -> Patches:
    """Keeps the largest view of each patch."""
    if not len(patches):
        return patches
    others, distances = patches.nearest(patches.centres, len(EDGE_LEVELS) + 3)
    sides = (patches.sides + np.linspace(0, 1e-3, len(patches)))[:, None]  # no two quite alike
    ratios = sides[others, 0] / sides
    is_repeat = ((distances < SAME_CENTRE * sides) & (ratios > 1) & (ratios < SAME_SIZE)).any(
        axis=1
    )
    return Patches(patches.centres[~is_repeat], patches.sides[~is_repeat])
