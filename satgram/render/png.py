"""A page as PNG: its SVG, drawn by resvg."""

from io import BytesIO
from math import ceil

from PIL import Image
from resvg_py import svg_to_bytes

from satgram.model.errors import LimitError
from satgram.model.limits import MAX_IMAGE_PIXELS
from satgram.render.font import resvg_fonts
from satgram.render.shapes import Box, Drawing, Face, Primitive, Rule, Text, placed
from satgram.render.svg import svg_element

# Pixels to a point, and the most pixels at which each is still used. Large pages give up
# sharpness to stay manageable, but the last step keeps clue numbers legible.
ZOOMS = ((2, 4_000_000), (1, 16_000_000), (2 / 3, MAX_IMAGE_PIXELS))
# resvg keeps the outline of every digit: the largest pages would need over a gigabyte at once.
BAND_PIXELS = 4_000_000


def zoom_for(area: float) -> float:
    """Pixels to a point for a page of this many square points."""
    for zoom, most_pixels in ZOOMS:
        if area * zoom**2 <= most_pixels:
            return zoom
    raise LimitError(
        f"a legible PNG of this puzzle would be over the limit of {MAX_IMAGE_PIXELS:,} pixels; "
        "use SVG"
    )


def to_png(page: Drawing) -> bytes:
    zoom = zoom_for(page.width * page.height)
    width, height = ceil(page.width * zoom), ceil(page.height * zoom)
    shapes = [(shape, *_top_and_bottom(shape)) for shape in placed(page, 0, 0, zoom)]
    image = Image.new("RGB", (width, height))
    band_height = min(height, ceil(BAND_PIXELS / width))
    for top in range(0, height, band_height):
        bottom = top + band_height
        within = [shape for shape, start, end in shapes if start < bottom and end > top]
        moved_up = list(placed(Drawing(width, height, within), 0, -top))
        svg = svg_element(Drawing(width, band_height, moved_up), "")
        image.paste(Image.open(BytesIO(svg_to_bytes(svg, **resvg_fonts()))), (0, top))
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _top_and_bottom(shape: Primitive) -> tuple[float, float]:
    """With room to spare."""
    match shape:
        case Box():
            return shape.y, shape.y + shape.height
        case Text():
            return shape.y - 2 * shape.size, shape.y + shape.size
        case Rule():
            ys = [shape.y1, shape.y2]
        case Face():
            ys = [y for _, y in shape.corners]
    return min(ys) - shape.weight, max(ys) + shape.weight
