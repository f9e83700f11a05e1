"""This module traces flat art. It gives each region a tone, and then lets each cell vote.

A tone is an ink or the paper. Averaging first and choosing colours afterwards would spend inks on
blended edges.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from satgram.create.tracing.colours import PAPER, SAME_COLOUR, FloatArray, IntArray, distance
from satgram.create.tracing.masks import shifted
from satgram.create.tracing.regions import OUTSIDE, Regions, beside

# These weights choose the tones in one ink. Each is for a cell's length of border, or its area.
# A step in colour below the first is shading, and one above the second is a full edge.
SOFT_EDGE, HARD_EDGE = 11, 30
# These are the costs of leaving a region white where it meets the outside.
OUTLINE_COST, PALE_OUTLINE_COST = 0.9, 0.3
DARK_PULL = 0.35  # Black is pulled toward ink by this, which falls to nothing at NEUTRAL_LIGHTNESS.
NEUTRAL_LIGHTNESS = 86
DARK_FEATURE_PULL = 0.9  # A dark region is also pulled toward ink by the length of its border.
SOLID_PULL = 0.6  # Every region is pulled toward ink by this, if a solid picture is wanted.
WHITE_PULL = 0.5  # A nearly white region is pulled toward paper by this.

# The remaining constants govern the cells' votes.
MOST_BOOST = 1.9  # The pixels of a thin region, such as a leg or a mouth, count up to this much.
# A round, enclosed region with an area of this many cells always gets a cell.
EYE_AREAS = (0.2, 1.5)
SYMMETRIC = 0.975  # Art is symmetric if this share of its pixels match their mirror images.


def one_ink_tones(regions: Regions, *, solid: bool = False) -> IntArray:
    """Return 1 for each region that gets ink, and 0 for each that stays paper.

    The choice approximates a maximum cut, so that the long and sharp borders survive.
    """
    sharpness = (regions.contrasts - SOFT_EDGE) / (HARD_EDGE - SOFT_EDGE)
    wish_to_differ = regions.borders * np.clip(np.where(sharpness < 0, 4, 1) * sharpness, -2, 1)
    lightness = regions.colours[:, 0]
    outline_costs = np.where(lightness > NEUTRAL_LIGHTNESS, PALE_OUTLINE_COST, OUTLINE_COST)
    wish_to_differ[OUTSIDE] = wish_to_differ[:, OUTSIDE] = outline_costs * regions.borders[OUTSIDE]
    is_white = distance(regions.colours, PAPER) < SAME_COLOUR
    pull = regions.areas * np.where(
        is_white, -WHITE_PULL, DARK_PULL * (1 - lightness / NEUTRAL_LIGHTNESS)
    )
    # Dark eyes on a light face are easier to read than the negative.
    pull += DARK_FEATURE_PULL * regions.borders.sum(1) * np.clip(1 - lightness / 55, 0, 1)
    if solid:
        pull = SOLID_PULL * regions.areas
    starts = (np.where(lightness < cut, 1.0, -1.0) for cut in (101, 85, 70, 55, 35))
    tried = [_improved(signs, wish_to_differ, pull) for signs in starts]
    best = max(tried, key=lambda signs: pull @ signs - signs @ wish_to_differ @ signs / 2)
    if best.max() < 0:  # A plain white shape is better solid than hollow.
        best[1:] = 1
    return (best > 0).astype(np.intp)


def _improved(signs: FloatArray, wish_to_differ: FloatArray, pull: FloatArray) -> FloatArray:
    """Flip one region at a time between ink and paper while that helps, and return the signs.

    A sign is 1 for ink and -1 for paper.
    """
    signs[OUTSIDE] = -1
    while True:
        gains = signs * (wish_to_differ @ signs - pull)
        gains[OUTSIDE] = 0
        if gains.max() < 1e-4:
            return signs
        signs[gains.argmax()] *= -1


def votes_of(
    regions: Regions, tones: IntArray, colours: int, zoom: int
) -> tuple[FloatArray, NDArray[np.bool_], IntArray]:
    """Return each tone's share of each cell, the cells within the subject, and each cell's region.

    The art is moved by a pixel or two if that makes the votes clearer.
    """
    boosts = boosts_of(regions)
    painted = np.where(regions.of_pixel == OUTSIDE, -1, tones[regions.of_pixel])
    symmetric = (painted == painted[:, ::-1]).mean() > SYMMETRIC
    nudges = (0, -(zoom // 4), zoom // 4) if zoom >= 4 else (0,)
    best: tuple[float, FloatArray, FloatArray] | None = None
    for down, across in product(nudges, (0,) if symmetric else nudges):
        cover = _cover(shifted(regions.of_pixel, down, across), len(tones), zoom)
        votes: FloatArray = (cover * boosts) @ np.eye(colours, dtype=np.float32)[tones]
        votes /= votes.sum(-1, keepdims=True)
        if best is None or votes.max(-1).sum() > best[0]:
            best = votes.max(-1).sum(), votes, cover
    assert best
    _, votes, cover = best
    for eye in eyes_of(regions, tones):
        y, x = np.unravel_index(cover[..., eye].argmax(), cover.shape[:2])
        votes[y, x, tones[eye]] += 2
    outside = cover[..., OUTSIDE]
    owners = cover.argmax(-1)
    if symmetric:
        votes, outside = votes + votes[:, ::-1], (outside + outside[:, ::-1]) / 2
    return votes / votes.sum(-1, keepdims=True), outside < 0.5, owners


def boosts_of(regions: Regions) -> FloatArray:
    """Return the weight that each region's pixels have in a vote, which is higher if it is thin."""
    boosts: FloatArray = np.clip(1 / np.maximum(regions.thicknesses, 1e-6), 1, MOST_BOOST)
    boosts[OUTSIDE] = 1
    return boosts


def outline_of(within: NDArray[np.bool_], thickness: int = 1) -> NDArray[np.bool_]:
    """Return the cells of a mask that lie within `thickness` cells of its edge."""
    enclosed = within
    for _ in range(thickness):
        enclosed = enclosed & np.logical_and.reduce(beside(enclosed))
    return within & ~enclosed


def _cover(of_pixel: IntArray, count: int, zoom: int) -> FloatArray:
    """Return the share of each cell that each region covers, indexed by [row, column, region]."""
    rows, columns = (np.arange(side) // zoom for side in of_pixel.shape)
    height, width = rows[-1] + 1, columns[-1] + 1
    slots = (rows[:, None] * width + columns) * count + of_pixel
    pixels = np.bincount(slots.ravel(), minlength=height * width * count)
    return (pixels.reshape(height, width, count) / zoom**2).astype(np.float32)


def eyes_of(regions: Regions, tones: IntArray) -> IntArray:
    """Return the small, round and enclosed regions whose tone differs from that around them."""
    perimeters = regions.borders.sum(1)
    unlike = (regions.borders * (tones[:, None] != tones)).sum(1)
    is_small = (EYE_AREAS[0] < regions.areas) & (regions.areas < EYE_AREAS[1])
    is_round = perimeters**2 < 26 * regions.areas  # A disc on a grid of pixels has a ratio of 20.
    return np.flatnonzero(
        is_small & is_round & (unlike > 0.8 * perimeters) & (regions.borders[OUTSIDE] == 0)
    )
