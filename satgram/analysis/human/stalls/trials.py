"""This module finds steps by trial: suppose a colour, follow the lines, and see one fail."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from satgram.analysis.human.link import Link
from satgram.analysis.human.reasons import colour_name
from satgram.analysis.human.stalls.suppositions import failing_link, forcing_links, marked
from satgram.analysis.human.step import Distance, Step
from satgram.logic.grid import Grid
from satgram.logic.probing import is_forced, refutation, shortened, supposing
from satgram.model.deadline import Deadline

# This many of the shortest trials are cut down to the lines they need before one is chosen.
SHORTLIST = 40


class _Trial(NamedTuple):
    """A _Trial holds, for each wrong colour of a cell, the chain of lines that refutes it."""

    length: int
    cell: int
    chains: dict[int, list[int]]

    @staticmethod
    def of(cell: int, chains: dict[int, list[int]]) -> "_Trial":
        return _Trial(sum(map(len, chains.values())), cell, chains)


class Trials:
    """Trials finds cells whose wrong colours line logic can refute.

    It knows one solution that fits the marks, so it never tries a colour that cannot fail.
    """

    def __init__(self, solution: bytes) -> None:
        self.solution = solution
        self.promising: list[int] = []
        self.last_length = 0

    def nearest(self, grid: Grid, distance: Distance, deadline: Deadline) -> Step | None:
        """Return a step for the nearest cell that a trial of any length decides, or None.

        The step has no reason and no lines, because a grade does not need them.
        """
        for cell in sorted(grid.open_cells(), key=distance):
            if is_forced(grid, cell, self.solution[cell], deadline):
                return Step("trial", {cell: self.solution[cell]}, "", ())
        return None

    def shortest(self, grid: Grid, distance: Distance, deadline: Deadline) -> Step | None:
        """Return an explained step for the cell with the shortest trial found, or None.

        Trying every cell is slow. So the cells that did well in the last full search are tried
        first, and one of them is taken if its argument is as short as the best one was then.
        """
        opened = set(grid.open_cells())
        trials = self._trials(grid, [cell for cell in self.promising if cell in opened], deadline)
        if not trials or trials[0].length > self.last_length:
            cells = sorted(opened, key=lambda cell: (cell not in self.promising, cell))
            if not (trials := self._trials(grid, cells, deadline)):
                return None
            self.promising, self.last_length = [trial.cell for trial in trials], trials[0].length
        return self._told(grid, min(trials, key=lambda one: (one.length, distance(one.cell))))

    def _trials(self, grid: Grid, cells: list[int], deadline: Deadline) -> list[_Trial]:
        """Return trials for the cells whose wrong colours are refuted briefly, shortest first."""
        found = []
        longest = inf
        for cell in cells:
            chains = {}
            for colour in grid.colours_at(cell):
                if colour != self.solution[cell]:
                    if not (chain := refutation(grid, cell, colour, deadline, longest)):
                        break
                    chains[colour] = chain
            else:
                found.append(_Trial.of(cell, chains))
                longest = min(longest, 2 * found[-1].length)
        return sorted(
            _Trial.of(cell, {k: shortened(grid, cell, k, c, deadline) for k, c in chains.items()})
            for _, cell, chains in sorted(found)[:SHORTLIST]
        )

    def _told(self, grid: Grid, trial: _Trial) -> Step:
        """Return the step that a trial proves, with its reason and its chain of links."""
        puzzle, (_, cell, chains) = grid.puzzle, trial
        sentences = [
            f"If the cell at {puzzle.geometry.cell_name(cell)} were {colour_name(puzzle, colour)}, "
            f"{puzzle.geometry.line_name(puzzle.lines[chain[-1]])} could not be met."
            for colour, chain in chains.items()
        ]
        sentences.append(f"So that cell is {colour_name(puzzle, self.solution[cell])}.")
        lines = dict.fromkeys(puzzle.lines[line] for chain in chains.values() for line in chain)
        links = tuple(link for each in chains.items() for link in _links(grid, cell, *each))
        return Step("trial", {cell: self.solution[cell]}, " ".join(sentences), tuple(lines), links)


def _links(grid: Grid, cell: int, colour: int, chain: Sequence[int]) -> Iterator[Link]:
    """Yield the links from supposing a colour in a cell to the line of the chain that fails."""
    puzzle, trial = grid.puzzle, supposing(grid, {cell: colour})
    words = f"Suppose that {puzzle.geometry.cell_name(cell)} is {colour_name(puzzle, colour)}."
    yield Link(None, None, marked(puzzle, trial.cells(), [cell]), words)
    yield from forcing_links(trial, chain[:-1])
    yield failing_link(trial, puzzle.lines[chain[-1]])
