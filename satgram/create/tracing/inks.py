"""This module chooses the inks of flat art, so that its colours and its borders both survive."""

import numpy as np

from satgram.create.tracing.colours import (
    LEAST_INK_DISTANCE,
    PAPER,
    SAME_COLOUR,
    FloatArray,
    IntArray,
    darkened,
    distance,
    hex_of,
    ink_distance,
    labs_of,
    mismatch,
)
from satgram.create.tracing.regions import OUTSIDE, Regions
from satgram.model.palette import BLACK, lightness
from satgram.model.pencils import Inks

# A region weighs its area to this power, since a small and odd colour may be the eyes.
AREA_POWER = 0.6
# Allowed inks have no shades, so a large region must not give up its ink to keep an edge.
AREA_POWER_IF_ALLOWED = 0.75
# A step in colour below the first is shading, and one above the second is a full edge.
SOFT_EDGE, HARD_EDGE = 6, 24
# Losing a cell's length of a full edge costs as much as a cell whose colour is this far off.
LOST_EDGE_COST = 14
PLAIN_MISMATCH = 22  # A mismatch costs its square over this, so a large one costs much more.
CHOSEN_AGAIN = 3
LEAST_GAIN = 8  # A further ink must lower the cost by this much.
MOST_OUTER_SHARE = 0.15  # A region may stay paper if no more of its border is the outline.
PALE = 25  # A region may stay paper if its colour is this near to the paper's.
FORBIDDEN = 1e6


def colour_tones(
    regions: Regions, most: int, allowed: Inks, *, is_outlined: bool = False
) -> tuple[IntArray, Inks]:
    """Choose up to `most` inks, and return each region's tone with those inks, lightest first.

    The tone 0 is the paper. If no inks are `allowed`, they are taken from the art itself.
    """
    candidates = allowed or _own_colours(regions)
    labs = labs_of(candidates)
    misfits = _misfits(regions, labs, is_outlined)
    misfits *= regions.areas[:, None] ** (AREA_POWER_IF_ALLOWED if allowed else AREA_POWER)
    misfits[OUTSIDE] = [0] + [FORBIDDEN] * len(labs)
    sharpness = np.clip((regions.contrasts - SOFT_EDGE) / (HARD_EDGE - SOFT_EDGE), 0, 1)
    edge_costs = LOST_EDGE_COST * sharpness * regions.borders
    edge_costs[OUTSIDE] = edge_costs[:, OUTSIDE] = 0

    def tones_with(inks: list[int]) -> tuple[float, IntArray]:
        return _cheapest_tones(misfits[:, [0, *(ink + 1 for ink in inks)]], edge_costs)

    def best_beside(others: list[int]) -> tuple[float, int]:
        """Return the ink that best completes the others, after the cost that it leaves."""
        apart = ink_distance(labs[others][:, None], labs).min(0, initial=np.inf)
        is_distinct = apart >= (0 if allowed else LEAST_INK_DISTANCE)
        is_distinct[others] = False
        distinct: list[int] = np.flatnonzero(is_distinct).tolist()
        trials = ((tones_with([*others, ink])[0], ink) for ink in distinct)
        return min(trials, default=(np.inf, 0))

    chosen: list[int] = []
    cost = np.inf
    while len(chosen) < most and (best := best_beside(chosen))[0] < cost - LEAST_GAIN:
        cost, chosen = best[0], [*chosen, best[1]]
    # The first inks had to stand for every colour, so each is now chosen again beside the rest.
    for _ in range(min(len(chosen), CHOSEN_AGAIN)):
        chosen = [*chosen[1:], best_beside(chosen[1:])[1]]
    chosen.sort(key=lambda ink: -labs[ink, 0])
    return tones_with(chosen)[1], tuple(candidates[ink] for ink in chosen)


def outlined_tones(regions: Regions, most: int, allowed: Inks) -> tuple[IntArray, Inks]:
    """Return tones and inks as `colour_tones` does, but with a dark last ink for an outline."""
    tones, inks = colour_tones(regions, most, allowed, is_outlined=True)
    darkest = min(allowed or [BLACK], key=lightness)
    if darkest not in inks and len(inks) == most:
        tones, inks = colour_tones(regions, most - 1, allowed, is_outlined=True)
    return tones, inks if darkest in inks else (*inks, darkest)


def _own_colours(regions: Regions) -> Inks:
    """Return the art's colours as inks, each also in a darker shade that can be told from it."""
    found: list[FloatArray] = []
    for region in np.argsort(-regions.areas, kind="stable"):
        colour = darkened(regions.colours[region])
        is_new = all(distance(colour, other) >= SAME_COLOUR / 2 for other in found)
        if region != OUTSIDE and is_new:
            found.append(colour)
    darker = [colour - (LEAST_INK_DISTANCE + 1, 0, 0) for colour in found]
    return tuple(dict.fromkeys(hex_of(colour) for colour in found + darker if colour[0] >= 0))


def _misfits(regions: Regions, inks: FloatArray, is_outlined: bool) -> FloatArray:
    """Return the cost of showing a cell of each region as paper, and then in each ink.

    A white region that forms the subject's edge must get an ink, unless an outline will be drawn.
    """
    colours = regions.colours[:, None]
    misfits = mismatch(colours, np.vstack([PAPER, inks]))
    outer_share = regions.borders[OUTSIDE] / np.maximum(regions.borders.sum(1), 1e-6)
    may_be_paper = (misfits[:, 0] < PALE) & (is_outlined | (outer_share < MOST_OUTER_SHARE))
    misfits *= misfits / PLAIN_MISMATCH
    misfits[~may_be_paper, 0] = FORBIDDEN
    return misfits


def _cheapest_tones(misfits: FloatArray, edge_costs: FloatArray) -> tuple[float, IntArray]:
    """Change one region's tone at a time while that helps, and return the cost and the tones.

    Two neighbours of one tone pay the cost of the edge that is lost between them.
    """
    tones = misfits.argmin(1)
    regions = np.arange(len(tones))
    costs = misfits + edge_costs @ np.eye(misfits.shape[1])[tones]
    while True:
        gains = costs[regions, tones] - costs.min(1)
        region = gains.argmax()
        if gains[region] < 1e-3:
            return float((costs + misfits)[regions, tones].sum() / 2), tones
        costs[:, tones[region]] -= edge_costs[region]
        tones[region] = costs[region].argmin()
        costs[:, tones[region]] += edge_costs[region]
