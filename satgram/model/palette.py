"""This module defines the palette, which says how each colour is written and shown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count, islice
from typing import NamedTuple

from satgram.model.errors import SatgramError
from satgram.model.limits import check_inks

WHITE = "#ffffff"
BLACK = "#000000"
_RGB = "#[0-9a-fA-F]{6}"
_INK = rf"{_RGB}(?:[/\\]{_RGB})?"

# Inks that come without a symbol get these. There is no x, which players use for blank.
SPARE_SYMBOLS = "abcdefghijklmnopqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWYZ@%&*+=~^$!<>()#"
# These are from Okabe and Ito's set, which most people with colour blindness can tell apart.
DISTINCT = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#000000", "#cc79a7", "#56b4e9", "#f0e442")


class Halves(NamedTuple):
    """A Halves holds the two colours of a split cell, and the `diagonal` between."""

    left: str
    diagonal: str
    right: str

    @property
    def rgb(self) -> str:
        """Write the two colours with the diagonal between them, as a palette does."""
        return "".join(self)


class Swatch(NamedTuple):
    """A Swatch is one colour: its `symbol` in a text picture, and its `rgb` as lower-case #rrggbb.

    A split cell's `rgb` is two of those, the left one first, with the diagonal between them.
    """

    symbol: str
    rgb: str

    @property
    def halves(self) -> Halves | None:
        """Return the two triangles of an ink that splits its cell, or None for a whole ink."""
        return halves_of(self.rgb)


# A palette is indexed by colour, so the background comes first. Its symbol is ".".
Palette = tuple[Swatch, ...]

BLACK_AND_WHITE: Palette = (Swatch(".", WHITE), Swatch("#", BLACK))


def is_ink_symbol(symbol: str) -> bool:
    return len(symbol) == 1 and "!" <= symbol <= "~" and symbol not in ".?"


def palette_from_map(colours: Mapping[str, str]) -> Palette:
    """Build a palette from {symbol: "#rrggbb"}. The key "." sets the background."""
    if not colours:
        return BLACK_AND_WHITE
    for symbol, rgb in colours.items():
        if symbol != "." and not is_ink_symbol(symbol):
            raise SatgramError(f"{symbol!r} cannot be an ink's symbol: use one ASCII character")
        if not isinstance(rgb, str) or not re.fullmatch(_RGB if symbol == "." else _INK, rgb):
            raise SatgramError(f"the colour of {symbol!r} is {rgb!r}, not of the form #rrggbb")
    inks = [Swatch(symbol, rgb.lower()) for symbol, rgb in colours.items() if symbol != "."]
    check_inks(len(inks))
    return (Swatch(".", colours.get(".", WHITE).lower()), *(inks or BLACK_AND_WHITE[1:]))


def palette_of(inks: Sequence[str], background: str = WHITE) -> Palette:
    return palette_from_map({".": background} | dict(zip(SPARE_SYMBOLS, inks, strict=False)))


def default_palette(inks: int) -> Palette:
    if inks == 1:
        return BLACK_AND_WHITE
    return palette_of(list(islice(chain(DISTINCT, spare_hues()), inks)))


def palette_to_map(palette: Palette) -> dict[str, str]:
    """Turn a palette into {symbol: "#rrggbb"}, leaving out a white background."""
    return dict(palette[1:] if palette[0].rgb == WHITE else palette)


@lru_cache(maxsize=256)
def halves_of(rgb: str) -> Halves | None:
    """Parse the colour of a split cell, such as "#ffffff/#000000". A whole cell's gives None."""
    match = re.fullmatch(r"(.+)([/\\])(.+)", rgb)
    return Halves(*match.groups()) if match else None


def whole_colours(palette: Palette) -> list[int]:
    """Return the background and the inks that fill a whole cell."""
    return [colour for colour, swatch in enumerate(palette) if not swatch.halves]


@lru_cache(maxsize=64)
def triangles_in(palette: Palette) -> Mapping[int, str]:
    """Map each ink that is a triangle on the background to its shape, such as ◢."""
    found = {}
    for colour, swatch in enumerate(palette):
        if swatch.halves:
            left, diagonal, right = swatch.halves
            if (left == palette[0].rgb) != (right == palette[0].rgb):
                on_the_left, on_the_right = "◤◢" if diagonal == "/" else "◣◥"
                found[colour] = on_the_right if left == palette[0].rgb else on_the_left
    return found


def body_inks(palette: Palette) -> list[int]:
    """Return the inks of a palette that are not a triangle on the background."""
    return [ink for ink in range(1, len(palette)) if ink not in triangles_in(palette)]


def ink_sign(palette: Palette, colour: int) -> str:
    """Return the sign by which text shows an ink: its symbol, or a triangle's shape.

    Where that shape comes in several inks, the sign is both.
    """
    shapes = triangles_in(palette)
    shape = shapes.get(colour, "")
    return shape if list(shapes.values()).count(shape) == 1 else shape + palette[colour].symbol


def channels(rgb: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(rgb[1:])
    return red, green, blue


def lightness(rgb: str) -> float:
    """Return how light a colour is, from 0 to 255, as the eye weighs red, green and blue."""
    red, green, blue = channels(rgb)
    return (299 * red + 587 * green + 114 * blue) / 1000


def contrasting(rgb: str) -> str:
    """Return black or white, whichever is easier to read on this colour."""
    return BLACK if lightness(rgb) > 128 else WHITE


def spare_hues() -> Iterator[str]:
    """Yield colours for inks that come without one. The golden ratio keeps the hues apart."""
    from colorsys import hsv_to_rgb

    for number in count():
        levels = hsv_to_rgb(number * 0.618 % 1, 0.8, 0.5 + 0.2 * (number % 3))
        yield "#" + bytes(round(255 * level) for level in levels).hex()
