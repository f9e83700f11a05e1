"""Probing: try a colour in one cell, and rule it out if line logic then fails."""

from collections.abc import Mapping
from math import inf

from satgram.logic.grid import Grid
from satgram.logic.line import undecided
from satgram.model.deadline import Deadline
from satgram.model.errors import ContradictionError

SLICE_WORK = 500_000  # of compiled probing, between checks of the deadline


def work_a_slice(grid: Grid) -> int:
    """Work counts blocks, and each takes longer in a line of several 64-bit words."""
    return SLICE_WORK // (1 + max(grid.puzzle.shape) // 64)


def probe(grid: Grid, deadline: Deadline) -> None:
    """Narrow a propagated grid until no single trial finds a contradiction."""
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
    """True if any colour was ruled out."""
    progress = False
    # What a harmless trial implies is harmless too, and needs no trial in this pass.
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
    decided = ~undecided(masks)
    for colour, mask in enumerate(masks):
        harmless[colour] |= mask & decided


def refutation(
    grid: Grid, cell: int, colour: int, deadline: Deadline, longest: float = inf
) -> list[int] | None:
    """The lines that react to a trial, nearest first, ending with one that cannot be met.

    None if there is no contradiction within `longest` lines.
    """
    trial = supposing(grid, {cell: colour})
    chain: list[int] = []
    for wave in trial.waves():
        deadline.check()
        for line in wave:
            try:
                chain += trial.apply_clues([line])
            except ContradictionError:
                return [*chain, line]
            if len(chain) >= longest:
                return None
    return None


def shortened(
    grid: Grid, cell: int, colour: int, chain: list[int], deadline: Deadline
) -> list[int]:
    """The refutation without the lines that it does not need."""

    def fails(lines: list[int]) -> bool:
        try:
            supposing(grid, {cell: colour}).apply_clues(lines)
        except ContradictionError as contradiction:
            return contradiction.line == chain[-1]
        return False

    for step in reversed(range(len(chain) - 1)):
        deadline.check()
        if fails(shorter := chain[:step] + chain[step + 1 :]):
            chain = shorter
    return chain


def is_forced(grid: Grid, cell: int, colour: int, deadline: Deadline) -> bool:
    """Say whether line logic fails for each other colour that the cell could still have."""
    others = (other for other in grid.colours_at(cell) if other != colour)
    return not any(supposing(grid, {cell: other}).survives(deadline) for other in others)


def supposing(grid: Grid, colours: Mapping[int, int]) -> Grid:
    """A copy in which these cells have these colours."""
    trial = grid.copy()
    for cell, colour in colours.items():
        trial.fix(cell, colour)
    return trial
