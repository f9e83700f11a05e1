"""Puzzles and answers as drawings in which a cell is one unit square."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import fsum
from typing import NamedTuple

from satgram.model.clue import BLANK, Clue
from satgram.model.palette import BLACK, WHITE, contrasting, halves_of
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.render.figure.isometric import isometric, solid_of
from satgram.render.figure.numbers import (
    DOUBT,
    NUMBER_SIZE,
    Number,
    centred,
    in_box,
    least_step,
    numbers_of,
    room_for,
    step_across,
    with_caps,
)
from satgram.render.figure.ruling import (
    BOLD,
    PALE,
    THIN,
    bold_colour,
    rules_last,
    weight_and_colour,
)
from satgram.render.figure.split_cells import split_cell
from satgram.render.figure.triddlers import bare_triddler, clued_triddler
from satgram.render.output.font import DIGIT_WIDTH, text_width
from satgram.render.output.shapes import (
    GREY,
    Box,
    Drawing,
    Primitive,
    Rule,
    Text,
    cross,
    flowed,
    placed,
)
from satgram.render.split_inks import split_of

CAPTION_HEIGHT = 1.1
PANEL_GAP = 1
CROSS_REACH = 0.2


class _ClueBox(NamedTuple):
    number: Number
    length: float  # along its line
    distance: float  # of its far end from the grid


_Axis = list[list[_ClueBox]]


def puzzle_figure(
    puzzle: Puzzle, solution: Picture | None = None, type_size: float = NUMBER_SIZE
) -> Drawing:
    """The grid with its clues, holding the solution or else the given cells."""
    picture = solution or puzzle.given or puzzle.picture(bytes([UNDECIDED]) * puzzle.cell_count)
    if not puzzle.geometry.is_box:
        return clued_triddler(puzzle, picture, solution is not None, type_size)
    rows, columns = (_boxes(puzzle, axis, type_size) for axis in (0, 1))
    layers = [
        _clued_layer(
            puzzle,
            rows,
            columns,
            number,
            _solved(layer) if solution else _cells(layer, cross_blanks=True),
            type_size,
        )
        for number, layer in enumerate(_layers(picture))
    ]
    if len(puzzle.shape) == 2:
        return layers[0]
    panels = [
        _captioned(f"Layer {number}", layer, type_size) for number, layer in enumerate(layers, 1)
    ]
    panels.append(
        _captioned("Pillars, from layer 1 down", _pillar_table(puzzle, type_size), type_size)
    )
    if solution:
        where = puzzle.clue_kind.first_layer_words
        solid = solid_of(solution, puzzle)
        panels.append(_captioned(f"Solution, layer 1 {where}", solid, type_size))
    return flowed(panels, PANEL_GAP)


def answer_figure(solution: Picture, puzzle: Puzzle | None = None) -> Drawing:
    """The picture alone. In 3D the layers follow it, since the outside hides the inside."""
    if not geometry_of(solution.shape).is_box:
        return bare_triddler(solution)
    width, height = solution.shape[:2]
    layers = [
        Drawing(width, height, [*_solved(layer).shapes, *_frame(width, height)])
        for layer in _layers(solution)
    ]
    if len(solution.shape) == 2:
        return layers[0]
    return flowed([solid_of(solution, puzzle) if puzzle else isometric(solution), *layers], 1)


def has_slopes(drawn: Puzzle | Picture) -> bool:
    """Whether any cell is a triangle, or may hold one."""
    return not geometry_of(drawn.shape).is_box or any(halves_of(look) for _, look in drawn.palette)


def _layers(picture: Picture) -> list[Picture]:
    width, height = picture.shape[:2]
    return [
        Picture((width, height), picture.cells[start : start + width * height], picture.palette)
        for start in range(0, len(picture.cells), width * height)
    ]


def _cells(layer: Picture, cross_blanks: bool = False) -> Drawing:
    """The background, and one box for each run of an ink."""
    width, height = layer.shape
    background = layer.palette[BLANK].rgb
    shapes: list[Primitive] = [Box(0, 0, width, height, background)]
    for y in range(height):
        x = 0
        for colour, run in groupby(layer.cells[y * width : (y + 1) * width]):
            length = len(list(run))
            if colour not in (BLANK, UNDECIDED):
                shapes += _run(Box(x, y, length, 1, layer.palette[colour].rgb), background)
            elif colour == BLANK and cross_blanks:
                for left in range(x, x + length):
                    shapes += cross(left + 0.5, y + 0.5, CROSS_REACH, contrasting(background))
            x += length
    return Drawing(width, height, shapes)


def _run(box: Box, background: str) -> list[Primitive]:
    """The box's fill is an ink's look, which may split each of its cells."""
    if not (split := split_of(box.fill, background)):
        return [box]
    cells = (box._replace(x=box.x + offset, width=1) for offset in range(int(box.width)))
    shapes = (shape for cell in cells for shape in split_cell(split, cell))
    return [shape for shape in shapes if shape.fill != background]


def _solved(layer: Picture) -> Drawing:
    """Cells on which solutions differ stand out."""
    drawing = _cells(layer)
    shapes = list(drawing.shapes)
    for cell, colour in enumerate(layer.cells):
        if colour == UNDECIDED:
            y, x = divmod(cell, layer.shape[0])
            shapes += in_box(Number("?", DOUBT), Box(x, y, 1, 1, DOUBT), NUMBER_SIZE)
    return drawing._replace(shapes=shapes)


def _clued_layer(
    puzzle: Puzzle, rows: _Axis, columns: _Axis, layer: int, cells: Drawing, type_size: float
) -> Drawing:
    """Row clues to the left and column clues above. All layers come out the same size."""
    width, height = puzzle.width, puzzle.height
    left, top = (max(clue[-1].distance for clue in clues) for clues in (rows, columns))
    shapes = list(placed(cells, left, top))
    for y, clue in enumerate(rows[layer * height : (layer + 1) * height]):
        for number, length, distance in clue:
            box = Box(left - distance, top + y, length, 1, number.fill)
            shapes += (*with_caps(number, box, True, type_size), _divider(box.x, box.y, 0, 1))
    for x, clue in enumerate(columns[layer * width : (layer + 1) * width]):
        for number, length, distance in clue:
            box = Box(left + x, top - distance, 1, length, number.fill)
            shapes += (*with_caps(number, box, False, type_size), _divider(box.x, box.y, 1, 0))
    shapes += _ruling(left, top, width, height, bold_colour(puzzle.palette))
    return Drawing(left + width, top + height, rules_last(shapes))


def _boxes(puzzle: Puzzle, axis: int, type_size: float) -> _Axis:
    """Those of every row or of every column, each from the grid outward."""
    is_across = axis == 0
    least = least_step(puzzle)
    step = step_across(puzzle.clues[axis], type_size, least) if is_across else least
    clues = []
    for clue in puzzle.clues[axis]:
        numbers = numbers_of(clue, puzzle)[::-1]
        lengths = [room_for(number, step, is_across, type_size) for number in numbers]
        distances = (fsum(lengths[: n + 1]) for n in range(len(lengths)))
        clues.append(list(map(_ClueBox, numbers, lengths, distances)))
    return clues


def _pillar_table(puzzle: Puzzle, type_size: float) -> Drawing:
    """Each pillar's clue at its row and column, which are numbered along the edges."""
    pillars = puzzle.clues[2]
    step = step_across(pillars, type_size, least_step(puzzle))
    pitch = _most_blocks(pillars) * step + (0.5 if puzzle.clue_kind.tells_each_block else 0)
    left, top = len(str(puzzle.height)) * DIGIT_WIDTH + 0.25, 1
    shapes: list[Primitive] = []
    for x in range(puzzle.width):
        shapes.append(
            centred(str(x + 1), Box(left + x * pitch, 0, pitch, top, WHITE), GREY, type_size)
        )
    for y in range(puzzle.height):
        shapes.append(centred(str(y + 1), Box(0, top + y, left, 1, WHITE), GREY, type_size))
        for x in range(puzzle.width):
            numbers = numbers_of(pillars[y * puzzle.width + x], puzzle)
            start = left + x * pitch + (pitch - len(numbers) * step) / 2
            for index, number in enumerate(numbers):
                box = Box(start + index * step, top + y, step, 1, number.fill)
                shapes += in_box(number, box, type_size)
            shapes += (_divider(start + n * step, top + y, 0, 1) for n in range(len(numbers) + 1))
    shapes += _ruling(left, top, puzzle.width, puzzle.height, BLACK, pitch)
    return Drawing(left + puzzle.width * pitch, top + puzzle.height, rules_last(shapes))


