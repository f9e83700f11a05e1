"""This module reads and writes the XML of webpbn.com: a <puzzleset> of <puzzle> elements."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from lxml.builder import E
from lxml.etree import tostring

from satgram.formats.common.batches import NO_PUZZLE, Entry, Unread
from satgram.formats.common.clues import AXES, as_text
from satgram.formats.common.inks import symbols_within
from satgram.formats.common.numbered import on_line, quoted, result_or_error
from satgram.formats.common.triddlers import Groups, from_groups, groups_of
from satgram.formats.table import CREDITS
from satgram.formats.webpbn import long_sets, triddlers
from satgram.formats.webpbn.clues import clues_in, with_plain_clues_wrapped
from satgram.formats.webpbn.colours import XmlInks
from satgram.formats.webpbn.xml_parsing import (
    Element,
    attribute,
    children,
    parse_xml,
    tag_of,
    text_of,
)
from satgram.model.blots import BLOTS, BLOTTED
from satgram.model.clue import Clue
from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.limits import check_shape
from satgram.model.palette import BLACK
from satgram.model.puzzle import Puzzle
from satgram.model.text import without_controls

_CLUE_TAGS = ("clues", "line", "count")
_USED_TAGS = (*CREDITS, *_CLUE_TAGS, "puzzleset", "puzzle", "color", "solution", "image")
# An ink may have any printable character that has no other meaning in an image.
_CHARS = "".join(char for char in map(chr, range(33, 127)) if char not in ".?|[]")


def read(source: str | bytes, rest: Iterable[str] | None = None) -> Iterator[Entry | Unread]:
    """Yield the puzzles and errors in an XML file.

    If the file is long, `source` is only its start, and the `rest` follows in parts.
    """
    if isinstance(source, bytes):
        return _entries(source)
    if re.search(r"(?i)<!doctype html|<html\b", source[:2000]):
        raise SatgramError("this is a web page, not a puzzle file")
    if rest is not None:
        found = long_sets.divided(chain([source], rest))
        if not isinstance(found, str):
            shared = _shared_credits(found.root)
            return (Unread(None, _entry_of_member, (one, shared)) for one in found.members)
        source = found
    if long_sets.has_one_puzzle(source):
        return iter([Unread(None, _only_entry, (source,))])
    return _entries(source)


def _entries(source: str | bytes) -> Iterator[Entry]:
    """Yield the puzzles and errors in a whole XML document."""
    root = parse_xml(with_plain_clues_wrapped(source) if isinstance(source, str) else source)
    if tag_of(root) not in ("puzzleset", "puzzle"):
        cause = f"the XML root is {quoted(tag_of(root))}, not 'puzzleset'"
        raise SatgramError(cause, root.sourceline)
    shared = _shared_credits(root)
    for element in children(root, "puzzle") if tag_of(root) == "puzzleset" else [root]:
        yield _entry(element, shared)


def _only_entry(source: str) -> Entry:
    return next(_entries(source), None) or SatgramError(NO_PUZZLE)


def _entry_of_member(member: long_sets.Member, shared: dict[str, str]) -> Entry:
    entry = _entry(member.parsed(), shared)
    if isinstance(entry, SatgramError):
        entry.line = member.line_in_file(entry.line)
    return entry


def _shared_credits(root: Element) -> dict[str, str]:
    """Return the credits of a set that hold for its puzzles. Its title names the collection."""
    return {tag: _text(root, tag) for tag in ("author", "copyright")}


def _entry(element: Element, shared: dict[str, str]) -> Entry:
    """Return the puzzle of a <puzzle> element with its credits, or the error in that element."""
    credits: dict[str, Any] = {tag: _text(element, tag) or shared.get(tag, "") for tag in CREDITS}
    puzzle = result_or_error(element.sourceline, _puzzle, element)
    return replace(puzzle, **credits) if isinstance(puzzle, Puzzle) else puzzle


def skipped(text: str) -> set[str]:
    """Return the comments of an XML file, and the elements that reading it passes over."""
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


def _puzzle(element: Element) -> Puzzle:
    """Build a puzzle, without its credits, from a <puzzle> element."""
    stated = _type(element, "grid")
    if not (grid_type := next((one for one in _TYPES.values() if one.name == stated), None)):
        raise SatgramError(f"puzzles of type {quoted(stated)} are not supported")
    colours = XmlInks(element)
    sets: dict[str, list[Clue]] = {}
    for clues in children(element, "clues"):
        if (name := _type(clues, "")) not in grid_type.sets or name in sets:
            cause = f"a puzzle has one <clues> of each of {', '.join(grid_type.sets)}"
            raise SatgramError(cause, clues.sourceline)
        on_line(clues.sourceline, check_shape, (1, max(1, len(clues))))
        sets[name] = clues_in(clues, colours)
    goals = [goal for goal in children(element, "solution") if _type(goal, "goal") == "goal"]
    image = next((image for goal in goals for image in children(goal, "image")), None)
    puzzle = grid_type.build(sets, image, colours)
    if puzzle.clue_kind != BLOTS:
        return puzzle
    emptied = {name: list(map(_without_blots, clues)) for name, clues in sets.items()}
    if emptied == sets or not (zeros := _bare_zeros(element)):
        return puzzle
    with_empty_clues = grid_type.build(emptied, image, colours)
    return _blotted_or_emptied(puzzle, with_empty_clues, zeros[0].sourceline)


def _bare_zeros(element: Element) -> list[Element]:
    """Return a puzzle's <count> elements of 0, if each is alone in its line and has no colour."""
    zeros = [
        (count, len(line))
        for clues in children(element, "clues")
        for line in clues
        for count in line
        if not text_of(count).strip("0")
    ]
    is_bare = all(size == 1 and not attribute(count, "color") for count, size in zeros)
    return [count for count, _ in zeros] if is_bare else []


