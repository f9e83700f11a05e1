"""The ruled lines, which tell an empty row or column from the margin."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from satgram.scanning.arrays import Floats, Pixels
from satgram.scanning.grid.page import Area, Page

CELL = 16  # pixels
MIDDLE = slice(CELL // 4, CELL - CELL // 4)
NEAR = CELL // 4  # pixels by which a line may miss its place
LINE = 3  # pixels on each side of a line that show its shape
USUAL_SHARE = 0.35  # of the usual line's contrast
OVER_NOISE, LEAST_CONTRAST = 3, 4  # a fainter line still counts if the paper beside it is this calm
SAME_LINE = 0.85  # the most by which two pieces of a line differ, as a share of its strength
FAINTEST_SHARE = 0.15  # of a line, which may be missing though it runs throughout


class Evidence(NamedTuple):
    """That there are lines at some places."""

    mostly: bool
    throughout: bool


class RuledLines:
    """The contrast at each side of each cell in an area, which must have whole coordinates."""

    def __init__(self, page: Page, area: Area) -> None:
        view = page.view(area.widened(1), CELL, smear_edges=True)
        self._origin = (int(area.left) - 1, int(area.top) - 1)
        self._profiles = [_profiles(view), _profiles(view.swapaxes(0, 1))]
        self._contrasts = list(map(_contrasts, self._profiles))

    def across(self, axis: int, lane: int, lanes: range, depths: range) -> Evidence:
        """That a lane is divided into cells, as the `lanes` of the grid are."""
        found = self._at(axis, range(lane, lane + 1), depths[1:])
        return _evidence(found, self._at(axis, lanes, depths[1:]))

    def before(self, axis: int, lane: int, lanes: range, depths: range) -> Evidence:
        """That a line runs between a lane and the one before it."""
        found = self._at(1 - axis, depths, range(lane, lane + 1))
        return _evidence(found, self._at(1 - axis, depths, lanes[1:]))

    def likeness(self, axis: int, lane: int, lanes: range, lines: Sequence[int]) -> float:
        """The best correlation between these lines where they cross a lane, and one of `lanes`."""
        shapes = self._shapes(axis, [lane, *lanes], lines)
        shapes /= np.linalg.norm(shapes, axis=2, keepdims=True) + LEAST_CONTRAST
        return float((shapes[1:] * shapes[0]).sum(axis=2).mean(axis=1).max())

    def continues(self, axis: int, lane: int, lanes: range, line: int) -> bool:
        """Whether a line crosses a lane as it does one of `lanes`: not just as moiré might."""
        ours, *theirs = self._shapes(axis, [lane, *lanes], [line])[:, 0]
        sizes = np.linalg.norm(theirs, axis=1)
        differences = np.linalg.norm(theirs - ours, axis=1)
        return bool((differences + LEAST_CONTRAST < SAME_LINE * sizes).any())

    def _shapes(self, axis: int, lanes: Sequence[int], lines: Sequence[int]) -> Floats:
        """For each lane and line, how the brightness rises and falls across the line."""
        down = np.subtract(lanes, self._origin[1 - axis])
        middles = CELL * np.subtract(lines, self._origin[axis])
        pixels = self._profiles[axis][down][:, middles[:, None] + np.arange(-LINE, LINE)]
        brightness = pixels.sum(axis=3)
        return np.asarray(brightness - brightness.mean(axis=2, keepdims=True))

    def _at(self, axis: int, lanes: range, depths: range) -> Floats:
        down = np.subtract(lanes, self._origin[1 - axis])
        along = np.subtract(depths, self._origin[axis])
        return np.asarray(self._contrasts[axis][np.ix_(down, along)]).reshape(-1, 2)


def _evidence(found: Floats, usual: Floats) -> Evidence:
    line, noise = np.median(found, axis=0)
    least = max(1, min(USUAL_SHARE * np.median(usual[:, 0]), OVER_NOISE * noise + LEAST_CONTRAST))
    faintest = np.quantile(found[:, 0], FAINTEST_SHARE)
    return Evidence(bool(line > least), bool(faintest > least))


def _profiles(view: Pixels) -> Floats:
    """For each row of cells, the colours along its middle."""
    rows = view.reshape(len(view) // CELL, CELL, -1, 3)
    return np.asarray(rows[:, MIDDLE].mean(axis=1, dtype=np.float32))


def _contrasts(profiles: Floats) -> Floats:
    """For each cell, the sharpest step from left to right at its left side, and in its middle."""
    steps = abs(np.roll(profiles, -1, axis=1) - np.roll(profiles, 1, axis=1)).max(axis=2)
    windows = np.roll(steps, NEAR, axis=1).reshape(len(steps), -1, 2, CELL // 2)
    return np.asarray(windows.max(axis=3))
