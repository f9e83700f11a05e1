"""This module loads whatever `make` is given, and turns an image or a goal into sketches."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from satgram.create.methods import method_of_clues
from satgram.create.request import Request
from satgram.create.sketch import Sketch, Sketches
from satgram.create.timing import finished_in_time
from satgram.formats import load, parse
from satgram.formats.source import is_model, unpacked
from satgram.formats.vox.voxels import Voxels
from satgram.images import image_in, is_pbm
from satgram.model.arrays import is_image
from satgram.model.clue_kind import PLAIN
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError, WrongTypeError
from satgram.model.limits import MAX_INKS
from satgram.model.picture import UNDECIDED, Picture, size_text
from satgram.model.pixels import flattened
from satgram.model.puzzle import Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

Content: TypeAlias = "Image | Puzzle | Voxels"  # A source is one of these, once it is loaded.

SVG_SIDE_IN_PIXELS = 800
UNKNOWN_IMAGE = (
    "this is not a PNG, JPEG, GIF, WebP, BMP, TIFF or SVG image, or its start is damaged; "
    "save it as a PNG"
)


def sketches_of(source: Image | Puzzle, request: Request, deadline: Deadline) -> Sketches:
    """Return the sketches of an image or of a puzzle's goal, at the size that was asked for.

    A goal that already has the wanted size, and no more inks, is left exactly as it is.
    """
    method = request.method
    # A puzzle that is already of the wanted kind does not take that kind's default size.
    if not (isinstance(source, Puzzle) and request.shape is None and method.is_kind_of(source)):
        request = request._replace(shape=method.shape_for(request.shape))
    if not isinstance(source, Puzzle):
        return _traced(source, request, deadline)
    assert source.goal
    # Glued triangles stay glued. Blots say nothing about the picture, and are chosen afresh.
    clue_kind = PLAIN if method_of_clues(source).hide else source.clue_kind
    goal = source.goal
    if request.allowed:
        from satgram.create.sources.recolouring import in_inks

        goal = in_inks(goal, request.allowed)
    sketch = Sketch(goal, clue_kind=clue_kind)
    has_few_inks = len(sketch.whole_colours) - 1 <= (request.colors or MAX_INKS)
    if request.keeps_the_size_of(source) and has_few_inks and request.threshold is None:
        return Sketches(iter([method.redraw(sketch, None, deadline)]), None, source.goal)
    if len(source.shape) > 2:
        raise SatgramError("a 3D picture cannot be resized or recoloured")
    image = image_of_goal(source, purpose="resized or recoloured")
    colors = request.colors or (source.inks if request.threshold is None else 1)
    request = request._replace(shape=request.shape or source.shape, colors=colors)
    return _traced(image, request, deadline)._replace(drawn=source.goal)


def _traced(image: Image, request: Request, deadline: Deadline) -> Sketches:
    """Return the sketches of an image. Only this step imports NumPy and the tracers."""
    from satgram.create.sources.images import sketches_of_image

    return sketches_of_image(image, request, deadline)


def image_of_goal(puzzle: Puzzle, purpose: str) -> Image:
    """Return a flat puzzle's goal with a pixel for each cell, or refuse one with triangles.

    The refusal says that such a picture cannot be what `purpose` names.
    """
    if puzzle.has_triangles or not puzzle.geometry.is_box:
        raise SatgramError(f"a picture with triangles cannot be {purpose}")
    assert puzzle.goal
    return puzzle.goal.to_image()


def lost_colours(drawn: Picture, made: Picture) -> tuple[str, ...]:
    """Return the inks of a drawing that no cell of the made picture shows any more.

    A lone ink is meant to turn black, so it does not count as lost.
    """
    before, after = _inks_used(drawn), _inks_used(made)
    if len(before) == len(after) == 1:
        return ()
    return tuple(sorted(before - after))


def _inks_used(picture: Picture) -> set[str]:
    inks = enumerate(picture.palette[1:], 1)
    return {ink.rgb for colour, ink in inks if colour in picture.cells and not ink.halves}


def loaded(source: Any, deadline: Deadline) -> Content:
    """Load a path, bytes, an image or an array as an image, a model or a puzzle with a goal."""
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

            return drawn(source, SVG_SIDE_IN_PIXELS, deadline)
        if not file and _is_unknown_image(source):
            raise SatgramError(UNKNOWN_IMAGE)
    return finished_in_time(lambda: _with_goal(source), deadline)


def cropped(content: Content, crop: Sequence[int]) -> Image:
    """Return the part of an image that `crop` gives as left, top, width and height in pixels.

    The pixels are those of the image as it is shown, after any turn that its file asks for.
    """
    if isinstance(content, Puzzle | Voxels):
        raise SatgramError("`crop` is for images, and this is a puzzle, a drawing or a model")
    left, top, width, height = crop
    upright, opacity = flattened(content)
    if left + width > upright.width or top + height > upright.height:
        size = size_text(upright.size)
        raise SatgramError(f"the `crop` reaches beyond the image, which is {size} pixels")
    box = left, top, left + width, top + height
    part = upright.crop(box)
    if opacity:
        part.putalpha(opacity.crop(box))
    part.format = content.format
    return part


def _is_svg(data: bytes) -> bool:
    top = data[:10_000].lstrip(b"\xef\xbb\xbf \t\r\n")
    return top.startswith(b"<") and (b"<svg" in top or b"<!DOCTYPE svg" in top)


def _is_unknown_image(data: bytes) -> bool:
    """Say whether a file looks like a PDF or a binary image, and so cannot hold a puzzle.

    Of the files that may hold a puzzle, only gzip and UTF-16 have two zero bytes in a row.
    """
    if data.startswith((b"%PDF", b"%!PS")):
        return True
    may_be_gzip_or_utf_16 = data.startswith((b"\x1f\x8b", b"\xff\xfe", b"\xfe\xff"))
    return b"\0\0" in data[:1024] and not may_be_gzip_or_utf_16


def _from_array(source: Any) -> Puzzle | Image:
    """Turn an array or a list of rows into a puzzle if it holds inks, or else into an image.

    Small whole numbers are inks. Other numbers are grey levels or RGB, up to 255 or up to 1.0.
    """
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
    """Return the one puzzle that a file or a picture holds, or refuse one without a whole goal."""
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
