"""This module turns an image into sketches: cell for cell, by a threshold, or by tracing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
from PIL.Image import Image, Resampling, fromarray

from satgram.create.request import Request
from satgram.create.sketch import Sketch, Sketches
from satgram.create.sources.recolouring import in_inks
from satgram.create.timing import finished_in_time
from satgram.create.tracing.cutout import Cutout, cutout_of
from satgram.create.tracing.regions import beside
from satgram.create.tracing.trace import WEIGHTS, WEIGHTS_IN_COLOUR, Tracer, Weight
from satgram.create.tracing.triddler import triddler_sketch
from satgram.formats.pictures.pixel_art import LOSSY_FORMATS, pixel_art, size_in_cells
from satgram.images import PIXEL_ART_SIDE
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.limits import MAX_INKS, check_shape
from satgram.model.palette import BLACK_AND_WHITE, WHITE, lightness, palette_of
from satgram.model.picture import Picture, Shape
from satgram.model.pixels import flattened, has_clear_pixels
from satgram.model.text import plural

DEFAULT_SIDE = 30
SHRINKINGS = 3  # An image is traced at up to this many sizes, each a cell smaller in the same grid.
TWO_TONES = 0.9  # An image has two tones if one threshold explains this share of its variance.
NEARLY_WHITE = 240
THUMBNAIL_PIXELS = 400


def sketches_of_image(opened: Image, request: Request, deadline: Deadline) -> Sketches:
    """Return the sketches of an image, of which each is traced only when it is asked for.

    A size of one number is the width. With two, the subject keeps its proportions on margins.
    """
    if request.shape and len(request.shape) > 2:
        raise SatgramError("an image cannot become a 3D puzzle")
    # Pillow and NumPy do the work, and a single call of theirs may take seconds.
    each, shown, art = finished_in_time(lambda: _sketches(opened, request, deadline), deadline)
    each_in_time = iter(lambda: finished_in_time(lambda: next(each, None), deadline), None)
    return Sketches(each_in_time, shown, art)


def _sketches(opened: Image, request: Request, deadline: Deadline) -> Sketches:
    size, inks, threshold = request.shape, request.colors or 1, request.threshold
    is_lossy = opened.format in LOSSY_FORMATS
    image, opacity = flattened(opened)
    deadline.check()
    own_size = size_in_cells(image, opacity)
    is_small = max(own_size) <= PIXEL_ART_SIDE
    art = None if is_lossy else pixel_art(image, opacity, own_size)
    if art and has_clear_pixels(opacity):  # Its white would not show on white.
        shown = art.to_image()
    else:
        shown = image.reduce(max(1, max(image.size) // THUMBNAIL_PIXELS))
    drawn = art
    if art and request.allowed:
        whole = art if has_clear_pixels(opacity) else _opaque_within(art, MAX_INKS)
        art = in_inks(whole, request.allowed)
    weights = WEIGHTS[:1] if threshold is not None else WEIGHTS if inks == 1 else WEIGHTS_IN_COLOUR

    def tracer_of(cutout: Cutout, size: tuple[int, int], weight: Weight, is_flat: bool) -> Tracer:
        """Return a tracer, which cuts an image of two tones and no outline at a threshold."""
        level = threshold
        if threshold is None and cutout.mask is None:
            grey = cutout.image.convert("L")
            if inks == 1 and _otsu_threshold(grey.histogram())[1] > TWO_TONES:
                level = _otsu_threshold(grey.resize(size, Resampling.BOX).histogram())[0]
            elif is_flat:
                cutout = _apart_from_white(cutout)
        return Tracer(cutout, inks, weight, deadline, level, request.allowed)

    if isinstance(size, Hexagon):
        cutout = cutout_of(image, opacity)
        # Pixel art needs an outline, or its corners would be cut off like a photograph's.
        if art and cutout.mask is None:
            cutout = _apart_from_white(cutout)
        tracers = (tracer_of(cutout, (size[1], size[1]), one, is_flat=False) for one in weights)
        each_weight = map(partial(triddler_sketch, shape=size), tracers)
        return Sketches((_with_warnings(one, art, inks) for one in each_weight), shown, drawn)
    at_its_own_size = is_small and (not size or _fitted(own_size, size)[1] == own_size)
    cutout = cutout_of(image, opacity, crop=not at_its_own_size)
    longest = max(cutout.image.size)
    size = size or (
        own_size if is_small else (max(1, round(DEFAULT_SIDE * cutout.image.width / longest)),)
    )
    grid, inner = _fitted(cutout.image.size, size)

    def cell_for_cell(art: Picture) -> Picture | None:
        if not has_clear_pixels(opacity):
            return _exactly(_opaque_within(art, inks), inks) if at_its_own_size else None
        if at_its_own_size:
            return _exactly(_sprite_within(art, inks), inks)
        return _enlarged(art, inner) if inks > 1 and _exactly(art, inks) else None

    def each() -> Iterator[Sketch]:
        if art and threshold is None and (exact := cell_for_cell(art)):
            sketch = Sketch(exact, warnings=_on_merging(exact, art, inks))
            yield request.method.redraw(sketch, None, deadline).centred(*grid)
            return
        seen = set()
        for step in range(1 if at_its_own_size else min(SHRINKINGS, 1 + max(inner) // 14)):
            scale = 1 - step / max(inner)
            smaller = max(1, round(inner[0] * scale)), max(1, round(inner[1] * scale))
            for weight in weights:
                tracer = tracer_of(cutout, smaller, weight, is_flat=art is not None)
                sketch = _with_warnings(tracer.sketch(smaller), art, inks)
                if sketch.picture not in seen:
                    seen.add(sketch.picture)
                    # At a pixel to a cell, the source shows nothing within the cells.
                    source = None if at_its_own_size else partial(tracer.painting, smaller)
                    yield request.method.redraw(sketch, source, deadline).centred(*grid)

    return Sketches(each(), shown, drawn)


def _fitted(source: tuple[int, int], size: Shape) -> tuple[tuple[int, int], tuple[int, int]]:
    """Return the size of the grid, and the size of the part of it that the source fills."""
    width, height = (*size, max(1, round(size[0] * source[1] / source[0])))[:2]
    check_shape((width, height))
    scale = min(width / source[0], height / source[1])
    inner = (max(1, round(source[0] * scale)), max(1, round(source[1] * scale)))
    nearly_fills = len(size) == 1 or width - inner[0] + height - inner[1] <= 1
    return (width, height), (width, height) if nearly_fills else inner


def _exactly(art: Picture, inks: int) -> Picture | None:
    """Return pixel art as it is, or None if it is empty or has more colours than there are inks."""
    if len(art.palette) - 1 > inks or not any(art.cells):
        return None
    return replace(art, palette=BLACK_AND_WHITE) if inks == 1 else art


def _enlarged(sprite: Picture, size: tuple[int, int]) -> Picture | None:
    """Return a sprite cropped and enlarged to a size, in its own colours.

    Return None if the size is smaller than the sprite, since tracing shrinks a picture better.
    """
    cells = fromarray(np.asarray(sprite))
    cells = cells.crop(cells.getbbox())
    if cells.width > size[0] or cells.height > size[1]:
        return None
    return Picture(size, cells.resize(size, Resampling.NEAREST).tobytes(), sprite.palette)


def _opaque_within(art: Picture, inks: int) -> Picture:
    """Return opaque pixel art with its coloured background as an ink, if there is one to spare."""
    background, *own = (rgb for _, rgb in art.palette)
    if lightness(background) >= NEARLY_WHITE or len(own) >= inks or not any(art.cells):
        return art
    shifted = bytes(colour + 1 for colour in art.cells)
    return Picture(art.shape, shifted, palette_of([background, *own], WHITE))


def _sprite_within(art: Picture, inks: int) -> Picture:
    """Return a sprite with its white made blank, if it has more colours than there are inks.

    The white stays if the shape would lose a part of its outline.
    """
    _, lightest, *others = (rgb for _, rgb in art.palette)
    if lightest != WHITE or len(others) < inks:
        return art
    cells = np.asarray(art)
    beside_blank = np.logical_or.reduce(beside(cells == BLANK))
    if (beside_blank & (cells == 1)).any():
        return art
    shifted = bytes(max(BLANK, colour - 1) for colour in art.cells)
    return Picture(art.shape, shifted, palette_of(others, WHITE))


def _on_merging(picture: Picture, art: Picture, wanted: int) -> tuple[str, ...]:
    """Return a warning if the picture has fewer inks than the pixel art that it came from."""
    own, kept = len(art.palette) - 1, len(picture.palette) - 1
    if own <= kept:
        return ()
    merged = f"its {own} colours were merged into {plural(kept, 'ink')}"
    return (f"{merged}; raise `colors` to keep them" if own > wanted else merged,)


def _with_warnings(sketch: Sketch, art: Picture | None, inks: int) -> Sketch:
    """Return the sketch with a warning if colours were merged, or fewer found than asked for."""
    warnings = _on_merging(sketch.picture, art, inks) if art else ()
    if not warnings and (kept := len(sketch.picture.palette) - 1) < inks:
        warnings = (f"only {plural(kept, 'ink')} could be told apart, not {inks}",)
    return sketch._replace(warnings=warnings if art else sketch.warnings + warnings)


def _apart_from_white(cutout: Cutout) -> Cutout:
    """Return the cutout with a mask that takes all nearly white pixels as the background."""
    grey = cutout.image.convert("L")
    return cutout._replace(mask=grey.point(lambda level: 255 * (level < NEARLY_WHITE)))


def _otsu_threshold(histogram: list[int]) -> tuple[float, float]:
    """Return the grey level that best parts dark from light, and the share of variance it
    explains.
    """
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
