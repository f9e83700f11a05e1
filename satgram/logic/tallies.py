"""The line solver for a count of cubes that lie in several groups.

A state is how many groups have begun and how many cubes there are so far. All the states after a
cell are the bits of two integers: one for a blank cell, and one for a cube.

    bit = groups * (cubes of the clue + 2) + cubes so far
"""

from collections.abc import Sequence

from satgram.logic.line import Settled
from satgram.model.clue import Tally
from satgram.model.counts import SQUARED


def settle_tally(tally: Tally, size: int, masks: Sequence[int]) -> Settled | None:
    """The colours that some filling gives each cell. No block has starts of its own."""
    cubes, _, groups = tally
    if cubes > size:
        return None
    may_be_blank, may_be_cube = masks
    stride = cubes + 2  # One spare bit catches a cube too many.
    any_count = (2 << cubes) - 1
    valid = sum(any_count << (begun * stride) for begun in range(groups + 1))
    # Once a squared count has its three groups, more change nothing.
    enough_groups = any_count << (groups * stride) if groups == SQUARED else 0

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
    blank = cube = 1 << (groups * stride + cubes)  # the states that lead to the end
    for at in reversed(range(size)):
        blank, cube = blank & forward[at][0], cube & forward[at][1]
        can_be_blank |= bool(blank) << at
        can_be_cube |= bool(cube) << at
        one_less = cube >> 1
        blank, cube = blank | (one_less >> stride) | (one_less & enough_groups), blank | one_less
    return ([can_be_blank, can_be_cube], []) if can_be_cube else None
