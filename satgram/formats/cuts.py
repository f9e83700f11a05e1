"""The ways to cut the text of one axis into clues. `OTHER_CUTS`, at the end, has the unusual."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product, zip_longest
from typing import NamedTuple

from satgram.formats.candidates import Candidate
from satgram.formats.clues import (
    LENGTH,
    PADDING,
    WORD,
    counted,
    is_blank,
    is_empty_clue,
    without_padding,
)
from satgram.formats.numbered import Numbered, quoted, result_or_error, without_comment
from satgram.model.box import AXIS_NAMES
from satgram.model.errors import LayoutError, LimitError, SatgramError
from satgram.model.limits import MAX_LINES, MAX_SIDE
from satgram.model.puzzle import Puzzle

NUMBERING = r"(?i)\s*(?:[-*] )?(?:(?:r|c|row|col|column) ?)?#?(\d{1,4}) ?(?::|\)|\.(?!\S))"
_BRACKETS = "[](){}"
_GROUP = r"""\[[^\[\]]*\]|\([^()]*\)|\{[^{}]*\}|"[^"\n]*"|'[^'\n]*'"""
_SEPARATORS = "|/;\t,"  # Only the strongest that is present can stand between clues.

Lines = Sequence[Numbered]


class Section(NamedTuple):
    """The text of one axis, the line that opens it, and its number of clues if that is stated."""

    axis: int
    line: int
    body: Lines
    size: int | None = None


class Cut(NamedTuple):
    """`how` is empty for the usual way."""

    how: str
    clues: Lines | SatgramError


def candidates_of(
    layout: str,
    row_cuts: list[Cut],
    column_cuts: list[Cut],
    build: Callable[[Lines, Lines], Puzzle],
) -> Iterator[Candidate]:
    """One for each way to cut the rows and each way to cut the columns."""
    for (row_way, rows), (column_way, columns) in product(row_cuts, column_cuts):
        ways = " and ".join(filter(None, (row_way, column_way)))
        name = f"{layout} with {ways}" if ways else layout
        if isinstance(rows, SatgramError):
            yield Candidate(name, rows, usual=not ways)
        elif isinstance(columns, SatgramError):
            yield Candidate(name, columns, usual=not ways)
        else:
            yield Candidate(name, result_or_error(None, build, rows, columns), usual=not ways)


def cuts(section: Section) -> list[Cut]:
    """The usual way first: a clue to each pair of brackets, or else to each line."""
    body = [(number, without_comment(line)) for number, line in section.body]
    if groups := _groups(body):
        return [Cut("", result_or_error(None, _as_stated, section._replace(body=groups)))]
    found = [Cut("", result_or_error(None, _one_a_line, section._replace(body=body)))]
    written = [line for line in body if re.search(LENGTH, line[1]) or is_empty_clue(line[1])]
    for how, cut in OTHER_CUTS.items() if written else ():
        texts = cut([line for _, line in written], section)
        if 0 < len(texts) <= MAX_SIDE and section.size in (None, len(texts)):
            clues = [(written[0][0], text) for text in texts]
            found.append(Cut(f"{how} {AXIS_NAMES[section.axis]} clues", without_padding(clues)))
    return found


def _groups(body: Lines) -> list[Numbered]:
    """What the innermost brackets or quotes hold, if they and not the lines divide the clues."""
    text = "\n".join(line for _, line in body)
    if sum(map(text.count, "[({")) > MAX_LINES:
        raise LimitError(f"the puzzle is over the limit of {MAX_LINES:,} lines", body[0][0])
    outside = re.sub(_GROUP, "", text)
    if re.search(LENGTH, outside):
        return []
    groups, offset, position = [], 0, 0
    for match in re.finditer(_GROUP, text):
        offset += text.count("\n", position, match.start())
        position = match.start()
        groups.append((body[offset][0], " ".join(match[0][1:-1].split()) or "0"))
    # With one group to a line, blank lines and dashes between them may be clues too.
    spread_out = outside.count("\n") < text.count("\n")
    crowded = len({number for number, _ in groups}) < len(groups)
    if not (crowded or spread_out) or (len(groups) == 1 and text.count("[") < 2):
        return []
    if word := re.search(r"\w+|(?<![^\s,;])-(?![^\n,;])", outside.replace("as const", "")):
        raise LayoutError(f"{quoted(word[0])} stands among the clues, and is none", groups[0][0])
    return groups


