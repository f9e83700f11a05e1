"""A subject in its inks, pixel by pixel, for cells that are not whole squares."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satgram.create.tracing.colours import Floats, Ints
from satgram.create.tracing.flat import boosts_of, eyes_of
from satgram.create.tracing.inner_lines import lined_borders
from satgram.create.tracing.regions import OUTSIDE, Regions
from satgram.model.clue import BLANK
from satgram.model.palette import Palette
from satgram.model.picture import Picture

LINE_THICKNESS = 1.1  # cells
EYE_WEIGHT = 2.5  # cells; an eye's pixels together have at least this many votes
DIRECTIONS = 16  # in which a pixel looks for a border


class Painting(NamedTuple):
    """`votes[y, x, colour]` is a pixel's say in the colour of the cell that it lies in."""

    votes: Floats
    palette: Palette


def flat_votes(
    regions: Regions, tones: Ints, colours: int, zoom: int, outline: float, *, lined: bool
) -> Floats:
    """The subject's edge is inked to a depth of `outline` cells, and `lined` parts like regions."""
    of_pixel = regions.of_pixel
    painted = tones[of_pixel]
    if lined:
        gives_way = lined_borders(regions, tones)
        near = _around(of_pixel, LINE_THICKNESS * zoom)
        is_line = np.logical_or.reduce([gives_way[of_pixel, other] for other in near])
        painted = np.where(is_line, 1 - painted, painted)
    if outline:
        is_edge = np.logical_or.reduce([o == OUTSIDE for o in _around(of_pixel, outline * zoom)])
        painted = np.where(is_edge & (of_pixel != OUTSIDE), 1, painted)
    boosts, eyes = boosts_of(regions), eyes_of(regions, tones)
    boosts[eyes] = np.maximum(boosts[eyes], EYE_WEIGHT / regions.areas[eyes])
    votes: Floats = np.eye(colours, dtype=np.float32)[painted] * boosts[of_pixel, None]
    return votes


def _around(of_pixel: Ints, radius: float) -> list[Ints]:
    """For each pixel, the regions on a circle around it and on one of half the size."""
    room = int(radius) + 1
    padded, (height, width) = np.pad(of_pixel, room, constant_values=OUTSIDE), of_pixel.shape
    angles = [tau * turn / DIRECTIONS for turn in range(DIRECTIONS)]
    shifts = {(round(r * sin(a)), round(r * cos(a))) for r in (radius, radius / 2) for a in angles}
    return [padded[room + dy :, room + dx :][:height, :width] for dy, dx in shifts]


def shares_of_halves(
    painting: Painting, picture: Picture, corners: Sequence[tuple[int, int]]
) -> Floats:
    """[corner, cell, colour of the picture]: its share of the half of the cell at that corner."""
    width, height = picture.shape
    looks = [look for _, look in painting.palette]
    inks = (looks.index(look) if len(looks) > 2 else 1 for _, look in picture.palette[1:])
    votes = painting.votes[..., [BLANK, *inks]]
    cells = np.asarray(picture)
    if (cells == cells[:, ::-1]).all():
        votes = votes + votes[:, ::-1]
    zoom = len(votes) // height
    by_cell = votes.reshape(height, zoom, width, zoom, -1)
    offsets = np.arange(zoom) - (zoom - 1) / 2
    # A pixel on the diagonal counts half.
    halves: NDArray[np.float32] = np.array(
        [1 + np.sign(dy * offsets[:, None] + dx * offsets) for dx, dy in corners], np.float32
    )
    sums = np.einsum("yixjc,hij->hyxc", by_cell, halves).reshape(len(corners), width * height, -1)
    shares: Floats = sums / np.maximum(sums.sum(-1, keepdims=True), 1e-6)
    return shares
