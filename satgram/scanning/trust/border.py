"""This module tells whether the grid was seen to end on each side.

Glare, shadow or fading can hide the last lines. If those are empty, what is left is solvable, and
wrong. So each side must show a border: a line that runs its whole length, is about as strong as
the other borders, and stops the lines that it meets.

    --+--+--#       --+--+- -       --+--+--        --+--+--|
      |  |  #         |  |            |  |            |  |  |
    --+--+--#       --+--+- -       --+--+--        --+--+--|-
    a border        fading          no line         lines pass it
"""

from itertools import compress
from typing import NamedTuple

import numpy as np

from satgram.scanning.arrays import Values
from satgram.scanning.clues.extent import FEW_BLANKS
from satgram.scanning.clues.location import Location
from satgram.scanning.grid.page import Zone
from satgram.scanning.trust.covers import is_end_covered
from satgram.scanning.trust.cropping import has_a_margin

CELL = 20  # A cell is viewed at this many pixels a side.
MIDDLE = slice(6, 14)  # These pixels of a cell are clear of the ruled lines.
TRACK_ENDS = (slice(3, 6), slice(14, 17))  # These lie just inside a track's two sides.
JUST_PAST = slice(2, 4)  # These pixels lie just beyond a border.
HALF_WIDTH = 5  # This many pixels on each side of a line show its shape.
# A border is compared with this many tracks beside it. Those further away may be in another light.
INNER_TRACKS = 4
NOISE = 10  # Paper alone may have this strength.

# These quantiles keep a blot or a tick mark from deciding anything.
WEAK_PART, FAR_PART = 0.15, 0.8
LEAST_OF_INNER = 0.7  # A border has at least this share of the strength of the inner lines.
LIKE_THE_OTHERS = 2.5  # A border may be weaker or stronger than every other border by this factor.
PLAINLY_WEAKER = 0.7  # An inner line has less than this share of a border's strength.
LEAST_ARRIVING = 0.75  # Lines must keep this share of their strength across the last track.
MOST_PASSING = 0.15  # A line may keep this share of its strength beyond the border.
OVER_THE_MARGIN = 3  # A part of a clue has this many times the contrast of the rest of the margin.


class Side(NamedTuple):
    """A Side of the grid ends the tracks of `axis`. Clues lie beyond a side unless it `is_far`."""

    name: str
    axis: int
    is_far: bool


SIDES = (
    Side("left", 1, False),
    Side("top", 0, False),
    Side("right", 1, True),
    Side("bottom", 0, True),
)


def unseen_sides(location: Location) -> list[Side]:
    """Return the sides of the grid at which no convincing border was seen.

    A far side at the very edge of the image is left to `cropping`.
    """
    shown = [side for side in SIDES if not side.is_far or has_a_margin(location, side.axis)]
    views = {side: _view(location, side) for side in shown}
    strengths = {side: _line_strengths(view) for side, view in views.items()}
    borders = {side: float(np.median(lines[:, -1])) for side, lines in strengths.items()}
    unseen = []
    for side, view in views.items():
        others = [strength for other, strength in borders.items() if other != side]
        is_seen = _is_unbroken(strengths[side])
        if side.is_far:
            goes_on = _lines_fade(view) or _lines_pass(view) or _has_part_of_a_clue(view)
            goes_on = goes_on or is_end_covered(location, side.axis)
            is_seen = is_seen and _is_like(borders[side], others) and not goes_on
        if not is_seen:
            unseen.append(side)
    return unseen


def may_end_at_the_last_clue(location: Location, axis: int) -> bool:
    """Tell whether a few tracks with no clue come last, after a line that is like a border.

    Those tracks may then be buttons of a cell's size. To rule that out, the line must be plainly
    weaker than the border at the grid's start.
    """
    tracks = location.tracks[axis]
    last = max(compress(tracks, location.digits[axis]))
    if not 0 < tracks[-1] - last <= FEW_BLANKS:
        return False
    rows, columns = location.tracks
    shorter = range(tracks.start, last + 1)
    with_clues = location._replace(tracks=(shorter, columns) if axis == 0 else (rows, shorter))
    start, end = (_ink_of_border(_view(with_clues, side)) for side in SIDES if side.axis == axis)
    return end >= PLAINLY_WEAKER * start


