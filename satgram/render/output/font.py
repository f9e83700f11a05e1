"""The typeface: Source Sans Pro, which covers Latin, Greek and Cyrillic.

It comes from a package and not from the system, so that pages are the same on every machine.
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

# As fractions of the type size. All ten digits are equally wide.
DIGIT_WIDTH = 0.5
DIGIT_HEIGHT = 0.64

MEASURING_SIZE = 1000
LONGEST_LINE = 500  # characters; no page has room for more, so the rest need not be measured


def font_path(bold: bool) -> str:
    name = f"SourceSansPro-{'Semibold' if bold else 'Regular'}.ttf"
    return str(files("font_source_sans_pro") / "files" / name)


def resvg_fonts() -> dict[str, Any]:
    """Arguments with which resvg sets all text in this typeface."""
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
    # The font has no CJK characters. A viewer's own are as wide as they are high.
    narrow = "".join(char for char in text if east_asian_width(char) not in "WF")
    measured = pillow_font(MEASURING_SIZE, bold).getlength(narrow) / MEASURING_SIZE
    return (measured + len(text) - len(narrow)) * size


def missing_letters(puzzles: Iterable[Puzzle], format: str, more: str = "") -> str:
    """A warning about what the pages will not show of the credits and of `more`, or nothing."""
    credits = "".join(puzzle.title + puzzle.author + puzzle.copyright for puzzle in puzzles)
    missing = format != "svg" and missing_from_font(more + credits)
    return f"the font lacks {missing[:20]}, which print as boxes; SVG keeps them" if missing else ""


def missing_from_font(text: str) -> str:
    """The characters that would be drawn as a box."""
    if text.isascii():
        return ""
    font = pillow_font(24, False)
    box = bytes(font.getmask("\U0010fffd"))
    characters = dict.fromkeys(without_controls(normalize("NFC", text)))
    return "".join(char for char in characters if bytes(font.getmask(char)) == box)


def one_line(text: str) -> str:
    """The start of a user's text, as `whole_line` gives it."""
    return whole_line(text[:LONGEST_LINE])


def whole_line(text: str) -> str:
    """A user's text as one line, with accents joined to their letters as the font needs."""
    return without_controls(normalize("NFC", text)).strip()


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Lines of whole words. A word that is too long for any line runs on into the next."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(word, width, size, bold)
    return lines


def _pieces(word: str, width: float, size: float, bold: bool) -> Iterator[str]:
    def width_of(length: int) -> float:
        return text_width(word[:length], size, bold)

    while word:
        length = min(len(word), LONGEST_LINE)
        if width_of(length) > width:
            length = max(1, bisect_right(range(1, length), width, key=width_of))
        yield word[:length]
        word = word[length:]


def ink_extent(text: str) -> tuple[float, float]:
    """How far bold text reaches above its baseline and below it, as fractions of its size."""
    _, top, _, bottom = pillow_font(MEASURING_SIZE, True).getbbox(text, anchor="ls")
    return -top / MEASURING_SIZE, bottom / MEASURING_SIZE


def fitted(text: str, width: float, size: float, smallest: float, bold: bool) -> tuple[str, float]:
    """The text and a type size that fit `width`: shrunk first, and only then cut short."""
    needed = text_width(text, 1, bold)
    if needed * smallest <= width:
        return text, min(size, width / needed) if needed else size
    fitting = bisect_right(
        range(1, len(text)), width, key=lambda end: text_width(text[:end] + "…", smallest, bold)
    )
    return text[:fitting].rstrip() + "…", smallest
