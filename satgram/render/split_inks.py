"""Inks that split a cell along a diagonal."""

from typing import NamedTuple

from satgram.model.palette import Palette, halves_of, lightness


class Split(NamedTuple):
    """A triangle of this shape and colour, on a square of the colour `behind`."""

    shape: str
    colour: str
    behind: str


def split_of(look: str, background: str) -> Split | None:
    """The triangle is the half that is not background, or else the darker. None if it is whole."""
    if not (parts := halves_of(look)):
        return None
    left, diagonal, right = parts
    left_shape, right_shape = "◤◢" if diagonal == "/" else "◣◥"
    ways = Split(left_shape, left, right), Split(right_shape, right, left)
    return min(ways, key=lambda way: (way.colour == background, lightness(way.colour)))


def colours_of(palette: Palette) -> list[str]:
    """That of each whole ink, and then any that only half a cell has, apart from the background."""
    whole = [look for _, look in palette[1:] if not halves_of(look)]
    in_halves = [rgb for _, look in palette for rgb in (halves_of(look) or ())[::2]]
    known = {*whole, palette[0].rgb}
    return whole + [rgb for rgb in dict.fromkeys(in_halves) if rgb not in known]
