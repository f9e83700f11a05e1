"""This module draws puzzles with a side lost to glare, shadow or fading.

Most have empty lines at their edges, since losing one of those leaves a solvable puzzle. The
benchmark reads these images too.
"""

import io
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image
from scenes import FONTS, Style, drawn, photographed

from satgram import Puzzle, Sheet, generate, render_pages

STYLES = (
    None,  # None stands for the style in which `render` draws.
    None,
    Style(),
    Style(ruling="boxes", rule="#222222"),
    Style(ruling="tracks", zeros=False),
    Style(ruling="stripes", rule="#bbbbbb"),
    Style(ruling="boxes", paper="#e8e0cc", progress=0.4),
    Style(tiles=True, rule="#ccd2e0"),
    Style(paper="#202430", ink="#eeeeee", rule="#666666"),
)
# A side is an axis of the image and the way out along it.
LEFT, TOP, RIGHT, BOTTOM = (0, -1), (1, -1), (0, 1), (1, 1)
SIDES = (*[[RIGHT], [BOTTOM]] * 3, [RIGHT, BOTTOM], [LEFT], [TOP], [LEFT, TOP])


class LightingScene(NamedTuple):
    puzzle: Puzzle
    clean: Image.Image
    spoilt: Image.Image


def glare(pixels, cover, random):
    return pixels + 300 * cover


def shadow(pixels, cover, random):
    return pixels * (1 - random.uniform(0.85, 1) * cover)


def fading(pixels, cover, random):
    paper = pixels[0, 0]
    return pixels + (paper - pixels) * cover


FAULTS = (glare, shadow, fading)


def fault_of(seed):
    return FAULTS[seed % len(FAULTS)]


def scene(seed):
    """Return a puzzle, a clean image of it, and the same image with a side spoilt."""
    random = Random(seed)
    puzzle = _with_empty_edges(random)
    clean = drawing_in_any_style(puzzle, random, puzzle.goal)
    pixels = np.asarray(clean, float)
    covers = [_cover(pixels, puzzle, side, random) for side in random.choice(SIDES)]
    levels = fault_of(seed)(pixels, np.max(covers, axis=0)[..., None], random)
    images = [clean, Image.fromarray(levels.clip(0, 255).astype(np.uint8))]
    if random.random() < 0.5:
        images = [photographed(image, seed) for image in images]
    return LightingScene(puzzle, *images)


def _with_empty_edges(random):
    [puzzle] = generate((random.randint(5, 13), random.randint(5, 13)), seed=random.getrandbits(30))
    left, top = (random.choice([0, 0, 1]) for _ in range(2))
    right, bottom = (random.choice([0, 1, 1, 1, 2]) for _ in range(2))
    rows = ["." * left + row + "." * right for row in puzzle.goal.rows()]
    empty = ["." * len(rows[0])]
    return Puzzle.from_picture(empty * top + rows + empty * bottom)


def drawing_in_any_style(puzzle, random, goal):
    """Draw a puzzle in a random style.

    A style with marks takes them from `goal`, which need not solve a misprinted puzzle.
    """
    if (style := random.choice(STYLES)) is None:
        return Image.open(io.BytesIO(render_pages([Sheet(puzzle)], "png"))).convert("RGB")
    font, cell = random.choice(list(FONTS)), random.randint(26, 42)
    style = replace(style, font=font, cell=cell, caption=False)
    return drawn(replace(puzzle, goal=goal), style)


def _cover(pixels, puzzle, side, random):
    """Return how much a fault covers each pixel at one side of the puzzle, from 0 to 1.

    The fault's edge may be slanted or curved, and lies up to two cells within the puzzle.
    """
    axis, outward = side
    ys, xs = np.nonzero(abs(pixels - pixels[0, 0]).max(axis=2) > 20)
    depths = [max(map(len, clues)) for clues in puzzle.clues]
    spans = np.add(puzzle.shape, depths)  # These spans are in cells, and include the clues.
    cell = np.ptp(xs) / spans[0]
    y, x = np.indices(pixels.shape[:2])
    places = ((x - xs.max()) / cell + spans[0], (y - ys.max()) / cell + spans[1])
    beyond = places[axis] - spans[axis] if outward > 0 else -places[axis]
    along = places[1 - axis] / spans[1 - axis] - random.uniform(0.3, 0.7)
    slant = random.choice([0, random.uniform(-1, 1)])
    curve = random.choice([0, random.uniform(0, 4)])
    edge = -random.uniform(0.2, 2) + slant * along + curve * along**2
    softness = random.choice([0.3, 0.6, 1, 2]) * random.uniform(0.8, 1.25)
    return np.clip((beyond - edge) / softness + 0.5, 0, 1)
