"""This module cuts a sprite sheet into tiles, and makes a puzzle from each."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Unpack

from satgram.analysis.human.grading import Difficulty
from satgram.create.made import Made
from satgram.create.make import check_request, make
from satgram.create.methods import method_for
from satgram.create.sources.loading import cropped
from satgram.create.symmetry import Symmetry
from satgram.formats import load
from satgram.formats.table import StrPath
from satgram.images import image_in
from satgram.model.arrays import is_image
from satgram.model.errors import LimitError, SatgramError, WrongTypeError
from satgram.model.limits import MAX_INKS, check_shape
from satgram.model.palette import BLACK_AND_WHITE, WHITE, channels
from satgram.model.pencils import inks_of
from satgram.model.picture import Picture, Shape, shape_of, size_text
from satgram.model.pixels import exact_picture, flattened, has_clear_pixels
from satgram.sat.settings import Options, settings_from

if TYPE_CHECKING:
    from PIL.Image import Image

WHITE_PAPER = 0.25  # White is the background if it covers this share of the tiles' edges.


class Tile(NamedTuple):
    """A Tile holds a place on a sprite sheet, counted from 1, and its puzzle or why it has none."""

    row: int
    column: int
    made: Made | SatgramError


class _Sprite(NamedTuple):
    """A _Sprite holds the pixels of one tile, with an `opacity` of 0 on the sheet's background.

    If the sheet is opaque, `paper` is the colour of that background.
    """

    image: Image
    opacity: Image
    paper: str | None


def make_tiles(
    sheet: StrPath | bytes | Image,
    tile: int | Sequence[int],
    *,
    title: str = "",
    size: int | Sequence[int] | None = None,
    colors: int | None = None,
    keep: bool = False,
    difficulty: Difficulty | None = None,
    invert: bool = False,
    threshold: float | None = None,
    suggest: int = 0,
    lock: Picture | None = None,
    symmetry: Symmetry | None = None,
    kind: str | None = None,
    palette: str | Sequence[str] | None = None,
    crop: Sequence[int] | None = None,
    **options: Unpack[Options],
) -> Iterator[Tile]:
    """Yield a puzzle for each tile of a sprite sheet that is not empty, in reading order.

    `tile` is a side, or (width, height), in pixels. The sheet's background is blank, and by default
    every other colour is an ink. Each puzzle is called `title` with its row and column. `timeout`
    applies to each tile, `crop` to the sheet, and the other arguments are those of `make`.
    """
    settings_from(**options)  # This refuses wrong options once, and not for every tile.
    check_request(colors, keep, difficulty, invert, threshold, palette, crop)
    method = method_for(kind)
    sides = shape_of(tile)
    image = _image_of(sheet) if crop is None else cropped(_image_of(sheet), crop)
    sprites = _sprites(image, sides * 2 if len(sides) == 1 else sides)
    inks = 1 if invert or threshold is not None else colors
    if palette and colors is None:
        inks = len(inks_of(palette))
    make_from = partial(
        make,
        keep=keep,
        difficulty=difficulty,
        invert=invert,
        threshold=threshold,
        suggest=suggest,
        lock=lock,
        symmetry=symmetry,
        kind=kind,
        palette=palette,
        **options,
    )

    def made_of(sprite: _Sprite) -> Made:
        drawn = _as_drawn(sprite)
        own_inks = len(drawn.palette) - 1 if drawn else MAX_INKS + 1
        if drawn is None and inks is None:
            raise LimitError(f"it has over {MAX_INKS} colours; `colors` merges them")
        if drawn and size is None and threshold is None and own_inks <= (inks or MAX_INKS):
            picture = replace(drawn, palette=BLACK_AND_WHITE) if inks == 1 else drawn
            return replace(
                make_from(picture, colors=inks if palette else None), source=drawn.to_image()
            )
        cut_out = sprite.image.copy()
        cut_out.putalpha(sprite.opacity.point(lambda level: 255 * (level > 0)))
        wanted_size = method.size_of_tile(cut_out.size) if size is None else size
        return make_from(cut_out, size=wanted_size, colors=inks or max(2, own_inks))

    def tiles() -> Iterator[Tile]:
        for row, column, sprite in sprites:
            try:
                made = made_of(sprite)
            except SatgramError as error:
                yield Tile(row, column, error)
                continue
            name = tile_name(title, row, column)
            yield Tile(row, column, replace(made, puzzle=replace(made.puzzle, title=name)))

    return tiles()


def tile_name(sheet: str, row: int, column: int) -> str:
    return f"{sheet} r{row}c{column}".lstrip()


def _image_of(sheet: StrPath | bytes | Image) -> Image:
    """Return a sprite sheet as an image. Refuse a file whose colours may be inexact."""
    from satgram.formats.pictures.pixel_art import LOSSY_FORMATS

    if isinstance(sheet, str | os.PathLike):
        sheet = load(sheet)
    if not isinstance(sheet, bytes):
        if not is_image(sheet):
            raise WrongTypeError("the sheet", "a path, bytes or an image", sheet)
        return sheet.copy()
    image = image_in(sheet)
    if image is None or image.format in LOSSY_FORMATS:
        raise SatgramError("a sprite sheet is an image with exact colours, such as a PNG or a GIF")
    return image


def _sprites(sheet: Image, tile: Shape) -> Iterator[tuple[int, int, _Sprite]]:
    """Return an iterator over the row, column and pixels of each tile that is not empty.

    A bad sheet is refused at the call, and not at the first tile.
    """
    if len(tile) != 2:
        raise SatgramError("a `tile` has a width and a height")
    check_shape(tile)
    width, height = tile
    image, opacity = flattened(sheet)
    if image.width % width or image.height % height:
        raise SatgramError(
            f"the sheet is {size_text(image.size)} pixels, which is not a whole number of "
            f"{size_text(tile)} tiles; remove any margin or spacing"
        )
    paper = None
    if opacity is None or not has_clear_pixels(opacity):
        paper = _paper_of(image, tile)
        opacity = _where_not(paper, image)
    if not opacity.getbbox():
        raise SatgramError("every tile of the sheet is empty")

    def each() -> Iterator[tuple[int, int, _Sprite]]:
        for row, top in enumerate(range(0, image.height, height), 1):
            for column, left in enumerate(range(0, image.width, width), 1):
                box = (left, top, left + width, top + height)
                if (own_opacity := opacity.crop(box)).getbbox():
                    yield row, column, _Sprite(image.crop(box), own_opacity, paper)

    return each()


def _paper_of(image: Image, tile: Shape) -> str:
    """Return the background colour of an opaque sheet: the commonest along the tiles' edges.

    White wins with a smaller share, since bold drawings leave little of their paper.
    """
    import numpy as np

    width, height = tile
    pixels = np.asarray(image)
    edges = (
        pixels[::height],
        pixels[height - 1 :: height],
        pixels[:, ::width],
        pixels[:, width - 1 :: width],
    )
    numbers = np.concatenate([edge.reshape(-1, 3) @ (1 << 16, 1 << 8, 1) for edge in edges])
    if (numbers == 0xFFFFFF).mean() >= WHITE_PAPER:
        return WHITE
    colours, counts = np.unique(numbers, return_counts=True)
    return f"#{colours[counts.argmax()]:06x}"


def _where_not(rgb: str, image: Image) -> Image:
    """Return a mask that is 255 wherever the image does not have this colour."""
    import numpy as np
    from PIL.Image import fromarray

    differs = (np.asarray(image) != np.array(channels(rgb), np.uint8)).any(-1)
    return fromarray(differs).convert("L")


def _as_drawn(sprite: _Sprite) -> Picture | None:
    """Return a sprite as a picture with a cell for each pixel, or None if it has too many
    colours.
    """
    if sprite.paper:
        return exact_picture(sprite.image, None, sprite.paper)
    return exact_picture(sprite.image, sprite.opacity)
