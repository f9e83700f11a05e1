"""This module reads clues under two headings, whatever the punctuation: all that resembles .non."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from satgram.formats.common.clues import (
    AXES,
    BLANK_MAY_BE_A_CLUE,
    PADDING,
    is_blank,
    is_size_of,
    whole_number,
)
from satgram.formats.common.headings import KNOWN_HEADINGS, one_key_a_line
from satgram.formats.common.numbered import (
    NumberedLines,
    not_used,
    numbered_lines,
    on_line,
    quoted,
    without_comment,
)
from satgram.formats.typed.candidates import (
    STATE_THE_SIZE,
    Cut,
    candidates_of,
    chosen,
    fits,
    warned,
)
from satgram.formats.typed.colours import NonColours
from satgram.formats.typed.credits import unquoted
from satgram.formats.typed.cuts import AxisText, cuts
from satgram.formats.typed.outline import SIDES, TextPart, keyed, parts_of, title_on_top, unused
from satgram.model.errors import LayoutError, SatgramError
from satgram.model.limits import check_shape
from satgram.model.picture import size_text
from satgram.model.puzzle import Puzzle


def labelled_puzzle(text: str, first: int) -> Puzzle:
    """Read a puzzle from a text with keys and headings, whose lines are numbered from `first`."""
    lines = one_key_a_line(numbered_lines(text, first))
    colours = NonColours()
    for number, line in lines:
        if "colo" in line.lower() and (part := keyed(number, line, number == first)).key == "color":
            on_line(number, colours.add, part.value)
    parts = parts_of(lines, colours)
    height, width = sides = [_stated_side(parts, axis) for axis in (0, 1)]
    if height and width and _cells_in_goal(parts) and not _having(parts, *AXES):
        cells = colours.goal(_goal(parts, width, height), ())
        puzzle = colours.puzzle_of_picture((width, height), cells)
    else:
        puzzle = _from_clues(_without_spacing(parts), sides, colours)
        _check_blank_below_a_heading(parts, sides)
    said = {part.key: unquoted(part.value) for part in reversed(parts)}
    title = said.get("title") or said.get("name") or unquoted(title_on_top(parts))
    puzzle = warned(puzzle, not_used(list(unused(parts))))
    author, copyright = said.get("by", ""), said.get("copyright", "")
    return replace(puzzle, title=title, author=author, copyright=copyright)


def _from_clues(parts: list[TextPart], sides: list[int | None], colours: NonColours) -> Puzzle:
    """Build a puzzle from the parts of a file with headings, choosing how to cut its clues.

    `sides` are the stated height and width. An unknown line that may be a clue gives a doubt or a
    refusal.
    """

    def build(rows: NumberedLines, columns: NumberedLines) -> Puzzle:
        check_shape((len(columns), len(rows)))
        row_clues, column_clues = colours.axes(rows, columns)
        goal = _goal(parts, len(columns), len(rows))
        cells = colours.goal(goal, [*row_clues, *column_clues]) if goal else None
        puzzle = colours.puzzle(row_clues, column_clues, cells)
        _check_size(parts, puzzle)
        return puzzle

    stray = _stray_line(parts, sides)
    row_cuts, column_cuts = (_cuts_of_axis(parts, axis, sides[axis]) for axis in (0, 1))
    candidates = candidates_of("labelled lists", row_cuts, column_cuts, build, sides)
    try:
        puzzle = chosen(candidates, STATE_THE_SIZE)
    except LayoutError as error:
        raise (_unknown(stray) if stray else error) from None
    if stray and not (puzzle.clue_kind.has_totals and fits(puzzle)):
        raise _unknown(stray)
    # The totals show that no block is missing, so a line of prose with nothing below it is no clue.
    if stray and (not re.search(r"[^\W\d]{3}", stray.value) or any(line for _, line in stray.body)):
        doubt = f"line {stray.line} ({quoted(stray.value)}) was not used, and may be a clue"
        return replace(puzzle, layout_doubt=f"{doubt}: correct it, or start it with #")
    return replace(puzzle, layout="") if all(sides) and not puzzle.warning else puzzle


def _stray_line(parts: list[TextPart], sides: list[int | None]) -> TextPart | None:
    """Return an unknown line that ends a list of no stated size, and so may be one of its clues."""
    for part, following in pairwise(parts):
        if part.key in AXES and not sides[AXES.index(part.key)] and _may_be_a_clue(following):
            return following
    return None


def _unknown(part: TextPart) -> LayoutError:
    """Return the error for a line that is neither a clue nor a known key."""
    return LayoutError(f"{quoted(part.value)} is neither a clue nor a known key", part.line)


def _without_spacing(parts: list[TextPart]) -> list[TextPart]:
    """Drop the blank line that ends each list of clues, if one also precedes the first heading.

    A mistyped size could otherwise turn that line into an empty row or column.
    """
    first = next((at for at, part in enumerate(parts) if part.key in AXES), 0)
    if not first or not _ends_in_a_blank(parts[first - 1]):
        return parts
    trimmed = [
        part._replace(body=part.body[:-1]) if part.key in AXES and _ends_in_a_blank(part) else part
        for part in parts[:-1]
    ]
    return [*trimmed, parts[-1]]


def _ends_in_a_blank(part: TextPart) -> bool:
    return bool(part.body) and is_blank(part.body[-1][1])


def _having(parts: Sequence[TextPart], *keys: str) -> list[TextPart]:
    """Return those parts of a file whose key is one of these."""
    return [part for part in parts if part.key in keys]


def _may_be_a_clue(part: TextPart) -> bool:
    """Tell whether a part of a file is an unknown line that may be a mistyped clue.

    A remark in words, with nothing below it, is not.
    """
    is_remark = len(part.value) > 2 and not any(map(str.isdigit, part.value))
    return not part.key and (not is_remark or any(line for _, line in part.body))


def _check_blank_below_a_heading(parts: list[TextPart], sides: list[int | None]) -> None:
    """Refuse a blank line below only one of the headings, since it may be an empty clue.

    It is mere spacing if the other heading has one too, or if the size is stated.
    """
    lists = [part for part in _having(parts, *AXES) if not part.value and part.body[1:]]
    spaced = [part for part in lists if is_blank(part.body[0][1])]
    if len(spaced) == 1 and len(lists) > 1 and not sides[AXES.index(spaced[0].key)]:
        raise SatgramError(BLANK_MAY_BE_A_CLUE, spaced[0].body[0][0])


def _number_beside(part: TextPart) -> str:
    """Return the size beside a key or heading, as in "rows 4" or "Rows (4):", or else ""."""
    size = without_comment(part.value).strip(PADDING + ':()"')
    return size if (size.isdigit() and size != "0") or part.key in SIDES else ""


def _labels_each_clue(headings: Sequence[TextPart]) -> bool:
    """Tell whether an axis repeats its heading before every clue, as in "row,3,1" and "row,1"."""
    labels = [part.label for part in headings if part.value]
    has_body = any(not is_blank(line) for part in headings for _, line in part.body)
    return len(labels) > 1 and len(set(labels)) == 1 and not has_body


def _stated_side(everything: Sequence[TextPart], axis: int) -> int | None:
    """Return the number of clues that a file states for an axis, or None. A conflict is refused."""
    parts, headings = _having(everything, SIDES[axis]), _having(everything, AXES[axis])
    if not _labels_each_clue(headings):
        parts += filter(_number_beside, headings)
    sizes = [on_line(part.line, whole_number, _number_beside(part)) for part in parts]
    for part, size in zip(parts, sizes, strict=True):
        if size != sizes[0]:
            cause = f"the {SIDES[axis]} is given as both {sizes[0]} and {size}"
            raise SatgramError(cause, part.line)
        on_line(part.line, check_shape, (size, 1) if axis else (1, size))
    return sizes[0] if sizes else None


def _check_size(parts: Sequence[TextPart], puzzle: Puzzle) -> None:
    """Refuse a puzzle whose clues disagree with a line such as "Size: 3x2"."""
    for part in _having(parts, "size"):
        text = " ".join(map(without_comment, [part.value, *(line for _, line in part.body)]))
        if not is_size_of(text, puzzle):
            sizes = f"{quoted(text.strip())}, but the clues make it {size_text(puzzle.shape)}"
            raise SatgramError(f"the size is {sizes} (write 0 for an empty clue)", part.line)


def _cuts_of_axis(everything: Sequence[TextPart], axis: int, size: int | None) -> list[Cut]:
    """Return the ways to divide the text under the heading of one axis into clues."""
    if not (parts := _having(everything, AXES[axis])):
        raise LayoutError(f"there is no line that says {AXES[axis]}: use {KNOWN_HEADINGS}")
    if _labels_each_clue(parts):
        values = [(part.line, part.value) for part in parts if part.value]
        return cuts(AxisText(axis, parts[0].line, values, size))
    texts = []
    for part in parts:
        inline = [(part.line, part.value)] if part.value and not _number_beside(part) else []
        texts.append(AxisText(axis, part.line, inline + part.body, size))
    filled = [one for one in texts if not all(is_blank(line) for _, line in one.body)]
    if len(filled) > 1:
        cause = f"{AXES[axis]} comes twice; put a line ==== between puzzles"
        raise SatgramError(cause, filled[1].line)
    found = cuts((filled or texts)[-1])
    if len(parts) == 1 and (number := _number_beside(part := parts[0])):
        [with_number, *_] = cuts(AxisText(axis, part.line, [(part.line, number), *part.body]))
        how = f"a clue beside the word {part.label}"
        found.append(with_number._replace(how=how, has_stated_size=False))
    return found


def _cells_in_goal(parts: Sequence[TextPart]) -> str:
    """Return the characters of a file's goal, without quotes or white space, or "" for none."""
    for part in _having(parts, "goal"):
        text = part.value + "".join(line for _, line in part.body)
        return "".join(text.split()).strip("\"'")
    return ""


def _goal(parts: Sequence[TextPart], width: int, height: int) -> str:
    """Return the characters of a file's goal, one for each cell, and refuse any other number."""
    goal = _cells_in_goal(parts)
    if len(goal) != width * height:
        goal = re.sub("[,;/]", "", goal).strip("\"'")
    if goal and len(goal) != width * height:
        cause = f"the goal has {len(goal)} cells, but {width}x{height} is {width * height}"
        raise SatgramError(cause, _having(parts, "goal")[0].line)
    return goal
