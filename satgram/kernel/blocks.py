"""This module copies a grid's blocks and their possible starts into flat arrays.

The compiled beliefs and the annealer both work on those arrays.
"""

from array import array

import cython
from cython.cimports.satgram.kernel.arrays import BITS
from cython.cimports.satgram.kernel.bits import bit, words_for
from cython.cimports.satgram.kernel.long_masks import highest_position, lowest_position
from cython.cimports.satgram.kernel.masks import CompiledMasks

from satgram.model.errors import ContradictionError


@cython.final
@cython.cclass
class Blocks:
    """A Blocks object holds all the blocks of a grid, and where each can start, in flat arrays.

    An "entry" is one start of one block, between its earliest and its latest start. The arrays are
    indexed as follows:

    By line:   first_cell, step (to the next cell), size, first_block
    By block:  length, ink (from 0), taken (its length and gap), earliest, latest, first_entry
    By entry:  feasible
    By colour and cell:  allowed

    `first_block` and `first_entry` each have one more item, which marks the end.
    """

    def __init__(self, masks: CompiledMasks) -> None:
        """Solve each line to find its blocks' starts. Raise ContradictionError if one has none."""
        table, solver = masks.table, masks.solver
        if solver.kind is not None or not table.is_box:
            raise ValueError("only plain blocks in a box have such arrays")
        self.cells, self.axes, self.lines = table.cells, table.axes, table.lines
        self.rows, self.inks = table.first_line[1], solver.colours - 1
        self.first_cell, self.step, self.size = table.first_cell, table.step, table.size
        self.first_block, self.length = solver.first_segment, solver.length
        self.count = self.first_block[self.lines]
        self.allowed = bytearray().join(map(masks.allows, range(solver.colours)))
        zeros = array("i", [0]) * (self.count + 1)
        self.ink, self.taken, self.first_entry = zeros[:], zeros[:], zeros[:]
        self.earliest, self.latest = zeros[:], zeros[:]

        self.longest_line = self.most_entries = 0
        line: cython.int
        block: cython.int
        for line in range(self.lines):
            first: cython.int = self.first_block[line]
            end: cython.int = self.first_block[line + 1]
            words: cython.int = solve(masks, line)
            for block in range(first, end):
                self.ink[block] = solver.ink[block] - 1
                self.taken[block] = solver.length[block] + solver.gap[block]
                self.earliest[block] = lowest_position(solver.starts, (block - first) * words)
                self.latest[block] = highest_position(solver.starts, (block - first) * words, words)
                width: cython.int = self.latest[block] - self.earliest[block] + 1
                self.first_entry[block + 1] = self.first_entry[block] + width
            self.longest_line = max(self.longest_line, self.size[line])
            entries: cython.int = self.first_entry[end] - self.first_entry[first]
            self.most_entries = max(self.most_entries, entries)
        self.entries = self.first_entry[self.count]

        self.feasible = bytearray(self.entries)
        start: cython.int
        for line in range(self.lines):
            words = solve(masks, line)
            for block in range(self.first_block[line], self.first_block[line + 1]):
                mask: cython.int = (block - self.first_block[line]) * words
                for start in range(self.earliest[block], self.latest[block] + 1):
                    entry: cython.int = self.first_entry[block] + start - self.earliest[block]
                    self.feasible[entry] = solver.starts[mask + start // BITS] & bit(start) != 0


@cython.cfunc
def solve(masks: CompiledMasks, line: cython.int) -> cython.int:
    """Solve one line, and leave the masks of its blocks' starts in the grid's line solver.

    Return the number of words in each mask, or raise ContradictionError if no placement fits.
    """
    size: cython.int = masks.table.size[line]
    if not masks.hidden[line] and not masks.solver.solve(
        line, size, masks.possible, masks.table.first_word[line]
    ):
        raise ContradictionError(line)
    return words_for(size)
