"""Small formulas that beliefs suggest. Solving one solves the puzzle; failing proves nothing."""

import numpy as np
from numpy.typing import NDArray

from satgram.logic.grid import Grid
from satgram.model.checker import fault_in
from satgram.model.picture import UNDECIDED
from satgram.sat.beliefs import Beliefs, leads
from satgram.sat.encodings import ORDER
from satgram.sat.formula import Formula
from satgram.sat.messages import Floats
from satgram.sat.settings import Settings

CONFLICTS = 1000
GLANCE_CLAUSES = 12_000

DOUBTFUL_LEAD = 4.0
PATCH_RADII = (2, 4, 6)
LARGEST_PATCH = 0.65  # as a share of the open cells


def glance(beliefs: Beliefs, lines: list[int], tail: float, settings: Settings) -> bytes | None:
    """Solve with only the likely starts of each block."""
    narrow, phases = beliefs.narrowed(tail)
    if ORDER.estimate(narrow) > GLANCE_CLAUSES:
        return None
    with Formula(narrow, settings, lines) as formula:
        formula.lean_to(beliefs.likeliest(), phases)
        found = formula.picture() if formula.solve(conflicts=CONFLICTS) else None
    # Rounding can leave the starts out of order, and then the formula means nothing.
    return found if found and not fault_in(narrow.puzzle, found) else None


def patch(grid: Grid, guess: bytes, odds: Floats, settings: Settings) -> bytes | None:
    """Keep the guess, except around doubtful cells: beliefs are sure and wrong mostly there."""
    known = np.frombuffer(grid.cells(), np.uint8)
    opened = known == UNDECIDED
    doubtful = (leads(odds, guess) < DOUBTFUL_LEAD).reshape(grid.puzzle.shape[::-1])
    for radius in PATCH_RADII:
        freed = _widened(doubtful, radius).ravel() & opened
        if freed.sum() > LARGEST_PATCH * opened.sum():
            break
        marks = np.where(opened & ~freed, np.frombuffer(guess, np.uint8), known)
        if (rest := grid.marked(marks.tobytes())).survives(settings.deadline):
            with Formula(rest, settings) as formula:
                formula.lean_to(guess, [])
                if answer := formula.solve(conflicts=CONFLICTS):
                    return formula.picture()
            if answer is None:
                break
    return None


def _widened(marked: NDArray[np.bool_], radius: int) -> NDArray[np.bool_]:
    marked = marked.copy()
    for axis in list(range(marked.ndim)) * radius:
        view = marked.swapaxes(0, axis)
        view[1:] |= view[:-1]
        view[:-1] |= view[1:]
    return marked
