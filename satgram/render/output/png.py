"""This module draws a page as a PNG image, by means of Pillow.

resvg would take four to six times as long over a large puzzle.
"""

from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from satgram.model.errors import LimitError
from satgram.model.limits import MAX_IMAGE_PIXELS
from satgram.model.palette import WHITE
from satgram.render.output.font import pillow_font
from satgram.render.output.shapes import Drawing, Face, Primitive, Rect, Stroke, Text, placed

# Each pair gives a zoom in pixels to a point, and the most pixels at which it is still used. Large
# pages give up sharpness to stay manageable, but the last zoom keeps clue numbers legible.
ZOOMS = ((2, 4_000_000), (1, 16_000_000), (2 / 3, MAX_IMAGE_PIXELS))
SMOOTHING, MOST_SMOOTHED_PIXELS = 2, 4_000_000


def zoom_for(area: float) -> float:
    """Return the pixels to a point for a page of `area` square points, or refuse a huge one."""
    for zoom, most_pixels in ZOOMS:
        if area * zoom**2 <= most_pixels:
            return zoom
    raise LimitError(
        f"a legible PNG of this puzzle would be over the limit of {MAX_IMAGE_PIXELS:,} pixels; "
        "use SVG"
    )


def to_png(page: Drawing, smooth: bool = False) -> bytes:
    file = BytesIO()
    to_image(page, zoom_for(page.width * page.height), smooth).save(file, "PNG")
    return file.getvalue()


def to_image(page: Drawing, zoom: float, smooth: bool) -> Image.Image:
    """Draw a page as a Pillow image, with `zoom` pixels to each unit.

    Pillow's slopes are jagged, so `smooth` draws the page larger and then reduces it, unless the
    image is very large.
    """
    width, height = ceil(page.width * zoom), ceil(page.height * zoom)
    factor = SMOOTHING if smooth and width * height <= MOST_SMOOTHED_PIXELS else 1
    image = Image.new("RGB", (width * factor, height * factor), WHITE)
    pen = ImageDraw.Draw(image)
    for shape in placed(page, 0, 0, zoom * factor):
        _draw(pen, shape)
    return image.reduce(factor) if factor > 1 else image


def _draw(pen: ImageDraw.ImageDraw, shape: Primitive) -> None:
    match shape:
        case Rect(x, y, width, height, fill):
            pen.rectangle((round(x), round(y), round(x + width) - 1, round(y + height) - 1), fill)
        case Stroke(x1, y1, x2, y2, weight, colour) if x1 == x2 or y1 == y2:
            # Set on whole pixels, lines of one weight all come out equally thick.
            pixels = ceil(weight)
            ends = min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
            left, top, right, bottom = (round(end) - pixels // 2 for end in ends)
            pen.rectangle((left, top, right + pixels - 1, bottom + pixels - 1), colour)
        case Stroke(x1, y1, x2, y2, weight, colour):
            pen.line((x1, y1, x2, y2), colour, ceil(weight))
        case Face(corners, fill, outline, weight):
            pen.polygon(corners, fill)
            if outline:
                pen.line((*corners, corners[0]), outline, ceil(weight))
        case Text(x, y, text, size, colour, bold, centred):
            font = pillow_font(round(size, 1), bold)
            pen.text((x, y), text, colour, font, anchor="ms" if centred else "ls")
