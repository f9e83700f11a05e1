"""What `make` did to a picture, as an image."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageOps

from satgram.model.errors import SatgramError
from satgram.model.picture import Picture
from satgram.render.font import pillow_font

SIDE, GAP, CAPTION = 360, 16, 30  # pixels
BACKDROP, MARK = "#e6e6e6", "#e4007c"


def side_by_side(
    source: Image.Image | None, result: Picture, marked: Sequence[Sequence[int]]
) -> Image.Image:
    """`marked` holds (row, column), from 1."""
    if len(result.shape) != 2:
        raise SatgramError("a 3D puzzle has no preview")
    scale = max(1, SIDE // max(result.shape))
    cells = result.to_image(scale)
    changes = Image.blend(cells, Image.new("RGB", cells.size, "white"), 0.7)
    for row, column in marked:
        changes.paste(MARK, ((column - 1) * scale, (row - 1) * scale, column * scale, row * scale))
    side = max(SIDE, *cells.size)
    sharp = source is None or max(source.size) < side / 3
    resampling = Image.Resampling.NEAREST if sharp else Image.Resampling.LANCZOS
    panels = {
        "Source": ImageOps.contain(source or cells, (side, side), resampling),
        f"Result, {result.shape[0]}x{result.shape[1]}": cells,
        f"Changed cells: {len(marked):,}": changes,
    }
    height = max(panel.height for panel in panels.values())
    sheet = Image.new("RGB", (3 * side + 4 * GAP, CAPTION + height + 2 * GAP), BACKDROP)
    for number, (caption, panel) in enumerate(panels.items()):
        left = GAP + number * (side + GAP)
        ImageDraw.Draw(sheet).text((left, GAP), caption, "black", pillow_font(18, True))
        sheet.paste(panel, (left, GAP + CAPTION))
    return sheet


def stacked(sheets: Sequence[Image.Image]) -> Image.Image:
    size = max(sheet.width for sheet in sheets), sum(sheet.height for sheet in sheets)
    whole, top = Image.new("RGB", size, BACKDROP), 0
    for sheet in sheets:
        whole.paste(sheet, (0, top))
        top += sheet.height
    return whole
