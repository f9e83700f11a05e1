"""This module sorts the lines of a file with headings into parts: a key, and the data below it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from satgram.formats.common.clues import AXES, LENGTH, PADDING, is_empty_clue
from satgram.formats.common.headings import check_direction, headings_in, names_in
from satgram.formats.common.numbered import Numbered, NumberedLines, is_comment, without_comment
from satgram.formats.typed.colours import NonColours
from satgram.formats.typed.cuts import NUMBERING

SIDES = ("height", "width")
NOTES = ("catalogue", "collection", "license", "description", "saved")
_SAID_ONCE = ("title", "name", "by", "copyright", "goal")
_OVER_SEVERAL_LINES = (*AXES, "goal", "saved", "size")
_KEYS = (*SIDES, *NOTES, *_SAID_ONCE, "size", "color", "maxrule", "end")
_ALIASES = {"author": "by", "colour": "color", "licence": "license", "dimensions": "size"}
_ALIASES |= dict.fromkeys(("row_rule_len", "col_rule_len"), "maxrule")
_BARE_SIZE = r"\s*\d+ ?[ ,;\txX\xd7] ?\d+[,;\s]*(?: #.*)?"


class TextPart(NamedTuple):
    """A TextPart is a line with a key or a heading, and the `body` of data lines below it.

    If the line is unknown, `key` is empty and `value` is the whole line. A heading keeps its own
    words in `label`, and any remark in brackets in `qualifier`.
    """

    key: str
    line: int
    value: str
    body: list[Numbered]
    label: str = ""
    qualifier: str = ""


def parts_of(lines: NumberedLines, colours: NonColours) -> list[TextPart]:
    """Sort the lines of a file into parts, each a key or a heading with the data below it."""
    headings = headings_in(lines)
    parts: list[TextPart] = []
    for index, (number, line) in enumerate(lines):
        if heading := headings.get(index):
            axis, label, qualifier, value, size = heading
            check_direction(number, f"{label} ({qualifier})" if value else line)
            parts += [TextPart(SIDES[axis], number, size, [])] if size else []
            parts.append(TextPart(AXES[axis], number, value, [], label, qualifier))
        elif is_comment(line):
            continue
        elif re.fullmatch(_BARE_SIZE, line) and [part.key for part in parts[:2]] in ([], [""]):
            parts.append(TextPart("size", number, line, []))
        elif parts and _continues(parts[-1], line, colours):
            parts[-1].body.append((number, line))
        elif any(map(str.isalnum, line)) or parts:
            parts.append(keyed(number, line, on_top=not parts))
    return parts


def keyed(number: int, raw: str, on_top: bool = False) -> TextPart:
    """Parse a line into a key and its value, or into a part with no key if it is unknown.

    On a file's top line, plain words such as "By the sea" are a title and not a key.
    """
    line = raw.strip().lstrip(",;")
    match = re.match(r"""[\[{"']*([\w-]+)[\]"']?[\s,;]*[:=]?\s*(.*)""", line)
    key = _ALIASES.get(match[1].lower(), match[1].lower()) if match else ""
    is_prose = on_top and key != "title" and re.fullmatch(r"[A-Z][a-z]+ [^\d\"#:=]+", line)
    if not match or key not in _KEYS or is_prose or (key == "end" and match[2]):
        return TextPart("", number, line, [])
    return TextPart(key, number, match[2], [])


def title_on_top(parts: Sequence[TextPart]) -> str:
    """Return a file's first line if it is unknown and has letters, as a title does, or else ""."""
    top = parts[0].value if parts and not parts[0].key else ""
    return top if any(map(str.isalpha, top)) and not _opens_a_section(top) else ""


def unused(parts: Sequence[TextPart]) -> Iterator[Numbered]:
    """Yield the lines of a file that are no clue, known key, comment or title, or repeat a key."""
    for position, part in enumerate(parts):
        is_title = position == 0 and title_on_top(parts)
        if not part.key and not is_title and not _opens_a_section(part.value):
            yield part.line, part.value
        if part.key in _SAID_ONCE and any(part.key == other.key for other in parts[:position]):
            yield part.line, f"{part.key} {part.value}"
        if names_in(part.qualifier) or not part.qualifier.isascii():
            yield part.line, part.qualifier.strip(PADDING)
        if part.key not in _OVER_SEVERAL_LINES:
            yield from (line for line in part.body if re.search(LENGTH, without_comment(line[1])))


def _opens_a_section(line: str) -> bool:
    """Tell whether a line only opens a section, as "[clues]" and "puzzle = {" do."""
    return bool(re.fullmatch(r"\[[A-Za-z ]+\]|[\w ]+[=:] *\{", line))


def _continues(part: TextPart, raw: str, colours: NonColours) -> bool:
    """Tell whether a line is more data for the key or heading above it."""
    line = without_comment(raw).strip()
    if part.key in AXES and (is_empty_clue(line) or re.match(NUMBERING, line)):
        return True
    if part.key in AXES and re.fullmatch("[-=_*~]{1,2}", line):
        return False  # This is too short for a divider, so it may be meant as an empty clue.
    has_words = re.search(r"^[^\w?]*+[^\W\d]|[a-zA-Z]{3}", line)
    if not has_words or (part.key in AXES and colours.is_clue(line)):
        return True
    if part.key in ("goal", *NOTES) and not keyed(part.line, line).key:
        # A goal in colour letters may run over several lines, unless its quotes have closed.
        closed = len(part.value) > 1 and part.value.endswith('"')
        return not closed and " " not in line if part.key in ("goal", "saved") else not part.value
    return False
