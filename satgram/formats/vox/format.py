"""MagicaVoxel's .vox files: models, a scene that places them, and a palette.

There x runs right, y away from the viewer and z up. Materials, cameras and notes are passed over.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satgram.formats.vox.chunks import Chunk, chunks_of, damaged, version_of
from satgram.formats.vox.scene import Placement, Scene
from satgram.formats.vox.voxels import Voxels
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_MODEL_SIDE
from satgram.model.text import plural

Bytes = NDArray[np.uint8]

_STEPS = (0xFF, 0xCC, 0x99, 0x66, 0x33, 0x00)
_RAMP = (0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11)
# Every mixture of the steps but black, and then ramps of red, green, blue and grey.
_DEFAULT_COLOURS = (
    *list(product(_STEPS, repeat=3))[:-1],
    *((level, 0, 0) for level in _RAMP),
    *((0, level, 0) for level in _RAMP),
    *((0, 0, level) for level in _RAMP),
    *((level, level, level) for level in _RAMP),
)


class _Model(NamedTuple):
    """Each of the `cubes` is x, y, z and a colour."""

    size: tuple[int, ...]
    cubes: Bytes


def read_voxels(data: bytes) -> Voxels:
    """All that the scene shows."""
    version, chunks = version_of(data), list(chunks_of(data))
    models = list(_models(chunks))
    scene = Scene(chunks, len(models))
    shown = [(models[one.model], one) for one in scene.placements if len(models[one.model].cubes)]
    if not shown:
        raise SatgramError("the model has no visible cubes")
    if sum(len(model.cubes) for model, _ in shown) > MAX_MODEL_SIDE**3:
        raise LimitError(f"the scene has more cubes than fit the limit of {MAX_MODEL_SIDE} a side")
    # In version 200 the earlier of two overlapping models wins, as in opengametools' ogt_vox.h.
    by_x_y_z = _assembled(shown[::-1] if version == 200 else shown)
    upright = by_x_y_z.transpose(1, 2, 0)[:, ::-1]
    warnings = (f"left out {plural(count, 'model')} {why}" for why, count in scene.left_out.items())
    return Voxels(upright, _colours(chunks), tuple(warnings))


def _models(chunks: list[Chunk]) -> Iterator[_Model]:
    sizes = [chunk for chunk in chunks if chunk.name == "SIZE"]
    contents = [chunk for chunk in chunks if chunk.name == "XYZI"]
    if len(sizes) != len(contents):
        raise damaged("each model needs a SIZE chunk and an XYZI chunk")
    for size_chunk, content in zip(sizes, contents, strict=True):
        size = tuple(size_chunk.number() for _ in "xyz")
        if max(size) > MAX_MODEL_SIDE:
            raise _too_large(size)
        cubes = np.frombuffer(content.take(4 * content.number()), np.uint8).reshape(-1, 4)
        if len(cubes) and (cubes[:, :3].max(0) >= size).any():
            raise damaged("a cube lies outside its model")
        yield _Model(size, cubes if cubes[:, 3].all() else cubes[cubes[:, 3] > 0])


def _assembled(shown: list[tuple[_Model, Placement]]) -> Bytes:
    """Where models overlap, the later one wins."""
    ends = [
        [placement.moved(corner.tolist(), model.size) for corner in _corners(model)]
        for model, placement in shown
    ]
    by_axis = list(zip(*(corner for corners in ends for corner in corners), strict=True))
    size = tuple(max(places) - min(places) + 1 for places in by_axis)
    if max(size) > MAX_MODEL_SIDE:
        raise _too_large(size)
    cells = np.zeros(size, np.uint8)
    for model, placement in shown:
        origin = placement.moved((0, 0, 0), model.size)
        places = tuple(
            sign * model.cubes[:, axis].astype(np.int16) + (start - min(all_places))
            for (axis, sign), start, all_places in zip(placement.turn, origin, by_axis, strict=True)
        )
        cells[places] = model.cubes[:, 3]
    return cells


def _corners(model: _Model) -> tuple[Bytes, Bytes]:
    return model.cubes[:, :3].min(0), model.cubes[:, :3].max(0)


def _too_large(size: tuple[int, ...]) -> LimitError:
    wide, deep, high = size
    return LimitError(
        f"the model is {wide}x{high}x{deep}, over the limit of {MAX_MODEL_SIDE} cubes a side"
    )


def _colours(chunks: list[Chunk]) -> tuple[str, ...]:
    palette = next((chunk for chunk in chunks if chunk.name == "RGBA"), None)
    if palette is None:
        return tuple(f"#{bytes(levels).hex()}" for levels in _DEFAULT_COLOURS)
    return tuple(f"#{palette.take(4)[:3].hex()}" for _ in _DEFAULT_COLOURS)
