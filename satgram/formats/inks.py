"""Turning the colours of other programs' files into a palette, and back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from satgram.formats.lines import quoted
from satgram.model.clue import BLANK, Clue, shared_block
from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_INKS, check_inks
from satgram.model.palette import BLACK, SPARE_SYMBOLS, WHITE, Palette, Swatch, is_ink_symbol
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle

_HEX_DIGITS = frozenset("0123456789abcdef")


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
        self.swatches.append(Swatch(symbol, rgb or self._spare_rgb()))
        self.colours[name] = len(self.swatches)
        return len(self.swatches)

    def puzzle(
        self, rows: Sequence[Clue], columns: Sequence[Clue], goal: bytes | None = None
    ) -> Puzzle:
        """The puzzle, with only the inks that it uses and a safe symbol for each."""
        shape = (len(columns), len(rows))
        palette = (Swatch(".", self.background), *self.swatches)
        picture = None if goal is None else Picture(shape, goal, palette)
        return tidied(Puzzle(shape, (tuple(rows), tuple(columns)), palette, goal=picture))

    def _spare_rgb(self) -> str:
        from colorsys import hsv_to_rgb

        taken = {rgb for _, rgb in self.swatches}
        # Steps of the golden ratio keep each new hue far from the earlier ones.
        looks = (hsv_to_rgb(n * 0.618034 % 1, 0.85, 0.8 - n % 3 * 0.15) for n in range(1000))
        spares = ("#" + bytes(round(255 * part) for part in look).hex() for look in looks)
        return next(rgb for rgb in spares if rgb not in taken)


def tidied(puzzle: Puzzle) -> Puzzle:
    """The puzzle without its unused inks, and with symbols that no player could mistake."""
    used = {colour for clues in puzzle.clues for clue in clues for _, colour in clue or ()}
    for picture in filter(None, (puzzle.goal, puzzle.given)):
        used.update(picture.cells)
    kept = sorted(used - {BLANK, UNDECIDED})
    check_inks(len(kept))
    inks = [puzzle.palette[colour] for colour in kept] or [Swatch("#", BLACK)]
    own = [symbol if _is_safe(symbol) else "" for symbol, _ in inks]
    symbols = distinct_symbols(own, SPARE_SYMBOLS) if len(inks) > 1 else ["#"]
    palette = (puzzle.palette[0], *map(Swatch, symbols, (rgb for _, rgb in inks)))
    if palette == puzzle.palette:
        return puzzle
    renumbered = bytearray(range(256))
    for new, old in enumerate(kept, 1):
        renumbered[old] = new
    clues = tuple(
        tuple(
            clue and tuple([shared_block(length, renumbered[colour]) for length, colour in clue])
            for clue in axis
        )
        for axis in puzzle.clues
    )
    goal, given = (
        picture and Picture(puzzle.shape, picture.cells.translate(renumbered), palette)
        for picture in (puzzle.goal, puzzle.given)
    )
    return replace(puzzle, clues=clues, palette=palette, goal=goal, given=given)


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


def rgb_of(text: str) -> str | None:
    """#rrggbb for three or six hex digits, with or without "#", or for a colour's name."""
    digits = text.lower().removeprefix("#")
    if len(digits) in (3, 6) and _HEX_DIGITS.issuperset(digits):
        return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
    if not (text.isascii() and text.isalpha()):
        return None
    if digits in ("black", "white"):
        return BLACK if digits == "black" else WHITE
    from PIL import ImageColor

    try:
        return "#" + bytes(ImageColor.getrgb(text)[:3]).hex()
    except ValueError:
        return None


def required_rgb(text: str) -> str:
    if rgb := rgb_of(text):
        return rgb
    raise SatgramError(f"{quoted(text)} is not a colour: write six hex digits")


def _is_safe(symbol: str) -> bool:
    # Players write x for a blank cell, and a digit would run into its block's length.
    return is_ink_symbol(symbol) and symbol not in "xX0123456789"
