"""This module draws a cover's picture: a pencil, and a half-solved puzzle not in the book."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import cos, radians, sin
from statistics import mode

from satgram.model.blots import BLOTS, BLOTTED
from satgram.model.deadline import NEVER
from satgram.model.geometry import Point
from satgram.model.glued import BLACK_WITH_CAPS
from satgram.model.hexagon import Hexagon
from satgram.model.kinds import Kind
from satgram.model.palette import BLACK
from satgram.model.picture import Picture, picture_from_rows
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.render.figure.numbers import TINT
from satgram.render.figure.puzzles import puzzle_figure
from satgram.render.output.shapes import Drawing, Face, Primitive, Rect

# This cat, owl and rabbit were drawn for the cover. Their faces show when half is solved.
PICTURES = (
    """
    .#.......#.....
    .##.....##.....
    .###...###.....
    .#########.....
    ###########....
    ##..###..##....
    ##..###..##....
    #####.#####..##
    .###.#.###..###
    ..#######...##.
    ..########..##.
    .##########..##
    .###.#.####..##
    .###.#.########
    ####.#.#######.
    """,
    """
    .##.........##.
    .####.....####.
    ..###########..
    .##...###...##.
    .#.....#.....#.
    .#..##.#.##..#.
    .#..##.#.##..#.
    .##...###...##.
    .######.######.
    ###############
    ####.#.#.#.####
    ####.......####
    .####.#.#.####.
    ..###########..
    ....##...##....
    """,
    """
    ..###.....###..
    ..#.##...##.#..
    ..#.##...##.#..
    ..#.##...##.#..
    ..####...####..
    ...#########...
    ..###########..
    .###..###..###.
    .###..###..###.
    ###############
    ######...######
    #######.#######
    .####..#..####.
    ..###########..
    ....#######....
    """,
)
# A book with no ordinary puzzle may get this boat, whose letters are triangles, or this star.
WITH_TRIANGLES = """
    .......#b......
    ......d##b.....
    .....d#.##b....
    ....d##.###b...
    ...d###.####b..
    ..d####.#####b.
    .d#####.######b
    .......#.......
    q#############p
    .q##.##.##.##p.
    ..q#########p..
    ...............
    ..d##b...d##b..
    .d####b.d####b.
    ###############
"""
TRIDDLER = """
    ...........#...........
    ..........###..........
    .........#####.........
    ...#################...
    ....####..###..####....
    .....#############.....
    .....###.#####.###.....
    ....#####.....#####....
    ...#################...
    .........#####.........
    ..........###..........
    ...........#...........
"""
TRIDDLER_SIDE = 6
BLOTTED_LINES = slice(4, None, 6)  # With blots in these lines, each picture keeps its one solution.
SQUARES_PENCIL_CELL, TRIDDLER_PENCIL_CELL = (8, 11), (11, 8)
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
    pencil_cell, pencil_point = _PENCILS[puzzles[0].geometry.kind]
    puzzle = _with_marks(unused[choice % len(unused)], *pencil_cell) if unused else puzzles[0]
    figure = puzzle_figure(puzzle)
    fills = {BLACK: ink, TINT: tint}
    shapes = [
        shape._replace(fill=fills.get(shape.fill, shape.fill))
        if isinstance(shape, Rect | Face)
        else shape
        for shape in figure.shapes
    ]
    return figure._replace(shapes=[*shapes, *_pencil(*pencil_point(figure, puzzle))])


def puzzles_like(book: Sequence[Puzzle]) -> list[Puzzle]:
    """Return the puzzles from which a book's cover may choose its picture.

    They are ordinary if the book has any ordinary puzzle, and otherwise of its commonest kind, if
    there is a picture for that kind.
    """
    kinds = [puzzle.kinds for puzzle in book]
    if kinds and all(kinds):
        commonest = mode(kinds)
        for kind, examples_like in _EXAMPLES.items():
            if kind in commonest:
                return examples_like(book[kinds.index(commonest)])
    return _ordinary()


def _ordinary() -> list[Puzzle]:
    return [Puzzle.from_picture(picture.split()) for picture in PICTURES]


def _star(model: Puzzle) -> list[Puzzle]:
    """Return the one triddler that a cover can show."""
    picture = picture_from_rows(TRIDDLER.split())
    return [puzzle_of(replace(picture, shape=Hexagon((TRIDDLER_SIDE,) * 6)), NEVER)]


def _boat(model: Puzzle) -> list[Puzzle]:
    """Return a cover's puzzle with triangles, which are glued if the model's are.

    A model whose clues are glued, but which has no triangles, gets the ordinary puzzles.
    """
    picture = picture_from_rows(WITH_TRIANGLES.split(), BLACK_WITH_CAPS)
    return [puzzle_of(picture, NEVER, kind=model.clue_kind)] if model.has_triangles else _ordinary()


def _with_blots(puzzle: Puzzle) -> Puzzle:
    """Return a puzzle in which the first number of a few lines is replaced by a blot."""
    blotted = {
        line: (line.clue[0]._replace(length=BLOTTED), *line.clue[1:])
        for line in puzzle.lines[BLOTTED_LINES]
        if line.clue
    }
    return replace(puzzle, clue_kind=BLOTS).with_clues(blotted)


def _point_in_squares(figure: Drawing, puzzle: Puzzle) -> Point:
    """Return where the pencil's point lies on the figure of a cover's puzzle of squares."""
    column, row = SQUARES_PENCIL_CELL
    return figure.width - puzzle.width + column + 0.5, figure.height - puzzle.height + row + 0.5


def _point_in_triddler(figure: Drawing, puzzle: Puzzle) -> Point:
    """Return where the pencil's point lies on the figure of a cover's triddler."""
    return 0.5 * figure.width, 0.64 * figure.height


# Each function makes the puzzles for a cover, given one of the book's. Of a puzzle's several kinds,
# the first in this table decides, and a kind that is not listed gets the ordinary puzzles.
_EXAMPLES: dict[Kind, Callable[[Puzzle], list[Puzzle]]] = {
    Kind.TRIDDLER: _star,
    Kind.BLOTS: lambda _: list(map(_with_blots, _ordinary())),
    Kind.TRIANGLES: _boat,
    Kind.GLUED: _boat,
}
# For each kind of geometry, this table gives the column and row of the first cell that is still
# to do, and the function that finds the pencil's point on the figure.
_PENCILS = {
    None: (SQUARES_PENCIL_CELL, _point_in_squares),
    Kind.TRIDDLER: (TRIDDLER_PENCIL_CELL, _point_in_triddler),
}


def _with_marks(puzzle: Puzzle, column: int, row: int) -> Puzzle:
    """Return a puzzle that is solved above the pencil's row, and to the left of its column.

    Blank cells are crossed only from the row above the pencil down, where the work is going on.
    """
    assert puzzle.goal

    def mark(cell: str, x: int, y: int) -> str:
        is_done = y < row or x < column - 3 * (y - row)
        return cell if is_done and (cell != "." or y >= row - 1) else "?"

    [rows] = puzzle.goal.layers()
    return puzzle.with_given(
        ["".join(mark(cell, x, y) for x, cell in enumerate(line)) for y, line in enumerate(rows)]
    )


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
