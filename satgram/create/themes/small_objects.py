"""This module reads the objects that a theme shows in a block too small for its artwork."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from satgram.model.palette import palette_from_map
from satgram.model.picture import Picture, picture_from_rows

CREDIT = "The satgram authors; MIT"
COLOURS = {
    "b": "#3b7dd8",  # blue
    "g": "#3f9b4b",  # green
    "i": "#f4a6b8",  # pink
    "k": "#2b2d33",  # black
    "n": "#8a5a34",  # brown
    "o": "#ec8b2d",  # orange
    "p": "#9b4fae",  # purple
    "r": "#d9453d",  # red
    "s": "#9aa3ae",  # silver
    "w": "#f4efe6",  # white
    "y": "#f6cf3c",  # yellow
}


class SmallObject(NamedTuple):
    title: str
    themes: list[str]
    cubes: Picture


@cache
def small_objects() -> list[SmallObject]:
    text = Path(__file__).with_suffix(".txt").read_text("utf-8")
    _comment, *paragraphs = text.split("\n\n")
    return [_object(*paragraph.splitlines()) for paragraph in paragraphs]


def _object(heading: str, *rows: str) -> SmallObject:
    title, themes = heading.split(":")
    layers = [list(layer) for layer in zip(*map(str.split, rows), strict=True)]
    return SmallObject(title, themes.split(), picture_from_rows(layers, palette_from_map(COLOURS)))
