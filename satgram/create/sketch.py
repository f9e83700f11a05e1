"""This module defines a sketch, which is a picture on its way to becoming a puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from satgram.create.inheriting import hidden_lines
from satgram.model.clue import BLANK
from satgram.model.clue_kind import PLAIN, ClueKind
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.palette import whole_colours
from satgram.model.picture import UNDECIDED, Picture, Shape
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.model.shapes import geometry_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image


class Sketch(NamedTuple):
    """A Sketch holds a picture, and what is needed to retouch it and to give it clues.

    `distances[cell, colour]` says how far the source of a cell is from looking like a colour, from
    0 to 1. It covers only the `whole_colours`. If the picture is a puzzle's goal, that puzzle's
    `given` cells and its `hidden` lines, which show no clue, go with it.
    """

    picture: Picture
    distances: NDArray[np.floating] | None = None
    warnings: tuple[str, ...] = ()
    clue_kind: ClueKind = PLAIN
    given: Picture | None = None
    hidden: frozenset[int] = frozenset()

    @property
    def whole_colours(self) -> list[int]:
        """Return the colours that fill a whole cell: the paper, and the inks that are not
        triangles.
        """
        return whole_colours(self.picture.palette)

    def puzzle(self, deadline: Deadline) -> Puzzle:
        """Return the puzzle of this picture, with the sketch's given cells and hidden clues."""
        puzzle = puzzle_of(self.picture, deadline, kind=self.clue_kind)
        if not (self.given or self.hidden):
            return puzzle
        return replace(puzzle.with_clues_at(dict.fromkeys(self.hidden)), given=self.given)

    def with_choices_of(self, source: Puzzle) -> Sketch:
        """Return the sketch with the source's hidden clues and given cells, if the grids match.

        A given cell takes the colour that the picture now has there.
        """
        if self.picture.shape != source.shape:
            return self
        given = None
        if source.given:
            pairs = zip(source.given.cells, self.picture.cells, strict=True)
            cells = bytes(UNDECIDED if old == UNDECIDED else new for old, new in pairs)
            given = self.picture.with_cells(cells)
        return self._replace(given=given, hidden=frozenset(hidden_lines(source)))

    def centred(self, width: int, height: int) -> Sketch:
        """Return the sketch in the middle of a grid of this size, with blank margins around it."""
        inner_width, inner_height = self.picture.shape
        return self.placed(
            (width, height), (height - inner_height) // 2, (width - inner_width) // 2
        )

    def placed(self, shape: Shape, top: int, left: int) -> Sketch:
        """Return the sketch on a larger blank grid, with its corner at this row and column."""
        import numpy as np

        (inner_width, inner_height), palette = self.picture.shape, self.picture.palette
        width, height = shape
        if (inner_width, inner_height) == (width, height):
            return self
        inner = np.s_[top : top + inner_height, left : left + inner_width]
        cells = np.full((height, width), BLANK, np.uint8)
        cells[inner] = np.asarray(self.picture)
        picture = Picture((width, height), cells.tobytes(), palette)
        if self.distances is None:
            return self._replace(picture=picture)
        distances = np.ones((height, width, self.distances.shape[1]), self.distances.dtype)
        distances[..., BLANK] = 0
        distances[inner] = self.distances.reshape(inner_height, inner_width, -1)
        return self._replace(picture=picture, distances=distances.reshape(width * height, -1))

    def inverted(self) -> Sketch:
        """Return the sketch with ink and paper exchanged. Refuse a sketch that has several inks."""
        shape, cells, palette = self.picture.shape, self.picture.cells, self.picture.palette
        colours = {rgb: colour for colour, (_, rgb) in enumerate(palette)}
        if self.whole_colours != [0, 1]:
            raise SatgramError("`invert` is for one ink")
        exchanged = [1, 0]
        for left, diagonal, right in filter(None, (swatch.halves for swatch in palette)):
            if right + diagonal + left not in colours:
                raise SatgramError("`invert` needs the opposite of each triangle among the inks")
            exchanged.append(colours[right + diagonal + left])
        inverted = bytearray(cells.translate(bytes(exchanged).ljust(256)))
        for cell in geometry_of(shape).outside:
            inverted[cell] = BLANK
        distances = None if self.distances is None else self.distances[:, ::-1]
        return self._replace(picture=self.picture.with_cells(inverted), distances=distances)


class Sketches(NamedTuple):
    """Sketches holds the ways to put one source into cells, of which `each` yields the best first.

    If the source was an image, `image` is a copy that is small enough to show. If the source has
    cells and exact colours, as pixel art and a goal have, `drawn` is that picture.
    """

    each: Iterator[Sketch]
    image: Image | None
    drawn: Picture | None
