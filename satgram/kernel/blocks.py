"""Some lines and their blocks as flat arrays, checked once for the guessers that index them."""

from array import array
from collections.abc import Sequence
from itertools import chain

import cython

from satgram.model.geometry import Line


class Blocks:
    """An "entry" is one start of one block, between its earliest and its latest.

    By line:   first_cell, step (to the next cell), size, first_block
    By block:  length, ink (from 0), taken (its length and gap), earliest, latest, first_entry
    By entry:  feasible
    By colour and cell:  allowed

    `first_block` and `first_entry` have one more item, for the end.
    """

    def __init__(
        self, lines: Sequence[Line], starts: Sequence[Sequence[int]], allowed: Sequence[bytes]
    ) -> None:
        """`starts` has the masks of each line's blocks. Each start is part of some placement,
        and each line has a block.

        `allowed` has a flag for each cell, colour by colour. Rows come first among the `lines`.
        """
        cells: cython.int = len(allowed[0])
        inks: cython.int = len(allowed) - 1
        require(inks > 0 and {len(flags) for flags in allowed} == {cells})
        self.allowed = bytearray().join(allowed)
        self.cells, self.inks, self.lines = cells, inks, len(lines)
        self.rows = [line.axis for line in lines].count(0)
        self.count = sum(map(len, starts))
        self.first_cell = array("i", [line.cells.start for line in lines])
        self.step = array("i", [line.cells.step for line in lines])
        self.size = array("i", [len(line.cells) for line in lines])
        self.first_block = array("i", [0]) * (self.lines + 1)
        self.first_entry = array("i", [0]) * (self.count + 1)
        self.length = array("i", [0]) * self.count
        self.ink = array("i", [0]) * self.count
        self.taken = array("i", [0]) * self.count
        self.earliest = array("i", [0]) * self.count
        self.latest = array("i", [0]) * self.count
        self.longest_line = self.most_entries = 0

        number: cython.int
        place: cython.int
        block: cython.int = 0
        for number, (line, masks) in enumerate(zip(lines, starts, strict=True)):
            require(0 <= line.cells[0] <= line.cells[len(line.cells) - 1] < cells)
            clue = line.clue or ()
            require(len(masks) == len(clue) > 0)
            first: cython.int = block
            for place in range(len(clue)):
                mask = masks[place]
                length: cython.int = clue[place][0]
                ink: cython.int = clue[place][1]
                require(mask > 0 and 0 < length <= self.size[number] and 0 < ink <= inks)
                self.length[block] = self.taken[block] = length
                self.ink[block] = ink - 1
                self.earliest[block] = (mask & -mask).bit_length() - 1
                self.latest[block] = mask.bit_length() - 1
                require(self.latest[block] + length <= self.size[number])
                width: cython.int = self.latest[block] - self.earliest[block] + 1
                self.first_entry[block + 1] = self.first_entry[block] + width
                if block > first:
                    before: cython.int = block - 1
                    self.taken[before] += self.ink[before] == self.ink[block]
                    require(self.earliest[before] + self.taken[before] <= self.earliest[block])
                    require(self.latest[before] + self.taken[before] <= self.latest[block])
                block += 1
            self.first_block[number + 1] = block
            self.longest_line = max(self.longest_line, self.size[number])
            entries: cython.int = self.first_entry[block] - self.first_entry[first]
            self.most_entries = max(self.most_entries, entries)

        self.feasible = bytearray(b"\1") * self.first_entry[self.count]
        offset: cython.int
        for block, mask in enumerate(chain.from_iterable(starts)):
            width = self.first_entry[block + 1] - self.first_entry[block]
            if mask.bit_count() < width:
                for offset in range(width):
                    start: cython.int = self.earliest[block] + offset
                    self.feasible[self.first_entry[block] + offset] = (mask >> start) & 1


@cython.cfunc
def require(condition: cython.bint) -> cython.void:
    if not condition:
        raise ValueError("these blocks and starts do not fit their lines")
