"""Solutions that differ from a known one only at the four corners of a rectangle.

Two rows each slide a block, in opposite directions, and two columns do the same. Most ambiguous
puzzles have such a place, and finding it is far cheaper than a search. nonosolve describes the
2x2 case.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from satgram.logic.grid import Grid
from satgram.model.clue import clue_of
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED

Corners = tuple[int, int, int, int]

_BLOCK = re.compile(rb"([^\0])\1*", re.DOTALL)


def swaps(grid: Grid, solution: bytes) -> Iterator[Corners]:
    """Rectangles (a, b, c, d) where exchanging a with b and c with d gives another solution."""
    known, lines = grid.cells(), grid.puzzle.lines
    moves: list[dict[int, list[int]]] = [defaultdict(list), defaultdict(list)]
    for axis, targets in enumerate(moves):
        for index in filter(grid.open_mask, grid.lines_of(axis)):
            cells = lines[index].cells
            for source, target in _slides(bytes(along(solution, cells))):
                if known[cells[source]] == known[cells[target]] == UNDECIDED:
                    targets[cells[source]].append(cells[target])
    across, down = moves
    for a in across.keys() & down.keys():
        for b in across[a]:
            for c in down[a]:
                d = b + c - a
                if a < d and c in across.get(d, ()) and b in down.get(d, ()):
                    changed = swapped(solution, (a, b, c, d))
                    touched = {
                        line for cell in (a, b, c, d) for line, _ in grid.lines_through(cell)
                    }
                    if all(
                        lines[line].clue in (None, clue_of(along(changed, lines[line].cells)))
                        for line in touched
                    ):
                        yield a, b, c, d


def swapped(solution: bytes, corners: Corners) -> bytes:
    a, b, c, d = corners
    cells = bytearray(solution)
    cells[a], cells[b], cells[c], cells[d] = cells[b], cells[a], cells[d], cells[c]
    return bytes(cells)


def _slides(cells: bytes) -> Iterator[tuple[int, int]]:
    """Pairs (emptied, filled) that move one block and keep the line's clue."""
    spans = [block.span() for block in _BLOCK.finditer(cells)]
    for number, (start, end) in enumerate(spans):
        left, right = 0, len(cells)
        if number:
            left = spans[number - 1][1]
            left += cells[left - 1] == cells[start]
        if number + 1 < len(spans):
            right = spans[number + 1][0]
            right -= cells[right] == cells[start]
        if end - start == 1:
            yield from ((start, target) for target in range(left, right) if target != start)
            continue
        if left < start:
            yield end - 1, start - 1
        if end < right:
            yield start, end
