"""This module reads the colour dialects of .non files and typed clues.

nonogram-db puts a letter after a length ("2r"), and some solvers before it ("R2"). Nonny puts a
name before it ("red 2"), which holds to the end of the line or the next name.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from satgram.clue_lists import summary_of
from satgram.formats.common.clues import (
    LETTER_FIRST,
    PADDING,
    AxisClues,
    ClueParser,
    block_of,
    clue_from,
    is_hidden_clue,
    known_words,
    plain_clue,
    words_of,
)
from satgram.formats.common.inks import Inks, rgb_of
from satgram.formats.common.numbered import NumberedLines, quoted
from satgram.model.blots import BLOT_SIGN
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import BLANK, Block, Clue
from satgram.model.errors import SatgramError
from satgram.model.palette import BLACK
from satgram.model.puzzle import Puzzle


class NonColours(Inks):
    """A NonColours reads clues and goals in whichever dialect a file's `color` lines use."""

    def __init__(self) -> None:
        super().__init__()
        self.named = False
        self._undeclared: set[int] = set()
        self._block_in = cache(self._block)  # The same few words make up every clue.

    def add(self, value: str) -> None:
        """Declare the ink of one `color` line, and note whether it is in Nonny's dialect."""
        words = value.split()
        if len(words) < 2:
            raise SatgramError("a colour is declared as in: color r #cc0000")
        name, rgb, *symbol = words
        self.named |= len(name) > 1 or (bool(symbol) and not rgb.startswith("#"))
        self.declare(name, symbol[0] if symbol and self.named else name[0], rgb_of(rgb))

    def is_clue(self, line: str) -> bool:
        """Tell whether a line that holds letters is a clue, as "red 2" and "R2" may be."""
        if re.fullmatch(rf"(?:{LETTER_FIRST}(?:[\s,;]+|$))++", line):
            return True
        word = re.split(r"[\s,;]", line.lower(), maxsplit=1)[0]
        return self.named and (
            word.isdigit() or word in (BLOT_SIGN, "black") or bool(self.declared(word))
        )

    def black(self) -> int:
        """Return the colour of a block that names none, and declare black if that is needed."""
        return self._declared_black() or self.declare("black", "#", BLACK)

    def _declared_black(self) -> int:
        """Return the colour of a block that names none, or 0 if it is not declared yet."""
        blacks = (n for n, (_, rgb) in enumerate(self.swatches, 1) if rgb == BLACK)
        return self.colours.get("black") or next(blacks, 0)

    def parser(self) -> ClueParser:
        """Return a parser of clues, which is quick for the inks that are declared so far."""
        if self.named:
            return ClueParser(self.clue)
        suffixes = [ink for ink in self.colours.items() if re.fullmatch("[A-Za-z]", ink[0])]
        if black := self._declared_black():
            suffixes.append(("", black))
        return ClueParser(self.clue, known_words(*suffixes))

    def axes(self, rows: NumberedLines, columns: NumberedLines) -> tuple[AxisClues, AxisClues]:
        """Parse the lines of the rows and of the columns into clues."""
        axes = self.parser().numbered_clues(rows), self.parser().numbered_clues(columns)
        self._check_letters(axes, (rows, columns))
        return axes

    def puzzle(self, rows: AxisClues, columns: AxisClues, goal: bytes | None = None) -> Puzzle:
        self._check_letters((rows, columns))
        return super().puzzle(rows, columns, goal)

    def _check_letters(
        self, axes: Sequence[AxisClues], lines: Sequence[NumberedLines] = ()
    ) -> None:
        """Refuse a colour's letter that is neither declared nor on both axes, as it is a typo.

        The error names its line if the `lines` of the clues are given.
        """
        for axis, (clues, crossing) in enumerate(zip(axes, axes[::-1], strict=True)):
            if not self._undeclared or None in crossing:
                continue
            strays = self._undeclared - {block.colour for clue in crossing for block in clue or ()}
            for index, clue in enumerate(clues):
                for ink in sorted(strays.intersection(block.colour for block in clue or ())):
                    letter = f"the {self.palette[ink].symbol} in {AXIS_NAMES[axis]} {index + 1}"
                    cause = f"{letter} is no digit, and no {AXIS_NAMES[1 - axis]} has that colour"
                    raise SatgramError(cause, lines[axis][index][0] if lines else None)

    def clue(self, line: str) -> Clue | None:
        """Parse a line as a clue in any of the colour dialects, or as None if it is hidden."""
        if not line.strip(PADDING + "0123456789") and line.strip(PADDING) and self.black() == 1:
            return plain_clue(line)
        if is_hidden_clue(line):
            return None
        words = words_of(line)
        if self.named:
            return clue_from(self._named_blocks(words))
        if words and all(re.fullmatch(LETTER_FIRST, word) for word in words):
            return clue_from(self._coloured_block(word[1:], word[0]) for word in words)
        return clue_from(map(self._block_in, words))

    def _block(self, word: str) -> Block | None:
        """Parse a word such as 2, 2r or ? into a block, or into None if it is 0."""
        if not (match := re.fullmatch(r"([0-9]+|\?)([A-Za-z]?)", word)):
            raise SatgramError(f"{quoted(word)} is not a block, such as 2, 2r, or ? for any length")
        length, letter = match.groups()
        if not letter:
            return block_of(length, self.black())
        if letter.isupper() and not self.declared(letter):
            raise SatgramError(f"the colour of {quoted(word)} is not declared")
        return self._coloured_block(length, letter)

    def _coloured_block(self, length: str, letter: str) -> Block | None:
        """Return the block with this length and letter, and declare the letter if it is new."""
        if not length.strip("0"):
            cause = f"the block in colour {letter} has no length"
            raise SatgramError(f"{cause}: write ?{letter} for a blot")
        if not (colour := self.declared(letter)):
            self._undeclared.add(colour := self.declare(letter, letter))
        return block_of(length, colour)

    def _named_blocks(self, words: list[str]) -> Iterator[Block | None]:
        """Yield the blocks of a clue in Nonny's dialect, such as "red 2 1 blue 3"."""
        colour = self.black()
        for word in words:
            if _is_length(word):
                yield block_of(word, colour)
            elif named := self.declared(word):
                colour = named
            elif word.lower() == "black":
                colour = self.black()
            else:
                raise SatgramError(f"the colour {quoted(word)} is not declared")
        if words and not _is_length(words[-1]):
            raise SatgramError(f"no length follows the colour {quoted(words[-1])}")

    def goal(self, text: str, clues: AxisClues) -> bytes:
        """Turn the characters of a goal into the colours of its cells.

        An unknown character stands for the clues' only ink, or else for black.
        """
        used = summary_of((tuple(clues),)).colours
        by_symbol = {symbol: n for n, (symbol, _) in enumerate(self.swatches, 1)}
        colours = {"0": BLANK} if "." in by_symbol else {"0": BLANK, ".": BLANK}
        for char in sorted(set(text) - set(colours)):
            colour = by_symbol.get(char) or self.declared(char)
            colours[char] = colour or (min(used) if len(used) == 1 else self.black())
        return text.translate(str.maketrans(colours)).encode("latin-1")


def _is_length(word: str) -> bool:
    return word[0].isdigit() or word == BLOT_SIGN
