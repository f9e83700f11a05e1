"""Whether the image shows the whole puzzle.

A crop that takes cells from the rows' total alone shows in the totals. One that takes as many from
the columns' can leave a smaller puzzle that is solvable, and wrong.
"""

from math import ceil, floor

import numpy as np

from satgram.scanning.layout import Layout
from satgram.scanning.page import Area
from satgram.scanning.ruling import RuledLines

SLACK = 0.25  # cells by which a corner of the grid may lie outside the image
CUT_DIGIT = 0.35  # a digit is cut if the image ends within this share of its size from its centre
CUT_SMUDGE, SEVERAL = 0.7, 3


def is_cut(layout: Layout) -> bool:
    """Whether the image plainly ends within the puzzle."""
    left, top, right, bottom = layout.grid.widened(-SLACK)
    corners = np.array([(left, top), (right, top), (left, bottom), (right, bottom)])
    if layout.may_continue or not layout.page.shows(corners).all() or _has_cut_digits(layout):
        return True
    return may_lack_equally(layout) and any(_lanes_leave_the_image(layout, axis) for axis in (0, 1))


def may_lack_equally(layout: Layout) -> bool:
    return may_lack_numbers(layout, 0) and may_lack_numbers(layout, 1)


def may_lack_numbers(layout: Layout, axis: int) -> bool:
    """Whether a further number or a further line of this axis would lie outside the image."""
    lanes, depths = layout.lanes[axis], layout.lanes[1 - axis]
    beyond = Area.along(axis, (depths.start, depths.stop), (lanes.start, lanes.stop + SLACK))
    last_corners = np.array([beyond[2:], beyond[2:]])
    last_corners[:, axis] = depths.start + 0.5, depths.stop - 0.5
    return _may_hide_numbers(layout, axis) or not layout.page.shows(last_corners).all()


def _has_cut_digits(layout: Layout) -> bool:
    """A cut digit may be too unclear to be read, so several of those count as well."""
    digits = [digit for lanes in layout.digits for lane in lanes for digit in lane]
    reaches = [CUT_DIGIT if digit.is_likely else CUT_SMUDGE for digit in digits]
    sides = [
        [(digit.x - reach * digit.width, digit.y), (digit.x, digit.y - reach * digit.height)]
        for digit, reach in zip(digits, reaches, strict=True)
    ]
    shown = layout.page.shows(np.array(sides))
    cut = [digit for digit, seen in zip(digits, shown, strict=True) if not seen.all()]
    return len(cut) >= SEVERAL or any(digit.is_likely for digit in cut)


def _may_hide_numbers(layout: Layout, axis: int) -> bool:
    lanes = [[digit for digit in lane if digit.is_likely] for lane in layout.digits[axis]]
    next_places = np.array([(lane[0].x, lane[0].y) for lane in lanes if lane])
    next_places[:, axis] -= layout.number_step(axis)
    return not layout.page.shows(next_places).all()


def _lanes_leave_the_image(layout: Layout, axis: int) -> bool:
    """Lines between the clues that meet no frame before the image ends."""
    if not _may_hide_numbers(layout, axis):
        return False
    left, top, right, bottom = layout.with_clues.widened(2)
    outer = Area(floor(left), floor(top), ceil(right), ceil(bottom))
    lines = RuledLines(layout.page, outer)
    return lines.across(
        1 - axis, int(outer[axis]), layout.lanes[1 - axis], layout.lanes[axis]
    ).mostly
