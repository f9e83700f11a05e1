"""This module draws a triddler so that each line is one unit wide, as a row of squares is.

A clue lies before the start of its line, so the clues of all three axes are read toward the grid.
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
from satgram.render.figure.numbers import DOUBT, TINT, Number, longest_label, numbers_of
from satgram.render.figure.ruling import bold_colour, border, divider, line_style, strokes_last
from satgram.render.output.font import DIGIT_HEIGHT, DIGIT_WIDTH
from satgram.render.output.shapes import (
    GREY,
    Drawing,
    Face,
    Primitive,
    Stroke,
    Text,
    cross,
    filled,
    placed,
)

EDGE = 2 / sqrt(3)
# The lines of each axis are read in these directions.
DIRECTIONS = ((1.0, 0.0), (-0.5, -sqrt(3) / 2), (-0.5, sqrt(3) / 2))
# Each corner of an arrow is a distance back from a clue, and one to the side. Without a shaft,
# the arrows of all three axes would look alike.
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

# An edge runs across a line, from the side of the previous line to that of the next.
_CrossEdge = tuple[Point, Point]


class _Stretch(NamedTuple):
    """A _Stretch holds the edges at which some consecutive cells of a line begin and end."""

    start: _CrossEdge
    end: _CrossEdge

    def corners(self) -> list[Point]:
        return [*self.start, *reversed(self.end)]


def clued_triddler(puzzle: Puzzle, picture: Picture, is_solved: bool, type_size: float) -> Drawing:
    """Draw a triddler's picture with its grid lines, and with each clue before its line.

    In a solution, undecided cells get a question mark. In any other picture, blank cells get a
    cross.
    """
    shapes = [*_cells(picture), *(_doubts(picture) if is_solved else _crosses(picture))]
    for axis, line_cells in enumerate(puzzle.geometry.line_cells):
        lines = [_stretch(puzzle.geometry, axis, cells) for cells in line_cells]
        numbers = numbers_of(puzzle, axis)
        step = EDGE + max(0, longest_label(numbers) - 2) * DIGIT_WIDTH * type_size
        for line, clue in zip(lines, _striped(numbers), strict=True):
            shapes += _clue(clue, line.start, axis, step, type_size)
        reaches = [step * len(clue) for clue in numbers]
        shapes += _ruling(lines, reaches, axis, bold_colour(puzzle.palette))
    return _cut_to_size(strokes_last(shapes))


def bare_triddler(solution: Picture, puzzle: Puzzle | None) -> Drawing:
    """Draw a triddler's solution in a frame, without clues. The puzzle makes no difference."""
    geometry = geometry_of(solution.shape)
    shapes = [*_cells(solution), *_doubts(solution)]
    for axis, lines in enumerate(geometry.line_cells):
        for side, cells in enumerate((lines[0], lines[-1])):
            start, end = _stretch(geometry, axis, cells)
            shapes.append(border(start[side], end[side]))
    return _cut_to_size(shapes)


def _cells(picture: Picture) -> Iterator[Face]:
    """Yield a triddler's background, and then one polygon for each run of an ink along a row."""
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
    """Yield a coloured triangle with a question mark for each undecided cell of a triddler."""
    for corners in _outlines_of(UNDECIDED, picture):
        yield filled(corners, DOUBT)
        yield _label("?", _middle(corners), BLACK, DOUBT_SIZE)


def _crosses(picture: Picture) -> Iterator[Stroke]:
    colour = contrasting(picture.palette[BLANK].rgb)
    for corners in _outlines_of(BLANK, picture):
        yield from cross(*_middle(corners), CROSS_REACH, colour)


def _striped(clues: Sequence[list[Number]]) -> Iterator[list[Number]]:
    """Yield the clues with every second one on white, which helps the eye to follow a line."""
    for index, clue in enumerate(clues):
        yield [n._replace(fill=WHITE) if index % 2 and n.fill == TINT else n for n in clue]


