"""This module reads and writes Rosetta Code's lists: x = [[2, 1], [3]] for rows, y for columns."""

import re
from collections.abc import Iterator, Sequence

from satgram.formats.common.clues import PADDING, PLAIN_PARSER, AxisClues, lengths
from satgram.formats.common.numbered import Numbered, check_line_count, pieces, quoted
from satgram.formats.rosetta.pairs import AXIS_OF_LABEL, Half, paragraphs, puzzles_of
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_SIDE
from satgram.model.puzzle import Puzzle

_LABEL = rf"(?i:\b({'|'.join(AXIS_OF_LABEL)}))\s*[=:]\s*"
# The lookahead passes quickly over the digits and commas, which are most of the text.
_OPENING = rf"(?=[\[A-Za-z])(?:{_LABEL})?\[\s*\["
_SPACING = PADDING + "\n"


def read(text: str) -> Iterator[Puzzle | SatgramError]:
    return puzzles_of(map(_parts, paragraphs(text)), _axis)


def write(puzzles: Sequence[Puzzle]) -> str:
    return "\n".join(f"x = {lengths(puzzle, 0)}\ny = {lengths(puzzle, 1)}\n" for puzzle in puzzles)


def _parts(lines: list[Numbered]) -> list[Half]:
    """Divide a paragraph into its lists of clues, and any text above the first.

    A list may run over several lines, so each ends where the next one opens.
    """
    text = "\n".join(line for _, line in lines)
    check_line_count(text.count("["), lines[0][0], "the puzzle")
    (_, before), *bodies = pieces(text, _OPENING)
    parts = [Half(lines[0][0], before.strip(), False)] if before.strip() else []
    for match, (offset, body) in zip(re.finditer(_OPENING, text), bodies, strict=True):
        axis = AXIS_OF_LABEL.get((match[1] or "").lower())
        parts.append(Half(lines[offset - 1][0], f"[[{body}", True, axis))
    return parts


def _axis(text: str) -> AxisClues:
    """Parse a list such as [[2, 1], [], [3]] into the clues of one axis."""
    text = text.rstrip(_SPACING)
    if text.count("[") > MAX_SIDE + 1:
        raise LimitError(f"the puzzle is over the limit of {MAX_SIDE:,} cells a side")
    split = re.split(r"\[([^\[\]]*)\]", text[1:-1])
    if text[:1] + text[-1:] != "[]" or "".join(split[::2]).strip(_SPACING):
        raise SatgramError(f"{quoted(text)} is not a list of clues, such as [[2, 1], [], [3]]")
    return PLAIN_PARSER.clues(split[1::2])
