"""A subject as a sketch of a given size."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from satgram.create.sketch import Sketch
from satgram.create.tracing.colours import Floats, distance, hex_of, lab_of
from satgram.create.tracing.flat import colour_tones, one_ink_tones, outline_of, votes_of
from satgram.create.tracing.inner_lines import inner_lines
from satgram.create.tracing.photo import lightness_by_contrast, photo_colours
from satgram.create.tracing.regions import regions_of
from satgram.create.tracing.subject import Subject
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.palette import BLACK_AND_WHITE, palette_of
from satgram.model.picture import Picture

# Thin lines look best, but leave line logic little to hold on to. So one ink has heavier versions.
# "lined" parts regions of one tone by lines, and "drawn" is an outline with such lines within it.
Weight = Literal["lined", "light", "bold", "drawn", "solid"]
ALL_WEIGHTS: tuple[Weight, ...] = get_args(Weight)
WEIGHTS: tuple[Weight, ...] = ("light", "bold", "solid")  # for any image; the others are for icons
# Of the side, for each cell of an outline's thickness.
CELLS_PER_OUTLINE = {"lined": 19, "light": 19, "bold": 12, "drawn": 10, "solid": 19}
DARK = 35  # a lightness; darker regions stay filled in a drawing
INKED_SHARES = {"light": 0.34, "bold": 0.43, "solid": 0.52}  # of a photograph

MOST_ZOOM, LEAST_ZOOM = 8, 3  # pixels to a cell's side
WORKING_SIDE = 320  # pixels, at most, unless that leaves too few to a cell
MOST_REGION_CELLS = 150 * 150  # a larger grid shows enough by contrast alone
BUSY = 0.45  # the share of neighbouring pixels that differ, from which it is a photograph


def traced(
    subject: Subject, size: tuple[int, int], inks: int, weight: Weight, deadline: Deadline
) -> Sketch:
    """The subject fills all of `size`. It gets up to `inks` inks."""
    image, mask = subject
    finest = min(MOST_ZOOM, image.width // size[0], WORKING_SIDE // max(size))
    zoom = max(LEAST_ZOOM if max(size) < WORKING_SIDE else 1, finest)
    pixels = (size[0] * zoom, size[1] * zoom)
    if mask is not None and size[0] * size[1] <= MOST_REGION_CELLS:
        # Any other resampling would blend new colours.
        lab = lab_of(np.asarray(image.resize(pixels, Image.Resampling.NEAREST)))
        inside = np.asarray(mask.resize(pixels, Image.Resampling.NEAREST)) > 0
        if inside.any() and not _is_busy(lab, inside):
            return _flat(lab, inside, zoom, inks, weight)
    lab = lab_of(np.asarray(image.resize(pixels, Image.Resampling.BOX)))
    if inks > 1:
        return _sketch(*photo_colours(lab, zoom, inks, deadline))
    light = lightness_by_contrast(lab, zoom, INKED_SHARES.get(weight, INKED_SHARES["light"]))
    distances = np.stack([-light, light], -1).clip(0, 1)
    if mask is not None:
        within = np.asarray(mask.resize(size, Image.Resampling.BOX)) > 127
        distances[~within], distances[outline_of(within)] = (0, 1), (1, 0)
    return _sketch(distances, None)


def _is_busy(lab: Floats, inside: NDArray[np.bool_]) -> bool:
    steps = distance(lab[:, 1:], lab[:, :-1])[inside[:, 1:]]
    return bool(steps.size and (steps > 2.5).mean() > BUSY)


def _flat(
    lab: Floats, inside: NDArray[np.bool_], zoom: int, most_inks: int, weight: Weight
) -> Sketch:
    regions = regions_of(lab, inside, zoom)
    tones, inks = (
        colour_tones(regions, most_inks)
        if most_inks > 1
        else (one_ink_tones(regions, solid=weight == "solid"), None)
    )
    if weight == "drawn":
        tones &= regions.colours[:, 0] < DARK
    votes, within, owners = votes_of(regions, tones, zoom)
    if inks is None and weight in ("lined", "drawn"):
        lines = inner_lines(regions, tones, owners) & ~outline_of(within)
        votes[lines] = np.eye(2)[1 - tones[owners[lines]]]
    # The subject's edge is never left blank. In colour, it takes an ink that is there already.
    thickness = round(max(within.shape) / CELLS_PER_OUTLINE[weight])
    edge = outline_of(within, max(1, thickness) if inks is None else 1) & (
        votes.argmax(-1) == BLANK
    )
    if inks is not None:
        edge &= votes[..., BLANK] < 1
    votes[edge, BLANK] = votes[edge, 1:].max(-1) - 0.3
    return _sketch(1 - votes, inks)


def _sketch(distances: Floats, inks: Floats | None) -> Sketch:
    """Each cell takes its nearest colour. Inks that win no cell are dropped."""
    palette = BLACK_AND_WHITE
    if inks is not None and (
        used := sorted(set(distances.argmin(-1).astype(np.uint8).tobytes()) - {BLANK})
    ):
        distances = distances[..., [0, *used]]
        palette = palette_of([hex_of(inks[colour - 1]) for colour in used])
    height, width, colours = distances.shape
    cells = distances.argmin(-1).astype(np.uint8).tobytes()
    excess = distances - distances.min(-1, keepdims=True)
    return Sketch(Picture((width, height), cells, palette), excess.reshape(-1, colours))
