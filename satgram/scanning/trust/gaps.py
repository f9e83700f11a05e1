"""This module says what an image may not show of its puzzle, and what follows from that.

Lost rows, and numbers lost from the rows, lower the rows' total alone, and likewise for columns. So
if the clues are solvable and only one total can have lost anything, what was lost is empty lines.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from satgram.scanning.clues.location import Layout
from satgram.scanning.clues.transcript import Changes, Transcript
from satgram.scanning.digits.guesses import fits
from satgram.scanning.trust.border import may_end_at_the_last_clue, unseen_sides
from satgram.scanning.trust.covers import is_next_number_covered
from satgram.scanning.trust.cropping import (
    ends_with_the_image,
    has_cut_clues,
    is_trimmed_evenly,
    may_hide_numbers,
    runs_off_the_image,
)

FAR_SIDES = ("bottom", "right")  # where the lanes of each axis end
BOTH = frozenset({0, 1})

CROPPED = (
    "the puzzle seems to be cropped, or it is not clear where its grid ends; "
    "check its size, or take the whole of it with a margin all round"
)
FLUSH = (
    "the image ends at the {sides}, where the grid might go on; "
    "check its size, or take it again with a margin all round"
)
NO_BORDER = (
    "the grid was not seen to end at the {sides}, so lines may be missing there; "
    "check its size, or take it again uncovered and without glare or shadow"
)
EMPTY_END = "the empty lines at the {sides} may be no part of the grid; check its size"


class Gap(NamedTuple):
    """A gap may have lowered the totals of `axes`. Its `message` says why, and what to do."""

    message: str
    axes: frozenset[int]


def gap_in(layout: Layout) -> Gap | None:
    """The result is None if the whole grid was seen."""
    gaps = list(_gaps(layout))
    if not gaps:
        return None
    return Gap(gaps[0].message, frozenset().union(*(gap.axes for gap in gaps)))


def is_only_of_empty_lines(gap: Gap, transcript: Transcript) -> bool:
    """The transcript must be solvable as read."""
    hidden = {axis for axis in (0, 1) if _may_have_hidden_numbers(transcript.layout, axis)}
    return gap.axes | hidden != BOTH


def why_lines_may_be_extra(layout: Layout) -> str:
    """The result is empty unless the last lanes, which have no clue, may be a row of buttons."""
    axes = [axis for axis in (0, 1) if may_end_at_the_last_clue(layout, axis)]
    return EMPTY_END.format(sides=_far_sides(axes)) if axes else ""


def ways_to_restore_numbers(transcript: Transcript) -> list[Changes]:
    """Each way puts a 1 before a longest row and a longest column, where neither would be seen.

    A drawing that is trimmed evenly on all four sides is taken to be whole.
    """
    layout = transcript.layout
    if not all(_may_have_hidden_numbers(layout, axis) for axis in (0, 1)):
        return []
    if is_trimmed_evenly(layout):
        return []
    return list(product(*(_longest_clues_extended(transcript, axis) for axis in (0, 1))))


def _gaps(layout: Layout) -> Iterator[Gap]:
    if has_cut_clues(layout):
        yield Gap(CROPPED, BOTH)
    if axes := [axis for axis in (0, 1) if runs_off_the_image(layout, axis)]:
        yield Gap(CROPPED, frozenset(axes))
    if axes := [axis for axis in (0, 1) if ends_with_the_image(layout, axis)]:
        yield Gap(FLUSH.format(sides=_far_sides(axes)), frozenset(axes))
    if axes := [axis for axis in (0, 1) if layout.may_continue[axis]]:
        yield Gap(CROPPED, frozenset(axes))
    if sides := unseen_sides(layout):
        # What hides a near side may hide the clues beyond it as well.
        hides_clues = not all(side.is_far for side in sides)
        names = " or the ".join(side.name for side in sides)
        lost = BOTH if hides_clues else frozenset(side.axis for side in sides)
        yield Gap(NO_BORDER.format(sides=names), lost)


def _far_sides(axes: list[int]) -> str:
    return " and the ".join(FAR_SIDES[axis] for axis in axes)


def _may_have_hidden_numbers(layout: Layout, axis: int) -> bool:
    return may_hide_numbers(layout, axis) or is_next_number_covered(layout, axis)


def _longest_clues_extended(transcript: Transcript, axis: int) -> Changes:
    lines = enumerate(transcript.lines)
    clues = {line: first.clue for line, (first, *_) in lines if transcript.axis_of(line) == axis}
    most = max(map(len, clues.values()))
    longer = ((line, (1, *clue)) for line, clue in clues.items() if len(clue) == most)
    return tuple((line, clue) for line, clue in longer if fits(clue, transcript.size[axis]))
