r"""The palette of a .g file, and the blocks that use it: 3, 3r, or with caps /3r\."""

import re
from collections.abc import Iterator
from string import ascii_letters

from satgram.formats.common.clues import block_of, clue_from, is_hidden_clue, words_of
from satgram.formats.common.inks import Inks, symbols_within
from satgram.formats.common.numbered import quoted
from satgram.formats.olsak.x11 import x11_rgb
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import BLANK, Block, CappedBlock, Clue
from satgram.model.errors import SatgramError
from satgram.model.glued import capped, caps_along, checked_block
from satgram.model.palette import WHITE, halves_of, ink_sign, triangles_in
from satgram.model.puzzle import Puzzle

_KEYS = ascii_letters + "@%&*+=~^$!_|"
_BEGINS, _ENDS = "<", ">"
_OUTSIDE_KEY = "6"  # the colour around a triddler


class OlsakInks(Inks):
    """A cap's name is its key and its marks, as in "/ <<": two caps may share a key."""

    def __init__(self, is_triddler: bool) -> None:
        super().__init__()
        self.is_triddler = is_triddler
        self.caps: dict[tuple[int, str, str], int] = {}  # by axis, mark and key

    def add(self, key: str, symbol: str, look: str, comment: str) -> None:
        marks = next((word for word in comment.split()[:2] if not word.strip("<>")), "")
        rgb = _rgb(look)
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
        """The model tells a cap from its look, so the marks must say the same."""
        for axis in (0, 1) if self.caps else ():
            for mark, by_look in zip((_BEGINS, _ENDS), caps_along(axis, self.palette), strict=True):
                marked = {ink for role, ink in self.caps.items() if role[:2] == (axis, mark)}
                for ink in sorted(marked ^ by_look):
                    raise SatgramError(
                        f"the colour {quoted([*self.colours][ink - 1])} does not look like its "
                        "marks: a cap is half background, and its inked half faces its block"
                    )
        for _, _, key in self.caps:
            if key in self.colours:
                raise SatgramError(f"{quoted(key)} is both a colour and a cap")

    def clue(self, line: str, axis: int) -> Clue | None:
        if is_hidden_clue(line) and "*" not in self.colours:
            return None
        separators_are_keys = "," in self.colours or ";" in self.colours
        words = line.split() if separators_are_keys else words_of(line.strip())
        if words == ["0"]:
            return ()
        if self.caps:
            return tuple(self._capped_block(word, axis) for word in words)
        return clue_from(map(self._block, words))

    def _block(self, word: str) -> Block | None:
        has_key = len(word) > 1 and not word[-1].isdigit()
        length, key = (word[:-1], word[-1]) if has_key else (word, "1")
        if not block_of(length, 1):
            raise SatgramError(f"{quoted(word)} has no length: write ? for a blot")
        return block_of(length, self._colour(key, word))

    def _capped_block(self, word: str, axis: int) -> CappedBlock:
        start = self.caps.get((axis, _BEGINS, word[0]), BLANK)
        end = self.caps.get((axis, _ENDS, word[-1]), BLANK)
        if not (
            body := re.fullmatch(r"([0-9]{1,9})(\D?)", word[bool(start) : -1 if end else None])
        ):
            raise SatgramError(f"{quoted(word)} is not a length between the palette's caps")
        block = CappedBlock(int(body[1]), BLANK, start, end)
        if block.body > 0:
            block = block._replace(colour=self._colour(body[2] or "1", word))
        return checked_block(block, self.palette, axis, f"this {AXIS_NAMES[axis]}")

    def _colour(self, key: str, word: str) -> int:
        if key not in self.colours:
            raise SatgramError(
                f"the palette has no colour {quoted(key)}, which {quoted(word)} needs"
            )
        return self.colours[key]


class Keys:
    """How one puzzle's inks are written."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.palette = puzzle.palette
        self.caps = triangles_in(self.palette) if puzzle.clue_kind.has_caps else {}
        self.keys = ["", *symbols_within(self.palette, _KEYS)]
        for ink, shape in self.caps.items():
            if ink_sign(self.palette, ink) == shape:  # the only cap of its shape
                self.keys[ink] = "/" if shape in "◢◤" else "\\"

    def declarations(self) -> Iterator[str]:
        """nonogrid needs three fields to a colour."""
        for ink, (key, (symbol, look)) in enumerate(zip(self.keys, self.palette, strict=True)):
            comment = f"ink{ink}" if ink else "white"
            if ink in self.caps:
                begins = (ink in caps_along(axis, self.palette)[0] for axis in (0, 1))
                comment = "".join(_BEGINS if is_start else _ENDS for is_start in begins)
            yield f"   {key or 0}:{symbol}  {look}  {comment}"

    def line(self, clue: Clue) -> str:
        keys = self.keys
        if not self.caps:
            return " ".join([f"{block.length}{keys[block.colour]}" for block in clue])
        return " ".join(
            f"{keys[start]}{length}{keys[colour]}{keys[end]}"
            for length, colour, start, end in capped(clue)
        )


def _rgb(look: str) -> str | None:
    """None for an unknown name. A triangle needs both its colours."""
    if not (parts := re.fullmatch(r"(.*)([/\\])(.*)", look)):
        return x11_rgb(look)
    left, right = x11_rgb(parts[1]), x11_rgb(parts[3])
    if not left or not right:
        raise SatgramError(f"{quoted(look)} is a triangle, but not of two known colours")
    return left + parts[2] + right
