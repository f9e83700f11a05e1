"""This module measures and fits text in Source Sans Pro, which covers Latin, Greek and Cyrillic.

The font comes from a package and not from the system, so that pages are the same on every machine.
Newer packages hold only a variable font, of which ReportLab can embed just the thinnest weight.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any
from unicodedata import east_asian_width, normalize

from satgram.model.puzzle import Puzzle
from satgram.model.text import without_controls

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

# A digit's width and height are fractions of the type size. All ten digits are equally wide.
DIGIT_WIDTH = 0.5
DIGIT_HEIGHT = 0.64

MEASURING_SIZE = 1000
# No page has room for more characters in a line, so the rest need not be measured.
LONGEST_LINE = 500


def font_path(bold: bool) -> str:
    name = f"SourceSansPro-{'Semibold' if bold else 'Regular'}.ttf"
    return str(files("font_source_sans_pro") / "files" / name)


def resvg_fonts() -> dict[str, Any]:
    """Return the arguments with which resvg sets all text in the bundled typeface."""
    generic = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
    families = {f"{name}_family": "Source Sans Pro" for name in generic}
    return {"font_files": [font_path(False), font_path(True)], "skip_system_fonts": True} | families


@lru_cache(maxsize=32)
def pillow_font(size: float, bold: bool) -> FreeTypeFont:
    from PIL import ImageFont

    # The basic engine is the one that every build of Pillow has.
    return ImageFont.truetype(font_path(bold), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def text_width(text: str, size: float, bold: bool) -> float:
    """Return the width of a line of text at a type size, in the same unit as that size."""
    # The font has no CJK characters. A viewer's own are as wide as they are high.
    narrow = "".join(char for char in text if east_asian_width(char) not in "WF")
    measured = pillow_font(MEASURING_SIZE, bold).getlength(narrow) / MEASURING_SIZE
    return (measured + len(text) - len(narrow)) * size


def missing_letters(puzzles: Iterable[Puzzle], format: str, more: str = "") -> str:
    """Return a warning that names the characters which the font lacks, or "" if there are none.

    The puzzles' titles and credits are checked, and so is the text `more`. An SVG gets no warning,
    since its viewer has other fonts.
    """
    credits = "".join(puzzle.title + puzzle.author + puzzle.copyright for puzzle in puzzles)
    missing = format != "svg" and missing_from_font(more + credits)
    return f"the font lacks {missing[:20]}, which print as boxes; SVG keeps them" if missing else ""


def missing_from_font(text: str) -> str:
    """Return the characters of a text that the font lacks, and would draw as boxes."""
    if text.isascii():
        return ""
    font = pillow_font(24, False)
    box = bytes(font.getmask("\U0010fffd"))
    characters = dict.fromkeys(without_controls(normalize("NFC", text)))
    return "".join(char for char in characters if bytes(font.getmask(char)) == box)


def one_line(text: str) -> str:
    """Return a user's text as one printable line, made of its first `LONGEST_LINE` characters."""
    return whole_line(text[:LONGEST_LINE])


def whole_line(text: str) -> str:
    """Return all of a user's text as one printable line.

    Accents are joined to their letters, as the font needs.
    """
    return without_controls(normalize("NFC", text)).strip()


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Break a text between words into lines that fit `width`, and return the lines.

    A word that is too long for any line runs on into the next.
    """
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(word, width, size, bold)
    return lines


def _pieces(word: str, width: float, size: float, bold: bool) -> Iterator[str]:
    """Cut a word into pieces that each fit `width`, or yield it whole if it fits."""

    def width_of(length: int) -> float:
        return text_width(word[:length], size, bold)

    while word:
        length = min(len(word), LONGEST_LINE)
        if width_of(length) > width:
            length = max(1, bisect_right(range(1, length), width, key=width_of))
        yield word[:length]
        word = word[length:]


def ink_extent(text: str) -> tuple[float, float]:
    """Return how far a bold text reaches above and below its baseline, as fractions of its size."""
    _, top, _, bottom = pillow_font(MEASURING_SIZE, True).getbbox(text, anchor="ls")
    return -top / MEASURING_SIZE, bottom / MEASURING_SIZE


def fitted(text: str, width: float, size: float, smallest: float, bold: bool) -> tuple[str, float]:
    """Return a text and a type size with which it fits `width`.

    The type is shrunk as far as `smallest`, and only then is the text cut short with an ellipsis.
    """
    needed = text_width(text, 1, bold)
    if needed * smallest <= width:
        return text, min(size, width / needed) if needed else size
    fitting = bisect_right(
        range(1, len(text)), width, key=lambda end: text_width(text[:end] + "…", smallest, bold)
    )
    return text[:fitting].rstrip() + "…", smallest
