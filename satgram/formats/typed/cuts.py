"""The ways to cut the text of one axis into clues. `OTHER_CUTS`, at the end, has the unusual."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product, zip_longest
from typing import NamedTuple

from satgram.formats.common.clues import (
    BLANK_MAY_BE_A_CLUE,
    LENGTH,
    PADDING,
    WORD,
    counted,
    is_blank,
    is_empty_clue,
    without_padding,
)
from satgram.formats.common.numbered import Numbered, quoted, result_or_error, without_comment
from satgram.formats.typed.candidates import Candidate, fits, may_have_one_typo
from satgram.model.box import AXIS_NAMES
from satgram.model.errors import LayoutError, LimitError, SatgramError
from satgram.model.limits import MAX_LINES, MAX_SIDE
from satgram.model.puzzle import Puzzle

# A clue may be labelled with its number, or with letters as a spreadsheet's columns are.
NUMBERING = r"""(?x)
    \s* (?: [-*]\  )? (?i: (?:r|c|row|col|column)\ ? (?=\#?\d) | (?:row|col|column)\  )?
    \#? ( \d{1,4} | [A-Z]{1,2} | [a-z] ) \ ? (?: : | \) | \.(?!\S) )
    (?! (?<!\d.) \s* (?!(?i:none|empty|blank)) ["A-Za-z]\D )  # "BY: me" is a key.
"""
_PARTNERS = dict(zip("[](){}\"'", "][)(}{\"'", strict=True))
_BRACKETS = "[](){}"
_NO_PUNCTUATION = r"\w+|(?<![^\s,;])-(?![^\n,;])|[!*~+^<>@$&]"
_GROUP = r"""\[[^\[\]]*\]|\([^()]*\)|\{[^{}]*\}|"[^"\n]*"|'[^'\n]*'"""
_SEPARATORS = "|/;\t,"  # Only the strongest that is present can stand between clues.

STATE_THE_SIZE = "state the width and the height, with the clues under Rows and Columns"

Lines = Sequence[Numbered]


class Section(NamedTuple):
    """The text of one axis, the line that opens it, and its number of clues if that is stated."""

    axis: int
    line: int
    body: Lines
    size: int | None = None


class Cut(NamedTuple):
    """`how` is empty for the usual way. `is_marked` says that the text shows another way."""

    how: str
    clues: Lines | SatgramError
    is_marked: bool = False
    has_stated_size: bool = True  # This is False if the cut takes the stated size for a clue.


def candidates_of(
    layout: str,
    row_cuts: list[Cut],
    column_cuts: list[Cut],
    build: Callable[[Lines, Lines], Puzzle],
    sizes: Sequence[int | None] = (None, None),
) -> Iterator[Candidate]:
    """There is one for each way to cut the rows and each way to cut the columns.

    An unusual cut is certain if the text shows it, or if it fits and its size is stated.
    """
    axes = row_cuts, column_cuts
    marked = {cut.how for cut in (*row_cuts, *column_cuts) if cut.is_marked}
    shown = [_shown_way(ways, marked) for ways in axes]
    built = [(pair, _built(*pair, build)) for pair in product(*axes)]
    for pair, puzzle in built:
        ways = [cut.how.format(axis=AXIS_NAMES[axis]) for axis, cut in enumerate(pair) if cut.how]
        name = f"{layout} with {' and '.join(ways)}" if ways else layout
        if guessed := [axis for axis in (0, 1) if pair[axis].how != shown[axis]]:
            counted_axes = [axis for axis in guessed if sizes[axis] and pair[axis].has_stated_size]
            in_doubt = [axis for axis in guessed if axis not in counted_axes or not fits(puzzle)]
        else:
            others = [other for _, other in built if other is not puzzle]
            in_doubt = [
                axis
                for axis in (0, 1)
                if axes[axis][1:]
                and not (sizes[axis] or shown[axis])
                and _is_unsure(puzzle, others)
            ]
        doubt = f"nothing shows how the {AXIS_NAMES[min(in_doubt, default=0)]} clues are divided"
        yield Candidate(name, puzzle, not guessed, f"{doubt}: {STATE_THE_SIZE}" if in_doubt else "")


def _built(
    rows: Cut, columns: Cut, build: Callable[[Lines, Lines], Puzzle]
) -> Puzzle | SatgramError:
    if isinstance(rows.clues, SatgramError):
        return rows.clues
    if isinstance(columns.clues, SatgramError):
        return columns.clues
    return result_or_error(None, build, rows.clues, columns.clues)


def _is_unsure(usual: Puzzle | SatgramError, others: list[Puzzle | SatgramError]) -> bool:
    """If the usual cut does not fit, another one with a typo may be as likely."""
    if isinstance(usual, SatgramError) or fits(usual):
        return False
    is_likely = min(usual.shape) > 1 and may_have_one_typo(usual)
    return not is_likely or any(map(may_have_one_typo, others))


def _shown_way(ways: list[Cut], marked: set[str]) -> str:
    """An axis with only one block in each clue is taken to be written as the other one is."""
    own = (cut.how for cut in ways if cut.is_marked)
    return next(own, "") or next((cut.how for cut in ways if cut.how in marked), "")


def cuts(section: Section) -> list[Cut]:
    """The usual way first: a clue to each pair of brackets, or else to each line."""
    body = [(number, without_comment(line)) for number, line in section.body]
    _check_partners(body)
    if groups := _groups(body):
        return [Cut("", result_or_error(None, _as_stated, section._replace(body=groups)))]
    found = [Cut("", result_or_error(None, _one_a_line, section._replace(body=body)))]
    written = [line for line in body if re.search(LENGTH, line[1]) or is_empty_clue(line[1])]
    for how, cut in OTHER_CUTS.items() if written else ():
        texts = cut([line for _, line in written], section)
        if 0 < len(texts) <= MAX_SIDE and section.size in (None, len(texts)):
            clues = [(written[0][0], text) for text in texts]
            found.append(Cut(f"{how} {{axis}} clues", without_padding(clues)))
            if cut is _separated and len(written) == 1 and _has_blocks(texts):
                found[-1] = _marked(found[-1], written[0])
    return found


def _marked(cut: Cut, line: Numbered) -> Cut:
    """Nobody writes one clue with two kinds of separator, as in "3 1; 2"."""
    number, text = line[0], line[1].strip(" ")
    if text[0] in "|/;," and text[-1] != text[0]:
        cause = f"the first {text[0]} may follow an empty clue: write 0 before it or remove it"
        return Cut(cut.how, SatgramError(cause, number), is_marked=True)
    # In "3 1,2" either the space or the comma may divide the clues.
    return cut._replace(is_marked=bool(re.search("[|/;\t]", text) or not re.search(r",\S", text)))


def _has_blocks(fields: list[str]) -> bool:
    """This tells whether any field has more than one block."""
    return any(re.search(rf"{LENGTH}[^\d?]+{LENGTH}", field) for field in fields)


def _check_partners(body: Lines) -> None:
    """Brackets and quotes are dropped from a clue, so a stray one on a number is refused first."""
    if not any(mark in line for _, line in body for mark in _PARTNERS):
        return
    if _is_numbered(body):
        body = [(number, _without_label(line)) for number, line in body]
    # What closes after an object belongs to the list around it.
    body = [(number, re.sub(r"(?<=\})[\])]", "", line)) for number, line in body]
    unpaired = _unpaired("".join(line for _, line in body))
    for number, line in body:
        patterns = [r"\d[(\[{]", r"[)\]}]\d"]  # These face away from their number.
        for mark in map(re.escape, unpaired & _unpaired(line) if unpaired else ()):
            patterns += [rf"\d{mark}", rf"{mark}\d"]
        if stray := re.search("|".join(patterns), line):
            cause = f"the {stray[0].strip('0123456789')} in {quoted(line.strip())} has no partner"
            raise SatgramError(cause, number)


def _unpaired(text: str) -> set[str]:
    return {
        mark
        for mark, partner in _PARTNERS.items()
        if (text.count(mark) % 2 if mark == partner else text.count(mark) > text.count(partner))
    }


def _without_label(line: str) -> str:
    return line[label.end() :] if (label := re.match(NUMBERING, line)) else line


def _is_numbered(body: Lines) -> bool:
    return all(re.match(NUMBERING, line) for _, line in body if re.search(LENGTH, line))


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
    if word := re.search(_NO_PUNCTUATION, outside.replace("as const", "")):
        raise LayoutError(f"{quoted(word[0])} stands among the clues, and is none", groups[0][0])
    return groups


def _one_a_line(section: Section) -> Lines:
    """The lines less their numbers, bullets and brackets, and less those that only decorate."""
    lines: list[Numbered] = []
    last_index = None
    numbered = _is_numbered(section.body)
    for number, line in section.body:
        if numbered and (numbering := re.match(NUMBERING, line)):
            index = _index_of(numbering[1])
            if index not in ((0, 1) if last_index is None else (last_index + 1,)):
                raise SatgramError(f"the clue numbered {numbering[1]} is out of turn", number)
            last_index, line = index, line[numbering.end() :].strip(PADDING) or "0"
        line = re.sub(r"^[-*\u2022] +(?=.)", "", line.strip())
        clue = "0" if is_empty_clue(line) else line.strip(PADDING + _BRACKETS + "\"'")
        if is_blank(line) or clue.strip("-=_*~`|"):
            lines.append((number, clue))
    return _as_stated(section._replace(body=lines))


def _index_of(label: str) -> int:
    """Letters count as in a spreadsheet: A is 1, Z is 26 and AA is 27."""
    if label.isdigit():
        return int(label)
    *first, last = (ord(letter) - ord("A") + 1 for letter in label.upper())
    return 26 * sum(first) + last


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
            raise SatgramError(BLANK_MAY_BE_A_CLUE, number)
    return without_padding(filled)


def _separated(lines: list[str], _: Section) -> list[str]:
    """As in "3 1; 2; 1 1"."""
    lines = [line.strip(" ;" + _BRACKETS) for line in lines]
    separator = next((mark for mark in _SEPARATORS if mark in "".join(lines)), ",")
    fields = [field for line in lines for field in line.strip(separator + " ").split(separator)]
    # Over several lines, a separator with no other beside it divides blocks, not clues.
    if len(fields) > len(lines) and (_has_blocks(fields) or len(lines) == 1):
        return [field.strip() or "0" for field in fields]
    return []


def _spaced(lines: list[str], _: Section) -> list[str]:
    """As in "3,1 2 1,1"."""
    line = lines[0].strip(PADDING + _BRACKETS)
    clue = rf"{LENGTH}(?:[\w?#*,]*[\w?#*])?"
    return line.split() if len(lines) == 1 and re.fullmatch(rf"{clue}(?: +{clue})++", line) else []


def _indexed(lines: list[str], _: Section) -> list[str]:
    """As in "1,3,1" and "2,2" on two lines, for the clues 3 1 and 2."""
    rows = [re.findall(WORD, line.strip(PADDING + _BRACKETS)) for line in lines]
    counts_up = all(len(row) > 1 and row[0] == str(n) for n, row in enumerate(rows, 1))
    return [" ".join(row[1:]) for row in rows] if len(rows) > 1 and counts_up else []


def _padded(lines: list[str], section: Section) -> list[str]:
    """As in "3 1 0 2 1 1", if three clues are called for."""
    words = re.findall(WORD, lines[0].strip(PADDING + _BRACKETS))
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
        table = [re.split("[,;\t]", line) for line in lines]
        if not aligned and any(len(upper) < len(lower) for upper, lower in pairwise(table)):
            return []  # A short level above a longer one would have gaps that place its numbers.
        columns = zip_longest(*table, fillvalue="")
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
