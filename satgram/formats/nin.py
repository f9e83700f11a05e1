"""Wilk's .nin: width and height, then the rows and the columns with nothing between them."""

from collections.abc import Iterator, Sequence

from satgram.formats.clues import as_text, clue_lines, rows_then_columns, size_header
from satgram.formats.lines import numbered_lines
from satgram.model.puzzle import Puzzle


def read(text: str) -> Iterator[Puzzle]:
    everything = numbered_lines(text)
    width, height, lines = size_header(everything, "the width and the height")
    yield rows_then_columns(lines, width, height, len(everything) - len(lines))


def write(puzzles: Sequence[Puzzle]) -> str:
    (puzzle,) = puzzles
    size = f"{puzzle.width} {puzzle.height}"
    return as_text([size, *clue_lines(puzzle, 0), *clue_lines(puzzle, 1)])