def _ink_of_border(view: Values) -> float:
    """Return how far a view's last line stands out from both its sides. A tile's edge does not."""
    shapes = _shapes_by_row(view.swapaxes(0, 1))[:, -1].reshape(-1, 2 * HALF_WIDTH, 3)
    sides = shapes[:, [0, -1]]
    between = shapes.clip(sides.min(axis=1, keepdims=True), sides.max(axis=1, keepdims=True))
    return float(np.median(abs(shapes - between).sum(axis=(1, 2))))


def _view(location: Location, side: Side) -> Values:
    """Return the pixels of the tracks beside one side, turned so that the side is at the bottom.

    The view has a cell to spare all round.
    """
    tracks, depths = location.tracks[side.axis], location.tracks[1 - side.axis]
    nearest = tracks[-INNER_TRACKS:] if side.is_far else tracks[:INNER_TRACKS]
    zone = Zone.along(side.axis, (depths.start, depths.stop), (nearest.start, nearest.stop))
    view = location.page.view(zone.widened(1), CELL, smear_edges=True).astype(np.float32)
    if side.axis == 1:
        view = view.swapaxes(0, 1)
    return view if side.is_far else view[::-1]


def _line_strengths(view: Values) -> Values:
    """Return, for each cell along a side, the strengths of the lines that run parallel to it.

    The border's strength comes last.
    """
    return np.asarray(np.linalg.norm(_shapes_by_row(view.swapaxes(0, 1)), axis=2))


def _is_unbroken(strengths: Values) -> bool:
    """Tell whether a border is nearly as strong as the inner lines along most of its length."""
    # The weakest inner line is taken, since a heavy line or the edge of a filled cell may well
    # outdo a border.
    inner, border = strengths[:, :-1].min(axis=1), strengths[:, -1]
    return bool(np.quantile(border - LEAST_OF_INNER * inner, WEAK_PART) >= 0)


def _is_like(border: float, others: list[float]) -> bool:
    """Tell whether a border is about as strong as the grid's other borders.

    A much weaker one is an inner line, and a much stronger one is the edge of a shadow.
    """
    return min(others) / LIKE_THE_OTHERS <= border <= max(others) * LIKE_THE_OTHERS


def _lines_fade(view: Values) -> bool:
    """Tell whether the lines that meet the border weaken on the way, as at a soft shadow's edge."""
    last_track = view[-2 * CELL : -CELL]
    start, end = (np.linalg.norm(_shapes(last_track[part]), axis=1).sum() for part in TRACK_ENDS)
    return bool(end < LEAST_ARRIVING * start)


def _lines_pass(view: Values) -> bool:
    """Tell whether the lines that meet the border go on past it, with the shape that they had."""
    within = _shapes_by_row(view)
    energies = (within**2).sum(axis=2) + NOISE**2
    kept_by_row = [
        ((within * _shapes(pixels[None])).sum(axis=2) / energies).max(axis=0)
        for pixels in view[-CELL:][JUST_PAST]
    ]
    # The least is taken, since a gap parts a button or a caption from the grid.
    kept = np.min(kept_by_row, axis=0)
    return bool(np.quantile(kept, FAR_PART) > MOST_PASSING)


def _has_part_of_a_clue(view: Values) -> bool:
    """Tell whether an otherwise blank margin has a mark where the next line's clue would be.

    Black digits stay visible in glare that hides pale lines.
    """
    next_track = view[-CELL:].reshape(CELL, -1, CELL, 3)[MIDDLE, :, MIDDLE]
    at_the_clue, *beside_the_grid = np.ptp(next_track, axis=(0, 2)).max(axis=1)
    return bool(at_the_clue > OVER_THE_MARGIN * max(beside_the_grid) + NOISE)


def _shapes_by_row(view: Values) -> Values:
    """Return how the colour varies across each upright line, in each inner row of cells."""
    rows = view.reshape(-1, CELL, *view.shape[1:])[1:-1]
    return np.array([_shapes(row[MIDDLE]) for row in rows])


def _shapes(pixel_rows: Values) -> Values:
    """Return how the colour rises and falls across each upright line in some rows of pixels."""
    colours = pixel_rows.mean(axis=0)
    middles = np.arange(CELL, len(colours), CELL)
    shapes = colours[middles[:, None] + np.arange(-HALF_WIDTH, HALF_WIDTH)]
    return np.asarray(shapes - shapes.mean(axis=1, keepdims=True)).reshape(len(middles), -1)
