"""This module helps the techniques to suppose colours, follow lines, and word the outcome."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from satgram.analysis.human.link import Marked
from satgram.analysis.human.reasons import colour_name, places_along
from satgram.analysis.human.stalls.line_views import Memory
from satgram.analysis.human.stalls.supposer import Supposer
from satgram.analysis.human.step import Distance
from satgram.logic.grid import Grid
from satgram.logic.line import highest, lowest
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.geometry import Line
from satgram.model.picture import UNDECIDED, coordinates
from satgram.model.puzzle import Puzzle


class Stalled(NamedTuple):
    """A Stalled holds a propagated grid, with all that the techniques need to look for a step."""

    grid: Grid
    memory: Memory
    supposer: Supposer
    distance: Distance
    deadline: Deadline


def marked(puzzle: Puzzle, colours: bytes | bytearray, cells: Iterable[int]) -> Marked:
    """Return these cells as hints list them, each with its coordinates and its colour's symbol."""
    return tuple((*coordinates(puzzle.shape, c), puzzle.palette[colours[c]].symbol) for c in cells)


def news_in(cells: Iterable[int], before: bytes, after: bytes) -> dict[int, int]:
    """Return the new colour of each of these cells that differs between `before` and `after`."""
    return {cell: after[cell] for cell in cells if after[cell] != before[cell]}


def colours_text(puzzle: Puzzle, line: Line, colours: Mapping[int, int]) -> str:
    """Return the words for a line's new colours, such as "column 1 blank, and column 5 filled"."""
    places: dict[int, list[int]] = {}
    for cell, colour in sorted(colours.items()):
        places.setdefault(colour, []).append(line.cells.index(cell))
    return ", and ".join(
        f"{places_along(puzzle, line.axis, at)} {colour_name(puzzle, ink)}"
        for ink, at in places.items()
    )


def marks_among_open_cells(grid: Grid, lines: Iterable[int]) -> set[int]:
    """Return the marked cells in the unfinished part of each of these lines.

    That part runs out to the nearest blank on either side. Marks beyond it only tick numbers off.
    """
    marks = grid.cells()
    found = set()
    for index in lines:
        cells, opened = grid.puzzle.lines[index].cells, grid.open_mask(index)
        first, last = lowest(opened), highest(opened)
        while first > 0 and marks[cells[first - 1]] != BLANK:
            first -= 1
        while last + 1 < len(cells) and marks[cells[last + 1]] != BLANK:
            last += 1
        found |= {cell for cell in cells[first : last + 1] if marks[cell] != UNDECIDED}
    return found
