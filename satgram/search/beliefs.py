"""Belief propagation on NumPy. `kernel/beliefs.py` is its compiled twin.

The axes take turns to weigh their lines' placements by what the others believe. That gives how
likely each colour of each cell is, and each start of each block.
"""

from array import array

import numpy as np

from satgram.logic.grid import Grid
from satgram.search.messages import CERTAIN, Axis, Floats, bounded

DECIDED = 1e4 * CERTAIN  # the odds of what line logic knows; no message or feedback outweighs them


class Beliefs:
    """`odds[ink - 1][cell]` is the logarithm of that ink's odds against blank."""

    def __init__(self, grid: Grid, lines: list[int], random: bytes, noise: float) -> None:
        """`lines` are the ones to listen to, in order. Each has at least one block.

        `random` has a byte for each ink of each cell, and adds up to `noise` to its odds.
        """
        flags = b"".join(map(grid.allows, grid.colours))
        allowed = np.frombuffer(flags, np.bool_).reshape(len(grid.colours), -1)
        self.odds: Floats = np.where(allowed[1:], DECIDED * ~allowed[0], -DECIDED)
        centred = np.frombuffer(random, np.uint8).reshape(self.odds.shape) - 128.0
        self.odds += centred * (noise / 256)
        groups = [[line for line in lines if line in grid.lines_of(axis)] for axis in grid.axes]
        self._axes = [Axis(grid, group) for group in groups if group]
        self._average = np.zeros_like(self.odds)
        self._leanings = np.zeros_like(self.odds)

    def update(self, damping: float, feedback: float) -> None:
        """One round. `feedback` adds that share of each belief to itself, for good."""
        if feedback:
            self.odds += feedback * bounded(self.odds)
        table = self.odds[0] if len(self.odds) == 1 else self.odds  # one axis indexes faster
        for axis in self._axes:
            others = table.take(axis.cells, axis=-1) - axis.message
            axis.message *= damping
            axis.message += (1 - damping) * axis.answer(bounded(others))
            table.T[axis.cells] = (others + axis.message).T.reshape(-1, *table.shape[:-1])

    def remember(self, share: float) -> None:
        """Move the average this share of the way to the present odds."""
        self._average += (self.odds - self._average) * share

    def average_odds(self) -> "array[float]":
        """Ink after ink, each with all its cells."""
        return array("f", self._average.astype(np.float32).tobytes())

    def movement(self) -> tuple[float, float]:
        """The mean change since the last call, and the mean gain in certainty, on a scale of 1."""
        before, self._leanings = self._leanings, np.tanh(bounded(self.odds) / 2)
        change = np.abs(self._leanings - before).mean()
        firming = np.abs(self._leanings).mean() - np.abs(before).mean()
        return float(change), float(firming)

    def likeliest(self) -> bytes:
        colours = (self.odds.argmax(axis=0) + 1) * (self.odds.max(axis=0) > 0)
        return bytes(colours.astype(np.uint8).tobytes())

    def quantiles(self, share: float) -> list[int]:
        """For each block of each line, the first start by which it has this share of its chance."""
        return [start for axis in self._axes for start in axis.quantiles(share).tolist()]
