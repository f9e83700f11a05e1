"""Sorting the lines of labelled lists: keys, headings, and the data below each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from satgram.formats.clues import PADDING, is_blank, whole_number
from satgram.formats.cuts import EMPTY_CLUES, NUMBERING, Cut, Section, cuts
from satgram.formats.headings import headings_in, is_comment
from satgram.formats.lines import Numbered, on_line
from satgram.formats.non_colours import NonColours
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape

AXES, _SIDES = ("rows", "columns"), ("height", "width")
_ALIASES = {"author": "by", "colour": "color", "licence": "license"}
_IGNORED_KEYS = ("catalogue", "collection", "license", "maxrule", "description", "saved")
_KEYS = (*_SIDES, "title", "name", "by", "copyright", "goal", "color", *_IGNORED_KEYS)


class Part(NamedTuple):
    """A line with words, and the lines of data below it. `key` is empty if it is unknown."""

    key: str
    line: int
    label: str
    value: str
    body: list[Numbered]


def parts_of(lines: Sequence[Numbered], colours: NonColours) -> list[Part]:
    headings = headings_in(lines)
    parts: list[Part] = []
    for index, (number, line) in enumerate(lines):
        if heading := headings.get(index):
            parts.append(Part(AXES[heading.axis], number, heading.label, heading.value, []))
        elif is_comment(line):
            continue
        elif parts and _continues(parts[-1], line, colours):
            parts[-1].body.append((number, line))
        elif any(map(str.isalpha, line)):
            parts.append(keyed(number, line, top=0 if parts else number))
    return parts or [Part("", 1, "", "", [])]


def _continues(part: Part, raw: str, colours: NonColours) -> bool:
    """Is this line more data for the part above it?"""
    line = raw.split(" #")[0].split(" //")[0].strip()
    if not line.strip(PADDING + "0123456789") or not re.search(r"^\W*[^\W\d]|[a-zA-Z]{3}", line):
        return True
    if part.key in ("goal", "saved"):
        # A goal in colour letters may run over several lines, unless its quotes have closed.
        closed = len(part.value) > 1 and part.value.endswith('"')
        return not closed and " " not in line and not keyed(1, line, 0).key
    is_clue = line.lower() in EMPTY_CLUES or re.match(NUMBERING, line) or colours.is_clue(line)
    return part.key in AXES and bool(is_clue)


def keyed(number: int, raw: str, top: int) -> Part:
    """On the `top` line, plain words such as "By the sea" are a title and not a key."""
    line = raw.strip()
    match = re.match(r"""[{"']?([\w-]+)["']?[\s,;]*[:=]?\s*(.*)""", line)
    key = _ALIASES.get(match[1].lower(), match[1].lower()) if match else ""
    is_prose = number == top and key != "title" and re.fullmatch(r"[A-Z][a-z]+ [^\d\"#:=]+", line)
    if not match or key not in _KEYS or is_prose:
        return Part("", number, "", line, [])
    return Part(key, number, key, match[2], [])


def _stated_size(part: Part) -> str:
    """The number in "rows 4", "Rows (4):" or "rows = 4;"."""
    size = part.value.split(" #")[0].strip(PADDING + ':()"')
    return size if (size.isdigit() and size != "0") or part.key in _SIDES else ""


def _labels_each_clue(parts: Sequence[Part]) -> bool:
    """As in "Row 1: 3 1" and "Row 2: 1"."""
    labels = [part.label for part in parts if part.value]
    has_body = any(not is_blank(line) for part in parts for _, line in part.body)
    return len(labels) > 1 and len(set(labels)) == 1 and not has_body


def stated_side(everything: Sequence[Part], axis: int) -> int | None:
    """The stated number of clues."""
    parts = [part for part in everything if part.key == _SIDES[axis]]
    headings = [part for part in everything if part.key == AXES[axis]]
    if not _labels_each_clue(headings):
        parts += filter(_stated_size, headings)
    sizes = [on_line(part.line, whole_number, _stated_size(part)) for part in parts]
    for part, size in zip(parts, sizes, strict=True):
        if size != sizes[0]:
            cause = f"the {_SIDES[axis]} is given as both {sizes[0]} and {size}"
            raise SatgramError(cause, part.line)
        on_line(part.line, check_shape, (size, 1) if axis else (1, size))
    return sizes[0] if sizes else None


def cuts_of_axis(everything: Sequence[Part], axis: int, size: int | None) -> list[Cut]:
    parts = [part for part in everything if part.key == AXES[axis]]
    if not parts:
        raise SatgramError(f"there is no line that says {AXES[axis]}")
    if _labels_each_clue(parts):
        values = [(part.line, part.value) for part in parts if part.value]
        return cuts(Section(axis, parts[0].line, values, size))
    sections = []
    for part in parts:
        inline = [(part.line, part.value)] if part.value and not _stated_size(part) else []
        sections.append(Section(axis, part.line, inline + part.body, size))
    filled = [one for one in sections if not all(is_blank(line) for _, line in one.body)]
    if len(filled) > 1:
        cause = f"{AXES[axis]} comes twice; put a line ==== between puzzles"
        raise SatgramError(cause, filled[1].line)
    found = cuts((filled or sections)[-1])
    if len(parts) == 1 and (number := _stated_size(part := parts[0])):
        [with_number, *_] = cuts(Section(axis, part.line, [(part.line, number), *part.body]))
        found.append(with_number._replace(how=f"a clue beside the word {part.label}"))
    return found
