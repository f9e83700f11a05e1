"""This module draws a cover's picture: a pencil, and a half-solved puzzle not in the book."""

from collections.abc import Sequence
from math import cos, radians, sin

from satgram.model.clue import BLANK
from satgram.model.geometry import Point
from satgram.model.palette import BLACK
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.render.book.cover_puzzles import puzzles_like
from satgram.render.book.sections import has_colour
from satgram.render.figure.numbers import TINT
from satgram.render.figure.puzzles import puzzle_figure
from satgram.render.output.shapes import Drawing, Face, Primitive, Rect

# The first cell that is still to do lies at these shares of the grid's width and height.
DONE_ACROSS, DONE_DOWN = 0.54, 0.74
PENCIL_LENGTH, PENCIL_RADIUS, PENCIL_ANGLE = 8.6, 0.55, radians(20)


def half_solved(
    choice: int, solutions: Sequence[Picture], ink: str, tint: str, book: Sequence[Puzzle] = ()
) -> Drawing:
    """Draw a half-solved puzzle and a pencil for a cover, in the colours `ink` and `tint`.

    The puzzle resembles those of the `book`, and `choice` picks it from the pictures that are not
    among the `solutions`. If the book holds every one of the pictures, the grid stays empty.
    """
    in_book = {(solution.shape, solution.cells) for solution in solutions}
    puzzles = puzzles_like(book)
    unused = [one for one in puzzles if one.goal and (one.shape, one.goal.cells) not in in_book]
    puzzle = _with_marks(unused[choice % len(unused)]) if unused else puzzles[0]
    figure = puzzle_figure(puzzle)
    fills = {TINT: tint} if has_colour([puzzle]) else {BLACK: ink, TINT: tint}
    shapes = [
        shape._replace(fill=fills.get(shape.fill, shape.fill))
        if isinstance(shape, Rect | Face)
        else shape
        for shape in figure.shapes
    ]
    return figure._replace(shapes=[*shapes, *_pencil(*_pencil_point(figure, puzzle))])


def _next_cell(puzzle: Puzzle) -> tuple[int, int]:
    """Return the column and the row of the first cell that is still to do.

    The rows of a solid are counted through all its layers.
    """
    return int(DONE_ACROSS * puzzle.width), int(DONE_DOWN * puzzle.cell_count / puzzle.width)


def _pencil_point(figure: Drawing, puzzle: Puzzle) -> Point:
    """Return where the pencil's point lies on the figure of a cover's puzzle."""
    if len(puzzle.shape) > 2 or not puzzle.geometry.is_box:
        return min(0.5 * figure.width, figure.width - PENCIL_LENGTH), 0.64 * figure.height
    column, row = _next_cell(puzzle)
    return figure.width - puzzle.width + column + 0.5, figure.height - puzzle.height + row + 0.5


def _with_marks(puzzle: Puzzle) -> Puzzle:
    """Return a puzzle that is solved above the pencil's row, and to the left of its column.

    Blank cells are crossed only from the row above the pencil down, where the work is going on.
    """
    assert puzzle.goal
    column, row = _next_cell(puzzle)

    def mark(cell: int, colour: int) -> int:
        y, x = divmod(cell, puzzle.width)
        is_done = y < row or x < column - 3 * (y - row)
        return colour if is_done and (colour != BLANK or y >= row - 1) else UNDECIDED

    marks = bytes(mark(cell, colour) for cell, colour in enumerate(puzzle.goal.cells))
    return puzzle.with_given(puzzle.goal.with_cells(marks))


def _pencil(x: float, y: float) -> list[Primitive]:
    """Draw a pencil whose point is at (x, y).

    It lies down to the right, over cells that are still to do.
    """
    across, down = cos(PENCIL_ANGLE), sin(PENCIL_ANGLE)

    def point(along: float, side: float) -> Point:
        return x + along * across - side * down, y + along * down + side * across

    def part(fill: str, *corners: tuple[float, float]) -> Face:
        """Return one polygon of the pencil.

        Each corner is a distance from the point, and a distance from the axis in radii.
        """
        points = tuple(point(along, side * PENCIL_RADIUS) for along, side in corners)
        return Face(points, fill, "#2b2b2b", 0.06)

    def band(fill: str, start: float, end: float, half: float = 1) -> Face:
        return part(fill, (start, -half), (end, -half), (end, half), (start, half))

    wood, collar, rubber = 1.7, PENCIL_LENGTH - 1.5, PENCIL_LENGTH - 0.9
    return [
        part("#f3d2a2", (0, 0), (wood, -1), (wood, 1)),
        part("#2b2b2b", (0, 0), (wood / 3, -1 / 3), (wood / 3, 1 / 3)),
        band("#f5a300", wood, collar),
        band("#ffc933", wood, collar, 0.36),
        band("#c4c4c4", collar, rubber),
        band("#f08080", rubber, PENCIL_LENGTH),
    ]