def _without_blots(clue: Clue) -> Clue:
    return tuple([block for block in clue if block.length != BLOTTED])


def _blotted_or_emptied(blotted: Puzzle, emptied: Puzzle, line: int | None) -> Puzzle:
    """Choose between reading a puzzle's counts of 0 as blots and as empty clues.

    The format makes a 0 a blot, but some programs write it for an empty clue. The goal or the
    totals decide, and otherwise the puzzle is refused.
    """
    from satgram.checker import goal_that_fits, plain_impossibility

    if goal_that_fits(blotted) or plain_impossibility(emptied):
        return blotted
    # If one axis has no blot, then the totals leave no cell for the blots of another.
    if goal_that_fits(emptied) or {*blotted.clues} & {*emptied.clues}:
        return emptied
    raise SatgramError(
        "a count of 0 alone may be one block of any length, or an empty clue: "
        "name the count's color for the one block, or remove it for an empty clue",
        line,
    )


def _grid(sets: dict[str, list[Clue]], image: Element | None, colours: XmlInks) -> Puzzle:
    """Build a flat puzzle from its sets of clues, from its goal's <image>, or from both."""
    goal: list[bytes] = []
    line = None if image is None else image.sourceline
    if image is not None:
        goal = on_line(line, colours.image, text_of(image), "|")
        on_line(line, check_shape, (len(goal[0]), len(goal)))
        if len(set(map(len, goal))) > 1:
            raise SatgramError("the rows of the goal differ in length", line)
        if not sets:
            return colours.puzzle_of_picture((len(goal[0]), len(goal)), b"".join(goal))
    for axis in AXES:
        if axis not in sets:
            raise SatgramError(f"the puzzle has no clues for its {axis}")
    rows, columns = sets["rows"], sets["columns"]
    if goal and (len(goal[0]), len(goal)) != (len(columns), len(rows)):
        sizes = f"{len(goal[0])}x{len(goal)}, but the puzzle is {len(columns)}x{len(rows)}"
        raise SatgramError(f"the goal is {sizes}", line)
    return colours.puzzle(rows, columns, b"".join(goal) or None)


