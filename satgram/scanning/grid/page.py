"""This module shows the image as a flat page, on which everything is measured in cells.

Rows are axis 0 and columns are axis 1, as everywhere. A *track* is a row or a column continued
beyond the grid, and *depth* runs along it. So a place's coordinate number `axis` is its depth, and
the other coordinate is its track.
"""

from itertools import compress
from math import ceil
from typing import NamedTuple

import cv2
import numpy as np

from satgram.model.deadline import Deadline
from satgram.scanning.arrays import Pixels, Points
from satgram.scanning.digits.recogniser import Digit, digits_in
from satgram.scanning.grid.patches import resized
from satgram.scanning.grid.surface import Surface

MESH = 8  # The surface is worked out at points that lie this many pixels apart.
CONTEXT = 18  # The recogniser is shown this many pixels around the zone that it reads.
# A view that shrinks the image by more is taken from a halved image, or thin lines would break.
MOST_SHRINKING = 1.6

Span = tuple[float, float]


class Zone(NamedTuple):
    """A Zone is an upright rectangle of the flat page, measured in cells."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def along(axis: int, depths: Span, tracks: Span) -> "Zone":
        """Return the zone that spans these depths in these rows (axis 0) or columns (axis 1)."""
        xs, ys = (depths, tracks) if axis == 0 else (tracks, depths)
        return Zone(xs[0], ys[0], xs[1], ys[1])

    def widened(self, by: float) -> "Zone":
        return Zone(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, digit: Digit) -> bool:
        return self.left <= digit.x < self.right and self.top <= digit.y < self.bottom


class Page:
    """A Page shows any zone of an image flat, with the perspective and the curl taken out."""

    def __init__(self, image: Pixels, surface: Surface, deadline: Deadline) -> None:
        self.image, self.surface, self._deadline = image, surface, deadline
        middle = (surface.low + surface.high) / 2
        self.cell_pixels = min(surface.cell_size(middle), *image.shape[:2])
        self._halvings = [image]

    def shows(self, places: Points) -> Points:
        """Tell for each place on the page whether it lies inside the image."""
        pixels = self.surface.pixels_at(places)
        return np.asarray(((pixels >= 0) & (pixels <= self.image.shape[1::-1])).all(axis=-1))

    def shows_along(self, axis: int, depths: list[float], track: float) -> bool:
        """Tell whether the image includes all of these depths along one row or column."""
        places = [(depth, track) if axis == 0 else (track, depth) for depth in depths]
        return bool(self.shows(np.array(places)).all())

    def view(self, zone: Zone, cell: float, *, smear_edges: bool = False) -> Pixels:
        """Return the flattened pixels of a zone, drawn with `cell` pixels to the side of a cell.

        What lies outside the image is drawn as plain paper, or with `smear_edges` as the nearest
        pixel of the image.
        """
        width, height = (max(1, round(cell * span)) for span in np.subtract(zone[2:], zone[:2]))
        xs, ys = (
            start + (np.arange(-1, ceil(size / MESH) + 1) + 0.5) * MESH / cell
            for start, size in ((zone.left, width), (zone.top, height))
        )
        image, shrunk_by = self._image_for(cell)
        mesh = self.surface.pixels_at(np.stack(np.meshgrid(xs, ys), axis=-1)) / shrunk_by - 0.5
        sources = cv2.resize(mesh.astype(np.float32), None, fx=MESH, fy=MESH)
        sources = sources[MESH : MESH + height, MESH : MESH + width]
        nearest = mesh.reshape(-1, 2).clip(0, np.subtract(image.shape[1::-1], 1)).astype(int)
        paper = np.median(image[nearest[:, 1], nearest[:, 0]], axis=0).tolist()
        border = cv2.BORDER_REPLICATE if smear_edges else cv2.BORDER_CONSTANT
        return cv2.remap(image, sources, None, cv2.INTER_LINEAR, None, border, paper)

    def digits(self, zone: Zone, cell: float) -> list[Digit]:
        """Recognise the digits in and just around a zone, and return them measured in cells.

        The zone is drawn with `cell` pixels to a cell. No other method heeds the deadline.
        """
        self._deadline.check()
        shown = zone.widened(CONTEXT / cell)
        in_cells = [
            digit._replace(
                x=shown.left + digit.x / cell,
                y=shown.top + digit.y / cell,
                height=digit.height / cell,
                width=digit.width / cell,
            )
            for digit in digits_in(self.view(shown, cell))
        ]
        near = list(filter(zone.widened(CONTEXT / cell / 6).holds, in_cells))
        places = np.array([(digit.x, digit.y) for digit in near])
        return list(compress(near, self.shows(places))) if near else []

    def _image_for(self, cell: float) -> tuple[Pixels, int]:
        """Return the image halved often enough for cells of this size, and the factor of that."""
        level = 0
        while self.cell_pixels / 2**level > MOST_SHRINKING * cell:
            level += 1
            if level == len(self._halvings):
                height, width = self._halvings[-1].shape[:2]
                even = self._halvings[-1][: height // 2 * 2, : width // 2 * 2]
                self._halvings.append(resized(even, (width // 2, height // 2)))
        return self._halvings[level], 2**level
