"""Clues that are typed with no format in mind. `LAYOUTS`, at the end, has every way to read them.

Each function offers no candidate for a file that does not look its way.
"""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, zip_longest

from satgram.formats.candidates import Candidate, chosen, warned
from satgram.formats.clues import PADDING, is_empty_clue, plain_puzzle
from satgram.formats.cuts import Section, candidates_of, cuts
from satgram.formats.drawings import drawn_puzzle
from satgram.formats.headings import unknown_heading
from satgram.formats.numbered import Numbered, result_or_error
from satgram.formats.sized import CWD, MK, NIN, Dialect, is_mark, size_on_top, uncommented_lines
from satgram.model.errors import LimitError, SatgramError
from satgram.model.puzzle import Puzzle

Lines = Sequence[Numbered]
Table = list[list[str]]


def read(text: str) -> Iterator[Puzzle]:
    lines = uncommented_lines(text)
    for number, line in lines:
        if re.match(r"[\W_]*+[^\W\d]{2}[^\d]*+$", line) and not is_empty_clue(line):
            raise unknown_heading(number, line)
    yield chosen(candidate for layout in LAYOUTS for candidate in layout(lines))


def spreadsheet(lines: Lines) -> Iterator[Candidate]:
    """The clues around an empty grid, as on paper. The corner above the row clues is empty."""
    table = _table(lines)
    filled = [[at for at, cell in enumerate(row) if cell] for row in table]
    for top in range(1, min(len(table), 100)):
        left = 1 + max((cells[-1] for cells in filled[top:] if cells), default=len(table[0]))
        if filled[top - 1] and all(cells[0] >= left for cells in filled[:top] if cells):
            stacks = zip_longest(*(row[left:] for row in table[:top]), fillvalue="")
            rows, columns = ([" ".join(clue) for clue in axis] for axis in (table[top:], stacks))
            has_margin = lines[0][1] == "" or not any(row and row[0] for row in table)
            if has_margin or any("0" in row for row in table):
                rows, columns = _without_margin(rows), _without_margin(columns)
            first = next(number for number, line in lines if line)
            axes = list(enumerate(rows, first + top)), [(first, clue) for clue in columns]
            puzzle = result_or_error(None, plain_puzzle, *axes)
            size = f"{len(columns)} wide and {len(rows)} high"
            yield _usual_but_said("a spreadsheet", puzzle, f"read as a spreadsheet, {size}")


def two_blocks(lines: Lines) -> Iterator[Candidate]:
    """The rows, a blank line or a rule, and the columns. Or a line of each."""
    blocks = _blocks(lines)
    if len(blocks) == 1 and len(blocks[0]) == 2:
        blocks = [[line] for line in blocks[0]]
    if len(blocks) != 2:
        return
    rows, columns = (cuts(Section(axis, block[0][0], block)) for axis, block in enumerate(blocks))
    for layout, puzzle, usual in candidates_of(
        "two blocks, rows first", rows, columns, plain_puzzle
    ):
        if usual and not _opens_with_size(*blocks):
            yield _usual_but_said(layout, puzzle, "of two blocks, the first was read as the rows")
        else:
            yield Candidate(layout, puzzle)


def size_and_clues(lines: Lines) -> Iterator[Candidate]:
    """A .nin, .mk or .cwd file."""
    dialect = _dialect(lines)
    puzzle = result_or_error(None, dialect.puzzle, lines)
    if isinstance(puzzle, LimitError):
        raise puzzle
    yield Candidate(dialect.name, puzzle, usual=True)


def sides_in_the_other_order(lines: Lines) -> Iterator[Candidate]:
    usual = _dialect(lines)
    swapped = usual._replace(height_first=not usual.height_first)
    first_side = "height" if swapped.height_first else "width"
    yield Candidate(f"{first_side} first, then rows", result_or_error(None, swapped.puzzle, lines))


