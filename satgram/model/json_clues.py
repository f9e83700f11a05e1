"""This module reads and writes the fields of native JSON that name a puzzle's size and kind."""

from importlib import import_module
from typing import Any

from satgram.model.clue_kind import PLAIN, ClueKind
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.kinds import CLUE_KINDS_BY_NAME
from satgram.model.picture import Shape


def clue_kind_named(name: object) -> ClueKind:
    """Return the clue kind that the field "kind" of a native puzzle names, or refuse the name."""
    if name == PLAIN.name:
        return PLAIN
    if not isinstance(name, str) or name not in CLUE_KINDS_BY_NAME:
        names = ", ".join([PLAIN.name, *CLUE_KINDS_BY_NAME])
        raise SatgramError(f'"kind" is one of {names}, not {name!r:.40}')
    module = import_module(f"satgram.model.{name}")
    found: ClueKind = getattr(module, CLUE_KINDS_BY_NAME[name].name)
    return found


def size_and_kind_fields(shape: Shape, kind: ClueKind) -> dict[str, Any]:
    """Return the JSON fields that give a puzzle's size and its kind of clue."""
    fields: dict[str, Any] = {} if kind == PLAIN else {"kind": kind.name}
    fields |= zip(("width", "height", "depth"), shape, strict=False)
    return fields | {"sides": list(shape.sides)} if isinstance(shape, Hexagon) else fields
