"""The XML of webpbn.com and pbnsolve: a <puzzleset> of <puzzle> elements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from lxml.builder import E
from lxml.etree import tostring

from satgram.formats.common.clues import as_text
from satgram.formats.common.inks import symbols_within
from satgram.formats.common.numbered import on_line, quoted, result_or_error
from satgram.formats.common.triddlers import from_groups, groups_of
from satgram.formats.table import CREDITS
from satgram.formats.webpbn.colours import Colours
from satgram.formats.webpbn.triddlers import (
    EDGES,
    SIDES,
    goal_in,
    image_rows,
    shape_of_image,
    turned,
)
from satgram.formats.webpbn.xml_parsing import (
    Element,
    attribute,
    children,
    parse_xml,
    tag_of,
    text_of,
)
from satgram.model.blots import BLOTTED
from satgram.model.clue import Clue
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.limits import check_blocks, check_shape
from satgram.model.palette import BLACK
from satgram.model.puzzle import Puzzle
from satgram.model.text import without_controls

_AXES = ("rows", "columns")
_SETS = {"grid": _AXES, "triddler": SIDES}  # of clues, by the type of the puzzle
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


def _puzzle(element: Element) -> Puzzle:
    if (kind := _type(element, "grid")) not in _SETS:
        raise SatgramError(f"puzzles of type {quoted(kind)} are not supported")
    colours = Colours(element)
    sets: dict[str, list[Clue]] = {}
    for clues in children(element, "clues"):
        if (name := _type(clues, "")) not in _SETS[kind] or name in sets:
            cause = f"a puzzle has one <clues> of each of {', '.join(_SETS[kind])}"
            raise SatgramError(cause, clues.sourceline)
        on_line(clues.sourceline, check_shape, (1, max(1, len(clues))))
        sets[name] = [_clue(line, colours) for line in _only(clues, "line")]
    goals = [goal for goal in children(element, "solution") if _type(goal, "goal") == "goal"]
    image = next((image for goal in goals for image in children(goal, "image")), None)
    build = _grid if kind == "grid" else _triddler
    puzzle = build(sets, image, colours)
    if puzzle.clue_kind.has_plain_blocks or not (zeros := _bare_zeros(element)):
        return puzzle
    emptied = {name: [_unless_blot(clue) for clue in clues] for name, clues in sets.items()}
    return _blotted_or_emptied(puzzle, build(emptied, image, colours), zeros[0].sourceline)


def _bare_zeros(element: Element) -> list[Element]:
    """This lists the counts of 0, if each stands alone in its line and names no colour."""
    zeros = [
        (count, len(line))
        for clues in children(element, "clues")
        for line in clues
        for count in line
        if not text_of(count).strip("0")
    ]
    is_bare = all(size == 1 and not attribute(count, "color") for count, size in zeros)
    return [count for count, _ in zeros] if is_bare else []


def _unless_blot(clue: Clue) -> Clue:
    return tuple(block for block in clue if block[0] != BLOTTED)


def _blotted_or_emptied(blotted: Puzzle, emptied: Puzzle, line: int | None) -> Puzzle:
    """The format makes a count of 0 a blot, but some programs write it for an empty clue."""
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


def _grid(sets: dict[str, list[Clue]], image: Element | None, colours: Colours) -> Puzzle:
    goal: list[bytes] = []
    line = None if image is None else image.sourceline
    if image is not None:
        goal = on_line(line, colours.image, text_of(image), "|")
        on_line(line, check_shape, (len(goal[0]), len(goal)))
        if len(set(map(len, goal))) > 1:
            raise SatgramError("the rows of the goal differ in length", line)
        if not sets:
            return colours.puzzle_of_picture((len(goal[0]), len(goal)), b"".join(goal))
    for axis in _AXES:
        if axis not in sets:
            raise SatgramError(f"the puzzle has no clues for its {axis}")
    rows, columns = sets["rows"], sets["columns"]
    if goal and (len(goal[0]), len(goal)) != (len(columns), len(rows)):
        sizes = f"{len(goal[0])}x{len(goal)}, but the puzzle is {len(columns)}x{len(rows)}"
        raise SatgramError(f"the goal is {sizes}", line)
    return colours.puzzle(rows, columns, b"".join(goal) or None)


def _triddler(sets: dict[str, list[Clue]], image: Element | None, colours: Colours) -> Puzzle:
    """A sharp corner has no clues."""
    groups = turned([sets.get(side, []) for side in SIDES])
    if image is None:
        return colours.puzzle_in(*from_groups(groups))
    rows = on_line(image.sourceline, colours.image, text_of(image), EDGES)
    if not sets:
        shape = on_line(image.sourceline, shape_of_image, text_of(image), rows)
        return colours.puzzle_of_picture(shape, on_line(image.sourceline, goal_in, shape, rows))
    shape, clues = from_groups(groups)
    return colours.puzzle_in(shape, clues, on_line(image.sourceline, goal_in, shape, rows))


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


def _clue(line: Element, colours: Colours) -> Clue:
    on_line(line.sourceline, check_blocks, len(line))
    return tuple(
        [on_line(count.sourceline, colours.block, count) for count in _only(line, "count")]
    )


def _element(puzzle: Puzzle) -> Element:
    allowed = _CHARS if puzzle.geometry.is_box else re.sub(r"[/\\]", "", _CHARS)
    chars = [".", *(symbols_within(puzzle.palette, allowed) if puzzle.inks > 1 else "X")]
    names = ["white", *(f"ink{colour}" for colour in range(1, len(chars)))]
    if puzzle.palette[1].rgb == BLACK:
        names[1] = "black"
    element = E.puzzle(type="grid" if puzzle.geometry.is_box else "triddler", defaultcolor=names[1])
    for tag in CREDITS:
        if text := getattr(puzzle, tag):
            element.append(E(tag, without_controls(text)))
    for name, char, (_, rgb) in zip(names, chars, puzzle.palette, strict=True):
        element.append(E.color(rgb[1:], name=name, char=char))
    for name, clues in _clue_sets(puzzle):
        # Some readers ignore defaultcolor, so every count names its colour.
        counts = (
            [E.count(str(b.length), color=names[b.colour]) for b in clue or ()] for clue in clues
        )
        element.append(E.clues(*(E.line(*line) for line in counts), type=name))
    if puzzle.goal:
        rows = _image_rows(puzzle, "".join([chars[colour] for colour in puzzle.goal.cells]))
        element.append(E.solution(E.image("\n" + as_text(rows)), type="goal"))
    return element


def _clue_sets(puzzle: Puzzle) -> Iterator[tuple[str, Sequence[Clue | None]]]:
    if isinstance(puzzle.shape, Hexagon):
        return zip(SIDES, turned(groups_of(puzzle, puzzle.shape)), strict=True)
    return zip(_AXES, puzzle.clues, strict=True)


def _image_rows(puzzle: Puzzle, cells: str) -> Iterator[str]:
    if isinstance(puzzle.shape, Hexagon):
        return image_rows(puzzle.shape, cells)
    return (f"|{cells[at : at + puzzle.width]}|" for at in range(0, len(cells), puzzle.width))
