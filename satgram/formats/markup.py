"""XML as a small tree with line numbers. No DTD is loaded and no declared entity expanded."""

import re
from html.entities import html5
from typing import NamedTuple

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_CELLS, MAX_NESTING

_DECLARATIONS = "XML that declares entities or attributes is refused"


class Element(NamedTuple):
    """Tag and attribute names are in lower case, without any namespace."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Element"]
    texts: list[str]

    @property
    def text(self) -> str:
        return "".join(self.texts).strip()

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]


class _Builder:
    """The target of the parser's events."""

    def __init__(self, skipped_lines: int) -> None:
        self.open = [Element("", {}, 0, [], [])]
        self.parser = DefusedXMLParser(target=self)
        self.skipped_lines = skipped_lines

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        line = self.parser.parser.CurrentLineNumber + self.skipped_lines
        if len(self.open) > MAX_NESTING:
            raise LimitError(f"the XML is nested past the limit of {MAX_NESTING} levels", line)
        lowered = {name.lower(): value for name, value in attributes.items()}
        element = Element(tag.rpartition("}")[2].lower(), lowered, line, [], [])
        self.open[-1].children.append(element)
        self.open.append(element)

    def end(self, _tag: str) -> None:
        self.open.pop()

    def data(self, text: str) -> None:
        self.open[-1].texts.append(text)


def parse_xml(text: str) -> Element:
    """The root element."""
    # Default attributes multiply as entities do, and defusedxml lets them through.
    if "<!ATTLIST" in text:
        raise SatgramError(_DECLARATIONS)
    if text.count("<") > MAX_CELLS:
        raise LimitError(f"the XML is over the limit of {MAX_CELLS:,} tags")
    body = text.lstrip()
    builder = _Builder(text.count("\n", 0, len(text) - len(body)))
    body = re.sub(r"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w{2,32};)", _numeric, body)
    try:
        # Small steps, because the parser finishes its step even after a handler has raised.
        for start in range(0, len(body), 2**20):
            builder.parser.feed(body[start : start + 2**20])
        builder.parser.close()
    except DefusedXmlException:
        raise SatgramError(_DECLARATIONS) from None
    except ParseError as error:
        cause = f"this is not valid XML: {str(error).partition(':')[0]}"
        raise SatgramError(cause, error.position[0] + builder.skipped_lines) from None
    return builder.open[0].children[0]


def _numeric(match: re.Match[str]) -> str:
    """webpbn writes HTML's names, such as &copy;, which XML knows only by number."""
    return "".join(f"&#{ord(char)};" for char in html5.get(match[1] or "", "")) or match[0]
