"""Pictures that are puzzles, a pixel to a cell: Netpbm bitmaps, and pixel art."""

import re
from collections.abc import Iterator, Sequence

from PIL.Image import Image
from PIL.ImageFile import ImageFile

from satgram.formats.clues import as_text
from satgram.formats.inks import Inks
from satgram.images import PIXEL_ART_SIDE, image_in, is_pbm, on_white, unenlarged
from satgram.model.errors import SatgramError
from satgram.model.limits import MAX_INKS, check_shape
from satgram.model.palette import BLACK, contrasting, lightness
from satgram.model.puzzle import Puzzle

_LINE_LENGTH = 70  # the longest that the PBM specification allows


def read(text: str) -> Iterator[Puzzle]:
    # Anything may follow the pixels, but Pillow would take it for more of them.
    pixels = re.match(r"P1[0-9\s]*", re.sub("#.*", "", text).lstrip())
    if not (image := pixels and image_in(pixels[0].encode())):
        raise SatgramError("a PBM file opens with P1 or P4, the width and the height", 1)
    yield puzzle_in_image(image)


def write(puzzles: Sequence[Puzzle]) -> str:
    (puzzle,) = puzzles
    rows = str(puzzle.goal).translate(str.maketrans(".#", "01")).split()
    starts = range(0, puzzle.width, _LINE_LENGTH)
    lines = (row[start : start + _LINE_LENGTH] for row in rows for start in starts)
    return as_text(["P1", f"{puzzle.width} {puzzle.height}", *lines])


def puzzle_in_image(opened: ImageFile) -> Puzzle:
    """The lightest colour is the background, unless it is dark and the only one."""
    if is_pbm(opened):
        check_shape(opened.size)
    indexed = (on_white(opened) if is_pbm(opened) else _pixel_art(opened)).quantize()
    levels = bytes(indexed.getpalette() or ())
    cells = indexed.tobytes()
    looks = {index: "#" + levels[3 * index : 3 * index + 3].hex() for index in sorted(set(cells))}
    inks = Inks()
    lightest = max(looks.values(), key=lightness)
    if len(looks) > 1 or contrasting(lightest) == BLACK:
        inks.background = lightest
    colours = bytearray(256)
    for index, rgb in looks.items():
        colours[index] = 0 if rgb == inks.background else inks.declare(rgb, "", rgb)
    return inks.puzzle_of_picture(indexed.size, cells.translate(colours))


def _pixel_art(opened: ImageFile) -> Image:
    if opened.format not in ("JPEG", "MPO"):  # whose colours are never exact
        image = unenlarged(on_white(opened))
        if max(image.size) <= PIXEL_ART_SIDE and image.getcolors(MAX_INKS + 1):
            return image
    raise SatgramError(
        f"this image is not pixel art, which has at most {PIXEL_ART_SIDE} cells a side and "
        f"{MAX_INKS} exact colours: `satgram make` turns any picture into a puzzle"
    )
