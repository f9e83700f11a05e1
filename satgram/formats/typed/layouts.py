"""This module reads numbers that have no headings, by trying each layout in `LAYOUTS`.

A layout is a function that yields candidates, and may yield none for a file that is not written in
its way. A paragraph is a run of lines between gaps, which messages call a block.
"""

import csv
import re
from collections.abc import Iterator
from itertools import groupby, zip_longest

from satgram.formats.common.clues import PADDING, cell_total, is_empty_clue
from satgram.formats.common.headings import unknown_heading
from satgram.formats.common.numbered import Numbered, NumberedLines, quoted, result_or_error
from satgram.formats.pictures.drawings import drawn_puzzle
from satgram.formats.typed.candidates import (
    USE_HEADINGS,
    Candidate,
    Cut,
    candidates_of,
    chosen,
    fits,
    may_have_one_typo,
    warned,
)
from satgram.formats.typed.cuts import AxisText, cuts
from satgram.formats.typed.sized import (
    CWD,
    MK,
    NIN,
    Dialect,
    is_divided,
    is_lone_hash,
    size_on_top,
    uncommented_lines,
)
from satgram.formats.typed.unlabelled import unlabelled_puzzle
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import span_of
from satgram.model.errors import LimitError, SatgramError
from satgram.model.puzzle import Puzzle


def read(text: str) -> Iterator[Puzzle]:
    lines = uncommented_lines(text)
    check_words(lines)
    yield chosen(candidate for layout in LAYOUTS for candidate in layout(lines))


def check_words(lines: NumberedLines) -> None:
    """Refuse a line that holds only words, since it is probably a heading that is not known."""
    for number, line in lines:
        if re.match(r"[\W_]*+[^\W\d]{2}[^\d]*+$", line) and not is_empty_clue(line):
            raise unknown_heading(number, line)


def first_filled(lines: NumberedLines) -> int:
    """Return the number of the first line that is not empty."""
    return next(number for number, line in lines if line)


def spreadsheet(lines: NumberedLines) -> Iterator[Candidate]:
    """Read a table with the clues around an empty grid, as on paper, and yield the candidates.

    The corner above the row clues must be empty.
    """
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


def two_paragraphs(lines: NumberedLines) -> Iterator[Candidate]:
    """Read a file as the rows, a gap and the columns, and yield a candidate for each cut.

    A file of two lines is read as one line of rows and one of columns.
    """
    paragraphs = _paragraphs(lines)
    if len(paragraphs) == 1 and len(paragraphs[0]) == 2:
        paragraphs = [[line] for line in paragraphs[0]]
    if len(paragraphs) != 2:
        return
    texts = [
        AxisText(axis, paragraph[0][0], paragraph) for axis, paragraph in enumerate(paragraphs)
    ]
    ways = [result_or_error(None, cuts, text) for text in texts]
    rows, columns = ([Cut("", way)] if isinstance(way, SatgramError) else way for way in ways)
    for found in candidates_of("two blocks, rows first", rows, columns, unlabelled_puzzle):
        puzzle, doubt = found.puzzle, found.doubt
        if isinstance(puzzle, Puzzle) and not doubt and (cause := _left_over(paragraphs, puzzle)):
            doubt = f"{cause}: {USE_HEADINGS}, with nothing else"
        if found.usual and not _opens_with_size(*paragraphs):
            said = "of two blocks, the first was read as the rows"
            yield _usual_but_said(found.layout, puzzle, said)._replace(doubt=doubt)
        else:
            if not doubt and not may_have_one_typo(puzzle):
                doubt = f"{_named(paragraphs[0][0])} may be a size: {USE_HEADINGS}"
            yield Candidate(found.layout, puzzle, doubt=doubt)


def size_and_clues(lines: NumberedLines) -> Iterator[Candidate]:
    """Yield the candidate that reads a file as .nin, .mk or .cwd, whichever it looks like."""
    dialect = dialect_of(lines)
    puzzle = result_or_error(None, dialect.puzzle, lines)
    if isinstance(puzzle, LimitError):
        raise puzzle
    doubt = "" if fits(puzzle) else _doubt_of_sides(lines, puzzle)
    if doubt and may_have_one_typo(puzzle):
        [swapped] = sides_in_the_other_order(lines)
        doubt = doubt if may_have_one_typo(swapped.puzzle) else ""
    yield Candidate(dialect.name, puzzle, True, doubt)


