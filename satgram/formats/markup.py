"""Parsing XML. No DTD is loaded and no declared entity expanded."""

import re
from collections.abc import Iterator
from html.entities import html5

from lxml import etree

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_CELLS
from satgram.model.text import printable

Element = etree._Element


def parse_xml(text: str) -> Element:
    """The root element."""
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise SatgramError("XML that declares entities or attributes is refused")
    if text.count("<") > MAX_CELLS:
        raise LimitError(f"the XML is over the limit of {MAX_CELLS:,} tags")
    # The text is already decoded, and a declaration may not stand below blank lines.
    body = re.sub(r"\A(\s*)<\?xml\s[^>]*>", r"\1", text)
    body = re.sub(r"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w{2,32};)", _numeric, body)
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(body.encode(), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise LimitError("the XML is nested past the limit", error.lineno) from None
        cause = f"this is not valid XML: {printable(error.msg.partition(', line')[0][:100])}"
        raise SatgramError(cause, error.lineno) from None


def tag_of(element: Element) -> str:
    """In lower case, without any namespace."""
    return str(element.tag).rpartition("}")[2].lower()


def children(element: Element, tag: str) -> Iterator[Element]:
    return element.iterchildren(*(f"{{*}}{name}" for name in (tag, tag.upper(), tag.title())))


def attribute(element: Element, name: str, default: str = "") -> str:
    return next((value for key, value in element.items() if key.lower() == name), default)


def text_of(element: Element) -> str:
    """Its own text, without that of its children."""
    return "".join([element.text or "", *(child.tail or "" for child in element)]).strip()


def _numeric(match: re.Match[str]) -> str:
    """webpbn writes HTML's names, such as &copy;, which XML knows only by number."""
    return "".join(f"&#{ord(char)};" for char in html5.get(match[1] or "", "")) or match[0]
