"""A picture on its way to becoming a puzzle."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from satgram.create.inheriting import hidden_lines
from satgram.model.clue import BLANK
from satgram.model.clue_kind import PLAIN, ClueKind
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.palette import halves_of, whole_colours
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.model.shapes import geometry_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Sketch(NamedTuple):
    """`distances[cell, colour]` is how far a cell is from looking like a colour, from 0 to 1.

    It covers the `whole_colours`. If the picture is a puzzle's goal, that puzzle's `given` cells
    and the `hidden` lines, which show no clue, go with it.
    """

    picture: Picture
    distances: NDArray[np.floating] | None = None
    warnings: tuple[str, ...] = ()
    clue_kind: ClueKind = PLAIN
    given: Picture | None = None
    hidden: frozenset[int] = frozenset()

    @property
    def whole_colours(self) -> list[int]:
        """The paper and the inks that are not triangles."""
        return whole_colours(self.picture.palette)

    def puzzle(self, deadline: Deadline) -> Puzzle:
        puzzle = puzzle_of(self.picture, deadline, kind=self.clue_kind)
        if not (self.given or self.hidden):
            return puzzle
        return replace(puzzle.with_clues_at(dict.fromkeys(self.hidden)), given=self.given)

    def with_choices_of(self, source: Puzzle) -> Sketch:
        """Add the source's hidden clues and given cells, as far as they fit this picture.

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
        """On blank margins."""
        import numpy as np

        (inner_width, inner_height), palette = self.picture.shape, self.picture.palette
        if (inner_width, inner_height) == (width, height):
            return self
        left, top = (width - inner_width) // 2, (height - inner_height) // 2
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
        """Ink and paper change places."""
        shape, cells, palette = self.picture.shape, self.picture.cells, self.picture.palette
        colours = {look: colour for colour, (_, look) in enumerate(palette)}
        if self.whole_colours != [0, 1]:
            raise SatgramError("`invert` is for one ink")
        exchanged = [1, 0]
        for left, diagonal, right in filter(None, (halves_of(look) for _, look in palette)):
            if right + diagonal + left not in colours:
                raise SatgramError("`invert` needs the opposite of each triangle among the inks")
            exchanged.append(colours[right + diagonal + left])
        inverted = bytearray(cells.translate(bytes(exchanged).ljust(256)))
        for cell in geometry_of(shape).outside:
            inverted[cell] = BLANK
        distances = None if self.distances is None else self.distances[:, ::-1]
        return self._replace(picture=Picture(shape, bytes(inverted), palette), distances=distances)
