"""The formats: what each can hold, and where its code is.

A format's module offers `read(text)`, which yields puzzles and errors, and `write(puzzles)`,
which returns text. If it passes over more than comments, `skipped(text)` gives those parts. It is
imported on first use, because start-up is most of a small run.
"""

import os
from importlib import import_module
from typing import Any, NamedTuple

from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.limits import MAX_INKS

StrPath = str | os.PathLike[str]


class Format(NamedTuple):
    """`holds` lists what a file can carry besides plain clues."""

    name: str
    module: str
    suffixes: tuple[str, ...] = ()
    holds: tuple[str | Kind, ...] = ()
    many: bool = False
    max_inks: int = 1
    max_block: int | None = None
    square_only: bool = False
    picture_only: bool = False


CREDITS = ("title", "author", "copyright")
_ILLUSTRATED = (*CREDITS, "goal", "ink colours")
_EVERYTHING = (*_ILLUSTRATED, *Kind, "background", "given cells", "hidden clues", "a third axis")

FORMATS = (
    Format("non", "non", (".non", ".nonpack"), _ILLUSTRATED, many=True, max_inks=26),
    Format(
        "xml",
        "webpbn.format",
        (".xml", ".pbn"),
        (*_ILLUSTRATED, "background", Kind.BLOTS, Kind.TRIDDLER),
        many=True,
        max_inks=MAX_INKS,
    ),
    Format("json", "json.native", (".json", ".jsonl"), _EVERYTHING, many=True, max_inks=MAX_INKS),
    Format(
        "g",
        "olsak.format",
        (".g",),
        ("ink colours", "background", Kind.TRIANGLES, Kind.GLUED, Kind.TRIDDLER),
        max_inks=MAX_INKS,
    ),
    Format("mk", "typed.sized:MK", (".mk",)),
    Format("nin", "typed.sized:NIN", (".nin",)),
    Format("cwd", "typed.sized:CWD", (".cwd",)),
    Format("letters", "rosetta.letters", many=True, max_block=26),
    Format("lists", "rosetta.lists", many=True),
    Format("tournament", "tournament", many=True, square_only=True),
    Format("tatham", "tatham", holds=("given cells",), many=True),
    Format("puzzlink", "puzzlink", many=True, max_block=255),
    Format("pbm", "pictures.bitmap", (".pbm",), ("goal",), picture_only=True),
    Format("grid", "pictures.drawings", holds=("goal", Kind.GLUED), picture_only=True),
)
FORMAT_NAMES: tuple[str, ...] = tuple(format.name for format in FORMATS)
SIZED_FORMATS = ("mk", "nin", "cwd")  # Their content alone may not tell them apart.
GUESSED = "guessed"  # numbers with no headings, in a layout that is yet to be found


def format_named(name: str) -> Format:
    if name not in FORMAT_NAMES:
        raise SatgramError(f"there is no format {name!r}: choose from {', '.join(FORMAT_NAMES)}")
    return FORMATS[FORMAT_NAMES.index(name)]


def format_of_suffix(path: StrPath) -> str | None:
    """This finds the format that a file's suffix names, also behind .gz."""
    suffix = os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]
    return next((format.name for format in FORMATS if suffix in format.suffixes), None)


def reader_of(name: str) -> Any:
    """The module, or the object in one, that reads and writes a format."""
    place = "typed.layouts" if name == GUESSED else format_named(name).module
    module, _, member = place.partition(":")
    loaded = import_module(f"satgram.formats.{module}")
    return getattr(loaded, member) if member else loaded