def sides_in_the_other_order(lines: NumberedLines) -> Iterator[Candidate]:
    """Yield the candidate that reads a .nin, .mk or .cwd file with its two sides exchanged."""
    usual = dialect_of(lines)
    swapped = usual._replace(height_first=not usual.height_first)
    first_side = "height" if swapped.height_first else "width"
    puzzle = result_or_error(None, swapped.puzzle, lines)
    yield Candidate(f"{first_side} first, then rows", puzzle, doubt=_doubt_of_sides(lines, puzzle))


def one_side_of_a_square(lines: NumberedLines) -> Iterator[Candidate]:
    """Yield the candidate that takes a file's first number for the side of a square puzzle."""
    size = result_or_error(None, size_on_top, lines, 1)
    if not isinstance(size, SatgramError):
        [side], number, clues = size
        clues_with_size = [(number, f"{side} {side}"), *clues]
        puzzle = result_or_error(None, NIN.puzzle, clues_with_size)
        is_shown = isinstance(puzzle, Puzzle) and (
            is_divided(clues_with_size, puzzle) or (fits(puzzle) and len(_paragraphs(clues)) == 1)
        )
        doubt = "" if is_shown else f"line {number} may be a clue, and no size: {USE_HEADINGS}"
        yield Candidate("one size, then rows", puzzle, doubt=doubt)


def drawing_in_digits(lines: NumberedLines) -> Iterator[Candidate]:
    """Yield the candidate that reads rows of 0 and 1, perhaps with separators, as a drawing."""
    rows = [re.sub("[,; \t]", "", line) for _, line in lines if line.strip(PADDING)]
    is_evenly_spaced = rows and len(_paragraphs(lines)) in (1, len(rows))
    if is_evenly_spaced and len(rows[0]) > 2 and not "".join(rows).strip("01"):
        yield Candidate("a drawing in 0 and 1", _drawn(rows))


def drawing_in_cells(lines: NumberedLines) -> Iterator[Candidate]:
    """Yield the candidate that reads a spreadsheet of 1s and empty cells as a drawing."""
    table = _table(lines)
    # Cells that are empty only at the ends of rows are the padding of short clues.
    has_holes = any(
        "" in row[: row.index("1")] or row.count("1") > 2 for row in table if "1" in row
    )
    if has_holes and all({*row} <= {"", "1"} for row in table):
        rows = ["".join(cell or "0" for cell in row) for row in table]
        yield Candidate("a drawing in 1 and empty cells", _drawn(rows))


LAYOUTS = (
    spreadsheet,
    two_paragraphs,
    size_and_clues,
    sides_in_the_other_order,
    one_side_of_a_square,
    drawing_in_digits,
    drawing_in_cells,
)


def _doubt_of_sides(lines: NumberedLines, puzzle: Puzzle | SatgramError) -> str:
    """Return a doubt about which number of a file's size is the width, or "" if that is shown.

    It is shown if the two are equal, or a divider stands where the rows end.
    """
    if not isinstance(puzzle, Puzzle) or puzzle.width == puzzle.height or is_divided(lines, puzzle):
        return ""
    doubt = f"the size on line {first_filled(lines)} does not say which side is the width"
    return f"{doubt}: put a blank line between the rows and the columns"


def _left_over(paragraphs: list[list[Numbered]], puzzle: Puzzle) -> str:
    """Say what in the two paragraphs of a file may be no clue of its puzzle, or return ""."""
    counting = [paragraph[0] for paragraph in paragraphs if _counts_its_paragraph(paragraph)]
    if fits(puzzle):
        return _may_be_headers(counting) if len(counting) == len(paragraphs) else ""
    excess = cell_total(puzzle.clues[0]) - cell_total(puzzle.clues[1])
    headers = []
    for axis, (paragraph, clues) in enumerate(zip(paragraphs, puzzle.clues, strict=True)):
        is_too_long = span_of(clues[0] or ()) > puzzle.shape[axis]
        is_the_surplus = 0 < (-excess if axis else excess) == cell_total(clues[:1])
        if paragraph[0] in counting or (
            len(paragraph) == len(clues) and (is_too_long or is_the_surplus)
        ):
            headers.append(paragraph[0])
    if headers:
        return _may_be_headers(headers)
    if not may_have_one_typo(puzzle):
        return f"no one typo explains that, so the rows may not end at line {paragraphs[0][-1][0]}"
    return ""


