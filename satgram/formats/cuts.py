"""The ways to cut the text of one axis into clues."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from satgram.formats.clues import PADDING, counted, is_blank, without_padding
from satgram.formats.lines import Numbered, result_or_error
from satgram.model.errors import SatgramError
from satgram.model.geometry import AXIS_NAMES

NUMBERING = r"(?i)\s*(?:[-*] )?(?:(?:r|c|row|col|column) ?)?#?(\d{1,4}) ?(?::|\)|\.(?!\S))"
EMPTY_CLUES = ("-", "\u2013", "\u2014", "none", "empty", "[]", "()", '""')
_BRACKETS = "[](){}"
_GROUP = r"""\[([^\[\]]*)\]|\(([^()]*)\)|\{([^{}]*)\}|"([^"\n]*)"|'([^'\n]*)'"""
# Only the strongest that is present can stand between clues.
_SEPARATORS = {"|": "bars", "/": "slashes", ";": "semicolons", "\t": "tabs", ",": "commas"}


class Section(NamedTuple):
    """The text of one axis, the line that opens it, and its number of clues if that is stated."""

    axis: int
    line: int
    body: Sequence[Numbered]
    size: int | None = None


class Cut(NamedTuple):
    """`how` is empty for the usual way."""

    how: str
    clues: Sequence[Numbered] | SatgramError


def cuts(section: Section) -> list[Cut]:
    """The usual way first: a clue to each pair of brackets, or else to each line."""
    body = [(number, line.split(" #")[0].split(" //")[0]) for number, line in section.body]
    if groups := _groups(body):
        return [Cut("", result_or_error(None, _sized, section._replace(body=groups)))]
    found = [Cut("", result_or_error(None, lambda: _sized(section._replace(body=_unmarked(body)))))]
    written = [line for line in body if re.search(r"\d", line[1]) or _is_empty_clue(line[1])]
    for how, clues in _other_cuts(written, section):
        if section.size in (None, len(clues)):
            found.append(Cut(f"{how} {AXIS_NAMES[section.axis]} clues", without_padding(clues)))
    return found


def _groups(body: Sequence[Numbered]) -> list[Numbered]:
    """What the innermost brackets or quotes hold, if they and not the lines divide the clues."""
    text = "\n".join(line for _, line in body)
    if not any(mark in text for mark in "[({\"'") or re.search(r"\d", re.sub(_GROUP, "", text)):
        return []
    groups, offset, position = [], 0, 0
    for match in re.finditer(_GROUP, text):
        offset += text.count("\n", position, match.start())
        position = match.start()
        groups.append((body[offset][0], " ".join(match[0][1:-1].split()) or "0"))
    # With one group to a line, blank lines and dashes between them may be clues too.
    spread_out = any("\n" in match[0] for match in re.finditer(_GROUP, text))
    crowded = len({number for number, _ in groups}) < len(groups)
    one_of_a_kind = len(groups) == 1 and text.count("[") < 2
    return groups if (crowded or spread_out) and not one_of_a_kind else []


def _unmarked(body: Sequence[Numbered]) -> list[Numbered]:
    """The lines less their numbers, bullets and brackets, and less those that only decorate."""
    lines: list[Numbered] = []
    last_index = None
    numbered = all(re.match(NUMBERING, line) for _, line in body if re.search(r"\d", line))
    for number, raw in body:
        line = raw.strip()
        if line.strip(PADDING + "0123456789"):
            if numbered and (numbering := re.match(NUMBERING, line)):
                index = int(numbering[1])
                if index not in ((0, 1) if last_index is None else (last_index + 1,)):
                    raise SatgramError(f"the clue numbered {index} is out of turn", number)
                last_index, line = index, line[numbering.end() :].strip(PADDING) or "0"
            line = re.sub(r"^[-*\u2022] +(?=.)", "", line)
            if _is_empty_clue(line):
                line = "0"
            elif not (line := line.strip(PADDING + _BRACKETS + "\"'")).strip("-=_*~`|"):
                continue
        lines.append((number, line))
    return lines


def _is_empty_clue(line: str) -> bool:
    return line.strip(PADDING).lower() in EMPTY_CLUES


def _sized(section: Section) -> Sequence[Numbered]:
    """Only a stated size can show that a blank line is an empty clue."""
    axis, heading, lines, size = section
    if size is not None:
        return without_padding(counted(lines, size, f"{AXIS_NAMES[axis]} clue", heading))
    filled = [line for line in lines if not is_blank(line[1])]
    if not filled:
        raise SatgramError(f"no clues follow {AXIS_NAMES[axis]}s", heading)
    for number, line in lines:
        if is_blank(line) and filled[0][0] < number < filled[-1][0]:
            cause = "with no size given, a blank line may be a clue: write 0 or remove it"
            raise SatgramError(cause, number)
    return without_padding(filled)


def _other_cuts(written: list[Numbered], section: Section) -> Iterator[tuple[str, list[Numbered]]]:
    lines = [(number, line.strip(" ;" + _BRACKETS)) for number, line in written]
    if not lines:
        return
    yield from _between_clues(lines)
    first = lines[0][0]
    words = [re.findall(r"\w+", line) for _, line in lines]
    if words[1:] and all(row[:1] == [str(n)] and row[1:] for n, row in enumerate(words, 1)):
        yield "a number before the", [(first, " ".join(row[1:])) for row in words]
    if len(words) == 1 and section.size and len(words[0]) % section.size == 0 and "0" in words[0]:
        step = len(words[0]) // section.size
        starts = range(0, len(words[0]), step)
        yield "padded", [(first, " ".join(words[0][at : at + step])) for at in starts]
    indents = {len(line) - len(line.lstrip(PADDING)) for _, line in written}
    aligned = len(indents) > 1 or "  " in lines[-1][1].strip()
    wider_than_high = len(words) < max(len(words[0]), len(words[-1]))
    if section.axis == 1 and len(lines) > 1 and (aligned or wider_than_high):
        yield "stacked", [(first, clue) for clue in _stacks([line for _, line in written])]


def _between_clues(lines: list[Numbered]) -> Iterator[tuple[str, list[Numbered]]]:
    """Several clues to a line."""
    text = "\n".join(line for _, line in lines)
    separator = next((mark for mark in _SEPARATORS if mark in text), ",")
    fields = [
        (number, field.strip() or "0")
        for number, line in lines
        for field in line.strip(separator + " ").split(separator)
    ]
    # Over several lines, a separator with no other beside it divides blocks, not clues.
    two_kinds = any(re.search(r"\d\D+\d", field) for _, field in fields)
    if len(fields) > len(lines) and (two_kinds or len(lines) == 1):
        yield f"{_SEPARATORS[separator]} between", fields
    words = text.split()
    is_spaced = " " in text and all(word[0].isdigit() and word[-1].isalnum() for word in words)
    if len(lines) == 1 and is_spaced and separator == ",":
        yield "spaces between", [(lines[0][0], word) for word in words]


def _stacks(lines: list[str]) -> list[str]:
    """Column clues as they are printed: each reads downward."""
    if any(mark in lines[0] for mark in ",;\t"):
        columns = zip_longest(*(re.split("[,;\t]", line) for line in lines), fillvalue="")
        return [" ".join(column).strip() or "0" for column in columns]
    # Numbers that overlap on the page are in one stack.
    places = zip_longest(*lines, fillvalue=" ")
    shadow = "".join("#" if "".join(chars).strip() else " " for chars in places)
    spans = [stack.span() for stack in re.finditer("#+", shadow)]
    return [" ".join(line[start:end] for line in lines) for start, end in spans]
