"""This module draws and photographs grids with pencil marks. The benchmark reads them too."""

from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from scenes import FONTS, Style, drawn, photographed

from satgram import Puzzle, generate

SMOOTHING = 3


class PencilScene(NamedTuple):
    puzzle: Puzzle
    marks: list[str]
    image: Image.Image


def scene(seed, progress=0.5):
    random = Random(seed)
    [puzzle] = generate((random.randint(8, 20), random.randint(8, 20)), seed=seed)
    style = Style(
        font=random.choice(list(FONTS)),
        cell=random.randint(26, 44),
        ruling=random.choice(["none", "tracks", "boxes"]),
        paper=random.choice(["white", "#e8e0cc"]),
        rule=random.choice(["#222222", "#888888"]),
    )
    marks = marks_of(puzzle, progress, seed)
    return PencilScene(puzzle, marks, photographed(pencilled(puzzle, style, marks, seed), seed))


def marks_of(puzzle, progress, seed=0):
    """Return rows of marks that show the share `progress` of a puzzle's goal.

    The marks come in patches, as a player's progress does.
    """
    random = np.random.default_rng(seed)
    patches = Image.fromarray(random.random((4, 4), np.float32)).resize(puzzle.shape)
    order = np.asarray(patches) + 0.4 * random.random(puzzle.shape[::-1])
    is_marked = order.argsort(axis=None).argsort().reshape(order.shape) < progress * order.size
    cells = np.where(is_marked, [list(row) for row in puzzle.goal.rows()], "?")
    return ["".join(row) for row in cells]


def corner_of(puzzle, style):
    """Return the pixel at which the first cell starts, when a puzzle is drawn in this style."""
    return [(max(1, *map(len, clues)) + style.margin) * style.cell for clues in puzzle.clues]


def pencilled(puzzle, style, marks, seed=0):
    """Draw a puzzle with these marks in pencil.

    One hand marks the whole grid, with its own pressure and point, and with crosses or with dots.
    """
    random = Random(seed)
    page = drawn(puzzle, style)
    lead = Image.new("L", (SMOOTHING * page.width, SMOOTHING * page.height))
    pen, corner = ImageDraw.Draw(lead), corner_of(puzzle, style)
    pressure, point = random.uniform(0.45, 0.85), random.uniform(0.045, 0.08)
    blank = random.choice([_cross, _cross, _dot])
    for y, row in enumerate(marks):
        for x, symbol in enumerate(row):
            if symbol == "?":
                continue
            strokes, points_wide = (_shading if symbol == "#" else blank)(random)
            middle = np.add((x, y), [random.gauss(0.5, 0.04) for _ in "xy"])
            level = round(255 * pressure * random.uniform(0.8, 1.1))
            width = round(points_wide * point * style.cell * SMOOTHING)
            for stroke in strokes:
                path = SMOOTHING * (corner + (middle + stroke) * style.cell)
                pen.line(path.ravel().tolist(), level, width, "curve")
    grain = np.random.default_rng(seed).uniform(0.65, 1.15, (page.height, page.width))
    cover = (np.asarray(lead.reduce(SMOOTHING)) / 255 * grain).clip(0, 1)
    return Image.fromarray((np.asarray(page) * (1 - cover[..., None])).astype(np.uint8))


def _shading(random):
    """Return the strokes that shade a cell, and their width in pencil points.

    The pencil goes to and fro at a slant, leaves gaps, and sometimes goes over the lines.
    """
    reach, slant = random.uniform(0.36, 0.48), random.uniform(0, 0.5)
    turns = np.linspace(-reach - slant / 2, reach + slant / 2, random.randint(12, 20))
    path = [(x + (-1) ** at * slant / 2, (-1) ** at * reach) for at, x in enumerate(turns)]
    return [_shaken(np.clip(path, -reach, reach), 0.03, random)], 1.6


def _cross(random):
    reach = random.uniform(0.2, 0.38)
    ends = [[(-reach, -side), (0, 0), (reach, side)] for side in (reach, -reach)]
    return [_shaken(stroke, 0.035, random) for stroke in ends], 1


def _dot(random):
    radius = random.uniform(0.03, 0.07)
    return [[(radius * np.cos(turn), radius * np.sin(turn)) for turn in range(8)]], 1.3


def _shaken(path, by, random):
    return [(x + random.gauss(0, by), y + random.gauss(0, by)) for x, y in path]
