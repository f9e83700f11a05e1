"""What the lines of one axis believe about their cells, given what the other axes believe.

A placement is described by how far each block lies right of its tightest position. These
offsets never decrease along the line, so summing over all placements takes one running sum
per block, done for all lines in one matrix product. Each line is stored twice, once mirrored,
so that the same product serves the forward and the backward pass.

An "entry" is one feasible start of one block. Odds are logarithms, of an ink against blank.
"""

from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from satgram.logic.grid import Grid

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

# Higher is better, since lines then overrule wrong beliefs, but chances come from differences
# of sums: twice CERTAIN must stay near -log(ROUNDING).
CERTAIN = 16.0
ROUNDING = 1e-14
SAFE_INKED_CELLS = 37  # with more in a line, a placement's weight could overflow
RESCALE_EVERY = 6  # blocks


def bounded(odds: Floats) -> Floats:
    """The same beliefs, with no colour more than CERTAIN behind the likeliest."""
    if len(odds) == 1:
        return np.maximum(np.minimum(odds, CERTAIN), -CERTAIN)
    floor = np.maximum(odds.max(axis=0), 0) - CERTAIN
    return np.maximum(odds, floor) - np.maximum(floor, 0)  # type: ignore[no-any-return]


class Axis:
    """`chances` holds each entry's probability, as of the last `answer`."""

    def __init__(self, grid: Grid, indices: list[int]) -> None:
        lines = [grid.puzzle.lines[index] for index in indices]
        size, step = len(lines[0].cells), lines[0].cells.step
        firsts = np.array([line.cells.start for line in lines])
        self.cells = (firsts[:, None] + np.arange(size) * step).ravel()

        clues = [line.clue or () for line in lines]
        counts = np.array(list(map(len, clues)))
        numbers = np.fromiter(chain.from_iterable(chain.from_iterable(clues)), np.intp)
        lengths, colours = numbers[::2], numbers[1::2]
        line_of = np.arange(len(lines)).repeat(counts)
        width = size // 8 + 1
        packed = b"".join([m.to_bytes(width, "little") for i in indices for m in grid.starts[i]])
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
        self.block, self.start = np.divmod(bits.view(np.bool_).nonzero()[0], 8 * width)
        self.first_entries = self.block.searchsorted(np.arange(len(lengths)))
        # Where each entry's block begins and ends, among all cells of all lines, ink after ink.
        self.begin = ((colours - 1) * len(self.cells) + line_of * size)[self.block] + self.start
        self.end = self.begin + lengths[self.block]

        self._rescaled = np.bincount(line_of, lengths).max() > SAFE_INKED_CELLS
        self._lay_out(size, counts, line_of, lengths, colours)
        self.message = np.zeros((grid.puzzle.inks, len(self.cells)))
        self._running = np.zeros(self.message.size + 1)
        self.chances = np.zeros(len(self.block))

    def _lay_out(self, size: int, counts: Ints, line_of: Ints, lengths: Ints, inks: Ints) -> None:
        """Step j has a table: a row for the jth block of each line, a column for each offset.

        Lines with more blocks come first, and have less slack, so the tables keep shrinking.
        """
        last_block = counts.cumsum() - 1
        first_block = last_block - counts + 1
        from_start = np.arange(len(lengths)) - first_block[line_of]
        from_end = counts[line_of] - 1 - from_start
        taken = lengths.copy()
        taken[:-1] += inks[1:] == inks[:-1]
        tight = taken.cumsum() - taken
        tight -= tight[first_block][line_of]
        slack = size - (tight + lengths)[last_block]

        order = (-counts).argsort(kind="stable")
        row = order.argsort()[line_of] * 2
        active = np.bincount(counts)[::-1].cumsum()[::-1][1:]
        depths = np.maximum.accumulate(slack[order])[active - 1] + 1
        ends = (2 * active * depths).cumsum()
        base = ends - 2 * active * depths
        self._forward = (base[from_start] + row * depths[from_start] - tight)[
            self.block
        ] + self.start
        mirrored = base[from_end] + (row + 1) * depths[from_end] + slack[line_of] + tight
        self._backward = mirrored[self.block] - self.start

        self._weights, self._sums = np.zeros(ends[-1]), np.ones(ends[-1])
        offsets, scratch = np.arange(depths[0]), np.empty(ends[0])
        triangle = (offsets[:, None] <= offsets).astype(np.float64)
        spans = zip(base.tolist(), ends.tolist(), depths.tolist(), strict=True)
        self._steps = []
        for (at, _, depth), (to, end, next_depth) in pairwise(spans):
            used = (end - to) // next_depth * depth
            self._steps.append(
                (
                    (self._weights[at : at + used], self._sums[at : at + used], scratch[:used]),
                    scratch[:used].reshape(-1, depth),
                    triangle[:depth, :next_depth].copy(),
                    self._sums[to:end].reshape(-1, next_depth),
                )
            )

    def answer(self, heard: Floats) -> Floats:
        """The odds by these lines alone, with placements weighed by the odds in `heard`."""
        running, block = self._running, self.block
        heard.cumsum(out=running[1:])
        weight = running[self.end] - running[self.begin]
        if self._rescaled:
            weight -= np.maximum.reduceat(weight, self.first_entries)[block]
        np.exp(weight, weight)
        self._weights[self._forward] = self._weights[self._backward] = weight
        for number, (factors, table, triangle, following) in enumerate(self._steps, 1):
            np.multiply(*factors)
            table.dot(triangle, following)
            if self._rescaled and number % RESCALE_EVERY == 0:
                following /= following[:, -1:] + 1e-300
        weight *= self._sums[self._forward]
        weight *= self._sums[self._backward]
        weight /= (np.add.reduceat(weight, self.first_entries) + 1e-300)[block]
        self.chances = weight
        edges = np.bincount(self.begin, weight, len(running))
        edges -= np.bincount(self.end, weight, len(running))
        inked = edges[:-1].cumsum().reshape(heard.shape)
        blank = 1 - (inked if len(inked) == 1 else inked.sum(axis=0))
        return bounded(np.log(np.maximum(inked, ROUNDING) / np.maximum(blank, ROUNDING)) - heard)

    def started(self) -> Floats:
        """For each entry, the chance that its block starts there or before."""
        total = self.chances.cumsum()
        return total - (total - self.chances)[self.first_entries][self.block]  # type: ignore[no-any-return]

    def quantile(self, started: Floats, share: float) -> Ints:
        """For each block, the first start by which `started` reaches the share."""
        earlier = np.add.reduceat(started < share, self.first_entries)
        return self.start[self.first_entries + np.minimum(earlier, np.bincount(self.block) - 1)]
