"""From an image file to a picture of a few colours."""

from __future__ import annotations

import io
import warnings
from functools import reduce
from itertools import groupby, pairwise
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

from satgram.create.inks import palette_of
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_IMAGE_PIXELS, check_shape
from satgram.model.palette import BLACK_AND_WHITE, channels
from satgram.model.picture import Picture, Shape

if TYPE_CHECKING:
    from PIL.Image import Image

DEFAULT_SIDE = 30
PIXEL_ART_SIDE = 100  # an image with no more cells than this a side is taken as it is

_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"P2", b"P3", b"P5", b"P6")
_KINDS = ("PNG", "JPEG", "GIF", "WEBP", "PPM")


class Sketch(NamedTuple):
    """A picture, and for each cell how far it is from looking like each colour (0 to 1)."""

    picture: Picture
    distances: list[list[float]] | None = None


def is_image(data: bytes) -> bool:
    """PBM is not listed: it is a puzzle format too, and is read as one."""
    return data.startswith(_SIGNATURES[:4]) or (data[:2] in _SIGNATURES and data[2:3].isspace())


def sketch_of_file(data: bytes, size: Shape | None, colors: int) -> Sketch:
    image = _opened(data)
    cells = _pixel_art(image)
    if size is None and max(cells.size) <= PIXEL_ART_SIDE:
        size = cells.size
    elif size is None:
        size = (max(1, round(DEFAULT_SIDE * image.width / max(image.size))),)
    return _sketch(_fitted(cells, size), colors)


def sketch_of_picture(picture: Picture, size: Shape | None, colors: int | None) -> Sketch:
    """A picture that already has the wanted size and inks is left exactly as it is."""
    inks = len(picture.palette) - 1
    if size in (None, picture.shape, picture.shape[:1]) and colors in (None, inks):
        return Sketch(picture)
    if len(picture.shape) > 2:
        raise SatgramError("a 3D picture cannot be resized or recoloured")
    from PIL import Image

    width, height = picture.shape
    image = Image.frombytes("P", (width, height), picture.cells)
    image.putpalette([level for _, rgb in picture.palette for level in channels(rgb)])
    return _sketch(_fitted(image.convert("RGB"), size or picture.shape), colors or inks)


def _opened(data: bytes) -> Image:
    """Upright, in RGB, with white behind whatever is transparent."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = LimitError(f"the image is over the limit of {MAX_IMAGE_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image: Image.Image = Image.open(io.BytesIO(data), formats=_KINDS)
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise too_large
            image = ImageOps.exif_transpose(image) or image
            if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
                image = image.convert("I").point(lambda level: level / 257).convert("L")
            image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise SatgramError("the image is damaged: its header cannot be read") from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError) as error:
        raise SatgramError(f"the image is damaged: {error}") from None
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def _pixel_art(image: Image) -> Image:
    """Undo an enlargement by a whole factor, which leaves runs of equal rows and columns."""
    from PIL import Image

    if image.getcolors(256) is None:
        return image
    runs = []
    for turned in (image, image.transpose(Image.Transpose.TRANSPOSE)):
        data, stride = turned.tobytes(), 3 * turned.width
        rows = (data[start : start + stride] for start in range(0, len(data), stride))
        runs += [sum(1 for _ in run) for _, run in groupby(rows)]
    factor = reduce(gcd, runs)
    if max(image.size) <= DEFAULT_SIDE * 2 and factor < 4:
        return image  # small enough to be meant pixel for pixel, even if its strokes are thick
    return image.reduce(factor)


def _fitted(image: Image, size: Shape) -> Image:
    """A lone number is the width. With two, the image keeps its proportions on white margins."""
    from PIL import Image, ImageOps

    if len(size) > 2:
        raise SatgramError("an image cannot become a 3D puzzle")
    width, height = (*size, max(1, round(size[0] * image.height / image.width)))[:2]
    check_shape((width, height))
    scale = min(width / image.width, height / image.height)
    inner = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    if len(size) == 1 or width - inner[0] + height - inner[1] <= 1:
        inner = (width, height)
    resized = image.resize(inner, Image.Resampling.BOX)
    left, top = (width - inner[0]) // 2, (height - inner[1]) // 2
    margins = (left, top, width - inner[0] - left, height - inner[1] - top)
    return ImageOps.expand(resized, margins, "white")


def _sketch(image: Image, colors: int) -> Sketch:
    return _thresholded(image) if colors == 1 else _quantized(image, colors)


def _thresholded(image: Image) -> Sketch:
    grey = image.convert("L")
    cut, levels = _otsu_threshold(grey.histogram()), grey.tobytes()
    distances = [[max(0, cut - level) / 255, max(0, level - cut) / 255] for level in levels]
    cells = bytes(level < cut for level in levels)
    return Sketch(Picture(image.size, cells, BLACK_AND_WHITE), distances)


def _otsu_threshold(histogram: list[int]) -> float:
    """The grey level that best separates dark from light."""
    levels = [level for level, count in enumerate(histogram) if count]
    total, mass = sum(histogram), sum(level * histogram[level] for level in levels)
    best, cut = 0.0, 127.5
    dark = dark_mass = 0
    for level, following in pairwise(levels):
        dark += histogram[level]
        dark_mass += level * histogram[level]
        separation = (dark_mass * total - mass * dark) ** 2 / (dark * (total - dark))
        if separation > best:
            best, cut = separation, (level + following) / 2
    return cut


def _quantized(image: Image, colors: int) -> Sketch:
    """The lightest of the `colors` + 1 tones becomes the background."""
    from PIL import Image

    exact = image.getcolors(colors + 1)
    reduced = image.quantize(colors + 1, Image.Quantize.MEDIANCUT, kmeans=1).convert("RGB")
    data = (image if exact else reduced).tobytes()
    pixels = [data[start : start + 3] for start in range(0, len(data), 3)]
    tones = sorted(set(pixels), key=lambda rgb: (-(3 * rgb[0] + 6 * rgb[1] + rgb[2]), rgb))
    original = image.tobytes()
    distances = [
        [
            sum(abs(a - b) for a, b in zip(original[at : at + 3], t, strict=True)) / 765
            for t in tones
        ]
        for at in range(0, len(original), 3)
    ]
    background, *inks = (f"#{tone.hex()}" for tone in tones)
    if not inks:
        return _thresholded(image)
    cells = bytes(map(tones.index, pixels))
    return Sketch(Picture(image.size, cells, palette_of(inks, background)), distances)
