"""The line solver for patterns. It is `line.py`'s method, with segments in place of blocks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from satgram.logic.line import Settled, highest, lowest
from satgram.model.clue import BLANK
from satgram.model.rules import Pattern


class Extent(NamedTuple):
    """A block lies `within` these positions, and has the `sure` colours wherever it lies."""

    within: range
    sure: dict[int, int]
    has_one_place: bool


def settle_pattern(pattern: Pattern, size: int, masks: Sequence[int]) -> Settled | None:
    """The colours that some filling gives each cell, and each segment's feasible starts."""
    reach = 1  # where the next segment may start, given those before it
    forward = []
    for colour, least, stretches in pattern:
        if least > size:
            return None
        allowed = masks[colour]
        starts = reach & _with_room(allowed, least) if least else reach
        reach = starts << least
        if stretches:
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
            ends = _leading_to(ends, masks[colour])
            narrowed[colour] |= reach & masks[colour] & (ends >> 1)
        starts &= ends >> least
        if least:
            narrowed[colour] |= _covered_from(starts, least)
        all_starts.append(starts)
        ends = starts
    all_starts.reverse()
    return narrowed, all_starts


def extents(pattern: Pattern, all_starts: Sequence[int]) -> Iterator[Extent]:
    """Of each block, from the starts that `settle_pattern` gave."""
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


def _with_room(allowed: int, length: int) -> int:
    """The positions from which `length` cells in a row are allowed."""
    width = 1
    while width < length:
        shift = min(width, length - width)
        allowed &= allowed >> shift
        width += shift
    return allowed


def _covered_from(starts: int, length: int) -> int:
    width = 1
    while width < length:
        shift = min(width, length - width)
        starts |= starts << shift
        width += shift
    return starts


def _leading_to(ends: int, allowed: int) -> int:
    """The ends, and the positions from which only allowed cells lead to one. Strides double."""
    stride = 1
    while more := allowed & (ends >> stride) & ~ends:
        ends |= more
        allowed &= allowed >> stride
        stride *= 2
    return ends
