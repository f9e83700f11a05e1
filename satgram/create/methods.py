"""This module lists the kinds of puzzle that can be made, and how the making of each differs."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from satgram.analysis.human.grading import Difficulty
from satgram.create.clues.blotting import blotted, has_enough_blots
from satgram.create.clues.count_hiding import with_counts_hidden
from satgram.create.sketch import Sketch
from satgram.create.smoothing import smoothed, smoothed_as_far_as
from satgram.create.symmetry import Flips
from satgram.model.counts import COUNTS
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.kinds import Kind
from satgram.model.limits import check_model_shape, check_shape
from satgram.model.picture import Shape
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

if TYPE_CHECKING:
    from satgram.create.tracing.painting import Painting

Redrawer = Callable[[Sketch, "Callable[[], Painting] | None", Deadline], Sketch]
PartialRedrawer = Callable[[Sketch, Flips, Callable[[Sketch], bool], Deadline], Sketch]
HidingStep = Callable[
    [Puzzle, Difficulty | None, Random, Settings], tuple[Puzzle, Difficulty | None]
]

USUAL_TRIDDLER_SIDE = 12
SIDE_PER_RADIUS = 16  # A random picture's side is this many times the radius of its coarse noise.


def _flat_shape(size: Shape | None) -> Shape | None:
    """Return a size unchanged, but refuse a 3D one, which cannot hold triangles."""
    if size and len(size) > 2:
        raise SatgramError("the `kind` triangles needs a flat grid, not a 3D one")
    return size


def _hexagon(size: Shape | None) -> Hexagon:
    """Return the shape of a triddler for the size that was asked for.

    The size is one side, or the level and the slanted sides, or three sides going anticlockwise.
    """
    sides = size or (USUAL_TRIDDLER_SIDE,)
    if len(sides) > 3 or min(sides) < 1:
        raise SatgramError("the size of a triddler is one, two or three sides, each at least 1")
    if len(sides) < 3:
        level, slanted = sides[0], sides[-1]
        sides = slanted, slanted, level
    hexagon = Hexagon(sides * 2)
    check_shape(hexagon)
    return hexagon


def _solid_shape(size: Shape | None) -> Shape | None:
    """Return the 3D shape of a puzzle with count clues, for a size of one side or three."""
    if size is None:
        return None
    if len(size) not in (1, 3):
        raise SatgramError("the size of a puzzle with count clues is one side or three")
    shape = size * 3 if len(size) == 1 else size
    check_model_shape(shape)
    return shape


def _counted(sketch: Sketch, _source: object, _deadline: Deadline) -> Sketch:
    return sketch._replace(clue_kind=COUNTS)


def _picture_identity(puzzle: Puzzle) -> object:
    """Identify a puzzle by its goal, since other blots on the same picture make no new puzzle."""
    return (puzzle.shape, puzzle.goal.cells) if puzzle.goal else puzzle.clues


class Method(NamedTuple):
    """A Method says how one kind of puzzle is made. Its defaults describe an ordinary puzzle."""

    kind: Kind | None = None
    # This step turns the size that was asked for, if any, into a shape.
    shape_for: Callable[[Shape | None], Shape | None] = lambda size: size
    # This step changes a sketch of whole cells. It may ask for a painting of the sketch's source.
    redraw: Redrawer = lambda sketch, _source, _deadline: sketch
    # If a whole redrawing gives too much away for an expert puzzle, this step makes as much of it
    # as a test allows.
    redraw_partly: PartialRedrawer | None = None
    # This step takes from the clues of a solvable puzzle all that the difficulty allows. It also
    # returns the difficulty reached, which is None if the result is not of this kind.
    hide: HidingStep | None = None
    # A large themed puzzle must pass this test, unless a difficulty was asked for.
    hides_enough: Callable[[Puzzle], bool] = lambda _puzzle: True
    # A series never has two puzzles for which this function returns the same value.
    identity: Callable[[Puzzle], object] = lambda puzzle: puzzle.clues
    # This function turns a tile's size in pixels into the default size of its puzzle.
    size_of_tile: Callable[[Shape], Shape | None] = lambda pixels: pixels
    side_per_radius: int = SIDE_PER_RADIUS
    # A random 3D picture starts at this roughness. With None, the difficulty sets it as in 2D.
    roughness_in_3d: float | None = 0.4

    def is_kind_of(self, puzzle: Puzzle) -> bool:
        """Say whether the puzzle has the kind that this method makes, if the method has one."""
        return not self.kind or any(own.option == self.kind.option for own in puzzle.kinds)

    def with_hidden(
        self, puzzle: Puzzle, wanted: Difficulty | None, settings: Settings
    ) -> Puzzle | None:
        """Return the puzzle with as much of its clues hidden as its kind and difficulty allow.

        Return None if the result misses the wanted difficulty, or is not of this kind.
        """
        if self.hide is None:
            return puzzle
        puzzle, reached = self.hide(puzzle, wanted, Random(settings.seed), settings)
        return puzzle if reached and wanted in (None, reached) else None


ORDINARY = Method()
_METHODS = (
    Method(Kind.BLOTS, hide=blotted, hides_enough=has_enough_blots, identity=_picture_identity),
    # One ink gets glued triangles.
    Method(Kind.TRIANGLES, _flat_shape, smoothed, redraw_partly=smoothed_as_far_as),
    Method(Kind.TRIDDLER, shape_for=_hexagon),
    Method(
        Kind.COUNTS,
        shape_for=_solid_shape,
        redraw=_counted,
        hide=with_counts_hidden,
        size_of_tile=lambda _pixels: None,
        side_per_radius=5,  # A count says little about a line with many groups.
        roughness_in_3d=None,
    ),
)
METHODS = {method.kind: method for method in _METHODS}
# These are the values that the argument `kind` takes, each with the kind that it asks for.
KINDS = {kind.option: kind for kind in METHODS if kind}


def method_for(option: str | None) -> Method:
    """Return the method that a value of the argument `kind` asks for, or refuse an unknown one."""
    if option is None:
        return ORDINARY
    if option not in list(KINDS):
        raise SatgramError(f"there is no `kind` {option!r}; use {', '.join(KINDS)}")
    return METHODS[KINDS[option]]


def method_of_clues(puzzle: Puzzle) -> Method:
    """Return the method that is listed for the puzzle's kind of clue, or else the ordinary one."""
    return METHODS.get(puzzle.clue_kind.kind, ORDINARY)
