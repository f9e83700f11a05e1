"""Numbers with no headings: .nin, .mk and .cwd files, two blocks of clues, and spreadsheets."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from satgram.checker import plain_impossibility
from satgram.formats.clues import (
    PADDING,
    as_text,
    clue_lines,
    counted,
    flat_puzzle,
    is_blank,
    parse_clues,
    whole_number,
    without_padding,
    words_of,
)
from satgram.formats.cuts import Section, cuts
from satgram.formats.fitting import Reading, chosen, readings_of
from satgram.formats.grid import drawn_puzzle
from satgram.formats.headings import is_comment
from satgram.formats.lines import Numbered, numbered_lines, on_line, result_or_error
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import check_shape
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural


class Dialect(NamedTuple):
    """A size, the rows, perhaps a divider, and the columns."""

    name: str
    size: str  # as it is written
    divider: str | None = None
    height_first: bool = True

    def read(self, text: str) -> Iterator[Puzzle]:
        yield chosen([Reading(self.name, self.puzzle(_lines(text)), usual=True)])

    def write(self, puzzles: Sequence[Puzzle]) -> str:
        (puzzle,) = puzzles
        size = self.size.format(width=puzzle.width, height=puzzle.height)
        divider = [] if self.divider is None else [self.divider]
        return as_text([size, *clue_lines(puzzle, 0), *divider, *clue_lines(puzzle, 1)])

    def puzzle(self, everything: Sequence[Numbered]) -> Puzzle:
        sides, last, lines = _size(everything, 2)
        height, width = sides if self.height_first else reversed(sides)
        marks = [index for index, (_, line) in enumerate(lines) if _is_mark(line)]
        if marks:
            rows = counted(lines[: marks[0]], height, "row clue", last)
            return _puzzle(rows, counted(lines[marks[0] + 1 :], width, "column clue", last))
        written = {*lines}
        if self.divider == "" and len(lines) > height + width and is_blank(lines[height][1]):
            lines = [*lines[:height], *lines[height + 1 :]]  # The divider is not an empty clue.
        clues = counted(lines, height + width, "clue", last)
        spacing = {number for number, _ in written - {*clues}}
        gaps = [at for at in range(1, len(clues)) if clues[at][0] - 1 in spacing]
        if gaps == [width] != [height]:
            cause = (
                f"the size calls for {plural(height, 'row')}, but a blank line comes after {width}"
            )
            raise SatgramError(cause, clues[width][0] - 1)
        return _puzzle(clues[:height], clues[height:])


NIN = Dialect("nin", "{width} {height}", height_first=False)
MK = Dialect("mk", "{height} {width}", "#")
CWD = Dialect("cwd", "{height}\n{width}", "")


def read(text: str) -> Iterator[Puzzle]:
    lines = _lines(text)
    blocks = [list(block) for gap, block in groupby(lines, _is_gap) if not gap]
    unbroken = len(blocks) == 1
    if unbroken and len(blocks[0]) == 2:
        blocks = [[line] for line in blocks[0]]
    opening = [re.findall(r"\d+", line) for _, line in blocks[0][:2]] if blocks else [[]]
    usual, *others = _below_a_size(lines, size_on_one_line=len(opening[0]) > 1)
    others += _spreadsheet(lines)
    if unbroken and re.fullmatch(r"[01\s,;]+", text) and len("".join(opening[0])) > 2:
        digits = re.sub("[,; \t]", "", text).translate(str.maketrans("01", ".#"))
        others.append(Reading("a drawing in 0 and 1", result_or_error(None, drawn_puzzle, digits)))
    if len(blocks) != 2:
        yield chosen([usual, *others])
    elif _opens_with_size(opening, len(blocks[0]), len(blocks[1])):
        yield chosen([usual, *others, *_two_blocks(*blocks)])
    else:
        # A file with a size has its blank line elsewhere, so two blocks that fit are as likely.
        plain, *rest = _two_blocks(*blocks)
        rivalled = isinstance(plain.puzzle, Puzzle) and not plain_impossibility(plain.puzzle)
        yield chosen([plain, *rest, usual._replace(usual=not rivalled), *others])


def _below_a_size(lines: Sequence[Numbered], size_on_one_line: bool) -> list[Reading]:
    dialect = CWD
    if size_on_one_line:
        dialect = MK if any(_is_mark(line) for _, line in lines) else NIN
    usual = result_or_error(None, dialect.puzzle, lines)
    if isinstance(usual, LimitError):
        raise usual
    swapped = dialect._replace(height_first=not dialect.height_first)
    first_side = "height" if swapped.height_first else "width"
    return [
        Reading(dialect.name, usual, usual=True),
        Reading(f"{first_side} first, then rows", result_or_error(None, swapped.puzzle, lines)),
        Reading("one size, then rows", result_or_error(None, _square, lines)),
    ]


def _two_blocks(rows: Sequence[Numbered], columns: Sequence[Numbered]) -> list[Reading]:
    row_cuts, column_cuts = (
        cuts(Section(0, rows[0][0], rows)),
        cuts(Section(1, columns[0][0], columns)),
    )
    readings = readings_of("two blocks, rows first", row_cuts, column_cuts, _puzzle)
    # Rows and columns are not named, so even the plainest of these readings gets a warning.
    return [reading._replace(usual=False) for reading in readings]


def _lines(text: str) -> list[Numbered]:
    """Less comments. A # alone divides the rows from the columns."""
    lines = numbered_lines(text)
    kept = [line for line in lines if not is_comment(line[1]) or _is_mark(line[1])]
    return [(number, line if _is_mark(line) else line.split(" #")[0]) for number, line in kept]


