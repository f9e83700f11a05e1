"""The .cwd format: a line each for height and width, the rows, a blank line, the columns."""

from collections.abc import Iterator, Sequence

from satgram.formats.clues import as_text, clue_lines, is_blank, rows_then_columns, size_header
from satgram.formats.lines import numbered_lines
from satgram.model.puzzle import Puzzle


def read(text: str) -> Iterator[Puzzle]:
    everything = numbered_lines(text)
    height, width, lines = size_header(everything, "the height and the width")
    start = len(everything) - len(lines)
    if len(lines) > height + width and is_blank(lines[height][1]):
        lines = [*lines[:height], *lines[height + 1 :]]  # The divider is not an empty clue.
    yield rows_then_columns(lines, width, height, start)


def write(puzzles: Sequence[Puzzle]) -> str:
    (puzzle,) = puzzles
    size = [str(puzzle.height), str(puzzle.width)]
    return as_text([*size, *clue_lines(puzzle, 0), "", *clue_lines(puzzle, 1)])
