"""Whether the grid was seen to end. Glare, shadow or fading can hide its last lines.

If those are empty, what is left is solvable, and wrong. So each side must show a border: a line
that runs its whole length, is about as strong as the other borders, and stops the lines it meets.

    --+--+--#       --+--+- -       --+--+--        --+--+--|
      |  |  #         |  |            |  |            |  |  |
    --+--+--#       --+--+- -       --+--+--        --+--+--|-
    a border        fading          no line         lines pass it
"""

from typing import NamedTuple

import numpy as np

from satgram.scanning.arrays import Floats
from satgram.scanning.clues.extent import FEW_BLANKS
from satgram.scanning.clues.location import Layout
from satgram.scanning.grid.page import Area
from satgram.scanning.trust.covers import is_end_covered
from satgram.scanning.trust.cropping import has_a_margin

CELL = 20  # pixels
MIDDLE = slice(6, 14)  # of a cell, clear of the lines
LANE_ENDS = (slice(3, 6), slice(14, 17))  # likewise
JUST_PAST = slice(2, 4)  # pixels beyond a border
HALF_WIDTH = 5  # pixels on each side of a line that show its shape
INNER_LANES = 4  # beside a border. Those further away may be in another light.
NOISE = 10  # the strength that paper alone may have

WEAK_PART, FAR_PART = 0.15, 0.8  # quantiles, so that a blot or a tick mark decides nothing
LEAST_OF_INNER = 0.7  # a border's strength, as a share of the inner lines'
LIKE_THE_OTHERS = 2.5  # the factor by which it may be weaker or stronger than every other border
PLAINLY_WEAKER = 0.7  # an inner line's strength, as a share of a border's
LEAST_ARRIVING = 0.75  # the share of their strength that lines must keep across the last lane
MOST_PASSING = 0.15  # the share of its strength that a line may keep beyond the border
OVER_THE_MARGIN = 3  # times the most contrast that the margin has elsewhere


class Side(NamedTuple):
    """It ends the lanes of `axis`. The clues lie beyond a side that is not `far`."""

    name: str
    axis: int
    is_far: bool


SIDES = (
    Side("left", 1, False),
    Side("top", 0, False),
    Side("right", 1, True),
    Side("bottom", 0, True),
)


def unseen_sides(layout: Layout) -> list[Side]:
    """A side at the very edge of the image is left to `cropping`."""
    shown = [side for side in SIDES if not side.is_far or has_a_margin(layout, side.axis)]
    views = {side: _view(layout, side) for side in shown}
    strengths = {side: _line_strengths(view) for side, view in views.items()}
    borders = {side: float(np.median(lines[:, -1])) for side, lines in strengths.items()}
    unseen = []
    for side, view in views.items():
        others = [strength for other, strength in borders.items() if other != side]
        is_seen = _is_unbroken(strengths[side])
        if side.is_far:
            goes_on = _lines_fade(view) or _lines_pass(view) or _has_part_of_a_clue(view)
            goes_on = goes_on or is_end_covered(layout, side.axis)
            is_seen = is_seen and _is_like(borders[side], others) and not goes_on
        if not is_seen:
            unseen.append(side)
    return unseen


def may_end_at_the_last_clue(layout: Layout, axis: int) -> bool:
    """This is true if a few lanes with no clue come last, after a line like a border.

    Those lanes may then be buttons of a cell's size. The line must be plainly weaker than the
    border at the grid's start to rule that out.
    """
    lanes = layout.lanes[axis]
    last = max(lane for lane, digits in zip(lanes, layout.digits[axis], strict=True) if digits)
    if not 0 < lanes[-1] - last <= FEW_BLANKS:
        return False
    with_clues = list(layout.lanes)
    with_clues[axis] = range(lanes.start, last + 1)
    shorter = layout._replace(lanes=(with_clues[0], with_clues[1]))
    start, end = (_ink_of_border(_view(shorter, side)) for side in SIDES if side.axis == axis)
    return end >= PLAINLY_WEAKER * start


