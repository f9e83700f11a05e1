"""Two labelled lists of clues, whatever the punctuation. Simpson's .non is the one we write.

It has keys and values, then one clue a line. A .nonpack joins several puzzles with ====.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from satgram.formats.clues import PADDING, as_text, clue_lines, is_blank, parse_clues, whole_number
from satgram.formats.cuts import EMPTY_CLUES, NUMBERING, Cut, Section, cuts
from satgram.formats.fitting import chosen, readings_of, warned
from satgram.formats.headings import headings_in, is_comment, one_key_a_line
from satgram.formats.inks import symbols_within
from satgram.formats.lines import Numbered, numbered_lines, on_line, pieces, quoted, result_or_error
from satgram.formats.non_colours import NonColours
from satgram.model.checker import plain_impossibility
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.palette import BLACK
from satgram.model.puzzle import Puzzle
from satgram.model.text import without_controls

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_ENTITY = r"&(?=#?\w{1,32};)"
_AXES, _SIDES = ("rows", "columns"), ("height", "width")
_ALIASES = {"author": "by", "colour": "color", "licence": "license"}
_IGNORED_KEYS = ("catalogue", "collection", "license", "maxrule", "description", "saved")
_KEYS = (*_SIDES, "title", "name", "by", "copyright", "goal", "color", *_IGNORED_KEYS)


class _Part(NamedTuple):
    """A line with words, and the lines of data below it. `key` is empty if it is unknown."""

    key: str
    line: int
    label: str
    value: str
    body: list[Numbered]


def read(text: str) -> Iterator[Puzzle | SatgramError]:
    parts = pieces(text, r"(?m)^[ \t]*====+[ \t]*$\n?") if "====" in text else [(1, text)]
    for number, part in parts:
        if part.strip():
            yield result_or_error(number if part is not text else None, _puzzle, part, number)


def write(puzzles: Sequence[Puzzle]) -> str:
    return "====\n".join(as_text(_lines(puzzle)) for puzzle in puzzles)


def _puzzle(text: str, first: int) -> Puzzle:
    lines = one_key_a_line(numbered_lines(text, first))
    colours = NonColours()
    for number, line in lines:
        if "colo" in line.lower() and (part := _keyed(number, line, first)).key == "color":
            on_line(number, colours.add, part.value)
    parts = _parts(lines, colours)
    sides = [_side(parts, axis) for axis in (0, 1)]
    goals = [part for part in parts if part.key == "goal" and _cells_in(part)]
    if sides[0] and sides[1] and goals and not any(part.key in _AXES for part in parts):
        shape = (sides[1], sides[0])
        cells = colours.goal(_goal(goals[0], *shape), ())
        puzzle = colours.puzzle_of_picture(shape, cells)
    else:
        puzzle = _from_clues(parts, sides, colours, goals)
    texts = {part.key: _unquoted(part.value) for part in parts}
    opens_a_section = parts[0].key or parts[0].value.endswith(("]", "{"))
    top_line = "" if opens_a_section else _unquoted(parts[0].value)
    title = texts.get("title") or texts.get("name") or top_line
    return replace(
        puzzle, title=title, author=texts.get("by", ""), copyright=texts.get("copyright", "")
    )


def _parts(lines: Sequence[Numbered], colours: NonColours) -> list[_Part]:
    headings = headings_in(lines)
    parts: list[_Part] = []
    for index, (number, line) in enumerate(lines):
        if heading := headings.get(index):
            parts.append(_Part(_AXES[heading.axis], number, heading.label, heading.value, []))
        elif is_comment(line):
            continue
        elif parts and _continues(parts[-1], line, colours):
            parts[-1].body.append((number, line))
        elif any(map(str.isalpha, line)):
            parts.append(_keyed(number, line, top=0 if parts else number))
    return parts or [_Part("", 1, "", "", [])]


def _continues(part: _Part, raw: str, colours: NonColours) -> bool:
    """Is this line more data for the part above it?"""
    line = raw.split(" #")[0].split(" //")[0].strip()
    if not line.strip(PADDING + "0123456789") or not re.search(r"^\W*[^\W\d]|[a-zA-Z]{3}", line):
        return True
    if part.key in ("goal", "saved"):
        # A goal in colour letters may run over several lines, unless its quotes have closed.
        closed = len(part.value) > 1 and part.value.endswith('"')
        return not closed and " " not in line and not _keyed(1, line, 0).key
    is_clue = line.lower() in EMPTY_CLUES or re.match(NUMBERING, line) or colours.is_clue(line)
    return part.key in _AXES and bool(is_clue)


def _keyed(number: int, raw: str, top: int) -> _Part:
    """On the `top` line, plain words such as "By the sea" are a title and not a key."""
    line = raw.strip()
    match = re.match(r"""[{"']?([\w-]+)["']?[\s,;]*[:=]?\s*(.*)""", line)
    key = _ALIASES.get(match[1].lower(), match[1].lower()) if match else ""
    is_prose = number == top and key != "title" and re.fullmatch(r"[A-Z][a-z]+ [^\d\"#:=]+", line)
    if not match or key not in _KEYS or is_prose:
        return _Part("", number, "", line, [])
    return _Part(key, number, key, match[2], [])


def _stated_size(part: _Part) -> str:
    """The number in "rows 4", "Rows (4):" or "rows = 4;"."""
    size = part.value.split(" #")[0].strip(PADDING + ':()"')
    return size if (size.isdigit() and size != "0") or part.key in _SIDES else ""


def _labels_each_clue(parts: Sequence[_Part]) -> bool:
    """As in "Row 1: 3 1" and "Row 2: 1"."""
    labels = [part.label for part in parts if part.value]
    has_body = any(not is_blank(line) for part in parts for _, line in part.body)
    return len(labels) > 1 and len(set(labels)) == 1 and not has_body


def _side(everything: Sequence[_Part], axis: int) -> int | None:
    """The stated number of clues."""
    parts = [part for part in everything if part.key == _SIDES[axis]]
    headings = [part for part in everything if part.key == _AXES[axis]]
    if not _labels_each_clue(headings):
        parts += filter(_stated_size, headings)
    sizes = [on_line(part.line, whole_number, _stated_size(part)) for part in parts]
    for part, size in zip(parts, sizes, strict=True):
        if size != sizes[0]:
            cause = f"the {_SIDES[axis]} is given as both {sizes[0]} and {size}"
            raise SatgramError(cause, part.line)
        on_line(part.line, check_shape, (size, 1) if axis else (1, size))
    return sizes[0] if sizes else None


def _cuts(everything: Sequence[_Part], axis: int, size: int | None) -> list[Cut]:
    parts = [part for part in everything if part.key == _AXES[axis]]
    if not parts:
        raise SatgramError(f"there is no line that says {_AXES[axis]}")
    if _labels_each_clue(parts):
        values = [(part.line, part.value) for part in parts if part.value]
        return cuts(Section(axis, parts[0].line, values, size))
    sections = []
    for part in parts:
        inline = [(part.line, part.value)] if part.value and not _stated_size(part) else []
        sections.append(Section(axis, part.line, inline + part.body, size))
    filled = [one for one in sections if not all(is_blank(line) for _, line in one.body)]
    if len(filled) > 1:
        cause = f"{_AXES[axis]} comes twice; put a line ==== between puzzles"
        raise SatgramError(cause, filled[1].line)
    found = cuts((filled or sections)[-1])
    if len(parts) == 1 and (number := _stated_size(part := parts[0])):
        [with_number, *_] = cuts(Section(axis, part.line, [(part.line, number), *part.body]))
        found.append(with_number._replace(how=f"a clue beside the word {part.label}"))
    return found


def _from_clues(
    parts: list[_Part], sides: list[int | None], colours: NonColours, goals: list[_Part]
) -> Puzzle:
    def build(rows: Sequence[Numbered], columns: Sequence[Numbered]) -> Puzzle:
        check_shape((len(columns), len(rows)))
        clues = parse_clues([*rows, *columns], colours.clue)
        goal = _goal(goals[0], len(columns), len(rows)) if goals else ""
        cells = colours.goal(goal, clues) if goal else None
        return colours.puzzle(clues[: len(rows)], clues[len(rows) :], cells)

    row_cuts, column_cuts = (_cuts(parts, axis, sides[axis]) for axis in (0, 1))
    puzzle = chosen(readings_of("labelled lists", row_cuts, column_cuts, build))
    if all(sides):
        return puzzle if puzzle.warning else replace(puzzle, layout="")
    return _with_doubts(puzzle, parts, sides)


def _with_doubts(puzzle: Puzzle, parts: list[_Part], sides: list[int | None]) -> Puzzle:
    """With no stated size, nothing shows that a list of clues is whole."""
    unsized = [key for key, side in zip(_AXES, sides, strict=True) if not side]
    for part, following in pairwise(parts):
        if part.key in unsized and part.body and _may_be_a_clue(following):
            cause = f"{quoted(following.value)} is neither a clue nor a known key"
            if plain_impossibility(puzzle):
                raise SatgramError(cause, following.line)
            puzzle = warned(puzzle, f"line {following.line} ends the {part.key}: {cause}")
    lists = [part for part in parts if part.key in _AXES and not part.value and part.body[1:]]
    spaced = [part for part in lists if is_blank(part.body[0][1])]
    if len(spaced) == 1 < len(lists) and spaced[0].key in unsized:
        blank = f"the blank line {spaced[0].body[0][0]} was taken for spacing"
        puzzle = warned(puzzle, f"{blank}: write 0 if it is an empty clue")
    return puzzle


def _may_be_a_clue(part: _Part) -> bool:
    """An unknown line may be a mistyped one, unless it is a remark with no numbers below it."""
    is_remark = len(part.value) > 2 and not any(map(str.isdigit, part.value))
    return not part.key and (not is_remark or any(line for _, line in part.body))


def _cells_in(part: _Part) -> str:
    text = part.value + "".join(line for _, line in part.body)
    return "".join(text.split()).strip('"')


def _goal(part: _Part, width: int, height: int) -> str:
    goal = _cells_in(part)
    if len(goal) != width * height:
        goal = re.sub("[,;/]", "", goal).strip('"')
    if len(goal) != width * height:
        cause = f"the goal has {len(goal)} cells, but {width}x{height} is {width * height}"
        raise SatgramError(cause, part.line)
    return goal


def _unquoted(value: str) -> str:
    quoted_part = re.fullmatch("""["\u201c](.*)["\u201d][,;]*|'(.*)',?""", value)
    if quoted_part:
        value = quoted_part[quoted_part.lastindex or 0]
    elif value.endswith((",,", ";;")):
        value = value.rstrip(",;")  # a spreadsheet's empty cells
    if "&" not in value:
        return value
    from html import unescape

    return re.sub(_ENTITY + "[^;]*;", lambda entity: unescape(entity[0]), value)


def _lines(puzzle: Puzzle) -> Iterator[str]:
    credits = {"title": puzzle.title, "by": puzzle.author, "copyright": puzzle.copyright}
    for key, text in credits.items():
        if text:
            escaped = re.sub(_ENTITY, "&amp;", without_controls(text)).replace('"', "&quot;")
            yield f'{key} "{escaped}"'
    plain = puzzle.inks == 1 and puzzle.palette[1].rgb == BLACK
    letters = [] if plain else symbols_within(puzzle.palette, _LETTERS)
    for letter, (_, rgb) in zip(letters, puzzle.palette[1:], strict=False):
        yield f"color {letter} {rgb}"
    yield from (f"width {puzzle.width}", f"height {puzzle.height}")
    for axis, key in enumerate(_AXES):
        yield from ("", key)
        yield from clue_lines(puzzle, axis, ",", suffixes=() if plain else ["", *letters])
    if puzzle.goal:
        symbols = ["0", *(letters or "1")]
        yield from ("", f'goal "{"".join([symbols[colour] for colour in puzzle.goal.cells])}"')
