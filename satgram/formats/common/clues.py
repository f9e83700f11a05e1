"""This module parses and writes clues as text, for all formats that have one clue a line."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from satgram.clue_lists import KnownBlocks, kind_of_blocks
from satgram.formats.common.numbered import NumberedLines, on_line, quoted
from satgram.model.blots import BLOT_SIGN, BLOTTED
from satgram.model.clue import Block, Clue, shared_block
from satgram.model.errors import LayoutError, LimitError, SatgramError
from satgram.model.limits import MAX_DIGITS, MAX_SIDE, check_blocks
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural

AXES = ("rows", "columns")
PADDING = ",; \t"  # Spreadsheets fill short lines with separators.
EMPTY_CLUE = r"""(?i:[-\u2013\u2014]|\[\]|\(\)|""|[(\[<"']?(?:none|empty|blank)[)\]>"']?)"""
BLANK_MAY_BE_A_CLUE = "this blank line may be a clue: write 0 or remove it"

LENGTH = r"[\d?]"  # This matches the first character of a block's length or of a blot.
WORD = r"[^\s,;|]+"
LETTER_FIRST = r"[A-Za-z]\d+"  # Some solvers write the block 2r as R2.
ONE_BLOT, HIDDEN_CLUE = "?#", "?*"  # A ? that stands alone could mean either.
# This matches a 0 that begins a word and is not all of its line. Opening with the 0 makes it quick.
_ZERO_BESIDE_A_WORD = r"0(?<![^\s,;]0)(?:(?<=.0)|.)"

AxisClues = Sequence[Clue | None]


def whole_number(word: str) -> int:
    """Parse a word of ASCII digits, and refuse any other word or too many digits."""
    if not (word.isascii() and word.isdigit()):
        raise SatgramError(f"{quoted(word)} is not a whole number")
    if len(word) > MAX_DIGITS:
        raise LimitError(f"the number {quoted(word)} is over the limit of {MAX_DIGITS} digits")
    return int(word)


def words_of(line: str) -> list[str]:
    """Split a line with one clue into its words, at commas, semicolons or white space.

    The clue may be in brackets or quotes. A ? alone is refused, since it has two meanings.
    """
    line = line.strip(PADDING)
    if len(line) > 1 and line[0] + line[-1] in ("[]", "()", '""'):
        line = line[1:-1]
    if "," in line and ";" in line:
        raise SatgramError("commas and semicolons are mixed, so this may be several clues")
    words = line.replace(",", " ").replace(";", " ").split(maxsplit=2 * MAX_SIDE)
    check_blocks((len(words) + 1) // 2)  # In one dialect a colour's name comes before each length.
    if words == [BLOT_SIGN]:
        raise SatgramError(
            "a ? alone may be one block of any length, or a clue that is not known: "
            f"write {ONE_BLOT} for the one block, or {HIDDEN_CLUE} for a hidden clue"
        )
    return [BLOT_SIGN if word == ONE_BLOT else word for word in words]


def is_hidden_clue(line: str) -> bool:
    return line.strip(PADDING + "[]()") == HIDDEN_CLUE


def is_empty_clue(line: str) -> bool:
    return bool(re.fullmatch(EMPTY_CLUE, line.strip(PADDING)))


def block_of(word: str, colour: int) -> Block | None:
    """Return the block in this colour that a length or a blot's sign stands for, or None for 0."""
    if word == BLOT_SIGN:
        return shared_block(BLOTTED, colour)
    return shared_block(length, colour) if (length := whole_number(word)) else None


def clue_from(blocks: Iterable[Block | None]) -> Clue:
    """Build a clue from parsed blocks, among which None stands for a 0.

    A lone 0 is the empty clue. Among other numbers a 0 is refused, since it could be padding or a
    blot.
    """
    words = tuple(blocks)
    check_blocks(len(words))
    if None in words and len(words) > 1:
        raise SatgramError("0 means an empty clue and must stand alone; write ? for a blot")
    return tuple(filter(None, words))


def plain_clue(line: str) -> Clue | None:
    """Parse a line as a black-and-white clue, or return None if it marks a hidden clue."""
    if line == "0":
        return ()
    if is_hidden_clue(line):
        return None
    return clue_from(block_of(word, 1) for word in words_of(line))


@lru_cache(maxsize=64)
def known_words(*suffixes: tuple[str, int]) -> KnownBlocks:
    """Return the table of words such as 2 and 2r, given each suffix and its colour."""
    colours = dict(suffixes)

    def read_block(word: str) -> Block | None:
        length, suffix = (word, "") if word[-1].isdigit() else (word[:-1], word[-1])
        is_block = length.isdigit() and suffix in colours
        return block_of(length, colours[suffix]) if is_block else None

    return KnownBlocks(read_block)


class ClueParser(NamedTuple):
    """A ClueParser reads lines as clues. `parse` takes any one line, and describes its fault.

    `known` spares `parse` the lines whose words it knows, so the two must agree on those.
    """

    parse: Callable[[str], Clue | None]
    known: KnownBlocks | None = None

    def clues(self, lines: Sequence[str], numbers: Sequence[int] = ()) -> tuple[Clue | None, ...]:
        """Parse each line as a clue. An error is placed on its line, if the lines have numbers."""

        def clue_at(index: int) -> Clue | None:
            return on_line(numbers[index] if numbers else None, self.parse, lines[index])

        if self.known is None:
            return tuple(map(clue_at, range(len(lines))))
        return self.known.in_lines(lines, clue_at)

    def numbered_clues(self, lines: NumberedLines) -> tuple[Clue | None, ...]:
        return self.clues([line for _, line in lines], [number for number, _ in lines])


PLAIN_PARSER = ClueParser(plain_clue, known_words(("", 1)))


def is_blank(line: str) -> bool:
    return not line.strip(PADDING)


def counted(lines: NumberedLines, count: int, noun: str, heading: int) -> NumberedLines:
    """Return the lines that hold exactly `count` clues, or refuse them at the line `heading`.

    Blank lines are spacing if the others are enough, and otherwise they are empty clues.
    """
    filled = [line for line in lines if not is_blank(line[1])]
    if len(filled) == count:
        return filled
    if len(lines) >= count and all(is_blank(line) for _, line in lines[count:]):
        return lines[:count]
    hint = " (write 0 for an empty clue)" if len(filled) < count else ""
    cause = f"the size calls for {plural(count, noun)}, but the file has {len(filled)}{hint}"
    raise LayoutError(cause, heading)


def without_padding(lines: NumberedLines) -> NumberedLines:
    """Remove the zeros that pad lines of clues at either end.

    Zeros are padding only if all the clues are equally long, or all end in a zero.
    """
    if not re.search(_ZERO_BESIDE_A_WORD, "\n".join([line for _, line in lines])):
        return lines
    rows = [line.replace(",", " ").replace(";", " ").split() for _, line in lines]
    uniform = len(set(map(len, rows))) == 1 or all(row[-1:] == ["0"] for row in rows)
    if len(rows) < 2 or not uniform or not any("0" in row and row[1:] for row in rows):
        return lines
    trimmed = (_from_first_block(_from_first_block(row)[::-1])[::-1] for row in rows)
    return [(line[0], " ".join(row) or "0") for line, row in zip(lines, trimmed, strict=True)]


def _from_first_block(words: list[str]) -> list[str]:
    """Drop the zeros that open the words of a clue."""
    return list(dropwhile(lambda word: word == "0", words))


def flat_puzzle(rows: AxisClues, columns: AxisClues, title: str = "") -> Puzzle:
    """Build a black-and-white puzzle from its row and column clues, which may hold blots."""
    clues = tuple(rows), tuple(columns)
    return Puzzle((len(columns), len(rows)), clues, title=title, clue_kind=kind_of_blocks(clues))


def size_in_words(puzzle: Puzzle) -> str:
    return f"{puzzle.width} wide and {puzzle.height} high"


def is_size_of(text: str, puzzle: Puzzle) -> bool:
    """Tell whether the numbers in a text, such as "3x2", agree with a puzzle's size.

    The sides may come in any order, one number stands for all sides, and a text with no number
    always agrees.
    """
    stated, sides = sorted(re.findall(r"[1-9]\d*", text)), sorted(map(str, puzzle.shape))
    return stated in ([], sides) or stated * len(sides) == sides


def cell_total(clues: AxisClues) -> int:
    """Return the sum of the lengths of all the blocks in some clues."""
    return sum(block.length for clue in clues for block in clue or ())


def lengths(puzzle: Puzzle, axis: int) -> list[list[int]]:
    """Return the clues of one axis of a puzzle as lists of lengths."""
    return [[block.length for block in clue or ()] for clue in puzzle.clues[axis]]


def clue_lines(
    puzzle: Puzzle, axis: int, between: str = " ", empty: str = "0", suffixes: Sequence[str] = ()
) -> list[str]:
    """Write each clue of one axis as a line of text.

    Each length is followed by the suffix of its colour, if there are `suffixes`.
    """
    suffixes = suffixes or [""] * len(puzzle.palette)
    return [
        between.join([f"{b.length}{suffixes[b.colour]}" for b in clue]) if clue else empty
        for clue in puzzle.clues[axis]
    ]


def as_text(lines: Iterable[str]) -> str:
    """Join lines into a text in which every line ends in a newline."""
    return "".join([f"{line}\n" for line in lines])
