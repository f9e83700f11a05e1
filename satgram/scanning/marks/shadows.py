"""This module finds a sharp shadow on the grid, and the cells that are bare paper in or out of it.

A mark keeps to its cell. A shadow's edge cuts through cells, or else it runs on into the margin.
Both tones at such an edge are paper, and so is each plain cell that they lead to.

    +---+---+---+       +---+---+---+       +---+---+---+
    |   |###|###|       |   |  :|:::|       |   |:::|:::|
    +---+---+---+       +---+---+---+       +---+---+---+
    |   |###|   |       | ::|:::|:::|       |   |:::|:::|
    +---+---+---+       +---+---+---+       +---+---+---+
        marks              a shadow              :::::::: another

A tone is the logarithm of a brightness.
"""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from satgram.scanning.arrays import Values
from satgram.scanning.clues.location import Location
from satgram.scanning.grid.light import BLACK
from satgram.scanning.marks.cells import BLUR, CELL, INSIDE
from satgram.scanning.marks.texture import are_plain

MARGIN = slice(4, 9)  # The margin is sampled at these pixels past the border.
PAST_DIGITS = 0.75  # This quantile of the margin's pixels is paper, even behind a clue.
EDGE = 0.12  # The tones on the two sides of a shadow's edge differ by more than this.
EDGE_LEVELS = 20
SAME_TONE = 0.08
SAME_STEP = 0.25  # A step in the margin may differ by this share from the step in the grid.
# A cell that an edge cuts in two has a dark share in this range, and a cell with a stroke has not.
BROAD = (0.25, 0.8)
DRIFT = 0.4  # A shadow may be this much darker elsewhere than at its edge.
FLAT_SHARE = 0.15  # If a smaller share of the marks are plain, they are just dense pencil.


class Shadow(NamedTuple):
    """A Shadow says which cells are `bare` paper, which nothing but the light has changed.

    It `has_flat_marks` if the grid has whole cells of one colour, such as apps paint.
    """

    bare: Values
    has_flat_marks: bool


def shadow_on(location: Location) -> Shadow | None:
    """Return the sharp shadow that lies on the grid, or None if the light has no sharp edge."""
    height, width = (len(tracks) + 2 for tracks in location.tracks)
    view = location.page.view(location.grid.widened(1), CELL, smear_edges=True)
    tones = cv2.GaussianBlur(np.log(view.mean(axis=2, dtype=np.float32) + BLACK), (0, 0), BLUR)
    with_margin = tones.reshape(height, CELL, width, CELL).swapaxes(1, 2)
    cells = with_margin[1:-1, 1:-1, INSIDE, INSIDE]
    is_plain = are_plain(cells)
    seeds = _cut_cells(cells, is_plain) | _cells_at_a_step_in_the_margin(with_margin, is_plain)
    if not seeds.any():
        return None

    low, usual, high = np.quantile(cells, (0, 0.5, 1), axis=(2, 3))
    shade, lit = low[seeds].min(), high[seeds].max()
    may_be_paper = is_plain & (usual > shade - DRIFT)
    bare = _reached_from(seeds, may_be_paper, low, high)
    # Marks may cut a part of the paper off from the edge.
    bare |= is_plain & (usual > shade - SAME_TONE) & (usual < lit + SAME_TONE)
    is_flat_mark = is_plain & ~bare
    return Shadow(bare, has_flat_marks=bool(is_flat_mark.sum() > FLAT_SHARE * (~bare).sum()))


def _is_an_edge(one: Values, other: Values) -> Values:
    """Tell for each pair of tones whether they differ enough to be the sides of a shadow's edge.

    The tones must differ in levels too, or noise in a black cell would be an edge.
    """
    return np.asarray((abs(one - other) > EDGE) & (abs(np.exp(one) - np.exp(other)) > EDGE_LEVELS))


def _cut_cells(cells: Values, is_plain: Values) -> Values:
    """Tell for each cell whether a shadow's edge cuts through it.

    Such cells lie in a chain, beside evenly lit paper. A glossy tile or a slash does not.
    """
    low, high, mean = cells.min(axis=(2, 3)), cells.max(axis=(2, 3)), cells.mean(axis=(2, 3))
    is_uneven = is_plain & _is_an_edge(low, high)
    even_tones = np.where(is_plain & ~is_uneven, mean, np.inf)
    gaps = [abs(tone - high) for tone in _neighbours(even_tones, np.inf)]
    dark_share = (high - mean) / np.maximum(high - low, EDGE)
    # An edge along a diagonal leaves just one corner light. A rounded tile has four such corners.
    corners = cells[:, :, [0, 0, -1, -1], [0, -1, 0, -1]]
    light_corners = (corners > low[..., None] + EDGE).sum(axis=2)
    is_broad = (dark_share > BROAD[0]) & ((dark_share < BROAD[1]) | (light_corners == 1))
    is_cut = is_uneven & is_broad & (np.min(gaps, axis=0) < SAME_TONE)
    is_continued = np.sum(_neighbours(is_uneven, 0), axis=0) > 1  # It counts itself too.
    return np.asarray(is_cut & is_continued)


def _cells_at_a_step_in_the_margin(with_margin: Values, is_plain: Values) -> Values:
    """Tell for each cell whether it lies at a shadow's edge that runs on into the margin.

    Such an edge shows as a pair of outermost cells that differ just as the margin beside them does.
    A pair has one cell between its two, so stripes behind the clues make no difference.
    """
    seeds = np.zeros_like(is_plain)
    for turns in range(4):
        tones = np.rot90(np.rot90(with_margin, turns), turns, axes=(2, 3))
        plain, found = np.rot90(is_plain, turns)[-1], np.rot90(seeds, turns)[-1]
        cells = np.median(tones[-2, 1:-1, INSIDE, INSIDE], axis=(1, 2))
        margin = np.quantile(tones[-1, 1:-1, MARGIN, INSIDE], PAST_DIGITS, axis=(1, 2))
        inside, outside = cells[2:] - cells[:-2], margin[2:] - margin[:-2]
        is_alike = abs(inside - outside) < SAME_STEP * abs(inside)
        is_step = _is_an_edge(cells[2:], cells[:-2]) & is_alike & plain[:-2] & plain[2:]
        found[:-2] |= is_step
        found[2:] |= is_step
    return seeds


def _reached_from(seeds: Values, may_join: Values, low: Values, high: Values) -> Values:
    """Tell for each cell whether a chain of cells with like tones leads to it from a seed.

    A cell that `may_join` joins a neighbour if their tones, from `low` to `high`, overlap.
    """
    overlaps = [
        may_join & (low < other_high + SAME_TONE) & (high > other_low - SAME_TONE)
        for other_low, other_high in zip(_neighbours(low, 0), _neighbours(high, 0), strict=True)
    ]
    reached = seeds
    while True:
        grown = reached | np.any(np.logical_and(overlaps, _neighbours(reached, 0)), axis=0)
        if (grown == reached).all():
            return reached
        reached = grown


def _neighbours(values: Values, outside: float) -> list[Values]:
    """Return nine shifted copies of an array: one for each cell itself and for each neighbour."""
    height, width = values.shape
    padded = np.pad(values, 1, constant_values=outside)
    return [padded[y : y + height, x : x + width] for y, x in product(range(3), repeat=2)]