def _one_a_line(section: Section) -> Lines:
    """The lines less their numbers, bullets and brackets, and less those that only decorate."""
    lines: list[Numbered] = []
    last_index = None
    numbered = all(re.match(NUMBERING, line) for _, line in section.body if re.search(LENGTH, line))
    for number, line in section.body:
        if numbered and (numbering := re.match(NUMBERING, line)):
            index = int(numbering[1])
            if index not in ((0, 1) if last_index is None else (last_index + 1,)):
                raise SatgramError(f"the clue numbered {index} is out of turn", number)
            last_index, line = index, line[numbering.end() :].strip(PADDING) or "0"
        line = re.sub(r"^[-*\u2022] +(?=.)", "", line.strip())
        clue = "0" if is_empty_clue(line) else line.strip(PADDING + _BRACKETS + "\"'")
        if is_blank(line) or clue.strip("-=_*~`|"):
            lines.append((number, clue))
    return _as_stated(section._replace(body=lines))


def _as_stated(section: Section) -> Lines:
    """Only a stated size can show that a blank line is an empty clue."""
    axis, heading, lines, size = section
    if size is not None:
        return without_padding(counted(lines, size, f"{AXIS_NAMES[axis]} clue", heading))
    filled = [line for line in lines if not is_blank(line[1])]
    if not filled:
        raise LayoutError(f"no clues follow {AXIS_NAMES[axis]}s", heading)
    for number, line in lines:
        if is_blank(line) and filled[0][0] < number < filled[-1][0]:
            raise SatgramError("this blank line may be a clue: write 0 or remove it", number)
    return without_padding(filled)


def _separated(lines: list[str], _: Section) -> list[str]:
    """As in "3 1; 2; 1 1"."""
    lines = [line.strip(" ;" + _BRACKETS) for line in lines]
    separator = next((mark for mark in _SEPARATORS if mark in "".join(lines)), ",")
    fields = [field for line in lines for field in line.strip(separator + " ").split(separator)]
    # Over several lines, a separator with no other beside it divides blocks, not clues.
    two_kinds = any(re.search(rf"{LENGTH}[^\d?]+{LENGTH}", field) for field in fields)
    if len(fields) > len(lines) and (two_kinds or len(lines) == 1):
        return [field.strip() or "0" for field in fields]
    return []


def _spaced(lines: list[str], _: Section) -> list[str]:
    """As in "3,1 2 1,1"."""
    line = lines[0].strip(PADDING + _BRACKETS)
    clue = rf"{LENGTH}(?:[\w?,]*[\w?])?"
    return line.split() if len(lines) == 1 and re.fullmatch(rf"{clue}(?: +{clue})++", line) else []


def _indexed(lines: list[str], _: Section) -> list[str]:
    """As in "1,3,1" and "2,2" on two lines, for the clues 3 1 and 2."""
    rows = [re.findall(WORD, line) for line in lines]
    counts_up = all(len(row) > 1 and row[0] == str(n) for n, row in enumerate(rows, 1))
    return [" ".join(row[1:]) for row in rows] if len(rows) > 1 and counts_up else []


def _padded(lines: list[str], section: Section) -> list[str]:
    """As in "3 1 0 2 1 1", if three clues are called for."""
    words = re.findall(WORD, lines[0])
    if len(lines) > 1 or not section.size or len(words) % section.size or "0" not in words:
        return []
    step = len(words) // section.size
    return [" ".join(words[at : at + step]) for at in range(0, len(words), step)]


def _stacked(lines: list[str], section: Section) -> list[str]:
    """Column clues as they are printed: each reads downward."""
    indents = {len(line) - len(line.lstrip(PADDING)) for line in lines}
    aligned = len(indents) > 1 or "  " in lines[-1].strip()
    wider_than_high = any(len(re.findall(WORD, lines[at])) > len(lines) for at in (0, -1))
    if section.axis == 0 or len(lines) == 1 or not (aligned or wider_than_high):
        return []
    if re.search("[,;\t]", lines[0]):
        columns = zip_longest(*(re.split("[,;\t]", line) for line in lines), fillvalue="")
        return [" ".join(column).strip() or "0" for column in columns]
    # Numbers that overlap on the page are in one stack.
    places = zip_longest(*lines, fillvalue=" ")
    covered = "".join("#" if "".join(chars).strip() else " " for chars in places)
    spans = [stack.span() for stack in re.finditer("#+", covered)]
    return [" ".join(line[start:end] for line in lines) for start, end in spans]


OTHER_CUTS = {
    "separators between": _separated,
    "spaces between": _spaced,
    "a number before the": _indexed,
    "padded": _padded,
    "stacked": _stacked,
}
