"""This module draws grids that seem to end in the wrong place. The benchmark reads them too.

Only empty lines are lost or gained, so what can be seen is solvable, and has the wrong size.
"""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
from lighting import STYLES
from pencil import corner_of
from PIL import Image, ImageDraw
from scenes import FONTS, drawn

from satgram import Puzzle, generate


class FalseEndScene(NamedTuple):
    puzzle: Puzzle
    image: Image.Image


def crop(image, line, style, axis, random):
    """Cut the image off at a ruled line, give or take two pixels."""
    size = list(image.size)
    size[axis] = line[axis] + random.randint(-1, 2)
    return image.crop((0, 0, *size))


def cover(image, line, style, axis, random):
    """Hide everything beyond a ruled line under a plain colour."""
    start = [0, 0]
    start[axis] = line[axis] + random.randint(0, 2)
    colour = random.choice(["#101010", "#606060", "#c89878", "#3060c0", "#d0d0d0"])
    ImageDraw.Draw(image).rectangle((*start, *image.size), colour)
    return image


def buttons(image, line, style, axis, random):
    """Draw a row or a column of cell-sized buttons just beyond the grid's last line."""
    pen, gap = ImageDraw.Draw(image), random.choice([0, 0, 1, 2])
    colour, width = random.choice([style.ink, style.rule]), random.randint(1, 2)
    for start in range(line[1 - axis], image.size[1 - axis] - 3 * style.cell + 1, style.cell):
        corner = np.array((start, line[1]) if axis else (line[0], start))
        box = [*(corner + gap), *(corner + style.cell - gap)]
        pen.rounded_rectangle(box, 2 * gap, style.rule if style.tiles else None, colour, width)
    return image


FAULTS = (crop, cover, buttons)


def fault_of(seed):
    return FAULTS[seed % len(FAULTS)]


def scene(seed):
    """Return a puzzle, and an image in which its grid seems to end in the wrong place.

    At least half of the false ends fall on a fifth line, which is as heavy as a border.
    """
    random, fault = Random(seed), fault_of(seed)
    size, axis = [random.randint(6, 14), random.randint(6, 14)], random.randrange(2)
    if random.random() < 0.5:
        size[axis] = 10 - (fault is buttons)
    [seen] = generate(tuple(size), seed=seed)
    padding = [(0, 0), (0, 0)]
    padding[1 - axis] = (0, 0 if fault is buttons else random.randint(1, 3))
    cells = np.pad([list(row) for row in seen.goal.rows()], padding, constant_values=".")
    puzzle = Puzzle.from_picture(["".join(row) for row in cells])
    font, cell = random.choice(list(FONTS)), random.randint(26, 42)
    style = replace(random.choice(list(filter(None, STYLES))), font=font, cell=cell, caption=False)
    line = corner_of(puzzle, style)
    line[axis] += size[axis] * cell
    return FalseEndScene(puzzle, fault(drawn(puzzle, style), line, style, axis, random))
