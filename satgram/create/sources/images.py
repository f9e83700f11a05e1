"""From an image to sketches of the wanted size: cell for cell, by a threshold, or by tracing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL.Image import Image, Resampling, fromarray

from satgram.create.methods import ORDINARY, Method
from satgram.create.sketch import Sketch
from satgram.create.timing import finished_in_time
from satgram.create.tracing.cutout import Subject, subject_of
from satgram.create.tracing.trace import WEIGHTS, Tracer, Weight
from satgram.create.tracing.triddler import on_lattice
from satgram.formats.pictures.pixel_art import LOSSY_FORMATS, pixel_art, size_in_cells
from satgram.images import PIXEL_ART_SIDE
from satgram.model.clue import BLANK
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.limits import check_shape
from satgram.model.palette import BLACK_AND_WHITE, WHITE, lightness, palette_of
from satgram.model.picture import Picture, Shape
from satgram.model.pixels import flattened, has_clear_pixels
from satgram.model.text import plural

DEFAULT_SIDE = 30
SHRINKINGS = 3  # sketches of one image, each a cell smaller within the same grid
TWO_TONES = 0.9  # the share of the variance that one threshold must explain
NEARLY_WHITE = 240
THUMBNAIL = 400  # pixels


class Sketches(NamedTuple):
    """`each` begins with the best. `source` is small enough to show, and may be pixel `art`."""

    each: Iterator[Sketch]
    source: Image
    art: Picture | None


def sketches_of(
    opened: Image,
    size: Shape | None,
    inks: int,
    threshold: float | None,
    deadline: Deadline = NEVER,
    method: Method = ORDINARY,
) -> Sketches:
    """One number as `size` is the width. With two, the subject keeps its proportions on margins."""
    if size and len(size) > 2:
        raise SatgramError("an image cannot become a 3D puzzle")
    # Pillow and NumPy do the work, and a single call of theirs may take seconds.
    each, source, art = finished_in_time(
        lambda: _sketches(opened, size, inks, threshold, deadline, method), deadline
    )
    each_in_time = iter(lambda: finished_in_time(lambda: next(each, None), deadline), None)
    return Sketches(each_in_time, source, art)


def _sketches(
    opened: Image,
    size: Shape | None,
    inks: int,
    threshold: float | None,
    deadline: Deadline,
    method: Method,
) -> Sketches:
    is_lossy = opened.format in LOSSY_FORMATS
    image, opacity = flattened(opened)
    deadline.check()
    own_size = size_in_cells(image, opacity)
    is_small = max(own_size) <= PIXEL_ART_SIDE
    art = None if is_lossy else pixel_art(image, opacity, own_size)
    if art and has_clear_pixels(opacity):  # its white would not show on white
        shown = art.to_image()
    else:
        shown = image.reduce(max(1, max(image.size) // THUMBNAIL))
    weights = WEIGHTS if inks == 1 and threshold is None else WEIGHTS[:1]
    if isinstance(size, Hexagon):
        subject = subject_of(image, opacity)
        if art and subject.mask is None:  # or its corners would be cut off, like a photograph's
            subject = _apart_from_white(subject)
        tracers = (
            _tracer(subject, (size[1], size[1]), inks, threshold, False, weight, deadline)
            for weight in weights
        )
        each_weight = map(partial(on_lattice, shape=size), tracers)
        return Sketches((_with_warnings(one, art, inks) for one in each_weight), shown, art)
    at_its_own_size = is_small and (not size or _fitted(own_size, size)[1] == own_size)
    subject = subject_of(image, opacity, crop=not at_its_own_size)
    longest = max(subject.image.size)
    size = size or (
        own_size if is_small else (max(1, round(DEFAULT_SIDE * subject.image.width / longest)),)
    )
    grid, inner = _fitted(subject.image.size, size)

    def cell_for_cell(art: Picture) -> Picture | None:
        if not has_clear_pixels(opacity):
            return _exactly(_opaque_within(art, inks), inks) if at_its_own_size else None
        if at_its_own_size:
            return _exactly(_sprite_within(art, inks), inks)
        return _enlarged(art, inner) if inks > 1 and _exactly(art, inks) else None

    def each() -> Iterator[Sketch]:
        if art and threshold is None and (exact := cell_for_cell(art)):
            sketch = Sketch(exact, warnings=_on_merging(exact, art, inks))
            yield method.redraw(sketch, None, deadline).centred(*grid)
            return
        seen = set()
        for step in range(1 if at_its_own_size else min(SHRINKINGS, 1 + max(inner) // 14)):
            scale = 1 - step / max(inner)
            smaller = max(1, round(inner[0] * scale)), max(1, round(inner[1] * scale))
            for weight in weights:
                tracer = _tracer(
                    subject, smaller, inks, threshold, art is not None, weight, deadline
                )
                sketch = _with_warnings(tracer.sketch(smaller), art, inks)
                if sketch.picture not in seen:
                    seen.add(sketch.picture)
                    # At a pixel to a cell, the source shows nothing within the cells.
                    source = None if at_its_own_size else partial(tracer.painting, smaller)
                    yield method.redraw(sketch, source, deadline).centred(*grid)

    return Sketches(each(), shown, art)


def _fitted(source: tuple[int, int], size: Shape) -> tuple[tuple[int, int], tuple[int, int]]:
    """The grid, and the part of it that the source fills."""
    width, height = (*size, max(1, round(size[0] * source[1] / source[0])))[:2]
    check_shape((width, height))
    scale = min(width / source[0], height / source[1])
    inner = (max(1, round(source[0] * scale)), max(1, round(source[1] * scale)))
    nearly_fills = len(size) == 1 or width - inner[0] + height - inner[1] <= 1
    return (width, height), (width, height) if nearly_fills else inner


def _exactly(art: Picture, inks: int) -> Picture | None:
    """Pixel art as it is, if there are inks enough."""
    if len(art.palette) - 1 > inks or not any(art.cells):
        return None
    return replace(art, palette=BLACK_AND_WHITE) if inks == 1 else art


def _enlarged(sprite: Picture, size: tuple[int, int]) -> Picture | None:
    """Cropped, and in its own colours. None if cells would go missing: tracing shrinks better."""
    cells = fromarray(np.asarray(sprite))
    cells = cells.crop(cells.getbbox())
    if cells.width > size[0] or cells.height > size[1]:
        return None
    return Picture(size, cells.resize(size, Resampling.NEAREST).tobytes(), sprite.palette)


def _opaque_within(art: Picture, inks: int) -> Picture:
    """With an ink to spare, a coloured background becomes one."""
    background, *own = (rgb for _, rgb in art.palette)
    if lightness(background) >= NEARLY_WHITE or len(own) >= inks or not any(art.cells):
        return art
    shifted = bytes(colour + 1 for colour in art.cells)
    return Picture(art.shape, shifted, palette_of([background, *own], WHITE))


def _sprite_within(art: Picture, inks: int) -> Picture:
    """With too few inks, white becomes blank, unless the shape would lose part of its outline."""
    _, lightest, *others = (rgb for _, rgb in art.palette)
    if lightest != WHITE or len(others) < inks:
        return art
    cells = np.asarray(art)
    blank = np.pad(cells == BLANK, 1)
    beside_blank = blank[:-2, 1:-1] | blank[2:, 1:-1] | blank[1:-1, :-2] | blank[1:-1, 2:]
    if (beside_blank & (cells == 1)).any():
        return art
    shifted = bytes(max(BLANK, colour - 1) for colour in art.cells)
    return Picture(art.shape, shifted, palette_of(others, WHITE))


def _on_merging(picture: Picture, art: Picture, wanted: int) -> tuple[str, ...]:
    own, kept = len(art.palette) - 1, len(picture.palette) - 1
    if own <= kept:
        return ()
    merged = f"its {own} colours were merged into {plural(kept, 'ink')}"
    return (f"{merged}; raise `colors` to keep them" if own > wanted else merged,)


def _with_warnings(sketch: Sketch, art: Picture | None, inks: int) -> Sketch:
    return sketch._replace(warnings=_on_inks(sketch, art, inks))


def _on_inks(sketch: Sketch, art: Picture | None, wanted: int) -> tuple[str, ...]:
    if art and (merged := _on_merging(sketch.picture, art, wanted)):
        return merged
    if (kept := len(sketch.picture.palette) - 1) < wanted:
        return (f"only {plural(kept, 'ink')} could be told apart, not {wanted}",)
    return ()


def _tracer(
    subject: Subject,
    size: tuple[int, int],
    inks: int,
    threshold: float | None,
    is_flat: bool,
    weight: Weight,
    deadline: Deadline,
) -> Tracer:
    if threshold is None and subject.mask is None:
        grey = subject.image.convert("L")
        if inks == 1 and _otsu_threshold(grey.histogram())[1] > TWO_TONES:
            threshold = _otsu_threshold(grey.resize(size, Resampling.BOX).histogram())[0]
        elif is_flat:
            subject = _apart_from_white(subject)
    return Tracer(subject, inks, weight, deadline, threshold)


def _apart_from_white(subject: Subject) -> Subject:
    """With no plain border, white is the outside."""
    grey = subject.image.convert("L")
    return subject._replace(mask=grey.point(lambda level: 255 * (level < NEARLY_WHITE)))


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
