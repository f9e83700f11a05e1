"""This module lists the ways to cut the text of one axis into clues.

The usual way is found here, and the unusual ones in `other_cuts.py`.
"""

import re
from typing import NamedTuple

from satgram.formats.common.clues import (
    BLANK_MAY_BE_A_CLUE,
    LENGTH,
    PADDING,
    counted,
    is_blank,
    is_empty_clue,
    without_padding,
)
from satgram.formats.common.numbered import (
    Numbered,
    NumberedLines,
    check_line_count,
    quoted,
    result_or_error,
    without_comment,
)
from satgram.formats.typed.candidates import Cut
from satgram.formats.typed.other_cuts import (
    SEPARATED,
    WRAPPING,
    has_several_blocks,
    other_cuts,
)
from satgram.model.box import AXIS_NAMES
from satgram.model.errors import LayoutError, SatgramError
from satgram.model.limits import MAX_SIDE

# A clue may be labelled with its number, or with letters as a spreadsheet's columns are.
NUMBERING = r"""(?x)
    \s* (?: [-*]\  )? (?i: (?:r|c|row|col|column)\ ? (?=\#?\d) | (?:row|col|column)\  )?
    \#? ( \d{1,4} | [A-Z]{1,2} | [a-z] ) \ ? (?: : | \) | \.(?!\S) )
    (?! (?<!\d.) \s* (?!(?i:none|empty|blank)) ["A-Za-z]\D )  # "BY: me" is a key.
"""
_PARTNERS = dict(zip("[](){}\"'", "][)(}{\"'", strict=True))
_NO_PUNCTUATION = r"\w+|(?<![^\s,;])-(?![^\n,;])|[!*~+^<>@$&]"
_GROUP = r"""\[[^\[\]]*\]|\([^()]*\)|\{[^{}]*\}|"[^"\n]*"|'[^'\n]*'"""


class AxisText(NamedTuple):
    """An AxisText holds the lines of one axis, where they start, and any stated number of clues."""

    axis: int
    line: int
    body: NumberedLines
    size: int | None = None


def cuts(source: AxisText) -> list[Cut]:
    """Return the ways to divide the text of one axis into clues, with the usual way first.

    The usual way gives a clue to each pair of brackets, or else to each line.
    """
    body = [(number, without_comment(line)) for number, line in source.body]
    _check_partners(body)
    if groups := _groups(body):
        return [Cut("", result_or_error(None, _as_stated, source._replace(body=groups)))]
    found = [Cut("", result_or_error(None, _one_a_line, source._replace(body=body)))]
    written = [line for line in body if re.search(LENGTH, line[1]) or is_empty_clue(line[1])]
    lines = [line for _, line in written]
    for how, texts in other_cuts(lines, source.axis, source.size).items() if lines else ():
        if 0 < len(texts) <= MAX_SIDE and source.size in (None, len(texts)):
            clues = [(written[0][0], text) for text in texts]
            found.append(Cut(f"{how} {{axis}} clues", without_padding(clues)))
            if how == SEPARATED and len(written) == 1 and has_several_blocks(texts):
                found[-1] = _marked(found[-1], written[0])
    return found


def _marked(cut: Cut, line: Numbered) -> Cut:
    """Note on a cut of one line whether the line's separators prove that it holds several clues.

    Nobody writes a single clue with two different separators, as in "3 1; 2".
    """
    number, text = line[0], line[1].strip(" ")
    if text[0] in "|/;," and text[-1] != text[0]:
        cause = f"the first {text[0]} may follow an empty clue: write 0 before it or remove it"
        return Cut(cut.how, SatgramError(cause, number), is_marked=True)
    # In "3 1,2" either the space or the comma may divide the clues.
    return cut._replace(is_marked=bool(re.search("[|/;\t]", text) or not re.search(r",\S", text)))


def _check_partners(body: NumberedLines) -> None:
    """Refuse a bracket or a quote that touches a number and has no partner.

    Brackets and quotes are dropped from clues later, which would hide such a typo.
    """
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
    """Return the brackets and quotes that lack a partner in a text."""
    return {
        mark
        for mark, partner in _PARTNERS.items()
        if (text.count(mark) % 2 if mark == partner else text.count(mark) > text.count(partner))
    }


def _without_label(line: str) -> str:
    """Return a line without the label, such as "Row 1:", that numbers its clue."""
    return line[label.end() :] if (label := re.match(NUMBERING, line)) else line


def _is_numbered(body: NumberedLines) -> bool:
    """Tell whether every line that holds a number opens with a label such as "1:" or "A)"."""
    return all(re.match(NUMBERING, line) for _, line in body if re.search(LENGTH, line))


def _groups(body: NumberedLines) -> list[Numbered]:
    """Return the text in each innermost pair of brackets or quotes, if these divide the clues.

    Return nothing if the lines divide them instead.
    """
    text = "\n".join(line for _, line in body)
    check_line_count(sum(map(text.count, "[({")), body[0][0] if body else 0, "the puzzle")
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


def _one_a_line(source: AxisText) -> NumberedLines:
    """Take each line of an axis for one clue, less its label, bullet and brackets.

    Lines that only decorate are dropped, and labels must count up without a gap.
    """
    lines: list[Numbered] = []
    last_index = None
    numbered = _is_numbered(source.body)
    for number, line in source.body:
        if numbered and (numbering := re.match(NUMBERING, line)):
            index = _index_of(numbering[1])
            if index not in ((0, 1) if last_index is None else (last_index + 1,)):
                raise SatgramError(f"the clue numbered {numbering[1]} is out of turn", number)
            last_index, line = index, line[numbering.end() :].strip(PADDING) or "0"
        line = re.sub(r"^[-*\u2022] +(?=.)", "", line.strip())
        clue = "0" if is_empty_clue(line) else line.strip(WRAPPING + "\"'")
        if is_blank(line) or clue.strip("-=_*~`|"):
            lines.append((number, clue))
    return _as_stated(source._replace(body=lines))


def _index_of(label: str) -> int:
    """Return the number of a clue's label, in which A is 1, Z is 26 and AA is 27."""
    if label.isdigit():
        return int(label)
    *first, last = (ord(letter) - ord("A") + 1 for letter in label.upper())
    return 26 * sum(first) + last


def _as_stated(source: AxisText) -> NumberedLines:
    """Return the clue lines of an axis without spacing or padding, checked against any size.

    Only a stated size can show that a blank line is an empty clue.
    """
    axis, heading, lines, size = source
    if size is not None:
        return without_padding(counted(lines, size, f"{AXIS_NAMES[axis]} clue", heading))
    filled = [line for line in lines if not is_blank(line[1])]
    if not filled:
        raise LayoutError(f"no clues follow {AXIS_NAMES[axis]}s", heading)
    for number, line in lines:
        if is_blank(line) and filled[0][0] < number < filled[-1][0]:
            raise SatgramError(BLANK_MAY_BE_A_CLUE, number)
    return without_padding(filled)
