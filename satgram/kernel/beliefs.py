"""Belief propagation, line by line: the compiled twin of `search/beliefs.py`.

Odds are logarithms, of an ink against blank, and lie ink after ink: [ink * cells + cell].
"""

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.libc.math import exp, expf, fabsf, logf
from cython.cimports.satgram.kernel.arrays import Bytes, Doubles, Floats
from cython.cimports.satgram.kernel.blocks import Blocks

# As in search/messages.py.
CERTAIN = cython.declare(cython.float, 16.0)
ROUNDING = cython.declare(cython.double, 1e-14)
DECIDED = cython.declare(cython.float, 1e4)

TINY = cython.declare(cython.double, 1e-300)  # keeps a sum that underflowed from dividing by 0
# Up to this length, the product of a block's odds cannot overflow.
SHORT_BLOCK = cython.declare(cython.int, 16)


@cython.final
@cython.cclass
class CompiledBeliefs:
    """It has the methods of `search.beliefs.Beliefs`, which are described there."""

    blocks: Blocks
    odds: Floats
    average: Floats
    leanings: Floats
    messages: Floats  # what each line last said: by line, then as `heard`
    chances: Floats  # by entry

    # Space for one line. A row for each ink, of a line's size and one more:
    heard: Floats
    ratio: Doubles
    inverse: Doubles
    edges: Doubles
    # and by entry:
    weight: Doubles
    before: Doubles
    sums: Doubles

    def __init__(self, blocks: Blocks, grain: bytes, noise: cython.float) -> None:
        size: cython.int = blocks.inks * blocks.cells
        if len(grain) != size:
            raise ValueError("the grain does not fit the grid")
        self.blocks = blocks
        self.odds = array("f", [0]) * size
        self.average = array("f", [0]) * size
        self.leanings = array("f", [0]) * size
        self.messages = array("f", [0]) * (blocks.inks * sum(blocks.size))
        self.chances = array("f", [0]) * blocks.first_entry[blocks.count]
        rows: cython.int = blocks.inks * (blocks.longest_line + 1)
        self.heard = array("f", [0]) * rows
        self.ratio = array("d", [0]) * rows
        self.inverse = array("d", [0]) * rows
        self.edges = array("d", [0]) * rows
        self.weight = array("d", [0]) * blocks.most_entries
        self.before = array("d", [0]) * blocks.most_entries
        self.sums = array("d", [0]) * blocks.most_entries

        random: Bytes = bytearray(grain)
        at: cython.int
        for at in range(size):
            self.odds[at] = (random[at] - 128) * noise / 256
            if not blocks.allowed[blocks.cells + at]:
                self.odds[at] -= DECIDED
            elif not blocks.allowed[at % blocks.cells]:
                self.odds[at] += DECIDED

    def update(self, damping: cython.float, trust: cython.float, feedback: cython.float) -> None:
        line: cython.int
        message: cython.int = 0
        with cython.nogil:
            if feedback:
                self.reinforce(feedback)
            for line in range(self.blocks.lines):
                self.listen(line, message)
                self.weigh(line)
                self.sum_forward(line)
                self.sum_backward(line)
                self.answer(line, message, damping, trust)
                message += self.blocks.inks * self.blocks.size[line]

    def remember(self, share: cython.float) -> None:
        at: cython.int
        for at in range(self.blocks.inks * self.blocks.cells):
            self.average[at] += (self.odds[at] - self.average[at]) * share

    def movement(self) -> tuple[float, float]:
        change: cython.double = 0
        firming: cython.double = 0
        cell: cython.int
        ink: cython.int
        for cell in range(self.blocks.cells):
            floor: cython.float = floor_of(self.odds, cell, self.blocks.cells, self.blocks.inks)
            for ink in range(self.blocks.inks):
                at: cython.int = ink * self.blocks.cells + cell
                now: cython.float = 1 - 2 / (1 + expf(bounded(self.odds[at], floor)))
                change += fabsf(now - self.leanings[at])
                firming += fabsf(now) - fabsf(self.leanings[at])
                self.leanings[at] = now
        return change / len(self.odds), firming / len(self.odds)

    def average_odds(self) -> Sequence[float]:
        return self.average.base[:]  # type: ignore[attr-defined, no-any-return]

    def likeliest(self) -> bytes:
        result = bytearray(self.blocks.cells)
        colours: Bytes = result
        cell: cython.int
        ink: cython.int
        for cell in range(self.blocks.cells):
            best: cython.float = 0
            for ink in range(self.blocks.inks):
                if self.odds[ink * self.blocks.cells + cell] > best:
                    best = self.odds[ink * self.blocks.cells + cell]
                    colours[cell] = ink + 1
        return bytes(result)

    def quantiles(self, share: cython.double) -> list[int]:
        found = []
        block: cython.int
        for block in range(self.blocks.count):
            start: cython.int = self.blocks.earliest[block]
            entry: cython.int = self.blocks.first_entry[block]
            started: cython.double = self.chances[entry]
            while started < share and start < self.blocks.latest[block]:
                start += 1
                entry += 1
                started += self.chances[entry]
            found.append(start)
        return found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reinforce(self, feedback: cython.float) -> cython.void:
        cell: cython.int
        ink: cython.int
        for cell in range(self.blocks.cells):
            floor: cython.float = floor_of(self.odds, cell, self.blocks.cells, self.blocks.inks)
            for ink in range(self.blocks.inks):
                at: cython.int = ink * self.blocks.cells + cell
                self.odds[at] += feedback * bounded(self.odds[at], floor)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def listen(self, line: cython.int, message: cython.int) -> cython.void:
        """What the other lines believe about this line's cells."""
        size: cython.int = self.blocks.size[line]
        position: cython.int
        ink: cython.int
        for position in range(size):
            cell: cython.int = self.blocks.first_cell[line] + position * self.blocks.step[line]
            for ink in range(self.blocks.inks):
                own: cython.float = self.messages[message + ink * size + position]
                others: cython.float = self.odds[ink * self.blocks.cells + cell] - own
                self.heard[ink * (size + 1) + position] = others
            floor: cython.float = floor_of(self.heard, position, size + 1, self.blocks.inks)
            for ink in range(self.blocks.inks):
                at: cython.int = ink * (size + 1) + position
                self.heard[at] = bounded(self.heard[at], floor)
                self.ratio[at] = expf(self.heard[at])
                self.inverse[at] = 1 / self.ratio[at]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def weigh(self, line: cython.int) -> cython.void:
        """For each entry, the odds of the cells that it covers, but for one factor a block."""
        block: cython.int
        offset: cython.int
        base: cython.int = self.blocks.first_entry[self.blocks.first_block[line]]
        for block in range(self.blocks.first_block[line], self.blocks.first_block[line + 1]):
            entry: cython.int = self.blocks.first_entry[block] - base
            width: cython.int = self.blocks.latest[block] - self.blocks.earliest[block] + 1
            row: cython.int = self.blocks.ink[block] * (self.blocks.size[line] + 1)
            begin: cython.int = row + self.blocks.earliest[block]
            end: cython.int = begin + self.blocks.length[block]
            # One step right, the block leaves the cell at its beginning and takes that at its end.
            if self.blocks.length[block] <= SHORT_BLOCK:
                product: cython.double = 1
                for offset in range(width):
                    self.weight[entry + offset] = product
                    product *= self.ratio[end + offset] * self.inverse[begin + offset]
            else:
                total: cython.double = 0
                highest: cython.double = 0
                for offset in range(width):
                    self.weight[entry + offset] = total
                    highest = max(highest, total)
                    total += self.heard[end + offset] - self.heard[begin + offset]
                for offset in range(width):
                    self.weight[entry + offset] = exp(self.weight[entry + offset] - highest)
            for offset in range(width):
                if not self.blocks.feasible[base + entry + offset]:
                    self.weight[entry + offset] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sum_forward(self, line: cython.int) -> cython.void:
        """`before`: the weight of an entry and of all ways to place the blocks before it."""
        block: cython.int
        offset: cython.int
        first: cython.int = self.blocks.first_block[line]
        base: cython.int = self.blocks.first_entry[first]
        scale: cython.double = 1
        for block in range(first, self.blocks.first_block[line + 1]):
            entry: cython.int = self.blocks.first_entry[block] - base
            width: cython.int = self.blocks.latest[block] - self.blocks.earliest[block] + 1
            # The nearest entry of the previous block that leaves room for this one's first.
            nearest: cython.int = 0
            if block > first:
                nearest = entry - 1 - self.overlap(block - 1)
            total: cython.double = 0
            for offset in range(width):
                ways: cython.double = self.weight[entry + offset]
                if nearest + offset < entry - 1:
                    ways *= self.sums[nearest + offset] * scale
                self.before[entry + offset] = ways
                total += ways
                self.sums[entry + offset] = total
            scale = 1 / (total + TINY)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sum_backward(self, line: cython.int) -> cython.void:
        """The same from the right. Both together give `chances`, and their sums by cell `edges`."""
        block: cython.int
        offset: cython.int
        size: cython.int = self.blocks.size[line]
        first: cython.int = self.blocks.first_block[line]
        last: cython.int = self.blocks.first_block[line + 1] - 1
        base: cython.int = self.blocks.first_entry[first]
        for offset in range(self.blocks.inks * (size + 1)):
            self.edges[offset] = 0
        scale: cython.double = 1
        for block in range(last, first - 1, -1):
            entry: cython.int = self.blocks.first_entry[block] - base
            width: cython.int = self.blocks.latest[block] - self.blocks.earliest[block] + 1
            following: cython.int = entry + width
            # The nearest entry of the next block that leaves room for this one's first.
            nearest: cython.int = entry
            if block < last:
                nearest += 1 + self.overlap(block)
            total: cython.double = 0
            all_ways: cython.double = TINY
            for offset in range(width - 1, -1, -1):
                after: cython.double = 1
                if nearest + offset > following:
                    after = self.sums[nearest + offset] * scale
                total += self.weight[entry + offset] * after
                self.sums[entry + offset] = total
                self.before[entry + offset] *= after
                all_ways += self.before[entry + offset]
            scale = 1 / (total + TINY)

            begin: cython.int = self.blocks.ink[block] * (size + 1) + self.blocks.earliest[block]
            end: cython.int = begin + self.blocks.length[block]
            share: cython.double = 1 / all_ways
            for offset in range(width):
                chance: cython.double = self.before[entry + offset] * share
                self.chances[base + entry + offset] = chance
                self.edges[begin + offset] += chance
                self.edges[end + offset] -= chance

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def overlap(self, block: cython.int) -> cython.int:
        """By how many cells the block at its latest is in the way of the next at its earliest."""
        reach: cython.int = self.blocks.latest[block] + self.blocks.taken[block]
        return reach - self.blocks.earliest[block + 1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def answer(
        self, line: cython.int, message: cython.int, damping: cython.float, trust: cython.float
    ) -> cython.void:
        """Take what the line heard out of what it now believes, and add the rest to the odds."""
        size: cython.int = self.blocks.size[line]
        position: cython.int
        ink: cython.int
        at: cython.int
        for position in range(size):
            blank: cython.double = 1
            for ink in range(self.blocks.inks):
                at = ink * (size + 1) + position
                self.edges[at + 1] += self.edges[at]
                blank -= self.edges[at]
            for ink in range(self.blocks.inks):
                at = ink * (size + 1) + position
                believed: cython.float = logf(max(self.edges[at], ROUNDING) / max(blank, ROUNDING))
                self.heard[at] = believed - self.heard[at]
            floor: cython.float = floor_of(self.heard, position, size + 1, self.blocks.inks)
            cell: cython.int = self.blocks.first_cell[line] + position * self.blocks.step[line]
            for ink in range(self.blocks.inks):
                said: cython.float = trust * bounded(self.heard[ink * (size + 1) + position], floor)
                at = message + ink * size + position
                change: cython.float = (1 - damping) * (said - self.messages[at])
                self.messages[at] += change
                self.odds[ink * self.blocks.cells + cell] += change


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def floor_of(odds: Floats, cell: cython.int, row: cython.int, inks: cython.int) -> cython.float:
    """No colour of a cell may be more than CERTAIN behind the likeliest."""
    highest: cython.float = 0
    ink: cython.int
    for ink in range(inks):
        highest = max(highest, odds[ink * row + cell])
    return highest - CERTAIN


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def bounded(odds: cython.float, floor: cython.float) -> cython.float:
    blank: cython.float = 0
    return max(odds, floor) - max(blank, floor)
