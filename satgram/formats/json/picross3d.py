"""This module reads the JSON of nathsou/Picross3D.

Its clues are `hints[axis][i][j]`, with i and j along the other two axes. Its second axis points up
and its third toward the player, while ours point down and away.
"""

from typing import Any

from satgram.model.clue import Clue
from satgram.model.counts import COUNTS, checked_count
from satgram.model.errors import SatgramError
from satgram.model.limits import check_shape
from satgram.model.puzzle import Puzzle

_TYPES = (0, 1, 2)  # These stand for a plain, a circled and a squared number.


def puzzle_from(dims: Any, hints: Any) -> Puzzle:
    """Build a 3D puzzle with count clues from the "dims" and "hints" of a Picross3D file."""
    if not _is_list_of(dims, 3) or any(type(side) is not int for side in dims):
        raise SatgramError('"dims" is a list of three whole numbers')
    width, height, depth = shape = tuple(dims)
    check_shape(shape)
    if not _is_list_of(hints, 3):
        raise SatgramError('"hints" is a list of three axes')
    for axis, (outer, inner) in enumerate([(height, depth), (width, depth), (width, height)]):
        is_whole = _is_list_of(hints[axis], outer)
        if not is_whole or not all(_is_list_of(lines, inner) for lines in hints[axis]):
            raise SatgramError(f'by "dims", hints[{axis}] must be {outer} lists of {inner} hints')

    def clue(axis: int, i: int, j: int) -> Clue | None:
        return _clue(hints[axis][i][j], f"hints[{axis}][{i}][{j}]")

    xs, ys, zs = range(width), range(height)[::-1], range(depth)[::-1]
    rows = tuple(clue(0, y, z) for z in zs for y in ys)
    columns = tuple(clue(1, x, z) for z in zs for x in xs)
    pillars = tuple(clue(2, x, y) for y in ys for x in xs)
    return Puzzle(shape, (rows, columns, pillars), clue_kind=COUNTS)


def _is_list_of(value: object, length: int) -> bool:
    return isinstance(value, list) and len(value) == length


def _clue(hint: object, name: str) -> Clue | None:
    """Parse one Picross3D hint into a count clue, or into None if it is hidden."""
    if hint is None:
        return None
    if not isinstance(hint, dict) or "num" not in hint or hint.get("type") not in _TYPES:
        raise SatgramError(f'{name} is null, or has a "num" and a "type" of 0, 1 or 2')
    return checked_count(hint["num"], 1 + _TYPES.index(hint["type"]), name)
