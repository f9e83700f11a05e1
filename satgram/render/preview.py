"""This module draws the preview image that shows how `make` turned a picture into a puzzle."""

from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw, ImageOps

from satgram.model.errors import SatgramError
from satgram.model.palette import palette_of
from satgram.model.picture import Picture, cell_at, size_text
from satgram.render.figure.puzzles import answer_figure, has_slopes
from satgram.render.output.font import pillow_font
from satgram.render.output.png import to_image

SIDE, GAP, CAPTION = 360, 16, 30  # These lengths are in pixels.
BACKDROP, MARK = "#e6e6e6", "#e4007c"


def side_by_side(
    source: Image.Image | None, result: Picture, marked: Sequence[Sequence[int]]
) -> Image.Image:
    """Return an image of three panels: the source, the resulting picture, and its changed cells.

    `marked` holds the row and column of each changed cell, counted from 1.
    """
    if len(result.shape) != 2:
        raise SatgramError("a 3D puzzle has no preview")
    cells, changes = (_with_slopes if has_slopes(result) else _as_pixels)(result, marked)
    side = max(SIDE, *cells.size)
    sharp = source is None or max(source.size) < side / 3
    resampling = Image.Resampling.NEAREST if sharp else Image.Resampling.LANCZOS
    panels = {
        "Source": ImageOps.contain(source or cells, (side, side), resampling),
        f"Result, {size_text(result.shape)}": cells,
        f"Changed cells: {len(marked):,}": changes,
    }
    height = max(panel.height for panel in panels.values())
    sheet = Image.new("RGB", (3 * side + 4 * GAP, CAPTION + height + 2 * GAP), BACKDROP)
    for number, (caption, panel) in enumerate(panels.items()):
        left = GAP + number * (side + GAP)
        ImageDraw.Draw(sheet).text((left, GAP), caption, "black", pillow_font(18, True))
        sheet.paste(panel, (left, GAP + CAPTION))
    return sheet


def _as_pixels(result: Picture, marked: Sequence[Sequence[int]]) -> tuple[Image.Image, Image.Image]:
    """Return an image of a picture of whole squares, and a pale copy with some cells marked."""
    scale = max(1, SIDE // max(result.shape))
    cells = result.to_image(scale)
    changes = _pale(cells)
    for row, column in marked:
        changes.paste(MARK, ((column - 1) * scale, (row - 1) * scale, column * scale, row * scale))
    return cells, changes


def _with_slopes(
    result: Picture, marked: Sequence[Sequence[int]]
) -> tuple[Image.Image, Image.Image]:
    """Return an image of a picture with triangles, and a pale copy with some cells marked."""

    def image_of(picture: Picture) -> Image.Image:
        figure = answer_figure(picture)
        return to_image(figure, max(2, (SIDE - 1) / max(figure.width, figure.height)), smooth=True)

    marks = bytearray(len(result.cells))
    for place in marked:
        marks[cell_at(result.shape, place)] = 1
    cells = image_of(result)
    overlay = image_of(Picture(result.shape, bytes(marks), palette_of([MARK])))
    return cells, ImageChops.darker(_pale(cells), overlay)


def _pale(image: Image.Image) -> Image.Image:
    return Image.blend(image, Image.new("RGB", image.size, "white"), 0.7)


def stacked(sheets: Sequence[Image.Image]) -> Image.Image:
    """Join several images into one, each below the one before."""
    size = max(sheet.width for sheet in sheets), sum(sheet.height for sheet in sheets)
    whole, top = Image.new("RGB", size, BACKDROP), 0
    for sheet in sheets:
        whole.paste(sheet, (0, top))
        top += sheet.height
    return whole
