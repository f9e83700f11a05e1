"""This module finds steps by trial: suppose a colour, follow the lines, and see one fail."""

from functools import partial
from math import inf
from typing import NamedTuple

from satgram.analysis.human.reasons import colour_name
from satgram.analysis.human.stalls.argument import Argument
from satgram.analysis.human.stalls.suppositions import Stalled
from satgram.analysis.human.step import Explanation, Step
from satgram.logic.grid import Grid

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

    def nearest(self, stalled: Stalled) -> Step | None:
        """Return a step for the nearest cell that a trial of any length decides, or None."""
        cells = sorted(stalled.grid.open_cells(), key=stalled.distance)
        if (cell := stalled.supposer.first_forced(cells, self.solution)) is None:
            return None

        def explain() -> Explanation:
            return self._explain(stalled.grid, *self._trials(stalled, [cell]))

        return Step("trial", {cell: self.solution[cell]}, explain)

    def shortest(self, stalled: Stalled) -> Step | None:
        """Return a step for the cell with the shortest trial found, or None.

        Trying every cell is slow. So the cells that did well in the last full search are tried
        first, and one of them is taken if its argument is as short as the best one was then.
        """
        opened = set(stalled.grid.open_cells())
        trials = self._trials(stalled, [cell for cell in self.promising if cell in opened])
        if not trials or trials[0].length > self.last_length:
            cells = sorted(opened.intersection(self.promising))
            cells += sorted(opened.difference(self.promising))
            if not (trials := self._trials(stalled, cells)):
                return None
            self.promising, self.last_length = [trial.cell for trial in trials], trials[0].length
        best = min(trials, key=lambda trial: (trial.length, stalled.distance(trial.cell)))
        explain = partial(self._explain, stalled.grid, best)
        return Step("trial", {best.cell: self.solution[best.cell]}, explain)

    def _trials(self, stalled: Stalled, cells: list[int]) -> list[_Trial]:
        """Return trials for the cells whose wrong colours are refuted briefly, shortest first."""
        found = []
        longest = inf
        allowed = list(enumerate(map(stalled.grid.allows, stalled.grid.colours)))
        for cell in cells:
            chains = {}
            for colour, is_allowed in allowed:
                if is_allowed[cell] and colour != self.solution[cell]:
                    if not (chain := stalled.supposer.refutation({cell: colour}, longest)):
                        break
                    chains[colour] = chain
            else:
                found.append(_Trial.of(cell, chains))
                longest = min(longest, 2 * found[-1].length)
        return sorted(
            _Trial.of(cell, {k: _shortened(stalled, {cell: k}, c) for k, c in chains.items()})
            for _, cell, chains in sorted(found)[:SHORTLIST]
        )

    def _explain(self, grid: Grid, trial: _Trial) -> Explanation:
        """Return the reason for the step that a trial proves, with its chain of links."""
        puzzle, (_, cell, chains) = grid.puzzle, trial
        sentences = [
            f"If the cell at {puzzle.geometry.cell_name(cell)} were {colour_name(puzzle, colour)}, "
            f"{puzzle.geometry.line_name(puzzle.lines[chain[-1]])} could not be met."
            for colour, chain in chains.items()
        ]
        sentences.append(f"So that cell is {colour_name(puzzle, self.solution[cell])}.")
        lines = dict.fromkeys(puzzle.lines[line] for chain in chains.values() for line in chain)
        argument, name = Argument(grid, grid.cells()), puzzle.geometry.cell_name(cell)
        argument.rely_on_colours(cell)
        for colour, chain in chains.items():
            words = f"Suppose that {name} is {colour_name(puzzle, colour)}."
            argument.add_case(words, {cell: colour}, chain)
        return Explanation(" ".join(sentences), tuple(lines), argument.links())


def _shortened(stalled: Stalled, way: dict[int, int], chain: list[int]) -> list[int]:
    """Return a chain of lines that refutes a way, less the lines that it can spare."""
    for step in reversed(range(len(chain) - 1)):
        shorter = chain[:step] + chain[step + 1 :]
        if stalled.supposer.failing_line(way, shorter) == chain[-1]:
            chain = shorter
    return chain
