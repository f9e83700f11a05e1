"""Some lines and their blocks as flat arrays, checked once for the guessers that index them."""

from array import array
from collections.abc import Sequence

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
        """`starts` has the masks of each line's blocks. Each start is part of some placement.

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
        block: cython.int = 0
        feasible = []
        for number, (line, masks) in enumerate(zip(lines, starts, strict=True)):
            require(0 <= line.cells[0] <= line.cells[len(line.cells) - 1] < cells)
            first: cython.int = block
            for each, mask in zip(line.clue or (), masks, strict=True):
                require(mask > 0 and 0 < each[0] <= self.size[number] and 0 < each[1] <= inks)
                self.length[block] = self.taken[block] = each[0]
                self.ink[block] = each[1] - 1
                feasible.append(window := bin(mask)[:1:-1].lstrip("0"))
                self.latest[block] = mask.bit_length() - 1
                self.earliest[block] = mask.bit_length() - len(window)
                self.first_entry[block + 1] = self.first_entry[block] + len(window)
                require(self.latest[block] + self.length[block] <= self.size[number])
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
        self.feasible = bytearray("".join(feasible), "ascii").replace(b"0", b"\0")


@cython.cfunc
def require(condition: cython.bint) -> cython.void:
    if not condition:
        raise ValueError("these blocks and starts do not fit their lines")
