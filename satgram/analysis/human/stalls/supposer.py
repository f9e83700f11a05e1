"""This module supposes colours in a stalled grid, and follows the lines from there.

A *way* maps some cells to the colours that are supposed for them. A *chain* lists the lines that a
way changes, in turn. `kernel/supposer.py` is the compiled twin of this module.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, repeat
from typing import cast

from satgram.logic.grid import Grid
from satgram.logic.line import highest, masks_of, positions, undecided
from satgram.logic.probing import is_forced, supposing
from satgram.model.deadline import Deadline
from satgram.model.errors import ContradictionError

Way = Mapping[int, int]


def supposer_for(grid: Grid, deadline: Deadline) -> Supposer:
    """Return a Supposer for a grid that has a solution, compiled if possible."""
    if not grid.is_compiled:
        return Supposer(grid, deadline)
    from satgram.kernel.supposer import CompiledSupposer

    return cast("Supposer", CompiledSupposer(grid.compiled(), deadline))


class Supposer:
    """A Supposer says what line logic makes of suppositions in one grid.

    Only `first_closing` changes the grid, and the other methods need it to be propagated.
    """

    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._grid, self._deadline = grid, deadline
        self._followed: set[int] = set()

    def first_closing(self) -> tuple[int, int] | None:
        """Apply line logic to the grid itself, wave by wave, until a line decides a cell.

        Return that line and the last position that it decided, or None if no line decides a cell.
        """
        for wave in self._grid.waves():
            for line in wave:
                self._deadline.check()
                before = self._grid.open_mask(line)
                self._grid.apply_clues([line])
                if closed := before & ~self._grid.open_mask(line):
                    return line, highest(closed)
        return None

    def failing_line(self, way: Way, lines: Sequence[int]) -> int | None:
        """Suppose a way, apply these lines in turn, and return the first that fails, or None."""
        self._deadline.check()
        try:
            supposing(self._grid, way).apply_clues(lines)
        except ContradictionError as contradiction:
            return contradiction.line
        return None

    def broken_starts(
        self, line: int, next_line: int, length: int, colour: int, starts: int
    ) -> list[int]:
        """Return those of a block's `starts` with which a crossing line or the `next_line` fails.

        The block lies in a `line` of a flat grid, and `starts` is a mask.
        """
        axis, _, _, cells = self._grid.puzzle.lines[line]
        crossing = self._grid.lines_of(1 - axis)
        broken = []
        for start in positions(starts):
            way = dict.fromkeys(cells[start : start + length], colour)
            if self.failing_line(way, [*crossing[start : start + length], next_line]) is not None:
                broken.append(start)
        return broken

    def colour_after(self, way: Way, lines: Sequence[int], cell: int) -> int | None:
        """Return the colour that a way and then these lines give a cell, or None if it stays open.

        None of the lines may fail.
        """
        self._deadline.check()
        trial = supposing(self._grid, way)
        trial.apply_clues(lines)
        colour, *others = trial.colours_at(cell)
        return None if others else colour

    def refutation(self, way: Way, longest: float) -> list[int] | None:
        """Return the chain from a way to a line whose clue cannot be met, with that line last.

        Return None if there is no contradiction within `longest` lines.
        """
        trial = supposing(self._grid, way)
        lines: list[int] = []
        for wave in trial.waves():
            self._deadline.check()
            for line in wave:
                try:
                    lines += trial.apply_clues([line])
                except ContradictionError:
                    return [*lines, line]
                if len(lines) >= longest:
                    return None
        return None

    def agreement(
        self, first: Way, second: Way, waves: int
    ) -> tuple[list[int], list[list[int]]] | None:
        """Follow two ways side by side, until they give some open cells the same colour.

        Return those cells and both chains, or None if a way fails or this many waves pass first.
        """
        self._deadline.check()
        trials = [supposing(self._grid, way) for way in (first, second)]
        chains: list[list[int]] = [[], []]
        self._followed.clear()
        pairs = zip(*(chain(trial.waves(), repeat([])) for trial in trials), strict=True)
        for pair in islice(pairs, waves):
            try:
                for trial, lines, wave in zip(trials, chains, pair, strict=True):
                    for line in wave:
                        self._followed.add(line)
                        lines += trial.apply_clues([line])
            except ContradictionError:
                return None
            if agreed := self._agreed(*trials):
                return agreed, chains
        return None

    def lines_followed(self) -> int:
        """Return a mask with a bit for each line that the last call of `agreement` settled."""
        return sum(1 << line for line in self._followed)

    def first_forced(self, cells: Iterable[int], solution: bytes) -> int | None:
        """Return the first of these open cells whose wrong colours all fail, or None."""
        forced = (c for c in cells if is_forced(self._grid, c, solution[c], self._deadline))
        return next(forced, None)

    def most_revealing(self, cells: Iterable[int], solution: bytes) -> int:
        """Return the first of these open cells from whose right colour line logic gets furthest."""

        def spare_colours_after(cell: int) -> int:
            trial = supposing(self._grid, {cell: solution[cell]})
            trial.propagate(self._deadline)
            return trial.spare_colours()

        return min(cells, key=spare_colours_after)

    def _agreed(self, first: Grid, second: Grid) -> list[int]:
        """Return the grid's open cells to which both trials give the same colour."""
        before, *after = (
            masks_of(grid.cells(), len(grid.colours)) for grid in (self._grid, first, second)
        )
        either = [one | other for one, other in zip(*after, strict=True)]
        return list(positions(undecided(before) & ~undecided(either)))
