"""This module solves one line whose clue is a pattern of segments, some of which can stretch.

It uses the two passes of `line.py`, with segments in place of blocks.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from satgram.logic.line import Settled, doubling_shifts, highest, lowest
from satgram.model.clue import BLANK
from satgram.model.rules import Pattern


class Extent(NamedTuple):
    """An Extent says where one block of a line can lie, over all the placements that fit.

    The block lies `within` a range of positions. `sure` maps each position that it gives the same
    colour in every placement to that colour.
    """

    within: range
    sure: dict[int, int]
    has_one_place: bool


def settle_pattern(pattern: Pattern, size: int, masks: Sequence[int]) -> Settled | None:
    """Apply a pattern to a line, given for each colour the mask of the cells that may take it.

    Return the masks narrowed to what some filling gives, and a mask of each segment's feasible
    starts. Return None if no filling fits.
    """
    reach = 1  # The next segment may start at these positions, given the segments before it.
    forward = []
    for colour, least, stretches in pattern:
        if least > size:
            return None
        allowed, starts = masks[colour], reach
        if least:
            with_room = allowed
            for shift in doubling_shifts(least):
                with_room &= with_room >> shift
            starts &= with_room
        reach = starts << least
        if stretches:  # The addition's carry runs right, through the cells that allow the colour.
            reach |= ((reach & allowed) + allowed) ^ allowed
        if not reach:
            return None
        forward.append((starts, reach))
    ends = reach & (1 << size)
    if not ends:
        return None

    narrowed = [0] * len(masks)
    all_starts = []
    for colour, least, stretches in reversed(pattern):
        starts, reach = forward.pop()
        if stretches:
            ends = leading_to(ends, masks[colour])
            narrowed[colour] |= reach & masks[colour] & (ends >> 1)
        starts &= ends >> least
        if least:
            covered = starts
            for shift in doubling_shifts(least):
                covered |= covered << shift
            narrowed[colour] |= covered
        all_starts.append(starts)
        ends = starts
    all_starts.reverse()
    return narrowed, all_starts


def extents(pattern: Pattern, all_starts: Sequence[int]) -> Iterator[Extent]:
    """Yield where each block of a pattern can lie, given the feasible starts of its segments."""
    blanks = [index for index, segment in enumerate(pattern) if segment.colour == BLANK]
    for before, after in pairwise(blanks):
        sure = {
            at: pattern[index].colour
            for index in range(before + 1, after)
            for at in range(highest(all_starts[index]), lowest(all_starts[index + 1]))
        }
        starts, ends = all_starts[before + 1], all_starts[after]
        has_one_place = starts.bit_count() == ends.bit_count() == 1
        yield Extent(range(lowest(starts), highest(ends)), sure, has_one_place)


def leading_to(ends: int, allowed: int) -> int:
    """Return the mask of the `ends` and of the positions from which only allowed cells lead to one.

    The mask grows to the left in strides that double.
    """
    stride = 1
    while more := allowed & (ends >> stride) & ~ends:
        ends |= more
        allowed &= allowed >> stride
        stride *= 2
    return ends
