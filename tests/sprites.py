"""Drawn sprites, and what their puzzles must show."""

import io
from random import Random

from PIL import Image, ImageDraw

CLEAR = (0, 0, 0, 0)
COLOURS = ("#e03c28", "#ffa300", "#ffec27", "#20b562", "#29adff", "#6a31ca", "#ab5236", "#fffff0")
DARK = "#1d2b53"


def ghost(body="white", eyes=DARK, outline=None):
    image = Image.new("RGBA", (16, 16))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((2, 1, 13, 14), 4, body, outline, corners=(True, True, False, False))
    pen.rectangle((5, 5, 6, 7), eyes)
    pen.rectangle((9, 5, 10, 7), eyes)
    return image


def sprite(seed):
    """Every fourth has white, and every eighth two sparks that could change places."""
    chance = Random(seed)
    image = Image.new("RGBA", (16, 16))
    pen = ImageDraw.Draw(image)
    colours = chance.sample(COLOURS, 1 + seed % 5) + ["white"] * (seed % 4 == 0)
    for colour in colours * 2:
        left, top = chance.randrange(2, 10), chance.randrange(2, 10)
        box = (left, top, chance.randrange(left + 2, 16), chance.randrange(top + 2, 16))
        chance.choice([pen.ellipse, pen.rectangle, pen.line])(box, colour)
    if seed % 8 == 1:
        pen.point([(0, 0), (1, 1)], DARK)
    return image


def sheet_of(sprites, across, background=CLEAR):
    """None leaves a tile empty."""
    sheet = Image.new("RGBA", (16 * across, 16 * -(-len(sprites) // across)), background)
    for number, one in enumerate(sprites):
        if one:
            sheet.alpha_composite(one, (16 * (number % across), 16 * (number // across)))
    return sheet


def encoded(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def drawn_colours(image):
    """Of each pixel; None where it is transparent."""
    data = image.convert("RGBA").tobytes()
    return [
        f"#{data[at : at + 3].hex()}" if data[at + 3] else None for at in range(0, len(data), 4)
    ]


def goal_colours(puzzle):
    return [puzzle.palette[colour].rgb if colour else None for colour in puzzle.goal.cells]
