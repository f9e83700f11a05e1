"""This module shades the broad, flat areas of a subject in one ink with a pattern."""

from collections.abc import Callable, Iterator

import numpy as np

from satgram.create.sketch import Sketch
from satgram.create.tracing.colours import FloatArray
from satgram.create.tracing.masks import Mask, grown, pieces_of, shifted, shrunk

DARK = 32  # What is darker than this in the artwork stays solid.
SHADOW_SHARE = 0.15  # A shadow is this share of the subject's side wide.
LEAST_COVERED = 0.85  # A solid area is patterned only if this share of it is a broad mid-tone.
LEAST_BROAD = 0.75  # This share of a patch must be at least seven cells broad.
LEAST_PATCH_SHARE = 0.05  # A smaller share of the subject's box would look like dirt, not shade.


def shaded(sketch: Sketch, suits: Callable[[Sketch], bool], *, lightness: FloatArray) -> Sketch:
    """Return the sketch with a pattern in each patch for which one `suits`.

    `lightness` is that of the artwork in each cell, from 0 to 100, and is NaN outside the subject.
    """
    for patch in _patches(np.asarray(sketch.picture) == 1, lightness):
        patterned = (_with_pattern(sketch, patch, pattern) for pattern in _patterns(patch.shape))
        sketch = next(filter(suits, patterned), sketch)
    return sketch


def _patches(ink: Mask, lightness: FloatArray) -> Iterator[Mask]:
    """Yield the lit parts of mid-tones that were traced as solid, and shadows on broad paper."""
    subject: Mask = ~np.isnan(lightness)
    side = max(subject.any(0).sum(), subject.any(1).sum())
    width = round(SHADOW_SHARE * side)
    lit = shifted(subject, -width, -width) & shifted(subject, 1 - width, 0)
    lit &= shifted(subject, 0, 1 - width)
    least = LEAST_PATCH_SHARE * side**2

    inner_ink = shrunk(ink & subject)
    broad_mid_tones = grown(shrunk(inner_ink & (lightness > DARK)))
    for area in _large_pieces(inner_ink, least):
        # A pattern that ends in the middle of its area would look like a patch that was sewn on.
        if (area & broad_mid_tones).sum() >= LEAST_COVERED * area.sum():
            patches = _large_pieces(area & broad_mid_tones & lit, 2 * least)
            yield from (one for one in patches if _is_compact(one) and _has_no_holes(one))

    broad_paper = grown(grown(shrunk(shrunk(subject & ~ink))))
    features = grown(ink & shrunk(shrunk(subject)))
    yield from _large_pieces(broad_paper & ~lit & ~features, least)


def _large_pieces(mask: Mask, least: float) -> Iterator[Mask]:
    pieces = pieces_of(mask)
    for piece in np.flatnonzero(np.bincount(pieces.ravel())[1:] >= least) + 1:
        yield pieces == piece


def _is_compact(patch: Mask) -> bool:
    """Say whether most of a patch is broad. In a narrow limb, a pattern looks like dirt."""
    broad = grown(grown(grown(shrunk(shrunk(shrunk(patch))))))
    return bool(broad.sum() >= LEAST_BROAD * patch.sum())


def _has_no_holes(patch: Mask) -> bool:
    """Say whether a patch surrounds no feature, such as an eye, that a pattern would drown."""
    return bool(pieces_of(np.pad(~patch, 1, constant_values=True)).max() == 1)


def _patterns(shape: tuple[int, ...]) -> list[Mask]:
    """Return the two ways to lay a checker."""
    rows, columns = np.indices(shape)
    return [(rows + columns) % 2 == phase for phase in (0, 1)]


def _with_pattern(sketch: Sketch, patch: Mask, pattern: Mask) -> Sketch:
    cells = np.where(patch, pattern, np.asarray(sketch.picture)).astype(np.uint8)
    return sketch._replace(picture=sketch.picture.with_cells(cells.tobytes()))
