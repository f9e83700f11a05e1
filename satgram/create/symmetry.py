"""This module names the symmetries that a picture may have, and finds a cell's mirror images."""

from typing import Literal

from satgram.model.errors import SatgramError
from satgram.model.geometry import along
from satgram.model.palette import Palette
from satgram.model.picture import UNDECIDED, Picture, Shape, size_text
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


def mirrors_of(picture: Picture) -> Flips:
    """Return the flips for the mirror symmetries that a picture already has."""
    # These are the lines of the surrounding box, even for a triddler.
    lines_by_axis = geometry_of(tuple(picture.shape)).line_cells

    def is_symmetric(axis: int) -> bool:
        mirrored = _mirrored_colours(picture.palette, axis)
        lines = (along(picture.cells, cells) for cells in lines_by_axis[axis])
        is_kept = all(line == line[::-1].translate(mirrored) for line in lines)
        return is_kept and has_symmetry(picture.shape, ((axis,),))

    axes = list(filter(is_symmetric, (0, 1)))
    return ((0,), (1,), (0, 1)) if len(axes) == 2 else tuple((axis,) for axis in axes)


def _mirrored_colours(palette: Palette, axis: int) -> bytes:
    """Return a table for `bytes.translate` that gives each colour's mirror image along an axis.

    A triangle whose mirror image is not among the inks becomes UNDECIDED.
    """
    colours = {rgb: colour for colour, (_, rgb) in enumerate(palette)}
    table = bytearray(range(256))
    for colour, swatch in enumerate(palette):
        if parts := swatch.halves:
            left, diagonal, right = parts if axis else parts[::-1]
            other_diagonal = "\\" if diagonal == "/" else "/"
            table[colour] = colours.get(left + other_diagonal + right, UNDECIDED)
    return bytes(table)


def flips_of(symmetry: str, shape: Shape) -> Flips:
    """Return the flips of a named symmetry. Refuse an unknown name, or a grid too lopsided
    for it.
    """
    if symmetry not in SYMMETRIES:
        raise SatgramError(f"`symmetry` is one of {', '.join(SYMMETRIES)}")
    if not has_symmetry(shape, SYMMETRIES[symmetry]):
        raise SatgramError(f"a {size_text(shape)} is too lopsided for the `symmetry` {symmetry}")
    return SYMMETRIES[symmetry]
