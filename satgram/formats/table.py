"""This module lists the formats, with what each can hold and where its code is.

A format's module offers `read(text)`, which yields puzzles and errors, and `write(puzzles)`, which
returns text. If reading passes over more than comments, `skipped(text)` returns those parts. Each
module is imported on first use, because start-up is most of a small run.

In place of a puzzle, `read` may yield an `Unread`, which leaves the work for later. The readers of
the STREAMED_FORMATS also take the start of a long text and its other parts, as `read(text, rest)`.
"""

import os
from enum import Enum
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.limits import MAX_INKS

StrPath = str | os.PathLike[str]


class Feature(Enum):
    """A Feature is something besides clues and kinds that only some formats can hold."""

    CREDITS = "credits"
    GOAL = "a goal"
    INK_COLOURS = "ink colours"
    BACKGROUND = "a background"
    GIVEN_CELLS = "given cells"
    HIDDEN_CLUES = "hidden clues"
    THIRD_AXIS = "a 3D puzzle"

    def __init__(self, label: str) -> None:
        self.label = label


class Format(NamedTuple):
    """A Format says where the code of one file format is, and what its files can hold.

    `holds` lists the features and kinds that a file can carry besides plain clues, and `many` says
    whether it can hold several puzzles. The limits apply to writing. A `picture_only` file holds a
    goal and no clues.
    """

    name: str
    module: str
    suffixes: tuple[str, ...] = ()
    holds: tuple[Feature | Kind, ...] = ()
    many: bool = False
    max_inks: int = 1
    max_block: int | None = None
    square_only: bool = False
    picture_only: bool = False


CREDITS = ("title", "author", "copyright")
_IN_NON = (Feature.CREDITS, Feature.GOAL, Feature.INK_COLOURS)
_IN_XML = (*_IN_NON, Feature.BACKGROUND, Kind.BLOTS, Kind.TRIDDLER)
_IN_G = (Feature.INK_COLOURS, Feature.BACKGROUND, Kind.TRIANGLES, Kind.GLUED, Kind.TRIDDLER)
_EVERYTHING = (*Feature, *Kind)

FORMATS = (
    Format("non", "non", (".non", ".nonpack"), _IN_NON, many=True, max_inks=26),
    Format("xml", "webpbn.format", (".xml", ".pbn"), _IN_XML, many=True, max_inks=MAX_INKS),
    Format("json", "json.format", (".json", ".jsonl"), _EVERYTHING, many=True, max_inks=MAX_INKS),
    Format("g", "olsak.format", (".g",), _IN_G, max_inks=MAX_INKS),
    Format("mk", "typed.sized:MK", (".mk",)),
    Format("nin", "typed.sized:NIN", (".nin",)),
    Format("cwd", "typed.sized:CWD", (".cwd",)),
    Format("letters", "rosetta.letters", many=True, max_block=26),
    Format("lists", "rosetta.lists", many=True),
    Format("tournament", "tournament", many=True, square_only=True),
    Format("tatham", "tatham", holds=(Feature.GIVEN_CELLS,), many=True),
    Format("puzzlink", "puzzlink", many=True, max_block=255),
    Format("pbm", "pictures.bitmap", (".pbm",), (Feature.GOAL,), picture_only=True),
    Format("grid", "pictures.drawings", holds=(Feature.GOAL, Kind.GLUED), picture_only=True),
)
FORMAT_NAMES: tuple[str, ...] = tuple(format.name for format in FORMATS)
_NAMES_BY_SUFFIX = {suffix: format.name for format in FORMATS for suffix in format.suffixes}
SIZED_FORMATS = ("mk", "nin", "cwd")  # Their content alone may not tell them apart.
STREAMED_FORMATS = ("json", "xml")
GUESSED = "guessed"  # This stands for numbers with no headings, whose layout is yet to be found.


def format_named(name: str) -> Format:
    if name not in FORMAT_NAMES:
        raise SatgramError(f"there is no format {name!r}: choose from {', '.join(FORMAT_NAMES)}")
    return FORMATS[FORMAT_NAMES.index(name)]


def format_of_suffix(path: StrPath) -> str | None:
    """Return the name of the format that a file's suffix stands for, also behind .gz, or None."""
    suffix = os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]
    return _NAMES_BY_SUFFIX.get(suffix)


@cache
def reader_of(name: str) -> Any:
    """Import and return the module, or the object in one, that reads and writes a format."""
    place = "typed.layouts" if name == GUESSED else format_named(name).module
    module, _, member = place.partition(":")
    loaded = import_module(f"satgram.formats.{module}")
    return getattr(loaded, member) if member else loaded
