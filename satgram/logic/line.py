"""This module finds everything that one clue of plain blocks forces, without listing placements.

A forward pass finds where each block can start, given the blocks before it. A backward pass keeps
the starts that leave room for the blocks after it. Both work on whole masks. Moving right over
cells that may be blank is one addition, because the carry runs through them; that trick comes from
nonosolve.

The module ends with the small functions on masks that the other packages use too.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from satgram.model.clue import BLANK, Block, Clue, gaps_after, span_of, tight_starts

# A block's plan holds its colour, its length, whether a blank must follow, and its doubling shifts.
BlockPlan = tuple[int, int, bool, tuple[int, ...]]
Plan = tuple[BlockPlan, ...]
# A settled line has a mask of cells for each colour, and a mask of starts for each block.
Settled = tuple[list[int], list[int]]


class LineMethod(NamedTuple):
    """A LineMethod holds the functions that solve single lines for one kind of clue.

    They do what `plan_of`, `settle` and `unmarked_starts` in this module do for plain blocks.
    """

    plan_of: Callable[[Clue], Any]
    settle: Callable[[Any, int, tuple[int, ...]], Settled | None]
    unmarked_starts: Callable[[Clue, int], list[int]]


def plan_of(clue: Clue) -> Plan:
    """Return a clue of plain blocks in the form that the line solver takes."""
    return tuple(map(_block_plan, clue, gaps_after(clue)))


@lru_cache(maxsize=4096)
def _block_plan(block: Block, gap: bool) -> BlockPlan:
    return block.colour, block.length, gap, doubling_shifts(block.length)


@lru_cache(maxsize=4096)
def doubling_shifts(length: int) -> tuple[int, ...]:
    """Return the shifts that grow one bit into a run of `length` bits, such as (1, 2, 2) for 6.

    Applying `mask |= mask << shift` for each of them turns starts into the cells that they cover.
    Applying `mask &= mask >> shift` keeps only the positions at which such a run begins.
    """
    shifts, width = [], 1
    while width < length:
        shifts.append(min(width, length - width))
        width += shifts[-1]
    return tuple(shifts)


def settle(plan: Plan, size: int, masks: Sequence[int]) -> Settled | None:
    """Apply one clue to a line, given for each colour the mask of the cells that may take it.

    Return the masks narrowed to what some placement of the blocks gives, and a mask of each block's
    feasible starts. Return None if no placement fits.
    """
    # The last block is followed by an imaginary blank cell just past the line's end.
    past_the_end = 1 << size
    finish = past_the_end << 1
    blank = masks[BLANK] | past_the_end

    # `reach` holds the positions where the next block may start, given the blocks before it.
    # Adding a seed to the blanks sends a carry through them, and flips each bit on its way:
    #
    #     position   0 1 2 3 4 5 6
    #     blank      1 0 1 1 1 0 1
    #     seeds      0 0 1 0 0 0 0
    #     sum        1 0 0 0 0 1 1
    #     flipped    0 0 1 1 1 1 0
    reach = 1 | (((1 & blank) + blank) ^ blank)
    forward = []
    for colour, length, gap, shifts in plan:
        # A start needs enough cells in a row that allow the ink, and then a blank for any gap.
        fits = masks[colour]
        for shift in shifts:
            fits &= fits >> shift
        fits &= reach
        if gap:
            fits &= blank >> length
        if not fits:
            return None
        forward.append((fits, reach))
        seeds = fits << (length + gap)
        flipped = ((seeds & blank) + blank) ^ blank
        reach = seeds | flipped
    if not reach & finish:
        return None

    # `back` holds the positions from which only blanks lead to a feasible start of the next
    # block, or to the finish. It is made of stretches that each begin just after a wall, which is
    # a cell that cannot be blank:
    #
    #     walls      0 1 0 0 0 1 0
    #     starts     0 0 0 0 1 0 0
    #     back       0 0 1 1 1 0 0     which is (1 << 5) - (1 << 2)
    walls = (past_the_end - 1) & ~blank
    after_last_wall = 1 << walls.bit_length()
    back = (finish << 1) - after_last_wall
    blanks = reach & (back >> 1)
    narrowed = [0] * len(masks)
    all_starts = []
    for colour, length, gap, shifts in reversed(plan):
        # Keep the starts from which the rest of the clue fits. The cells under them can be inked.
        starts, reach = forward.pop()
        starts &= back >> (length + gap)
        all_starts.append(starts)
        if gap:
            blanks |= starts << length
        covered = starts
        for shift in shifts:
            covered |= covered << shift
        narrowed[colour] |= covered
        # Carries only run upward, so go down one stretch at a time.
        back = 0
        while starts:
            after_last_start = 1 << starts.bit_length()
            walls_before = walls & ((after_last_start >> 1) - 1)
            after_last_wall = 1 << walls_before.bit_length()
            back |= after_last_start - after_last_wall
            starts &= after_last_wall - 1
        blanks |= reach & (back >> 1)
    narrowed[BLANK] = blanks & masks[BLANK]
    all_starts.reverse()
    return narrowed, all_starts


def unmarked_starts(clue: Clue, size: int) -> list[int]:
    """Return a mask for each plain block of where it can start in an unmarked line of this size."""
    slack = size - span_of(clue)
    return [between(start, start + slack) if slack >= 0 else 0 for start in tight_starts(clue)]


PLAIN_METHOD = LineMethod(plan_of, settle, unmarked_starts)


def between(first: int, last: int) -> int:
    """Return the mask that holds these two positions and all those between them."""
    return (1 << (last + 1)) - (1 << first)


def decided_colours(masks: Sequence[int]) -> dict[int, int]:
    """Return the colour of each cell that a line's masks leave only one colour, by its position."""
    is_decided = ~undecided(masks)
    return {at: colour for colour, mask in enumerate(masks) for at in positions(mask & is_decided)}


def undecided(masks: Sequence[int]) -> int:
    """Return the mask of the cells that a line's masks still allow more than one colour."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    return twice


def positions(mask: int) -> Iterator[int]:
    """Yield the positions of the bits that are set in a mask, lowest first."""
    while mask:
        yield lowest(mask)
        mask &= mask - 1


def lowest(mask: int) -> int:
    """Return the position of the lowest bit that is set in a mask, or -1 if the mask is empty."""
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    """Return the position of the highest bit that is set in a mask, or -1 if the mask is empty."""
    return mask.bit_length() - 1


_DIGITS = bytes.maketrans(b"01", b"\0\1")


def flags(masks: Sequence[int], size: int) -> bytes:
    """Unpack masks of `size` bits into one byte, 0 or 1, for each bit, and join them end to end."""
    top = 1 << size
    return "".join([bin(mask | top)[:2:-1] for mask in masks]).encode().translate(_DIGITS)


def masks_of(cells: bytes | bytearray, colours: int) -> list[int]:
    """Return, for each colour, the mask of the cells in a partly marked line that may take it."""
    return [int(cells[::-1].translate(_digits_for(colour)), 2) for colour in range(colours)]


@lru_cache
def _digits_for(colour: int) -> bytes:
    """Return a table that translates this colour and UNDECIDED to "1", and other bytes to "0"."""
    return b"0" * colour + b"1" + b"0" * (254 - colour) + b"1"