def _counts_its_paragraph(paragraph: NumberedLines) -> bool:
    """Tell whether a paragraph opens with a size that counts its lines, as a whole puzzle does."""
    for top in 1, 2:
        words = re.findall(r"\d+", " ".join(line for _, line in paragraph[:top]))
        sides = [int(word[:9]) for word in words[-2:]]
        if len(sides) == 2 and min(sides) > 1 and sum(sides) == len(paragraph) - top:
            return top == 1 or len(words) == 2
    return False


def _may_be_headers(lines: NumberedLines) -> str:
    what = "headers" if len(lines) > 1 else "a header"
    return f"{' and '.join(map(_named, lines))} may be {what}"


def _named(line: Numbered) -> str:
    return f"line {line[0]} ({quoted(line[1].strip())})"


def _usual_but_said(layout: str, puzzle: Puzzle | SatgramError, warning: str) -> Candidate:
    """Return a usual candidate whose puzzle carries a warning of how it was read.

    The warning is for layouts in which nothing confirms the size or names the rows.
    """
    found = warned(puzzle, warning) if isinstance(puzzle, Puzzle) else puzzle
    return Candidate(layout, found, usual=True)


def _table(lines: NumberedLines) -> list[list[str]]:
    """Parse lines as CSV, split at the first separator that occurs, or else return no rows."""
    written = [line for _, line in lines if line]
    if not written or not (separator := re.search(r"[,;\t|]", written[0])):
        return []
    try:
        rows = csv.reader(written, delimiter=separator[0], strict=True)
        return [[cell.strip().removesuffix(".0") for cell in row] for row in rows]
    except csv.Error:
        return []


def _without_margin(clues: list[str]) -> list[str]:
    """Drop the empty clues at the end of one axis of a spreadsheet."""
    last = max((at for at, clue in enumerate(clues) if clue.strip()), default=0)
    return clues[: last + 1]


def _paragraphs(lines: NumberedLines) -> list[list[Numbered]]:
    """Divide lines into paragraphs at blank lines, lines of dashes and a lone #."""

    def is_gap(line: Numbered) -> bool:
        text = line[1].strip(PADDING)
        return text == "#" or (text != "-" and not text.strip("-="))  # One dash is an empty clue.

    return [list(paragraph) for gap, paragraph in groupby(lines, is_gap) if not gap]


def _opens_with_size(first: NumberedLines, second: NumberedLines) -> bool:
    """Tell whether the first numbers of two paragraphs look more like a size than like clues."""
    if "?" in first[0][1]:
        return False
    opening = [[int(word[:9]) for word in re.findall(r"\d+", line)] for _, line in first[:2]]
    if len(opening[0]) == 2:
        return len(first) > 1 and sum(opening[0]) >= len(second) > 1
    if [len(numbers) for numbers in opening] != [1, 1]:
        return False
    [height], [width] = opening
    counts_a_paragraph = len(first) - 2 in (height, width) or len(second) == width
    too_long_for_a_row = max(height, width) > len(second) > 1
    return counts_a_paragraph or too_long_for_a_row


def dialect_of(lines: NumberedLines) -> Dialect:
    """Return whichever of .nin, .mk and .cwd a file looks like, by its size and its divider."""
    first = next((paragraph[0][1] for paragraph in _paragraphs(lines)), "")
    if len(re.findall(r"\d+", first)) < 2:
        return CWD
    return MK if any(is_lone_hash(line) for _, line in lines) else NIN


def _drawn(rows: list[str]) -> Puzzle | SatgramError:
    """Return the puzzle whose goal is these rows of 0 and 1, or the error that they give."""
    text = "\n".join(rows).translate(str.maketrans("01", ".#"))
    return result_or_error(None, drawn_puzzle, text)