def _is_mark(line: str) -> bool:
    return line.strip(PADDING) == "#"


def _is_gap(line: Numbered) -> bool:
    """A blank line, a rule or a mark. One dash alone is an empty clue."""
    text = line[1].strip(PADDING)
    return text == "#" or (text != "-" and not text.strip("-="))


def _opens_with_size(opening: list[list[str]], first_block: int, second_block: int) -> bool:
    """Do the first numbers look more like a size than like clues?"""
    numbers = [int(word[:9]) for line in opening for word in line][:2]
    if len(opening[0]) == 2:
        return sum(numbers) >= second_block > 1 and first_block > 1
    return list(map(len, opening)) == [1, 1] and (
        first_block - 2 in numbers or second_block == numbers[1] or max(numbers) > second_block > 1
    )


def _size(lines: Sequence[Numbered], count: int) -> tuple[list[int], int, Sequence[Numbered]]:
    """The numbers that open a file, the line on which they end, and the lines after them."""
    sides: list[int] = []
    for index, (number, line) in enumerate(lines):
        words = on_line(number, words_of, re.sub("[xX\xd7]", " ", line))
        sides += [on_line(number, whole_number, word) for word in words[:3]]
        if len(sides) == count:
            on_line(number, check_shape, (sides[0], sides[-1]))
            return sides, number, lines[index + 1 :]
        if len(sides) > count:
            break
    raise SatgramError("there is no size on top, and no blank line between rows and columns", 1)


def _puzzle(rows: Sequence[Numbered], columns: Sequence[Numbered]) -> Puzzle:
    return flat_puzzle(parse_clues(without_padding(rows)), parse_clues(without_padding(columns)))


def _square(everything: Sequence[Numbered]) -> Puzzle:
    [side], last, lines = _size(everything, 1)
    return NIN.puzzle([(last, f"{side} {side}"), *lines])


def _spreadsheet(lines: Sequence[Numbered]) -> Iterator[Reading]:
    """The clues around an empty grid, as on paper. The corner above the row clues is empty."""
    if not lines or (delimiter := lines[0][1].lstrip('"')[:1]) not in (",", ";", "\t"):
        return
    table = list(csv.reader((line for _, line in lines if line), delimiter=delimiter))
    filled = [[at for at, cell in enumerate(row) if cell.strip()] for row in table]
    for top in range(1, min(len(table), 100)):
        left = 1 + max((cells[-1] for cells in filled[top:] if cells), default=0)
        if filled[top - 1] and all(cells[0] >= left for cells in filled[:top] if cells):
            columns = zip_longest(*(row[left:] for row in table[:top]), fillvalue="")
            axes = (
                [(lines[0][0], " ".join(clue)) for clue in axis] for axis in (table[top:], columns)
            )
            yield Reading("a spreadsheet", result_or_error(None, _puzzle, *axes))
