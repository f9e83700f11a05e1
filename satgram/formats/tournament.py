"""This module reads and writes the files of the TAAI, TCGA and ICGA tournaments.

A question is "$n", then the columns and the rows of a square puzzle; a blank line is an empty clue.
A solution is "$n", then rows of 0 and 1.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from satgram.formats.common.batches import Entry, Unread
from satgram.formats.common.clues import (
    PLAIN_PARSER,
    AxisClues,
    as_text,
    cell_total,
    clue_lines,
    flat_puzzle,
    whole_number,
)
from satgram.formats.common.numbered import pieces, result_or_error, split_lines
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of

_SIZE_IS_OPEN = "the blank lines that end this puzzle leave its size open: write 0 or remove them"


def read(text: str) -> Iterator[Entry | Unread]:
    usual_side = None
    is_spaced = False  # This turns True once spare blank lines have followed a puzzle.
    for position, (line, piece) in enumerate(pieces(text, r"\$(?=[ \t]*\d)")):
        if usual_side and _is_a_full_question(piece, usual_side):
            yield Unread(line, _puzzle, (piece, line, position, usual_side, is_spaced))
        elif position:
            entry = result_or_error(line, _puzzle, piece, line, position, usual_side, is_spaced)
            if isinstance(entry, Puzzle):
                usual_side = entry.width
                is_spaced |= not entry.goal and piece.count("\n") > 1 + 2 * usual_side
            yield entry
        elif piece.strip():
            raise SatgramError("a tournament file opens with $ and a number", line)


def _is_a_full_question(piece: str, side: int) -> bool:
    """Tell whether a piece is surely a question of this side, which leaves the later ones alone.

    It must have just enough lines, of which the last is filled, and a digit that no solution has.
    """
    clues = piece.partition("\n")[2]
    ends_filled = clues.endswith("\n") and clues[-2:-1].isdigit()
    return ends_filled and clues.count("\n") == 2 * side and bool(re.search("[2-9]", clues))


def write(puzzles: Sequence[Puzzle]) -> str:
    texts = []
    for number, puzzle in enumerate(puzzles, 1):
        lines = [*clue_lines(puzzle, 1, "\t", ""), *clue_lines(puzzle, 0, "\t", "")]
        if any(lines) and not any(lines[puzzle.width - 1 : puzzle.width] + lines[-2:]):
            lines[-1] = "0"  # The blank lines might pass for spacing after a smaller puzzle.
        if _solution(lines):
            raise SatgramError(f"in a tournament file, puzzle {number} would read as a solution")
        texts.append(as_text([f"${number}", *lines]))
    return "".join(texts)


def solution_text(number: int, picture: Picture) -> str:
    """Return a solved picture as the numbered answer that a tournament's judge expects."""
    if len(picture.shape) != 2 or len(picture.palette) != 2:
        raise SatgramError("a tournament solution holds neither colour nor a 3D puzzle")
    if (geometry := geometry_of(picture.shape)).kind is not None:
        raise SatgramError(f"a tournament solution cannot hold {geometry.kind.label}")
    if UNDECIDED in picture.cells:
        raise SatgramError("a tournament solution cannot hold undecided cells")
    digits = picture.cells.translate(b"01".ljust(256)).decode()
    width = picture.shape[0]
    rows = ("\t".join(digits[start : start + width]) for start in range(0, len(digits), width))
    return as_text([f"${number}", *rows])


def number_of(puzzle: Puzzle, position: int) -> int:
    """Return the number that a puzzle had in its tournament file, or else its `position`."""
    digits = puzzle.title[1:]
    numbered = puzzle.title.startswith("$") and digits.isascii() and digits.isdigit()
    return int(digits) if numbered and len(digits) < 10 else position


def _puzzle(
    piece: str, first: int, position: int, usual_side: int | None, is_spaced: bool
) -> Puzzle:
    """Parse the question or solution after one $ of a tournament file, which is on line `first`.

    If blank lines leave its size open, the side of the previous puzzle, `usual_side`, may decide.
    `is_spaced` says that spare blank lines followed an earlier puzzle.
    """
    heading, *lines = split_lines(piece, first) or [""]
    number = whole_number(heading.strip())
    # An excerpt keeps its numbers as titles, so that answers can be given under them.
    title = "" if number == position else f"${number}"
    if picture := _solution(lines):
        return replace(Puzzle.from_picture(picture), title=title)
    clues = PLAIN_PARSER.clues(lines, range(first + 1, first + 1 + len(lines)))
    filled = next((count for count in range(len(lines), 0, -1) if lines[count - 1].strip()), 0)
    side, *smaller = _sides(clues, filled, usual_side)
    if is_spaced and usual_side in smaller:
        side, smaller = usual_side, []
    puzzle = flat_puzzle((*clues, ())[side : 2 * side], clues[:side], title)
    if not smaller or side == usual_side:
        return puzzle
    # A program writes tabs, and no spare lines. Then each blank line is a clue, as the format says.
    if " " in piece or title:
        raise SatgramError(_SIZE_IS_OPEN)
    layout = f"as tournament, {side} wide and {side} high"
    doubt = f"{_SIZE_IS_OPEN}, or name the `format`"
    return replace(puzzle, layout=layout, layout_doubt=doubt, warning=f"read {layout}, but {doubt}")


def _solution(lines: Sequence[str]) -> Picture | None:
    """Return the picture if the lines are N rows of N digits 0 and 1, and otherwise None.

    No question looks like that, because N blocks do not fit in N/2 cells.
    """
    if not lines or lines[0].strip("01 \t"):
        return None
    rows = [line.split() for line in lines if line.strip()]
    if not rows or any(len(row) != len(rows) or not {"0", "1"}.issuperset(row) for row in rows):
        return None
    check_shape((len(rows), len(rows)))
    return Picture((len(rows), len(rows)), bytes(int(cell) for row in rows for cell in row))


def _sides(clues: AxisClues, filled: int, usual_side: int | None) -> list[int]:
    """Return the sides that a square puzzle with these lines of clues may have, largest first.

    The side is half the number of lines, but the blank lines after the first `filled` lines may be
    either clues or spacing.
    """
    half, odd = divmod(len(clues), 2)
    if not half:
        raise SatgramError("this puzzle has no clues")
    if not odd and (not filled or (filled == len(clues) and usual_side in (None, half))):
        return [half]
    check_shape((half, half))

    def balances(side: int) -> bool:
        return cell_total(clues[:side]) == cell_total(clues[side:])

    sides = range(max(1, (filled + 1) // 2), half + 1)
    balanced = list(filter(balances, sides))
    if len(balanced) == 1 or (not odd and half in balanced):
        return balanced[::-1]
    if usual_side in balanced:
        return [usual_side]
    if not balanced and odd and balances(half + 1):
        return [half + 1]  # The last row is empty, and an editor has trimmed its line.
    if len(sides) > 1:
        raise SatgramError(_SIZE_IS_OPEN)
    if sides and usual_side in (None, half):
        return [half]
    raise SatgramError(
        f"{len(clues)} lines do not make the columns and rows of a square puzzle; "
        "a line may be missing"
    )
