"""The kinds of puzzle that can be made, and how the making of each differs from the ordinary."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from satgram.analysis.human.grading import Difficulty
from satgram.create.clues.blotting import blotted
from satgram.create.clues.count_hiding import with_counts_hidden
from satgram.create.sketch import Sketch
from satgram.create.smoothing import smoothed
from satgram.model.counts import COUNTS
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.limits import check_model_shape, check_shape
from satgram.model.picture import Shape
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

if TYPE_CHECKING:
    from satgram.create.tracing.painting import Painting

Redrawer = Callable[[Sketch, "Callable[[], Painting] | None", Deadline], Sketch]
Hider = Callable[[Puzzle, Difficulty | None, Random, Settings], tuple[Puzzle, Difficulty | None]]

USUAL_TRIDDLER_SIDE = 12


def _flat(size: Shape | None) -> Shape | None:
    if size and len(size) > 2:
        raise SatgramError("the `kind` triangles needs a flat grid, not a 3D one")
    return size


def _hexagon(size: Shape | None) -> Hexagon:
    """From one side, from the level and the slanted sides, or from three going anticlockwise."""
    if isinstance(size, Hexagon):
        return size
    sides = size or (USUAL_TRIDDLER_SIDE,)
    if len(sides) > 3 or min(sides) < 1:
        raise SatgramError("the size of a triddler is one, two or three sides, each at least 1")
    if len(sides) < 3:
        level, slanted = sides[0], sides[-1]
        sides = slanted, slanted, level
    hexagon = Hexagon(sides * 2)
    check_shape(hexagon)
    return hexagon


def _block(size: Shape | None) -> Shape | None:
    if size is None:
        return None
    if len(size) not in (1, 3):
        raise SatgramError("the size of a puzzle with count clues is one side or three")
    shape = size * 3 if len(size) == 1 else size
    check_model_shape(shape)
    return shape


def _counted(sketch: Sketch, _source: object, _deadline: Deadline) -> Sketch:
    return sketch._replace(clue_kind=COUNTS)


class Method(NamedTuple):
    """The steps in which a kind may differ, in their order.

    shape_for  turns the size that was asked for, if any, into a shape
    redraw     changes a sketch of whole cells, with a way to see its source if it has one
    hide       takes from the clues of a solvable puzzle all that the difficulty allows, and gives
               the difficulty reached, or None if the result is not of this kind

    A kind that `is_solid` has one ink and three axes, and keeps a picture's colours as its reveal.
    """

    shape_for: Callable[[Shape | None], Shape | None] = lambda size: size
    redraw: Redrawer = lambda sketch, _source, _deadline: sketch
    hide: Hider | None = None
    is_solid: bool = False


ORDINARY = Method()
KINDS = {
    "blots": Method(hide=blotted),
    "triangles": Method(shape_for=_flat, redraw=smoothed),
    "triddler": Method(shape_for=_hexagon),
    "counts": Method(shape_for=_block, redraw=_counted, hide=with_counts_hidden, is_solid=True),
}


def method_for(kind: str | None) -> Method:
    if kind is None:
        return ORDINARY
    if kind not in list(KINDS):
        raise SatgramError(f"there is no `kind` {kind!r}; use {', '.join(KINDS)}")
    return KINDS[kind]
