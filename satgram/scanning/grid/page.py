"""The image as a flat page, measured in cells.

Rows are axis 0 and columns axis 1, as everywhere. A *lane* is a row or a column continued beyond
the grid, and *depth* runs along it. So a place's coordinate `axis` is its depth, and the other one
is its lane.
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

MESH = 8  # pixels between the points at which the surface is worked out
CONTEXT = 18  # pixels that the recogniser is shown around the area that it reads
MOST_SHRINKING = 1.6  # beyond this a view is taken from a halved image, or thin lines would break

Span = tuple[float, float]


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def along(axis: int, depths: Span, lanes: Span) -> "Area":
        xs, ys = (depths, lanes) if axis == 0 else (lanes, depths)
        return Area(xs[0], ys[0], xs[1], ys[1])

    def widened(self, by: float) -> "Area":
        return Area(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, digit: Digit) -> bool:
        return self.left <= digit.x < self.right and self.top <= digit.y < self.bottom


class Page:
    def __init__(self, image: Pixels, surface: Surface, deadline: Deadline) -> None:
        self.surface, self._deadline = surface, deadline
        middle = (surface.low + surface.high) / 2
        self.cell_pixels = min(surface.cell_size(middle), *image.shape[:2])
        self.image = image
        self._halvings = [image]

    def shows(self, places: Points) -> Points:
        """For each place, whether it is inside the image."""
        pixels = self.surface.pixels_at(places)
        return np.asarray(((pixels >= 0) & (pixels <= self.image.shape[1::-1])).all(axis=-1))

    def view(self, area: Area, cell: float, *, smear_edges: bool = False) -> Pixels:
        """At `cell` pixels a cell. Outside the image is plain paper, unless edges are smeared."""
        width, height = (max(1, round(cell * span)) for span in np.subtract(area[2:], area[:2]))
        xs, ys = (
            start + (np.arange(-1, ceil(size / MESH) + 1) + 0.5) * MESH / cell
            for start, size in ((area.left, width), (area.top, height))
        )
        image, shrunk_by = self._image_for(cell)
        mesh = self.surface.pixels_at(np.stack(np.meshgrid(xs, ys), axis=-1)) / shrunk_by - 0.5
        sources = cv2.resize(mesh.astype(np.float32), None, fx=MESH, fy=MESH)
        sources = sources[MESH : MESH + height, MESH : MESH + width]
        nearest = mesh.reshape(-1, 2).clip(0, np.subtract(image.shape[1::-1], 1)).astype(int)
        paper = np.median(image[nearest[:, 1], nearest[:, 0]], axis=0).tolist()
        border = cv2.BORDER_REPLICATE if smear_edges else cv2.BORDER_CONSTANT
        return cv2.remap(image, sources, None, cv2.INTER_LINEAR, None, border, paper)

    def digits(self, area: Area, cell: float) -> list[Digit]:
        """Those in and just around an area, measured in cells. Only this heeds the deadline."""
        self._deadline.check()
        shown = area.widened(CONTEXT / cell)
        in_cells = [
            digit._replace(
                x=shown.left + digit.x / cell,
                y=shown.top + digit.y / cell,
                height=digit.height / cell,
                width=digit.width / cell,
            )
            for digit in digits_in(self.view(shown, cell))
        ]
        near = list(filter(area.widened(CONTEXT / cell / 6).holds, in_cells))
        places = np.array([(digit.x, digit.y) for digit in near])
        return list(compress(near, self.shows(places))) if near else []

    def _image_for(self, cell: float) -> tuple[Pixels, int]:
        level = 0
        while self.cell_pixels / 2**level > MOST_SHRINKING * cell:
            level += 1
            if level == len(self._halvings):
                height, width = self._halvings[-1].shape[:2]
                even = self._halvings[-1][: height // 2 * 2, : width // 2 * 2]
                self._halvings.append(resized(even, (width // 2, height // 2)))
        return self._halvings[level], 2**level
