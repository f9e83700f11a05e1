"""This module checks a picture against its clues, and the clues' totals against each other.

It is the compiled twin of `satgram/checker.py`, and shares no logic with the solver. It only says
yes or no, and leaves it to the twin to describe a fault.
"""

from array import array
from math import prod
from typing import Any

import cython
from cython.cimports.satgram.kernel.arrays import Ints
from cython.cimports.satgram.kernel.clues import ink_of, length_of

from satgram.model.clue import Clues
from satgram.model.picture import Shape


def meets_clues(shape: Shape, clues: Clues, inks: cython.int, picture: bytes) -> bool:
    """Say whether a picture has the right size, valid colours, and the blocks of every clue."""
    cell: cython.int
    if len(picture) != prod(shape):
        return False
    highest: cython.uchar = 0
    for cell in range(len(picture)):
        highest = max(highest, picture[cell])
    if highest > inks:
        return False

    begins: Ints = array("i", [0]) * (max(shape) + 1)
    step: cython.int = 1
    number: cython.int
    for axis, side in enumerate(shape):
        size: cython.int = side
        for number in range(len(picture) // size):
            first: cython.int = number // step * step * size + number % step
            clue = clues[axis][number]
            if clue is not None and not reads_as(clue, picture, first, step, size, begins):
                return False
        step *= size
    return True


@cython.cfunc
def find_runs(
    picture: bytes, first: cython.int, step: cython.int, size: cython.int, begins: Ints
) -> cython.int:
    """Split one line of a picture into runs of one colour, and return how many there are.

    `begins` receives the position at which each run begins, and then the line's length.
    """
    runs: cython.int = 0
    previous: cython.int = -1
    position: cython.int
    for position in range(size):
        colour: cython.int = picture[first + position * step]
        begins[runs] = position
        runs += colour != previous
        previous = colour
    begins[runs] = size
    return runs


@cython.cfunc
def reads_as(
    clue: Any, picture: bytes, first: cython.int, step: cython.int, size: cython.int, begins: Ints
) -> cython.bint:
    """Say whether one line of a picture shows exactly the blocks of this clue, in order."""
    blocks = tuple(clue)
    matched: cython.int = 0
    run: cython.int
    for run in range(find_runs(picture, first, step, size, begins)):
        colour: cython.int = picture[first + begins[run] * step]
        if not colour:
            continue
        if matched == len(blocks) or ink_of(blocks[matched]) != colour:
            return False
        if length_of(blocks[matched]) != begins[run + 1] - begins[run]:
            return False
        matched += 1
    return matched == len(blocks)


def adds_up(shape: Shape, clues: Clues, inks: cython.int) -> bool:
    """Say whether each clue fits its line, and all the axes ask for as much of each ink.

    An axis that has a hidden clue is left out of the comparison.
    """
    asked = set()
    for axis, side in enumerate(shape):
        totals = array("i", [0]) * (inks + 1)
        by_ink: Ints = totals
        all_shown: cython.bint = True
        for clue in clues[axis]:
            if clue is None:
                all_shown = False
            elif not fits(clue, side, by_ink):
                return False
        if all_shown:
            asked.add(totals.tobytes())
    return len(asked) <= 1


@cython.cfunc
def fits(clue: Any, room: cython.int, totals: Ints) -> cython.bint:
    """Say whether a clue's blocks are valid and fit in `room` cells.

    The length of each block is also added to the total for its ink in `totals`.
    """
    previous_ink: cython.int = 0
    blocks = tuple(clue)
    for block in blocks:
        length: cython.int = length_of(block)
        ink: cython.int = ink_of(block)
        if not 0 < length <= room or not 0 < ink < len(totals):
            return False
        room -= length + (ink == previous_ink)
        if room < 0:
            return False
        totals[ink] += length
        previous_ink = ink
    return True
