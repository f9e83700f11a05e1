"""Something may lie over a part of the puzzle, with its edge just where the puzzle seems to end.

It shows by its colour, which is that of neither the puzzle's paper nor its other margins.
"""

import numpy as np

from satgram.scanning.cropping import has_a_margin
from satgram.scanning.layout import Layout
from satgram.scanning.page import Area, Span

CELL = 10  # pixels
BLACK = 30  # levels added before the logarithm, or noise in the dark would be contrast
MARGIN = (0.15, 0.3)  # cells beyond a border
SAME_COLOUR = 0.13  # the most by which a channel's logarithm differs between neighbouring places
SAME_PAPER = 0.3  # the same for places that may be in another light or tint


def is_end_covered(layout: Layout, axis: int) -> bool:
    """This is true if what follows the last lane is neither its paper nor a margin all round.

    The margins are compared at the grid's far corner:

         grid | beyond
        ------+
        beside  corner
    """
    lanes, depths = layout.lanes[axis], layout.lanes[1 - axis]
    last_lane, margin = (lanes.stop - 1, lanes.stop), _past(lanes.stop)
    # A cover lies along the whole side, and an icon or a caption only along a part of it.
    for depth in depths[:: len(depths) // 3]:
        cell, outside = (Area.along(axis, (depth, depth + 1), at) for at in (last_lane, margin))
        if _differ(layout, cell, outside) < SAME_COLOUR:
            return False
    if not has_a_margin(layout, 1 - axis):
        return True
    beyond = Area.along(axis, (depths.stop - 2, depths.stop), margin)
    beside, corner = (Area.along(axis, _past(depths.stop), at) for at in (last_lane, margin))
    edge_goes_on = _differ(layout, beside, corner) > SAME_COLOUR
    return edge_goes_on or _differ(layout, beside, beyond) > SAME_PAPER


def is_next_number_covered(layout: Layout, axis: int) -> bool:
    """This is true if the longest clues of the axis are preceded by something other than paper."""
    outermost = min(layout.likely_digits(axis), key=lambda digit: digit.depth(axis))
    step, depth, lane = layout.number_step(axis), outermost.depth(axis), outermost.lane(axis)
    here, before = (
        Area.along(axis, (middle - step / 2, middle + step / 2), (lane - 0.5, lane + 0.5))
        for middle in (depth, depth - step)
    )
    return _differ(layout, here, before) > SAME_PAPER


def _past(border: int) -> Span:
    return border + MARGIN[0], border + MARGIN[1]


def _differ(layout: Layout, *areas: Area) -> float:
    views = (layout.page.view(area, CELL, smear_edges=True) for area in areas)
    one, other = (np.log(np.median(view, axis=(0, 1)) + BLACK) for view in views)
    return float(abs(one - other).max())
