"""Probing: try a colour in one cell, and rule it out if line logic then fails."""

from collections import deque
from collections.abc import Iterable
from math import inf

from satgram.logic.grid import ContradictionError, Grid
from satgram.model.deadline import Deadline


def probe(grid: Grid, deadline: Deadline) -> None:
    """Narrow a propagated grid until no single trial finds a contradiction."""
    rows, width = grid.lines_of(0), grid.puzzle.width
    grid.remember_lines()
    progress = True
    while progress:
        progress = False
        # What a harmless trial implies is harmless too, and needs no trial in this pass.
        harmless = [[0] * len(rows) for _ in grid.possible]
        for cell in grid.open_cells():
            row, x = divmod(cell, width)
            for colour in grid.colours_at(cell):
                if harmless[colour][row] >> x & 1 or not grid.open_mask(row) >> x & 1:
                    continue
                if colour not in grid.colours_at(cell):
                    continue
                trial = _supposing(grid, cell, colour)
                if trial.survives(deadline):
                    _note_decided(grid, trial, harmless)
                else:
                    grid.forbid(cell, [colour])
                    grid.propagate(deadline)
                    progress = True


def _note_decided(grid: Grid, trial: Grid, harmless: list[list[int]]) -> None:
    for row in grid.lines_of(0):
        if trial.starts[row] is not grid.starts[row]:  # only rows that the trial settled again
            decided = ~trial.open_mask(row)
            for masks, possible in zip(harmless, trial.possible, strict=True):
                masks[row] |= possible[row] & decided


def refutation(grid: Grid, cell: int, colour: int, longest: float = inf) -> list[int] | None:
    """The lines that react to a trial, nearest first, ending with one that cannot be met.

    None if there is no contradiction within `longest` lines.
    """
    trial = _supposing(grid, cell, colour)
    chain: list[int] = []
    while any(trial.stale):
        wave = [line for stale in trial.stale for line in sorted(stale)]
        trial.stale = [set() for _ in trial.stale]
        for line in wave:
            try:
                if trial.settle_line(line):
                    chain.append(line)
            except ContradictionError:
                return [*chain, line]
            if len(chain) >= longest:
                return None
    return None


def shortened(grid: Grid, cell: int, colour: int, chain: list[int]) -> list[int]:
    """The refutation without the lines that it does not need."""

    def fails(lines: Iterable[int]) -> bool:
        trial = _supposing(grid, cell, colour)
        try:
            deque(map(trial.settle_line, lines), maxlen=0)
        except ContradictionError as contradiction:
            return contradiction.line == chain[-1]
        return False

    for step in reversed(range(len(chain) - 1)):
        if fails(shorter := chain[:step] + chain[step + 1 :]):
            chain = shorter
    return chain


def _supposing(grid: Grid, cell: int, colour: int) -> Grid:
    trial = grid.copy()
    trial.fix(cell, colour)
    return trial