def _triddler(sets: dict[str, list[Clue]], image: Element | None, colours: XmlInks) -> Puzzle:
    """Build a triddler from its sets of clues, from its goal's <image>, or from both.

    A side of length 0, at a sharp corner, needs no set.
    """
    groups = triddlers.turned([sets.get(side, []) for side in triddlers.SIDES])
    if image is None:
        return colours.puzzle_in(*from_groups(groups))
    line, text = image.sourceline, text_of(image)
    rows = on_line(line, colours.image, text, triddlers.EDGES)
    if not sets:
        shape = on_line(line, triddlers.shape_of_image, text, rows)
        return colours.puzzle_of_picture(shape, on_line(line, triddlers.goal_in, shape, rows))
    shape, clues = from_groups(groups)
    return colours.puzzle_in(shape, clues, on_line(line, triddlers.goal_in, shape, rows))


def _type(element: Element, default: str) -> str:
    """Return the `type` attribute of an element in lower case, or the default."""
    return attribute(element, "type", default).strip().lower()


def _text(element: Element, tag: str) -> str:
    """Return the text of an element's first child with this tag, or "" if it has none."""
    return next((text_of(child) for child in children(element, tag)), "")


def _element(puzzle: Puzzle) -> Element:
    """Write a puzzle as a <puzzle> element."""
    grid_type = _TYPES[puzzle.geometry.kind]
    allowed = "".join(char for char in _CHARS if char not in grid_type.edges)
    chars = [".", *(symbols_within(puzzle.palette, allowed) if puzzle.inks > 1 else "X")]
    names = ["white", *(f"ink{colour}" for colour in range(1, len(chars)))]
    if puzzle.palette[1].rgb == BLACK:
        names[1] = "black"
    element = E.puzzle(type=grid_type.name, defaultcolor=names[1])
    for tag in CREDITS:
        if text := getattr(puzzle, tag):
            element.append(E(tag, without_controls(text)))
    for name, char, (_, rgb) in zip(names, chars, puzzle.palette, strict=True):
        element.append(E.color(rgb[1:], name=name, char=char))
    for name, clues in zip(grid_type.sets, grid_type.reordered(groups_of(puzzle)), strict=True):
        element.append(clue_set := E.clues(type=name))
        for clue in clues:
            # Some readers ignore defaultcolor, so every count names its colour.
            counts = [E.count(str(block.length), color=names[block.colour]) for block in clue or ()]
            clue_set.append(E.line(*counts))
    if puzzle.goal:
        cells = "".join([chars[colour] for colour in puzzle.goal.cells])
        image = E.image("\n" + as_text(grid_type.image_rows(puzzle, cells)))
        element.append(E.solution(image, type="goal"))
    return element


def _image_rows(puzzle: Puzzle, cells: str) -> Iterator[str]:
    """Yield the rows of a flat puzzle's <image>, each between two bars."""
    return (f"|{cells[at : at + puzzle.width]}|" for at in range(0, len(cells), puzzle.width))


class _GridType(NamedTuple):
    """A _GridType says how the XML holds the puzzles of one geometry.

    `name` is the type of the <puzzle>, and `sets` are the types of its <clues>. `edges` enclose
    each row of an image. `reordered` puts groups of clues into the XML's order.
    """

    name: str
    sets: tuple[str, ...]
    edges: str
    build: Callable[[dict[str, list[Clue]], Element | None, XmlInks], Puzzle]
    reordered: Callable[[Groups], Groups]
    image_rows: Callable[[Puzzle, str], Iterator[str]]


_TYPES = {
    None: _GridType("grid", AXES, "|", _grid, list, _image_rows),
    Kind.TRIDDLER: _GridType(
        "triddler",
        triddlers.SIDES,
        triddlers.EDGES,
        _triddler,
        triddlers.turned,
        triddlers.image_rows,
    ),
}
