"""Whether the image shows the whole puzzle.

A crop that takes cells from the rows' total alone shows in the totals. One that takes as many from
the columns' can leave a smaller puzzle that is solvable, and wrong.
"""

from math import ceil, floor

import numpy as np

from satgram.scanning.arrays import Pixels
from satgram.scanning.clues.extent import ROUND_NUMBER
from satgram.scanning.clues.location import Layout
from satgram.scanning.clues.ruling import RuledLines
from satgram.scanning.grid.page import Area

SLACK = 0.25  # cells by which a corner of the grid may lie outside the image
CUT_DIGIT = 0.35  # a digit is cut if the image ends within this share of its size from its centre
CUT_SMUDGE, SEVERAL = 0.7, 3
LEAST_MARGIN = 0.2  # cells; in less it cannot be seen whether the lines go on
TRIMMED_MARGIN = 0.6  # cells

# A screenshot from a phone has one of these widths in pixels, and at least this shape.
PHONE_WIDTHS = {640, 720, 750, 828, 1080, 1125, 1170, 1179, 1206, 1242, 1284, 1290, 1320, 1440}
PHONE_SHAPE = 1.77
SAME_INK, FRAME_SHARE = 40, 0.95  # so many levels apart, along this share of the image's edge


def is_cut(layout: Layout) -> bool:
    """This is true if the image plainly ends within the puzzle, or the ruled lines go on."""
    runs_off = any(runs_off_the_image(layout, axis) for axis in (0, 1))
    return runs_off or any(layout.may_continue) or has_cut_clues(layout)


def has_cut_clues(layout: Layout) -> bool:
    """This is true if the image ends within the clues."""
    left, top, right, bottom = layout.grid.widened(-SLACK)
    if not layout.page.shows(np.array([(left, top), (right, top), (left, bottom)])).all():
        return True
    lanes_leave = (_lanes_leave_the_image(layout, axis) for axis in (0, 1))
    return _has_cut_digits(layout) or (may_lack_equally(layout) and any(lanes_leave))


def runs_off_the_image(layout: Layout, axis: int) -> bool:
    """This is true if a corner of the last lane of the axis lies outside the image."""
    lanes, depths = layout.lanes[axis], layout.lanes[1 - axis]
    end = lanes.stop - SLACK
    edge = Area.along(axis, (depths.start + SLACK, depths.stop - SLACK), (end, end))
    return not layout.page.shows(np.reshape(edge, (2, 2))).all()


def has_a_margin(layout: Layout, axis: int, cells: float = LEAST_MARGIN) -> bool:
    """This is true if the image goes on for so many cells past the last lane of the axis."""
    lanes, depths = layout.lanes[axis], layout.lanes[1 - axis]
    place = np.full(2, lanes.stop + cells)
    place[axis] = (depths.start + depths.stop) / 2
    return bool(layout.page.shows(place[None])[0])


def ends_with_the_image(layout: Layout, axis: int) -> bool:
    """This is true if the last line lies on the image's edge, and may be an inner line.

    Apps and drawings reach the edge too. They are believed if they have a round number of lines,
    and the image shows that it was not cropped: it is a phone's whole screen, or it has a frame.
    """
    if has_a_margin(layout, axis):
        return False
    image = layout.page.image
    is_uncropped = _is_framed(image) or (axis == 1 and _is_a_whole_screen(image))
    return not is_uncropped or len(layout.lanes[axis]) % ROUND_NUMBER != 0


def is_trimmed_evenly(layout: Layout) -> bool:
    """This is true if the image ends close to the puzzle on all four sides."""
    return all(
        may_hide_numbers(layout, axis) and not has_a_margin(layout, axis, TRIMMED_MARGIN)
        for axis in (0, 1)
    )


def may_lack_equally(layout: Layout) -> bool:
    return may_lack_numbers(layout, 0) and may_lack_numbers(layout, 1)


def may_lack_numbers(layout: Layout, axis: int) -> bool:
    """Whether a further number or a further line of this axis would lie outside the image."""
    lanes, depths = layout.lanes[axis], layout.lanes[1 - axis]
    beyond = Area.along(axis, (depths.start, depths.stop), (lanes.start, lanes.stop + SLACK))
    last_corners = np.array([beyond[2:], beyond[2:]])
    last_corners[:, axis] = depths.start + 0.5, depths.stop - 0.5
    return may_hide_numbers(layout, axis) or not layout.page.shows(last_corners).all()


def may_hide_numbers(layout: Layout, axis: int) -> bool:
    """This is true if a further number of some clue would lie outside the image."""
    lanes = [[digit for digit in lane if digit.is_likely] for lane in layout.digits[axis]]
    next_places = np.array([(lane[0].x, lane[0].y) for lane in lanes if lane])
    next_places[:, axis] -= layout.number_step(axis)
    return not layout.page.shows(next_places).all()


def _is_a_whole_screen(image: Pixels) -> bool:
    short, long = sorted(image.shape[:2])
    return short in PHONE_WIDTHS and long >= PHONE_SHAPE * short


def _is_framed(image: Pixels) -> bool:
    """This is true if a line of one colour runs along all four edges of the image."""
    edge = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
    ink = np.median(edge, axis=0)
    is_even = (abs(edge - ink).max(axis=1) < SAME_INK).mean() >= FRAME_SHARE
    return bool(is_even and abs(np.median(image, axis=(0, 1)) - ink).max() > SAME_INK)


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


def _lanes_leave_the_image(layout: Layout, axis: int) -> bool:
    """Lines between the clues that meet no frame before the image ends."""
    if not may_hide_numbers(layout, axis):
        return False
    left, top, right, bottom = layout.with_clues.widened(2)
    outer = Area(floor(left), floor(top), ceil(right), ceil(bottom))
    lines = RuledLines(layout.page, outer)
    return lines.across(
        1 - axis, int(outer[axis]), layout.lanes[1 - axis], layout.lanes[axis]
    ).mostly
