"""This module chooses the colours of a cover, from a few schemes or around a given ground."""

from typing import NamedTuple

from satgram.model.palette import BLACK, WHITE, channels, lightness

LIGHT_GROUND = 140  # A ground that is lighter than this gets dark lettering.
GOLD = "#ffd966"
LEAST_CONTRAST = 100  # Gold lettering must be this much lighter than its ground.


class ColourScheme(NamedTuple):
    """A ColourScheme holds the colours of a cover.

    The `tint` lies behind the clues, and the `ink` fills the cells of a puzzle in one ink.
    """

    ground: str
    pattern: str
    text: str
    accent: str
    ink: str
    tint: str


SCHEMES = tuple(
    ColourScheme(ground, pattern, WHITE, accent, ground, tint)
    for ground, pattern, accent, tint in (
        ("#14305a", "#1f4478", "#ffc933", "#d9e4f5"),
        ("#0b4f52", "#14686b", "#ffd166", "#d2ebe8"),
        ("#4a1c5c", "#632c79", "#ffb84d", "#e8daf0"),
        ("#8c1d2c", "#a52d3c", "#ffd98a", "#f7dcdc"),
        ("#1d4a2a", "#2b633a", "#f4dd5a", "#dcecd5"),
    )
)


def scheme_on(ground: str) -> ColourScheme:
    """Return a scheme in which all lettering can be read on this ground."""
    dark, tint = _mixed(ground, BLACK, 0.75), _mixed(ground, "#e0e0e0", 0.85)
    if lightness(ground) > LIGHT_GROUND:
        return ColourScheme(ground, _mixed(ground, BLACK, 0.12), dark, dark, dark, tint)
    accent = GOLD if lightness(GOLD) - lightness(ground) >= LEAST_CONTRAST else WHITE
    return ColourScheme(ground, _mixed(ground, WHITE, 0.1), WHITE, accent, ground, tint)


def _mixed(rgb: str, other: str, share: float) -> str:
    """Return a colour that is moved toward another by this share of the way."""
    pairs = zip(channels(rgb), channels(other), strict=True)
    return "#" + bytes(round(own + share * (its - own)) for own, its in pairs).hex()
