"""Palettes for the puzzles that we make."""

from collections.abc import Sequence
from colorsys import hsv_to_rgb

from satgram.model.palette import BLACK_AND_WHITE, SPARE_SYMBOLS, WHITE, Palette, palette_from_map

# From Okabe and Ito's set, which people with the common kinds of colour blindness can tell apart.
DISTINCT = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#000000", "#cc79a7", "#56b4e9", "#f0e442")


def palette_of(inks: Sequence[str], background: str = WHITE) -> Palette:
    return palette_from_map({".": background} | dict(zip(SPARE_SYMBOLS, inks, strict=False)))


def default_palette(inks: int) -> Palette:
    if inks == 1:
        return BLACK_AND_WHITE
    # Steps of the golden ratio keep any number of hues apart.
    further = (hsv_to_rgb(n * 0.618 % 1, 0.8, 0.5 + 0.2 * (n % 3)) for n in range(inks))
    more = [f"#{bytes(round(255 * level) for level in rgb).hex()}" for rgb in further]
    return palette_of([*DISTINCT, *more][:inks])
