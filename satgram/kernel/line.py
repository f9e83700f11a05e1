"""This module finds all that one clue forces in its line, working on machine words.

It is the compiled twin of `logic/line.py`, which explains the method with drawings, and of
`logic/patterns.py`. One solver serves both, because it takes every clue as a row of inked
*segments*. A plain block is one segment, a blot is one that stretches, and a block with caps is up
to three that touch. Only a circled or squared count is no such row, and goes to `tallies.pxd`.

A forward pass finds where each segment can end, given the segments before it. A backward pass keeps
the ends that leave room for the segments after it.

A mask has a bit for each cell, and bit 0 is the leftmost cell, so `<<` moves cells to the right.
Here a mask is a run of 64-bit words in a larger array, lowest first, and is named by the index of
its first word. Most lines fit in one word, and take a shorter path.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import cython
from cython.cimports.satgram.kernel.arrays import BITS, Word, Words
from cython.cimports.satgram.kernel.bits import (
    bit,
    leftward,
    rightward,
    run_starts,
    runs_from,
    words_for,
)
from cython.cimports.satgram.kernel.clues import (
    end_cap_of,
    groups_of,
    ink_of,
    length_of,
    needs_a_gap,
    start_cap_of,
)
from cython.cimports.satgram.kernel.line import JOINS, STRETCHES
from cython.cimports.satgram.kernel.long_masks import (
    bits_from,
    grow_runs,
    keep_runs,
    spread_left,
    spread_right,
)
from cython.cimports.satgram.kernel.tallies import SQUARED, solve_tally, words_for_tally

from satgram.model.clue import Clue
from satgram.model.kinds import Kind


@cython.final
@cython.cclass
class LineSolver:
    """A LineSolver holds a puzzle's clues as flat arrays, and the space to solve one line in.

    Copies of a grid share one solver, so they must all stay in one thread.

    `first_segment` is indexed by line, and has one more item for the end. So is `groups`, which is
    0 unless the line has a circled or squared count. `length`, `ink`, `gap` and `form` are indexed
    by segment. `gap` is 1 if a blank must follow, and `form` holds the flags STRETCHES and JOINS.

    For the line that was solved last, `narrowed` has a mask for each colour, and `starts` and
    `ends` have one for each segment. An end is the position after a segment's last cell.
    """

    def __init__(
        self,
        clues: Sequence[Clue | None],
        kind: Kind | None,
        colours: cython.int,
        side: cython.int,
    ) -> None:
        self.kind, self.colours, self.side = kind, colours, side
        self.has_blots, self.has_caps = kind is Kind.BLOTS, kind is Kind.GLUED
        self.has_counts = kind is Kind.COUNTS
        self.make_room(len(clues), 0, clues)
        line: cython.int
        for line, clue in enumerate(clues):
            add_clue(self, line, clue)
        self.make_working_space()

    def with_clues(self, changes: Mapping[int, Clue | None]) -> Any:
        """Return a solver that has other clues on some lines. The rest are copied as they are."""
        lines: cython.int = len(self.groups)
        twin: LineSolver = LineSolver.__new__(LineSolver)
        twin.kind, twin.colours, twin.side = self.kind, self.colours, self.side
        twin.has_blots, twin.has_caps = self.has_blots, self.has_caps
        twin.has_counts = self.has_counts
        twin.make_room(lines, self.segments, changes.values())
        twin.most_segments = self.most_segments
        copied: cython.int = 0
        line: cython.int
        for line in sorted(changes):
            if not copied <= line < lines:
                raise IndexError(line)
            copy_lines(self, twin, copied, line)
            add_clue(twin, line, changes[line])
            copied = line + 1
        copy_lines(self, twin, copied, lines)
        twin.make_working_space()
        return twin

    def make_room(self, lines: int, segments: cython.int, clues: Iterable[Clue | None]) -> None:
        """Allocate empty arrays that can take so many segments, and those of these clues too."""
        for clue in clues:
            segments += len(clue or ()) * (3 if self.has_caps else 1)
        zeros = array("i", [0]) * segments
        self.length, self.ink, self.gap, self.form = zeros[:], zeros[:], zeros, bytearray(segments)
        self.first_segment, self.groups = array("i", [0]) * (lines + 1), bytearray(lines)
        self.segments = self.most_segments = 0

    def make_working_space(self) -> None:
        """Allocate the masks in which any one of the lines can be solved."""
        mask = array("Q", [0]) * words_for(self.side)
        most: cython.int = min(self.most_segments, self.side)
        self.narrowed = mask * self.colours
        self.starts, self.ends, self.reach = mask * most, mask * most, mask * (most + 1)
        self.blanks, self.back, self.covered = mask[:], mask[:], mask[:]
        for_a_tally: cython.int = words_for_tally(self.side, self.side) if self.has_counts else 0
        self.tally_sets = array("Q", [0]) * for_a_tally

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def solve(
        self, line: cython.int, size: cython.int, possible: Words, first_word: cython.int
    ) -> cython.bint:
        """Apply a line's clue to its masks, and say whether any placement fits.

        The masks begin at `first_word` in `possible`, and are not changed. The results are left in
        `narrowed`, `starts` and `ends`.
        """
        if self.first_segment[line + 1] - self.first_segment[line] > size:
            return False
        if self.groups[line]:
            cubes: cython.int = self.length[self.first_segment[line]]
            return cubes <= size and solve_tally(
                cubes, self.groups[line], size, possible, first_word, self.tally_sets, self.narrowed
            )
        if words_for(size) == 1:
            return solve_in_one_word(self, line, size, possible, first_word)
        if not forward(self, line, size, possible, first_word):
            return False
        backward(self, line, size, possible, first_word)
        return True


# The following functions add the segments of one line after another to a new solver.


@cython.cfunc
def copy_lines(old: LineSolver, new: LineSolver, first: cython.int, end: cython.int) -> cython.void:
    """Add the lines from `first` up to `end` as another solver has them."""
    shift: cython.int = new.segments - old.first_segment[first]
    at: cython.int
    for at in range(first, end):
        new.first_segment[at + 1] = old.first_segment[at + 1] + shift
    new.groups[first:end] = old.groups[first:end]
    begin: cython.int = old.first_segment[first]
    stop: cython.int = old.first_segment[end]
    new.length[begin + shift : stop + shift] = old.length[begin:stop]
    new.ink[begin + shift : stop + shift] = old.ink[begin:stop]
    new.gap[begin + shift : stop + shift] = old.gap[begin:stop]
    new.form[begin + shift : stop + shift] = old.form[begin:stop]
    new.segments = stop + shift


@cython.cfunc
@cython.inline
def add_clue(solver: LineSolver, line: cython.int, clue: Any) -> cython.void:
    if clue and solver.has_caps:
        add_capped_blocks(solver, tuple(clue))
    elif clue and solver.has_counts:
        add_count(solver, tuple(clue), line)
    elif clue:
        add_blocks(solver, tuple(clue))
    solver.first_segment[line + 1] = solver.segments
    solver.most_segments = max(solver.most_segments, solver.segments - solver.first_segment[line])


@cython.cfunc
def add_blocks(solver: LineSolver, clue: tuple[Any, ...]) -> cython.void:
    previous_ink: cython.int = 0
    for block in clue:
        length: cython.int = length_of(block)
        ink: cython.int = ink_of(block)
        if previous_ink:
            solver.gap[solver.segments - 1] = ink == previous_ink
        if solver.has_blots and length == 0:
            add_segment(solver, block, 1, ink, STRETCHES)
        else:
            add_segment(solver, block, length, ink, 0)
        previous_ink = ink
    solver.gap[solver.segments - 1] = 1  # The last block's gap lies past the end of the line.


@cython.cfunc
def add_capped_blocks(solver: LineSolver, clue: tuple[Any, ...]) -> cython.void:
    previous = None
    for block in clue:
        if previous is not None:
            solver.gap[solver.segments - 1] = needs_a_gap(previous, block)
        start: cython.int = start_cap_of(block)
        end: cython.int = end_cap_of(block)
        body: cython.int = length_of(block) - (start != 0) - (end != 0)
        has_body: cython.bint = body != 0 or ink_of(block) != 0 or not (start or end)
        if start:
            add_segment(solver, block, 1, start, 0)
        if has_body:
            add_segment(solver, block, body, ink_of(block), JOINS if start else 0)
        if end:
            add_segment(solver, block, 1, end, JOINS if start or has_body else 0)
        previous = block
    solver.gap[solver.segments - 1] = 1


@cython.cfunc
def add_count(solver: LineSolver, clue: tuple[Any, ...], line: cython.int) -> cython.void:
    groups: cython.int = groups_of(clue[0])
    if len(clue) != 1 or not 0 < groups <= SQUARED or solver.colours != 2:
        raise ValueError(f"{clue} is not a count")
    add_blocks(solver, clue)
    solver.groups[line] = groups if groups > 1 else 0  # One group is an ordinary block.


@cython.cfunc
@cython.inline
def add_segment(
    solver: LineSolver, block: Any, length: cython.int, ink: cython.int, form: cython.int
) -> cython.void:
    if length < 1 or not 0 < ink < solver.colours:
        raise ValueError(f"{block} is not a block of this puzzle")
    # A segment that is too long for any line is stored as just one cell too long.
    solver.length[solver.segments] = min(length, solver.side + 1)
    solver.ink[solver.segments], solver.form[solver.segments] = ink, form
    solver.segments += 1


# The following function solves a line whose mask fits in one word.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def solve_in_one_word(
    solver: LineSolver, line: cython.int, size: cython.int, possible: Words, first_word: cython.int
) -> cython.bint:
    """Run both passes over a line that fits in one word, and say whether its clue can be met."""
    first: cython.int = solver.first_segment[line]
    segments: cython.int = solver.first_segment[line + 1] - first
    blank: Word = possible[first_word] | bit(size)  # The last segment's gap lies past the end.
    number: cython.int
    length: cython.int
    gap: cython.int
    form: cython.int
    inked: Word
    starts: Word
    ends: Word

    # Going forward, `reach` holds the positions where the next segment may start.
    reach: Word = 1
    for number in range(segments):
        length, gap = solver.length[first + number], solver.gap[first + number]
        form, inked = solver.form[first + number], possible[first_word + solver.ink[first + number]]
        if length > size:
            return False
        if not form & JOINS:
            reach = rightward(reach, blank)
        # A start needs enough cells in a row that allow the ink, and then a blank for any gap.
        starts = reach & run_starts(inked, length)
        ends = starts << length
        if form & STRETCHES:
            solver.starts[number], ends = starts, rightward(ends, inked)
        if gap:
            ends &= blank
        solver.reach[number], solver.ends[number] = reach, ends
        reach = ends << gap
    reach = rightward(reach, blank)
    if not reach & bit(size + 1):
        return False

    colour: cython.int
    for colour in range(solver.colours):
        solver.narrowed[colour] = 0
    # Going backward, `back` holds the positions from which only blanks lead to a start of the
    # next segment, or to the finish. A cell can be blank if `reach` has it and `back` has the next.
    back: Word = leftward(bit(size + 1), blank)
    blanks: Word = reach & (back >> 1)
    for number in range(segments - 1, -1, -1):
        length, gap = solver.length[first + number], solver.gap[first + number]
        form, colour = solver.form[first + number], solver.ink[first + number]
        # Keep the ends from which the rest of the clue fits. The cells before them can be inked.
        ends = solver.ends[number] & (back >> gap)
        starts = ends >> length
        if form & STRETCHES:
            inked = possible[first_word + colour]
            to_an_end: Word = leftward(ends, inked)
            starts = solver.starts[number] & (to_an_end >> length)
            solver.narrowed[colour] |= rightward(starts, inked) & inked & (to_an_end >> 1)
        solver.starts[number], solver.ends[number] = starts, ends
        solver.narrowed[colour] |= runs_from(starts, length)
        if gap:
            blanks |= ends
        back = starts
        if not form & JOINS:
            back = leftward(starts, blank)
            blanks |= solver.reach[number] & (back >> 1)
    solver.narrowed[0] = blanks & possible[first_word]
    return True


# The following functions take the same steps for a line whose mask needs several words.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def forward(
    solver: LineSolver, line: cython.int, size: cython.int, possible: Words, first_word: cython.int
) -> cython.bint:
    """Find where each segment of a long line can start and end, given the segments before it.

    The masks are left in the solver's `starts`, `ends` and `reach`. Return whether the clue fits.
    """
    word: cython.int
    segment: cython.int
    words: cython.int = words_for(size)
    for word in range(words):
        solver.blanks[word] = possible[first_word + word]
        solver.reach[word] = word == 0
    solver.blanks[size // BITS] |= bit(size)

    mask: cython.int = 0  # This segment's masks begin at this index of the three arrays.
    for segment in range(solver.first_segment[line], solver.first_segment[line + 1]):
        length: cython.int = solver.length[segment]
        gap: cython.int = solver.gap[segment]
        inked: cython.int = first_word + solver.ink[segment] * words
        if not solver.form[segment] & JOINS:
            spread_right(solver.reach, mask, solver.blanks, 0, words)
        # A start needs enough cells in a row that allow the ink, and must be within reach.
        for word in range(words):
            solver.starts[mask + word] = possible[inked + word]
        keep_runs(solver.starts, mask, words, length)
        for word in range(words):
            solver.starts[mask + word] &= solver.reach[mask + word]
            solver.ends[mask + word] = bits_from(solver.starts, mask, words, word * BITS - length)
        if solver.form[segment] & STRETCHES:
            spread_right(solver.ends, mask, possible, inked, words)
        # Step over the gap, which needs a blank.
        carry: Word = 0
        for word in range(words):
            if gap:
                solver.ends[mask + word] &= solver.blanks[word]
            solver.reach[mask + words + word] = (solver.ends[mask + word] << gap) | carry
            carry = (solver.ends[mask + word] >> (BITS - 1)) & gap
        mask += words
    spread_right(solver.reach, mask, solver.blanks, 0, words)
    return solver.reach[mask + (size + 1) // BITS] & bit(size + 1) != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def backward(
    solver: LineSolver, line: cython.int, size: cython.int, possible: Words, first_word: cython.int
) -> cython.void:
    """Keep only the starts and ends in a long line that leave room for the segments after them.

    This follows the forward pass, and leaves the cells that can take each colour in `narrowed`.
    """
    word: cython.int
    segment: cython.int
    words: cython.int = words_for(size)
    first: cython.int = solver.first_segment[line]
    mask: cython.int = (solver.first_segment[line + 1] - first) * words
    for word in range(words):
        solver.back[word] = 0
    for word in range(solver.colours * words):
        solver.narrowed[word] = 0
    solver.back[(size + 1) // BITS] = bit(size + 1)
    note_blanks_before(solver, mask, words)

    for segment in range(solver.first_segment[line + 1] - 1, first - 1, -1):
        length: cython.int = solver.length[segment]
        gap: cython.int = solver.gap[segment]
        inked: cython.int = solver.ink[segment] * words
        mask -= words
        # Keep the ends from which the rest of the clue fits. The cell in the gap can be blank.
        for word in range(words):
            solver.ends[mask + word] &= bits_from(solver.back, 0, words, word * BITS + gap)
            solver.back[word] = solver.ends[mask + word]
            if gap:
                solver.narrowed[word] |= solver.back[word]
        if solver.form[segment] & STRETCHES:
            spread_left(solver.back, 0, possible, first_word + inked, words)
        # Keep the starts that lead to those ends. The cells between the two can be inked.
        for word in range(words):
            solver.starts[mask + word] &= bits_from(solver.back, 0, words, word * BITS + length)
            solver.covered[word] = solver.starts[mask + word]
        if solver.form[segment] & STRETCHES:
            spread_right(solver.covered, 0, possible, first_word + inked, words)
            for word in range(words):
                before_an_end: Word = bits_from(solver.back, 0, words, word * BITS + 1)
                solver.covered[word] &= before_an_end & possible[first_word + inked + word]
        else:
            grow_runs(solver.covered, 0, words, length)
        for word in range(words):
            solver.narrowed[inked + word] |= solver.covered[word]
            solver.back[word] = solver.starts[mask + word]
        if not solver.form[segment] & JOINS:
            note_blanks_before(solver, mask, words)
    solver.narrowed[size // BITS] &= ~bit(size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def note_blanks_before(solver: LineSolver, mask: cython.int, words: cython.int) -> cython.void:
    """Record as possibly blank the cells that can lie between a segment and the one before it.

    The solver's `back` must hold the segment's starts, and is spread to the left over blank cells.
    """
    word: cython.int
    spread_left(solver.back, 0, solver.blanks, 0, words)
    for word in range(words):
        between: Word = bits_from(solver.back, 0, words, word * BITS + 1)
        solver.narrowed[word] |= between & solver.reach[mask + word] & solver.blanks[word]
