"""The XML of webpbn.com and pbnsolve: a <puzzleset> of <puzzle> elements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from satgram.formats.clues import as_text, whole_number
from satgram.formats.inks import Inks, required_rgb, symbols_within
from satgram.formats.lines import attempt, on_line, quoted
from satgram.formats.markup import Element, parse_xml
from satgram.formats.table import CREDITS
from satgram.model.clue import BLANK, Block, Clue, shared_block
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.palette import BLACK, WHITE, Swatch
from satgram.model.puzzle import Puzzle
from satgram.model.text import printable

_PREDEFINED = {"white": Swatch(".", WHITE), "black": Swatch("X", BLACK)}
_AXES = ("rows", "columns")
# Every printable character that has no other meaning in an image.
_CHARS = "".join(char for char in map(chr, range(33, 127)) if char not in ".?|[]")


def read(text: str) -> Iterator[Puzzle | SatgramError]:
    if re.search(r"(?i)<!doctype html|<html\b", text[:200]):
        raise SatgramError("this is a web page, not a puzzle file")
    root = parse_xml(text)
    if root.tag not in ("puzzleset", "puzzle"):
        raise SatgramError(f"the XML root is {quoted(root.tag)}, not 'puzzleset'", root.line)
    for element in root.all("puzzle") if root.tag == "puzzleset" else [root]:
        yield attempt(element.line, _puzzle, element, root)


def write(puzzles: Sequence[Puzzle]) -> str:
    body = [line for puzzle in puzzles for line in _lines(puzzle)]
    return as_text(['<?xml version="1.0" encoding="UTF-8"?>', "<puzzleset>", *body, "</puzzleset>"])


class _Colours(Inks):
    """A puzzle's <color> elements: clues use their names, and images their characters."""

    def __init__(self, puzzle: Element) -> None:
        super().__init__()
        self.default = puzzle.attributes.get("defaultcolor", "black")
        self.blank = puzzle.attributes.get("backgroundcolor", "white")
        self.by_char: dict[str, list[int]] = {}
        for element in puzzle.all("color"):
            name, char = element.attributes.get("name", ""), element.attributes.get("char", "")
            on_line(element.line, self._add, name, char, element.text)
        for name, (char, rgb) in _PREDEFINED.items():
            if name not in self.colours:
                self._add(name, "" if char in self.by_char else char, rgb)
        if self.blank not in self.colours:
            raise SatgramError(f"the background colour {quoted(self.blank)} is not declared")

    def _add(self, name: str, char: str, look: str) -> None:
        if name.lower() in _PREDEFINED:
            name = name.lower()
        colour = self.declare(name, char, required_rgb(look))
        if name == self.blank:
            self.background, colour = self.swatches[-1].rgb, BLANK
        self.by_char.setdefault(char, []).append(colour)

    def block(self, count: Element) -> Block:
        name = count.attributes.get("color", self.default)
        if name.lower() in _PREDEFINED:
            name = name.lower()
        if not (length := whole_number(count.text)):
            raise SatgramError("a count of 0 is a blot, and blots are not supported")
        if name == self.blank:
            raise SatgramError(f"a block cannot have the background colour, {quoted(name)}")
        if name not in self.colours:
            raise SatgramError(f"the colour {quoted(name)} is not declared")
        return shared_block(length, self.colours[name])

    def image(self, text: str) -> list[bytes]:
        parts = text.split("|")
        if len(parts) < 3 or not len(parts) % 2 or "".join(parts[::2]).strip():
            raise SatgramError("each row of an image sits between two | characters")
        # White space is skipped, unless a colour has the space for its character.
        skipped = dict.fromkeys(b"\t\n" if " " in self.by_char else b" \t\n")
        rows = [row.translate(skipped) for row in parts[1::2]]
        check_shape((len(rows[0]), len(rows)))
        if any(len(row) != len(rows[0]) for row in rows):
            raise SatgramError("the rows of the goal differ in length")
        for char in sorted(set("".join(rows))):
            if len(self.by_char.get(char, ())) != 1:
                raise SatgramError(f"{quoted(char)} in the goal does not name exactly one colour")
        return [bytes([self.by_char[char][0] for char in row]) for row in rows]