def _clue(
    numbers: Sequence[Number], entrance: _CrossEdge, axis: int, step: float, type_size: float
) -> Iterator[Primitive]:
    """Draw one clue of a triddler in boxes that continue its line backward from `entrance`.

    An arrow before the first box shows which way to read.
    """
    near = entrance
    for number in reversed(numbers):
        far = _back(near[0], axis, step), _back(near[1], axis, step)
        corners = _Stretch(far, near).corners()
        yield filled(corners, number.fill)
        yield _label(number.label, _middle(corners), contrasting(number.fill), type_size)
        yield divider(*far)
        near = far
    across, down = DIRECTIONS[axis]
    spine = ((_back(_middle(near), axis, back), side) for back, side in ARROW)
    yield filled([(x - side * down, y + side * across) for (x, y), side in spine], GREY)


def _ruling(
    lines: Sequence[_Stretch], reaches: Sequence[float], axis: int, bold: str
) -> Iterator[Stroke]:
    """Yield the strokes between the lines of one axis, extended as far as the clues beside them."""
    for number in range(len(lines) + 1):
        line, side = (lines[number], 0) if number < len(lines) else (lines[-1], 1)
        start = _back(line.start[side], axis, max(reaches[max(0, number - 1) : number + 1]))
        weight, colour = line_style(number, len(lines), bold)
        yield Stroke(*line.start[side], *line.end[side], weight, colour)
        # The boxes tile in two directions, and only a strong stroke shows which one the line takes.
        yield Stroke(*start, *line.start[side], max(weight, BETWEEN_CLUES), bold)


def _stretch(geometry: Geometry, axis: int, cells: Cells) -> _Stretch:
    """Return the edges at which a run of consecutive cells along an axis begins and ends."""
    across, down = DIRECTIONS[axis]

    def onward(point: Point) -> float:
        return point[0] * across + point[1] * down

    def sideways(point: Point) -> int:
        """Return a point's distance across the lines, rounded to a count of half units.

        Corners lie on grid lines, which are one unit apart, so the rounding loses nothing.
        """
        return round(2 * (point[1] * across - point[0] * down))

    corners = [*_outline(geometry, cells[0]), *_outline(geometry, cells[-1])]
    corners.sort(key=onward)
    before = min(map(sideways, corners))
    one = [corner for corner in corners if sideways(corner) == before]
    other = [corner for corner in corners if sideways(corner) != before]
    return _Stretch((one[0], other[0]), (one[-1], other[-1]))


def _outline(geometry: Geometry, cell: int) -> list[Point]:
    """Return the corners of a triddler's cell in the units of the figure."""
    return [(x * EDGE, y * EDGE) for x, y in geometry.outline(cell)]


def _outlines_of(colour: int, picture: Picture) -> Iterator[list[Point]]:
    """Yield the corners of each cell of a triddler that has the given colour."""
    geometry = geometry_of(picture.shape)
    for cell, its_colour in enumerate(picture.cells):
        if its_colour == colour and cell not in geometry.outside:
            yield _outline(geometry, cell)


def _back(point: Point, axis: int, distance: float) -> Point:
    """Return a point moved by `distance` against the direction in which an axis is read."""
    across, down = DIRECTIONS[axis]
    return point[0] - distance * across, point[1] - distance * down


def _middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _label(text: str, middle: Point, colour: str, size: float) -> Text:
    x, y = middle
    return Text(x, y + size * DIGIT_HEIGHT / 2, text, size, colour, bold=True, centred=True)


def _cut_to_size(shapes: Sequence[Primitive]) -> Drawing:
    """Return the shapes as a drawing that is just large enough for them.

    Only the polygons are measured, since every stroke and label lies on one of them.
    """
    corners = [corner for shape in shapes if isinstance(shape, Face) for corner in shape.corners]
    xs, ys = zip(*corners, strict=True)
    moved = placed(Drawing(0, 0, shapes), -min(xs), -min(ys))
    return Drawing(max(xs) - min(xs), max(ys) - min(ys), list(moved))
