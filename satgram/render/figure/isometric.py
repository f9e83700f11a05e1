"""This module draws a 3D picture as a stack of cubes, seen from above one corner."""

from itertools import product
from math import sqrt
from typing import NamedTuple

from satgram.model.clue import BLANK
from satgram.model.palette import BLACK, channels
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.render.output.shapes import Drawing, Face

EDGE_WEIGHT = 0.04
SLATE = "#8c96a0"  # Slate replaces black, in which a cube's three sides would look alike.


class View(NamedTuple):
    """A View says how far a step along each axis of a solid moves a point on the page.

    A step in x goes right and down, a step in y goes left and down, and a step in z goes down.
    """

    x: tuple[float, float]
    y: tuple[float, float]
    z: float


ISOMETRIC = View((sqrt(3) / 2, 0.5), (sqrt(3) / 2, 0.5), 1)
# An object is easiest to recognise from its front.
NEARLY_FRONTAL = View((0.94, 0.12), (0.34, 0.32), 0.94)

# For each side of a cube that faces the viewer, this table gives the step to the cube that would
# hide it, how much light it gets, and its corners.
SIDES = (
    ((0, 0, -1), 1.3, ((0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0))),
    ((0, 1, 0), 1.0, ((0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1))),
    ((1, 0, 0), 0.7, ((1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1))),
)


def solid_of(solution: Picture, puzzle: Puzzle) -> Drawing:
    """Draw a 3D solution as its player sees it: the right way up, in the colours of any reveal."""
    if puzzle.reveal:
        solution = _in_colours_of(puzzle.reveal, solution)
    if puzzle.clue_kind.stands_upright:
        return isometric(_upright(solution), NEARLY_FRONTAL)
    return isometric(solution)


def _in_colours_of(reveal: Picture, solution: Picture) -> Picture:
    """Return a 3D solution whose cubes have the colours that the puzzle's reveal gives them.

    A cube that the reveal lacks keeps its own ink, which is added after the reveal's inks.
    """
    added = len(reveal.palette) - 1

    def colour_of(solved: int, revealed: int) -> int:
        if solved in (BLANK, UNDECIDED):
            return solved
        return solved + added if revealed in (BLANK, UNDECIDED) else revealed

    cells = bytes(map(colour_of, solution.cells, reveal.cells))
    return Picture(solution.shape, cells, (*reveal.palette, *solution.palette[1:]))


def _upright(picture: Picture) -> Picture:
    """Turn a 3D picture so that its top rows form the top layer and layer 1 faces the viewer."""
    width, height, depth = picture.shape
    starts = (width * (y + height * z) for y in range(height) for z in reversed(range(depth)))
    cells = b"".join(picture.cells[start : start + width] for start in starts)
    return Picture((width, depth, height), cells, picture.palette)


def isometric(picture: Picture, view: View = ISOMETRIC) -> Drawing:
    """Draw the filled cubes of a 3D picture, with edges one unit long and layer 1 on top."""
    width, height, depth = picture.shape
    places = product(range(depth), range(height), range(width))
    cubes = {
        (x, y, z): colour
        for (z, y, x), colour in zip(places, picture.cells, strict=True)
        if colour not in (BLANK, UNDECIDED)
    }
    inks = [SLATE if rgb == BLACK else rgb for _, rgb in picture.palette]

    def point(x: int, y: int, z: int) -> tuple[float, float]:
        return x * view.x[0] + (height - y) * view.y[0], x * view.x[1] + y * view.y[1] + z * view.z

    faces = []
    # Far cubes come first, so that near ones cover them.
    for x, y, z in sorted(cubes, key=lambda cube: cube[0] + cube[1] - cube[2]):
        ink = inks[cubes[x, y, z]]
        for (dx, dy, dz), light, corners in SIDES:
            if (x + dx, y + dy, z + dz) not in cubes:
                points = tuple(point(x + i, y + j, z + k) for i, j, k in corners)
                faces.append(Face(points, _lit(ink, light), _lit(ink, 0.35), EDGE_WEIGHT))
    return Drawing(point(width, 0, 0)[0], point(width, height, depth)[1], faces)


def _lit(rgb: str, light: float) -> str:
    """Return a colour moved toward black if `light` is below 1, or toward white if it is above."""
    levels = (
        level * light if light <= 1 else level + (255 - level) * (light - 1)
        for level in channels(rgb)
    )
    return "#" + bytes(map(round, levels)).hex()