def one_side_of_a_square(lines: Lines) -> Iterator[Candidate]:
    size = result_or_error(None, size_on_top, lines, 1)
    if not isinstance(size, SatgramError):
        [side], number, clues = size
        puzzle = result_or_error(None, NIN.puzzle, [(number, f"{side} {side}"), *clues])
        yield Candidate("one size, then rows", puzzle)


def drawing_in_digits(lines: Lines) -> Iterator[Candidate]:
    """Rows of 0 and 1, with or without separators."""
    rows = [re.sub("[,; \t]", "", line) for _, line in lines if line.strip(PADDING)]
    is_evenly_spaced = rows and len(_blocks(lines)) in (1, len(rows))
    if is_evenly_spaced and len(rows[0]) > 2 and not "".join(rows).strip("01"):
        yield Candidate("a drawing in 0 and 1", _drawn(rows))


def drawing_in_cells(lines: Lines) -> Iterator[Candidate]:
    """A spreadsheet with 1 in each filled cell, and nothing in the others."""
    table = _table(lines)
    # Cells that are empty only at the ends of rows are the padding of short clues.
    has_holes = any(
        "" in row[: row.index("1")] or row.count("1") > 2 for row in table if "1" in row
    )
    if has_holes and all({*row} <= {"", "1"} for row in table):
        rows = ["".join(cell or "0" for cell in row) for row in table]
        yield Candidate("a drawing in 1 and empty cells", _drawn(rows))


LAYOUTS: tuple[Callable[[Lines], Iterator[Candidate]], ...] = (
    spreadsheet,
    two_blocks,
    size_and_clues,
    sides_in_the_other_order,
    one_side_of_a_square,
    drawing_in_digits,
    drawing_in_cells,
)


def _usual_but_said(layout: str, puzzle: Puzzle | SatgramError, warning: str) -> Candidate:
    """For the layouts in which nothing confirms the size or names the rows."""
    return Candidate(
        layout, warned(puzzle, warning) if isinstance(puzzle, Puzzle) else puzzle, True
    )


def _table(lines: Lines) -> Table:
    written = [line for _, line in lines if line]
    if not written or not (separator := re.search(r"[,;\t|]", written[0])):
        return []
    try:
        return [
            [cell.strip().removesuffix(".0") for cell in row]
            for row in csv.reader(written, delimiter=separator[0])
        ]
    except csv.Error:
        return []


def _without_margin(clues: list[str]) -> list[str]:
    last = max((at for at, clue in enumerate(clues) if clue.strip()), default=0)
    return clues[: last + 1]


def _blocks(lines: Lines) -> list[list[Numbered]]:
    def is_gap(line: Numbered) -> bool:
        text = line[1].strip(PADDING)
        return text == "#" or (text != "-" and not text.strip("-="))  # One dash is an empty clue.

    return [list(block) for gap, block in groupby(lines, is_gap) if not gap]


def _opens_with_size(first: Lines, second: Lines) -> bool:
    """Do the first numbers look more like a size than like clues?"""
    if "?" in first[0][1]:
        return False
    opening = [[int(word[:9]) for word in re.findall(r"\d+", line)] for _, line in first[:2]]
    if len(opening[0]) == 2:
        return len(first) > 1 and sum(opening[0]) >= len(second) > 1
    if [len(numbers) for numbers in opening] != [1, 1]:
        return False
    [height], [width] = opening
    counts_a_block = len(first) - 2 in (height, width) or len(second) == width
    too_long_for_a_row = max(height, width) > len(second) > 1
    return counts_a_block or too_long_for_a_row


def _dialect(lines: Lines) -> Dialect:
    first = next((block[0][1] for block in _blocks(lines)), "")
    if len(re.findall(r"\d+", first)) < 2:
        return CWD
    return MK if any(is_mark(line) for _, line in lines) else NIN


def _drawn(rows: list[str]) -> Puzzle | SatgramError:
    text = "\n".join(rows).translate(str.maketrans("01", ".#"))
    return result_or_error(None, drawn_puzzle, text)
