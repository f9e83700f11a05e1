"""The XML of webpbn.com and pbnsolve: a <puzzleset> of <puzzle> elements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from lxml.builder import E
from lxml.etree import tostring

from satgram.formats.clues import as_text, whole_number
from satgram.formats.inks import Inks, rgb_of, symbols_within
from satgram.formats.markup import Element, attribute, children, parse_xml, tag_of, text_of
from satgram.formats.numbered import on_line, quoted, result_or_error
from satgram.formats.table import CREDITS
from satgram.model.clue import BLANK, Block, Clue, shared_block
from satgram.model.errors import SatgramError
from satgram.model.limits import check_blocks, check_shape
from satgram.model.palette import BLACK, WHITE, Swatch
from satgram.model.puzzle import Puzzle
from satgram.model.text import without_controls

_PREDEFINED = {"white": Swatch(".", WHITE), "black": Swatch("X", BLACK)}
_AXES = ("rows", "columns")
_USED_TAGS = (
    *CREDITS,
    "puzzleset",
    "puzzle",
    "color",
    "clues",
    "line",
    "count",
    "solution",
    "image",
)
# Every printable character that has no other meaning in an image.
_CHARS = "".join(char for char in map(chr, range(33, 127)) if char not in ".?|[]")


def read(source: str | bytes) -> Iterator[Puzzle | SatgramError]:
    if isinstance(source, str) and re.search(r"(?i)<!doctype html|<html\b", source[:2000]):
        raise SatgramError("this is a web page, not a puzzle file")
    root = parse_xml(source)
    if tag_of(root) not in ("puzzleset", "puzzle"):
        raise SatgramError(
            f"the XML root is {quoted(tag_of(root))}, not 'puzzleset'", root.sourceline
        )
    # A set's author and copyright hold for its puzzles, but its title names the collection.
    shared = {tag: _text(root, tag) for tag in ("author", "copyright")}
    for element in children(root, "puzzle") if tag_of(root) == "puzzleset" else [root]:
        credits: dict[str, Any] = {
            tag: _text(element, tag) or shared.get(tag, "") for tag in CREDITS
        }
        puzzle = result_or_error(element.sourceline, _puzzle, element)
        yield replace(puzzle, **credits) if isinstance(puzzle, Puzzle) else puzzle


def skipped(text: str) -> set[str]:
    root = parse_xml(text)
    notes = [part for part in root.iter() if tag_of(part) not in _USED_TAGS]
    notes += children(root, "title") if tag_of(root) == "puzzleset" else ()
    notes += [part for part in root.iter("{*}solution") if _type(part, "goal") != "goal"]
    return {tostring(note, encoding="unicode") for note in notes} | {*re.findall("<!--.*", text)}


def write(puzzles: Sequence[Puzzle]) -> str:
    root = E.puzzleset(*map(_element, puzzles))
    for element in root.iter("puzzleset", "puzzle", "clues"):
        element.text = "\n"
        for child in element:
            child.tail = "\n"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


class _Colours(Inks):
    """A puzzle's <color> elements: clues use their names, and images their characters."""

    def __init__(self, puzzle: Element) -> None:
        super().__init__()
        self.default = attribute(puzzle, "defaultcolor", "black")
        self.blank = attribute(puzzle, "backgroundcolor", "white").lower()
        self.by_char: dict[str, list[int]] = {}
        for element in children(puzzle, "color"):
            name, char = attribute(element, "name"), attribute(element, "char")
            on_line(element.sourceline, self._add, name, char, text_of(element))
        for name, (char, rgb) in _PREDEFINED.items():
            if not self.declared(name):
                self._add(name, "" if char in self.by_char else char, rgb)
        if not self.declared(self.blank):
            raise SatgramError(f"the background colour {quoted(self.blank)} is not declared")

    def _add(self, name: str, char: str, look: str) -> None:
        colour = self.declare(name, char, rgb_of(look))
        if name.lower() == self.blank:
            self.background, colour = self.swatches[-1].rgb, BLANK
        self.by_char.setdefault(char, []).append(colour)

    def block(self, count: Element) -> Block:
        name = attribute(count, "color", self.default)
        if not (length := whole_number(text_of(count))):
            raise SatgramError("a count of 0 is a blot, and blots are not supported")
        if name.lower() == self.blank:
            raise SatgramError(f"a block cannot have the background colour, {quoted(name)}")
        if not (colour := self.declared(name)):
            raise SatgramError(f"the colour {quoted(name)} is not declared")
        return shared_block(length, colour)

    def image(self, text: str) -> list[bytes]:
        parts = text.split("|")
        if len(parts) < 3 or not len(parts) % 2 or "".join(parts[::2]).strip():
            raise SatgramError("each row of an image sits between two | characters")
        # White space is skipped, unless a colour has the space for its character.
        skipped = dict.fromkeys(b"\t\n" if " " in self.by_char else b" \t\n")
        # Brackets list a cell's possible colours, and in a goal there is only one.
        rows = [re.sub(r"\[(.)\]", r"\1", row.translate(skipped)) for row in parts[1::2]]
        check_shape((len(rows[0]), len(rows)))
        if any(len(row) != len(rows[0]) for row in rows):
            raise SatgramError("the rows of the goal differ in length")
        for char in sorted(set("".join(rows))):
            if len(self.by_char.get(char, ())) != 1:
                raise SatgramError(f"{quoted(char)} in the goal does not name exactly one colour")
        return [bytes([self.by_char[char][0] for char in row]) for row in rows]


