"""This module solves one line whose clue counts its cubes and the groups in which they lie.

A state says how many groups have begun and how many cubes there are so far. The states that are
possible after a cell are the bits of two integers, one for when that cell is blank and one for when
it is a cube. A state has this bit:

    bit = groups so far * (cubes of the clue + 2) + cubes so far
"""

from collections.abc import Sequence

from satgram.logic.line import Settled
from satgram.model.clue import Tally
from satgram.model.counts import SQUARED


def settle_tally(tally: Tally, size: int, masks: Sequence[int]) -> Settled | None:
    """Apply a count clue to a line, given the masks of the cells that may be blank and be cubes.

    Return the two masks narrowed to what some filling gives, and an empty list, since a count has
    no starts. Return None if no filling fits.
    """
    cubes, _, groups = tally
    if cubes > size:
        return None
    may_be_blank, may_be_cube = masks
    stride = cubes + 2  # One spare bit catches a cube too many.
    any_count = (2 << cubes) - 1
    valid = sum(any_count << (begun * stride) for begun in range(groups + 1))
    # Once a squared count has its three groups, more change nothing.
    enough_groups = any_count << (groups * stride) if groups == SQUARED else 0

    # A cube moves a state up by one bit, and by a stride more if it begins a group.
    forward = []
    blank, cube = 1, 0
    for at in range(size):
        new_group = (blank << stride) | (blank & enough_groups)
        blank, cube = (
            blank | cube if (may_be_blank >> at) & 1 else 0,
            ((cube | new_group) << 1) & valid if (may_be_cube >> at) & 1 else 0,
        )
        forward.append((blank, cube))

    can_be_blank = can_be_cube = 0
    # Going backward, the two integers hold the states from which the clue can still be completed.
    blank = cube = 1 << (groups * stride + cubes)
    for at in reversed(range(size)):
        blank, cube = blank & forward[at][0], cube & forward[at][1]
        can_be_blank |= bool(blank) << at
        can_be_cube |= bool(cube) << at
        one_less = cube >> 1
        blank, cube = blank | (one_less >> stride) | (one_less & enough_groups), blank | one_less
    return ([can_be_blank, can_be_cube], []) if can_be_cube else None
