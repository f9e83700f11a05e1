r"""This module reads and writes the palette of a .g file, and its blocks: 3, 3r or /3r\."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from string import ascii_letters
from typing import NamedTuple

from satgram.clue_lists import KnownBlocks
from satgram.formats.common.clues import (
    ClueParser,
    block_of,
    clue_from,
    is_hidden_clue,
    known_words,
    words_of,
)
from satgram.formats.common.inks import Inks, symbols_within
from satgram.formats.common.numbered import quoted
from satgram.formats.olsak.x11 import x11_rgb
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import BLANK, Block, CappedBlock, Clue
from satgram.model.errors import SatgramError
from satgram.model.glued import capped, caps_along, checked_block
from satgram.model.kinds import Kind
from satgram.model.palette import WHITE, Palette, halves_of, ink_sign, triangles_in
from satgram.model.puzzle import Puzzle

_KEYS = ascii_letters + "@%&*+=~^$!_|"
_BEGINS, _ENDS = "<", ">"
_OUTSIDE_KEY = "6"  # This key stands for the colour around a triddler.


class OlsakInks(Inks):
    """An OlsakInks collects the palette of a .g file, and parses the clues that use it.

    A cap is named by its key and its marks, as in "/ <<", because two caps may share a key.
    """

    def __init__(self, is_triddler: bool) -> None:
        super().__init__()
        self.is_triddler = is_triddler
        self.caps: dict[tuple[int, str, str], int] = {}  # An axis, a mark and a key give a cap.

    def add(self, key: str, symbol: str, value: str, comment: str) -> None:
        """Add the background, ink or cap that one line of the palette declares."""
        marks = next((word for word in comment.split()[:2] if not word.strip("<>")), "")
        rgb = _rgb(value)
        if key == "0":
            self.background = rgb or WHITE
            if halves_of(self.background):
                raise SatgramError("the background cannot be a triangle")
        elif key == _OUTSIDE_KEY and self.is_triddler:
            return
        elif key.isdigit() and key != "1":
            raise SatgramError(f"the colour key {key} cannot be told from a block's length")
        elif len(marks) == 2:
            colour = self.declare(f"{key} {marks}", symbol, rgb)
            for axis, mark in enumerate(marks):
                if self.caps.setdefault((axis, mark, key), colour) != colour:
                    raise SatgramError(f"two caps are both {quoted(key)} at one end of a block")
        elif len(marks) == 1:
            raise SatgramError("a cap needs two of < and >: one for rows, and one for columns")
        else:
            self.declare(key, symbol, rgb)

    def check_caps(self) -> None:
        """Refuse a palette in which a cap's marks < and > disagree with its shape.

        The model tells from the shape alone which end a cap belongs to. A key that is both a colour
        and a cap is refused too.
        """
        for axis in (0, 1) if self.caps else ():
            for mark, by_shape in zip(
                (_BEGINS, _ENDS), caps_along(axis, self.palette), strict=True
            ):
                marked = {ink for role, ink in self.caps.items() if role[:2] == (axis, mark)}
                for ink in sorted(marked ^ by_shape):
                    raise SatgramError(
                        f"the colour {quoted([*self.colours][ink - 1])} does not look like its "
                        "marks: a cap is half background, and its inked half faces its block"
                    )
        for _, _, key in self.caps:
            if key in self.colours:
                raise SatgramError(f"{quoted(key)} is both a colour and a cap")

    def parser(self, axis: int) -> ClueParser:
        """Return the parser for the clues along an axis."""
        parse = partial(self.clue, axis=axis)
        if self._has_punctuation_for_keys():
            return ClueParser(parse)
        if self.caps:
            return ClueParser(parse, _known_capped(self._capped_words(axis)))
        suffixes = (("" if key == "1" else key, colour) for key, colour in self.colours.items())
        return ClueParser(parse, known_words(*suffixes))

    def _has_punctuation_for_keys(self) -> bool:
        """Tell whether a key is a sign that would otherwise divide or enclose a clue's words."""
        has_such_a_cap = any(key in ',;[]()"' for _, _, key in self.caps)
        return has_such_a_cap or "," in self.colours or ";" in self.colours

    def clue(self, line: str, axis: int) -> Clue | None:
        """Parse a line of a .g file as a clue along this axis, or as None if it is hidden."""
        if is_hidden_clue(line) and "*" not in self.colours:
            return None
        words = line.split() if self._has_punctuation_for_keys() else words_of(line.strip())
        if words == ["0"]:
            return ()
        if self.caps:
            return tuple(map(self._capped_words(axis).block, words))
        return clue_from(map(self._block, words))

    def _block(self, word: str) -> Block | None:
        has_key = len(word) > 1 and not word[-1].isdigit()
        length, key = (word[:-1], word[-1]) if has_key else (word, "1")
        if not block_of(length, 1):
            raise SatgramError(f"{quoted(word)} has no length: write ? for a blot")
        return block_of(length, _colour(self.colours, key, word))

    def _capped_words(self, axis: int) -> "_CappedWords":
        return _CappedWords(axis, self.palette, (*self.colours.items(),), (*self.caps.items(),))


