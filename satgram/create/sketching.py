"""From an image to sketches of the wanted size: cell for cell, by a threshold, or by tracing."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL.Image import Image, Resampling

from satgram.create.sketch import Sketch
from satgram.create.timing import finished_in_time
from satgram.create.tracing.subject import Subject, subject_of
from satgram.create.tracing.trace import WEIGHTS, Weight, traced
from satgram.images import PIXEL_ART_SIDE, unenlarged
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import SatgramError
from satgram.model.limits import MAX_INKS, check_shape
from satgram.model.palette import BLACK_AND_WHITE, WHITE, lightness, palette_of
from satgram.model.picture import Picture, Shape
from satgram.model.pixels import flattened, picture_of
from satgram.model.text import plural

DEFAULT_SIDE = 30
SHRINKINGS = 3  # sketches of one image, each a cell smaller within the same grid
TWO_TONES = 0.9  # the share of the variance that one threshold must explain
NEARLY_WHITE = 240
THUMBNAIL = 400  # pixels


class Sketches(NamedTuple):
    """`each` begins with the best. `source` is small enough to show."""

    each: Iterator[Sketch]
    source: Image


def sketches_of(
    opened: Image,
    size: Shape | None,
    inks: int,
    threshold: float | None,
    deadline: Deadline = NEVER,
) -> Sketches:
    """One number as `size` is the width. With two, the subject keeps its proportions on margins."""
    if size and len(size) > 2:
        raise SatgramError("an image cannot become a 3D puzzle")
    # Pillow and NumPy do the work, and a single call of theirs may take seconds.
    each, source = finished_in_time(
        lambda: _sketches(opened, size, inks, threshold, deadline), deadline
    )
    each_in_time = iter(lambda: finished_in_time(lambda: next(each, None), deadline), None)
    return Sketches(each_in_time, source)


def _sketches(
    opened: Image, size: Shape | None, inks: int, threshold: float | None, deadline: Deadline
) -> Sketches:
    is_lossy = opened.format in ("JPEG", "MPO")
    image, opacity = flattened(opened)
    deadline.check()
    cells = unenlarged(image)
    is_small = max(cells.size) <= PIXEL_ART_SIDE
    art = None
    if is_small and not is_lossy and cells.getcolors(MAX_INKS + 1):
        art = picture_of(cells.copy())
    at_its_own_size = is_small and (not size or _fitted(cells.size, size)[1] == cells.size)
    subject = subject_of(image, opacity, crop=not at_its_own_size)
    longest = max(subject.image.size)
    size = size or (
        cells.size if is_small else (max(1, round(DEFAULT_SIDE * subject.image.width / longest)),)
    )
    grid, inner = _fitted(subject.image.size, size)

    def each() -> Iterator[Sketch]:
        exact = art and at_its_own_size and threshold is None and _exactly(art, inks)
        if exact:
            yield Sketch(exact).centred(*grid)
            return
        seen = set()
        for step in range(1 if at_its_own_size else min(SHRINKINGS, 1 + max(inner) // 14)):
            scale = 1 - step / max(inner)
            smaller = max(1, round(inner[0] * scale)), max(1, round(inner[1] * scale))
            for weight in WEIGHTS if inks == 1 and threshold is None else WEIGHTS[:1]:
                sketch = _sketch(
                    subject, smaller, inks, threshold, art is not None, weight, deadline
                )
                if sketch.picture not in seen:
                    seen.add(sketch.picture)
                    yield sketch._replace(warnings=_on_inks(sketch, art, inks)).centred(*grid)

    shown = image.reduce(max(1, max(image.size) // THUMBNAIL))
    return Sketches(each(), shown)


def _fitted(source: tuple[int, int], size: Shape) -> tuple[tuple[int, int], tuple[int, int]]:
    """The grid, and the part of it that the source fills."""
    width, height = (*size, max(1, round(size[0] * source[1] / source[0])))[:2]
    check_shape((width, height))
    scale = min(width / source[0], height / source[1])
    inner = (max(1, round(source[0] * scale)), max(1, round(source[1] * scale)))
    nearly_fills = len(size) == 1 or width - inner[0] + height - inner[1] <= 1
    return (width, height), (width, height) if nearly_fills else inner


def _exactly(art: Picture, inks: int) -> Picture | None:
    """Pixel art as it is, if there are inks enough. A coloured background counts as one."""
    background, *own = (rgb for _, rgb in art.palette)
    if len(own) > inks or not any(art.cells):
        return None
    if inks == 1:
        return art._replace(palette=BLACK_AND_WHITE)
    if lightness(background) < NEARLY_WHITE and len(own) < inks:
        shifted = bytes(colour + 1 for colour in art.cells)
        return Picture(art.shape, shifted, palette_of([background, *own], WHITE))
    return art


def _on_inks(sketch: Sketch, art: Picture | None, wanted: int) -> tuple[str, ...]:
    kept = len(sketch.picture.palette) - 1
    if art and (own := len(art.palette) - 1) > kept:
        merged = f"its {own} colours were merged into {plural(kept, 'ink')}"
        return (f"{merged}; raise `colors` to keep them" if own > wanted else merged,)
    if kept < wanted:
        return (f"only {plural(kept, 'ink')} could be told apart, not {wanted}",)
    return ()


def _sketch(
    subject: Subject,
    size: tuple[int, int],
    inks: int,
    threshold: float | None,
    is_flat: bool,
    weight: Weight,
    deadline: Deadline,
) -> Sketch:
    grey = subject.image.convert("L")
    if threshold is None and subject.mask is None:
        if inks == 1 and _otsu_threshold(grey.histogram())[1] > TWO_TONES:
            threshold = _otsu_threshold(grey.resize(size, Resampling.BOX).histogram())[0]
        elif is_flat:  # with no plain border, white is the outside
            subject = subject._replace(mask=grey.point(lambda level: 255 * (level < NEARLY_WHITE)))
    if threshold is None:
        return traced(subject, size, inks, weight, deadline)
    levels = np.asarray(grey.resize(size, Resampling.BOX), float).ravel()
    distances = np.stack([threshold - levels, levels - threshold], 1).clip(0) / 255
    return Sketch(Picture(size, (levels < threshold).tobytes()), distances)


def _otsu_threshold(histogram: list[int]) -> tuple[float, float]:
    """The grey level that best separates dark from light, and the share of variance it explains."""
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
    variance = sum(histogram[level] * (level - mass / total) ** 2 for level in levels) * total
    return cut, best / variance if variance else 1
