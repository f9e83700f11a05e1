"""Drawing an SVG file as an image. Nothing outside the file is loaded."""

import io
import re
from typing import Any

from lxml import etree
from PIL import Image
from resvg_py import svg_to_bytes

from satgram.formats import decode_text
from satgram.formats.markup import parse_xml, tag_of
from satgram.model.errors import SatgramError
from satgram.render.font import font_path

_OWN_CONTENT = r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])"
_GENERIC_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")


def drawn(data: bytes, side: int) -> Image.Image:
    """It fits a square of `side` pixels."""
    root = parse_xml(decode_text(data))
    if tag_of(root) != "svg":
        raise SatgramError("this is XML, but not an SVG picture", root.sourceline)
    for element in root.iter(etree.Element):
        for name, value in element.items():
            if name.endswith("href") and not re.match(_OWN_CONTENT, value):
                del element.attrib[name]
    fonts: dict[str, Any] = {}
    if next(root.iter("{*}text"), None) is not None:
        fonts = {f"{generic}_family": "Source Sans Pro" for generic in _GENERIC_FAMILIES}
        fonts["font_files"] = [font_path(False), font_path(True)]
    try:
        png = svg_to_bytes(
            etree.tostring(root, encoding="unicode"),
            width=side,
            height=side,
            dpi=96,
            skip_system_fonts=True,
            **fonts,
        )
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in resvg is not an Exception
        raise SatgramError(f"the SVG cannot be drawn: {error}") from None
    return Image.open(io.BytesIO(png))