def _most_blocks(clues: Sequence[Clue | None]) -> int:
    """An empty or hidden clue takes one box too."""
    return max(len(clue) if clue else 1 for clue in clues)


def _divider(x: float, y: float, across: float, down: float) -> Rule:
    return Rule(x, y, x + across, y + down, THIN, PALE)


def _ruling(
    left: float, top: float, columns: int, rows: int, bold: str, pitch: float = 1
) -> Iterator[Rule]:
    """A grid's lines, drawn on through the clues."""
    for x in range(columns + 1):
        yield Rule(
            left + x * pitch, 0, left + x * pitch, top + rows, *weight_and_colour(x, columns, bold)
        )
    for y in range(rows + 1):
        yield Rule(0, top + y, left + columns * pitch, top + y, *weight_and_colour(y, rows, bold))


def _frame(width: int, height: int) -> Iterator[Rule]:
    for y in (0, height):
        yield Rule(0, y, width, y, BOLD, GREY)
    for x in (0, width):
        yield Rule(x, 0, x, height, BOLD, GREY)


def _captioned(caption: str, panel: Drawing, type_size: float) -> Drawing:
    """In type smaller than the numbers, captions would decide how large a page must be."""
    text = Text(0, type_size, caption, type_size, bold=True)
    width = max(panel.width, text_width(caption, type_size, True))
    return Drawing(width, CAPTION_HEIGHT + panel.height, [text, *placed(panel, 0, CAPTION_HEIGHT)])
