"""This module looks for weights that prove a picture to be the only solution.

Each ink of each cell has a weight, and blank weighs nothing. The weights are a proof if the picture
is the one heaviest placement of each row, and the one lightest of each column. This module only
guesses them, in floating point. `search/weights.py` checks them, and explains the proof.

In a sweep, each line takes its "rival": the placement that breaks that rule most, if every cell
that differs from the picture earns a margin. The weights of those cells then move against the
rival, as in a perceptron. After each sweep, its whole change is added once more as momentum.
"""

from array import array

import cython
from cython.cimports.satgram.kernel.arrays import Bytes, Doubles, Floats, Ints
from cython.cimports.satgram.kernel.blocks import Blocks

# A move takes back this share of a rival's lead. A larger share makes large grids swing.
STEP = cython.declare(cython.double, 0.25)
# The margin falls to a quarter in this many sweeps, and ever more slowly after that. A wide margin
# gives the weights their speed, and a narrow one is sooner met.
MARGIN_SWEEPS = cython.declare(cython.double, 100)
# Weights are offered as a proof once they keep this share of the margin.
KEPT_MARGIN = cython.declare(cython.double, 0.01)
# Weights are held within this limit, so that they cannot overflow.
HEAVIEST = cython.declare(cython.double, 1e6)
# An ink gains this much in a cell that cannot be blank, and loses as much where it is ruled out.
DECIDED = cython.declare(cython.float, 1e7)


