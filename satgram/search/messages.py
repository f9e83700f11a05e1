"""This module does the sums of belief propagation on NumPy, for all lines of one axis at once.

Given what the other axes believe about the cells, it computes the message that these lines send
back. `beliefs.py` adds up the messages of all the axes.

A placement is described by how far each block lies to the right of its tightest position. These
offsets never decrease along the line, so summing over all placements takes one running sum per
block, which is done for all lines in one matrix product. Each line is stored twice, once mirrored,
so that the same product serves the forward and the backward pass.

An "entry" is one feasible start of one block. Odds are logarithms, of an ink against blank.
"""

from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from satgram.logic.grid import Grid
from satgram.model.box import as_slice
from satgram.model.clue import gaps_after

Reals = NDArray[np.float64]
Integers = NDArray[np.intp]

# Odds are limited to CERTAIN, and a chance below ROUNDING is lost in rounding errors. A higher
# limit is better, since lines can then overrule wrong beliefs. But chances come from differences of
# sums, so twice CERTAIN must stay near -log(ROUNDING).
CERTAIN = 16.0
ROUNDING = 1e-14
SAFE_INKED_CELLS = 37  # With more inked cells in a line, a placement's weight could overflow.
RESCALE_EVERY = 6  # On an axis with such a line, the sums are rescaled after this many blocks.


def bounded(odds: Reals) -> Reals:
    """Return these odds, limited so that no colour trails its cell's likeliest by over CERTAIN."""
    if len(odds) == 1:
        return np.maximum(np.minimum(odds, CERTAIN), -CERTAIN)
    floor = np.maximum(odds.max(axis=0), 0) - CERTAIN
    return np.maximum(odds, floor) - np.maximum(floor, 0)  # type: ignore[no-any-return]


def _running_total_before(values: Integers, group: Integers, first_of_group: Integers) -> Integers:
    """Return, for each value, the sum of the values that come before it in its own group."""
    before = values.cumsum() - values
    return before - before[first_of_group][group]  # type: ignore[no-any-return]


def _set_bits(masks: list[int], size: int) -> tuple[Integers, Integers]:
    """Return two arrays that give each set bit of these masks its mask's index and its position."""
    width = size // 8 + 1
    packed = b"".join([mask.to_bytes(width, "little") for mask in masks])
    bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
    return np.divmod(np.flatnonzero(bits.view(np.bool_)), 8 * width)


