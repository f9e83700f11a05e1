"""This module casts sharp shadows on empty and half-solved grids. The benchmark reads them too."""

import io
from dataclasses import replace
from random import Random

import cv2
import numpy as np
from pencil import PencilScene, marks_of, pencilled
from PIL import Image
from scenes import FONTS, Style, photographed

from satgram import Sheet, generate, render_pages

STYLES = (
    Style(),
    Style(ruling="boxes", rule="#222222"),
    Style(ruling="tracks", paper="#e8e0cc"),
    Style(ruling="stripes", rule="#bbbbbb"),
    Style(tiles=True, rule="#ccd2e0"),
)
CELL = 36  # A cell is about this many pixels wide in all these drawings.


# Each shape says which places it covers. They are measured in cells from a point in the grid.
def page_edge(along, across, random):
    return along > 0


def phone(along, across, random):
    return (along > 0) & (abs(across) < random.uniform(1, 4))


def finger(along, across, random):
    length, width = random.uniform(3, 9), random.uniform(0.7, 2.5)
    return np.hypot(along / length - 1, across / width) < 1


def pen(along, across, random):
    return (along > random.uniform(-6, 0)) & (abs(across) < random.uniform(0.15, 0.6))


def hand(along, across, random):
    fingers = (along > 0) & (abs(across) < 3) & (np.cos(4 * across) > 0.6 - along / 3)
    return fingers | (np.hypot(along - 6, across) < 3.5)


SHAPES = (page_edge, phone, finger, pen, hand)


def scene(seed, progress=0):
    random = Random(seed)
    [puzzle] = generate((random.randint(6, 16), random.randint(6, 16)), seed=seed)
    marks = marks_of(puzzle, progress, seed)
    if not progress and random.random() < 0.3:
        page = Image.open(io.BytesIO(render_pages([Sheet(puzzle)], "png"))).convert("RGB")
    else:
        font, cell = random.choice(list(FONTS)), random.randint(CELL - 8, CELL + 8)
        style = replace(random.choice(STYLES), font=font, cell=cell)
        page = pencilled(puzzle, style, marks, seed)
    image = _under_a_shadow(page, SHAPES[seed % len(SHAPES)], random)
    return PencilScene(puzzle, marks, photographed(image, seed) if random.random() < 0.5 else image)


def _under_a_shadow(page, shape, random):
    """Darken a page with a shadow of this shape, at a random place and angle.

    A quarter of the shadows lie square to the grid, where they look most like filled cells.
    """
    y, x = np.indices(page.size[::-1])
    x = (x - random.uniform(0.5, 0.75) * page.width) / CELL
    y = (y - random.uniform(0.5, 0.75) * page.height) / CELL
    quarters = random.randrange(4) if random.random() < 0.25 else random.uniform(0, 4)
    cosine, sine = np.cos(quarters * np.pi / 2), np.sin(quarters * np.pi / 2)
    cover = shape(x * cosine + y * sine, y * cosine - x * sine, random).astype(np.float32)
    cover = cv2.GaussianBlur(cover, (0, 0), random.choice([0.3, 1, 2, 5]))
    light = 1 - random.uniform(0.25, 0.65) * cover
    return Image.fromarray((np.asarray(page) * light[..., None]).astype(np.uint8))
