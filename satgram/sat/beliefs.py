"""Belief propagation: how likely each colour of each cell is, and each start of each block.

Every line weighs its placements by what the crossing lines believe, and answers with what it
believes itself. Using the result as a SAT solver's phases is an idea from nonosolve.

A placement is described by how far each block lies right of its tightest position. These
offsets never decrease along the line, so summing over all placements takes one running sum
per block, done for all lines of an axis in one matrix product. Each line is stored twice,
once mirrored, so that the same product serves the forward and the backward pass.

Beliefs only steer the search. Rounding here can cost time, but never changes a verdict.
"""

import numpy as np
from numpy.typing import NDArray

from satgram.logic.grid import Grid
from satgram.model.clue import tight_starts

Floats = NDArray[np.float64]

CERTAIN = 12.0  # the largest log-odds in a message, and those of a decided cell
TINY = 1e-12
RESCALE_EVERY = 6  # blocks; keeps the running sums within floating point's range


class _Axis:
    """The open lines of one axis. An "entry" is one feasible start of one block."""

    def __init__(self, grid: Grid, indices: list[int]) -> None:
        puzzle = grid.puzzle
        lines = [puzzle.lines[index] for index in indices]
        size = len(lines[0].cells)
        clues = [line.clue or () for line in lines]
        counts = np.array([len(clue) for clue in clues])
        lengths, colours = np.array([part for c in clues for b in c for part in b]).reshape(-1, 2).T
        tight = np.array([start for clue in clues for start in tight_starts(clue)])
        width = size // 8 + 1
        packed = b"".join([m.to_bytes(width, "little") for i in indices for m in grid.starts[i]])
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
        block, start = np.divmod(np.flatnonzero(bits), 8 * width)
        line_of_block = np.repeat(np.arange(len(lines)), counts)
        last_block = np.cumsum(counts) - 1
        from_end = last_block[line_of_block] - np.arange(len(lengths))
        from_start = counts[line_of_block] - 1 - from_end
        slack = size - (tight + lengths)[last_block]

        # Lines with more blocks come first, so each step works on a shorter prefix of the rows.
        row = np.argsort(np.argsort(-counts, kind="stable"))[line_of_block] * 2
        depth = int(slack.max()) + 1
        rows = 2 * np.cumsum(np.bincount(counts)[::-1])[::-1][1:]
        base = np.cumsum(rows) - rows
        self.forward = ((base[from_start] + row) * depth - tight)[block] + start
        mirrored = (base[from_end] + row + 1) * depth + slack[line_of_block] + tight
        self.backward = mirrored[block] - start
        weights, sums = np.zeros((rows.sum(), depth)), np.ones((rows.sum(), depth))
        scratch = np.empty((rows[0], depth))
        self.weights, self.sums = weights.ravel(), sums.ravel()
        self.steps = [
            (weights[at : at + n], sums[at : at + n], scratch[:n], sums[to : to + n])
            for at, to, n in zip(base.tolist(), base[1:].tolist(), rows[1:].tolist(), strict=False)
        ]
        self.triangle = np.tri(depth).T.copy()

        cells = np.array([line.cells.start for line in lines])[:, None]
        self.cells = (cells + np.arange(size) * lines[0].cells.step).ravel()
        self.begin = ((colours - 1) * len(self.cells) + line_of_block * size)[block] + start
        self.end = self.begin + lengths[block]
        self.block = block
        self.first_entries = np.searchsorted(block, np.arange(len(lengths)))
        self.message = np.zeros((puzzle.inks, len(self.cells)))
        self.running = np.zeros(self.message.size + 1)
        self.chances = np.zeros(len(block))

    def answer(self, heard: Floats) -> Floats:
        """Each ink's log-odds against blank by these lines alone, given the others' in `heard`."""
        heard.cumsum(out=self.running[1:])
        weight = self.running[self.end] - self.running[self.begin]
        weight -= np.maximum.reduceat(weight, self.first_entries)[self.block]
        np.exp(weight, out=weight)
        self.weights[self.forward] = self.weights[self.backward] = weight
        for number, (weights, sums, scratch, following) in enumerate(self.steps, 1):
            np.multiply(weights, sums, scratch)
            np.dot(scratch, self.triangle, following)
            if number % RESCALE_EVERY == 0:
                following /= following[:, -1:] + 1e-300
        weight *= self.sums[self.forward]
        weight *= self.sums[self.backward]
        weight /= (np.add.reduceat(weight, self.first_entries) + 1e-300)[self.block]
        self.chances = weight
        edges = np.bincount(self.begin, weight, len(self.running))
        edges -= np.bincount(self.end, weight, len(self.running))
        inked = edges[:-1].cumsum().reshape(heard.shape)
        blank = 1 - (inked if len(inked) == 1 else inked.sum(axis=0))
        odds: Floats = np.log(np.maximum(inked, TINY) / np.maximum(blank, TINY))
        odds -= heard
        return _bounded(odds)


class Beliefs:
    """`odds[ink - 1][cell]` is the log-odds of that ink against blank."""

    def __init__(self, grid: Grid, indices: list[int]) -> None:
        """`indices` are the lines to listen to, in order. Each has at least one block."""
        allowed = np.array(
            [np.frombuffer(grid.allows(colour), np.uint8) for colour in range(len(grid.possible))],
            dtype=np.float64,
        )
        self.odds = 100 * CERTAIN * (allowed[1:] - allowed[0])
        self.odds[allowed[1:] == 0] = -100 * CERTAIN
        groups = [[i for i in indices if i in grid.lines_of(a)] for a in range(len(grid.stale))]
        self.axes = [_Axis(grid, group) for group in groups if group]

    def update(self, damping: float) -> None:
        """One round: every axis answers once."""
        for axis in self.axes:
            odds = self.odds[:, axis.cells]
            change = axis.answer(_bounded(odds - axis.message))
            change -= axis.message
            change *= 1 - damping
            axis.message += change
            self.odds[:, axis.cells] = odds + change

    def likeliest(self) -> tuple[bytes, Floats]:
        """The likeliest colour of each cell, and its lead in log-odds over the runner-up."""
        odds = np.vstack([np.zeros(self.odds.shape[1]), self.odds])
        ranked = np.sort(odds, axis=0)
        return odds.argmax(axis=0).astype(np.uint8).tobytes(), ranked[-1] - ranked[-2]

    def start_phases(self, first_variable: int) -> list[int]:
        """The likelier value of each order variable, numbered as the encoder numbers them."""
        likely = []
        for axis in self.axes:
            total = axis.chances.cumsum()
            before = (total - axis.chances)[axis.first_entries]
            has_variable = np.append(axis.block[1:] == axis.block[:-1], False)
            likely.append((total - before[axis.block] > 0.5)[has_variable])
        signs = np.concatenate(likely) * 2 - 1
        return (signs * np.arange(first_variable, first_variable + len(signs))).tolist()  # type: ignore[no-any-return]


def _bounded(odds: Floats) -> Floats:
    return np.maximum(np.minimum(odds, CERTAIN, out=odds), -CERTAIN, out=odds)
