"""Belief propagation: how likely each colour of each cell is, and each start of each block.

The axes take turns to weigh their lines' placements by what the others believe. Using the
result as a SAT solver's phases is an idea from nonosolve.

Beliefs only steer the search. An error here can cost time, but never changes a verdict.
"""

from itertools import islice
from random import Random

import numpy as np

from satgram.logic.grid import Grid
from satgram.model.deadline import Deadline
from satgram.sat.messages import CERTAIN, Axis, Floats, Ints, bounded

DECIDED = 1e4 * CERTAIN  # the odds of what line logic knows; no message or feedback outweighs them


class Beliefs:
    """`odds[ink - 1][cell]` is the logarithm of that ink's odds against blank."""

    def __init__(
        self, grid: Grid, lines: list[int], noise: float, rng: Random, deadline: Deadline
    ) -> None:
        """`lines` are the ones to listen to, in order. Each has at least one block."""
        self.grid, self.lines, self.deadline = grid, lines, deadline
        flags = b"".join(map(grid.allows, range(len(grid.possible))))
        allowed = np.frombuffer(flags, np.bool_).reshape(len(grid.possible), -1)
        self.odds: Floats = np.where(allowed[1:], DECIDED * ~allowed[0], -DECIDED)
        grain = np.frombuffer(rng.randbytes(self.odds.size), np.int8).reshape(self.odds.shape)
        self.odds += grain * (noise / 256)
        groups = [[i for i in lines if i in grid.lines_of(axis)] for axis in range(len(grid.stale))]
        self.axes = [Axis(grid, group) for group in groups if group]

    def update(self, damping: float, trust: float = 1, feedback: float = 0) -> None:
        """One round. `feedback` adds that share of each belief to itself, for good.

        In a grid a line hears its own message come back, which breeds false certainty. A `trust`
        below 1 weakens every message to make up for that.
        """
        self.deadline.check()
        if feedback:
            self.odds += feedback * bounded(self.odds)
        table = self.odds[0] if len(self.odds) == 1 else self.odds  # one axis indexes faster
        for axis in self.axes:
            others = table.take(axis.cells, axis=-1) - axis.message
            axis.message *= damping
            axis.message += trust * (1 - damping) * axis.answer(bounded(others))
            table.T[axis.cells] = (others + axis.message).T.reshape(-1, *table.shape[:-1])

    def leanings(self) -> Floats:
        """A number from -1 to 1 for each ink of each cell, to measure change by."""
        return np.tanh(bounded(self.odds) / 2)

    def likeliest(self) -> bytes:
        colours = (self.odds.argmax(axis=0) + 1) * (self.odds.max(axis=0) > 0)
        return bytes(colours.astype(np.uint8).tobytes())

    def narrowed(self, tail: float) -> tuple[Grid, list[bool]]:
        """The grid with only each block's likely starts, and the likelier value of their variables.

        Up to `tail` of a block's chance is cut off each end. Blocks keep their order in every
        placement, so the ends that remain are in order too.
        """
        windows: list[tuple[int, int]] = []
        phases: list[bool] = []
        for axis in self.axes:
            started = axis.started()
            first, last = axis.quantile(started, tail), axis.quantile(started, 1 - tail)
            windows += zip(first.tolist(), last.tolist(), strict=True)
            kept = (first[axis.block] <= axis.start) & (axis.start <= last[axis.block])
            phases += _phases(axis.block[kept], started[kept])
        narrow, remaining = self.grid.copy(), iter(windows)
        for line in self.lines:
            starts = narrow.starts[line]
            pairs = zip(starts, islice(remaining, len(starts)), strict=True)
            narrow.starts[line] = [mask & (2 << high) - (1 << low) for mask, (low, high) in pairs]
        return narrow, phases

    def start_phases(self) -> list[bool]:
        """The likelier value of each order variable of the whole grid."""
        return [phase for axis in self.axes for phase in _phases(axis.block, axis.started())]


def _phases(block: Ints, started: Floats) -> list[bool]:
    """Every start but a block's last has a variable."""
    return list((started[:-1][block[1:] == block[:-1]] > 0.5).tolist())


def leads(odds: Floats, picture: bytes) -> Floats:
    """For each cell, how far its colour in the picture is ahead of all others in `odds`."""
    table = np.vstack([np.zeros(odds.shape[1]), odds])
    chosen = (np.frombuffer(picture, np.uint8), np.arange(len(picture)))
    own = table[chosen]
    table[chosen] = -np.inf
    return own - table.max(axis=0)  # type: ignore[no-any-return]
