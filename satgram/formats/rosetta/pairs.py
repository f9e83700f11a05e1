"""This module pairs rows with columns, for both of Rosetta Code's forms.

The rows come first unless labels say otherwise, and a blank line stands between puzzles.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from satgram.formats.common.clues import AXES, AxisClues, cell_total, flat_puzzle, is_blank
from satgram.formats.common.numbered import (
    Numbered,
    check_line_count,
    filled_lines,
    is_comment,
    on_line,
    quoted,
    result_or_error,
)
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle

AXIS_OF_LABEL = {"x": 0, "rows": 0, "y": 1, "columns": 1, "cols": 1}

AxisParser = Callable[[str], AxisClues]


class Half(NamedTuple):
    """A Half holds the clues of one axis, still as text, or else a line that may be a title."""

    line: int
    text: str
    is_clues: bool
    axis: int | None = None  # Only a label makes the axis known.


def paragraphs(text: str) -> Iterator[list[Numbered]]:
    """Yield each run of lines between the blank lines of a text, without its comments."""
    paragraph: list[Numbered] = []
    previous = 0
    for number, line in filled_lines(text):
        if is_blank(line):
            continue
        if paragraph and number > previous + 1:
            yield paragraph
            paragraph = []
        previous = number
        if not is_comment(line):
            paragraph.append((number, line))
        check_line_count(len(paragraph), number)
    if paragraph:
        yield paragraph


def puzzles_of(groups: Iterable[list[Half]], parse: AxisParser) -> Iterator[Puzzle | SatgramError]:
    """Yield a puzzle or an error for each pair of halves in a file, reading each with `parse`."""
    for parts in _joined(groups):
        title = parts.pop(0).text if len(parts) > 2 and not parts[0].is_clues else ""
        if len(parts) % 2:
            yield _unpaired(parts)
            continue
        crowded = len(parts) > 2
        for first, second in zip(parts[::2], parts[1::2], strict=True):
            yield result_or_error(first.line, _puzzle, first, second, parse, title, crowded)
            title = ""


def _joined(groups: Iterable[list[Half]]) -> Iterator[list[Half]]:
    """Rejoin the paragraphs of a puzzle whose title or two halves are set off by blank lines."""
    held: list[Half] = []
    for group in groups:
        if held and held[-1].is_clues and len(group) > 1:
            yield held
            held = []
        held += group
        if len(group) > 1 or len(held) > 2 or sum(part.is_clues for part in held) > 1:
            yield held
            held = []
    if held:
        yield held


def _unpaired(parts: list[Half]) -> SatgramError:
    """Return the error for lines that cannot be paired as rows and columns."""
    for part in parts:
        if not part.is_clues:
            return SatgramError(f"{quoted(part.text)} is not a line of clues", part.line)
    found = "only one" if len(parts) == 1 else str(len(parts))
    cause = f"a puzzle has two lines of clues, the rows and the columns, but this has {found}"
    hint = " (start a title with #)" if len(parts) == 3 else ""
    return SatgramError(cause + hint, parts[0].line)


def _puzzle(first: Half, second: Half, parse: AxisParser, title: str, crowded: bool) -> Puzzle:
    """Build a puzzle from its two halves, which are the rows and the columns.

    If the paragraph is `crowded` with more halves, the totals of an unlabelled pair must agree.
    """
    if first.axis is not None and first.axis == second.axis:
        raise SatgramError(f"the {AXES[first.axis]} come twice", second.line)
    if first.axis == 1 or second.axis == 0:
        first, second = second, first
    rows, columns = (on_line(part.line, parse, part.text) for part in (first, second))
    if crowded and first.axis is None and cell_total(rows) != cell_total(columns):
        raise SatgramError(
            "these lines do not add up to a puzzle: keep the rows on one line and the columns "
            "on the next, with a blank line between puzzles"
        )
    return flat_puzzle(rows, columns, title)