@cython.final
@cython.cclass
class WeightFinder:
    """A WeightFinder improves the weights for one picture, a number of sweeps at a time.

    It uses the lines of the first two axes. Arrays by ink and cell have the index
    `ink * cells + cell`, with inks counted from 0.
    """

    blocks: Blocks
    picture: Bytes
    lines: cython.int
    sweeps = cython.declare(cython.longlong, visibility="readonly")

    # These arrays are indexed by ink and cell.
    weights: Doubles
    earlier: Doubles  # This keeps the weights as they were before the last momentum was added.
    bias: Floats  # This keeps the rivals to the colours that the grid allows.
    margins: Floats  # The ink earns this many more margins than blank does: -1, 0 or 1.

    # The remaining arrays are working space for one line.
    running: Doubles  # For each ink and position, this sums the gains of the cells before it.
    best: Doubles  # For each entry, this is the most that the blocks so far gain up to that start.
    best_start: Ints  # For each entry, its block gains that much at this start.
    rival: Bytes

    def __init__(self, blocks: Blocks, picture: bytes) -> None:
        """Start with weights of 0, for a picture that is a solution of the grid of `blocks`."""
        if blocks.axes < 2 or len(picture) != blocks.cells or max(picture) > blocks.inks:
            raise ValueError("this picture does not fit the grid")
        self.blocks, self.picture = blocks, bytearray(picture)
        self.lines = blocks.rows + blocks.cells // blocks.size[blocks.rows]
        size: cython.int = blocks.inks * blocks.cells
        self.weights, self.earlier = array("d", [0]) * size, array("d", [0]) * size
        self.bias, self.margins = array("f", [0]) * size, array("f", [0]) * size
        self.running = array("d", [0]) * (blocks.inks * (blocks.longest_line + 1))
        self.best = array("d", [0]) * blocks.most_entries
        self.best_start = array("i", [0]) * blocks.most_entries
        self.rival = bytearray(blocks.longest_line)
        at: cython.int
        for at in range(size):
            cell: cython.int = at % blocks.cells
            if not blocks.allowed[blocks.cells + at]:
                self.bias[at] = -DECIDED
            elif not blocks.allowed[cell]:
                self.bias[at] = DECIDED
            if self.picture[cell] == at // blocks.cells + 1:
                self.margins[at] = -1
            elif not self.picture[cell]:
                self.margins[at] = 1

    def run(self, sweeps: cython.int) -> list[int] | None:
        """Sweep up to so many more times, and return whole weights if they seem to be a proof."""
        margin: cython.double = 1
        found: cython.bint = False
        with cython.nogil:
            while sweeps > 0 and not found:
                self.add_momentum()
                age: cython.double = 1 + self.sweeps / MARGIN_SWEEPS
                margin = 1 / (age * age)
                found = self.sweep(margin) and self.has_no_rival(KEPT_MARGIN * margin)
                self.sweeps += 1
                sweeps -= 1
        # The kept margin becomes four units, of which rounding can take only one.
        unit: cython.double = KEPT_MARGIN * margin / 4
        return [round(weight / unit) for weight in self.weights] if found else None

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_momentum(self) -> cython.void:
        """Move each weight once more by as much as it has moved since the last call."""
        heaviest: cython.double = HEAVIEST
        at: cython.Py_ssize_t
        for at in range(len(self.weights)):
            weight: cython.double = self.weights[at]
            self.weights[at] = max(-heaviest, min(2 * weight - self.earlier[at], heaviest))
            self.earlier[at] = weight

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sweep(self, margin: cython.double) -> cython.bint:
        """Move the weights against each line's rival, and say whether all needed the margin."""
        needed_the_margin: cython.bint = True
        line: cython.int
        for line in range(self.lines):
            self.find_rival(line, margin)
            needed_the_margin &= self.move_against_rival(line, margin)
        return needed_the_margin

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_no_rival(self, margin: cython.double) -> cython.bint:
        """Say whether the picture is the best placement of every line, even with this margin."""
        line: cython.int
        position: cython.int
        for line in range(self.lines):
            self.find_rival(line, margin)
            for position in range(self.blocks.size[line]):
                cell: cython.int = self.blocks.first_cell[line] + position * self.blocks.step[line]
                if self.rival[position] != self.picture[cell]:
                    return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_rival(self, line: cython.int, margin: cython.double) -> cython.void:
        """Put into `rival` the colours of the line's placement that gains most.

        A row gains the weights of its inks, and a column loses them.
        """
        size: cython.Py_ssize_t = self.blocks.size[line]
        step: cython.Py_ssize_t = self.blocks.step[line]
        sign: cython.double = 1 if line < self.blocks.rows else -1
        ink: cython.Py_ssize_t
        position: cython.Py_ssize_t
        for ink in range(self.blocks.inks):
            at: cython.Py_ssize_t = ink * self.blocks.cells + self.blocks.first_cell[line]
            total: cython.double = 0
            self.running[ink * (size + 1)] = 0
            for position in range(size):
                total += sign * self.weights[at] + margin * self.margins[at] + self.bias[at]
                self.running[ink * (size + 1) + position + 1] = total
                at += step
        if self.blocks.first_block[line] == self.blocks.first_block[line + 1]:
            self.choose_colours(size)
        else:
            self.score_starts(line)
            self.choose_starts(line)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose_colours(self, size: cython.Py_ssize_t) -> cython.void:
        """Give each cell of a line with no blocks its best colour, since its clue may be hidden."""
        position: cython.Py_ssize_t
        ink: cython.Py_ssize_t
        for position in range(size):
            self.rival[position] = 0
            highest: cython.double = 0
            for ink in range(self.blocks.inks):
                at: cython.Py_ssize_t = ink * (size + 1) + position
                if self.running[at + 1] - self.running[at] > highest:
                    highest = self.running[at + 1] - self.running[at]
                    self.rival[position] = ink + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score_starts(self, line: cython.int) -> cython.void:
        """Fill `best` and `best_start` for a line's blocks, from the left."""
        first: cython.int = self.blocks.first_block[line]
        block: cython.int
        start: cython.Py_ssize_t
        entry: cython.Py_ssize_t = 0
        for block in range(first, self.blocks.first_block[line + 1]):
            begin: cython.Py_ssize_t = self.blocks.ink[block] * (self.blocks.size[line] + 1)
            end: cython.Py_ssize_t = begin + self.blocks.length[block]
            earliest: cython.Py_ssize_t = self.blocks.earliest[block]
            # `before` is the last entry of the previous block that leaves room for this start.
            last_before: cython.Py_ssize_t = entry - 1
            before: cython.Py_ssize_t = 0
            if block > first:
                reach: cython.int = self.blocks.latest[block - 1] + self.blocks.taken[block - 1]
                before = last_before - (reach - earliest)
            highest: cython.double = -1e300
            chosen: cython.Py_ssize_t = earliest
            for start in range(earliest, self.blocks.latest[block] + 1):
                gain: cython.double = self.running[end + start] - self.running[begin + start]
                if block > first:
                    gain += self.best[min(before, last_before)]
                chosen = start if gain > highest else chosen
                highest = max(highest, gain)
                self.best[entry], self.best_start[entry] = highest, chosen
                entry += 1
                before += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose_starts(self, line: cython.int) -> cython.void:
        """Draw a scored line's blocks into `rival` from the right, each at its best start."""
        first: cython.int = self.blocks.first_block[line]
        following: cython.int = self.blocks.size[line] + 1  # The next block starts here.
        block: cython.int
        position: cython.int
        for position in range(self.blocks.size[line]):
            self.rival[position] = 0
        for block in range(self.blocks.first_block[line + 1] - 1, first - 1, -1):
            latest: cython.int = min(
                self.blocks.latest[block], following - self.blocks.taken[block]
            )
            entry: cython.int = self.blocks.first_entry[block] - self.blocks.first_entry[first]
            following = self.best_start[entry + latest - self.blocks.earliest[block]]
            for position in range(following, following + self.blocks.length[block]):
                self.rival[position] = self.blocks.ink[block] + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def move_against_rival(self, line: cython.int, margin: cython.double) -> cython.bint:
        """Share a move among the weights in which a line's rival differs from the picture.

        Return whether the rival would not have led without the margin.
        """
        cells: cython.Py_ssize_t = self.blocks.cells
        first: cython.Py_ssize_t = self.blocks.first_cell[line]
        step: cython.Py_ssize_t = self.blocks.step[line]
        sign: cython.double = 1 if line < self.blocks.rows else -1
        lead: cython.double = 0
        differing: cython.int = 0
        moving: cython.int = 0
        position: cython.Py_ssize_t
        for position in range(self.blocks.size[line]):
            cell: cython.Py_ssize_t = first + position * step
            theirs: cython.int = self.rival[position]
            ours: cython.int = self.picture[cell]
            if theirs != ours:
                differing += 1
                moving += (theirs != 0) + (ours != 0)
                lead += sign * self.weights[(theirs - 1) * cells + cell] if theirs else 0
                lead -= sign * self.weights[(ours - 1) * cells + cell] if ours else 0
        if not differing:
            return True
        move: cython.double = sign * STEP * (lead + margin * differing) / moving
        for position in range(self.blocks.size[line]):
            cell = first + position * step
            theirs, ours = self.rival[position], self.picture[cell]
            if theirs != ours and theirs:
                self.weights[(theirs - 1) * cells + cell] -= move
            if theirs != ours and ours:
                self.weights[(ours - 1) * cells + cell] += move
        return lead < 0
