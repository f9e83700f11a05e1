"""This module turns the colours of other programs' files into a palette, and back."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain

from satgram.clue_lists import KnownBlocks, kind_of_blocks, summary_of
from satgram.formats.common.clues import AxisClues
from satgram.formats.common.numbered import quoted
from satgram.model.clue import BLANK, Block, Clue, ClueNumber, Clues, shared_block
from satgram.model.clue_kind import ClueKind
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_INKS, check_inks
from satgram.model.palette import BLACK, SPARE_SYMBOLS, WHITE, Palette, Swatch, spare_hues
from satgram.model.picture import UNDECIDED, Picture, Shape
from satgram.model.puzzle import Puzzle

_BY_INITIAL = {"r": "#cc0000", "g": "#008000", "b": "#0000cc", "y": "#e6b800", "#": BLACK}
# Players write x for a blank cell, and a digit would run into its block's length.
_SAFE_SYMBOLS = set(map(chr, range(33, 127))) - set(".?xX0123456789")


class Inks:
    """An Inks collects the inks of one puzzle by the names that its file gives them."""

    def __init__(self) -> None:
        self.background = WHITE
        self.colours: dict[str, int] = {}
        self.swatches: list[Swatch] = []

    def declare(self, name: str, symbol: str, rgb: str | None = None) -> int:
        """Add a named ink, and return its colour's number.

        An ink with no `rgb` gets one that no other ink has.
        """
        if name in self.colours:
            raise SatgramError(f"the colour {quoted(name)} is declared twice")
        # Unused inks do not count against the limit, as long as each colour fits in a cell.
        if len(self.swatches) + 1 == UNDECIDED:
            raise LimitError(f"the palette is over the limit of {MAX_INKS} inks")
        self.swatches.append(Swatch(symbol, rgb or self._spare_rgb(symbol)))
        self.colours[name] = len(self.swatches)
        return len(self.swatches)

    def declared(self, name: str) -> int | None:
        """Return the colour with this name, or with one that differs only in case, or None."""
        alike = (colour for key, colour in self.colours.items() if key.lower() == name.lower())
        return self.colours.get(name) or next(alike, None)

    @property
    def palette(self) -> Palette:
        return (Swatch(".", self.background), *self.swatches)

    def puzzle(self, rows: AxisClues, columns: AxisClues, goal: bytes | None = None) -> Puzzle:
        """Build a flat puzzle in these inks from its rows, its columns and any goal."""
        return self.puzzle_in((len(columns), len(rows)), (tuple(rows), tuple(columns)), goal)

    def puzzle_in(
        self, shape: Shape, clues: Clues, goal: bytes | None = None, kind: ClueKind | None = None
    ) -> Puzzle:
        """Build a puzzle of any shape, with only the inks that it uses and safe symbols.

        Unless the file named a `kind` of clue, the blocks show whether the puzzle has blots.
        """
        picture = None if goal is None else Picture(shape, goal, self.palette)
        kind = kind or kind_of_blocks(clues)
        return tidied(Puzzle(shape, clues, self.palette, goal=picture, clue_kind=kind))

    def puzzle_of_picture(self, shape: Shape, cells: bytes) -> Puzzle:
        """Build the puzzle whose goal has these cells, with only the inks that it uses."""
        return tidied(Puzzle.from_picture(Picture(shape, cells, self.palette)))

    def _spare_rgb(self, symbol: str) -> str:
        """Choose an unused colour for an ink, if possible the one that its letter suggests."""
        taken = {rgb for _, rgb in self.swatches}
        wishes = [_BY_INITIAL[symbol.lower()]] if symbol.lower() in _BY_INITIAL else []
        return next(rgb for rgb in chain(wishes, spare_hues()) if rgb not in taken)


def tidied(puzzle: Puzzle) -> Puzzle:
    """Return a puzzle without its unused inks, and with symbols that no player could mistake."""
    used = summary_of(puzzle.clues).colours
    if puzzle.clue_kind.has_caps:  # The caps are a set, whichever of them the picture uses.
        used.update(range(len(puzzle.palette)))
    for picture in filter(None, (puzzle.goal, puzzle.given)):
        used.update(colour for colour in range(len(puzzle.palette)) if colour in picture.cells)
    kept = sorted(used - {BLANK, UNDECIDED})
    check_inks(len(kept))
    inks = [puzzle.palette[colour] for colour in kept] or [Swatch("#", BLACK)]
    own = [symbol if symbol in _SAFE_SYMBOLS else "" for symbol, _ in inks]
    symbols = distinct_symbols(own, SPARE_SYMBOLS) if len(inks) > 1 else ["#"]
    palette = (puzzle.palette[0], *map(Swatch, symbols, (rgb for _, rgb in inks)))
    if palette == puzzle.palette:
        return puzzle
    renumbered = bytearray(range(256))
    for new, old in enumerate(kept, 1):
        renumbered[old] = new
    keeps_numbers = all(renumbered[colour] == colour for colour in kept)
    clues = puzzle.clues if keeps_numbers else _recoloured(puzzle.clues, bytes(renumbered))
    goal, given = (
        picture and Picture(puzzle.shape, picture.cells.translate(renumbered), palette)
        for picture in (puzzle.goal, puzzle.given)
    )
    return replace(puzzle, clues=clues, palette=palette, goal=goal, given=given)


def _recoloured(clues: Clues, colours: bytes) -> Clues:
    """Return the clues with each block's colour replaced by its entry in `colours`."""

    def clue_at(axis: AxisClues, index: int) -> Clue | None:
        clue = axis[index]
        return clue and tuple([_recoloured_block(colours, block) for block in clue])

    return tuple(
        _known_recoloured(colours).in_lists(axis, partial(clue_at, axis)) for axis in clues
    )


@lru_cache(maxsize=16)
def _known_recoloured(colours: bytes) -> KnownBlocks:
    return KnownBlocks(partial(_recoloured_block, colours))


def _recoloured_block(colours: bytes, block: ClueNumber) -> Block:
    return shared_block(block.length, colours[block.colour])


def distinct_symbols(wishes: Sequence[str], spares: Iterable[str]) -> list[str]:
    """Give each ink the symbol that it wishes for, or a spare if its wish is empty or taken."""
    unclaimed = (symbol for symbol in spares if symbol not in wishes)
    symbols: list[str] = []
    for wish in wishes:
        symbols.append(wish if wish and wish not in symbols else next(unclaimed))
    return symbols


def symbols_within(palette: Palette, allowed: str) -> list[str]:
    """Return a distinct `allowed` symbol for each ink of a palette, its own where possible."""
    wishes = [symbol if symbol in allowed else "" for symbol, _ in palette[1:]]
    return distinct_symbols(wishes, allowed)


def rgb_of(text: str) -> str:
    """Return #rrggbb for hex digits, with or without "#", or for the name of a web colour."""
    # Loading Pillow would add a third to the time of a small run.
    if re.fullmatch("#?[0-9a-fA-F]{6}", text):
        return "#" + text.removeprefix("#").lower()
    from PIL import ImageColor

    try:
        levels = ImageColor.getrgb(f"#{text}" if re.fullmatch("[0-9a-fA-F]{3}", text) else text)
        return "#" + bytes(levels[:3]).hex()
    except ValueError:
        raise SatgramError(f"{quoted(text)} is not a colour: write six hex digits") from None
