"""This module gives a drawing, whose cells are already decided, the inks that a caller allows."""

from satgram.create.tracing.colours import nearest_inks
from satgram.model.errors import SatgramError
from satgram.model.palette import WHITE, palette_of
from satgram.model.pencils import Inks
from satgram.model.picture import Picture


def in_inks(picture: Picture, allowed: Inks) -> Picture:
    """Return a picture on white in which each ink has become the nearest that is allowed.

    White becomes paper.
    """
    if len(picture.palette) < 2:
        return picture
    if any(swatch.halves for swatch in picture.palette):
        raise SatgramError("a picture with triangles cannot be given a `palette`")
    own = [swatch.rgb for swatch in picture.palette[1:]]
    stand_ins = nearest_inks(own, [WHITE, *allowed])
    if set(stand_ins) == {WHITE}:
        stand_ins = nearest_inks(own, allowed)
    colours = list(dict.fromkeys([WHITE, *stand_ins]))
    table = bytes([0, *map(colours.index, stand_ins)]).ljust(256)
    return Picture(picture.shape, picture.cells.translate(table), palette_of(colours[1:]))
