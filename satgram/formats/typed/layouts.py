"""Clues that are typed with no format in mind. `LAYOUTS`, at the end, has every way to read them.

Each function offers no candidate for a file that does not look its way.
"""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, zip_longest

from satgram.formats.common.clues import PADDING, cell_total, is_empty_clue
from satgram.formats.common.headings import unknown_heading
from satgram.formats.common.numbered import Numbered, quoted, result_or_error
from satgram.formats.pictures.drawings import drawn_puzzle
from satgram.formats.typed.candidates import (
    USE_HEADINGS,
    Candidate,
    chosen,
    fits,
    may_have_one_typo,
    warned,
)
from satgram.formats.typed.cuts import Cut, Section, candidates_of, cuts
from satgram.formats.typed.sized import (
    CWD,
    MK,
    NIN,
    Dialect,
    is_divided,
    is_mark,
    size_on_top,
    uncommented_lines,
)
from satgram.formats.typed.unlabelled import unlabelled_puzzle
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import span_of
from satgram.model.errors import LimitError, SatgramError
from satgram.model.puzzle import Puzzle

Lines = Sequence[Numbered]
Table = list[list[str]]


def read(text: str) -> Iterator[Puzzle]:
    lines = uncommented_lines(text)
    check_words(lines)
    yield chosen(candidate for layout in LAYOUTS for candidate in layout(lines))


def check_words(lines: Lines) -> None:
    for number, line in lines:
        if re.match(r"[\W_]*+[^\W\d]{2}[^\d]*+$", line) and not is_empty_clue(line):
            raise unknown_heading(number, line)


def first_filled(lines: Lines) -> int:
    return next(number for number, line in lines if line)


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
            first = first_filled(lines)
            axes = list(enumerate(rows, first + top)), [(first, clue) for clue in columns]
            puzzle = result_or_error(None, unlabelled_puzzle, *axes)
            for name, clues in zip(AXIS_NAMES, axes, strict=False):
                if isinstance(puzzle, Puzzle) and clues and not clues[-1][1].strip():
                    cause = f"the spreadsheet's last {name} may be an empty clue or a margin"
                    puzzle = SatgramError(f"{cause}: write 0 in it or remove it", clues[-1][0])
            size = f"{len(columns)} wide and {len(rows)} high"
            yield _usual_but_said("a spreadsheet", puzzle, f"read as a spreadsheet, {size}")


def two_blocks(lines: Lines) -> Iterator[Candidate]:
    """The rows, a blank line or a rule, and the columns. Or a line of each."""
    blocks = _blocks(lines)
    if len(blocks) == 1 and len(blocks[0]) == 2:
        blocks = [[line] for line in blocks[0]]
    if len(blocks) != 2:
        return
    sections = [Section(axis, block[0][0], block) for axis, block in enumerate(blocks)]
    ways = [result_or_error(None, cuts, section) for section in sections]
    rows, columns = ([Cut("", way)] if isinstance(way, SatgramError) else way for way in ways)
    for found in candidates_of("two blocks, rows first", rows, columns, unlabelled_puzzle):
        puzzle, doubt = found.puzzle, found.doubt
        if isinstance(puzzle, Puzzle) and not doubt and (cause := _left_over(blocks, puzzle)):
            doubt = f"{cause}: {USE_HEADINGS}, with nothing else"
        if found.usual and not _opens_with_size(*blocks):
            said = "of two blocks, the first was read as the rows"
            yield _usual_but_said(found.layout, puzzle, said)._replace(doubt=doubt)
        else:
            if not doubt and not may_have_one_typo(puzzle):
                doubt = f"{_named(blocks[0][0])} may be a size: {USE_HEADINGS}"
            yield Candidate(found.layout, puzzle, doubt=doubt)


def size_and_clues(lines: Lines) -> Iterator[Candidate]:
    """A .nin, .mk or .cwd file."""
    dialect = dialect_of(lines)
    puzzle = result_or_error(None, dialect.puzzle, lines)
    if isinstance(puzzle, LimitError):
        raise puzzle
    doubt = "" if fits(puzzle) else _doubt_of_sides(lines, puzzle)
    if doubt and may_have_one_typo(puzzle):
        [swapped] = sides_in_the_other_order(lines)
        doubt = doubt if may_have_one_typo(swapped.puzzle) else ""
    yield Candidate(dialect.name, puzzle, True, doubt)


