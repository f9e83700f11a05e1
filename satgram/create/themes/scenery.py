"""This module reads the drawings of scenery, and the table that makes settings of them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Letters = NDArray[np.str_]  # Each cell holds a pencil's letter, or EMPTY.
EMPTY = "."


class Scenery(NamedTuple):
    """Scenery holds one drawing, and the word that says in which `place` it goes.

    Drawings of one `family`, such as "sun" and "small-sun", are sizes of one thing.
    """

    place: str
    letters: Letters
    family: str

    def enlarged(self, scale: int) -> "Scenery":
        return self._replace(letters=self.letters.repeat(scale, 0).repeat(scale, 1))


class Setting(NamedTuple):
    """A Setting says where a subject goes, and what surrounds it.

    The subject's `stance` is "stands", "floats" or "hangs", and the ground's `level` is a number of
    rows. The `edges` are always drawn, and the `extras` if there is room.
    """

    stance: str
    level: int
    edges: list[Scenery]
    extras: list[Scenery]


def setting_named(name: str, scale: int = 1) -> Setting:
    """Return a setting whose drawings have `scale` cells to the side of each letter."""
    stance, level, *lists = _settings()[name]
    edges, extras = ([_drawings()[one].enlarged(scale) for one in names.split()] for names in lists)
    return Setting(stance, scale * int(level), edges, extras)


@cache
def _settings() -> dict[str, list[str]]:
    rows = (line.split("\t") for line in _without_comments("settings.tsv").splitlines())
    return {name: fields for name, *fields in rows}


@cache
def _drawings() -> dict[str, Scenery]:
    blocks = map(str.split, _without_comments("scenery.txt").strip().split("\n\n"))
    return {
        name: Scenery(place, np.array(list(map(list, rows))), name.split("-")[-1])
        for name, place, *rows in blocks
    }


def _without_comments(file: str) -> str:
    lines = Path(__file__).with_name(file).read_text("utf-8").splitlines()
    return "\n".join(line for line in lines if not line.startswith("#"))
