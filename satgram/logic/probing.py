"""This module probes: it tries a colour in one cell, and rules it out if line logic then fails."""

from collections.abc import Mapping

from satgram.logic.grid import Grid
from satgram.logic.line import undecided
from satgram.model.deadline import Deadline
from satgram.model.errors import ContradictionError

SLICE_WORK = 500_000  # Compiled probing does this much work between checks of the deadline.


def work_a_slice(grid: Grid) -> int:
    """Return how much work the compiled prober may do on a grid between checks of the deadline.

    Work is counted in blocks, and each block takes longer in a line of several 64-bit words.
    """
    return SLICE_WORK // (1 + max(grid.puzzle.shape) // 64)


def probe(grid: Grid, deadline: Deadline) -> None:
    """Rule out of a propagated grid every colour whose trial leads line logic to a contradiction.

    Raise ContradictionError if that shows that the grid has no solution.
    """
    if grid.is_compiled:
        from satgram.kernel.probing import Prober

        prober = Prober(grid.compiled(), None)
        while not prober.is_finished:
            deadline.check()
            prober.run(work_a_slice(grid))
        return
    grid.remember_lines()
    while _probe_each_cell(grid, deadline):
        pass


def _probe_each_cell(grid: Grid, deadline: Deadline) -> bool:
    """Try the colours of every open cell once, and say whether any colour was ruled out."""
    progress = False
    # A trial is harmless if it meets no contradiction. The colours that it implies are harmless
    # too, and need no trial in this pass.
    harmless = [[0] * len(grid.colours) for _ in grid.all_lines()]
    for cell in grid.open_cells():
        crossing = list(grid.lines_through(cell))
        for colour in grid.colours_at(cell):
            if any((harmless[line][colour] >> position) & 1 for line, position in crossing):
                continue
            left = grid.colours_at(cell)
            if len(left) == 1 or colour not in left:
                continue
            trial = supposing(grid, {cell: colour})
            try:
                changed = set().union(*trial.sweeps(deadline))
            except ContradictionError:
                grid.forbid(cell, [colour])
                grid.propagate(deadline)
                progress = True
            else:
                for line in changed:
                    _note_decided(trial.masks(line), harmless[line])
    return progress


def _note_decided(masks: list[int], harmless: list[int]) -> None:
    """Add each decided cell of a line's `masks` to the `harmless` mask of its colour."""
    decided = ~undecided(masks)
    for colour, mask in enumerate(masks):
        harmless[colour] |= mask & decided


def is_forced(grid: Grid, cell: int, colour: int, deadline: Deadline) -> bool:
    """Say whether line logic fails for each other colour that the cell could still have."""
    others = (other for other in grid.colours_at(cell) if other != colour)
    return not any(supposing(grid, {cell: other}).survives(deadline) for other in others)


def supposing(grid: Grid, colours: Mapping[int, int]) -> Grid:
    """Return a copy of a grid in which these cells have these colours. No clue is applied yet."""
    trial = grid.copy()
    for cell, colour in colours.items():
        trial.fix(cell, colour)
    return trial
