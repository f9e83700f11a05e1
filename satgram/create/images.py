"""From an image file to a picture of a few colours."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from satgram.images import PIXEL_ART_SIDE, on_white, unenlarged
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.palette import BLACK_AND_WHITE, palette_of
from satgram.model.picture import Picture, Shape

if TYPE_CHECKING:
    from PIL.Image import Image

DEFAULT_SIDE = 30


class Sketch(NamedTuple):
    """A picture, and for each cell how far it is from looking like each colour (0 to 1)."""

    picture: Picture
    distances: list[list[float]] | None = None


def sketch_of_image(opened: Image, size: Shape | None, colors: int) -> Sketch:
    image = on_white(opened)
    cells = unenlarged(image)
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
    return _sketch(_fitted(picture.to_image(), size or picture.shape), colors or inks)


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
