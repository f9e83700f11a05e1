"""This module finds the lines that announce rows or columns, such as "[Column clues]"."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from satgram.formats.common.numbered import (
    Numbered,
    NumberedLines,
    filled_lines,
    is_comment,
    quoted,
    without_comment,
)
from satgram.model.errors import LayoutError, SatgramError

KNOWN_HEADINGS = "Rows and Columns, Across and Down, or Side and Top"

_PLAIN_NAMES = {"row": 0, "rows": 0, "column": 1, "columns": 1, "col": 1, "cols": 1}
_LOOSE_NAMES = dict.fromkeys(("horizontal", "across", "left", "side"), 0)
_LOOSE_NAMES |= dict.fromkeys(("vertical", "down", "top"), 1)
_FILLERS = {
    *("clue", "hint", "rule", "constraint", "run", "block", "group", "number", "num", "count"),
    *("value", "spec", "data", "list", "the", "for", "of", "const", "var", "let", "int"),
    *("static", "final", "unsigned", "char", "short", "byte"),
}
_HEADING = r"""(?x)
    (?!\?) [\W_]* (?P<label> [A-Za-z_\ -]+ ) [\]*"')>\#]* \s*
    (?: \( (?P<qualifier> [^)\d]* ) \) )? [\s,;*]* [:=]? \** \s*
    (?! (?<=[^*]\*) \d )  # One star on a number is no emphasis.
    (?: array2d\( [^\[,]* , [^\[,]* , )?  # MiniZinc opens an array so.
"""
_DECLARATION = r"([A-Za-z_][\w ]*+(?:\[\w*\][\w ]*+)++)=\s*(?:new [\w\[\]]+)?(?=\s*(?:\{|$))"
_USUAL_DIRECTION = r"(?i)(?:from )?(?:top\W*(?:to\W*)?(?:bottom|down)|left\W*(?:to\W*)?right)"
_OTHER_DIRECTION = r"""(?ix)
    bottom \W* (?:to|up|first) | right \W* (?:to|left|first) | from\ (?:the\ )? (?:bottom|right)
    | revers | backward | upward
"""
_LINES_SEARCHED = 10_000  # The largest puzzle has fewer lines above its second heading.


class Heading(NamedTuple):
    """A Heading is a line that announces the clues of one axis, in the words of its `label`.

    `qualifier` is a remark in brackets, less any mention of the usual direction. `value` is the
    rest of the line, which may hold a size or clues.
    """

    axis: int
    label: str
    qualifier: str
    value: str
    size: str = ""  # An array's declaration may state its number of clues.


@lru_cache(maxsize=256)  # The objects of a batch have the same few keys.
def axis_named(label: str) -> int | None:
    """Return 0 if a label names the rows, 1 if it names the columns, and otherwise None."""
    names = names_in(label)
    return (_PLAIN_NAMES | _LOOSE_NAMES).get(names[0]) if len(names) == 1 else None


def names_in(label: str) -> list[str]:
    """Split a label in snake_case, camelCase or prose into words, less fillers such as "clues"."""
    words = map(str.lower, re.findall(r"[A-Z]?[a-z]+|[A-Z]+", label))
    return [word for word in words if word.removesuffix("s") not in _FILLERS]


def has_headings(text: str) -> bool:
    """Tell whether a text has a heading for its rows and another for its columns."""
    if not re.search("[A-Za-z]", text):
        return False
    lines = one_key_a_line(islice(filled_lines(text), _LINES_SEARCHED))
    return len({heading.axis for heading in headings_in(lines).values()}) == 2


def one_key_a_line(lines: Iterable[Numbered]) -> list[Numbered]:
    """Split each line such as {rows: [[1]], cols: [[1]]} before every key, keeping its number."""
    split = []
    for number, line in lines:
        if line.count(":") + line.count("=") > 1 and (line.startswith("{") or _heading(line)):
            fields = re.split(r"""[,;]\s{0,9}(?=["']?[A-Za-z_ ]{1,30}["']?[:=])""", line)
            split += [(number, field) for field in fields]
        else:
            split.append((number, line))
    return split


def headings_in(lines: NumberedLines) -> dict[int, Heading]:
    """Return the headings among some lines, by their index in `lines`.

    A comment, or a word such as "Down", may be meant as something else. It counts only if its axis
    has no plain heading, and numbers follow it.
    """
    plain, loose = {}, {}
    for index, (_, line) in enumerate(lines):
        if not (heading := _heading(line)):
            continue
        if names_in(heading.label)[0] in _PLAIN_NAMES and not is_comment(line):
            plain[index] = heading
            continue
        below = "".join(text for _, text in lines[index + 1 : index + 4])
        if re.match(r"(?i)\W*?(?:[a-z]+ ?\d+:|[\d?]|none|empty|blank)", heading.value + below):
            loose[index] = heading
    taken = {heading.axis for heading in plain.values()}
    return plain | {index: heading for index, heading in loose.items() if heading.axis not in taken}


def check_direction(number: int, line: str) -> None:
    """Refuse a heading that names a reversed direction, such as "bottom to top". Reversing the list
    would not be safe, since the direction may be meant for each clue instead.
    """
    if re.search(_OTHER_DIRECTION, re.sub(_USUAL_DIRECTION, "", line[:200])):
        remedy = "write the rows from the top and the columns from the left"
        raise SatgramError(f"{quoted(line.strip())} names another direction: {remedy}", number)


def unknown_heading(number: int, line: str) -> LayoutError:
    """Return the error for a line of words that is neither a clue nor a known heading."""
    cause = f"{quoted(line.strip())} is no clue, and is not known as a heading"
    return LayoutError(f"{cause}: use {KNOWN_HEADINGS}", number)


def _heading(line: str) -> Heading | None:
    """Parse a line as a heading of rows or columns, or return None if it is no heading."""
    size = ""
    if "]" in line[:200] and (array := re.match(_DECLARATION, line.lstrip()[:200])):
        # In "int rows[5][2] = {", the brackets hold the array's dimensions and no clues.
        size = next(iter(re.findall(r"^[^\[]*\[(\d+)\]\[", array[1])), "")
        name = re.sub(r"\[\w*\]|\w+_t\b", " ", array[1])
        line = f"{name}={line.lstrip()[array.end() :]}"
    if line[:1].isdigit() or not (match := re.match(_HEADING, line[:200])):
        return None
    axis, value = axis_named(match["label"]), line[match.end() :].strip()
    value = "" if is_comment(value) else value
    if axis is None or re.match(r"[^\w?]*+[^\W\d]", without_comment(value)):
        return None
    qualifier = re.sub(_USUAL_DIRECTION, "", match["qualifier"] or "")
    return Heading(axis, match["label"].strip(), qualifier, value, size)
