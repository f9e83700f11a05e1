"""This module keeps the odds of each colour in each cell, and improves them by belief propagation.

In each round, the axes take turns to weigh their lines' placements by what the other axes believe.
That gives how likely each colour of each cell is, and each start of each block.

`messages.py` does the sums for one axis, and `guessing.py` decides how many rounds to run. This
module runs on NumPy, and is used only where its compiled twin, `kernel/beliefs.py`, is missing.
"""

from array import array

import numpy as np

from satgram.logic.grid import Grid
from satgram.search.messages import CERTAIN, Axis, Reals, bounded

# What line logic knows gets these odds, which no message or feedback can outweigh.
DECIDED = 1e4 * CERTAIN


class Beliefs:
    """A Beliefs object holds an estimate of how likely each ink is in each cell of a grid.

    `odds[ink - 1][cell]` is the logarithm of that ink's odds against blank.
    """

    def __init__(self, grid: Grid, lines: list[int], random: bytes, noise: float) -> None:
        """Start with even odds in the grid's open cells, and certainty in its decided ones.

        Only the clues of `lines` are used. They must be in order, and each must have a block.
        `random` has a byte for each ink of each cell, which moves its odds by up to half of
        `noise`.
        """
        flags = b"".join(map(grid.allows, grid.colours))
        allowed = np.frombuffer(flags, np.bool_).reshape(len(grid.colours), -1)
        self.odds: Reals = np.where(allowed[1:], DECIDED * ~allowed[0], -DECIDED)
        centred = np.frombuffer(random, np.uint8).reshape(self.odds.shape) - 128.0
        self.odds += centred * (noise / 256)
        groups = [[line for line in lines if line in grid.lines_of(axis)] for axis in grid.axes]
        self._axes = [Axis(grid, group) for group in groups if group]
        self._added = np.zeros_like(self.odds)  # This part comes from feedback and pushes.
        self._average = np.zeros_like(self.odds)
        self._leanings = np.zeros_like(self.odds)

    def update(self, damping: float, feedback: float) -> None:
        """Run one round, in which each axis renews its messages to the cells.

        Each message keeps the share `damping` of its old value. Before that, the share `feedback`
        of each cell's odds is added to them, until the next `release`.
        """
        if feedback:
            self._add(feedback * bounded(self.odds))
        table = self.odds[0] if len(self.odds) == 1 else self.odds  # A flat array indexes faster.
        for axis in self._axes:
            others = table.take(axis.cells, axis=-1) - axis.message
            axis.message *= damping
            axis.message += (1 - damping) * axis.answer(bounded(others))
            table.T[axis.cells] = (others + axis.message).T.reshape(-1, *table.shape[:-1])

    def push(self, random: bytes, strength: float) -> None:
        """Draw between each ink of each cell and blank by their odds, and favour what is drawn.

        `random` has a byte for each draw. The odds move by `strength`, until the next `release`.
        """
        draws = np.frombuffer(random, np.uint8).reshape(self.odds.shape) + 0.5
        self._add(np.where(self.odds > np.log(draws / (256 - draws)), strength, -strength))

    def release(self) -> None:
        """Take all the feedback and the pushes out of the odds again."""
        self._add(-self._added)

    def _add(self, change: Reals) -> None:
        self.odds += change
        self._added += change

    def remember(self, share: float) -> None:
        """Move the running average of the odds this share of the way toward the present odds."""
        self._average += (self.odds - self._average) * share

    def average_odds(self) -> "array[float]":
        """Return the running average of the odds, as all the cells of one ink after another."""
        return array("f", self._average.astype(np.float32).tobytes())

    def movement(self) -> tuple[float, float]:
        """Return how far the beliefs have moved since the last call, and how much surer they are.

        Both are means over the inks of all cells, with each belief on a scale from -1 to 1.
        """
        before, self._leanings = self._leanings, np.tanh(bounded(self.odds) / 2)
        change = np.abs(self._leanings - before).mean()
        firming = np.abs(self._leanings).mean() - np.abs(before).mean()
        return float(change), float(firming)

    def likeliest(self) -> bytes:
        """Return the picture in which each cell has the colour that is now its likeliest."""
        colours = (self.odds.argmax(axis=0) + 1) * (self.odds.max(axis=0) > 0)
        return bytes(colours.astype(np.uint8).tobytes())

    def quantiles(self, share: float) -> list[int]:
        """Return, for each block, the earliest start by which it has begun with chance `share`."""
        return [start for axis in self._axes for start in axis.quantiles(share).tolist()]
