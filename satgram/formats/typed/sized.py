"""This module reads and writes .nin, .mk and .cwd: a size, the rows, any divider, the columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from satgram.formats.common.clues import (
    PADDING,
    as_text,
    clue_lines,
    counted,
    is_blank,
    whole_number,
    words_of,
)
from satgram.formats.common.numbered import (
    COMMENT_SIGNS,
    Numbered,
    NumberedLines,
    is_comment,
    numbered_lines,
    on_line,
    without_comment,
)
from satgram.formats.typed.candidates import described
from satgram.formats.typed.unlabelled import unlabelled_puzzle
from satgram.model.errors import LayoutError
from satgram.model.limits import check_shape
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural


class Dialect(NamedTuple):
    """A Dialect reads and writes one of the formats that open with a size.

    `size` is the template of that opening, and `divider` is the line between the rows and the
    columns.
    """

    name: str
    size: str
    divider: str | None = None
    height_first: bool = True

    def read(self, text: str) -> Iterator[Puzzle]:
        puzzle = self.puzzle(uncommented_lines(text))
        yield replace(puzzle, layout=described(self.name, puzzle))

    def write(self, puzzles: Sequence[Puzzle]) -> str:
        (puzzle,) = puzzles
        size = self.size.format(width=puzzle.width, height=puzzle.height)
        divider = [] if self.divider is None else [self.divider]
        return as_text([size, *clue_lines(puzzle, 0), *divider, *clue_lines(puzzle, 1)])

    def puzzle(self, everything: NumberedLines) -> Puzzle:
        """Build a puzzle from a file's lines, and refuse clues that disagree with its size."""
        sides, size_line, lines = size_on_top(everything, 2)
        height, width = sides if self.height_first else reversed(sides)
        if hashes := [index for index, (_, line) in enumerate(lines) if is_lone_hash(line)]:
            rows = counted(lines[: hashes[0]], height, "row clue", size_line)
            columns = counted(lines[hashes[0] + 1 :], width, "column clue", size_line)
            return unlabelled_puzzle(rows, columns)
        unspaced = lines
        blanks = [index for index, (_, line) in enumerate(lines) if is_blank(line)]
        if self.divider == "" and len(lines) > height + width and is_blank(lines[height][1]):
            unspaced = [*lines[:height], *lines[height + 1 :]]  # The divider is no empty clue.
        elif len(blanks) == 1 and (self.divider == "" or blanks[0] in (height - 1, height)):
            # This may be a divider, which a mistyped size must not turn into an empty clue.
            unspaced = [line for line in lines if not is_blank(line[1])]
        clues = counted(unspaced, height + width, "clue", size_line)
        spacing = {number for number, _ in {*lines} - {*clues}}
        gaps = [at for at in range(1, len(clues)) if clues[at][0] - 1 in spacing]
        if len(gaps) == 1 and gaps != [height] and (gaps == [width] or self.divider == ""):
            [gap] = gaps
            cause = f"the size calls for {plural(height, 'row')}, but a blank line follows {gap}"
            raise LayoutError(cause, clues[gap][0] - 1)
        return unlabelled_puzzle(clues[:height], clues[height:])


NIN = Dialect("nin", "{width} {height}", height_first=False)
MK = Dialect("mk", "{height} {width}", "#")
CWD = Dialect("cwd", "{height}\n{width}", "")


def uncommented_lines(text: str) -> list[Numbered]:
    """Return the numbered lines of a text without its comments. A lone # stays, as a divider."""
    lines = numbered_lines(text)
    if not any(sign in text.replace("\n#\n", "\n") for sign in COMMENT_SIGNS):
        return lines
    kept = [(number, line) for number, line in lines if is_lone_hash(line) or not is_comment(line)]
    return [
        (number, line if is_lone_hash(line) else without_comment(line)) for number, line in kept
    ]


def is_divided(lines: NumberedLines, puzzle: Puzzle) -> bool:
    """Tell whether a gap or a # stands just where a file's size says that the rows end."""
    if any(is_lone_hash(line) for _, line in lines):
        return True  # A file with a # is read only if the size agrees with it.
    filled = [number for number, line in lines if not is_blank(line)]
    blanks = {number for number, line in lines if is_blank(line)}
    if len(filled) <= (count := puzzle.width + puzzle.height):
        return False
    clues = filled[-count:]
    return [at for at in range(1, count) if clues[at] - 1 in blanks] == [puzzle.height]


def is_lone_hash(line: str) -> bool:
    """Tell whether a line holds only a #, which divides the rows from the columns."""
    return line.strip(PADDING) == "#"


def size_on_top(lines: NumberedLines, count: int) -> tuple[list[int], int, NumberedLines]:
    """Return the `count` numbers that open a file, the line where they end, and the lines after."""
    sides: list[int] = []
    for index, (number, line) in enumerate(lines):
        words = on_line(number, words_of, re.sub(r"(?<=\d)\s*[xX\xd7]\s*(?=\d)", " ", line))
        sides += [on_line(number, whole_number, word) for word in words[:3]]
        if len(sides) == count:
            on_line(number, check_shape, (sides[0], sides[-1]))
            return sides, number, lines[index + 1 :]
        if len(sides) > count:
            break
    raise LayoutError("no headings, size or blank line show where the rows end")
