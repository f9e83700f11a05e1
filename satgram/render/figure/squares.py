"""This module draws a flat or 3D grid of squares, in which a cell is one unit square."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import fsum
from typing import NamedTuple

from satgram.model.clue import BLANK
from satgram.model.palette import BLACK, WHITE, Palette, contrasting
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.render.figure import numbers
from satgram.render.figure.isometric import isometric, solid_of
from satgram.render.figure.numbers import DOUBT, NUMBER_SIZE, Number, centred, in_box, with_caps
from satgram.render.figure.ruling import bold_colour, border, divider, line_style, strokes_last
from satgram.render.figure.split_cells import split_cell
from satgram.render.output.font import DIGIT_WIDTH, text_width
from satgram.render.output.shapes import (
    GREY,
    Drawing,
    Primitive,
    Rect,
    Stroke,
    Text,
    cross,
    flowed,
    placed,
)
from satgram.render.split_inks import split_ink

CAPTION_HEIGHT = 1.1
PANEL_GAP = 1
CROSS_REACH = 0.2


class _ClueBox(NamedTuple):
    """A _ClueBox is the place of one number of a clue.

    Its `length` runs along the clue's line, and `distance` is that from the grid to its far end.
    """

    number: Number
    length: float
    distance: float


_AxisBoxes = list[list[_ClueBox]]


def clued_squares(puzzle: Puzzle, picture: Picture, is_solved: bool, type_size: float) -> Drawing:
    """Draw a picture of square cells with the puzzle's clues to its left and above it.

    A 3D puzzle gets a panel for each layer, one for the clues of its pillars, and, if the picture
    is a solution, one for the solid.
    """
    rows, columns = (_boxes(puzzle, axis, type_size) for axis in (0, 1))
    layers = [
        _clued_layer(puzzle, rows, columns, number, _cells(layer, is_solved), type_size)
        for number, layer in enumerate(_layers(picture))
    ]
    if len(puzzle.shape) == 2:
        return layers[0]
    panels = {f"Layer {number}": layer for number, layer in enumerate(layers, 1)}
    panels["Pillars, from layer 1 down"] = _pillar_table(puzzle, type_size)
    if is_solved:
        where = puzzle.clue_kind.first_layer_words
        panels[f"Solution, layer 1 {where}"] = solid_of(picture, puzzle)
    captioned = [_captioned(caption, panel, type_size) for caption, panel in panels.items()]
    return flowed(captioned, PANEL_GAP)


def bare_squares(solution: Picture, puzzle: Puzzle | None) -> Drawing:
    """Draw a solution of square cells in a frame, without clues.

    In 3D the solid is followed by each layer, since its outside hides its inside.
    """
    width, height = solution.shape[:2]
    frame = [border((0, y), (width, y)) for y in (0, height)]
    frame += [border((x, 0), (x, height)) for x in (0, width)]
    layers = [
        Drawing(width, height, [*_cells(layer, is_solved=True).shapes, *frame])
        for layer in _layers(solution)
    ]
    if len(solution.shape) == 2:
        return layers[0]
    solid = solid_of(solution, puzzle) if puzzle else isometric(solution)
    return flowed([solid, *layers], PANEL_GAP)


def _layers(picture: Picture) -> list[Picture]:
    """Split a picture into a flat picture for each of its layers."""
    width, height = picture.shape[:2]
    return [
        Picture((width, height), picture.cells[start : start + width * height], picture.palette)
        for start in range(0, len(picture.cells), width * height)
    ]


def _cells(layer: Picture, is_solved: bool) -> Drawing:
    """Draw the cells of a flat picture on its background, without grid lines.

    In a solution, an undecided cell is one on which solutions differ, and it gets a question mark.
    In any other picture, a blank cell gets a cross.
    """
    width, height = layer.shape
    background = layer.palette[BLANK].rgb
    shapes: list[Primitive] = [Rect(0, 0, width, height, background)]
    doubts: list[Primitive] = []
    for y in range(height):
        row = layer.cells[y * width : (y + 1) * width]
        for colour, run in groupby(range(width), row.__getitem__):
            xs = list(run)
            if colour not in (BLANK, UNDECIDED):
                shapes += _run(xs, y, colour, layer.palette)
            elif colour == BLANK and not is_solved:
                for x in xs:
                    shapes += cross(x + 0.5, y + 0.5, CROSS_REACH, contrasting(background))
            elif colour == UNDECIDED and is_solved:
                for x in xs:
                    doubts += in_box(Number("?", DOUBT), Rect(x, y, 1, 1, DOUBT), NUMBER_SIZE)
    return Drawing(width, height, shapes + doubts)


def _run(xs: Sequence[int], y: int, ink: int, palette: Palette) -> list[Primitive]:
    """Draw a run of one ink in row `y`: as one rectangle, or cell by cell if the ink is split."""
    if not (split := split_ink(palette, ink)):
        return [Rect(xs[0], y, len(xs), 1, palette[ink].rgb)]
    shapes = (shape for x in xs for shape in split_cell(split, Rect(x, y, 1, 1, split.colour)))
    return [shape for shape in shapes if shape.fill != palette[BLANK].rgb]


def _clued_layer(
    puzzle: Puzzle,
    rows: _AxisBoxes,
    columns: _AxisBoxes,
    layer: int,
    cells: Drawing,
    type_size: float,
) -> Drawing:
    """Add grid lines and clues to one layer's drawn cells, with rows' clues on the left.

    The columns' clues go above. All the layers of a puzzle come out the same size.
    """
    width, height = puzzle.width, puzzle.height
    left, top = (max(clue[-1].distance for clue in clues) for clues in (rows, columns))
    shapes = list(placed(cells, left, top))
    for y, clue in enumerate(rows[layer * height : (layer + 1) * height]):
        for number, length, distance in clue:
            box = Rect(left - distance, top + y, length, 1, number.fill)
            shapes += with_caps(number, box, True, type_size)
            shapes.append(divider((box.x, box.y), (box.x, box.y + 1)))
    for x, clue in enumerate(columns[layer * width : (layer + 1) * width]):
        for number, length, distance in clue:
            box = Rect(left + x, top - distance, 1, length, number.fill)
            shapes += with_caps(number, box, False, type_size)
            shapes.append(divider((box.x, box.y), (box.x + 1, box.y)))
    shapes += _ruling(left, top, width, height, bold_colour(puzzle.palette))
    return Drawing(left + width, top + height, strokes_last(shapes))


def _boxes(puzzle: Puzzle, axis: int, type_size: float) -> _AxisBoxes:
    """Return the boxes for the clue of every row or of every column, each from the grid outward."""
    is_across = axis == 0
    clues, step = numbers.numbers_of(puzzle, axis), numbers.number_style(puzzle).least_step
    if is_across:
        step = numbers.step_across(clues, type_size, step)
    boxes = []
    for clue in clues:
        outward = clue[::-1]
        lengths = [numbers.room_for(number, step, is_across, type_size) for number in outward]
        distances = (fsum(lengths[: n + 1]) for n in range(len(lengths)))
        boxes.append(list(map(_ClueBox, outward, lengths, distances)))
    return boxes


def _pillar_table(puzzle: Puzzle, type_size: float) -> Drawing:
    """Draw a table that has each pillar's clue at its row and column, which are numbered."""
    pillars, style = numbers.numbers_of(puzzle, 2), numbers.number_style(puzzle)
    step = numbers.step_across(pillars, type_size, style.least_step)
    pitch = max(map(len, pillars)) * step + style.pillar_margin
    left, top = len(str(puzzle.height)) * DIGIT_WIDTH + 0.25, 1
    shapes: list[Primitive] = [
        centred(str(x + 1), Rect(left + x * pitch, 0, pitch, top, WHITE), GREY, type_size)
        for x in range(puzzle.width)
    ]
    for y in range(puzzle.height):
        shapes.append(centred(str(y + 1), Rect(0, top + y, left, 1, WHITE), GREY, type_size))
        for x in range(puzzle.width):
            clue = pillars[y * puzzle.width + x]
            start = left + x * pitch + (pitch - len(clue) * step) / 2
            edges = [start + index * step for index in range(len(clue) + 1)]
            for number, edge in zip(clue, edges, strict=False):
                shapes += in_box(number, Rect(edge, top + y, step, 1, number.fill), type_size)
            shapes += (divider((edge, top + y), (edge, top + y + 1)) for edge in edges)
    shapes += _ruling(left, top, puzzle.width, puzzle.height, BLACK, pitch)
    return Drawing(left + puzzle.width * pitch, top + puzzle.height, strokes_last(shapes))


def _ruling(
    left: float, top: float, columns: int, rows: int, bold: str, pitch: float = 1
) -> Iterator[Stroke]:
    """Yield the lines of a grid, which continue leftward and upward between its clues."""
    for column in range(columns + 1):
        x = left + column * pitch
        yield Stroke(x, 0, x, top + rows, *line_style(column, columns, bold))
    for y in range(rows + 1):
        yield Stroke(0, top + y, left + columns * pitch, top + y, *line_style(y, rows, bold))


def _captioned(caption: str, panel: Drawing, type_size: float) -> Drawing:
    """Return a panel with a caption above it, in the same type size as the clues.

    If the caption were smaller, it would decide how large a page must be to stay legible.
    """
    text = Text(0, type_size, caption, type_size, bold=True)
    width = max(panel.width, text_width(caption, type_size, True))
    return Drawing(width, CAPTION_HEIGHT + panel.height, [text, *placed(panel, 0, CAPTION_HEIGHT)])