def _puzzle(element: Element) -> Puzzle:
    if (kind := _type(element, "grid")) != "grid":
        raise SatgramError(f"puzzles of type {quoted(kind)} are not supported")
    colours = _Colours(element)
    axes: dict[str, list[Clue]] = {}
    for clues in children(element, "clues"):
        if (axis := _type(clues, "")) not in _AXES or axis in axes:
            raise SatgramError(
                "a puzzle has one <clues> of rows and one of columns", clues.sourceline
            )
        on_line(clues.sourceline, check_shape, (1, max(1, len(clues))))
        axes[axis] = [_clue(line, colours) for line in _only(clues, "line")]
    goals = [goal for goal in children(element, "solution") if _type(goal, "goal") == "goal"]
    images = [image for goal in goals for image in children(goal, "image")]
    goal = on_line(images[0].sourceline, colours.image, text_of(images[0])) if images else []
    if goal and not axes:
        return colours.puzzle_of_picture((len(goal[0]), len(goal)), b"".join(goal))
    for axis in _AXES:
        if axis not in axes:
            raise SatgramError(f"the puzzle has no clues for its {axis}")
    rows, columns = axes["rows"], axes["columns"]
    if goal and (len(goal[0]), len(goal)) != (len(columns), len(rows)):
        sizes = f"{len(goal[0])}x{len(goal)}, but the puzzle is {len(columns)}x{len(rows)}"
        raise SatgramError(f"the goal is {sizes}", images[0].sourceline)
    return colours.puzzle(rows, columns, b"".join(goal) or None)


def _type(element: Element, default: str) -> str:
    return attribute(element, "type", default).strip().lower()


def _text(element: Element, tag: str) -> str:
    return next((text_of(child) for child in children(element, tag)), "")


def _only(element: Element, tag: str) -> list[Element]:
    """The children of an element in which anything else would be a clue that we skipped."""
    if text_of(element) or any(tag_of(child) != tag for child in element):
        raise SatgramError(
            f"<{tag_of(element)}> may hold only <{tag}> elements", element.sourceline
        )
    return list(element)


def _clue(line: Element, colours: _Colours) -> Clue:
    on_line(line.sourceline, check_blocks, len(line))
    return tuple(
        [on_line(count.sourceline, colours.block, count) for count in _only(line, "count")]
    )


def _element(puzzle: Puzzle) -> Element:
    chars = [".", *(symbols_within(puzzle.palette, _CHARS) if puzzle.inks > 1 else "X")]
    names = ["white", *(f"ink{colour}" for colour in range(1, len(chars)))]
    if puzzle.palette[1].rgb == BLACK:
        names[1] = "black"
    element = E.puzzle(type="grid", defaultcolor=names[1])
    for tag in CREDITS:
        if text := getattr(puzzle, tag):
            element.append(E(tag, without_controls(text)))
    for name, char, (_, rgb) in zip(names, chars, puzzle.palette, strict=True):
        element.append(E.color(rgb[1:], name=name, char=char))
    for axis, clues in zip(_AXES, puzzle.clues, strict=True):
        # Some readers ignore defaultcolor, so every count names its colour.
        counts = ([E.count(str(n), color=names[ink]) for n, ink in clue or ()] for clue in clues)
        element.append(E.clues(*(E.line(*line) for line in counts), type=axis))
    if puzzle.goal:
        cells = "".join([chars[colour] for colour in puzzle.goal.cells])
        rows = (cells[start : start + puzzle.width] for start in range(0, len(cells), puzzle.width))
        element.append(E.solution(E.image("\n" + as_text(f"|{row}|" for row in rows)), type="goal"))
    return element
