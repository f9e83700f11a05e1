"""This module traces a photograph, by how each place differs from the area around it."""

from math import ceil

import numpy as np

from satgram.create.tracing.colours import (
    LEAST_INK_DISTANCE,
    PAPER,
    FloatArray,
    darkened,
    distance,
    hex_of,
    ink_distance,
    labs_of,
    mismatch,
    nearest,
)
from satgram.model.deadline import Deadline
from satgram.model.pencils import Inks
from satgram.model.picture import Picture

# Radii are in cells. Each layer is scaled to a spread of 1 before it is weighed.
NOISE_RADIUS, EDGE_RADIUS, SURROUNDINGS_RADIUS = 0.2, 0.4, 1.5
LOCAL_CONTRAST, EDGES = 1.2, 0.8  # These are weighed against 1 for plain lightness.
HUE_EDGES = 2  # An edge between hues counts this many times as much as one between greys.
COHESION = 1.0  # A cell is pulled this much toward its neighbours' tone, which removes specks.
ROUNDS = 8  # Each ink is moved to the mean of its cells this many times.
# A photograph can be recognised if its side, times the share of it that is explained, is this.
LEAST_CLARITY = 16


def lightness_by_contrast(lab: FloatArray, zoom: int, inked_share: float) -> FloatArray:
    """Return a score for each cell of a photograph, which is below 0 if the cell should be ink.

    Dark things, dark details and edges score low.
    """
    channels = (_blurred(lab[..., n], EDGE_RADIUS * zoom) for n in range(3))
    slopes = np.array([np.gradient(np.pad(channel, 1, "edge")) for channel in channels])
    slopes[1:] *= HUE_EDGES
    edges = np.sqrt((slopes**2).sum((0, 1)))[1:-1, 1:-1]
    cells = _by_cell(_enhanced(lab, zoom, LOCAL_CONTRAST) - EDGES * _standard(edges), zoom)
    cells -= np.quantile(cells, inked_share)
    return (cells + COHESION * _blurred(np.sign(cells), 1)) / 3


def _enhanced(lab: FloatArray, zoom: int, weight: float) -> FloatArray:
    """Return each pixel's lightness, with its local contrast added at this weight."""
    light = _blurred(lab[..., 0], NOISE_RADIUS * zoom)
    details = light - _blurred(light, SURROUNDINGS_RADIUS * zoom)
    return _standard(light) + weight * _standard(details)


def _standard(values: FloatArray) -> FloatArray:
    """Return the values shifted to a mean of 0 and scaled to a spread of 1."""
    result: FloatArray = (values - values.mean()) / max(values.std(), 0.05)
    return result


def photo_colours(
    lab: FloatArray, zoom: int, most_inks: int, allowed: Inks, deadline: Deadline
) -> tuple[FloatArray, Inks]:
    """Choose inks for a photograph. Return each cell's distance from each colour, and the inks.

    The first of the distances is that from the paper. If any inks are `allowed`, each tone of the
    photograph takes the nearest of them that is still free.
    """
    cells = _by_cell(lab, zoom)
    # Spreading the lightness over its whole range keeps the inks apart, and frees the paper.
    contrast = _by_cell(_enhanced(lab, zoom, LOCAL_CONTRAST / 3), zoom)
    darkest, lightest = np.percentile(contrast, [3, 88])
    cells[..., 0] = np.clip(10 + 90 * (contrast - darkest) / max(lightest - darkest, 0.1), 5, 100)
    cells[..., 1:] *= np.clip((104 - cells[..., :1]) / 20, 0, 1.2)
    samples = cells.reshape(-1, 3)
    lightest_first = samples[samples[:, 0].argsort(kind="stable")][::-1]
    # The tones start as equal bands of lightness. A tiny grid repeats its cells to fill them.
    enough = np.resize(lightest_first, (max(len(samples), most_inks + 1), 3))
    tones = np.array([band.mean(0) for band in np.array_split(enough, most_inks + 1)])
    for _ in range(ROUNDS):
        deadline.check()
        tones[0] = PAPER
        owners = nearest(samples, tones)
        tones[1:] = [
            samples[owners == n].mean(0) if n in owners else tones[n] for n in range(1, len(tones))
        ]
    kept = [PAPER]
    for tone in sorted(map(darkened, tones[1:]), key=lambda tone: -float(tone[0])):
        while tone[0] > 5 and min(ink_distance(tone, one) for one in kept) < LEAST_INK_DISTANCE:
            tone[0] -= 1
        if min(ink_distance(tone, one) for one in kept) >= LEAST_INK_DISTANCE:
            kept.append(tone)
    distances = np.stack([distance(cells, tone) for tone in kept], -1) / 100
    return distances, _stand_ins(kept[1:], allowed) if allowed else tuple(map(hex_of, kept[1:]))


def _stand_ins(tones: list[FloatArray], allowed: Inks) -> Inks:
    """Return a different one of the allowed inks for each tone. The closest pair goes first."""
    mismatches = mismatch(np.array(tones)[:, None], labs_of(allowed))
    inks = [""] * len(tones)
    for _ in tones:
        tone, ink = np.unravel_index(mismatches.argmin(), mismatches.shape)
        inks[tone] = allowed[ink]
        mismatches[tone] = mismatches[:, ink] = np.inf
    return tuple(inks)


def warnings_of_blur(lab: FloatArray, picture: Picture) -> tuple[str, ...]:
    """Return a warning with advice if the picture shows too little of a photograph's pixels.

    The fewer of the photograph's differences of colour the inks explain, the more cells it needs.
    """
    zoom = len(lab) // picture.shape[1]
    colours = np.asarray(picture).repeat(zoom, 0).repeat(zoom, 1)
    whole = lab.var((0, 1)).sum() * colours.size
    groups = (lab[colours == colour] for colour in np.unique(colours))
    explained = 1 - sum(group.var(0).sum() * len(group) for group in groups) / max(whole, 1e-6)
    side = len(picture.cells) ** 0.5
    if explained * side >= LEAST_CLARITY:
        return ()
    width = picture.shape[0] * LEAST_CLARITY / (max(explained, 0.2) * side)
    return (
        "this photograph will be hard to recognise; try a `crop` to its subject, more `colors`, "
        f"or a `size` of about {5 * ceil(width / 5)}",
    )


def _by_cell(values: FloatArray, zoom: int) -> FloatArray:
    """Return the mean of the pixels in each cell."""
    height, width, *channels = values.shape
    by_cell = values.reshape(height // zoom, zoom, width // zoom, zoom, *channels)
    means: FloatArray = by_cell.mean((1, 3))
    return means


def _blurred(values: FloatArray, radius: float) -> FloatArray:
    """Return the values after a Gaussian blur of this radius."""

    def weights(side: int) -> FloatArray:
        offsets = np.arange(side, dtype=np.float32)
        bell = np.exp(-(((offsets[:, None] - offsets) / radius) ** 2) / 2)
        result: FloatArray = bell / bell.sum(1, keepdims=True)
        return result

    height, width = values.shape
    return weights(height) @ values @ weights(width).T
