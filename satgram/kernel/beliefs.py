"""This module estimates how likely each cell's colours are, by belief propagation.

It is the compiled twin of `search/beliefs.py` and `search/messages.py`, and works a line at a time.
A line listens to what the other lines believe about its cells, weighs all its placements by that,
and answers with a message that says what it believes in addition.

Odds are logarithms, of an ink against blank, and are stored ink after ink, at the index `ink *
cells + cell`. An "entry" is one start of one block.

The loops over a line's cells have no branch and no call, so that the compiler can vectorise them.
The install compiles this file once for each instruction set.
"""

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.libc.math import exp, fabsf
from cython.cimports.satgram.kernel.arrays import Bytes, Doubles, Floats, Ints
from cython.cimports.satgram.kernel.blocks import Blocks
from cython.cimports.satgram.kernel.exponentials import quick_exp, quick_log

# CERTAIN and ROUNDING are explained in search/messages.py, and DECIDED in search/beliefs.py.
CERTAIN = cython.declare(cython.float, 16.0)
ROUNDING = cython.declare(cython.double, 1e-14)
DECIDED = cython.declare(cython.float, 1e4)

# Adding TINY to a sum that may have underflowed prevents a division by 0.
TINY = cython.declare(cython.double, 1e-300)
# Up to this length, the product of a block's odds cannot overflow.
SHORT_BLOCK = cython.declare(cython.int, 16)


