"""This module finds the grid of a nearly finished board in a screenshot, from its ruled lines.

Such a board shows few plain cells: crosses cut them into triangles, and filled ones run together.
But each ruled line still shows somewhere, and all of them are evenly spaced.
"""

from typing import NamedTuple

import cv2
import numpy as np

from satgram.scanning.arrays import Pixels, Values
from satgram.scanning.grid.lattice import Lattice
from satgram.scanning.grid.patches import RULED_LEVEL, at_scale, edges_in, straight_edges

LINES = range(3, 81)  # A board has so many rows or columns.
LEAST_CELL = 16  # In a cell of fewer pixels, nothing is far from a ruled line.
EDGE_WIDTH = 5  # A thin line makes an edge this many pixels wide.
NEAR_A_LINE = 0.1  # An edge may lie this many cells from its line, beyond its own width.
ON_THE_LINES = 0.85  # This share of the straight edges must lie on the ruled lines.
MOST_STRETCH = 1.1
# A ruled line, and a side of the frame, show for these shares of the length that the best does.
FAINT_SHARE, FRAME_SHARE = 0.25, 0.5
UNLIKE_PAPER = 60


class Board(NamedTuple):
    """A Board holds all the cells of a ruled grid, and the share of them that are marked."""

    lattice: Lattice
    marked: float


def board_in(image: Pixels, pixels: int) -> Board | None:
    """Return the upright board that an image shows, or None if there is none."""
    small = at_scale(image, pixels)
    edges = edges_in(cv2.GaussianBlur(small, (5, 5), 1)) >= RULED_LEVEL
    across, down = straight_edges(edges)
    boxes = cv2.connectedComponentsWithStats((across | down).view(np.uint8))[2][1:]
    # A window's frame may be larger than the board, but it has fewer lines.
    for left, top, width, height, _ in boxes[np.argsort(-boxes[:, 4])[:2]].tolist():
        within = np.s_[top : top + height, left : left + width]
        xs = _middles((down & ~across)[within].sum(axis=0))
        ys = _middles((across & ~down)[within].sum(axis=1))
        if xs is None or ys is None:
            continue
        pitches = xs[1] - xs[0], ys[1] - ys[0]
        centres = np.stack(np.meshgrid(left + xs, top + ys), axis=-1).reshape(-1, 2)
        paper = small[max(0, top - EDGE_WIDTH), max(0, left - EDGE_WIDTH)]
        x, y = centres.astype(int).T
        is_marked = edges[y, x] | (abs(small[y, x] - paper.astype(int)).max(axis=1) > UNLIKE_PAPER)
        if max(pitches) < MOST_STRETCH * min(pitches):
            cells = np.stack(np.meshgrid(range(len(xs)), range(len(ys))), axis=-1).reshape(-1, 2)
            scale = np.divide(image.shape[1::-1], small.shape[1::-1])
            lattice = Lattice(cells, (centres * scale).astype(np.float32), is_whole=True)
            return Board(lattice, float(is_marked.mean()))
    return None


def _middles(lengths: Values) -> Values | None:
    """Return the middles of the fewest equal cells whose sides explain the edges, or None.

    `lengths` says how much of a straight edge there is at each place along one side of the board.
    """
    frame = np.flatnonzero(lengths >= FRAME_SHARE * lengths.max())
    first, last = frame[0] + EDGE_WIDTH / 2, frame[-1] + 1 - EDGE_WIDTH / 2
    # Squaring lets long lines outweigh the short edges in the middle of crosses.
    lengths = np.where(lengths > FAINT_SHARE * lengths.max(), lengths, 0) ** 2
    places = np.arange(len(lengths)) + 0.5 - first
    for count in LINES:
        pitch = (last - first) / count
        if pitch < LEAST_CELL or not lengths.any():
            return None
        misses = abs((places + pitch / 2) % pitch - pitch / 2)
        on_the_lines = lengths[misses < EDGE_WIDTH / 2 + NEAR_A_LINE * pitch].sum()
        if on_the_lines >= ON_THE_LINES * lengths.sum():
            return np.asarray(first + (np.arange(count) + 0.5) * pitch)
    return None
