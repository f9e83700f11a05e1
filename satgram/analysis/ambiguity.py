"""Exactly the cells on which solutions differ."""

from collections.abc import Iterator

from satgram.logic.grid import Grid
from satgram.logic.swaps import swaps
from satgram.model.checker import verified
from satgram.sat.formula import Formula
from satgram.sat.settings import Settings


def common_cells(grid: Grid, solution: bytes, settings: Settings) -> bytes:
    """The cells that all solutions of a prepared grid share; the others are UNDECIDED."""
    common = bytearray(grid.cells())
    for cell in forced_cells(grid, solution, settings):
        common[cell] = solution[cell]
    return bytes(common)


def forced_cells(grid: Grid, solution: bytes, settings: Settings) -> Iterator[int]:
    """The open cells that have the same colour in every solution, as they are proved.

    One solver is asked, cell by cell, for a solution that differs there. Each one that it finds
    clears every other cell where it differs too, and each refusal becomes a unit clause.
    """
    varying: set[int] = set()

    def learn_from(other: bytes) -> None:
        varying.update(cell for cell in opened if other[cell] != solution[cell])
        if settings.presolve:
            varying.update(cell for corners in swaps(grid, other) for cell in corners)

    opened = grid.open_cells()
    learn_from(solution)
    with Formula(grid, settings) as formula:
        literals = formula.variables.stating(solution, opened)
        for cell, same in zip(opened, literals, strict=True):
            if cell in varying:
                continue
            formula.prefer(literals)
            if formula.solve([-same]):
                learn_from(verified(grid.puzzle, formula.picture()).cells)
            else:
                formula.add([(same,)])
                yield cell
