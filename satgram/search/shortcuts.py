"""Small formulas that beliefs suggest. Solving one solves the puzzle; failing proves nothing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from satgram.logic.grid import Grid
from satgram.logic.line import between
from satgram.model.checker import fault_in
from satgram.model.geometry import along, line_cells
from satgram.model.picture import UNDECIDED, Shape
from satgram.sat.encodings import ORDER
from satgram.sat.formula import Formula
from satgram.sat.settings import Settings
from satgram.search import tuning
from satgram.search.arena import Arena
from satgram.search.believing import Windows, leads, windows

if TYPE_CHECKING:
    from satgram.search.beliefs import Beliefs


def narrowed(arena: Arena, windows: Windows) -> Grid:
    """The grid with only the starts within these windows."""
    masks = map(between, windows.earliest, windows.latest)
    starts = arena.grid.starts().copy()
    for line in arena.voices:
        starts[line] = [mask & next(masks) for mask in starts[line]]
    return arena.grid.with_starts(starts)


def trusted(narrow: Formula) -> bytes | None:
    """Its picture, if that is a solution. Rounding can leave narrowed starts out of order."""
    picture = narrow.picture()
    return None if fault_in(narrow.variables.grid.puzzle, picture) else picture


def glance(arena: Arena, beliefs: "Beliefs", tail: float) -> bytes | None:
    """Solve with only the likely starts, if they are few."""
    narrow = narrowed(arena, windows(beliefs, tail))
    if ORDER.estimate(narrow) > tuning.GLANCE_CLAUSES:
        return None
    with Formula(narrow, arena.settings) as formula:
        formula.lean_to(beliefs.likeliest(), beliefs.quantiles(0.5))
        return trusted(formula) if formula.solve(conflicts=tuning.SHORTCUT_CONFLICTS) else None


def patch(grid: Grid, guess: bytes, odds: Sequence[float], settings: Settings) -> bytes | None:
    """Keep the guess, except around doubtful cells: beliefs are sure and wrong mostly there."""
    opened = grid.open_cells()
    doubtful = bytes([lead < tuning.DOUBTFUL_LEAD for lead in leads(odds, guess)])
    for radius in tuning.PATCH_RADII:
        freed = _widened(doubtful, grid.puzzle.shape, radius)
        marks = bytearray(grid.cells())
        for cell in opened:
            if not freed[cell]:
                marks[cell] = guess[cell]
        if marks.count(UNDECIDED) > tuning.LARGEST_PATCH * len(opened):
            break
        if (rest := grid.marked(marks)).survives(settings.deadline):
            with Formula(rest, settings) as formula:
                formula.lean_to(guess, [])
                if answer := formula.solve(conflicts=tuning.SHORTCUT_CONFLICTS):
                    return formula.picture()
            if answer is None:
                break
    return None


def _widened(flags: bytes, shape: Shape, radius: int) -> bytearray:
    """Flags, one a cell, spread this far along each axis in turn."""
    widened = bytearray(flags)
    for axis in line_cells(shape):
        for cells in axis:
            line = int.from_bytes(along(widened, cells))
            for _ in range(radius):
                line |= (line << 8) | (line >> 8)
            spilt = line.to_bytes(radius + len(cells))
            widened[cells.start : cells.stop : cells.step] = spilt[radius:]
    return widened
