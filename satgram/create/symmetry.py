"""This module names the symmetries that a picture may have, and finds a cell's mirror images."""

from typing import Literal

from satgram.model.errors import SatgramError
from satgram.model.picture import Shape, size_text
from satgram.model.shapes import geometry_of

# Flips lists the sets of axes whose flipping leaves a picture unchanged.
Flips = tuple[tuple[int, ...], ...]
SYMMETRIES: dict[str, Flips] = {
    "none": (),
    "mirror": ((0,),),
    "both": ((0,), (1,), (0, 1)),
    "rotate": ((0, 1),),
}
Symmetry = Literal["none", "mirror", "both", "rotate"]


def mirror_images(shape: Shape, flips: Flips, cell: int) -> set[int]:
    """Return a cell together with every cell to which these flips take it."""
    if not flips:
        return {cell}
    width, height = shape[:2]
    shifts = (width - 1 - 2 * (cell % width), (height - 1 - 2 * (cell // width % height)) * width)
    return {cell, *(cell + sum(shifts[axis] for axis in axes) for axes in flips)}


def has_symmetry(shape: Shape, flips: Flips) -> bool:
    """Say whether these flips map the grid's own outline onto itself, as they always do a box's."""
    outside = geometry_of(shape).outside
    return all(mirror_images(shape, flips, cell) <= outside for cell in outside)


def flips_of(symmetry: str, shape: Shape) -> Flips:
    """Return the flips of a named symmetry. Refuse an unknown name, or a grid too lopsided
    for it.
    """
    if symmetry not in SYMMETRIES:
        raise SatgramError(f"`symmetry` is one of {', '.join(SYMMETRIES)}")
    if not has_symmetry(shape, SYMMETRIES[symmetry]):
        raise SatgramError(f"a {size_text(shape)} is too lopsided for the `symmetry` {symmetry}")
    return SYMMETRIES[symmetry]
