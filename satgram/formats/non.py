"""Simpson's .non: keys and values, then one clue a line. A .nonpack joins several with ====."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from satgram.formats.clues import (
    PADDING,
    as_text,
    clue_lines,
    counted,
    is_blank,
    parse_clues,
    plain_clue,
    whole_number,
)
from satgram.formats.inks import symbols_within
from satgram.formats.lines import Numbered, attempt, numbered_lines, on_line, pieces, quoted
from satgram.formats.non_colours import NonColours
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.palette import BLACK
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.model.text import printable

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_ENTITY = r"&(?=#?\w{1,32};)"
_SIDE_OF = {"rows": "height", "columns": "width"}
_ALIASES = {"row": "rows", "column": "columns", "cols": "columns", "author": "by"}
_ALIASES["colour"] = "color"
_TEXT_KEYS = ("title", "by", "copyright", "name")
_IGNORED_KEYS = ("catalogue", "collection", "license", "licence", "maxrule", "description")
_KEYS = (*_SIDE_OF, "width", "height", "goal", "saved", "color", *_TEXT_KEYS, *_IGNORED_KEYS)


def read(text: str) -> Iterator[Puzzle | SatgramError]:
    parts = pieces(text, r"(?m)^[ \t]*====+[ \t]*$\n?") if "====" in text else [(1, text)]
    for number, part in parts:
        if part.strip():
            yield attempt(number if part is not text else None, _puzzle, part, number)


def write(puzzles: Sequence[Puzzle]) -> str:
    return "====\n".join(as_text(_lines(puzzle)) for puzzle in puzzles)


class _Layout:
    """The lines of one puzzle, sorted by the key that they belong to."""

    def __init__(self, lines: Sequence[Numbered], colours: NonColours) -> None:
        self.texts: dict[str, str] = {}
        self.sides: dict[str, int] = {}
        self.headings: dict[str, int] = {}
        self.bodies: dict[str, list[Numbered]] = {}
        self.strays: dict[str, Numbered] = {}  # unknown lines, by the section that they ended
        self.section = ""
        self.started = False
        for number, line in lines:
            key, value = _key_and_value(line)
            if key in _KEYS:
                self.section = on_line(number, self._open, key, value, number)
            elif not line.startswith(("#", "//")):
                self._other(number, line, is_data=not key or colours.starts_clue(key))
            self.started |= bool(line) and not line.startswith(("#", "//"))

    def _open(self, key: str, value: str, number: int) -> str:
        """Take in a key. Returns the section that the next lines belong to, if any."""
        if key in _TEXT_KEYS:
            self.texts[key] = _unquoted(value)
        elif key in ("width", "height"):
            self._set_side(key, value)
        elif key in (*_SIDE_OF, "goal", "saved"):
            if key != "saved" and any(line for _, line in self.bodies.get(key, ())):
                raise SatgramError(f"{key} comes twice; put a line ==== between puzzles")
            self.headings[key] = number
            self.bodies[key] = [] if key in _SIDE_OF else [(number, value)]
            size = value.lower().removeprefix("clues").strip(PADDING + ":()")
            if key in _SIDE_OF and size:
                if not size.isdigit():
                    raise SatgramError(f"the clues go below {key}, one a line")
                self._set_side(_SIDE_OF[key], size)
            return key
        return ""

    def _set_side(self, name: str, value: str) -> None:
        side = whole_number(value.strip(PADDING + '"'))
        if self.sides.setdefault(name, side) != side:
            raise SatgramError(f"the {name} is given as both {self.sides[name]} and {side}")
        check_shape((self.sides.get("width", 1), self.sides.get("height", 1)))

    def _other(self, number: int, line: str, is_data: bool) -> None:
        in_picture = self.section in ("goal", "saved")
        if self.section and (is_data or (in_picture and self._picture_is_open(line))):
            self.bodies[self.section].append((number, line))
        elif not self.started and any(map(str.isalpha, line)):
            self.texts["top line"] = _unquoted(line)
        elif is_data and line.strip(PADDING + "-=_*"):
            raise SatgramError(f"{quoted(line)} is under neither rows nor columns", number)
        elif not is_data:
            self.strays[self.section] = (number, line)
            self.section = ""

    def _picture_is_open(self, line: str) -> bool:
        """A goal in colour letters may run over several lines, unless its quotes have closed."""
        opening = self.bodies[self.section][0][1]
        return " " not in line and not (len(opening) > 1 and opening.endswith('"'))

    def clue_lines(self, key: str) -> Sequence[Numbered]:
        if key not in self.bodies:
            raise SatgramError(f"there is no line that says {key}")
        lines, side = self.bodies[key], _SIDE_OF[key]
        if side in self.sides:
            return counted(lines, self.sides[side], f"{key[:-1]} clue", self.headings[key])
        if key in self.strays:
            number, line = self.strays[key]
            raise SatgramError(f"{quoted(line)} is neither a clue nor a known key", number)
        filled = [line for line in lines if not is_blank(line[1])]
        if not filled:
            raise SatgramError(f"no clues follow {key}", self.headings[key])
        for number, line in lines:
            if is_blank(line) and filled[0][0] < number < filled[-1][0]:
                cause = f"with no {side} given, a blank line may be a clue: write 0 or remove it"
                raise SatgramError(cause, number)
        return filled


def _puzzle(text: str, first: int) -> Puzzle:
    lines = numbered_lines(text, first)
    colours = NonColours()
    for number, line in lines:
        if line[:4].lower() == "colo" and (pair := _key_and_value(line))[0] == "color":
            on_line(number, colours.add, pair[1])
    layout = _Layout(lines, colours)
    goal = "".join("".join(line for _, line in layout.bodies.get("goal", ())).split()).strip('"')
    if goal and len(layout.sides) == 2 and layout.bodies.keys().isdisjoint(_SIDE_OF):
        shape = (layout.sides["width"], layout.sides["height"])
        _check_goal(goal, *shape, layout.headings["goal"])
        cells = colours.goal(goal, ())
        empty = colours.puzzle([()] * shape[1], [()] * shape[0], cells)
        assert isinstance(empty.goal, Picture)
        puzzle = Puzzle.from_picture(empty.goal)
    else:
        puzzle = _from_clues(layout, colours, goal)
    texts = layout.texts
    title = texts.get("title") or texts.get("name") or texts.get("top line", "")
    return replace(
        puzzle, title=title, author=texts.get("by", ""), copyright=texts.get("copyright", "")
    )


def _from_clues(layout: _Layout, colours: NonColours, goal: str) -> Puzzle:
    row_lines, column_lines = layout.clue_lines("rows"), layout.clue_lines("columns")
    check_shape((len(column_lines), len(row_lines)))
    lines = [*row_lines, *column_lines]
    if colours.swatches or any(line.strip(PADDING + "0123456789") for _, line in lines):
        clues = parse_clues(lines, colours.clue)
    else:
        colours.black()
        clues = parse_clues(lines, plain_clue)
    cells = None
    if goal:
        _check_goal(goal, len(column_lines), len(row_lines), layout.headings["goal"])
        cells = colours.goal(goal, clues)
    return colours.puzzle(clues[: len(row_lines)], clues[len(row_lines) :], cells)


def _check_goal(goal: str, width: int, height: int, line: int) -> None:
    if len(goal) != width * height:
        cause = f"the goal has {len(goal)} cells, but {width}x{height} is {width * height}"
        raise SatgramError(cause, line)


def _key_and_value(line: str) -> tuple[str, str]:
    """The key is in lower case, and empty if the line does not start with a letter."""
    if not line[:1].isalpha():
        return "", line
    match = re.match(r"([\w-]+)[\s,;]*[:=]?\s*(.*)", line)
    key, value = (match[1].lower(), match[2]) if match else ("", line)
    return _ALIASES.get(key, key), value


def _unquoted(value: str) -> str:
    if len(value) > 1 and value[0] + value[-1] in ('""', "\u201c\u201d"):
        value = value[1:-1]
    if "&" not in value:
        return value
    from html import unescape

    return re.sub(_ENTITY + "[^;]*;", lambda entity: unescape(entity[0]), value)


def _lines(puzzle: Puzzle) -> Iterator[str]:
    for key, text in (
        ("title", puzzle.title),
        ("by", puzzle.author),
        ("copyright", puzzle.copyright),
    ):
        if text:
            yield f'{key} "{re.sub(_ENTITY, "&amp;", printable(text))}"'
    plain = puzzle.inks == 1 and puzzle.palette[1].rgb == BLACK
    letters = [] if plain else symbols_within(puzzle.palette, _LETTERS)
    for letter, (_, rgb) in zip(letters, puzzle.palette[1:], strict=False):
        yield f"color {letter} {rgb}"
    yield from (f"width {puzzle.width}", f"height {puzzle.height}")
    for axis, key in enumerate(_SIDE_OF):
        yield from ("", key)
        yield from clue_lines(puzzle, axis, ",", suffixes=() if plain else ["", *letters])
    if puzzle.goal:
        symbols = ["0", *(letters or "1")]
        yield from ("", f'goal "{"".join([symbols[colour] for colour in puzzle.goal.cells])}"')
