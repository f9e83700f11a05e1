"""The picture on a cover: a puzzle that is not in the book, half solved, and a pencil."""

from collections.abc import Sequence
from dataclasses import replace
from math import cos, radians, sin
from statistics import mode

from satgram.model.blots import BLOTS, BLOTTED
from satgram.model.deadline import NEVER
from satgram.model.glued import BLACK_WITH_CAPS
from satgram.model.hexagon import Hexagon
from satgram.model.palette import BLACK
from satgram.model.picture import Picture, picture_from_rows
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.render.figure.numbers import TINT
from satgram.render.figure.puzzles import puzzle_figure
from satgram.render.output.shapes import Box, Drawing, Face, Primitive

# Drawn for this purpose: a cat, an owl and a rabbit. Their faces show when half is solved.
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
# For a book with no ordinary puzzle: a boat, whose letters are triangles, and a star.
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
BLOTTED_LINES = slice(4, None, 6)  # each picture keeps its one solution
PENCIL_AT = (8, 11)  # column and row: the first cell that is still to do
TRIDDLER_PENCIL_AT = (11, 8)
PENCIL_LENGTH, PENCIL_RADIUS, PENCIL_ANGLE = 8.6, 0.55, radians(20)


def half_solved(
    choice: int, solutions: Sequence[Picture], ink: str, tint: str, book: Sequence[Puzzle] = ()
) -> Drawing:
    """If the book holds every one of the pictures, the grid stays empty."""
    in_book = {(solution.shape, solution.cells) for solution in solutions}
    puzzles = puzzles_like(book)
    unused = [one for one in puzzles if one.goal and (one.shape, one.goal.cells) not in in_book]
    puzzle = _with_marks(unused[choice % len(unused)]) if unused else puzzles[0]
    figure = puzzle_figure(puzzle)
    fills = {BLACK: ink, TINT: tint}
    shapes = [
        shape._replace(fill=fills.get(shape.fill, shape.fill))
        if isinstance(shape, Box | Face)
        else shape
        for shape in figure.shapes
    ]
    if puzzle.geometry.is_box:
        x = figure.width - puzzle.width + PENCIL_AT[0] + 0.5
        y = figure.height - puzzle.height + PENCIL_AT[1] + 0.5
    else:
        x, y = 0.5 * figure.width, 0.64 * figure.height
    return figure._replace(shapes=[*shapes, *_pencil(x, y)])


def puzzles_like(book: Sequence[Puzzle]) -> list[Puzzle]:
    """Ordinary ones if the book has any, and otherwise some of its commonest kind."""
    ordinary = [Puzzle.from_picture(picture.split()) for picture in PICTURES]
    if not book or not all(puzzle.kinds for puzzle in book):
        return ordinary
    commonest = mode(puzzle.kinds for puzzle in book)
    model = next(puzzle for puzzle in book if puzzle.kinds == commonest)
    if not model.geometry.is_box:
        picture = picture_from_rows(TRIDDLER.split())
        return [puzzle_of(replace(picture, shape=Hexagon((TRIDDLER_SIDE,) * 6)), NEVER)]
    if model.clue_kind == BLOTS:
        return list(map(_with_blots, ordinary))
    if not model.has_triangles:
        return ordinary
    picture = picture_from_rows(WITH_TRIANGLES.split(), BLACK_WITH_CAPS)
    return [puzzle_of(picture, NEVER, kind=model.clue_kind)]


def _with_blots(puzzle: Puzzle) -> Puzzle:
    blotted = {
        line: (line.clue[0]._replace(length=BLOTTED), *line.clue[1:])
        for line in puzzle.lines[BLOTTED_LINES]
        if line.clue
    }
    return replace(puzzle, clue_kind=BLOTS).with_clues(blotted)


def _with_marks(puzzle: Puzzle) -> Puzzle:
    """Solved above the pencil and to its left. Crosses are only where the work is going on."""
    assert puzzle.goal
    column, row = PENCIL_AT if puzzle.geometry.is_box else TRIDDLER_PENCIL_AT

    def mark(cell: str, x: int, y: int) -> str:
        is_done = y < row or x < column - 3 * (y - row)
        return cell if is_done and (cell != "." or y >= row - 1) else "?"

    [rows] = puzzle.goal.layers()
    return puzzle.with_given(
        ["".join(mark(cell, x, y) for x, cell in enumerate(line)) for y, line in enumerate(rows)]
    )


def _pencil(x: float, y: float) -> list[Primitive]:
    """Its point is at (x, y), and it lies down to the right, over cells that are still to do."""
    across, down = cos(PENCIL_ANGLE), sin(PENCIL_ANGLE)

    def point(along: float, side: float) -> tuple[float, float]:
        return x + along * across - side * down, y + along * down + side * across

    def part(fill: str, *corners: tuple[float, float]) -> Face:
        """A corner is a distance from the point, and one from the axis in radii."""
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
