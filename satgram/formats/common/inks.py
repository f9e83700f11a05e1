"""Turning the colours of other programs' files into a palette, and back."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from satgram.formats.common.clues import AxisClues, puzzle_as_read
from satgram.formats.common.numbered import quoted
from satgram.model.clue import BLANK, Clues, shared_block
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
    """The inks of one puzzle, by the names that its file gives them."""

    def __init__(self) -> None:
        self.background = WHITE
        self.colours: dict[str, int] = {}
        self.swatches: list[Swatch] = []

    def declare(self, name: str, symbol: str, rgb: str | None = None) -> int:
        """Add an ink and return its colour. With no `rgb` it gets a look that no other has."""
        if name in self.colours:
            raise SatgramError(f"the colour {quoted(name)} is declared twice")
        # Unused inks do not count against the limit, as long as each colour fits in a cell.
        if len(self.swatches) + 1 == UNDECIDED:
            raise LimitError(f"the palette is over the limit of {MAX_INKS} inks")
        self.swatches.append(Swatch(symbol, rgb or self._spare_rgb(symbol)))
        self.colours[name] = len(self.swatches)
        return len(self.swatches)

    def declared(self, name: str) -> int | None:
        """The colour of this name, or else of one that differs only in case."""
        alike = (colour for key, colour in self.colours.items() if key.lower() == name.lower())
        return self.colours.get(name) or next(alike, None)

    @property
    def palette(self) -> Palette:
        return (Swatch(".", self.background), *self.swatches)

    def puzzle(self, rows: AxisClues, columns: AxisClues, goal: bytes | None = None) -> Puzzle:
        return self.puzzle_in((len(columns), len(rows)), (tuple(rows), tuple(columns)), goal)

    def puzzle_in(
        self, shape: Shape, clues: Clues, goal: bytes | None = None, kind: ClueKind | None = None
    ) -> Puzzle:
        """The puzzle, with only the inks that it uses and a safe symbol for each."""
        picture = None if goal is None else Picture(shape, goal, self.palette)
        return tidied(puzzle_as_read(shape, clues, self.palette, picture, kind))

    def puzzle_of_picture(self, shape: Shape, cells: bytes) -> Puzzle:
        return tidied(Puzzle.from_picture(Picture(shape, cells, self.palette)))

    def _spare_rgb(self, symbol: str) -> str:
        taken = {rgb for _, rgb in self.swatches}
        wishes = [_BY_INITIAL[symbol.lower()]] if symbol.lower() in _BY_INITIAL else []
        return next(rgb for rgb in chain(wishes, spare_hues()) if rgb not in taken)


def tidied(puzzle: Puzzle) -> Puzzle:
    """The puzzle without its unused inks, and with symbols that no player could mistake."""
    used = {block[1] for clues in puzzle.clues for clue in clues for block in clue or ()}
    if puzzle.clue_kind.has_caps:  # The caps are a set, whichever of them the picture uses.
        used.update(range(len(puzzle.palette)))
    for picture in filter(None, (puzzle.goal, puzzle.given)):
        used.update(picture.cells)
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
    clues = puzzle.clues if len(kept) == puzzle.inks else _recoloured(puzzle.clues, renumbered)
    goal, given = (
        picture and Picture(puzzle.shape, picture.cells.translate(renumbered), palette)
        for picture in (puzzle.goal, puzzle.given)
    )
    return replace(puzzle, clues=clues, palette=palette, goal=goal, given=given)


def _recoloured(clues: Clues, colours: Sequence[int]) -> Clues:
    return tuple(
        tuple(
            clue and tuple([shared_block(b.length, colours[b.colour]) for b in clue])
            for clue in axis
        )
        for axis in clues
    )


def distinct_symbols(wishes: Sequence[str], spares: Iterable[str]) -> list[str]:
    """Grant each wish that is neither empty nor a repeat; the others get spares."""
    unclaimed = (symbol for symbol in spares if symbol not in wishes)
    symbols: list[str] = []
    for wish in wishes:
        symbols.append(wish if wish and wish not in symbols else next(unclaimed))
    return symbols


def symbols_within(palette: Palette, allowed: str) -> list[str]:
    """A symbol for each ink in a format that takes only some: its own where possible."""
    wishes = [symbol if symbol in allowed else "" for symbol, _ in palette[1:]]
    return distinct_symbols(wishes, allowed)


def rgb_of(text: str) -> str:
    """#rrggbb for hex digits, with or without "#", or for the name of a colour on the web."""
    # Loading Pillow would add a third to the time of a small run.
    if re.fullmatch("#?[0-9a-fA-F]{6}", text):
        return "#" + text.removeprefix("#").lower()
    from PIL import ImageColor

    try:
        levels = ImageColor.getrgb(f"#{text}" if re.fullmatch("[0-9a-fA-F]{3}", text) else text)
        return "#" + bytes(levels[:3]).hex()
    except ValueError:
        raise SatgramError(f"{quoted(text)} is not a colour: write six hex digits") from None
