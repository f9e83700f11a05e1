"""A picture on its way to becoming a puzzle."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError
from satgram.model.picture import Picture

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_EXCHANGED = bytes.maketrans(b"\0\1", b"\1\0")


class Sketch(NamedTuple):
    """`distances[cell, colour]` is how far a cell is from looking like a colour, from 0 to 1."""

    picture: Picture
    distances: NDArray[np.floating] | None = None
    warnings: tuple[str, ...] = ()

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
        distances = np.ones((height, width, len(palette)), self.distances.dtype)
        distances[..., BLANK] = 0
        distances[inner] = self.distances.reshape(inner_height, inner_width, -1)
        return Sketch(picture, distances.reshape(width * height, -1), self.warnings)

    def inverted(self) -> Sketch:
        """Ink and paper change places."""
        if len(self.picture.palette) > 2:
            raise SatgramError("`invert` is for one ink")
        picture = self.picture._replace(cells=self.picture.cells.translate(_EXCHANGED))
        distances = None if self.distances is None else self.distances[:, ::-1]
        return Sketch(picture, distances, self.warnings)
