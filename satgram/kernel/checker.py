"""This module checks a picture against its clues, and the clues' totals against each other.

It is the compiled twin of `satgram/checker.py`, and `meets_clues` shares no logic with the solver.
It only says yes or no, and leaves it to the twin to describe a fault.
"""

from array import array
from typing import Any

import cython
from cython.cimports.satgram.kernel.arrays import Bytes, Ints
from cython.cimports.satgram.kernel.clues import (
    end_cap_of,
    groups_of,
    ink_of,
    length_of,
    needs_a_gap,
    start_cap_of,
)

from satgram.model.kinds import Kind
from satgram.model.puzzle import Puzzle

# A colour has one of these roles in a block with glued triangles.
NO_CAP = cython.declare(cython.int, 0)
START_CAP = cython.declare(cython.int, 1)
END_CAP = cython.declare(cython.int, 2)


def meets_clues(puzzle: Puzzle, picture: bytes) -> bool:
    """Say whether a picture has the right size, valid colours, and the blocks of every clue."""
    geometry, kind = puzzle.geometry, puzzle.clue_kind.kind
    if len(picture) != puzzle.cell_count:
        return False
    cell: cython.int
    highest: cython.uchar = 0
    for cell in range(len(picture)):
        highest = max(highest, picture[cell])
    if highest > puzzle.inks:
        return False
    for cell in geometry.outside:
        if picture[cell]:
            return False

    line: LineReader = LineReader(kind, max(puzzle.shape) + 2 * puzzle.height)
    step: cython.int = 1
    number: cython.int
    for axis, clues in enumerate(puzzle.clues):
        if kind is Kind.GLUED:
            line.learn_caps(axis, puzzle)
        listed = None if geometry.is_box else geometry.line_cells[axis]
        size: cython.int = puzzle.shape[axis] if listed is None else 1
        for number in range(len(clues)):
            if (clue := clues[number]) is None:
                continue
            if listed is None:
                line.read_evenly(picture, number // step * step * size + number % step, step, size)
            else:
                line.read_listed(picture, listed[number])
            if not line.meets(tuple(clue)):
                return False
        step *= size
    return True


@cython.final
@cython.cclass
class LineReader:
    """A LineReader splits one line of a picture at a time into runs, and compares them with a clue.

    A run is a stretch of one colour, which may be blank. `begins` holds the position at which each
    run begins and then the line's length, and `colours` holds each run's colour.
    """

    has_blots: cython.bint
    has_caps: cython.bint
    has_counts: cython.bint
    runs: cython.int
    begins: Ints
    colours: Ints
    roles: Bytes

    def __init__(self, kind: Kind | None, longest: cython.int) -> None:
        self.has_blots, self.has_caps = kind is Kind.BLOTS, kind is Kind.GLUED
        self.has_counts = kind is Kind.COUNTS
        zeros = array("i", [0]) * (longest + 1)
        self.begins, self.colours = zeros[:], zeros

    def learn_caps(self, axis: int, puzzle: Puzzle) -> None:
        """Note which colours begin a block along an axis, and which end one."""
        from satgram.model.glued import caps_along

        self.roles = bytearray(len(puzzle.palette))
        starts, ends = caps_along(axis, puzzle.palette)
        cap: cython.int
        for cap in starts | ends:
            self.roles[cap] = START_CAP if cap in starts else END_CAP

    @cython.cfunc
    def read_evenly(
        self, picture: bytes, first: cython.int, step: cython.int, size: cython.int
    ) -> cython.void:
        """Find the runs of a line whose cells are `step` apart."""
        runs: cython.int = 0
        previous: cython.int = -1
        position: cython.int
        for position in range(size):
            colour: cython.int = picture[first + position * step]
            self.begins[runs], self.colours[runs] = position, colour
            runs += colour != previous
            previous = colour
        self.runs, self.begins[runs] = runs, size

    @cython.cfunc
    def read_listed(self, picture: bytes, cells: Any) -> cython.void:
        """Find the runs of a line whose cells are listed."""
        self.runs = 0
        previous: cython.int = -1
        position: cython.int = 0
        cell: cython.int
        for cell in cells:
            self.begins[self.runs], self.colours[self.runs] = position, picture[cell]
            self.runs += picture[cell] != previous
            previous, position = picture[cell], position + 1
        self.begins[self.runs] = position

    @cython.cfunc
    def meets(self, clue: tuple[Any, ...]) -> cython.bint:
        if self.has_caps:
            return self.shows_capped_blocks(clue)
        return self.shows_count(clue) if self.has_counts else self.shows_blocks(clue)

    @cython.cfunc
    def shows_blocks(self, clue: tuple[Any, ...]) -> cython.bint:
        """Say whether the line shows exactly the blocks of this clue, in order."""
        matched: cython.int = 0
        run: cython.int
        for run in range(self.runs):
            if not self.colours[run]:
                continue
            if matched == len(clue) or ink_of(clue[matched]) != self.colours[run]:
                return False
            length: cython.int = length_of(clue[matched])
            is_blot: cython.bint = self.has_blots and length == 0
            if not is_blot and length != self.length_of_run(run):
                return False
            matched += 1
        return matched == len(clue)

    @cython.cfunc
    def shows_count(self, clue: tuple[Any, ...]) -> cython.bint:
        """Say whether the line has a count's cubes and groups, where 3 means three or more."""
        cubes: cython.int = 0
        groups: cython.int = 0
        run: cython.int
        for run in range(self.runs):
            if self.colours[run]:
                cubes, groups = cubes + self.length_of_run(run), groups + 1
        if len(clue) != 1 or not cubes:
            return not clue and not cubes
        return length_of(clue[0]) == cubes and groups_of(clue[0]) == min(groups, 3)

    @cython.cfunc
    def shows_capped_blocks(self, clue: tuple[Any, ...]) -> cython.bint:
        """Say whether the line shows exactly the capped blocks of this clue, in order.

        In a run of equal caps each cap belongs to another block, so this goes cell by cell.
        """
        run: cython.int = 0
        at: cython.int = 0
        matched: cython.int = 0
        while run < self.runs:
            if not self.colours[run]:
                run, at = run + 1, self.begins[run + 1]
                continue
            first: cython.int = at
            start: cython.int = 0
            body: cython.int = 0
            end: cython.int = 0
            if self.roles[self.colours[run]] == START_CAP:
                start, at = self.colours[run], at + 1
                run += at == self.begins[run + 1]
            if run < self.runs and self.colours[run] and self.roles[self.colours[run]] == NO_CAP:
                body, run, at = self.colours[run], run + 1, self.begins[run + 1]
            if run < self.runs and self.roles[self.colours[run]] == END_CAP:
                end, at = self.colours[run], at + 1
                run += at == self.begins[run + 1]
            if matched == len(clue):
                return False
            block = clue[matched]
            if length_of(block) != at - first or ink_of(block) != body:
                return False
            if start_cap_of(block) != start or end_cap_of(block) != end:
                return False
            matched += 1
        return matched == len(clue)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def length_of_run(self, run: cython.int) -> cython.int:
        return self.begins[run + 1] - self.begins[run]


def adds_up(puzzle: Puzzle) -> bool:
    """Say whether each clue fits its line, and all the axes ask for as much of each ink.

    An axis that has a hidden clue is left out of the comparison.
    """
    geometry, kind = puzzle.geometry, puzzle.clue_kind.kind
    has_caps: cython.bint = kind is Kind.GLUED
    has_counts: cython.bint = kind is Kind.COUNTS
    has_blots: cython.bint = kind is Kind.BLOTS
    asked = set()
    number: cython.int
    for axis, clues in enumerate(puzzle.clues):
        totals = array("i", [0]) * len(puzzle.palette)
        by_ink: Ints = totals
        listed = None if geometry.is_box else geometry.line_cells[axis]
        side: cython.int = puzzle.shape[axis] if listed is None else 0
        all_shown: cython.bint = True
        for number in range(len(clues)):
            if (clue := clues[number]) is None:
                all_shown = False
                continue
            room: cython.int = side if listed is None else len(listed[number])
            if has_counts and clue:
                room -= max(0, groups_of(clue[0]) - 1)
            if not fits(tuple(clue), room, by_ink, has_caps, has_blots):
                return False
        if all_shown and not has_blots:
            asked.add(totals.tobytes())
    return len(asked) <= 1


@cython.cfunc
def fits(
    clue: tuple[Any, ...],
    room: cython.int,
    totals: Ints,
    has_caps: cython.bint,
    has_blots: cython.bint,
) -> cython.bint:
    """Say whether a clue's blocks are valid and fit in `room` cells.

    The cells of each block are also added to the totals for their inks in `totals`.
    """
    previous = None
    previous_ink: cython.int = 0
    for block in clue:
        length: cython.int = max(length_of(block), has_blots)
        ink: cython.int = ink_of(block)
        if not 0 < length <= room or not (ink > 0 or has_caps) or not 0 <= ink < len(totals):
            return False
        room -= length
        if has_caps:
            room -= previous is not None and needs_a_gap(previous, block)
            start: cython.int = start_cap_of(block)
            end: cython.int = end_cap_of(block)
            if not (0 <= start < len(totals) and 0 <= end < len(totals)):
                return False
            totals[start] += start != 0
            totals[end] += end != 0
            length -= (start != 0) + (end != 0)
            previous = block
        else:
            room -= ink == previous_ink
        if room < 0:
            return False
        totals[ink] += length
        previous_ink = ink
    return True
