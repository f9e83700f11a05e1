"""Palettes for the puzzles that we make."""

from collections.abc import Sequence
from itertools import chain, islice

from satgram.model.palette import (
    BLACK_AND_WHITE,
    SPARE_SYMBOLS,
    WHITE,
    Palette,
    palette_from_map,
    spare_hues,
)

# From Okabe and Ito's set, which people with the common kinds of colour blindness can tell apart.
DISTINCT = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#000000", "#cc79a7", "#56b4e9", "#f0e442")


def palette_of(inks: Sequence[str], background: str = WHITE) -> Palette:
    return palette_from_map({".": background} | dict(zip(SPARE_SYMBOLS, inks, strict=False)))


def default_palette(inks: int) -> Palette:
    if inks == 1:
        return BLACK_AND_WHITE
    return palette_of(list(islice(chain(DISTINCT, spare_hues()), inks)))
