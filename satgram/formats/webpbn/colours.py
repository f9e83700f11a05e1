"""This module reads the colours of a puzzle in webpbn's XML, and the counts and images in them."""

import re

from satgram.formats.common.clues import whole_number
from satgram.formats.common.inks import Inks, rgb_of
from satgram.formats.common.numbered import on_line, quoted
from satgram.formats.webpbn.xml_parsing import Element, attribute, children, text_of
from satgram.model.clue import BLANK, Block, shared_block
from satgram.model.errors import SatgramError
from satgram.model.palette import BLACK, WHITE, Swatch

_PREDEFINED = {"white": Swatch(".", WHITE), "black": Swatch("X", BLACK)}


class XmlInks(Inks):
    """An XmlInks holds a puzzle's <color> elements.

    Clues use their names, and images their chars.
    """

    def __init__(self, puzzle: Element) -> None:
        super().__init__()
        self.default = attribute(puzzle, "defaultcolor", "black")
        self.blank = attribute(puzzle, "backgroundcolor", "white").lower()
        self.by_char: dict[str, list[int]] = {}
        named = [(attribute(element, "name"), element) for element in children(puzzle, "color")]
        # With the background last, the inks mostly have the numbers that they will keep.
        for name, element in sorted(named, key=lambda pair: pair[0].lower() == self.blank):
            char = attribute(element, "char")
            on_line(element.sourceline, self._add, name, char, text_of(element))
        for name, (char, rgb) in _PREDEFINED.items():
            if not self.declared(name):
                self._add(name, "" if char in self.by_char else char, rgb)
        if not self.declared(self.blank):
            raise SatgramError(f"the background colour {quoted(self.blank)} is not declared")

    def _add(self, name: str, char: str, value: str) -> None:
        colour = self.declare(name, char, rgb_of(value))
        if name.lower() == self.blank:
            self.background, colour = self.swatches[-1].rgb, BLANK
        self.by_char.setdefault(char, []).append(colour)

    def block(self, count: Element) -> Block:
        """Parse a <count> element into a block. A count of 0 is a blot."""
        name, length = attribute(count, "color", self.default), whole_number(text_of(count))
        if name.lower() == self.blank:
            raise SatgramError(f"a block cannot have the background colour, {quoted(name)}")
        if not (colour := self.declared(name)):
            raise SatgramError(f"the colour {quoted(name)} is not declared")
        return shared_block(length, colour)

    def image(self, text: str, edges: str) -> list[bytes]:
        """Parse the text of an <image> into rows of colours.

        Each row stands between two `edges`.
        """
        parts = re.split(f"[{re.escape(edges)}]", text)
        if len(parts) < 3 or not len(parts) % 2 or "".join(parts[::2]).strip():
            either = " or ".join(edges)
            raise SatgramError(f"each row of an image sits between two {either} characters")
        # White space is skipped, unless a colour has the space for its character.
        skipped = dict.fromkeys(b"\t\n" if " " in self.by_char else b" \t\n")
        rows = [row.translate(skipped) for row in parts[1::2]]
        if "[" in text:  # Brackets list a cell's possible colours, and in a goal there is only one.
            rows = [re.sub(r"\[(.)\]", r"\1", row) for row in rows]
        colours = {}
        for char in sorted(set("".join(rows))):
            if len(self.by_char.get(char, ())) != 1:
                raise SatgramError(f"{quoted(char)} in the goal does not name exactly one colour")
            colours[ord(char)] = self.by_char[char][0]
        return [row.translate(colours).encode("latin-1") for row in rows]
