"""This module finds the subject of an image, and tells it from the background."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from satgram.create.tracing.colours import SAME_COLOUR, distance, lab_of
from satgram.create.tracing.regions import connected

LONGEST_SIDE = 800  # An image whose side is several times this many pixels is reduced first.
PLAIN_BORDER = 0.8  # A background is plain if this share of the border has one colour.
LEAST_TRANSPARENT = 0.02  # Transparency gives the outline if this share of the pixels is clear.


class Cutout(NamedTuple):
    """A Cutout holds an image, and a `mask` that is 255 within the image's subject.

    A photograph has no mask, since all of it counts.
    """

    image: Image.Image
    mask: Image.Image | None


def cutout_of(image: Image.Image, opacity: Image.Image | None, *, crop: bool = True) -> Cutout:
    """Return an image with the mask of its subject, by default cropped to that subject.

    The subject's outline is the edge of what is opaque, or else the edge of a plain background.
    """
    if (factor := max(image.size) // LONGEST_SIDE) > 1:
        image, opacity = image.reduce(factor), opacity and opacity.reduce(factor)
    mask = opacity and opacity.point(lambda level: 255 * (level > 127))
    if mask is None or mask.histogram()[0] < LEAST_TRANSPARENT * image.width * image.height:
        mask = _apart_from_the_background(image)
    if mask is None or not (box := mask.getbbox()):
        return Cutout(image, None)
    return Cutout(image.crop(box), mask.crop(box)) if crop else Cutout(image, mask)


def _apart_from_the_background(image: Image.Image) -> Image.Image | None:
    """Return a mask of all that is not an image's plain background, or None if it has none."""
    lab = lab_of(np.asarray(image))
    border = np.concatenate([lab[0], lab[-1], lab[:, 0], lab[:, -1]])
    background = np.median(border, 0)
    if (distance(border, background) < SAME_COLOUR / 2).mean() < PLAIN_BORDER:
        return None
    # Only the background that reaches the border is outside: the white of an eye is not.
    differs = np.pad(distance(lab, background) > SAME_COLOUR / 2, 1)
    pieces = connected((~differs).astype(np.uint8))
    return Image.fromarray(pieces[1:-1, 1:-1] != pieces[0, 0]).convert("L")
