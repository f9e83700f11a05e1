"""This module takes and counts the steps that a player can make within single lines.

It is the compiled twin of `analysis/human/line_steps.py`.
"""

from array import array
from typing import Any

import cython
from cython.cimports.satgram.kernel.arrays import BITS, UNDECIDED, Bytes, Ints, Word, Words
from cython.cimports.satgram.kernel.bits import bit, count_bits, lowest_bit, words_for
from cython.cimports.satgram.kernel.line import JOINS, STRETCHES
from cython.cimports.satgram.kernel.long_masks import highest_position, lowest_position
from cython.cimports.satgram.kernel.masks import CompiledMasks, cell_at

from satgram.model.deadline import Deadline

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
    lines_by_rank: Ints  # This counts the lines that have each rank.
    # For the line that was ranked last, these masks of `words` words hold its open cells, those of
    # them that its clue decides, and those that its easiest step marks.
    opened: Words
    forced: Words
    news: Words
    words: cython.int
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
        self.lines_by_rank = array("i", [0]) * (FINISHED + 1)
        self.lines_by_rank[0] = masks.table.lines
        mask = array("Q", [0]) * words_for(masks.table.longest)
        self.opened, self.forced, self.news = mask[:], mask[:], mask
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

    def easiest_offers(self, deadline: Deadline) -> list[tuple[int, list[int]]]:
        deadline.check()
        rank: cython.int = self.lowest_rank()
        line: cython.int
        at: cython.int
        offers = []
        for line in range(self.masks.table.lines if rank < STUCK else 0):
            if self.ranks[line] == rank:
                deadline.check()
                self.rank_of(line)
                cells = []
                while (at := self.take_news()) >= 0:
                    cells.append(cell_at(self.masks.table, line, at))
                offers.append((line, sorted(cells)))
        return offers

    def decided_by(self, line: cython.int, marks: bytes | bytearray) -> int:
        cells: Bytes = bytearray(marks)
        if not 0 <= line < self.masks.table.lines or len(cells) != self.masks.table.size[line]:
            raise ValueError("these are not the marks of a line")
        words: cython.int = words_for(len(cells))
        possible: Words = array("Q", [0]) * (words * self.masks.solver.colours)
        colour: cython.int
        at: cython.int
        for colour in range(self.masks.solver.colours):
            for at in range(len(cells)):
                if cells[at] in (UNDECIDED, colour):
                    possible[colour * words + at // BITS] |= bit(at)
        undecided: Any = 0
        if not self.masks.solver.solve(line, len(cells), possible, 0):
            return 0
        for at in range(words - 1, -1, -1):
            undecided = (undecided << BITS) | self.open_in(self.masks.solver.narrowed, at, words)
        return ~int(undecided)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lowest_rank(self) -> cython.int:
        """Rank the stale lines anew, and return the lowest rank of all lines."""
        word: cython.int
        line: cython.int
        for word in range(self.masks.table.lines // BITS + 1):
            while self.masks.stale[word]:
                line = word * BITS + lowest_bit(self.masks.stale[word])
                self.masks.stale[word] ^= bit(line)
                self.lines_by_rank[self.ranks[line]] -= 1
                self.ranks[line] = self.rank_of(line)
                self.lines_by_rank[self.ranks[line]] += 1
        rank: cython.int = 0
        while not self.lines_by_rank[rank]:
            rank += 1
        return rank

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take_step(self) -> cython.bint:
        """Take and count the easiest step that any line offers. Return False if none offers one."""
        rank: cython.int = self.lowest_rank()
        if rank >= STUCK:
            return False
        chosen: cython.int = 0
        while self.ranks[chosen] != rank:
            chosen += 1
        stuck: cython.int = self.lines_by_rank[STUCK]
        offering: cython.int = self.masks.table.lines - stuck - self.lines_by_rank[FINISHED]
        if not self.counts[rank]:
            self.open_when_first_needed[rank] = self.open_cells
        self.counts[rank] += 1
        self.numbers[rank] += max(1, self.numbers_in(chosen))
        self.lines_searched += cython.cast(cython.double, stuck) / offering
        self.rank_of(chosen)
        at: cython.int
        last_cell: cython.int = 0  # A triddler's line may run against the order of the cells.
        while (at := self.take_news()) >= 0:
            self.decide(cell_at(self.masks.table, chosen, at), self.forced_colour(at))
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
        first_word: cython.int = self.masks.table.first_word[line]
        word: cython.int
        opened: cython.int = 0
        unmarked_ink: cython.int = -size  # Each cell that cannot be blank is marked ink.
        self.words = words_for(size)
        for word in range(self.words):
            self.opened[word] = self.open_in(self.masks.possible, first_word + word, self.words)
            self.news[word] = 0
            opened += count_bits(self.opened[word])
            unmarked_ink += count_bits(self.masks.possible[first_word + word])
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
        if not self.forces_anything(line, self.masks.possible):
            return STUCK
        if is_whole:
            self.offer_forced(0, size, False)
            return WHOLE_LINE
        if self.offer_overlap(line, slack):
            return OVERLAP
        if self.offer_ends_of_a_block(line, size):
            return CLOSED_BLOCK
        if self.offer_middle_of_a_block(line, size):
            return CONFINED_BLOCK
        if self.offer_forced(0, size, True):
            return OUT_OF_REACH
        self.offer_forced(0, size, False)
        return ALL_PLACEMENTS

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rank_of_tally(self, line: cython.int, size: cython.int) -> cython.int:
        """Return the rank of the easiest step from a circled or squared count, and set `news`."""
        word: cython.int
        rank: cython.int = STUCK
        if self.forces_anything(line, self.unmarked):
            rank = WHOLE_LINE
            for word in range(self.words):
                if self.open_in(self.masks.solver.narrowed, word, self.words):
                    rank = OVERLAP
        elif self.forces_anything(line, self.masks.possible):
            rank = ALL_PLACEMENTS
        self.offer_forced(0, size, False)
        return rank

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def offer_overlap(self, line: cython.int, slack: cython.int) -> cython.bint:
        """Put into `news` the open cells that a block covers both when pushed left and right.

        Return whether there are any.
        """
        start: cython.int = 0
        segment: cython.int
        first: cython.int = self.masks.solver.first_segment[line]
        for segment in range(first, self.masks.solver.first_segment[line + 1]):
            self.offer_forced(start + slack, start + self.masks.solver.length[segment], False)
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
                and self.offer_forced(max(0, start - 1), min(size, end + 1), True)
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
            self.offer_forced(start, earliest(self.masks.solver.ends, size, number), False)
            if self.has_news and not self.block_goes_on(line, number):
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def offer_forced(
        self, start: cython.int, end: cython.int, only_blanks: cython.bint
    ) -> cython.bint:
        """Put into `news` the open cells from `start` up to `end` that the line's clue decides.

        With `only_blanks`, inked cells are left out. Return whether `news` now holds any cell.
        """
        word: cython.int
        for word in range(self.words):
            cells: Word = self.forced[word] & span(word, start, end)
            if only_blanks:
                cells &= self.masks.solver.narrowed[word]
            self.news[word] |= cells
            self.has_news |= cells != 0
        return self.has_news

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def take_news(self) -> cython.int:
        """Take the first position out of `news` and return it, or return -1 if none is left."""
        word: cython.int
        for word in range(self.words):
            if self.news[word]:
                at: cython.int = word * BITS + lowest_bit(self.news[word])
                self.news[word] ^= bit(at)
                return at
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def forces_anything(self, line: cython.int, possible: Words) -> cython.bint:
        """Solve a line from these masks, set `forced`, and say whether that holds any cell."""
        first_word: cython.int = self.masks.table.first_word[line]
        size: cython.int = self.masks.table.size[line]
        fits: cython.bint = self.masks.solver.solve(line, size, possible, first_word)
        word: cython.int
        any_forced: Word = 0
        for word in range(self.words):
            still_open: Word = self.open_in(self.masks.solver.narrowed, word, self.words)
            self.forced[word] = self.opened[word] & ~still_open if fits else 0
            any_forced |= self.forced[word]
        return any_forced != 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def open_in(self, masks: Words, word: cython.int, words: cython.int) -> Word:
        """Return the cells with several colours in one word of a line's masks of `words` words.

        `word` is the index of that word in the mask of the blank cells.
        """
        once: Word = 0
        twice: Word = 0
        colour: cython.int
        for colour in range(self.masks.solver.colours):
            twice |= once & masks[word + colour * words]
            once |= masks[word + colour * words]
        return twice

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def forced_colour(self, at: cython.int) -> cython.int:
        """Return the only colour left at a position of `forced`."""
        colour: cython.int = self.masks.solver.colours - 1
        while colour and not self.masks.solver.narrowed[colour * self.words + at // BITS] & bit(at):
            colour -= 1
        return colour

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_marked(self, start: cython.int, end: cython.int) -> cython.bint:
        """Say whether every cell from `start` up to `end` is marked in the line being ranked."""
        word: cython.int
        opened: Word = 0
        for word in range(self.words):
            opened |= self.opened[word] & span(word, start, end)
        return opened == 0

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
def span(word: cython.int, start: cython.int, end: cython.int) -> Word:
    """Return one word of the mask of the positions from `start` up to `end`."""
    start, end = max(start - word * BITS, 0), min(end - word * BITS, BITS)
    if start >= end:
        return 0
    # Shifting the last position's bit once more is safe even where that leaves the word.
    return (bit(end - 1) << 1) - bit(start)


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