class _CappedWords(NamedTuple):
    """A _CappedWords holds all that decides the block for a word such as /3r\\ along one axis."""

    axis: int
    palette: Palette
    colours: tuple[tuple[str, int], ...]
    caps: tuple[tuple[tuple[int, str, str], int], ...]

    def block(self, word: str) -> CappedBlock:
        caps = dict(self.caps)
        start = caps.get((self.axis, _BEGINS, word[0]), BLANK)
        end = caps.get((self.axis, _ENDS, word[-1]), BLANK)
        between_caps = word[bool(start) : -1 if end else None]
        if not (body := re.fullmatch(r"([0-9]{1,9})(\D?)", between_caps)):
            raise SatgramError(f"{quoted(word)} is not a length between the palette's caps")
        block = CappedBlock(int(body[1]), BLANK, start, end)
        if block.body > 0:
            block = block._replace(colour=_colour(dict(self.colours), body[2] or "1", word))
        return checked_block(block, self.palette, self.axis, f"this {AXIS_NAMES[self.axis]}")


@lru_cache(maxsize=16)
def _known_capped(words: _CappedWords) -> KnownBlocks:
    return KnownBlocks(words.block)


def _colour(colours: dict[str, int], key: str, word: str) -> int:
    """Return the colour with this key, or refuse the `word` of a clue that uses it."""
    if key not in colours:
        raise SatgramError(f"the palette has no colour {quoted(key)}, which {quoted(word)} needs")
    return colours[key]


class InkKeys:
    """An InkKeys gives each ink of a palette a key, and writes a .g file's lines with them."""

    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self.keys = ["", *symbols_within(palette, _KEYS)]
        self.comments = ["white", *(f"ink{ink}" for ink in range(1, len(palette)))]

    def declarations(self) -> Iterator[str]:
        """Yield the palette's lines. Each has three fields, as the solver nonogrid needs."""
        for key, (symbol, rgb), comment in zip(self.keys, self.palette, self.comments, strict=True):
            yield f"   {key or 0}:{symbol}  {rgb}  {comment}"

    def line(self, clue: Clue) -> str:
        return " ".join([f"{block.length}{self.keys[block.colour]}" for block in clue])


class CapKeys(InkKeys):
    """A CapKeys writes a .g file with glued triangles, whose caps stand at the ends of blocks."""

    def __init__(self, palette: Palette) -> None:
        super().__init__(palette)
        for ink, shape in triangles_in(palette).items():
            if ink_sign(palette, ink) == shape:  # No other cap has this shape.
                self.keys[ink] = "/" if shape in "◢◤" else "\\"
            begins = (ink in caps_along(axis, palette)[0] for axis in (0, 1))
            self.comments[ink] = "".join(_BEGINS if is_start else _ENDS for is_start in begins)

    def line(self, clue: Clue) -> str:
        return " ".join(
            f"{self.keys[start]}{length}{self.keys[colour]}{self.keys[end]}"
            for length, colour, start, end in capped(clue)
        )


_KEYS_BY_KIND: dict[Kind | None, type[InkKeys]] = {Kind.GLUED: CapKeys}


def keys_for(puzzle: Puzzle) -> InkKeys:
    """Return the object that writes the palette and the clues of a puzzle in a .g file."""
    return _KEYS_BY_KIND.get(puzzle.clue_kind.kind, InkKeys)(puzzle.palette)


def _rgb(value: str) -> str | None:
    """Return the rgb of a colour or a triangle in a .g palette, or None for an unknown name.

    A triangle is refused unless both its colours are known.
    """
    if not (parts := re.fullmatch(r"(.*)([/\\])(.*)", value)):
        return x11_rgb(value)
    left, right = x11_rgb(parts[1]), x11_rgb(parts[3])
    if not left or not right:
        raise SatgramError(f"{quoted(value)} is a triangle, but not of two known colours")
    return left + parts[2] + right