@cython.final
@cython.cclass
class CompiledBeliefs:
    """A CompiledBeliefs object holds and improves the odds of each ink in each cell.

    It has the methods of `search.beliefs.Beliefs`, which are described there.
    """

    blocks: Blocks
    lines: Ints
    odds: Floats
    added: Floats  # This part of the odds comes from feedback and pushes.
    average: Floats
    leanings: Floats
    messages: Floats  # Each line's last answer is kept here, by ink and position.
    chances: Floats  # Each entry has its probability here.

    # The remaining arrays are working space for one line. These two are indexed by position.
    floor: Floats
    blank: Doubles
    # These four are indexed by ink and position, with one more position for the line's end.
    heard: Floats
    ratio: Floats
    inverse: Floats
    edges: Doubles
    # These three are indexed by entry.
    weight: Doubles
    before: Doubles
    sums: Doubles

    def __init__(
        self, blocks: Blocks, lines: list[int], random: bytes, noise: cython.float
    ) -> None:
        size: cython.int = blocks.inks * blocks.cells
        if len(random) != size or not set(lines) <= set(range(blocks.lines)):
            raise ValueError("these do not fit the grid")
        self.blocks = blocks
        self.lines = array("i", sorted(set(lines)))
        self.odds = array("f", [0]) * size
        self.added = array("f", [0]) * size
        self.average = array("f", [0]) * size
        self.leanings = array("f", [0]) * size
        self.messages = array("f", [0]) * (blocks.axes * size)
        self.chances = array("f", [0]) * blocks.entries
        self.floor = array("f", [0]) * blocks.longest_line
        self.blank = array("d", [0]) * blocks.longest_line
        rows: cython.int = blocks.inks * (blocks.longest_line + 1)
        self.heard = array("f", [0]) * rows
        self.ratio = array("f", [0]) * rows
        self.inverse = array("f", [0]) * rows
        self.edges = array("d", [0]) * rows
        self.weight = array("d", [0]) * blocks.most_entries
        self.before = array("d", [0]) * blocks.most_entries
        self.sums = array("d", [0]) * blocks.most_entries

        offsets: Bytes = bytearray(random)
        at: cython.int
        for at in range(size):
            self.odds[at] = (offsets[at] - 128) * noise / 256
            if not blocks.allowed[blocks.cells + at]:
                self.odds[at] -= DECIDED
            elif not blocks.allowed[at % blocks.cells]:
                self.odds[at] += DECIDED

    def update(self, damping: cython.float, feedback: cython.float) -> None:
        number: cython.Py_ssize_t
        message: cython.Py_ssize_t = 0
        with cython.nogil:
            if feedback:
                self.reinforce(feedback)
            for number in range(len(self.lines)):
                line: cython.int = self.lines[number]
                self.listen(line, message)
                self.sum_forward(line)
                self.sum_backward(line)
                self.conclude(self.blocks.size[line])
                self.answer(line, message, damping)
                message += self.blocks.inks * self.blocks.size[line]

    def push(self, random: bytes, strength: cython.float) -> None:
        if len(random) != len(self.odds):
            raise ValueError("these do not fit the grid")
        draws: Bytes = bytearray(random)
        at: cython.int
        for at in range(len(self.odds)):
            ratio: cython.float = quick_exp(max(-CERTAIN, min(self.odds[at], CERTAIN)))
            is_drawn: cython.bint = ratio * (255.5 - draws[at]) > draws[at] + 0.5
            self.added[at] += strength if is_drawn else -strength
            self.odds[at] += strength if is_drawn else -strength

    def release(self) -> None:
        at: cython.int
        for at in range(len(self.odds)):
            self.odds[at] -= self.added[at]
            self.added[at] = 0

    def remember(self, share: cython.float) -> None:
        at: cython.int
        for at in range(self.blocks.inks * self.blocks.cells):
            self.average[at] += (self.odds[at] - self.average[at]) * share

    def movement(self) -> tuple[float, float]:
        width: cython.Py_ssize_t = self.blocks.size[0]
        change: cython.double = 0
        firming: cython.double = 0
        row: cython.Py_ssize_t
        ink: cython.Py_ssize_t
        x: cython.Py_ssize_t
        for row in range(self.blocks.rows):
            self.hear_row(row)
            for ink in range(self.blocks.inks):
                first: cython.Py_ssize_t = ink * self.blocks.cells + row * width
                for x in range(width):
                    now: cython.float = 1 - 2 / (1 + quick_exp(self.heard[ink * (width + 1) + x]))
                    change += fabsf(now - self.leanings[first + x])
                    firming += fabsf(now) - fabsf(self.leanings[first + x])
                    self.leanings[first + x] = now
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
        number: cython.Py_ssize_t
        block: cython.int
        for number in range(len(self.lines)):
            line: cython.int = self.lines[number]
            for block in range(self.blocks.first_block[line], self.blocks.first_block[line + 1]):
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
        """Make each cell surer, by adding the share `feedback` of its bounded odds to its odds."""
        width: cython.Py_ssize_t = self.blocks.size[0]
        row: cython.Py_ssize_t
        ink: cython.Py_ssize_t
        x: cython.Py_ssize_t
        for row in range(self.blocks.rows):
            self.hear_row(row)
            for ink in range(self.blocks.inks):
                first: cython.Py_ssize_t = ink * self.blocks.cells + row * width
                for x in range(width):
                    gain: cython.float = feedback * self.heard[ink * (width + 1) + x]
                    self.odds[first + x] += gain
                    self.added[first + x] += gain

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def hear_row(self, row: cython.Py_ssize_t) -> cython.void:
        """Copy the odds of a row's cells into `heard`, and bound them."""
        width: cython.Py_ssize_t = self.blocks.size[0]
        ink: cython.Py_ssize_t
        x: cython.Py_ssize_t
        for ink in range(self.blocks.inks):
            first: cython.Py_ssize_t = ink * self.blocks.cells + row * width
            for x in range(width):
                self.heard[ink * (width + 1) + x] = self.odds[first + x]
        self.bound_heard(width)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def bound_heard(self, size: cython.Py_ssize_t) -> cython.void:
        """Limit the odds in `heard`, so that no colour trails the likeliest by over CERTAIN."""
        certain: cython.float = CERTAIN
        blank: cython.float = 0
        ink: cython.Py_ssize_t
        position: cython.Py_ssize_t
        for position in range(size):
            self.floor[position] = blank - certain
        for ink in range(self.blocks.inks):
            for position in range(size):
                least: cython.float = self.heard[ink * (size + 1) + position] - certain
                self.floor[position] = max(self.floor[position], least)
        for ink in range(self.blocks.inks):
            for position in range(size):
                at: cython.Py_ssize_t = ink * (size + 1) + position
                floor: cython.float = self.floor[position]
                self.heard[at] = max(self.heard[at], floor) - max(blank, floor)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def listen(self, line: cython.int, message: cython.Py_ssize_t) -> cython.void:
        """Put into `heard` what the other lines believe about one line's cells.

        That is the cells' odds less the line's own last message. `ratio` receives the same odds as
        plain ratios, without the logarithm, and `inverse` their reciprocals.
        """
        size: cython.Py_ssize_t = self.blocks.size[line]
        step: cython.Py_ssize_t = self.blocks.step[line]
        one: cython.float = 1
        ink: cython.Py_ssize_t
        position: cython.Py_ssize_t
        at: cython.Py_ssize_t
        for ink in range(self.blocks.inks):
            first: cython.Py_ssize_t = ink * self.blocks.cells + self.blocks.first_cell[line]
            for position in range(size):
                own: cython.float = self.messages[message + ink * size + position]
                self.heard[ink * (size + 1) + position] = self.odds[first + position * step] - own
        self.bound_heard(size)
        for at in range(self.blocks.inks * (size + 1)):
            self.ratio[at] = quick_exp(self.heard[at])
            self.inverse[at] = one / self.ratio[at]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def overlap(self, block: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return how many cells a block and its gap, at their latest, reach into the next block.

        The next block is taken at its earliest start. A result of 0 or less means that they never
        meet.
        """
        reach: cython.int = self.blocks.latest[block] + self.blocks.taken[block]
        return reach - self.blocks.earliest[block + 1]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def weigh(
        self, block: cython.Py_ssize_t, size: cython.Py_ssize_t, entry: cython.Py_ssize_t
    ) -> cython.void:
        """Set the `weight` of each start of a block to the product of its covered cells' odds.

        The weights are right only up to one factor for the whole block, which cancels later. A
        start that is not feasible weighs 0.
        """
        offset: cython.Py_ssize_t
        width: cython.Py_ssize_t = self.blocks.latest[block] - self.blocks.earliest[block] + 1
        begin: cython.Py_ssize_t = self.blocks.ink[block] * (size + 1) + self.blocks.earliest[block]
        end: cython.Py_ssize_t = begin + self.blocks.length[block]
        flags: cython.Py_ssize_t = self.blocks.first_entry[block]
        # With each step right, the block leaves its first cell and takes the cell after its end.
        if self.blocks.length[block] <= SHORT_BLOCK:
            product: cython.double = 1
            for offset in range(width):
                self.weight[entry + offset] = product * self.blocks.feasible[flags + offset]
                product *= self.ratio[end + offset] * self.inverse[begin + offset]
            return
        # For a long block the product could overflow, so its logarithm is summed instead.
        total: cython.double = 0
        highest: cython.double = 0
        for offset in range(width):
            self.weight[entry + offset] = total
            highest = max(highest, total)
            total += self.heard[end + offset] - self.heard[begin + offset]
        for offset in range(width):
            product = exp(self.weight[entry + offset] - highest)
            self.weight[entry + offset] = product * self.blocks.feasible[flags + offset]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sum_forward(self, line: cython.int) -> cython.void:
        """Sum the weights of a line's placements from the left, block by block.

        For each entry, `before` receives its own weight times that of all the ways to place the
        earlier blocks. `sums` holds the running totals of those products within each block.
        """
        block: cython.Py_ssize_t
        offset: cython.Py_ssize_t
        first: cython.Py_ssize_t = self.blocks.first_block[line]
        entry: cython.Py_ssize_t = 0
        scale: cython.double = 1
        for block in range(first, self.blocks.first_block[line + 1]):
            self.weigh(block, self.blocks.size[line], entry)
            width: cython.Py_ssize_t = self.blocks.latest[block] - self.blocks.earliest[block] + 1
            # Find the last entry of the previous block that leaves room for this block's first.
            nearest: cython.Py_ssize_t = 0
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
            entry += width

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sum_backward(self, line: cython.int) -> cython.void:
        """Sum the weights of a line's placements from the right, and find the chance of each start.

        This follows the forward sums, and fills `chances`. Each chance is also added to `edges`
        where its block begins and subtracted where it ends, so a running sum gives each cell's
        chance of ink.
        """
        block: cython.Py_ssize_t
        offset: cython.Py_ssize_t
        size: cython.Py_ssize_t = self.blocks.size[line]
        first: cython.Py_ssize_t = self.blocks.first_block[line]
        last: cython.Py_ssize_t = self.blocks.first_block[line + 1] - 1
        for offset in range(self.blocks.inks * (size + 1)):
            self.edges[offset] = 0
        scale: cython.double = 1
        base: cython.Py_ssize_t = self.blocks.first_entry[first]
        for block in range(last, first - 1, -1):
            entry: cython.Py_ssize_t = self.blocks.first_entry[block] - base
            following: cython.Py_ssize_t = self.blocks.first_entry[block + 1] - base
            width: cython.Py_ssize_t = following - entry
            # Find the first entry of the next block that leaves room for this block's first.
            nearest: cython.Py_ssize_t = entry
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

            begin: cython.Py_ssize_t = self.blocks.ink[block] * (size + 1)
            begin += self.blocks.earliest[block]
            end: cython.Py_ssize_t = begin + self.blocks.length[block]
            share: cython.double = 1 / all_ways
            # In one loop, the two ends of a short block would wait for each other's sums.
            for offset in range(width):
                chance: cython.double = self.before[entry + offset] * share
                self.chances[base + entry + offset] = chance
                self.edges[end + offset] -= chance
            for offset in range(width):
                self.edges[begin + offset] += self.before[entry + offset] * share

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def conclude(self, size: cython.Py_ssize_t) -> cython.void:
        """Turn the chances of a line's starts into odds for its cells, less the odds that it heard.

        The result is the line's own contribution, and it replaces the contents of `heard`.
        """
        rounding: cython.double = ROUNDING
        ink: cython.Py_ssize_t
        position: cython.Py_ssize_t
        at: cython.Py_ssize_t
        for position in range(size):
            self.blank[position] = 1
        for ink in range(self.blocks.inks):
            inked: cython.double = 0
            for position in range(size):
                inked += self.edges[ink * (size + 1) + position]
                self.edges[ink * (size + 1) + position] = inked
                self.blank[position] -= inked
        for ink in range(self.blocks.inks):
            for position in range(size):
                at = ink * (size + 1) + position
                of_ink: cython.float = max(self.edges[at], rounding)
                of_blank: cython.float = max(self.blank[position], rounding)
                self.heard[at] = quick_log(of_ink / of_blank) - self.heard[at]
        self.bound_heard(size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def answer(
        self,
        line: cython.int,
        message: cython.Py_ssize_t,
        damping: cython.float,
    ) -> cython.void:
        """Move a line's message toward its new conclusion, and change its cells' odds by as much.

        The share `damping` of the old message is kept.
        """
        size: cython.Py_ssize_t = self.blocks.size[line]
        step: cython.Py_ssize_t = self.blocks.step[line]
        share: cython.float = 1 - damping
        ink: cython.Py_ssize_t
        position: cython.Py_ssize_t
        for ink in range(self.blocks.inks):
            first: cython.Py_ssize_t = ink * self.blocks.cells + self.blocks.first_cell[line]
            for position in range(size):
                at: cython.Py_ssize_t = message + ink * size + position
                said: cython.float = self.heard[ink * (size + 1) + position]
                change: cython.float = share * (said - self.messages[at])
                self.messages[at] += change
                self.odds[first + position * step] += change
