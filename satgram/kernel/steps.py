"""This module takes and counts the steps that a player can make within single lines.

It is the compiled twin of `analysis/human/line_steps.py`.
"""

from array import array

import cython
from cython.cimports.satgram.kernel.arrays import BITS, UNDECIDED, Bytes, Ints, Words
from cython.cimports.satgram.kernel.bits import bit, lowest_bit, words_for
from cython.cimports.satgram.kernel.line import JOINS, STRETCHES
from cython.cimports.satgram.kernel.long_masks import highest_position, lowest_position
from cython.cimports.satgram.kernel.masks import CompiledMasks, cell_at

# The first six numbers rank the techniques from the easiest, as `analysis/human/step.py` does. The
# last two describe a line that offers no step.
WHOLE_LINE = cython.declare(cython.int, 0)
OVERLAP = cython.declare(cython.int, 1)
CLOSED_BLOCK = cython.declare(cython.int, 2)
CONFINED_BLOCK = cython.declare(cython.int, 3)
OUT_OF_REACH = cython.declare(cython.int, 4)
ALL_PLACEMENTS = cython.declare(cython.int, 5)
STUCK = cython.declare(cython.int, 6)
FINISHED = cython.declare(cython.int, 7)

BLANK = cython.declare(cython.int, 0)


