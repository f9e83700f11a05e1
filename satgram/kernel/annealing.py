"""Annealing between rows and columns, by relaxed-reflect-reflect (after Veit Elser).

Each ink of each cell has a real `leaning`, and each cell a `weight`. In one round the rows take
their best placements, the columns take theirs for the leanings mirrored about the rows' choice,
and the leanings move by the difference. Where both agree on every cell, that is a solution.

A line's "vote" on an ink of a cell is HALF if it puts that ink there, -HALF if it leaves the cell
blank, and 0 if it puts another ink. Arrays lie ink after ink: [ink * cells + cell].
"""

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.libc.math import expf
from cython.cimports.satgram.kernel.arrays import PLACES, Floats, Ints, Longs
from cython.cimports.satgram.kernel.blocks import Blocks

HALF = cython.declare(cython.float, 0.5)
# Gains are whole numbers, in these parts of 1. No gain is beyond DECIDED, which fits 32 bits.
PARTS = cython.declare(cython.float, 65536.0)
DECIDED = cython.declare(cython.float, 10000.0)


@cython.final
@cython.cclass
class Annealer:
    blocks: Blocks
    weight: Floats  # by cell
    disputed: Ints
    leaning: Floats  # by ink and cell
    belief: Floats  # from -1 to 1
    bias: Floats
    by_rows: Floats  # their votes
    by_columns: Floats
    gain: Ints  # what a line gains by putting the ink there
    earliest: Ints  # by block
    latest: Ints
    vote_for: Floats  # by ink, then by the colour that a line chose

    # Space for one line.
    running: Longs  # sums of each ink's gains
    best: Longs  # scores
    row: Ints  # by block, where its scores are
    edges: Ints

    def __init__(self, blocks: Blocks, odds: Floats) -> None:
        """`blocks` has the open lines of a flat puzzle with no hidden clue.

        It starts from `odds`, which are logarithms, of each ink against blank.
        """
        size: cython.int = blocks.inks * blocks.cells
        if len(odds) != size or blocks.longest_line >= PLACES:
            raise ValueError("these odds and lines cannot be annealed")
        self.blocks = blocks
        self.weight = array("f", [1]) * blocks.cells
        self.disputed = array("i", [0]) * blocks.cells
        self.leaning = array("f", [0]) * size
        self.belief = array("f", [0]) * size
        self.bias = array("f", [0]) * size
        self.by_rows = array("f", [0]) * size
        self.by_columns = array("f", [0]) * size
        self.gain = array("i", [0]) * size
        votes: list[float] = []
        for ink in range(1, blocks.inks + 1):
            votes += [-HALF] + [HALF * (other == ink) for other in range(1, blocks.inks + 1)]
        self.vote_for = array("f", votes)
        self.running = array("q", [0]) * (blocks.inks * (blocks.longest_line + 1))
        self.best = array("q", [0]) * (blocks.most_entries + 2 * blocks.longest_line)
        self.earliest = array("i", [0]) * blocks.count
        self.latest = array("i", [0]) * blocks.count
        self.confine([0] * blocks.count, [PLACES] * blocks.count)
        self.row = array("i", [0]) * blocks.count
        self.edges = array("i", [0]) * (blocks.longest_line + 1)
        self.believe(odds)
        self.lean(0)
        at: cython.int
        for at in range(size):
            self.leaning[at] = HALF * self.belief[at]
            # A line with no open cell is never placed, so its votes are cast here.
            vote: cython.float = HALF * (
                blocks.allowed[blocks.cells + at] - blocks.allowed[at % blocks.cells]
            )
            self.by_rows[at] = self.by_columns[at] = vote

    def believe(self, odds: Floats) -> None:
        """Take other beliefs for `lean`: an ink's chance, less that of a blank."""
        cells: cython.int = self.blocks.cells
        cell: cython.int
        ink: cython.int
        if len(odds) != self.blocks.inks * cells:
            raise ValueError("these odds do not fit the grid")
        for cell in range(cells):
            highest: cython.float = 0
            for ink in range(self.blocks.inks):
                highest = max(highest, odds[ink * cells + cell])
            blank: cython.float = expf(-highest)
            total: cython.float = blank
            for ink in range(self.blocks.inks):
                self.belief[ink * cells + cell] = expf(odds[ink * cells + cell] - highest)
                total += self.belief[ink * cells + cell]
            for ink in range(self.blocks.inks):
                self.belief[ink * cells + cell] = (self.belief[ink * cells + cell] - blank) / total

    def confine(self, earliest: Sequence[int], latest: Sequence[int]) -> None:
        """Keep each block between these starts, as far as its neighbours allow."""
        blocks: Blocks = self.blocks
        line: cython.int
        block: cython.int
        for line in range(blocks.lines):
            after_earliest: cython.int = 0
            after_latest: cython.int = 0
            for block in range(blocks.first_block[line], blocks.first_block[line + 1]):
                low: cython.int = max(earliest[block], blocks.earliest[block], after_earliest)
                high: cython.int = max(latest[block], low, after_latest)
                self.earliest[block] = min(low, blocks.latest[block])
                self.latest[block] = min(high, blocks.latest[block])
                after_earliest = self.earliest[block] + blocks.taken[block]
                after_latest = self.latest[block] + blocks.taken[block]

    def lean(self, share: cython.float) -> None:
        """From now on, add this share of the beliefs to the gains."""
        cells: cython.int = self.blocks.cells
        cell: cython.int
        ink: cython.int
        for ink in range(self.blocks.inks):
            for cell in range(cells):
                at: cython.int = ink * cells + cell
                self.bias[at] = share * self.belief[at]
                if not self.blocks.allowed[cells + at]:
                    self.bias[at] -= DECIDED
                elif not self.blocks.allowed[cell]:
                    self.bias[at] += DECIDED

    def run(
        self,
        rounds: cython.int,
        pull: cython.float,
        growth: cython.float,
        step: cython.float,
        rise: cython.float,
        decay: cython.float,
    ) -> bool:
        """True as soon as rows and columns agree, and False if they do not in these rounds.

        `pull` draws the leanings to the rows' votes, and is multiplied by `growth` each round.
        `step` scales their move, and `rise` and `decay` change the weights.
        """
        with cython.nogil:
            while rounds > 0:
                self.ask_rows()
                self.place_lines(0, self.blocks.rows, self.by_rows)
                self.ask_columns()
                self.place_lines(self.blocks.rows, self.blocks.lines, self.by_columns)
                self.move(step, pull)
                if not self.reweigh(rise, decay):
                    break
                pull *= growth
                rounds -= 1
        return rounds > 0

    def picture(self) -> bytes:
        """The rows' last choice."""
        colours = bytearray(self.blocks.cells)
        at: cython.int
        for at in range(self.blocks.inks * self.blocks.cells):
            if self.by_rows[at] > 0:
                colours[at % self.blocks.cells] = at // self.blocks.cells + 1
        return bytes(colours)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def ask_rows(self) -> cython.void:
        cells: cython.int = self.blocks.cells
        parts: cython.float = PARTS
        ink: cython.int
        cell: cython.int
        for ink in range(self.blocks.inks):
            for cell in range(cells):
                at: cython.int = ink * cells + cell
                gain: cython.float = self.weight[cell] * self.leaning[at] + self.bias[at]
                self.gain[at] = cython.cast(cython.int, parts * gain)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def ask_columns(self) -> cython.void:
        cells: cython.int = self.blocks.cells
        parts: cython.float = PARTS
        ink: cython.int
        cell: cython.int
        for ink in range(self.blocks.inks):
            for cell in range(cells):
                at: cython.int = ink * cells + cell
                mirrored: cython.float = self.by_rows[at] + (self.by_rows[at] - self.leaning[at])
                gain: cython.float = self.weight[cell] * mirrored + self.bias[at]
                self.gain[at] = cython.cast(cython.int, parts * gain)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def move(self, step: cython.float, pull: cython.float) -> cython.void:
        cells: cython.int = self.blocks.cells
        ink: cython.int
        cell: cython.int
        for ink in range(self.blocks.inks):
            for cell in range(cells):
                at: cython.int = ink * cells + cell
                difference: cython.float = self.by_columns[at] - self.by_rows[at]
                self.leaning[at] += step * difference + pull * (self.by_rows[at] - self.leaning[at])
                self.disputed[cell] |= difference != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reweigh(self, rise: cython.float, decay: cython.float) -> cython.int:
        """Disputed cells gain weight, which breaks traps. Returns their number."""
        usual: cython.float = 1
        disputes: cython.int = 0
        cell: cython.int
        for cell in range(self.blocks.cells):
            self.weight[cell] += rise * self.disputed[cell] + decay * (usual - self.weight[cell])
            disputes += self.disputed[cell]
            self.disputed[cell] = 0
        return disputes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def place_lines(self, first: cython.int, end: cython.int, votes: Floats) -> cython.void:
        """Give each line the placement that gains most."""
        line: cython.int
        for line in range(first, end):
            self.sum_gains(line)
            self.score_starts(line)
            self.choose_starts(line)
            self.vote(line, votes)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def sum_gains(self, line: cython.int) -> cython.void:
        size: cython.Py_ssize_t = self.blocks.size[line]
        step: cython.Py_ssize_t = self.blocks.step[line]
        ink: cython.Py_ssize_t
        position: cython.Py_ssize_t
        for ink in range(self.blocks.inks):
            first: cython.Py_ssize_t = ink * self.blocks.cells + self.blocks.first_cell[line]
            total: cython.longlong = 0
            for position in range(size):
                total += self.gain[first + position * step]
                self.running[ink * (size + 1) + position + 1] = total * PLACES

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def score_starts(self, line: cython.int) -> cython.void:
        """For each start of each block, the most that it and those before gain, there or earlier.

        A score is a multiple of PLACES, plus the start that achieves it, so one maximum finds
        both. `best` opens with a row of zeros, for "no block before". A row a block follows.
        """
        size: cython.Py_ssize_t = self.blocks.size[line]
        last_block: cython.Py_ssize_t = self.blocks.first_block[line + 1] - 1
        free: cython.Py_ssize_t = self.blocks.longest_line  # where the next row goes
        room: cython.Py_ssize_t = 0  # plus a start: the previous block's score, just clear of it
        block: cython.Py_ssize_t
        start: cython.Py_ssize_t
        for block in range(self.blocks.first_block[line], last_block + 1):
            earliest: cython.Py_ssize_t = self.earliest[block]
            latest: cython.Py_ssize_t = self.latest[block]
            row: cython.Py_ssize_t = free - earliest  # plus a start: this block's score
            begin: cython.Py_ssize_t = self.blocks.ink[block] * (size + 1)
            end: cython.Py_ssize_t = begin + self.blocks.length[block]
            highest: cython.longlong = -0x4000000000000000
            for start in range(earliest, latest + 1):
                before: cython.longlong = self.best[room + start] & -PLACES
                gained: cython.longlong = self.running[end + start] - self.running[begin + start]
                highest = max(highest, before + gained + start)
                self.best[row + start] = highest
            # The row goes on as far as the next block can leave room.
            farthest: cython.Py_ssize_t = latest
            if block < last_block:
                farthest = self.latest[block + 1] - self.blocks.taken[block]
            for start in range(latest + 1, farthest + 1):
                self.best[row + start] = highest
            self.row[block] = row
            room = row - self.blocks.taken[block]
            free = row + farthest + 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def choose_starts(self, line: cython.int) -> cython.void:
        """Walk back from the last block. `edges` gets the change of colour at each position."""
        first: cython.int = self.blocks.first_block[line]
        last: cython.int = self.blocks.first_block[line + 1] - 1
        start: cython.int = self.latest[last] + self.blocks.taken[last]
        position: cython.int
        block: cython.int
        for position in range(self.blocks.size[line] + 1):
            self.edges[position] = 0
        for block in range(last, first - 1, -1):
            start = self.best[self.row[block] + start - self.blocks.taken[block]] & (PLACES - 1)
            colour: cython.int = self.blocks.ink[block] + 1
            self.edges[start] = colour
            self.edges[start + self.blocks.length[block]] -= colour

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def vote(self, line: cython.int, votes: Floats) -> cython.void:
        """No branch in a round depends on the placements, so the processor predicts them all."""
        step: cython.Py_ssize_t = self.blocks.step[line]
        ink: cython.Py_ssize_t
        position: cython.Py_ssize_t
        for ink in range(self.blocks.inks):
            first: cython.Py_ssize_t = ink * self.blocks.cells + self.blocks.first_cell[line]
            choice: cython.Py_ssize_t = ink * (self.blocks.inks + 1)
            for position in range(self.blocks.size[line]):
                choice += self.edges[position]
                votes[first + position * step] = self.vote_for[choice]
