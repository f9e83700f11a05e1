"""This module tells whether the edges of the image cut off a part of the puzzle.

A crop that takes cells from the rows' total alone shows in the totals. One that takes as many from
the columns' can leave a smaller puzzle that is solvable, and wrong.
"""

from math import ceil, floor

import numpy as np

from satgram.scanning.arrays import Pixels
from satgram.scanning.clues.extent import ROUND_NUMBER
from satgram.scanning.clues.location import Location
from satgram.scanning.clues.ruling import RuledLines
from satgram.scanning.grid.page import Zone

SLACK = 0.25  # A corner of the grid may lie this many cells outside the image.
CUT_DIGIT = 0.35  # A digit is cut if the image ends within this share of its size from its centre.
CUT_SMUDGE, SEVERAL = 0.7, 3
LEAST_MARGIN = 0.2  # In a margin of fewer cells, it cannot be seen whether the lines go on.
TRIMMED_MARGIN = 0.6  # A drawing that is trimmed close has a margin of fewer cells than this.

# A screenshot from a phone has one of these widths in pixels, and at least this shape.
PHONE_WIDTHS = {640, 720, 750, 828, 1080, 1125, 1170, 1179, 1206, 1242, 1284, 1290, 1320, 1440}
PHONE_SHAPE = 1.77
# A frame's colour stays within so many levels along this share of the image's edge.
SAME_INK, FRAME_SHARE = 40, 0.95


def has_cut_clues(location: Location) -> bool:
    """Tell whether the image ends within the clues."""
    left, top, right, bottom = location.grid.widened(-SLACK)
    if not location.page.shows(np.array([(left, top), (right, top), (left, bottom)])).all():
        return True
    tracks_leave = (_tracks_leave_the_image(location, axis) for axis in (0, 1))
    return _has_cut_digits(location) or (may_lack_equally(location) and any(tracks_leave))


def runs_off_the_image(location: Location, axis: int) -> bool:
    """Tell whether a corner of the last row (axis 0) or column (axis 1) lies outside the image."""
    tracks, depths = location.tracks[axis], location.tracks[1 - axis]
    corners = [depths.start + SLACK, depths.stop - SLACK]
    return not location.page.shows_along(axis, corners, tracks.stop - SLACK)


def has_a_margin(location: Location, axis: int, cells: float = LEAST_MARGIN) -> bool:
    """Tell whether the image goes on for so many cells past the last row or column."""
    tracks, depths = location.tracks[axis], location.tracks[1 - axis]
    return location.page.shows_along(axis, [(depths.start + depths.stop) / 2], tracks.stop + cells)


def ends_with_the_image(location: Location, axis: int) -> bool:
    """Tell whether the grid's last line lies on the image's edge, and so may be an inner line.

    Apps and drawings reach the edge too. They are believed if they have a round number of lines,
    and the image shows that it was not cropped: it is a phone's whole screen, or it has a frame.
    """
    if has_a_margin(location, axis):
        return False
    image = location.page.image
    is_uncropped = _is_framed(image) or (axis == 1 and _is_a_whole_screen(image))
    return not is_uncropped or len(location.tracks[axis]) % ROUND_NUMBER != 0


def is_trimmed_evenly(location: Location) -> bool:
    """Tell whether the image ends close to the puzzle on all four sides."""
    is_close_to_clues = all(may_hide_numbers(location, axis) for axis in (0, 1))
    has_a_wide_margin = any(has_a_margin(location, axis, TRIMMED_MARGIN) for axis in (0, 1))
    return is_close_to_clues and not has_a_wide_margin


def may_lack_equally(location: Location) -> bool:
    """Tell whether the rows and the columns may both have lost numbers to the image's edges.

    Their totals could then agree although the puzzle is incomplete.
    """
    return may_lack_numbers(location, 0) and may_lack_numbers(location, 1)


def may_lack_numbers(location: Location, axis: int) -> bool:
    """Tell whether a further number or a further line of an axis would lie outside the image."""
    tracks, depths = location.tracks[axis], location.tracks[1 - axis]
    corners = [depths.start + 0.5, depths.stop - 0.5]
    has_room = location.page.shows_along(axis, corners, tracks.stop + SLACK)
    return may_hide_numbers(location, axis) or not has_room


def may_hide_numbers(location: Location, axis: int) -> bool:
    """Tell whether a further number before some clue of an axis would lie outside the image."""
    tracks = [[digit for digit in track if digit.is_likely] for track in location.digits[axis]]
    next_places = np.array([(track[0].x, track[0].y) for track in tracks if track])
    next_places[:, axis] -= location.number_step(axis)
    return not location.page.shows(next_places).all()


def _is_a_whole_screen(image: Pixels) -> bool:
    """Tell whether an image has the size of a screenshot of a phone's whole screen."""
    short, long = sorted(image.shape[:2])
    return short in PHONE_WIDTHS and long >= PHONE_SHAPE * short


def _is_framed(image: Pixels) -> bool:
    """Tell whether a line of one colour runs along all four edges of the image."""
    edge = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
    ink = np.median(edge, axis=0)
    is_even = (abs(edge - ink).max(axis=1) < SAME_INK).mean() >= FRAME_SHARE
    return bool(is_even and abs(np.median(image, axis=(0, 1)) - ink).max() > SAME_INK)


def _has_cut_digits(location: Location) -> bool:
    """Tell whether the image's edge cuts through a digit of the clues, or through several smudges.

    Smudges count because a cut digit may be too unclear to be read.
    """
    digits = [digit for tracks in location.digits for track in tracks for digit in track]
    reaches = [CUT_DIGIT if digit.is_likely else CUT_SMUDGE for digit in digits]
    sides = [
        [(digit.x - reach * digit.width, digit.y), (digit.x, digit.y - reach * digit.height)]
        for digit, reach in zip(digits, reaches, strict=True)
    ]
    shown = location.page.shows(np.array(sides))
    cut = [digit for digit, seen in zip(digits, shown, strict=True) if not seen.all()]
    return len(cut) >= SEVERAL or any(digit.is_likely for digit in cut)


def _tracks_leave_the_image(location: Location, axis: int) -> bool:
    """Tell whether the ruled lines between the clues run to the image's edge, and meet no frame."""
    if not may_hide_numbers(location, axis):
        return False
    left, top, right, bottom = location.with_clues.widened(2)
    outer = Zone(floor(left), floor(top), ceil(right), ceil(bottom))
    tracks, depths = location.tracks[axis], location.tracks[1 - axis]
    lines = RuledLines(location.page, outer)
    return lines.across(1 - axis, int(outer[axis]), depths, tracks).mostly
