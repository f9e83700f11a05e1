"""This module cuts the text of a long <puzzleset> before each <puzzle>, without parsing it.

Each piece is then parsed alone, between the set's own tags. All of the text lies in some piece, so
the parser still sees every fault.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from lxml.etree import tostring

from satgram.formats.common.batches import Piece, cut
from satgram.formats.source import joined
from satgram.formats.webpbn.clues import with_plain_clues_wrapped
from satgram.formats.webpbn.xml_parsing import Element, children, parse_xml, tag_of
from satgram.model.errors import SatgramError

_PREFIX = r"(?:[^\s<>/:!?]++:)?"
_PUZZLE = rf"{_PREFIX}(?:puzzle|PUZZLE|Puzzle)[\s>/]"
# The look ahead only makes the commonest tags fail sooner.
_PUZZLE_OR_OPAQUE = rf"<(?=[^/])(?!count[ >])(?:(!--|!\[CDATA\[|\?)|{_PUZZLE})"
# A tag between one of these openings and its ending is no tag.
_ENDINGS = {"!--": "-->", "![CDATA[": "]]>", "?": "?>"}
_LONGEST_OPENING = 2000  # The set's opening is parsed with every puzzle, so it must be short.


class Member(NamedTuple):
    """A Member is a small XML document that holds one puzzle of a set.

    Its first line opens the set, as the file does on `set_line`. Its second is the file's `line`.
    """

    text: str
    line: int
    set_line: int

    def parsed(self) -> Element:
        """Return the <puzzle> element, or raise a fault that names the lines of the file."""
        try:
            root = parse_xml(with_plain_clues_wrapped(self.text))
        except SatgramError as error:
            cause = re.sub(
                r"(?<= line )\d+", lambda n: str(self.line_in_file(int(n[0]))), error.cause
            )
            raise type(error)(cause, self.line_in_file(error.line)) from None
        if (element := next(children(root, "puzzle"), None)) is None:
            raise SatgramError("this is not a <puzzle> of the set", self.line)
        return element

    def line_in_file(self, line: int | None) -> int:
        return self.set_line if line == 1 else self.line + (line or 2) - 2


class Divided(NamedTuple):
    """A Divided holds a set's `root`, with only what precedes its first puzzle, and its members."""

    root: Element
    members: Iterator[Member]


def has_one_puzzle(text: str) -> bool:
    """Tell whether an XML text has at most one <puzzle> tag."""
    first = _next_puzzle(text, -1)
    return first is None or _next_puzzle(text, first) is None


def divided(texts: Iterable[str]) -> Divided | str:
    """Divide a set into its members, or return the whole text if it does not open as a set does."""
    pieces = cut(texts, _next_puzzle)
    head, first = next(pieces), next(pieces, None)
    if first is None:
        return head.text
    pieces = chain([first], pieces)
    if (root := _root_of(head.text)) is not None:
        opening, closing = _tags_of(root)
        if len(opening) <= _LONGEST_OPENING:
            return Divided(root, _members(pieces, opening, closing, root.sourceline or 1))
    return joined(piece.text.encode() for piece in chain([head], pieces)).decode()


def _next_puzzle(text: str, start: int) -> int | None:
    """Return the position of the first <puzzle> tag after the piece's own, which is at `start`."""
    search, position = re.compile(_PUZZLE_OR_OPAQUE).search, max(start, 0)
    while found := search(text, position):
        position = found.end()
        if found[1]:
            if (position := text.find(_ENDINGS[found[1]], position)) < 0:
                return None
        elif found.start() > start:
            return found.start()
    return None


def _root_of(head: str) -> Element | None:
    """Parse the text before the first puzzle, or return None unless it leaves just a set open."""
    if not (tag := re.search(rf"(?i)<({_PREFIX}puzzleset)[\s>]", head)):
        return None
    try:
        root = parse_xml(f"{head}</{tag[1]}>")
    except SatgramError:
        return None
    return root if tag_of(root) == "puzzleset" else None


def _tags_of(root: Element) -> tuple[str, str]:
    """Return one line that opens a set like this one, with its namespaces, and the closing tag."""
    empty = root.makeelement(root.tag, nsmap=root.nsmap)
    name = f"{root.prefix}:" * bool(root.prefix) + str(root.tag).rpartition("}")[2]
    namespaces = tostring(empty, encoding="unicode").removesuffix("/>").partition(" ")[2]
    doctype = root.getroottree().docinfo.doctype
    return f"{doctype}<{name} {namespaces}>".replace("\n", " "), f"</{name}>"


def _members(pieces: Iterator[Piece], opening: str, closing: str, line: int) -> Iterator[Member]:
    for piece, following in pairwise(chain(pieces, [None])):
        assert piece
        # The last piece has the file's own closing tag, unless the file was cut short.
        yield Member(f"{opening}\n{piece.text}{closing if following else ''}", piece.line, line)
