"""The line solver: everything that one clue forces, without listing placements.

A forward pass finds where each block can start given the blocks before it, and a backward
pass keeps the starts that leave room for the blocks after it. Both work on whole masks.
Moving right over cells that may be blank is one addition, because the carry runs through
them; that trick comes from nonosolve.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from satgram.model.clue import BLANK, Block, Clue, gaps_after

# Per block: colour, length, whether a blank must follow, and shifts that add up to length - 1.
BlockPlan = tuple[int, int, bool, tuple[int, ...]]
Plan = tuple[BlockPlan, ...]
Settled = tuple[list[int], list[int]]


def plan_of(clue: Clue) -> Plan:
    return tuple(map(_block_plan, clue, gaps_after(clue)))


@lru_cache(maxsize=4096)
def _block_plan(block: Block, gap: bool) -> BlockPlan:
    length, colour = block
    shifts, width = [], 1
    while width < length:
        shifts.append(min(width, length - width))
        width += shifts[-1]
    return colour, length, gap, tuple(shifts)


def settle(plan: Plan, size: int, masks: Sequence[int]) -> Settled | None:
    """The colours that some placement gives each cell, and each block's feasible starts.

    `masks` and the first result are indexed by colour. None means that nothing fits.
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
    # block, or to the finish. It is made of stretches that each begin just after a wall:
    #
    #     walls      0 1 0 0 0 1 0
    #     starts     0 0 0 0 1 0 0
    #     back       0 0 1 1 1 0 0     1 << 5, less 1 << 2
    walls = (past_the_end - 1) & ~blank
    after_last_wall = 1 << walls.bit_length()
    back = (finish << 1) - after_last_wall
    blanks = reach & (back >> 1)
    narrowed = [0] * len(masks)
    all_starts = []
    for colour, length, gap, shifts in reversed(plan):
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


def is_finished(starts: Sequence[int], length: int, undecided_cells: Sequence[bool]) -> bool:
    """Can a block's number be ticked off? It has one place, and is marked there in full."""
    return len(starts) == 1 and not any(undecided_cells[starts[0] : starts[0] + length])


def between(first: int, last: int) -> int:
    """The mask of these two positions and all between them."""
    return (1 << (last + 1)) - (1 << first)


def decided_colours(masks: Sequence[int]) -> dict[int, int]:
    """By position, for the cells that have only one."""
    is_decided = ~undecided(masks)
    return {at: colour for colour, mask in enumerate(masks) for at in positions(mask & is_decided)}


def undecided(masks: Sequence[int]) -> int:
    """The cells that may still take more than one colour."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    return twice


def positions(mask: int) -> Iterator[int]:
    while mask:
        yield lowest(mask)
        mask &= mask - 1


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    return mask.bit_length() - 1


_DIGITS = bytes.maketrans(b"01", b"\0\1")


def flags(masks: Sequence[int], size: int) -> bytes:
    """One byte, 0 or 1, for each cell of these lines, laid end to end."""
    top = 1 << size
    return "".join([bin(mask | top)[:2:-1] for mask in masks]).encode().translate(_DIGITS)


def masks_of(cells: bytes | bytearray, colours: int) -> list[int]:
    """The masks of a partly decided line."""
    return [int(cells[::-1].translate(_digits_for(colour)), 2) for colour in range(colours)]


@lru_cache
def _digits_for(colour: int) -> bytes:
    return b"0" * colour + b"1" + b"0" * (254 - colour) + b"1"
