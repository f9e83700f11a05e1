"""The picture on a cover: a puzzle that is not in the book, half solved, and a pencil."""

from collections.abc import Sequence
from math import cos, radians, sin

from satgram.model.palette import BLACK
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.render.figures import puzzle_figure
from satgram.render.numbers import TINT
from satgram.render.shapes import Box, Drawing, Face, Primitive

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
PENCIL_AT = (8, 11)  # column and row: the first cell that is still to do
PENCIL_LENGTH, PENCIL_RADIUS, PENCIL_ANGLE = 8.6, 0.55, radians(20)


def half_solved(choice: int, solutions: Sequence[Picture], ink: str, tint: str) -> Drawing:
    """If the book holds every one of the pictures, the grid stays empty."""
    in_book = {(solution.shape, solution.cells) for solution in solutions}
    puzzles = [Puzzle.from_picture(picture.split()) for picture in PICTURES]
    unused = [one for one in puzzles if one.goal and (one.shape, one.goal.cells) not in in_book]
    puzzle = _with_marks(unused[choice % len(unused)]) if unused else puzzles[0]
    figure = puzzle_figure(puzzle)
    fills = {BLACK: ink, TINT: tint}
    shapes = [
        shape._replace(fill=fills.get(shape.fill, shape.fill)) if isinstance(shape, Box) else shape
        for shape in figure.shapes
    ]
    x = figure.width - puzzle.width + PENCIL_AT[0] + 0.5
    y = figure.height - puzzle.height + PENCIL_AT[1] + 0.5
    return figure._replace(shapes=[*shapes, *_pencil(x, y)])


def _with_marks(puzzle: Puzzle) -> Puzzle:
    """Solved above the pencil and to its left. Crosses are only where the work is going on."""
    assert puzzle.goal
    column, row = PENCIL_AT

    def mark(cell: str, x: int, y: int) -> str:
        is_done = y < row or x < column - 3 * (y - row)
        return cell if is_done and (cell == "#" or y >= row - 1) else "?"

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
