"""This module detects an object that covers a part of the puzzle, just where that seems to end.

A cover shows by its colour, which is that of neither the puzzle's paper nor its other margins.
"""

from itertools import pairwise

import numpy as np

from satgram.scanning.clues.location import Location
from satgram.scanning.grid.page import Span, Zone
from satgram.scanning.trust.cropping import has_a_margin

CELL = 10  # A cell is viewed at this many pixels a side.
BLACK = 30  # These levels are added before the logarithm, or noise in the dark would be contrast.
MARGIN, FAR_MARGIN = (0.15, 0.3), (0.5, 0.9)  # These spans are in cells beyond a border.
# Four strips with these middles and this width are compared across the last line.
ACROSS_THE_LINE, STRIP = (-0.66, -0.22, 0.22, 0.66), 0.15
ABRUPT = 0.05  # A change of colour at an edge exceeds the changes beside it by at least this.
SAME_COLOUR = 0.13  # A channel's logarithm differs by less than this between neighbouring places.
SAME_PAPER = 0.3  # It may differ by this much between places in another light or tint.


def is_end_covered(location: Location, axis: int) -> bool:
    """Tell whether an object seems to cover whatever follows the last row or column.

    A cover has the colour of neither that track's paper nor the grid's other margin. The margins
    are compared at the grid's far corner:

         grid | beyond
        ------+
        beside  corner
    """
    tracks, depths = location.tracks[axis], location.tracks[1 - axis]
    last_track, margin = (tracks.stop - 1, tracks.stop), _past(tracks.stop)
    if _has_an_edge_across_the_margin(location, axis):
        return True
    # A cover lies along the whole side, and an icon or a caption only along a part of it.
    for depth in depths[:: len(depths) // 3]:
        cell, outside = (Zone.along(axis, (depth, depth + 1), at) for at in (last_track, margin))
        if _differ(location, cell, outside) < SAME_COLOUR:
            return False
    if not has_a_margin(location, 1 - axis):
        return True
    beyond = Zone.along(axis, (depths.stop - 2, depths.stop), margin)
    beside, corner = (Zone.along(axis, _past(depths.stop), at) for at in (last_track, margin))
    edge_goes_on = _differ(location, beside, corner) > SAME_COLOUR
    return edge_goes_on or _differ(location, beside, beyond) > SAME_PAPER


def is_next_number_covered(location: Location, axis: int) -> bool:
    """Tell whether something other than paper lies just before the longest clue of an axis."""
    outermost = min(location.likely_digits(axis), key=lambda digit: digit.depth(axis))
    step, depth, track = location.number_step(axis), outermost.depth(axis), outermost.track(axis)
    here, before = (
        Zone.along(axis, (middle - step / 2, middle + step / 2), (track - 0.5, track + 0.5))
        for middle in (depth, depth - step)
    )
    return _differ(location, here, before) > SAME_PAPER


def _has_an_edge_across_the_margin(location: Location, axis: int) -> bool:
    """Tell whether the side margin changes colour abruptly, level with the grid's last line."""
    if not has_a_margin(location, 1 - axis, FAR_MARGIN[1]):
        return False
    line, corner = location.tracks[axis].stop, location.tracks[1 - axis].stop
    spans = [(line + at - STRIP / 2, line + at + STRIP / 2) for at in ACROSS_THE_LINE]
    for near, far in (MARGIN, FAR_MARGIN):
        strips = (Zone.along(axis, (corner + near, corner + far), span) for span in spans)
        before, at_the_line, after = (_differ(location, *pair) for pair in pairwise(strips))
        if at_the_line < ABRUPT + max(before, after):
            return False
    return True


def _past(border: int) -> Span:
    """Return the span of the narrow margin that lies just beyond a border."""
    return border + MARGIN[0], border + MARGIN[1]


def _differ(location: Location, *zones: Zone) -> float:
    """Return how far the median colours of two zones differ, in the logarithm of any channel."""
    views = (location.page.view(zone, CELL, smear_edges=True) for zone in zones)
    one, other = (np.log(np.median(view, axis=(0, 1)) + BLACK) for view in views)
    return float(abs(one - other).max())
