"""Which geometry a shape has."""

from functools import lru_cache

from satgram.model.box import Box
from satgram.model.geometry import Geometry
from satgram.model.hexagon import Hexagon
from satgram.model.picture import Shape
from satgram.model.triddler import Triddler


@lru_cache(maxsize=16)
def geometry_of(shape: Shape) -> Geometry:
    return Triddler(shape) if isinstance(shape, Hexagon) else Box(shape)
