"""This module splits the open cells of a grid into regions that can be solved separately."""

from collections import defaultdict
from collections.abc import Iterator

from satgram.logic.grid import Grid
from satgram.logic.line import between, highest, lowest, positions
from satgram.model.clue import gaps_after
from satgram.model.deadline import NEVER, Deadline


def regions(grid: Grid, deadline: Deadline = NEVER) -> list[list[int]]:
    """Return the open cells of a propagated grid, in groups that do not affect each other."""
    leader = {cell: cell for cell in grid.open_cells()}

    def find(cell: int) -> int:
        while leader[cell] != cell:
            leader[cell] = cell = leader[leader[cell]]
        return cell

    for index, line in enumerate(grid.puzzle.lines):
        deadline.check()
        if opened := grid.open_mask(index):
            for stretch in _stretches(grid, index):
                cells = [line.cells[position] for position in positions(stretch & opened)]
                for cell in cells[1:]:
                    leader[find(cell)] = find(cells[0])
    groups = defaultdict(list)
    for cell in leader:
        deadline.check()
        groups[find(cell)].append(cell)
    return list(groups.values())


def region_of(grid: Grid, cell: int, most: int) -> set[int] | None:
    """Return the open cells whose choices are tied to this open cell's, including itself.

    Return None if there are more than `most` of them. The grid must have been propagated.
    """
    unvisited: dict[int, list[int]] = {}  # This maps a line to the masks of its unseen stretches.
    found, waiting = {cell}, [cell]
    while waiting:
        if len(found) > most:
            return None
        for index, position in grid.lines_through(waiting.pop()):
            if index not in unvisited:
                opened = grid.open_mask(index)
                unvisited[index] = [stretch & opened for stretch in _stretches(grid, index)]
            for stretch in [one for one in unvisited[index] if (one >> position) & 1]:
                if stretch.bit_count() > most:
                    return None
                unvisited[index].remove(stretch)
                cells = set(map(grid.puzzle.lines[index].cells.__getitem__, positions(stretch)))
                waiting += cells - found
                found |= cells
    return found


def _stretches(grid: Grid, index: int) -> Iterator[int]:
    """Yield the masks of the parts of a line that its clue constrains independently.

    A line splits wherever a block can never be in the way of the next one. It stays whole if its
    blocks are not plain, and has no parts if its clue is hidden.
    """
    clue = grid.puzzle.lines[index].clue
    if clue is None:
        return
    if not grid.puzzle.clue_kind.has_plain_blocks:
        yield grid.open_mask(index)
        return
    stretch = reach = 0
    for block, gap, starts in zip(clue, gaps_after(clue), grid.starts(index), strict=True):
        first, last = lowest(starts), highest(starts)
        if first >= reach:
            yield stretch
            stretch = 0
        stretch |= between(first, last + block.length - 1)
        reach = last + block.length + gap
    yield stretch
