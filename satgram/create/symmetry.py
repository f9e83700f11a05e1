"""A cell's neighbours and its mirror images."""

from collections.abc import Sequence
from math import prod
from typing import Literal

from satgram.model.errors import SatgramError
from satgram.model.picture import Shape, size_text
from satgram.model.shapes import geometry_of
from satgram.model.triddler import Triddler

# For each symmetry, the sets of axes whose flipping leaves the picture unchanged.
Flips = tuple[tuple[int, ...], ...]
SYMMETRIES: dict[str, Flips] = {
    "none": (),
    "mirror": ((0,),),
    "both": ((0,), (1,), (0, 1)),
    "rotate": ((0, 1),),
}
Symmetry = Literal["none", "mirror", "both", "rotate"]


def cells_inside(shape: Shape) -> Sequence[int]:
    cells, outside = range(prod(shape)), geometry_of(shape).outside
    return [cell for cell in cells if cell not in outside] if outside else cells


def neighbours(shape: Shape, cell: int) -> list[int]:
    """The cells that share an edge with it, or in 3D a face."""
    found = []
    step = 1
    for side in shape:
        position = cell // step % side
        if position > 0:
            found.append(cell - step)
        if position < side - 1:
            found.append(cell + step)
        step *= side
    # A plain tuple is a box. Asking for its geometry would slow the repair of every picture.
    if type(shape) is not tuple and isinstance(lattice := geometry_of(shape), Triddler):
        past_its_tip = cell - shape[0] if lattice.points_up(cell) else cell + shape[0]
        return [other for other in found if other != past_its_tip and other not in lattice.outside]
    return found


def mirror_images(shape: Shape, flips: Flips, cell: int) -> set[int]:
    """A cell, and where these flips take it."""
    if not flips:
        return {cell}
    width, height = shape[:2]
    shifts = (width - 1 - 2 * (cell % width), (height - 1 - 2 * (cell // width % height)) * width)
    return {cell, *(cell + sum(shifts[axis] for axis in axes) for axes in flips)}


def has_symmetry(shape: Shape, flips: Flips) -> bool:
    """Does the grid itself?"""
    outside = geometry_of(shape).outside
    return all(mirror_images(shape, flips, cell) <= outside for cell in outside)


def flips_of(symmetry: str, shape: Shape) -> Flips:
    if symmetry not in SYMMETRIES:
        raise SatgramError(f"`symmetry` is one of {', '.join(SYMMETRIES)}")
    if not has_symmetry(shape, SYMMETRIES[symmetry]):
        raise SatgramError(f"a {size_text(shape)} is too lopsided for the `symmetry` {symmetry}")
    return SYMMETRIES[symmetry]