def _puzzle(element: Element, root: Element) -> Puzzle:
    if (kind := _type(element, "grid")) != "grid":
        raise SatgramError(f"puzzles of type {quoted(kind)} are not supported")
    colours = _Colours(element)
    axes: dict[str, list[Clue]] = {}
    for clues in element.all("clues"):
        if (axis := _type(clues, "")) not in _AXES or axis in axes:
            raise SatgramError("a puzzle has one <clues> of rows and one of columns", clues.line)
        axes[axis] = [_clue(line, colours) for line in _only(clues, "line")]
    goals = [goal for goal in element.all("solution") if _type(goal, "goal") == "goal"]
    images = [image for goal in goals for image in goal.all("image")]
    goal = on_line(images[0].line, colours.image, images[0].text) if images else []
    derived = bool(goal) and not axes
    if derived:
        axes = {"rows": [()] * len(goal), "columns": [()] * len(goal[0])}
    for axis in _AXES:
        if axis not in axes:
            raise SatgramError(f"the puzzle has no clues for its {axis}")
    rows, columns = axes["rows"], axes["columns"]
    if goal and (len(goal[0]), len(goal)) != (len(columns), len(rows)):
        sizes = f"{len(goal[0])}x{len(goal)}, but the puzzle is {len(columns)}x{len(rows)}"
        raise SatgramError(f"the goal is {sizes}", images[0].line)
    puzzle = colours.puzzle(rows, columns, b"".join(goal) or None)
    if derived and puzzle.goal:
        puzzle = Puzzle.from_picture(puzzle.goal)
    # A set's author and copyright hold for its puzzles, but its title names the collection.
    author, copyright = (_text(element, tag) or _text(root, tag) for tag in ("author", "copyright"))
    return replace(puzzle, title=_text(element, "title"), author=author, copyright=copyright)


def _type(element: Element, default: str) -> str:
    return element.attributes.get("type", default).strip().lower()


def _text(element: Element, tag: str) -> str:
    return next((child.text for child in element.all(tag)), "")


def _only(element: Element, tag: str) -> list[Element]:
    """The children of an element in which anything else would be a clue that we skipped."""
    if element.text or any(child.tag != tag for child in element.children):
        raise SatgramError(f"<{element.tag}> may hold only <{tag}> elements", element.line)
    return element.children


def _clue(line: Element, colours: _Colours) -> Clue:
    return tuple([on_line(count.line, colours.block, count) for count in _only(line, "count")])


def _lines(puzzle: Puzzle) -> Iterator[str]:
    chars = [".", *(symbols_within(puzzle.palette, _CHARS) if puzzle.inks > 1 else "X")]
    names = ["white", *(f"ink{colour}" for colour in range(1, len(chars)))]
    if puzzle.palette[1].rgb == BLACK:
        names[1] = "black"
    yield f'<puzzle type="grid" defaultcolor="{names[1]}">'
    for tag in CREDITS:
        if text := getattr(puzzle, tag):
            yield f"<{tag}>{escape(printable(text), quote=False)}</{tag}>"
    for name, char, (_, rgb) in zip(names, chars, puzzle.palette, strict=True):
        yield f'<color name="{name}" char="{escape(char)}">{rgb[1:]}</color>'
    tags = ["", "<count>", *(f'<count color="{name}">' for name in names[2:])]
    for axis, clues in zip(_AXES, puzzle.clues, strict=True):
        yield f'<clues type="{axis}">'
        for clue in clues:
            counts = "".join(f"{tags[colour]}{length}</count>" for length, colour in clue or ())
            yield f"<line>{counts}</line>"
        yield "</clues>"
    if puzzle.goal:
        yield '<solution type="goal"><image>'
        for start in range(0, puzzle.cell_count, puzzle.width):
            cells = puzzle.goal.cells[start : start + puzzle.width]
            yield f"|{escape(''.join([chars[colour] for colour in cells]), quote=False)}|"
        yield "</image></solution>"
    yield "</puzzle>"
