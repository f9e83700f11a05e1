"""The .mk format: height and width, the rows, a line "#", and the columns."""

from collections.abc import Iterator, Sequence

from satgram.formats.clues import (
    PADDING,
    as_text,
    clue_lines,
    counted,
    flat_puzzle,
    parse_clues,
    size_header,
)
from satgram.formats.lines import numbered_lines
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle


def read(text: str) -> Iterator[Puzzle]:
    everything = numbered_lines(text)
    height, width, lines = size_header(everything, "the height and the width")
    marks = [index for index, (_, line) in enumerate(lines) if line.rstrip(PADDING) == "#"]
    if not marks:
        raise SatgramError("there is no line # between the rows and the columns")
    rows = counted(lines[: marks[0]], height, "row clue", len(everything) - len(lines))
    columns = counted(lines[marks[0] + 1 :], width, "column clue", lines[marks[0]][0])
    yield flat_puzzle(parse_clues(rows), parse_clues(columns))


def write(puzzles: Sequence[Puzzle]) -> str:
    (puzzle,) = puzzles
    size = f"{puzzle.height} {puzzle.width}"
    return as_text([size, *clue_lines(puzzle, 0), "#", *clue_lines(puzzle, 1)])
