"""This module finds solutions that differ from a known one only at the corners of a rectangle.

Two rows each slide a block, in opposite directions, and two columns do the same. Most ambiguous
puzzles have such a place, and finding it is far cheaper than a search. nonosolve describes the 2x2
case.
"""

from collections import defaultdict
from collections.abc import Iterator

from satgram.logic.grid import Grid
from satgram.model.clue import clue_of, gaps_after, starts_in
from satgram.model.deadline import NEVER, Deadline
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED

Corners = tuple[int, int, int, int]


def swaps(grid: Grid, solution: bytes, deadline: Deadline = NEVER) -> Iterator[Corners]:
    """Yield each rectangle of cells whose corners can be swapped to turn a solution into another.

    For corners (a, b, c, d), a is exchanged with b, and c with d. Only a puzzle with plain blocks
    in a box is searched.
    """
    if not grid.puzzle.is_ordinary:
        return
    across, down = (_moves(grid, solution, axis, deadline) for axis in (0, 1))
    for a in across.keys() & down.keys():
        for b in across[a]:
            deadline.check()
            for c in down[a]:
                d = b + c - a
                if a < d and c in across.get(d, ()) and b in down.get(d, ()):
                    deadline.check()
                    if _keeps_the_clues(grid, solution, (a, b, c, d)):
                        yield a, b, c, d


def _moves(grid: Grid, solution: bytes, axis: int, deadline: Deadline) -> dict[int, list[int]]:
    """Map each open cell that a block can leave along an axis to the open cells it then enters."""
    known = grid.cells()
    targets = defaultdict(list)
    for index in filter(grid.open_mask, grid.lines_of(axis)):
        deadline.check()
        cells = grid.puzzle.lines[index].cells
        for source, target in _slides(bytes(along(solution, cells))):
            if known[cells[source]] == known[cells[target]] == UNDECIDED:
                targets[cells[source]].append(cells[target])
    return targets


def _keeps_the_clues(grid: Grid, solution: bytes, corners: Corners) -> bool:
    """Say whether a solution still meets its clues once these four corners are swapped."""
    changed = swapped(solution, corners)
    touched = {line for cell in corners for line, _ in grid.lines_through(cell)}
    lines = (grid.puzzle.lines[index] for index in touched)
    return all(line.clue in (None, clue_of(along(changed, line.cells))) for line in lines)


def swapped(solution: bytes, corners: Corners) -> bytes:
    """Return a copy of a solution with the corners (a, b, c, d) swapped: a with b, and c with d."""
    a, b, c, d = corners
    cells = bytearray(solution)
    cells[a], cells[b], cells[c], cells[d] = cells[b], cells[a], cells[d], cells[c]
    return bytes(cells)


def _slides(cells: bytes) -> Iterator[tuple[int, int]]:
    """Yield the positions (emptied, filled) of each move of one block that keeps a line's clue."""
    clue = clue_of(cells)
    spans = [(at, at + block.length) for at, block in zip(starts_in(cells), clue, strict=True)]
    gaps = gaps_after(clue)
    for number, (start, end) in enumerate(spans):
        left = spans[number - 1][1] + gaps[number - 1] if number else 0
        right = spans[number + 1][0] - gaps[number] if number + 1 < len(spans) else len(cells)
        if end - start == 1:
            yield from ((start, target) for target in range(left, right) if target != start)
            continue
        if left < start:
            yield end - 1, start - 1
        if end < right:
            yield start, end
