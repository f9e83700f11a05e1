"""This module draws a hint as a picture: each case on its part of the board, above its words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from satgram.model.clue import BLANK
from satgram.model.geometry import Point
from satgram.model.palette import BLACK, WHITE, contrasting
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle
from satgram.render.figure.split_cells import split_cell
from satgram.render.output.font import wrapped
from satgram.render.output.shapes import (
    GREY,
    Drawing,
    Face,
    Primitive,
    Rect,
    Stroke,
    Text,
    cross,
    flowed,
    placed,
)
from satgram.render.sketch import Sketch, Window
from satgram.render.split_inks import split_ink

CELL = 22  # A cell has so many points a side. Every other measure here is in cells.
TYPE, LEADING = 0.55, 0.75
LEAST_WIDTH, GAP = 13, 1
TRIANGLE_EDGE = 2  # A triangle must be larger than a square to hold a number.
NEW, BROKEN, TINT, BROKEN_TINT = "#e07000", "#c00000", "#fff0c8", "#ffdada"


def hint_figure(puzzle: Puzzle, sketches: Sequence[Sketch]) -> Drawing:
    """Return a page that shows the sketches in reading order."""
    panels = flowed([_panel(puzzle, sketch) for sketch in sketches], GAP)
    width, height = ((side + 2 * GAP) * CELL for side in panels[:2])
    return Drawing(width, height, list(placed(panels, GAP * CELL, GAP * CELL, CELL)))


def _panel(puzzle: Puzzle, sketch: Sketch) -> Drawing:
    """Draw one sketch, with its sentences below its cells."""
    if puzzle.geometry.kind is None:
        board = flowed([_window(puzzle, sketch, window) for window in sketch.windows()], GAP)
    else:
        board = _triangles(puzzle, sketch)
    width, y, shapes = max(LEAST_WIDTH, board.width), board.height + 0.3, list(board.shapes)
    for sentence in sketch.sentences:
        y += 0.15
        for line in wrapped(sentence, width, TYPE):
            y += LEADING
            shapes.append(Text(0, y, line, TYPE))
    return Drawing(width, y + 0.3, shapes)


def _window(puzzle: Puzzle, sketch: Sketch, window: Window) -> Drawing:
    """Draw a rectangle of cells, with the numbers of its rows and columns."""
    is_layer = len(puzzle.shape) == 3
    top = 0.8 + LEADING * is_layer
    shapes: list[Primitive] = [Text(1, 0.6, f"Layer {window.layer + 1}", TYPE)] * is_layer
    for x, column in enumerate(window.columns, 1):
        shapes.append(Text(x + 0.5, top - 0.2, str(column + 1), 0.45, GREY, centred=True))
    outlines = {}
    for down, row in enumerate(window.rows):
        y = top + down
        shapes.append(Text(0.5, y + 0.65, str(row + 1), 0.45, GREY, centred=True))
        for x, column in enumerate(window.columns, 1):
            corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
            outlines[window.cell_at(puzzle, row, column)] = corners
    shapes += _cells(sketch, outlines)
    return Drawing(len(window.columns) + 1, top + len(window.rows), shapes)


def _triangles(puzzle: Puzzle, sketch: Sketch) -> Drawing:
    """Draw the whole grid of a triddler, whose lines are hard to count in a part of it."""
    outlines = {
        cell: [(x * TRIANGLE_EDGE, y * TRIANGLE_EDGE) for x, y in puzzle.geometry.outline(cell)]
        for cell in range(puzzle.cell_count)
    }
    xs, ys = zip(*(corner for corners in outlines.values() for corner in corners), strict=True)
    cells = Drawing(0, 0, list(_cells(sketch, outlines)))
    return Drawing(max(xs) - min(xs), max(ys) - min(ys), list(placed(cells, -min(xs), -min(ys))))


def _cells(sketch: Sketch, outlines: Mapping[int, Sequence[Point]]) -> Iterator[Primitive]:
    """Yield the shapes of these cells, the outline of the line, and the steps' numbers."""
    in_line = set(sketch.line.cells if sketch.line else ())
    for cell, corners in outlines.items():
        colour, palette = sketch.marks.cells[cell], sketch.marks.palette
        paper = WHITE if cell not in in_line else BROKEN_TINT if sketch.breaks else TINT
        is_inked = colour not in (BLANK, UNDECIDED)
        if is_inked and (split := split_ink(palette, colour)):
            yield from split_cell(split, Rect(*corners[0], 1, 1, WHITE))
        else:
            yield Face(tuple(corners), palette[colour].rgb if is_inked else paper, GREY, 0.03)
        x, y = _middle(corners)
        if colour == BLANK:
            yield from cross(x, y, 0.2, BLACK if cell in sketch.steps else GREY)
        elif is_inked and sketch.marks.palette[2:] and not split_ink(palette, colour):
            symbol, rgb = palette[colour]
            yield Text(x, y + 0.2, symbol, TYPE, contrasting(rgb), centred=True)
    if sketch.breaks:
        yield from _outline([outlines[cell] for cell in in_line if cell in outlines], BROKEN)
    for cell, number in sketch.steps.items():
        if cell in outlines:
            yield from _step(outlines[cell], number)


def _step(corners: Sequence[Point], number: int) -> Iterator[Primitive]:
    """Yield a tag that holds the number of a cell's step, or a frame if the step has none."""
    if not number:
        yield from _outline([corners], NEW)
        return
    x, y = _middle(corners)
    width = 0.12 + 0.26 * len(str(number))
    yield Rect(x - 0.48, y - 0.48, width, 0.46, NEW)
    yield Text(x - 0.48 + width / 2, y - 0.1, str(number), 0.42, WHITE, bold=True, centred=True)


def _outline(cells: Sequence[Sequence[Point]], colour: str) -> Iterator[Stroke]:
    """Yield the sides of these cells that no two of them share."""
    rounded = ([(round(x, 3), round(y, 3)) for x, y in corners] for corners in cells)
    sides = Counter(frozenset(side) for at in rounded for side in pairwise([*at, at[0]]))
    for side, count in sides.items():
        if count == 1:
            start, end = sorted(side)
            yield Stroke(*start, *end, 0.1, colour)


def _middle(corners: Sequence[Point]) -> Point:
    xs, ys = zip(*corners, strict=True)
    return fmean(xs), fmean(ys)
