"""This module reads a puzzle's clues from lists, as native JSON has them."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from satgram.model.arrays import plain, unpadded
from satgram.model.blots import BLOTS, kind_of_blocks
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import Clue, Clues
from satgram.model.clue_kind import PLAIN, ClueKind
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.kinds import CLUE_KINDS_BY_NAME
from satgram.model.limits import check_blocks, check_shape
from satgram.model.palette import Palette
from satgram.model.picture import Shape
from satgram.model.shapes import geometry_of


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


def clues_from_json(
    axes: Sequence[Any], palette: Palette, kind: ClueKind = PLAIN, hexagon: Hexagon | None = None
) -> tuple[Shape, Clues, ClueKind]:
    """Read the clue lists of all axes, and return the puzzle's shape, its clues and their kind.

    Blots need not be announced. Without a `hexagon`, the lengths of the lists give the shape.
    """
    axes = list(map(unpadded, axes))
    names = geometry_of(hexagon).axis_names if hexagon else AXIS_NAMES
    for name, clues in zip(names, axes, strict=False):
        if not isinstance(clues, list | tuple) or not clues:
            raise SatgramError(f"the {name}s must be a list with at least one clue")
    shape: Shape = hexagon or (len(axes[1]), len(axes[0]))
    if len(axes) == 3 and not hexagon:
        height, width, pillars_across = map(_group_size, axes)
        if pillars_across != width:
            raise SatgramError(f"each row of pillars needs {width} clues")
        shape = (width, height, len(axes[0]))
        axes = [[clue for group in groups for clue in group] for groups in axes]
    check_shape(shape)
    kind.check(shape, palette)
    reader = BLOTS if kind == PLAIN else kind

    def clue_from(blocks: object, axis: int, number: int) -> Clue | None:
        name = f"{names[axis]} {number}"
        if blocks is None:
            return None
        if not isinstance(blocks := plain(blocks), list | tuple):
            raise SatgramError(f"the clue of {name} is not a list")
        check_blocks(len(blocks))
        return reader.from_json(blocks, palette, axis, name)

    clues = tuple(
        tuple(clue_from(blocks, axis, number) for number, blocks in enumerate(lines, 1))
        for axis, lines in enumerate(axes)
    )
    return shape, clues, kind_of_blocks(clues) if reader == BLOTS else kind


def _group_size(groups: Sequence[Any]) -> int:
    if any(not isinstance(g, list | tuple) or len(g) != len(groups[0]) for g in groups):
        raise SatgramError("3D clues come in equal lists: rows[z][y], columns[z][x], pillars[y][x]")
    return len(groups[0])
