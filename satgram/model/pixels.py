"""This module turns Pillow's images into plain RGB, and into pictures of a pixel to a cell."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from math import dist
from typing import TYPE_CHECKING

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_IMAGE_PIXELS, MAX_INKS, check_shape
from satgram.model.palette import (
    SPARE_SYMBOLS,
    WHITE,
    channels,
    contrasting,
    lightness,
    palette_from_map,
    spare_hues,
)
from satgram.model.picture import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

BAND_HEIGHT = 256  # A huge image is worked on in bands of rows, and never copied whole.
# These may stand for transparency, best first. They are light, so that black lines show on them.
BACKGROUNDS = (WHITE, "#b4c8e1", "#dcc8a0", "#aad7b4", "#d7b4dc")
DISTINCT_ENOUGH = 48  # This is a distance in RGB.
_CLEAR = 255  # No image of few enough colours uses this index.


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Turn any error that Pillow raises within a block into one of ours.

    Its decoders raise nearly every type of error.
    """
    from PIL.Image import DecompressionBombError

    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except DecompressionBombError:
        raise LimitError(f"the image is over the limit of {MAX_IMAGE_PIXELS:,} pixels") from None
    except (SatgramError, MemoryError):
        raise
    except Exception as error:
        raise SatgramError(f"the image is damaged: {error}") from None


def on_white(image: Image) -> Image:
    """Return an image upright and in RGB, with white behind whatever is transparent.

    The `image` that is passed in cannot be used afterwards.
    """
    return flattened(image, with_opacity=False)[0]


def flattened(image: Image, *, with_opacity: bool = True) -> tuple[Image, Image | None]:
    """Return an image upright and in RGB on white, with the opacity of its pixels if it had any."""
    from PIL import Image

    with reporting_damage():
        image.load()
        turn = _turn_to_upright(image)
        if image.mode == "RGB" and not image.has_transparency_data:
            paper, opacity = image, None
        else:
            paper, opacity = _pasted_on_white(image, with_opacity)
            image.close()
    if turn is None:
        return paper, opacity
    upright = Image.Transpose(turn)
    paper = paper.transpose(upright)
    paper.info.clear()  # Otherwise it would be turned again.
    return paper, opacity and opacity.transpose(upright)


def _pasted_on_white(image: Image, with_opacity: bool) -> tuple[Image, Image | None]:
    from PIL import Image

    paper = Image.new("RGB", image.size, "white")
    is_transparent = image.has_transparency_data
    opacity = Image.new("L", image.size) if with_opacity and is_transparent else None
    for top, band in _bands(image):
        colours = _rgba(band)
        paper.paste(colours, (0, top), mask=colours if is_transparent else None)
        if opacity:
            opacity.paste(colours.getchannel("A"), (0, top))
    return paper, opacity


def picture_of(image: Image) -> Picture:
    """Turn an image into a picture with one cell for each pixel.

    What is transparent becomes blank. If nothing is, the lightest colour does.
    """
    check_shape(image.size)
    image, opacity = flattened(image)
    picture = exact_picture(image, opacity if has_clear_pixels(opacity) else None)
    if picture is None:
        cause = f"the image has over {MAX_INKS} inks; `make` turns any picture into a puzzle"
        raise LimitError(cause)
    return picture


def exact_picture(image: Image, opacity: Image | None, paper: str | None = None) -> Picture | None:
    """Turn an RGB image into a picture of a pixel to a cell, or return None if it has too many
    inks.

    With an `opacity`, only what is wholly transparent is blank. Without, the colour `paper` is: by
    default the lightest, unless that is dark and the only one.
    """
    if image.getcolors(MAX_INKS + 1) is None:
        return None
    indexed = image.quantize()
    levels = bytes(indexed.getpalette() or ())
    if opacity:
        indexed.paste(_CLEAR, mask=opacity.point(lambda level: 255 * (level == 0)))
    cells = indexed.tobytes()
    rgbs = {index: "#" + levels[3 * index : 3 * index + 3].hex() for index in set(cells) - {_CLEAR}}
    if opacity:
        paper = _background_for(rgbs.values())
    elif paper is None:
        paper = max(rgbs.values(), key=lightness)
        if len(rgbs) == 1 and contrasting(paper) == WHITE:
            paper = WHITE
    inks = sorted({*rgbs.values()} - {paper}, key=lambda rgb: (-lightness(rgb), rgb))
    if len(inks) > MAX_INKS:
        return None
    symbols = SPARE_SYMBOLS if len(inks) > 1 else "#"
    palette = palette_from_map({".": paper} | dict(zip(symbols, inks, strict=False)))
    colours = bytes([paper, *inks].index(rgbs.get(index, paper)) for index in range(256))
    return Picture(image.size, cells.translate(colours), palette)


def has_clear_pixels(opacity: Image | None) -> bool:
    return opacity is not None and opacity.histogram()[0] > 0


def _background_for(inks: Collection[str]) -> str:
    """Choose a background colour that is unlike all these inks, or else the least like any."""

    def distinctness(rgb: str) -> float:
        return min([DISTINCT_ENOUGH, *(dist(channels(rgb), channels(ink)) for ink in inks)])

    # With more candidates than inks, one of them is no ink.
    return max([*BACKGROUNDS, *islice(spare_hues(), MAX_INKS)], key=distinctness)


def _bands(image: Image) -> Iterator[tuple[int, Image]]:
    for top in range(0, image.height, BAND_HEIGHT):
        yield top, image.crop((0, top, image.width, min(image.height, top + BAND_HEIGHT)))


def _rgba(image: Image) -> Image:
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    # Pillow would clip 16-bit grey to white, and mistake its transparent level.
    import numpy as np
    from PIL import Image

    levels = np.asarray(image)
    opacity = 255 * (levels != image.info.get("transparency", -1))
    return Image.fromarray(np.dstack([levels // 257, opacity]).astype(np.uint8)).convert("RGBA")


def _turn_to_upright(image: Image) -> int | None:
    """Return the turn or flip that an image's EXIF orientation asks for, if any.

    Pillow's own `exif_transpose` also rewrites the other tags, and fails on odd ones.
    """
    from PIL.ExifTags import Base
    from PIL.Image import Transpose

    turns = {
        2: Transpose.FLIP_LEFT_RIGHT,
        3: Transpose.ROTATE_180,
        4: Transpose.FLIP_TOP_BOTTOM,
        5: Transpose.TRANSPOSE,
        6: Transpose.ROTATE_270,
        7: Transpose.TRANSVERSE,
        8: Transpose.ROTATE_90,
    }
    return turns.get(image.getexif().get(Base.Orientation, 1))