def _ink_of_border(view: Floats) -> float:
    """This is how far the last line stands out from both its sides. A tile's edge does not."""
    shapes = _shapes_by_row(view.swapaxes(0, 1))[:, -1].reshape(-1, 2 * HALF_WIDTH, 3)
    sides = shapes[:, [0, -1]]
    between = shapes.clip(sides.min(axis=1, keepdims=True), sides.max(axis=1, keepdims=True))
    return float(np.median(abs(shapes - between).sum(axis=(1, 2))))


def _view(layout: Layout, side: Side) -> Floats:
    """The lanes at a side, with a cell to spare all round, turned so that it is at the bottom."""
    lanes, depths = layout.lanes[side.axis], layout.lanes[1 - side.axis]
    nearest = lanes[-INNER_LANES:] if side.is_far else lanes[:INNER_LANES]
    area = Area.along(side.axis, (depths.start, depths.stop), (nearest.start, nearest.stop))
    view = layout.page.view(area.widened(1), CELL, smear_edges=True).astype(np.float32)
    if side.axis == 1:
        view = view.swapaxes(0, 1)
    return view if side.is_far else view[::-1]


def _line_strengths(view: Floats) -> Floats:
    """For each cell along the side, those of the lines that run with it. The border is last."""
    return np.asarray(np.linalg.norm(_shapes_by_row(view.swapaxes(0, 1)), axis=2))


def _is_unbroken(strengths: Floats) -> bool:
    # The weakest, since a heavy line or the edge of a filled cell may well outdo a border.
    inner, border = strengths[:, :-1].min(axis=1), strengths[:, -1]
    return bool(np.quantile(border - LEAST_OF_INNER * inner, WEAK_PART) >= 0)


def _is_like(border: float, others: list[float]) -> bool:
    """A weaker one is an inner line, and a stronger one the edge of a shadow."""
    return min(others) / LIKE_THE_OTHERS <= border <= max(others) * LIKE_THE_OTHERS


def _lines_fade(view: Floats) -> bool:
    """Whether the lines that meet the border weaken on the way, as at the soft edge of a shadow."""
    last_lane = view[-2 * CELL : -CELL]
    start, end = (np.linalg.norm(_shapes(last_lane[part]), axis=1).sum() for part in LANE_ENDS)
    return bool(end < LEAST_ARRIVING * start)


def _lines_pass(view: Floats) -> bool:
    """Whether the lines that meet the border go on, with the shape that they have within it."""
    within = _shapes_by_row(view)
    energies = (within**2).sum(axis=2) + NOISE**2
    kept_by_row = [
        ((within * _shapes(pixels[None])).sum(axis=2) / energies).max(axis=0)
        for pixels in view[-CELL:][JUST_PAST]
    ]
    kept = np.min(kept_by_row, axis=0)  # a gap parts a button or a caption from the grid
    return bool(np.quantile(kept, FAR_PART) > MOST_PASSING)


def _has_part_of_a_clue(view: Floats) -> bool:
    """Black digits outlast pale lines: a mark where the next clue would be, in a blank margin."""
    next_lane = view[-CELL:].reshape(CELL, -1, CELL, 3)[MIDDLE, :, MIDDLE]
    at_the_clue, *beside_the_grid = np.ptp(next_lane, axis=(0, 2)).max(axis=1)
    return bool(at_the_clue > OVER_THE_MARGIN * max(beside_the_grid) + NOISE)


def _shapes_by_row(view: Floats) -> Floats:
    rows = view.reshape(-1, CELL, *view.shape[1:])[1:-1]
    return np.array([_shapes(row[MIDDLE]) for row in rows])


def _shapes(pixel_rows: Floats) -> Floats:
    """For each upright line, how the colour rises and falls across it."""
    colours = pixel_rows.mean(axis=0)
    middles = np.arange(CELL, len(colours), CELL)
    shapes = colours[middles[:, None] + np.arange(-HALF_WIDTH, HALF_WIDTH)]
    return np.asarray(shapes - shapes.mean(axis=1, keepdims=True)).reshape(len(middles), -1)
