"""This module reads PBM bitmaps and pixel art as puzzles, a pixel to a cell, and writes PBM."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL.ImageFile import ImageFile

from satgram.formats.common.clues import as_text
from satgram.formats.common.numbered import quoted
from satgram.formats.pictures.pixel_art import LOSSY_FORMATS, pixel_art, size_in_cells
from satgram.images import PIXEL_ART_SIDE, image_in, is_pbm
from satgram.model.errors import NotPixelArtError, SatgramError
from satgram.model.limits import MAX_INKS
from satgram.model.picture import Picture
from satgram.model.pixels import flattened, picture_of
from satgram.model.puzzle import Puzzle

_LINE_LENGTH = 70  # The PBM specification allows no longer line.


def read(text: str) -> Iterator[Puzzle]:
    # Anything may follow the pixels, but Pillow would take it for more of them.
    content = re.sub("#.*", "", text).lstrip()
    pixels = re.match(r"P1[0-9\s]*", content)
    if not pixels or not (image := image_in(pixels[0].encode())):
        raise SatgramError("a PBM file opens with P1 or P4, the width and the height", 1)
    puzzle = puzzle_in_image(image)
    rest = "".join(content.removeprefix("P1").split()[2:])[puzzle.cell_count :]
    _check_size(content, pixels.end(), puzzle)
    unused = f"not used: {quoted(rest)}, after the last pixel"
    yield replace(puzzle, warning=unused) if rest else puzzle


def _check_size(content: str, end: int, puzzle: Puzzle) -> None:
    """Refuse a text bitmap whose pixels, which stop at `end`, disagree with its stated size.

    A mistyped size would fold the pixels into another picture.
    """
    size = f"the size is {puzzle.width}x{puzzle.height}"
    *_, pixels = content[len("P1") : end].split(maxsplit=2)
    lengths = [len("".join(line.split())) for line in pixels.split("\n") if line.strip()]
    if sum(lengths) > puzzle.cell_count:
        raise SatgramError(f"{size}, but there are {sum(lengths):,} pixels")
    if content[end:] and not content[end - 1].isspace():
        raise SatgramError(f"{quoted(content[end:].strip())} is attached to the last pixel")
    # Programs break their lines after a row, or where a line is full.
    is_full = puzzle.height >= _LINE_LENGTH // 2 - 1
    if puzzle.width != puzzle.height and {*lengths} == {puzzle.height} != {1} and not is_full:
        cause = f"{size}, but each line has {puzzle.height} pixels"
        raise SatgramError(f"{cause}: write the width first, and a row to a line")


def write(puzzles: Sequence[Puzzle]) -> str:
    (puzzle,) = puzzles
    rows = str(puzzle.goal).translate(str.maketrans(".#", "01")).split()
    starts = range(0, puzzle.width, _LINE_LENGTH)
    lines = (row[start : start + _LINE_LENGTH] for row in rows for start in starts)
    return as_text(["P1", f"{puzzle.width} {puzzle.height}", *lines])


def puzzle_in_image(opened: ImageFile) -> Puzzle:
    """Return the puzzle whose goal is an opened image, which must be a bitmap or pixel art."""
    return Puzzle.from_picture(picture_of(opened) if is_pbm(opened) else _pixel_art(opened))


def _pixel_art(opened: ImageFile) -> Picture:
    """Return the cells of an opened image as a picture, or refuse it if it is not pixel art."""
    if opened.format not in LOSSY_FORMATS:
        image, opacity = flattened(opened)
        if art := pixel_art(image, opacity, size_in_cells(image, opacity)):
            return art
    raise NotPixelArtError(
        f"this image is not pixel art, which has at most {PIXEL_ART_SIDE} cells a side and "
        f"{MAX_INKS} exact colours: `scan` reads the clues in a photograph, and "
        "`make` turns any picture into a puzzle"
    )
