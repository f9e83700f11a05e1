"""Something may lie over a part of the puzzle, with its edge just where the puzzle seems to end.

It shows by its colour, which is that of neither the puzzle's paper nor its other margins.
"""

from itertools import pairwise

import numpy as np

from satgram.scanning.clues.location import Layout
from satgram.scanning.grid.page import Area, Span
from satgram.scanning.trust.cropping import has_a_margin

CELL = 10  # pixels
BLACK = 30  # levels added before the logarithm, or noise in the dark would be contrast
MARGIN, FAR_MARGIN = (0.15, 0.3), (0.5, 0.9)  # cells beyond a border
ACROSS_THE_LINE, STRIP = (-0.66, -0.22, 0.22, 0.66), 0.15  # the middles and width of four strips
ABRUPT = 0.05  # the least by which a change of colour at an edge exceeds the changes beside it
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
    if _has_an_edge_across_the_margin(layout, axis):
        return True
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


def _has_an_edge_across_the_margin(layout: Layout, axis: int) -> bool:
    """This is true if the colour changes abruptly where the last line, continued, would run."""
    if not has_a_margin(layout, 1 - axis, FAR_MARGIN[1]):
        return False
    line, corner = layout.lanes[axis].stop, layout.lanes[1 - axis].stop
    spans = [(line + at - STRIP / 2, line + at + STRIP / 2) for at in ACROSS_THE_LINE]
    for near, far in (MARGIN, FAR_MARGIN):
        strips = (Area.along(axis, (corner + near, corner + far), span) for span in spans)
        before, at_the_line, after = (_differ(layout, *pair) for pair in pairwise(strips))
        if at_the_line < ABRUPT + max(before, after):
            return False
    return True


def _past(border: int) -> Span:
    return border + MARGIN[0], border + MARGIN[1]


def _differ(layout: Layout, *areas: Area) -> float:
    views = (layout.page.view(area, CELL, smear_edges=True) for area in areas)
    one, other = (np.log(np.median(view, axis=(0, 1)) + BLACK) for view in views)
    return float(abs(one - other).max())
