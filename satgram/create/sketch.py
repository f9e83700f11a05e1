"""A picture on its way to becoming a puzzle."""

from typing import NamedTuple

from satgram.model.errors import SatgramError
from satgram.model.picture import Picture


class Sketch(NamedTuple):
    """`distances` says for each cell how far it is from looking like each colour, from 0 to 1."""

    picture: Picture
    distances: list[list[float]] | None = None
    warnings: tuple[str, ...] = ()

    def centred(self, width: int, height: int) -> "Sketch":
        """On blank margins."""
        (inner_width, inner_height), cells, palette = self.picture
        left, top = (width - inner_width) // 2, (height - inner_height) // 2
        framed = bytearray(width * height)
        distances = [[0.0] + [1.0] * (len(palette) - 1)] * len(framed)
        for y in range(inner_height):
            start = (top + y) * width + left
            here, there = (
                slice(start, start + inner_width),
                slice(y * inner_width, (y + 1) * inner_width),
            )
            framed[here] = cells[there]
            if self.distances:
                distances[here] = self.distances[there]
        picture = Picture((width, height), bytes(framed), palette)
        return Sketch(picture, self.distances and distances, self.warnings)

    def inverted(self) -> "Sketch":
        """Ink and paper change places."""
        if len(self.picture.palette) > 2:
            raise SatgramError("`invert` is for one ink")
        picture = self.picture._replace(cells=bytes(1 - colour for colour in self.picture.cells))
        distances = self.distances and [pair[::-1] for pair in self.distances]
        return Sketch(picture, distances, self.warnings)
