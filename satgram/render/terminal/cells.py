"""This module writes one cell of a picture as text."""

from satgram.model.clue import BLANK
from satgram.model.palette import Palette
from satgram.model.picture import UNDECIDED
from satgram.render.split_inks import SplitInk, split_ink
from satgram.render.terminal.style import (
    ACCENT,
    UNPAINTED,
    TextStyle,
    accent,
    has_one_colour,
    in_colours,
    on_ink,
    paint,
    shows_inks,
)

SQUARE_WIDTH = 2  # A character is about twice as tall as it is wide.
SPLIT_SQUARES = {"◢": "◢█", "◣": "█◣", "◤": "█◤", "◥": "◥█"}


def symbol_of(colour: int, palette: Palette) -> str:
    return "?" if colour == UNDECIDED else palette[colour].symbol


def square(colour: int, palette: Palette, style: TextStyle, stands_out: bool) -> str:
    """Return the two characters that show a square cell on a terminal with block characters."""
    symbol = symbol_of(colour, palette)
    if colour != UNDECIDED and (split := split_ink(palette, colour)):
        return _split_square(split, colour, palette, style, stands_out)
    if shows_inks(palette, style) and colour != UNDECIDED:
        return paint("[]" if stands_out else "  ", on_ink(palette, colour))
    if stands_out and not style.colour:
        return f"{symbol}«"
    if colour == BLANK:
        text = "><" if stands_out else " ·"
    else:
        text = "██" if colour != UNDECIDED and has_one_colour(palette) else symbol * SQUARE_WIDTH
    return paint(text, ACCENT if stands_out else UNPAINTED)


def lettered(
    symbol: str,
    colour: int,
    palette: Palette,
    style: TextStyle,
    stands_out: bool,
    field: int,
    pitch: int,
) -> str:
    """Return a cell's symbol, padded to `pitch` characters and bracketed if it stands out.

    The symbol is the last of the first `field` characters.
    """
    attributes = accent(style) if stands_out else UNPAINTED
    if shows_inks(palette, style) and colour not in (BLANK, UNDECIDED):
        attributes = on_ink(palette, colour)
    if stands_out and field == pitch:  # There is no room for brackets.
        return paint(f">{symbol}", attributes)
    if stands_out:
        return " " * (field - 2) + paint(f"[{symbol}]", attributes)
    return " " * (field - 1) + paint(symbol, attributes) + " " * (pitch - field)


def triddler_cell(
    colour: int, palette: Palette, style: TextStyle, stands_out: bool, points_up: bool
) -> str:
    """Return the character that shows one triangular cell of a triddler on a terminal.

    One character is enough, since the triangles of a row are half an edge apart.
    """
    solid, hollow = "▲△" if points_up else "▼▽"
    if colour == UNDECIDED:
        text = "?"
    elif colour == BLANK:
        text = "x" if stands_out and style.colour else "·"
    else:
        text = solid if style.colour or has_one_colour(palette) else palette[colour].symbol
    if colour == UNDECIDED or not shows_inks(palette, style):
        return paint(text, accent(style) if stands_out else UNPAINTED)
    if colour == BLANK or stands_out:
        return paint(text.replace(solid, hollow), on_ink(palette, colour))
    return paint(text, in_colours(palette[colour].rgb, palette[BLANK].rgb))


def _split_square(
    split: SplitInk, colour: int, palette: Palette, style: TextStyle, stands_out: bool
) -> str:
    """Return the two characters that show a cell which is split along a diagonal."""
    text = SPLIT_SQUARES[split.shape]
    if shows_inks(palette, style):
        slope = paint(split.shape, in_colours(split.colour, split.behind))
        rest = paint("*" if stands_out else " ", on_ink(palette, colour))
        return slope + rest if text.startswith(split.shape) else rest + slope
    if stands_out and not style.colour:
        return f"{split.shape if has_one_colour(palette) else palette[colour].symbol}«"
    if not has_one_colour(palette):
        return text.replace("█", palette[colour].symbol)
    return paint(text, ACCENT if stands_out else UNPAINTED)
