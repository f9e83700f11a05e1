"""The two colour dialects of .non files.

nonogram-db puts a letter after a length ("2r"). Nonny puts a name before it ("red 2"), which
holds to the end of the line or the next name.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from satgram.formats.clues import PADDING, block_of, clue_from, plain_clue, words_of
from satgram.formats.inks import Inks, rgb_of
from satgram.formats.numbered import quoted
from satgram.model.blots import BLOT_SIGN
from satgram.model.clue import BLANK, Block, Clue
from satgram.model.errors import SatgramError
from satgram.model.palette import BLACK


class NonColours(Inks):
    """Reads clues and goals in whichever dialect the `color` lines use."""

    def __init__(self) -> None:
        super().__init__()
        self.named = False
        self._block_in = cache(self._block)  # The same few words make up every clue.

    def add(self, value: str) -> None:
        words = value.split()
        if len(words) < 2:
            raise SatgramError("a colour is declared as in: color r #cc0000")
        name, rgb, *symbol = words
        self.named |= len(name) > 1 or (bool(symbol) and not rgb.startswith("#"))
        self.declare(name, symbol[0] if symbol and self.named else name[0], rgb_of(rgb))

    def is_clue(self, line: str) -> bool:
        """Does it open with a length or a colour's name, as one of Nonny's clues does?"""
        word = re.split(r"[\s,;]", line.lower(), maxsplit=1)[0]
        return self.named and (
            word.isdigit() or word in (BLOT_SIGN, "black") or bool(self.declared(word))
        )

    def black(self) -> int:
        """The ink of a bare number."""
        if "black" in self.colours:
            return self.colours["black"]
        blacks = (n for n, (_, rgb) in enumerate(self.swatches, 1) if rgb == BLACK)
        return next(blacks, 0) or self.declare("black", "#", BLACK)

    def clue(self, line: str) -> Clue:
        if not line.strip(PADDING + "0123456789") and line.strip(PADDING) and self.black() == 1:
            return plain_clue(line)
        words = words_of(line)
        return clue_from(self._named_blocks(words) if self.named else map(self._block_in, words))

    def _block(self, word: str) -> Block | None:
        # The specification has readers ignore other characters after a block.
        if not (match := re.fullmatch(r"([0-9]+|\?(?!.*\?))([A-Za-z]?)\W*", word)):
            raise SatgramError(f"{quoted(word)} is not a block, such as 2 or 2r")
        length, letter = match.groups()
        if not letter:
            return block_of(length, self.black())
        if not length.strip("0"):
            raise SatgramError(f"{quoted(word)} has no length: write ?{letter} for a blot")
        if letter.isupper() and not self.declared(letter):
            raise SatgramError(f"the colour of {quoted(word)} is not declared")
        return block_of(length, self.declared(letter) or self.declare(letter, letter))

    def _named_blocks(self, words: list[str]) -> Iterator[Block | None]:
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

    def goal(self, text: str, clues: Sequence[Clue]) -> bytes:
        used = {colour for clue in clues for _, colour in clue}
        by_symbol = {symbol: n for n, (symbol, _) in enumerate(self.swatches, 1)}
        colours = {"0": BLANK} if "." in by_symbol else {"0": BLANK, ".": BLANK}
        for char in sorted(set(text) - set(colours)):
            colour = by_symbol.get(char) or self.declared(char)
            colours[char] = colour or (min(used) if len(used) == 1 else self.black())
        return bytes(map(colours.__getitem__, text))


def _is_length(word: str) -> bool:
    return word[0].isdigit() or word == BLOT_SIGN
