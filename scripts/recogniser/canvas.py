"""This module provides a drawing surface that remembers where each digit went."""

from itertools import pairwise
from random import Random

import cv2
import numpy as np

from .glyphs import DIGITS, HEIGHT, Face, Glyph

SIDE = 256
LEAST_CONTRAST = 70

Colour = tuple[float, float, float]


def any_colour(random: Random) -> Colour:
    return (random.uniform(0, 255), random.uniform(0, 255), random.uniform(0, 255))


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(a + share * (b - a) for a, b in zip(one, other, strict=True))


def contrasting(random: Random, paper: Colour) -> Colour:
    while True:
        ink = any_colour(random)
        if abs(np.dot(np.subtract(ink, paper), (0.3, 0.55, 0.15))) > LEAST_CONTRAST:
            return ink


def resized(face: Face, characters: str, height: float, stretch: float, bolder: int) -> Face:
    """Return the glyphs of some characters, scaled to a height, stretched and made bolder."""
    across = stretch * height / HEIGHT
    result = {}
    for character in characters:
        if glyph := face.get(character):
            mask = glyph.mask
            if bolder:
                mask = cv2.dilate(np.pad(mask, ((0, 0), (bolder, bolder))), None, iterations=bolder)
            size = (max(1, round(mask.shape[1] * across)), round(2 * height))
            mask = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
            before, after = (glyph.before - bolder) * across, (glyph.after - bolder) * across
            result[character] = Glyph(mask, before, after)
    return result


def offsets(face: Face, text: str, tracking: float) -> tuple[list[float], float]:
    """Return where the ink of each character of a text starts, and the width of all the ink."""
    starts, end = [0.0], face[text[0]].mask.shape[1]
    for previous, character in pairwise(text):
        starts.append(end + max(-0.5, face[previous].after + face[character].before + tracking))
        end = starts[-1] + face[character].mask.shape[1]
    return starts, end


class Canvas:
    """A Canvas holds the pixels of a scene, and a label for each digit that was written on it.

    A label holds x, y, height, width, the digit, and 1 if the next digit is of the same number.
    """

    def __init__(self, paper: Colour) -> None:
        self.pixels = np.empty((SIDE, SIDE, 3), np.uint8)
        self.labels: list[tuple[float, ...]] = []
        self.box(0, 0, SIDE, SIDE, paper)

    def box(self, x0, y0, x1, y1, colour: Colour, radius: float = 0) -> None:
        x0, y0, x1, y1, radius = map(round, (x0, y0, x1, y1, radius))
        inner = (x0 + radius, y0 + radius), (x1 - radius - 1, y1 - radius - 1)
        cv2.rectangle(self.pixels, *inner, colour, cv2.FILLED)
        if radius:
            cv2.rectangle(self.pixels, *inner, colour, 2 * radius)

    def line(self, x0, y0, x1, y1, colour: Colour, width: float) -> None:
        ends = (round(x0), round(y0)), (round(x1), round(y1))
        cv2.line(self.pixels, *ends, colour, max(1, round(width)), cv2.LINE_AA)

    def circle(self, x, y, radius, colour: Colour, width: int = cv2.FILLED) -> None:
        cv2.circle(self.pixels, (round(x), round(y)), round(radius), colour, width, cv2.LINE_AA)

    def write(self, face: Face, text: str, x, y, ink: Colour, tracking: float = 0) -> None:
        """Write a text centred on x and y, and add a label for each of its digits."""
        starts, width = offsets(face, text, tracking)
        for place, (character, start) in enumerate(zip(text, starts, strict=True)):
            mask = face[character].mask
            high, wide = mask.shape
            left, top = round(x - width / 2 + start), round(y - high / 2)
            if left >= SIDE or top >= SIDE or left + wide <= 0 or top + high <= 0:
                continue
            area = self.pixels[max(top, 0) : top + high, max(left, 0) : left + wide]
            share = mask[max(-top, 0) : SIDE - top, max(-left, 0) : SIDE - left, None] / 255
            area[:] = area + share * (np.array(ink) - area)
            if character in DIGITS:
                joined = place + 1 < len(text)
                centre = (left + wide / 2, top + high / 2)
                self.labels.append((*centre, high / 2, wide, int(character), joined))
