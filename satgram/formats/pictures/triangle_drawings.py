"""This module handles text drawings with ◢◣◤◥, which are in one ink and have glued triangles."""

import re

from satgram.formats.common.numbered import Numbered, NumberedLines, quoted
from satgram.model.errors import SatgramError
from satgram.model.palette import Palette, body_inks, ink_sign, triangles_in
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle

TRIANGLES = "◢◣◤◥"
SPACES_IN_DOUBT = "spaces may be blank cells or only gaps: write . for a blank cell"


def in_symbols(text: str, palette: Palette) -> str:
    """Replace each triangle in a text with its ink's symbol, if only one ink has that shape."""
    for ink, shape in triangles_in(palette).items():
        if ink_sign(palette, ink) == shape:
            text = text.replace(shape, palette[ink].symbol)
    return text


def has_plain_shapes(puzzle: Puzzle) -> bool:
    """Tell whether a puzzle's pictures can be drawn in ◢◣◤◥ and ◼ without loss.

    They can if its triangles are glued and it has one ink.
    """
    shapes = list(triangles_in(puzzle.palette).values())
    has_one_ink = len(body_inks(puzzle.palette)) == 1 and len(set(shapes)) == len(shapes)
    return puzzle.clue_kind.has_caps and has_one_ink


def in_shapes(picture: Picture) -> str:
    """Draw a picture as text, with ◢◣◤◥ for its triangles and ◼ for every other ink."""
    shapes = dict.fromkeys(range(1, len(picture.palette)), "◼")
    shapes |= triangles_in(picture.palette)
    symbols = {ord(picture.palette[ink].symbol): shape for ink, shape in shapes.items()}
    return str(picture).translate(symbols)


def with_dots(lines: NumberedLines) -> list[Numbered]:
    """Return the rows of a drawing with triangles, with a dot for each blank cell.

    If the drawing has no dots, its spaces are the blank cells. Editors trim spaces, so a margin
    does not count as cells.
    """
    for number, line in lines:
        if strange := re.search(rf"[^{TRIANGLES}#.\s]", line):
            cause = f"{quoted(strange[0])} is not a cell of a drawing with triangles"
            raise SatgramError(f"{cause}: use {TRIANGLES}, # and .", number)
    if any("." in line for _, line in lines):
        return list(lines)
    filled = [at for at, (_, line) in enumerate(lines) if line.strip()]
    rows = [(number, line.rstrip()) for number, line in lines[filled[0] : filled[-1] + 1]]
    for number, row in rows:
        if re.search(r"[^\S \xa0]", row):
            raise SatgramError("a tab or a wide space hides how many cells are blank", number)
    left = min(len(row) - len(row.lstrip()) for _, row in rows if row)
    right = max(len(row) for _, row in rows)
    dotted = [(number, re.sub(r"\s", ".", row.ljust(right)[left:])) for number, row in rows]
    if right - left > 1 and not any(row[1::2].strip(".") for _, row in dotted):
        raise SatgramError(SPACES_IN_DOUBT)
    return dotted
