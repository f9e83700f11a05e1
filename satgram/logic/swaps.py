"""This module finds solutions that differ from a known one only at the corners of a rectangle.

Two rows each slide a block, in opposite directions, and two columns do the same. Most ambiguous
puzzles have such a place, and finding it is far cheaper than a search. nonosolve describes the 2x2
case.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from satgram.logic.grid import Grid
from satgram.logic.line import between, highest, lowest, positions
from satgram.model.clue import BLANK, clue_of
from satgram.model.deadline import NEVER, Deadline
from satgram.model.geometry import along

Corners = tuple[int, int, int, int]

_BLANK = bytes([BLANK])
_BLOCK = re.compile(rb"([^\0])\1*")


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
    targets = defaultdict(list)
    for index, cells in zip(grid.lines_of(axis), grid.geometry.line_cells[axis], strict=True):
        if opened := grid.open_mask(index):
            deadline.check()
            for source, target in _slides(bytes(along(solution, cells)), opened):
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


def _slides(cells: bytes, opened: int) -> Iterator[tuple[int, int]]:
    """Yield the positions (emptied, filled) of each move of one block that keeps a line's clue.

    Both positions are in the mask `opened`.
    """
    for block in _BLOCK.finditer(cells, *_around(cells, opened)):
        start, end = block.span()
        first_is_open, last_is_open = (opened >> start) & 1, (opened >> (end - 1)) & 1
        if not (first_is_open or last_is_open):
            continue
        # The block may move over the blanks beside it, but must not touch one of its own ink.
        before, after = cells[:start].rstrip(_BLANK), cells[end:].lstrip(_BLANK)
        left = len(before) + before.endswith(block[1])
        right = len(cells) - len(after) - after.startswith(block[1])
        if end - start == 1:
            targets = opened & between(left, right - 1) & ~(1 << start)
            yield from ((start, target) for target in positions(targets))
            continue
        if last_is_open and left < start and (opened >> (start - 1)) & 1:
            yield end - 1, start - 1
        if first_is_open and end < right and (opened >> end) & 1:
            yield start, end


def _around(cells: bytes, opened: int) -> tuple[int, int]:
    """Return the start and the end of the part of a line between blanks that has all open cells."""
    end = cells.find(BLANK, highest(opened))
    return cells.rfind(BLANK, 0, lowest(opened)) + 1, end if end >= 0 else len(cells)
