"""A picture on its way to becoming a puzzle."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.kind import PLAIN, Kind
from satgram.model.palette import halves
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.model.shapes import geometry_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Sketch(NamedTuple):
    """`distances[cell, colour]` is how far a cell is from looking like a colour, from 0 to 1.

    It covers the `whole_colours`.
    """

    picture: Picture
    distances: NDArray[np.floating] | None = None
    warnings: tuple[str, ...] = ()
    clue_kind: Kind = PLAIN

    @property
    def whole_colours(self) -> list[int]:
        """The paper and the inks that are not triangles."""
        return [colour for colour, (_, look) in enumerate(self.picture.palette) if not halves(look)]

    def puzzle(self, deadline: Deadline) -> Puzzle:
        return puzzle_of(self.picture, deadline, kind=self.clue_kind)

    def centred(self, width: int, height: int) -> Sketch:
        """On blank margins."""
        import numpy as np

        (inner_width, inner_height), _, palette = self.picture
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
        shape, cells, palette = self.picture
        colours = {look: colour for colour, (_, look) in enumerate(palette)}
        if self.whole_colours != [0, 1]:
            raise SatgramError("`invert` is for one ink")
        exchanged = [1, 0]
        for left, diagonal, right in filter(None, (halves(look) for _, look in palette)):
            if right + diagonal + left not in colours:
                raise SatgramError("`invert` needs the opposite of each triangle among the inks")
            exchanged.append(colours[right + diagonal + left])
        inverted = bytearray(cells.translate(bytes(exchanged).ljust(256)))
        for cell in geometry_of(shape).outside:
            inverted[cell] = BLANK
        distances = None if self.distances is None else self.distances[:, ::-1]
        return self._replace(picture=Picture(shape, bytes(inverted), palette), distances=distances)