class Axis:
    """An Axis holds some parallel lines of a grid, and computes their messages to their cells.

    Three arrays have an item for each feasible start of each block. `block` and `start` say which
    it is, and `chances` gives its probability as of the last `answer`.
    """

    def __init__(self, grid: Grid, indices: list[int]) -> None:
        lines = [grid.puzzle.lines[index] for index in indices]
        size, step = len(lines[0].cells), as_slice(lines[0].cells).step
        firsts = np.array([line.cells[0] for line in lines])
        self.cells = (firsts[:, None] + np.arange(size) * step).ravel()

        clues = [line.clue or () for line in lines]
        counts = np.array(list(map(len, clues)))
        numbers = np.fromiter(chain.from_iterable(chain.from_iterable(clues)), np.intp)
        lengths, colours = numbers[::2], numbers[1::2]
        line_of = np.arange(len(lines)).repeat(counts)
        masks = [mask for index in indices for mask in grid.starts(index)]
        self.block, self.start = _set_bits(masks, size)
        self.first_entries = self.block.searchsorted(np.arange(len(lengths)))
        # Find where each entry's block begins and ends among the cells of all lines, ink after ink.
        line_begins = (colours - 1) * len(self.cells) + line_of * size
        self.begin = line_begins[self.block] + self.start
        self.end = self.begin + lengths[self.block]

        self._rescaled = np.bincount(line_of, lengths).max() > SAFE_INKED_CELLS
        gaps = np.fromiter(chain.from_iterable(map(gaps_after, clues)), np.intp)
        self._allocate(size, counts, line_of, lengths, gaps)
        self.message = np.zeros((grid.puzzle.inks, len(self.cells)))
        self._running = np.zeros(self.message.size + 1)
        self.chances = np.zeros(len(self.block))

    def _allocate(
        self, size: int, counts: Integers, line_of: Integers, lengths: Integers, gaps: Integers
    ) -> None:
        """Allocate the tables in which placements are summed, and give each entry its places there.

        Step j has a table with two rows for the jth block of each line, and a column for each
        offset. Lines with more blocks come first, so the tables keep shrinking. Three lines of 7
        cells give these tables:

            line   clue     slack        step   lines in it   columns
            A      1 1 2    1            0      A B C         5
            B      2 1      3            1      A B           4
            C      3        4            2      A             2
        """
        last_block = counts.cumsum() - 1
        first_block = last_block - counts + 1
        tight = _running_total_before(lengths + gaps, line_of, first_block)
        slack = size - (tight + lengths)[last_block]

        order = (-counts).argsort(kind="stable")
        steps = np.arange(counts.max())
        lines_in_step = (counts > steps[:, None]).sum(axis=1)
        most_slack_so_far = np.maximum.accumulate(slack[order])
        columns = most_slack_so_far[lines_in_step - 1] + 1
        table_sizes = 2 * lines_in_step * columns
        table_ends = table_sizes.cumsum()
        table_begins = table_ends - table_sizes

        # Each entry has a place in its line's forward row, and one in the mirrored row below it.
        line = line_of[self.block]
        row = 2 * order.argsort()[line]
        offset = self.start - tight[self.block]
        step = self.block - first_block[line]
        self._forward = table_begins[step] + row * columns[step] + offset
        step = last_block[line] - self.block
        self._backward = table_begins[step] + (row + 1) * columns[step] + slack[line] - offset

        self._weights, self._sums = np.zeros(table_ends[-1]), np.ones(table_ends[-1])
        self._prepare_steps(table_begins.tolist(), lines_in_step.tolist(), columns.tolist())

    def _prepare_steps(self, begins: list[int], lines: list[int], columns: list[int]) -> None:
        """Prepare the array views with which each table of sums is computed from the one before it.

        Multiplying a table by a triangular matrix of ones gives the running sums along its rows.
        """
        triangle = np.triu(np.ones((columns[0], columns[0])))
        scratch = np.empty(2 * lines[0] * columns[0])
        self._steps = []
        for step, following in pairwise(range(len(begins))):
            rows = 2 * lines[following]  # The lines that have no more blocks are left behind.
            source = slice(begins[step], begins[step] + rows * columns[step])
            target = slice(begins[following], begins[following] + rows * columns[following])
            product = scratch[: rows * columns[step]]
            self._steps.append(
                (
                    (self._weights[source], self._sums[source], product),
                    product.reshape(rows, -1),
                    triangle[: columns[step], : columns[following]].copy(),
                    self._sums[target].reshape(rows, -1),
                )
            )

    def answer(self, heard: Reals) -> Reals:
        """Return what these lines' clues add to the odds that they have `heard` about their cells.

        Each placement is weighed by the heard odds of the cells that it inks.
        """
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
        # A block's chance is added where it begins and taken off where it ends.
        edges = np.bincount(self.begin, weight, len(running))
        edges -= np.bincount(self.end, weight, len(running))
        inked = edges[:-1].cumsum().reshape(heard.shape)
        blank = 1 - (inked if len(inked) == 1 else inked.sum(axis=0))
        return bounded(np.log(np.maximum(inked, ROUNDING) / np.maximum(blank, ROUNDING)) - heard)

    def quantiles(self, share: float) -> Integers:
        """Return, for each block, the earliest start by which it has begun with chance `share`."""
        total = self.chances.cumsum()
        of_earlier_blocks = (total - self.chances)[self.first_entries]
        started = total - of_earlier_blocks[self.block]
        too_early = np.add.reduceat(started < share, self.first_entries)
        last = np.bincount(self.block) - 1
        return self.start[self.first_entries + np.minimum(too_early, last)]