@cython.final
@cython.cclass
class CompiledLineSteps:
    """A CompiledLineSteps object keeps taking the easiest step that any one line offers.

    It has the methods and attributes of `LineSteps`, which are described there. Its `masks` know
    only the player's marks, and a line is stale in them until it has been ranked again.
    """

    masks: CompiledMasks
    has_counts: cython.bint
    unmarked: Words  # This is a copy of the masks from a grid that has no marks at all.
    cells: Bytes
    ranks: Bytes  # Each line has the rank of its easiest step here.
    # For each position of the line that was ranked last, these arrays hold its present mark, and
    # the colour that the line's step would give it. Both use UNDECIDED for none.
    line_marks: Bytes
    news: Bytes
    has_news: cython.bint

    # For each rank, these arrays hold the steps taken, the numbers in their lines' clues, and how
    # many cells were open before the first of those steps.
    counts: Ints
    numbers: Ints
    open_when_first_needed: Ints
    open_cells = cython.declare(cython.int, visibility="readonly")
    lines_searched = cython.declare(cython.double, visibility="readonly")
    last_cell = cython.declare(cython.int, visibility="readonly")

    def __init__(self, masks: CompiledMasks) -> None:
        """Start from masks to which no line logic has been applied. The steps will change them."""
        self.masks, self.has_counts = masks, masks.solver.has_counts
        if self.has_counts:
            empty: CompiledMasks = masks.copy()
            empty.reset(None)
            self.unmarked = empty.possible
        marks = bytearray(masks.cells())
        self.cells, self.open_cells = marks, marks.count(UNDECIDED)
        self.ranks = bytearray(masks.table.lines)
        self.line_marks, self.news = bytearray(masks.table.longest), bytearray(masks.table.longest)
        self.counts = array("i", [0]) * STUCK
        self.numbers = array("i", [0]) * STUCK
        self.open_when_first_needed = array("i", [0]) * STUCK

    def marks(self) -> bytes:
        return bytes(self.cells.base)  # type: ignore[attr-defined]

    def step_totals(self) -> list[tuple[int, int, int]]:
        rank: cython.int
        found = []
        for rank in range(STUCK):
            found += [(self.counts[rank], self.numbers[rank], self.open_when_first_needed[rank])]
        return found

    def mark(self, cell: cython.int, colour: cython.int) -> None:
        is_known = 0 <= cell < self.masks.table.cells and 0 <= colour < self.masks.solver.colours
        if not is_known or self.cells[cell] != UNDECIDED:
            raise ValueError("this cell cannot be marked")
        self.decide(cell, colour)

    def run(self, steps: cython.int) -> bool:
        goes_on: cython.bint = True
        with cython.nogil:
            while goes_on and steps > 0:
                goes_on = self.take_step()
                steps -= 1
        return goes_on

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take_step(self) -> cython.bint:
        """Take and count the easiest step that any line offers. Return False if none offers one."""
        word: cython.int
        line: cython.int
        for word in range(self.masks.table.lines // BITS + 1):
            while self.masks.stale[word]:
                line = word * BITS + lowest_bit(self.masks.stale[word])
                self.masks.stale[word] ^= bit(line)
                self.ranks[line] = self.rank_of(line)
        rank: cython.int = STUCK
        chosen: cython.int = 0
        offering: cython.int = 0
        stuck: cython.int = 0
        for line in range(self.masks.table.lines):
            offering += self.ranks[line] < STUCK
            stuck += self.ranks[line] == STUCK
            if self.ranks[line] < rank:
                chosen, rank = line, self.ranks[line]
        if not offering:
            return False
        if not self.counts[rank]:
            self.open_when_first_needed[rank] = self.open_cells
        self.counts[rank] += 1
        self.numbers[rank] += max(1, self.numbers_in(chosen))
        self.lines_searched += cython.cast(cython.double, stuck) / offering
        self.rank_of(chosen)
        at: cython.int
        last_cell: cython.int = 0  # A triddler's line may run against the order of the cells.
        for at in range(self.masks.table.size[chosen]):
            if self.news[at] != UNDECIDED:
                self.decide(cell_at(self.masks.table, chosen, at), self.news[at])
                last_cell = max(last_cell, self.last_cell)
        self.last_cell = last_cell
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def decide(self, cell: cython.int, colour: cython.int) -> cython.void:
        """Mark an open cell with a colour, which makes the lines through it stale."""
        other: cython.int
        for other in range(self.masks.solver.colours):
            if other != colour:
                self.masks.rule_out(cell, other)
        self.cells[cell], self.last_cell = colour, cell
        self.open_cells -= 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rank_of(self, line: cython.int) -> cython.int:
        """Return the rank of a line's easiest step, and leave the cells that it marks in `news`.

        A line that offers no step is STUCK, or FINISHED if it has no open cell or its clue is
        hidden.
        """
        size: cython.int = self.masks.table.size[line]
        at: cython.int
        opened: cython.int = 0
        unmarked_ink: cython.int = 0
        for at in range(size):
            mark: cython.int = self.cells[cell_at(self.masks.table, line, at)]
            self.line_marks[at], self.news[at] = mark, UNDECIDED
            opened += mark == UNDECIDED
            unmarked_ink -= BLANK < mark < UNDECIDED
        self.has_news = False
        if not opened or self.masks.hidden[line]:
            return FINISHED

        segment: cython.int
        forms: cython.int = 0
        slack: cython.int = size + 1  # The last segment is counted with a gap.
        first: cython.int = self.masks.solver.first_segment[line]
        for segment in range(first, self.masks.solver.first_segment[line + 1]):
            unmarked_ink += self.masks.solver.length[segment]
            slack -= self.masks.solver.length[segment] + self.masks.solver.gap[segment]
            forms |= self.masks.solver.form[segment]
        is_complete: cython.bint = not unmarked_ink and not forms & STRETCHES
        keeps_the_rest: cython.bint = self.has_counts and unmarked_ink == opened
        is_whole: cython.bint = is_complete or keeps_the_rest or not slack
        if self.masks.solver.groups[line] and not is_whole:
            return self.rank_of_tally(line, size)
        first_word: cython.int = self.masks.table.first_word[line]
        if not self.masks.solver.solve(line, size, self.masks.possible, first_word):
            return STUCK
        if is_whole:
            self.offer_forced(size, 0, size, False)
            return WHOLE_LINE
        if self.offer_overlap(line, slack):
            return OVERLAP
        if not self.forces_anything(size):
            return STUCK
        if self.offer_ends_of_a_block(line, size):
            return CLOSED_BLOCK
        if self.offer_middle_of_a_block(line, size):
            return CONFINED_BLOCK
        if self.offer_forced(size, 0, size, True):
            return OUT_OF_REACH
        self.offer_forced(size, 0, size, False)
        return ALL_PLACEMENTS

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rank_of_tally(self, line: cython.int, size: cython.int) -> cython.int:
        """Return the rank of the easiest step from a circled or squared count, and set `news`."""
        first_word: cython.int = self.masks.table.first_word[line]
        solved: cython.bint = self.masks.solver.solve(line, size, self.unmarked, first_word)
        if solved and self.offer_forced(size, 0, size, False):
            at: cython.int
            for at in range(size):
                if self.forced_colour(size, at) == UNDECIDED:
                    return OVERLAP
            return WHOLE_LINE
        solved = self.masks.solver.solve(line, size, self.masks.possible, first_word)
        return ALL_PLACEMENTS if solved and self.offer_forced(size, 0, size, False) else STUCK

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def offer_overlap(self, line: cython.int, slack: cython.int) -> cython.bint:
        """Put into `news` the open cells that a block covers both when pushed left and right.

        Return whether there are any.
        """
        size: cython.int = self.masks.table.size[line]
        start: cython.int = 0
        segment: cython.int
        first: cython.int = self.masks.solver.first_segment[line]
        for segment in range(first, self.masks.solver.first_segment[line + 1]):
            self.offer_forced(size, start + slack, start + self.masks.solver.length[segment], False)
            start += self.masks.solver.length[segment] + self.masks.solver.gap[segment]
        return self.has_news

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def offer_ends_of_a_block(self, line: cython.int, size: cython.int) -> cython.bint:
        """Put into `news` the blanks that must lie beside the first complete block that lacks them.

        Return whether there are any.
        """
        first: cython.int = self.masks.solver.first_segment[line]
        segments: cython.int = self.masks.solver.first_segment[line + 1] - first
        number: cython.int = 0
        while number < segments:
            last: cython.int = number
            while self.block_goes_on(line, last):
                last += 1
            start: cython.int = earliest(self.masks.solver.starts, size, number)
            end: cython.int = earliest(self.masks.solver.ends, size, last)
            if (
                start == latest(self.masks.solver.starts, size, number)
                and end == latest(self.masks.solver.ends, size, last)
                and self.is_marked(start, end)
                and self.offer_forced(size, max(0, start - 1), min(size, end + 1), True)
            ):
                return True
            number = last + 1
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def offer_middle_of_a_block(self, line: cython.int, size: cython.int) -> cython.bint:
        """Put into `news` the open cells that one block covers at all of its remaining starts.

        The first block that has such cells is taken. Return whether there is one.
        """
        first: cython.int = self.masks.solver.first_segment[line]
        number: cython.int
        for number in range(self.masks.solver.first_segment[line + 1] - first):
            start: cython.int = latest(self.masks.solver.starts, size, number)
            self.offer_forced(size, start, earliest(self.masks.solver.ends, size, number), False)
            if self.has_news and not self.block_goes_on(line, number):
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def offer_forced(
        self, size: cython.int, start: cython.int, end: cython.int, only_blanks: cython.bint
    ) -> cython.bint:
        """Put into `news` the open cells from `start` up to `end` that the line's clue decides.

        With `only_blanks`, inked cells are left out. Return whether `news` now holds any cell.
        """
        at: cython.int
        for at in range(start, end):
            if self.line_marks[at] == UNDECIDED:
                colour: cython.int = self.forced_colour(size, at)
                if colour == BLANK or (colour != UNDECIDED and not only_blanks):
                    self.news[at], self.has_news = colour, True
        return self.has_news

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def forces_anything(self, size: cython.int) -> cython.bint:
        """Say whether the clue of the line that was solved last decides any of its open cells."""
        at: cython.int
        for at in range(size):
            if self.line_marks[at] == UNDECIDED and self.forced_colour(size, at) != UNDECIDED:
                return True
        return False

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def forced_colour(self, size: cython.int, at: cython.int) -> cython.int:
        """Return the only colour left for a cell of the line that was solved last, or UNDECIDED."""
        found: cython.int = UNDECIDED
        colour: cython.int
        for colour in range(self.masks.solver.colours):
            if self.masks.solver.narrowed[colour * words_for(size) + at // BITS] & bit(at):
                if found != UNDECIDED:
                    return UNDECIDED
                found = colour
        return found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_marked(self, start: cython.int, end: cython.int) -> cython.bint:
        """Say whether every cell from `start` up to `end` is marked in the line being ranked."""
        while start < end and self.line_marks[start] != UNDECIDED:
            start += 1
        return start == end

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def block_goes_on(self, line: cython.int, number: cython.int) -> cython.bint:
        """Say whether a line's segment of this number is followed by more of the same block."""
        following: cython.int = self.masks.solver.first_segment[line] + number + 1
        is_in_line: cython.bint = following < self.masks.solver.first_segment[line + 1]
        return is_in_line and self.masks.solver.form[following] & JOINS != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def numbers_in(self, line: cython.int) -> cython.int:
        """Return how many numbers a line's clue has."""
        first: cython.int = self.masks.solver.first_segment[line]
        numbers: cython.int = 0
        segment: cython.int
        for segment in range(first, self.masks.solver.first_segment[line + 1]):
            numbers += not self.masks.solver.form[segment] & JOINS
        return numbers


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def earliest(masks: Words, size: cython.int, number: cython.int) -> cython.int:
    """Return the first position in one segment's mask of starts, or of ends."""
    return lowest_position(masks, number * words_for(size))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def latest(masks: Words, size: cython.int, number: cython.int) -> cython.int:
    """Return the last position in one segment's mask of starts, or of ends."""
    return highest_position(masks, number * words_for(size), words_for(size))
