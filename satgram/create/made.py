"""This module defines the result of `make`, and words the warnings about a poor picture."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from satgram.create.repair.suggesting import Suggestion
from satgram.create.sketch import Sketch
from satgram.model.clue import BLANK
from satgram.model.geometry import along
from satgram.model.kinds import Kind
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of

if TYPE_CHECKING:
    from PIL.Image import Image

NEARLY_NONE, MANY_CHANGES = 0.06, 0.05  # Both are shares of the cells.
FEWEST_CELLS_JUDGED = 25  # In a smaller grid, one change is already a large share.


@dataclass(frozen=True)
class Made:
    """A Made holds the puzzle that `make` produced, and says how it differs from its source.

    `changed` lists (row, column), counted from 1, of each cell that differs from the picture as it
    was traced. The `revealed` cells were given so that none had to change. `lost_colors` are the
    colours of pixel art or of a goal that the puzzle no longer shows.
    """

    puzzle: Puzzle
    changed: tuple[tuple[int, ...], ...]
    warnings: tuple[str, ...] = ()
    source: Image | None = field(default=None, compare=False, repr=False)
    suggestions: tuple[Suggestion, ...] | None = None
    lost_colors: tuple[str, ...] = ()
    revealed: tuple[tuple[int, ...], ...] = ()

    def preview(self) -> Image:
        """Return an image of the source, the result and the changed or revealed cells side by side.

        A puzzle with count clues is shown as a solid instead.
        """
        return _PREVIEWS.get(self.puzzle.clue_kind.kind, _comparison)(self)

    def _repr_svg_(self) -> str | None:
        return self.puzzle._repr_svg_()


def _comparison(made: Made) -> Image:
    from satgram.render.preview import side_by_side

    assert made.puzzle.goal
    return side_by_side(made.source, made.puzzle.goal, made.revealed or made.changed)


def _isometric_view(made: Made) -> Image:
    from satgram.render.figure.isometric import solid_of
    from satgram.render.output.png import to_image
    from satgram.render.preview import SIDE

    assert made.puzzle.goal
    solid = solid_of(made.puzzle.goal, made.puzzle)
    return to_image(solid, 2 * SIDE / max(solid.width, solid.height), smooth=True)


_PREVIEWS: dict[Kind | None, Callable[[Made], Image]] = {Kind.COUNTS: _isometric_view}


def warnings_about(sketch: Sketch, changes: int) -> tuple[str, ...]:
    """Return a sketch's warnings, with more if it is nearly empty, nearly full or much changed."""
    cells = along(sketch.picture.cells, geometry_of(sketch.picture.shape).inside)
    found = list(sketch.warnings)
    if cells.count(BLANK) / len(cells) > 1 - NEARLY_NONE:
        found.append("the grid is nearly empty; try a `threshold`, or `invert`")
    elif max(map(cells.count, set(cells))) > (1 - NEARLY_NONE) * len(cells):
        found.append("the grid is nearly full; try a `threshold`, or more `colors`")
    if len(cells) > FEWEST_CELLS_JUDGED and changes > MANY_CHANGES * len(cells):
        found.append("many cells were changed; try another `size`, or `keep`")
    return tuple(found)
