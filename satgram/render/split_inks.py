"""This module describes the inks that split a cell along a diagonal into two colours."""

from typing import NamedTuple

from satgram.model.clue import BLANK
from satgram.model.palette import Palette, lightness


class SplitInk(NamedTuple):
    """A SplitInk is drawn as a triangle of one `colour` on a square of the colour `behind`.

    Its `shape` is one of the characters ◢, ◣, ◤ and ◥.
    """

    shape: str
    colour: str
    behind: str


def split_ink(palette: Palette, colour: int) -> SplitInk | None:
    """Return the triangle and the two colours of a split ink, or None if the ink is whole.

    The triangle is the half that is not the background, or else the darker half.
    """
    if not (halves := palette[colour].halves):
        return None
    background = palette[BLANK].rgb
    left, diagonal, right = halves
    left_shape, right_shape = "◤◢" if diagonal == "/" else "◣◥"
    ways = SplitInk(left_shape, left, right), SplitInk(right_shape, right, left)
    return min(ways, key=lambda way: (way.colour == background, lightness(way.colour)))


def colours_of(palette: Palette) -> list[str]:
    """Return the RGB colours that a palette's inks use.

    Those of the whole inks come first. Then come any that only half a cell has, apart from the
    background.
    """
    whole = [ink.rgb for ink in palette[1:] if not ink.halves]
    in_halves = [rgb for ink in palette if ink.halves for rgb in ink.halves[::2]]
    known = {*whole, palette[0].rgb}
    return whole + [rgb for rgb in dict.fromkeys(in_halves) if rgb not in known]
