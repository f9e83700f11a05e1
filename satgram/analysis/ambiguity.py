"""This module finds exactly the cells on which the solutions of an ambiguous puzzle differ."""

from collections import deque
from dataclasses import replace
from time import monotonic

from satgram.analysis.result import Progress, Result, Verdict
from satgram.logic.grid import Grid
from satgram.model.errors import OutOfTimeError
from satgram.model.picture import places_of
from satgram.sat.settings import Settings
from satgram.search.differences import Differences

SECONDS_BETWEEN_REPORTS = 0.1


def where_they_differ(
    grid: Grid, multiple: Result, settings: Settings, progress: Progress | None
) -> Result:
    """Add to an ambiguous puzzle's result the cells on which its solutions differ.

    If time runs out, the result is a TIMEOUT that names the cells which are settled so far.
    """
    first, second = multiple.solutions
    differences = Differences(grid, first.cells, settings)

    def so_far() -> Result:
        varying = places_of(first.shape, differences.varying)
        undetermined = places_of(first.shape, differences.undetermined)
        return replace(
            multiple, verdict=Verdict.TIMEOUT, varying=varying, undetermined=undetermined
        )

    next_report = 0.0
    try:
        differences.learn_from(second.cells)
        for _ in differences.steps():
            if progress and monotonic() > next_report:
                progress(so_far())
                next_report = monotonic() + SECONDS_BETWEEN_REPORTS
    except OutOfTimeError:
        if differences.undetermined:
            return so_far()
    common = grid.puzzle.picture(differences.common())
    return replace(so_far(), verdict=Verdict.MULTIPLE, common=common)


def common_cells(grid: Grid, solution: bytes, settings: Settings) -> bytes:
    """Return the colours that all solutions of a prepared grid share, with UNDECIDED elsewhere."""
    differences = Differences(grid, solution, settings)
    deque(differences.steps(), maxlen=0)
    return differences.common()


def forced_cell(grid: Grid, solution: bytes, settings: Settings) -> int | None:
    """Return an open cell that has the same colour in every solution, if there is one."""
    differences = Differences(grid, solution, settings)
    for _ in differences.steps():
        if differences.forced:
            break
    return min(differences.forced, default=None)
