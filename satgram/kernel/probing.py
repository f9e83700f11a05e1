"""This module probes: it tries a colour in a cell, and rules it out if line logic then fails.

It is the compiled twin of `probe` in `logic/probing.py`. Trials run on the grid itself, and the
lines that they touch are then restored from a copy.
"""

from array import array

import cython
from cython.cimports.satgram.kernel.arrays import BITS, UNDECIDED, Bytes, Word, Words
from cython.cimports.satgram.kernel.bits import bit, lowest_bit, words_for
from cython.cimports.satgram.kernel.masks import CompiledMasks, crossing_at
from cython.cimports.satgram.kernel.outcomes import IMPOSSIBLE

from satgram.model.errors import ContradictionError


@cython.final
@cython.cclass
class Prober:
    """A Prober narrows a grid by trials, a slice of work at a time. No line may be stale at first.

    Its `work` counts the lines that it has settled and their segments, and all lines each pass.

    A cell is a corner if, along each axis, it lies next to a decided cell or the border. Trials at
    corners fail most often, so the other cells get their turn only after a pass over the corners
    has ruled nothing out.
    """

    masks: CompiledMasks
    known: Bytes  # Each cell has a colour here that no trial can refute, or UNDECIDED.
    before: Words  # This copy keeps the masks as they were before the trial.
    touched: Words  # A line's bit is set if its masks may differ from that copy.
    # These masks of the rows hold the colours that a surviving trial implied. They need no trial.
    harmless: Words
    failed_line: cython.int

    # The pass goes on from this position of this row.
    next_row: cython.int
    next_x: cython.int
    corners_only: cython.bint
    pass_has_narrowed: cython.bint
    work = cython.declare(cython.longlong, visibility="readonly")
    work_when_last_narrowed = cython.declare(cython.longlong, visibility="readonly")
    is_finished = cython.declare(cython.bint, visibility="readonly")

    def __init__(self, masks: CompiledMasks, solution: bytes | None) -> None:
        """Prepare to probe a grid. A known `solution` saves the trials of its own colours."""
        table = masks.table
        self.masks = masks
        self.known = bytearray(solution or bytes([UNDECIDED]) * table.cells)
        if len(self.known) != table.cells or masks.has_stale():
            raise ValueError("this grid cannot be probed")
        self.before = masks.possible.base[:]  # type: ignore[attr-defined]
        self.touched = array("Q", [0]) * len(masks.stale)
        self.harmless = array("Q", [0]) * table.first_word[table.first_line[1]]
        self.corners_only = True

    def run(self, work: cython.longlong) -> None:
        """Probe for about this much more work, or until no trial can fail any more.

        Raise ContradictionError if the grid turns out to have no solution.
        """
        stop: cython.longlong = self.work + work
        survives: cython.bint = True
        with cython.nogil:
            while survives and not self.is_finished and self.work < stop:
                survives = self.probe_next_cell()
        if not survives:
            raise ContradictionError(self.failed_line)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def probe_next_cell(self) -> cython.bint:
        """Probe the next open cell whose turn it is, or end the pass if there is none.

        Return False if the grid turns out to have no solution.
        """
        while self.next_row < self.masks.table.first_line[1]:
            row: cython.int = self.next_row
            x: cython.int = self.next_x
            if x >= self.masks.table.size[row]:
                self.next_row, self.next_x = row + 1, 0
                continue
            # Shift the open cells so that bit 0 is this cell, and skip the word if none is left.
            ahead: Word = self.open_cells(row, x // BITS) >> (x % BITS)
            if not ahead:
                self.next_x += BITS - x % BITS
                continue
            x += lowest_bit(ahead)
            self.next_x = x + 1
            if not self.corners_only or self.is_corner(row, x):
                return self.probe_cell(row, x)
        self.end_pass()
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def end_pass(self) -> cython.void:
        """End a pass over the cells, and choose whether the next visits the corners or all cells.

        Probing is finished once a pass over all cells has ruled nothing out.
        """
        word: cython.int
        if self.pass_has_narrowed:
            for word in range(len(self.harmless)):
                self.harmless[word] = 0
        self.work += self.masks.table.lines
        self.is_finished = not (self.pass_has_narrowed or self.corners_only)
        self.corners_only = self.pass_has_narrowed
        self.pass_has_narrowed = False
        self.next_row = self.next_x = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def probe_cell(self, row: cython.int, x: cython.int) -> cython.bint:
        """Try each colour of an open cell, and rule out those for which line logic fails.

        Return False if the grid turns out to have no solution.
        """
        words: cython.int = words_for(self.masks.table.size[row])
        cell: cython.int = self.masks.table.first_cell[row] + x
        colour: cython.int
        for colour in range(self.masks.solver.colours):
            at: cython.int = self.masks.table.first_word[row] + colour * words + x // BITS
            untried: Word = self.masks.possible[at] & ~self.harmless[at]
            if colour == self.known[cell] or not untried & self.open_cells(row, x // BITS) & bit(x):
                continue
            if not self.trial_survives(cell, colour):
                self.masks.rule_out(cell, colour)
                if not self.propagate():
                    return False
                self.copy_touched(self.masks.possible, self.before)
                self.pass_has_narrowed, self.work_when_last_narrowed = True, self.work
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def trial_survives(self, cell: cython.int, colour: cython.int) -> cython.bint:
        """Say whether line logic finds no contradiction when a cell is given a colour.

        The grid is restored afterwards.
        """
        other: cython.int
        for other in range(self.masks.solver.colours):
            if other != colour:
                self.masks.rule_out(cell, other)
        survives: cython.bint = self.propagate()
        if survives:
            self.note_harmless()
        self.copy_touched(self.before, self.masks.possible)
        return survives

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def propagate(self) -> cython.bint:
        """Settle the stale lines until there are none, and say whether no contradiction arose.

        No line is left stale even after a contradiction.
        """
        word: cython.int
        survives: cython.bint = True
        any_stale: cython.bint = True
        while any_stale:
            any_stale = False
            for word in range(len(self.touched)):
                lines: Word = self.masks.stale[word]
                self.touched[word] |= lines
                while lines:
                    line: cython.int = word * BITS + lowest_bit(lines)
                    lines &= lines - 1  # This clears the lowest set bit.
                    self.masks.stale[word] &= ~bit(line)
                    if survives and self.masks.settle_line(line) == IMPOSSIBLE:
                        survives, self.failed_line = False, line
                    self.work += 1 + self.segments_of(line)
                    any_stale = True
        return survives

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def note_harmless(self) -> cython.void:
        """Record the colours that a surviving trial decided, since trying them cannot fail."""
        rows: cython.int = self.masks.table.first_line[1]
        group: cython.int
        word: cython.int
        colour: cython.int
        for group in range(rows // BITS + 1):
            lines: Word = self.touched[group]
            while lines and group * BITS + lowest_bit(lines) < rows:
                row: cython.int = group * BITS + lowest_bit(lines)
                lines &= lines - 1
                words: cython.int = words_for(self.masks.table.size[row])
                for word in range(words):
                    decided: Word = ~self.open_cells(row, word)
                    for colour in range(self.masks.solver.colours):
                        at: cython.int = self.masks.table.first_word[row] + colour * words + word
                        self.harmless[at] |= self.masks.possible[at] & decided

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def copy_touched(self, source: Words, target: Words) -> cython.void:
        """Copy the masks of the touched lines from `source` to `target`, and clear `touched`."""
        group: cython.int
        word: cython.int
        for group in range(len(self.touched)):
            lines: Word = self.touched[group]
            self.touched[group] = 0
            while lines:
                line: cython.int = group * BITS + lowest_bit(lines)
                lines &= lines - 1
                for word in range(
                    self.masks.table.first_word[line], self.masks.table.first_word[line + 1]
                ):
                    target[word] = source[word]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_corner(self, row: cython.int, x: cython.int) -> cython.bint:
        """Say whether a cell has a decided cell or the border beside it along every axis."""
        axis: cython.int
        line: cython.int
        position: cython.int
        for axis in range(self.masks.table.axes - 1):
            line, position = crossing_at(self.masks.table, row, x, axis)
            if self.is_between_open_cells(line, position):
                return False
        return not self.is_between_open_cells(row, x)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_between_open_cells(self, line: cython.int, position: cython.int) -> cython.bint:
        return (
            position > 0 and self.is_open(line, position - 1) and self.is_open(line, position + 1)
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_open(self, line: cython.int, position: cython.int) -> cython.bint:
        return self.open_cells(line, position // BITS) & bit(position) != 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def open_cells(self, line: cython.int, word: cython.int) -> Word:
        """Return one word of the mask of a line's cells that may still take several colours."""
        words: cython.int = words_for(self.masks.table.size[line])
        once: Word = 0
        twice: Word = 0
        colour: cython.int
        for colour in range(self.masks.solver.colours):
            mask: Word = self.masks.possible[
                self.masks.table.first_word[line] + colour * words + word
            ]
            twice |= once & mask  # These cells allow both this colour and an earlier one.
            once |= mask
        return twice

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def segments_of(self, line: cython.int) -> cython.int:
        """Return the number of segments in a line's clue."""
        return self.masks.solver.first_segment[line + 1] - self.masks.solver.first_segment[line]
