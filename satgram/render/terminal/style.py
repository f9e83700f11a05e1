"""This module describes what a terminal can show, and paints text with its escape codes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import click

from satgram.model.palette import Palette, body_inks, channels, contrasting
from satgram.render.split_inks import colours_of, split_ink

Attributes = Mapping[str, Any]  # Attributes are the keyword arguments of `click.style`.

UNPAINTED: Attributes = {}
# This orange shows on both dark and light terminals.
ACCENT: Attributes = {"bold": True, "fg": (255, 120, 0)}
# An output that lacks the triangles shows each one as its slope and its upright side.
TRIANGLES_IN_ASCII = str.maketrans({"◢": "/|", "◣": "|\\", "◤": "|/", "◥": "\\|"})


class TextStyle(NamedTuple):
    """A TextStyle says which characters and colours an output can show.

    `squares` allows block characters, and `colour` allows ANSI true colour. `triangles` says that
    the encoding has ◢◣◤◥, as even that of a pipe may.
    """

    squares: bool = False
    colour: bool = False
    triangles: bool = True


class Label(NamedTuple):
    """A Label holds a plain `text`, which can be measured, and the same with its escape codes."""

    text: str
    painted: str


def label(text: str, attributes: Attributes = UNPAINTED) -> Label:
    return Label(text, paint(text, attributes))


def joined(labels: list[Label], separator: str = "") -> Label:
    return Label(*(separator.join(parts) for parts in zip(*labels, strict=True)))


def paint(text: str, attributes: Attributes) -> str:
    return click.style(text, **attributes) if attributes else text


def accent(style: TextStyle) -> Attributes:
    return ACCENT if style.colour else UNPAINTED


@lru_cache(maxsize=64)
def has_one_colour(palette: Palette) -> bool:
    """Tell whether a palette has only one ink, apart from any triangles of that ink's colour."""
    return len(colours_of(palette)) <= 1 and len(body_inks(palette)) <= 1


def shows_inks(palette: Palette, style: TextStyle) -> bool:
    """Tell whether cells and clues are painted in the colours of their inks."""
    # A single ink takes the terminal's own foreground, since black is lost on a dark screen.
    return style.colour and not has_one_colour(palette)


def on_ink(palette: Palette, colour: int) -> Attributes:
    """Return the attributes for readable text on the colour of an ink, or of its triangle."""
    split = split_ink(palette, colour)
    rgb = split.colour if split else palette[colour].rgb
    return {"fg": channels(contrasting(rgb)), "bg": channels(rgb)}


def in_colours(rgb: str, behind: str) -> Attributes:
    """Return the attributes for text in the colour `rgb` on a background of the colour `behind`."""
    return {"fg": channels(rgb), "bg": channels(behind)}
