"""A triddler as a drawing in which each line is one unit wide, as a row of squares is.

A clue lies before the start of its line, so all three families are read toward the grid.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from satgram.model.clue import BLANK
from satgram.model.geometry import Cells, Geometry, Point
from satgram.model.palette import BLACK, WHITE, contrasting
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.render.figure.numbers import DOUBT, TINT, Number, numbers_of
from satgram.render.figure.ruling import (
    BOLD,
    PALE,
    THIN,
    bold_colour,
    rules_last,
    weight_and_colour,
)
from satgram.render.output.font import DIGIT_HEIGHT, DIGIT_WIDTH
from satgram.render.output.shapes import (
    GREY,
    Drawing,
    Face,
    Primitive,
    Rule,
    Text,
    cross,
    filled,
    placed,
)

EDGE = 2 / sqrt(3)
DIRECTIONS = ((1.0, 0.0), (-0.5, -sqrt(3) / 2), (-0.5, sqrt(3) / 2))  # of reading, by axis
# Each corner is a distance back from a clue, and one to the side. Without a shaft, the arrows of
# all three families would look alike.
ARROW = (
    (0.14, 0),
    (0.4, 0.12),
    (0.4, 0.02),
    (0.68, 0.02),
    (0.68, -0.02),
    (0.4, -0.02),
    (0.4, -0.12),
)
BETWEEN_CLUES = 0.055
CROSS_REACH = 0.14
DOUBT_SIZE = 0.56

_Edge = tuple[Point, Point]  # across a line, from the previous line's side to the next one's


class _Stretch(NamedTuple):
    """Where some neighbouring cells of a line begin and end."""

    start: _Edge
    end: _Edge

    def corners(self) -> list[Point]:
        return [*self.start, *reversed(self.end)]


def clued_triddler(puzzle: Puzzle, picture: Picture, is_solved: bool, type_size: float) -> Drawing:
    """Undecided cells stand out in a solution, and blank ones are crossed in anything else."""
    shapes = [*_cells(picture), *(_doubts(picture) if is_solved else _crosses(picture))]
    for axis, clues in enumerate(puzzle.clues):
        lines = [_stretch(puzzle.geometry, axis, c) for c in puzzle.geometry.line_cells[axis]]
        numbers = [numbers_of(clue, puzzle) for clue in clues]
        digits = max(len(number.label) for clue in numbers for number in clue)
        step = EDGE + max(0, digits - 2) * DIGIT_WIDTH * type_size
        for line, clue in zip(lines, _striped(numbers), strict=True):
            shapes += _clue(clue, line.start, axis, step, type_size)
        reaches = [step * len(clue) for clue in numbers]
        shapes += _ruling(lines, reaches, axis, bold_colour(puzzle.palette))
    return _cut_to_size(rules_last(shapes))


def bare_triddler(solution: Picture) -> Drawing:
    """The picture in a frame."""
    geometry = geometry_of(solution.shape)
    shapes = [*_cells(solution), *_doubts(solution)]
    for axis, lines in enumerate(geometry.line_cells):
        for side, cells in enumerate((lines[0], lines[-1])):
            start, end = _stretch(geometry, axis, cells)
            shapes.append(Rule(*start[side], *end[side], BOLD, GREY))
    return _cut_to_size(shapes)


def _cells(picture: Picture) -> Iterator[Face]:
    """The background, and one face for each run of an ink along a row."""
    geometry = geometry_of(picture.shape)
    rows = geometry.line_cells[0]
    for row in rows:
        yield filled(_stretch(geometry, 0, row).corners(), picture.palette[BLANK].rgb)
    runs = [
        (ink, list(run)) for row in rows for ink, run in groupby(row, picture.cells.__getitem__)
    ]
    # A PDF shows no seams between faces of one colour that follow one another.
    for colour, run in sorted(runs):
        if colour not in (BLANK, UNDECIDED):
            yield filled(_stretch(geometry, 0, run).corners(), picture.palette[colour].rgb)


def _doubts(picture: Picture) -> Iterator[Primitive]:
    for corners in _outlines_of(UNDECIDED, picture):
        yield filled(corners, DOUBT)
        yield _label("?", _middle(corners), BLACK, DOUBT_SIZE)


def _crosses(picture: Picture) -> Iterator[Rule]:
    colour = contrasting(picture.palette[BLANK].rgb)
    for corners in _outlines_of(BLANK, picture):
        yield from cross(*_middle(corners), CROSS_REACH, colour)


def _striped(clues: Sequence[list[Number]]) -> Iterator[list[Number]]:
    """Every second clue goes without its tint, which helps the eye along the line."""
    for index, clue in enumerate(clues):
        yield [n._replace(fill=WHITE) if index % 2 and n.fill == TINT else n for n in clue]


def _clue(
    numbers: Sequence[Number], entrance: _Edge, axis: int, step: float, type_size: float
) -> Iterator[Primitive]:
    """Boxes that continue the line, and before them an arrow that shows the way to read."""
    near = entrance
    for number in reversed(numbers):
        far = _back(near[0], axis, step), _back(near[1], axis, step)
        corners = _Stretch(far, near).corners()
        yield filled(corners, number.fill)
        yield _label(number.label, _middle(corners), contrasting(number.fill), type_size)
        yield Rule(*far[0], *far[1], THIN, PALE)
        near = far
    across, down = DIRECTIONS[axis]
    spine = ((_back(_middle(near), axis, back), side) for back, side in ARROW)
    yield filled([(x - side * down, y + side * across) for (x, y), side in spine], GREY)


def _ruling(
    lines: Sequence[_Stretch], reaches: Sequence[float], axis: int, bold: str
) -> Iterator[Rule]:
    """The rules between the lines of a family, drawn on as far as the clue on either side."""
    for number in range(len(lines) + 1):
        line, side = (lines[number], 0) if number < len(lines) else (lines[-1], 1)
        start = _back(line.start[side], axis, max(reaches[max(0, number - 1) : number + 1]))
        weight, colour = weight_and_colour(number, len(lines), bold)
        yield Rule(*line.start[side], *line.end[side], weight, colour)
        # Boxes tile in two directions, and only a strong rule shows which is the line's.
        yield Rule(*start, *line.start[side], max(weight, BETWEEN_CLUES), bold)


def _stretch(geometry: Geometry, axis: int, cells: Cells) -> _Stretch:
    across, down = DIRECTIONS[axis]

    def onward(point: Point) -> float:
        return point[0] * across + point[1] * down

    def sideways(point: Point) -> int:
        """Corners lie on rules, which are one unit apart."""
        return round(2 * (point[1] * across - point[0] * down))

    corners = [*_outline(geometry, cells[0]), *_outline(geometry, cells[-1])]
    corners.sort(key=onward)
    before = min(map(sideways, corners))
    one = [corner for corner in corners if sideways(corner) == before]
    other = [corner for corner in corners if sideways(corner) != before]
    return _Stretch((one[0], other[0]), (one[-1], other[-1]))


def _outline(geometry: Geometry, cell: int) -> list[Point]:
    return [(x * EDGE, y * EDGE) for x, y in geometry.outline(cell)]


def _outlines_of(colour: int, picture: Picture) -> Iterator[list[Point]]:
    geometry = geometry_of(picture.shape)
    for cell, its_colour in enumerate(picture.cells):
        if its_colour == colour and cell not in geometry.outside:
            yield _outline(geometry, cell)


def _back(point: Point, axis: int, distance: float) -> Point:
    across, down = DIRECTIONS[axis]
    return point[0] - distance * across, point[1] - distance * down


def _middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _label(text: str, middle: Point, colour: str, size: float) -> Text:
    x, y = middle
    return Text(x, y + size * DIGIT_HEIGHT / 2, text, size, colour, bold=True, centred=True)


def _cut_to_size(shapes: Sequence[Primitive]) -> Drawing:
    """Every rule and label lies on some face."""
    corners = [corner for shape in shapes if isinstance(shape, Face) for corner in shape.corners]
    xs, ys = zip(*corners, strict=True)
    moved = placed(Drawing(0, 0, shapes), -min(xs), -min(ys))
    return Drawing(max(xs) - min(xs), max(ys) - min(ys), list(moved))
