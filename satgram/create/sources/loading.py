"""Whatever `make` is given, as sketches."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from satgram.create.methods import Method
from satgram.create.sketch import Sketch
from satgram.create.timing import finished_in_time
from satgram.formats import load, parse
from satgram.formats.source import is_model, unpacked
from satgram.formats.vox.voxels import Voxels
from satgram.images import image_in, is_pbm
from satgram.model.arrays import is_image
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError, WrongTypeError
from satgram.model.glued import GLUED
from satgram.model.limits import MAX_INKS
from satgram.model.palette import halves_of
from satgram.model.picture import UNDECIDED, Picture, Shape
from satgram.model.puzzle import Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

SVG_SIDE = 800  # pixels
UNKNOWN_IMAGE = (
    "this is not a PNG, JPEG, GIF, WebP, BMP, TIFF or SVG image, or its start is damaged; "
    "save it as a PNG"
)


class Source(NamedTuple):
    """`sketches` begins with the best. They come from an `image`, or from a `puzzle`'s goal.

    `drawn` is the source cell for cell, if it has cells and exact colours.
    """

    sketches: Iterator[Sketch]
    image: Image | None = None
    puzzle: Puzzle | None = None
    drawn: Picture | None = None


def opened(
    source: Image | Puzzle,
    size: Shape | None,
    colors: int | None,
    threshold: float | None,
    method: Method,
    deadline: Deadline,
) -> Source:
    """A picture that already has the wanted size, and no more inks, is left exactly as it is."""
    puzzle = source if isinstance(source, Puzzle) else None
    keeps_its_grid = puzzle and size is None and not puzzle.geometry.is_box
    size = None if keeps_its_grid else method.shape_for(size)
    if isinstance(source, Puzzle):
        puzzle = source
        assert puzzle.goal
        same_size = size in (None, puzzle.shape, puzzle.shape[:1])
        sketch = _sketch_of(puzzle)
        if (
            same_size
            and len(sketch.whole_colours) - 1 <= (colors or MAX_INKS)
            and threshold is None
        ):
            redrawn = method.redraw(sketch, None, deadline)
            return Source(iter([redrawn]), puzzle=puzzle, drawn=puzzle.goal)
        if len(puzzle.shape) > 2:
            raise SatgramError("a 3D picture cannot be resized or recoloured")
        if puzzle.has_triangles or not puzzle.geometry.is_box:
            raise SatgramError("a picture with triangles cannot be resized or recoloured")
        source, size = puzzle.goal.to_image(), size or puzzle.shape
        colors = colors or (puzzle.inks if threshold is None else 1)
    from satgram.create.sources.images import sketches_of

    sketches, image, art = sketches_of(source, size, colors or 1, threshold, deadline, method)
    return Source(sketches, image, puzzle, puzzle.goal if puzzle else art)


def _sketch_of(puzzle: Puzzle) -> Sketch:
    """Glued triangles stay glued. Blots say nothing about the picture, and are chosen afresh."""
    assert puzzle.goal
    return (
        Sketch(puzzle.goal, clue_kind=GLUED) if puzzle.clue_kind.has_caps else Sketch(puzzle.goal)
    )


def lost_colours(drawn: Picture, made: Picture) -> tuple[str, ...]:
    """The inks of a drawing that no cell shows any more. A lone ink is meant to turn black."""
    before, after = _inks_used(drawn), _inks_used(made)
    if len(before) == len(after) == 1:
        return ()
    return tuple(sorted(before - after))


def _inks_used(picture: Picture) -> set[str]:
    inks = enumerate(picture.palette[1:], 1)
    return {look for colour, (_, look) in inks if colour in picture.cells and not halves_of(look)}


def loaded(source: Any, deadline: Deadline) -> Image | Puzzle | Voxels:
    if is_image(source):
        image: Image = source.copy()
        image.format = source.format
        return image
    if isinstance(source, str | os.PathLike):
        source = load(source)
    if not isinstance(source, bytes | Picture | Puzzle):
        return finished_in_time(lambda: _from_array(source), deadline)
    if isinstance(source, bytes):
        if is_model(content := unpacked(source)):
            from satgram.formats.vox.format import read_voxels

            return finished_in_time(partial(read_voxels, content), deadline)
        # A PBM file is a puzzle format too, and keeps its size.
        file = image_in(source)
        if file and not is_pbm(file):
            return file
        if _is_svg(source):
            from satgram.create.sources.svg import drawn

            return drawn(source, SVG_SIDE, deadline)
        if not file and _is_unknown_image(source):
            raise SatgramError(UNKNOWN_IMAGE)
    return finished_in_time(lambda: _with_goal(source), deadline)


def _is_svg(data: bytes) -> bool:
    top = data[:10_000].lstrip(b"\xef\xbb\xbf \t\r\n")
    return top.startswith(b"<") and (b"<svg" in top or b"<!DOCTYPE svg" in top)


def _is_unknown_image(data: bytes) -> bool:
    """Of the files that may hold a puzzle, only gzip and UTF-16 have two zero bytes in a row."""
    if data.startswith((b"%PDF", b"%!PS")):
        return True
    may_be_gzip_or_utf_16 = data.startswith((b"\x1f\x8b", b"\xff\xfe", b"\xfe\xff"))
    return b"\0\0" in data[:1024] and not may_be_gzip_or_utf_16


def _from_array(source: Any) -> Puzzle | Image:
    """Small whole numbers are inks. Others are grey levels or RGB, up to 255 or up to 1.0."""
    import numpy as np
    from PIL.Image import fromarray

    if not isinstance(source, np.ndarray | list | tuple):
        raise WrongTypeError("the source", "a path, bytes, an image, an array or a picture", source)
    if not isinstance(source, np.ndarray) or source.dtype.kind not in "iuf" or not source.size:
        return Puzzle.from_picture(source)
    fractional = bool((source % 1).any())
    if source.max() <= MAX_INKS and not fractional:
        return Puzzle.from_picture(source)
    if source.ndim != 2 and source.shape[2:] not in ((3,), (4,)):
        raise SatgramError(f"an array of shape {source.shape} is not grey, RGB or RGBA")
    levels = source * 255 if source.max() <= 1 else source
    return fromarray(np.nan_to_num(levels).clip(0, 255).astype(np.uint8))


def _with_goal(source: bytes | Picture | Puzzle) -> Puzzle:
    if isinstance(source, bytes):
        source, *others = parse(source)
        if others:
            raise SatgramError("there are several puzzles; pick one by its `index`")
    if isinstance(source, Picture):
        return Puzzle.from_picture(source)
    if source.goal is None or UNDECIDED in source.goal.cells:
        remedy = "`solve` can find one, and save it as .json"
        raise SatgramError(f"this puzzle has no goal picture; {remedy}")
    return source
