"""What a terminal can show, and text that is painted for it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import click

from satgram.model.clue import BLANK
from satgram.model.palette import Palette, body_inks, channels, contrasting
from satgram.render.split_inks import Split, colours_of, split_of

Attributes = Mapping[str, Any]  # arguments for `click.style`

UNPAINTED: Attributes = {}
ACCENT: Attributes = {"bold": True, "fg": (255, 120, 0)}  # shows on both dark and light terminals
# A triangle's slope and its upright side, for an output that lacks the character.
TRIANGLES_IN_ASCII = str.maketrans({"◢": "/|", "◣": "|\\", "◤": "|/", "◥": "\\|"})


class Style(NamedTuple):
    """`squares`: the output can show block characters. `colour`: ANSI true colour is allowed.

    `triangles`: its encoding has ◢◣◤◥, as even a pipe's may.
    """

    squares: bool = False
    colour: bool = False
    triangles: bool = True


class Label(NamedTuple):
    """Text to measure, and the same with its escape codes."""

    text: str
    painted: str


def label(text: str, attributes: Attributes = UNPAINTED) -> Label:
    return Label(text, paint(text, attributes))


def joined(labels: list[Label], separator: str = "") -> Label:
    return Label(*(separator.join(parts) for parts in zip(*labels, strict=True)))


def paint(text: str, attributes: Attributes) -> str:
    return click.style(text, **attributes) if attributes else text


def accent(style: Style) -> Attributes:
    return ACCENT if style.colour else UNPAINTED


@lru_cache(maxsize=64)
def has_one_colour(palette: Palette) -> bool:
    """One ink, and perhaps triangles of it."""
    return len(colours_of(palette)) <= 1 and len(body_inks(palette)) <= 1


def shows_inks(palette: Palette, style: Style) -> bool:
    # A single ink takes the terminal's own foreground, since black is lost on a dark screen.
    return style.colour and not has_one_colour(palette)


def split_ink(palette: Palette, colour: int) -> Split | None:
    return split_of(palette[colour].rgb, palette[BLANK].rgb)


def on_ink(palette: Palette, colour: int) -> Attributes:
    """Readable text on a background of this ink, or of its triangle."""
    split = split_ink(palette, colour)
    rgb = split.colour if split else palette[colour].rgb
    return {"fg": channels(contrasting(rgb)), "bg": channels(rgb)}


def in_colours(rgb: str, behind: str) -> Attributes:
    return {"fg": channels(rgb), "bg": channels(behind)}
