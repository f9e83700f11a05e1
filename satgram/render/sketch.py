"""This module describes one part of a hint's argument, so that text and pictures can draw it."""

from typing import NamedTuple

from satgram.model.geometry import Line
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle

MARGIN = 1  # So many rows and columns are shown around the cells that matter.


class Window(NamedTuple):
    """A Window is a rectangle of one layer of a grid of squares."""

    layer: int
    rows: range
    columns: range

    def cell_at(self, puzzle: Puzzle, row: int, column: int) -> int:
        return (self.layer * puzzle.shape[1] + row) * puzzle.width + column


class Sketch(NamedTuple):
    """A Sketch holds some sentences, and the cells of which they speak.

    `steps` maps each such cell to the number of its sentence, or to 0 if it has none. `marks` has
    the colours of these cells too, and leaves one open if an ink was only ruled out of it. `line`
    is the line to look at, which the cells may have broken. The lines in `context` are shown too.
    """

    sentences: list[str]
    marks: Picture
    steps: dict[int, int]
    line: Line | None
    breaks: bool = False
    context: tuple[Line, ...] = ()

    def cells_that_matter(self) -> set[int]:
        """Return the cells of the steps, and the unfinished part of the line."""
        cells = self.line.cells if self.line else ()
        opened = [
            at
            for at, cell in enumerate(cells)
            if cell in self.steps or self.marks.cells[cell] == UNDECIDED
        ]
        if not self.breaks or not opened:
            return {*self.steps, *cells, *(cell for line in self.context for cell in line.cells)}
        first, last = opened[0], opened[-1]
        while first > 0 and self.marks.cells[cells[first - 1]]:
            first -= 1
        while last + 1 < len(cells) and self.marks.cells[cells[last + 1]]:
            last += 1
        return {*self.steps, *cells[first : last + 1]}

    def windows(self) -> list[Window]:
        """Return the part that matters of each layer that has one, in a grid of squares."""
        width, height = self.marks.shape[:2]
        layers: dict[int, list[tuple[int, int]]] = {}
        for cell in sorted(self.cells_that_matter()):
            layer, place = divmod(cell, width * height)
            layers.setdefault(layer, []).append(divmod(place, width))
        return [
            Window(layer, _span([y for y, _ in at], height), _span([x for _, x in at], width))
            for layer, at in layers.items()
        ]


def _span(places: list[int], size: int) -> range:
    return range(max(0, min(places) - MARGIN), min(size, max(places) + MARGIN + 1))
