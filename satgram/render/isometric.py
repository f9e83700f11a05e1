"""A 3D picture as a stack of cubes, seen from above one corner. Layer 1 is on top."""

from itertools import product
from math import sqrt

from satgram.model.clue import BLANK
from satgram.model.palette import BLACK, channels
from satgram.model.picture import UNDECIDED, Picture
from satgram.render.shapes import Drawing, Face

HALF_CUBE = sqrt(3) / 2
EDGE_WEIGHT = 0.04
SLATE = "#8c96a0"  # stands in for black, whose three sides would all look alike

# Each side that faces the viewer: the step to the cube that would hide it, how much light it
# gets, and its corners.
SIDES = (
    ((0, 0, -1), 1.3, ((0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0))),
    ((0, 1, 0), 1.0, ((0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1))),
    ((1, 0, 0), 0.7, ((1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1))),
)


def isometric(picture: Picture) -> Drawing:
    """The filled cubes, with edges one unit long."""
    width, height, depth = picture.shape
    places = product(range(depth), range(height), range(width))
    cubes = {
        (x, y, z): colour
        for (z, y, x), colour in zip(places, picture.cells, strict=True)
        if colour not in (BLANK, UNDECIDED)
    }
    inks = [SLATE if rgb == BLACK else rgb for _, rgb in picture.palette]
    faces = []
    # Far cubes come first, so that near ones cover them.
    for x, y, z in sorted(cubes, key=lambda cube: cube[0] + cube[1] - cube[2]):
        ink = inks[cubes[x, y, z]]
        for (dx, dy, dz), light, corners in SIDES:
            if (x + dx, y + dy, z + dz) not in cubes:
                points = tuple(
                    ((x + i - y - j + height) * HALF_CUBE, (x + i + y + j) / 2 + z + k)
                    for i, j, k in corners
                )
                faces.append(Face(points, _lit(ink, light), _lit(ink, 0.35), EDGE_WEIGHT))
    return Drawing((width + height) * HALF_CUBE, (width + height) / 2 + depth, faces)


def _lit(rgb: str, light: float) -> str:
    """The colour moved toward black for `light` below 1, and toward white above."""
    levels = (
        level * light if light <= 1 else level + (255 - level) * (light - 1)
        for level in channels(rgb)
    )
    return "#" + bytes(map(round, levels)).hex()
