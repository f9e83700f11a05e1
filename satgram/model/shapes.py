"""This module chooses the geometry that a shape has."""

from functools import lru_cache

from satgram.model.box import Box
from satgram.model.geometry import Geometry
from satgram.model.hexagon import Hexagon
from satgram.model.picture import Shape


@lru_cache(maxsize=16)
def geometry_of(shape: Shape) -> Geometry:
    if not isinstance(shape, Hexagon):
        return Box(shape)
    from satgram.model.triddler import Triddler

    return Triddler(shape)
