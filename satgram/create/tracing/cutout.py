"""Finding the subject of an image, and fitting it to the grid."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from satgram.create.tracing.colours import SAME_COLOUR, distance, lab_of
from satgram.create.tracing.regions import connected

LONGEST_SIDE = 800  # pixels; a larger image is reduced first
PLAIN_BORDER = 0.8  # the share of the border that must have one colour, to be a background
LEAST_TRANSPARENT = 0.02  # share of the pixels


class Subject(NamedTuple):
    """`mask` is 255 within the subject. A photograph has none: all of it counts."""

    image: Image.Image
    mask: Image.Image | None


def subject_of(image: Image.Image, opacity: Image.Image | None, *, crop: bool = True) -> Subject:
    """Its outline is the edge of what is opaque, or else of a plain background."""
    if (factor := max(image.size) // LONGEST_SIDE) > 1:
        image, opacity = image.reduce(factor), opacity and opacity.reduce(factor)
    mask = opacity and opacity.point(lambda level: 255 * (level > 127))
    if mask is None or mask.histogram()[0] < LEAST_TRANSPARENT * image.width * image.height:
        mask = _apart_from_the_background(image)
    if mask is None or not (box := mask.getbbox()):
        return Subject(image, None)
    return Subject(image.crop(box), mask.crop(box)) if crop else Subject(image, mask)


def _apart_from_the_background(image: Image.Image) -> Image.Image | None:
    lab = lab_of(np.asarray(image))
    border = np.concatenate([lab[0], lab[-1], lab[:, 0], lab[:, -1]])
    background = np.median(border, 0)
    if (distance(border, background) < SAME_COLOUR / 2).mean() < PLAIN_BORDER:
        return None
    # Only the background that reaches the border is outside: the white of an eye is not.
    differs = np.pad(distance(lab, background) > SAME_COLOUR / 2, 1)
    pieces = connected((~differs).astype(np.uint8))
    return Image.fromarray(pieces[1:-1, 1:-1] != pieces[0, 0]).convert("L")
