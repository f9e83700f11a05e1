"""This module draws an SVG file as an image, and loads nothing from outside the file."""

import io
import json
import re
import subprocess
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lxml import etree
from PIL import Image
from resvg_py import svg_to_bytes

from satgram.create.timing import LONGEST_WAIT, finished_in_time, in_time
from satgram.formats import decode_text
from satgram.formats.webpbn.xml_parsing import Element, parse_xml, tag_of
from satgram.model.deadline import Deadline
from satgram.model.errors import LimitError, OutOfTimeError, SatgramError
from satgram.model.limits import MAX_FILE_BYTES
from satgram.model.text import printable
from satgram.render.output.font import resvg_fonts

MOST_TAGS = 2_000_000  # resvg draws up to a million elements, and each may have two tags.
REMEDY = "save it as a PNG, or as plain SVG"

_OWN_CONTENT = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])")
# A plain entity names no other entity, markup or file. Illustrator writes such entities, as in
# <!ENTITY ns_svg "http://...">.
_PLAIN_ENTITY = re.compile(r"""<!ENTITY\s+([\w.:-]+)\s+("[^"&<]*"|'[^'&<]*')\s*>""")
_REFERENCE = re.compile(r"&([\w.:-]+);")


def drawn(data: bytes, side: int, deadline: Deadline) -> Image.Image:
    """Draw a user's SVG file to fit a square of `side` pixels, in a process that can be stopped."""
    svg = finished_in_time(lambda: _self_contained(data, deadline), deadline)
    return Image.open(io.BytesIO(_png_from_another_process(_arguments(svg, side), deadline)))


def drawn_artwork(file: Path, side: int) -> Image.Image:
    """Draw a theme's SVG artwork to fit a square of `side` pixels.

    The artwork is known to be harmless and quick, so it is drawn in this process.
    """
    return Image.open(io.BytesIO(svg_to_bytes(**_arguments(file.read_text("utf-8"), side))))


def _arguments(svg: str, side: int) -> dict[str, Any]:
    return {"svg_string": svg, "width": side, "height": side, "dpi": 96, **resvg_fonts()}


def _self_contained(data: bytes, deadline: Deadline) -> str:
    """Return the text of an SVG file without its links to anything outside the file."""
    root = _parsed(_without_entities(decode_text(data)))
    if tag_of(root) != "svg":
        raise SatgramError("this is XML, but not an SVG picture", root.sourceline)
    for element in in_time(root.iter(etree.Element), deadline):
        for name, value in element.items():
            if name.endswith("href") and not _OWN_CONTENT.match(value):
                del element.attrib[name]
    return etree.tostring(root, encoding="unicode")


def _without_entities(text: str) -> str:
    """Return XML text with its plain entities spelt out. Refuse any other declared entity.

    That is done here because `huge_tree` may turn off the parser's own guards.
    """
    declared = {name: escape(quoted[1:-1]) for name, quoted in _PLAIN_ENTITY.findall(text)}
    text = _PLAIN_ENTITY.sub(lambda entity: "\n" * entity[0].count("\n"), text)
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise SatgramError(f"the SVG declares more than entities of plain text; {REMEDY}")
    growth = sum(len(declared.get(reference[1], "")) for reference in _REFERENCE.finditer(text))
    if len(text) + growth > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 2**20} MiB"
        raise LimitError(f"with its entities the SVG is over the limit of {limit}; {REMEDY}")
    return _REFERENCE.sub(lambda reference: declared.get(reference[1], reference[0]), text)


def _parsed(text: str) -> Element:
    if text.count("<") > MOST_TAGS:
        raise LimitError(f"the SVG is over the limit of {MOST_TAGS:,} tags; save it as a PNG")
    try:
        return parse_xml(text, huge_texts=True)  # An embedded image may pass 10 MB.
    except SatgramError as error:
        raise type(error)(f"{error.cause}; {REMEDY}", error.line) from None


def _png_from_another_process(arguments: dict[str, Any], deadline: Deadline) -> bytes:
    program = Path(__file__).with_name("resvg_process.py")
    with TemporaryDirectory() as folder:
        request, image = Path(folder, "arguments.json"), Path(folder, "image.png")
        request.write_text(json.dumps(arguments))
        seconds = min(deadline.seconds_left(), LONGEST_WAIT)
        # -P keeps this folder's modules from hiding those of the standard library.
        command = [sys.executable, "-P", str(program), str(request), str(image), str(seconds + 1)]
        try:
            ended = subprocess.run(command, capture_output=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            raise OutOfTimeError from None
        if ended.returncode:
            last_line = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            cause = printable(last_line[:100]) or "resvg was stopped"
            raise SatgramError(f"the SVG cannot be drawn: {cause}; save it as a PNG")
        return image.read_bytes()
