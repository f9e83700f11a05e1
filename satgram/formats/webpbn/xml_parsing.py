"""This module parses XML safely: it loads no DTD and expands no declared entity."""

import re
from collections.abc import Iterator
from functools import cache

from lxml import etree

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_CELLS
from satgram.model.text import printable

Element = etree._Element


def parse_xml(source: str | bytes, *, huge_texts: bool = False) -> Element:
    """Parse XML within the limits, and return its root element.

    Bytes are read in the encoding that they declare.
    """
    if isinstance(source, str):
        source = re.sub(r"\A(\s*)<\?xml\s[^>]*>", r"\1", source).encode()
    if b"<!ENTITY" in source or b"<!ATTLIST" in source:
        raise SatgramError("XML that declares entities or attributes is refused")
    if len(source) > MAX_CELLS and source.count(b"<") > MAX_CELLS:
        raise LimitError(f"the XML is over the limit of {MAX_CELLS:,} tags")
    if b"&" in source:
        source = re.sub(rb"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w{2,32};)", _numeric, source)
    parser = etree.XMLParser(
        huge_tree=huge_texts, resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(source, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise LimitError("the XML is nested past the limit", error.lineno) from None
        cause = f"this is not valid XML: {printable(error.msg.partition(', line')[0][:100])}"
        raise SatgramError(cause, error.lineno) from None


def tag_of(element: Element) -> str:
    """Return an element's tag in lower case, without any namespace."""
    return str(element.tag).rpartition("}")[2].lower()


def children(element: Element, tag: str) -> Iterator[Element]:
    """Yield the children of an element that have this tag, in lower, upper or title case."""
    return element.iterchildren(*_spellings(tag))


@cache
def _spellings(tag: str) -> list[str]:
    return [f"{{*}}{name}" for name in (tag, tag.upper(), tag.title())]


def attribute(element: Element, name: str, default: str = "") -> str:
    """Return the value of an element's attribute, whatever the case of its name, or the default."""
    for key, value in element.items():
        if key.lower() == name:
            return value
    return default


def text_of(element: Element) -> str:
    """Return an element's own text, stripped, without that of its children."""
    return "".join([element.text or "", *[child.tail or "" for child in element]]).strip()


def _numeric(match: re.Match[bytes]) -> bytes:
    """Rewrite a named HTML entity, such as webpbn's &copy;, as the numbers that XML knows."""
    from html.entities import html5

    chars = html5.get((match[1] or b"").decode(), "")
    return b"".join(b"&#%d;" % ord(char) for char in chars) or match[0]
