"""This module paints a subject in its inks, pixel by pixel, for cells that are not whole
squares.
"""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satgram.create.tracing.colours import FloatArray, IntArray
from satgram.create.tracing.flat import SYMMETRIC, boosts_of, eyes_of
from satgram.create.tracing.inner_lines import lined_borders
from satgram.create.tracing.regions import OUTSIDE, Regions
from satgram.model.clue import BLANK
from satgram.model.palette import Palette
from satgram.model.picture import Picture

LINE_THICKNESS = 1.1  # An inner line is this many cells thick.
EYE_WEIGHT = 2.5  # An eye's pixels together have at least the votes of this many cells.
# Without extra weight, a thin outline would break where it falls between two cells.
OUTLINE_WEIGHT = 1.5
DIRECTIONS = 16  # A pixel looks for a border in this many directions.


class Painting(NamedTuple):
    """A Painting holds a subject in its inks, with several pixels to a cell.

    `votes[y, x, colour]` is a pixel's vote for the colour of the cell that it lies in.
    """

    votes: FloatArray
    palette: Palette


def flat_votes(
    regions: Regions, tones: IntArray, colours: int, zoom: int, outline: float, *, lined: bool
) -> FloatArray:
    """Return each pixel's votes for the colours of flat art, indexed by [y, x, colour].

    The subject's edge is inked to a depth of `outline` cells. If `lined` is true, lines part the
    regions that have the same tone.
    """
    of_pixel = regions.of_pixel
    painted = tones[of_pixel]
    if lined:
        gives_way = lined_borders(regions, tones)
        near = _around(of_pixel, LINE_THICKNESS * zoom)
        is_line = np.logical_or.reduce([gives_way[of_pixel, other] for other in near])
        painted = np.where(is_line, 1 - painted, painted)
    boosts, eyes = boosts_of(regions), eyes_of(regions, tones)
    boosts[eyes] = np.maximum(boosts[eyes], EYE_WEIGHT / regions.areas[eyes])
    weights = boosts[of_pixel]
    if outline:
        is_near = np.logical_or.reduce([o == OUTSIDE for o in _around(of_pixel, outline * zoom)])
        is_drawn = is_near & (of_pixel != OUTSIDE) & (painted == BLANK)
        painted[is_drawn], weights[is_drawn] = 1, OUTLINE_WEIGHT
    votes: FloatArray = np.eye(colours, dtype=np.float32)[painted] * weights[..., None]
    return votes


def _around(of_pixel: IntArray, radius: float) -> list[IntArray]:
    """Return arrays that give, for each pixel, the region at one point of a circle around it.

    The points lie on a circle of this radius, and on one of half the size.
    """
    room = int(radius) + 1
    padded, (height, width) = np.pad(of_pixel, room, constant_values=OUTSIDE), of_pixel.shape
    angles = [tau * turn / DIRECTIONS for turn in range(DIRECTIONS)]
    shifts = {(round(r * sin(a)), round(r * cos(a))) for r in (radius, radius / 2) for a in angles}
    return [padded[room + dy :, room + dx :][:height, :width] for dy, dx in shifts]


def shares_of_halves(
    painting: Painting, picture: Picture, corners: Sequence[tuple[int, int]]
) -> FloatArray:
    """Return the share that each colour has in the half of each cell at each corner.

    The result is indexed by [corner, cell, colour of the picture].
    """
    width, height = picture.shape
    rgbs = [rgb for _, rgb in painting.palette]
    inks = (rgbs.index(rgb) if len(rgbs) > 2 else 1 for _, rgb in picture.palette[1:])
    votes = painting.votes[..., [BLANK, *inks]]
    colours = votes.argmax(-1)
    if (colours == colours[:, ::-1]).mean() > SYMMETRIC:
        votes = votes + votes[:, ::-1]
    zoom = len(votes) // height
    by_cell = votes.reshape(height, zoom, width, zoom, -1)
    offsets = np.arange(zoom) - (zoom - 1) / 2
    # A pixel on the diagonal counts half.
    halves: NDArray[np.float32] = np.array(
        [1 + np.sign(dy * offsets[:, None] + dx * offsets) for dx, dy in corners], np.float32
    )
    sums = np.einsum("yixjc,hij->hyxc", by_cell, halves).reshape(len(corners), width * height, -1)
    shares: FloatArray = sums / np.maximum(sums.sum(-1, keepdims=True), 1e-6)
    return shares
