"""This module measures the ruled lines, which tell an empty row or column from the margin."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from satgram.scanning.arrays import Pixels, Values
from satgram.scanning.grid.page import Page, Zone

CELL = 16  # A cell is viewed at this many pixels a side.
MIDDLE = slice(CELL // 4, CELL - CELL // 4)
NEAR = CELL // 4  # A line may miss its place by this many pixels.
LINE = 3  # This many pixels on each side of a line show its shape.
USUAL_SHARE = 0.35  # A line counts if it has this share of the usual line's contrast.
# A fainter line still counts if the paper beside it is this calm.
OVER_NOISE, LEAST_CONTRAST = 3, 4
SAME_LINE = 0.85  # Two pieces of one line differ by less than this share of its strength.
FAINTEST_SHARE = 0.15  # This share of a line may be missing, though it runs throughout.


class Evidence(NamedTuple):
    """Evidence says whether ruled lines show at most of the expected places, and at nearly all."""

    mostly: bool
    throughout: bool


class RuledLines:
    """RuledLines measures the contrast at each side of each cell in a zone.

    The zone must have whole coordinates.
    """

    def __init__(self, page: Page, zone: Zone) -> None:
        view = page.view(zone.widened(1), CELL, smear_edges=True)
        self._origin = (int(zone.left) - 1, int(zone.top) - 1)
        self._profiles = [_profiles(view), _profiles(view.swapaxes(0, 1))]
        self._contrasts = list(map(_contrasts, self._profiles))

    def across(self, axis: int, track: int, tracks: range, depths: range) -> Evidence:
        """Return the evidence that a track is divided into cells, as the grid's `tracks` are."""
        found = self._at(axis, range(track, track + 1), depths[1:])
        return _evidence(found, self._at(axis, tracks, depths[1:]))

    def before(self, axis: int, track: int, tracks: range, depths: range) -> Evidence:
        """Return the evidence that a ruled line runs between a track and the one before it."""
        found = self._at(1 - axis, depths, range(track, track + 1))
        return _evidence(found, self._at(1 - axis, depths, tracks[1:]))

    def likeness(self, axis: int, track: int, tracks: range, lines: Sequence[int]) -> float:
        """Return the best correlation between ruled lines in one track and in any of `tracks`."""
        shapes = self._shapes(axis, [track, *tracks], lines)
        shapes /= np.linalg.norm(shapes, axis=2, keepdims=True) + LEAST_CONTRAST
        return float((shapes[1:] * shapes[0]).sum(axis=2).mean(axis=1).max())

    def continues(self, axis: int, track: int, tracks: range, line: int) -> bool:
        """Tell whether a ruled line crosses a track with the shape that it has in any of `tracks`.

        Moiré may put a line there too, but not one of the same shape.
        """
        ours, *theirs = self._shapes(axis, [track, *tracks], [line])[:, 0]
        sizes = np.linalg.norm(theirs, axis=1)
        differences = np.linalg.norm(theirs - ours, axis=1)
        return bool((differences + LEAST_CONTRAST < SAME_LINE * sizes).any())

    def _shapes(self, axis: int, tracks: Sequence[int], lines: Sequence[int]) -> Values:
        """Return, for each track and ruled line, how the brightness rises and falls across it."""
        down = np.subtract(tracks, self._origin[1 - axis])
        middles = CELL * np.subtract(lines, self._origin[axis])
        pixels = self._profiles[axis][down][:, middles[:, None] + np.arange(-LINE, LINE)]
        brightness = pixels.sum(axis=3)
        return np.asarray(brightness - brightness.mean(axis=2, keepdims=True))

    def _at(self, axis: int, tracks: range, depths: range) -> Values:
        """Return the contrast at the first side and in the middle of each of these cells."""
        down = np.subtract(tracks, self._origin[1 - axis])
        along = np.subtract(depths, self._origin[axis])
        return np.asarray(self._contrasts[axis][np.ix_(down, along)]).reshape(-1, 2)


def _evidence(found: Values, usual: Values) -> Evidence:
    """Judge whether the contrasts that were found are ruled lines, by those of the usual lines."""
    line, noise = np.median(found, axis=0)
    least = max(1, min(USUAL_SHARE * np.median(usual[:, 0]), OVER_NOISE * noise + LEAST_CONTRAST))
    faintest = np.quantile(found[:, 0], FAINTEST_SHARE)
    return Evidence(bool(line > least), bool(faintest > least))


def _profiles(view: Pixels) -> Values:
    """Return, for each row of cells in a view, the colours along its middle."""
    rows = view.reshape(len(view) // CELL, CELL, -1, 3)
    return np.asarray(rows[:, MIDDLE].mean(axis=1, dtype=np.float32))


def _contrasts(profiles: Values) -> Values:
    """Return each cell's sharpest step in colour at its left side, and that in its middle."""
    steps = abs(np.roll(profiles, -1, axis=1) - np.roll(profiles, 1, axis=1)).max(axis=2)
    windows = np.roll(steps, NEAR, axis=1).reshape(len(steps), -1, 2, CELL // 2)
    return np.asarray(windows.max(axis=3))
