"""This module reads MagicaVoxel's .vox files: models, a scene that places them, and a palette.

In a file, x runs right, y away from the viewer and z up. Materials, cameras and notes are passed
over.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satgram.formats.vox.chunks import Chunk, damaged, version_and_chunks
from satgram.formats.vox.scene import Pose, Scene
from satgram.formats.vox.voxels import Voxels
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_MODEL_SIDE
from satgram.model.text import plural

ByteArray = NDArray[np.uint8]

_STEPS = (0xFF, 0xCC, 0x99, 0x66, 0x33, 0x00)
_RAMP = (0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11)
# The default palette has every mixture of the steps but black.
# Ramps of red, green, blue and grey follow those.
_DEFAULT_COLOURS = (
    *list(product(_STEPS, repeat=3))[:-1],
    *((level, 0, 0) for level in _RAMP),
    *((0, level, 0) for level in _RAMP),
    *((0, 0, level) for level in _RAMP),
    *((level, level, level) for level in _RAMP),
)


class _Model(NamedTuple):
    """A _Model holds one model of a .vox file. Each of its `cubes` is x, y, z and a colour."""

    size: tuple[int, ...]
    cubes: ByteArray


def read_voxels(data: bytes) -> Voxels:
    """Return all the cubes that a .vox file's scene shows, upright and cropped, with colours."""
    version, chunks = version_and_chunks(data)
    models = list(_models(chunks))
    scene = Scene(chunks, len(models))
    shown = [(models[one.model], one) for one in scene.poses if len(models[one.model].cubes)]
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
    """Yield the models among a file's chunks, and refuse one that is damaged or too large."""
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


def _assembled(shown: list[tuple[_Model, Pose]]) -> ByteArray:
    """Place models in one array of colours by x, y and z.

    Where they overlap, the later one wins.
    """
    corners = [pose.moved(end, model.size) for model, pose in shown for end in _corners(model)]
    by_axis = list(zip(*corners, strict=True))
    size = tuple(max(places) - min(places) + 1 for places in by_axis)
    if max(size) > MAX_MODEL_SIDE:
        raise _too_large(size)
    cells = np.zeros(size, np.uint8)
    for model, pose in shown:
        origin = pose.moved((0, 0, 0), model.size)
        places = tuple(
            sign * model.cubes[:, axis].astype(np.int16) + (start - min(all_places))
            for (axis, sign), start, all_places in zip(pose.turn, origin, by_axis, strict=True)
        )
        cells[places] = model.cubes[:, 3]
    return cells


def _corners(model: _Model) -> tuple[list[int], list[int]]:
    """Return the lowest and the highest corner of the box around a model's cubes."""
    return model.cubes[:, :3].min(0).tolist(), model.cubes[:, :3].max(0).tolist()


def _too_large(size: tuple[int, ...]) -> LimitError:
    wide, deep, high = size
    limit = f"the limit of {MAX_MODEL_SIDE} cubes a side"
    return LimitError(f"the model is {wide}x{high}x{deep}, over {limit}")


def _colours(chunks: list[Chunk]) -> tuple[str, ...]:
    """Return the 255 colours of a .vox file as #rrggbb, from its palette or the default one."""
    palette = next((chunk for chunk in chunks if chunk.name == "RGBA"), None)
    if palette is None:
        return tuple(f"#{bytes(levels).hex()}" for levels in _DEFAULT_COLOURS)
    return tuple(f"#{palette.take(4)[:3].hex()}" for _ in _DEFAULT_COLOURS)
