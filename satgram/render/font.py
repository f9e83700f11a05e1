"""The typeface: Source Sans Pro, which covers Latin, Greek and Cyrillic.

It comes from a package and not from the system, so that pages are the same on every machine.
"""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING
from unicodedata import normalize

from satgram.model.text import printable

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


@lru_cache(maxsize=32)
def pillow_font(size: float, bold: bool) -> FreeTypeFont:
    from PIL import ImageFont

    # The basic engine is the one that every build of Pillow has.
    return ImageFont.truetype(font_path(bold), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def text_width(text: str, size: float, bold: bool) -> float:
    return pillow_font(MEASURING_SIZE, bold).getlength(text) * size / MEASURING_SIZE


def tidied(text: str) -> str:
    """A user's text as one line, with accents joined to their letters as the font needs."""
    return printable(normalize("NFC", text[:LONGEST_LINE])).strip()


def fitted(text: str, width: float, size: float, smallest: float, bold: bool) -> tuple[str, float]:
    """The text and a type size that fit `width`: shrunk first, and only then cut short."""
    needed = text_width(text, 1, bold)
    if needed * smallest <= width:
        return text, min(size, width / needed) if needed else size
    fitting = bisect_right(
        range(1, len(text)), width, key=lambda end: text_width(text[:end] + "…", smallest, bold)
    )
    return text[:fitting].rstrip() + "…", smallest