def sides_in_the_other_order(lines: Lines) -> Iterator[Candidate]:
    usual = dialect_of(lines)
    swapped = usual._replace(height_first=not usual.height_first)
    first_side = "height" if swapped.height_first else "width"
    puzzle = result_or_error(None, swapped.puzzle, lines)
    yield Candidate(f"{first_side} first, then rows", puzzle, doubt=_doubt_of_sides(lines, puzzle))


def one_side_of_a_square(lines: Lines) -> Iterator[Candidate]:
    size = result_or_error(None, size_on_top, lines, 1)
    if not isinstance(size, SatgramError):
        [side], number, clues = size
        clues_with_size = [(number, f"{side} {side}"), *clues]
        puzzle = result_or_error(None, NIN.puzzle, clues_with_size)
        is_shown = isinstance(puzzle, Puzzle) and (
            is_divided(clues_with_size, puzzle) or (fits(puzzle) and len(_blocks(clues)) == 1)
        )
        doubt = "" if is_shown else f"line {number} may be a clue, and no size: {USE_HEADINGS}"
        yield Candidate("one size, then rows", puzzle, doubt=doubt)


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


def _doubt_of_sides(lines: Lines, puzzle: Puzzle | SatgramError) -> str:
    """Two numbers do not say which is the width, unless they are equal or a divider shows it."""
    if not isinstance(puzzle, Puzzle) or puzzle.width == puzzle.height or is_divided(lines, puzzle):
        return ""
    doubt = f"the size on line {first_filled(lines)} does not say which side is the width"
    return f"{doubt}: put a blank line between the rows and the columns"


def _left_over(blocks: list[list[Numbered]], puzzle: Puzzle) -> str:
    """This says what in two blocks may be no clue of one puzzle, if anything."""
    counting = [block[0] for block in blocks if _counts_its_block(block)]
    if fits(puzzle):
        return _may_be_headers(counting) if len(counting) == len(blocks) else ""
    excess = cell_total(puzzle.clues[0]) - cell_total(puzzle.clues[1])
    headers = [
        block[0]
        for block, clues, side, surplus in zip(
            blocks, puzzle.clues, puzzle.shape, (excess, -excess), strict=True
        )
        if block[0] in counting
        or (len(block) == len(clues) and span_of(clues[0] or ()) > side)
        or (len(block) == len(clues) and 0 < surplus == cell_total(clues[:1]))
    ]
    if headers:
        return _may_be_headers(headers)
    if not may_have_one_typo(puzzle):
        return f"no one typo explains that, so the rows may not end at line {blocks[0][-1][0]}"
    return ""


def _counts_its_block(block: Lines) -> bool:
    """A block may be a whole puzzle, whose first line or two state its size."""
    for top in 1, 2:
        words = re.findall(r"\d+", " ".join(line for _, line in block[:top]))
        sides = [int(word[:9]) for word in words[-2:]]
        if len(sides) == 2 and min(sides) > 1 and sum(sides) == len(block) - top:
            return top == 1 or len(words) == 2
    return False


def _may_be_headers(lines: Lines) -> str:
    what = "headers" if len(lines) > 1 else "a header"
    return f"{' and '.join(map(_named, lines))} may be {what}"


def _named(line: Numbered) -> str:
    return f"line {line[0]} ({quoted(line[1].strip())})"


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
            for row in csv.reader(written, delimiter=separator[0], strict=True)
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


def dialect_of(lines: Lines) -> Dialect:
    first = next((block[0][1] for block in _blocks(lines)), "")
    if len(re.findall(r"\d+", first)) < 2:
        return CWD
    return MK if any(is_mark(line) for _, line in lines) else NIN


def _drawn(rows: list[str]) -> Puzzle | SatgramError:
    text = "\n".join(rows).translate(str.maketrans("01", ".#"))
    return result_or_error(None, drawn_puzzle, text)
