"""This module rounds, shrinks and places solids, which are 3D pictures of coloured cubes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from satgram.model.clue import BLANK
from satgram.model.limits import MAX_INKS
from satgram.model.palette import channels, palette_of
from satgram.model.picture import Picture, Shape
from satgram.model.shapes import geometry_of

# The source must fill this share of a cell. It is under a half, so that thin parts do not vanish.
LEAST_COVERED = 0.45
PIXELS_A_CELL = 8
COLOURS = 256  # This number includes blank.


class Solid(NamedTuple):
    """A Solid holds a box of cubes, each of which has one of up to 255 `colours`.

    `cells[z, y, x]` is 0 where there is no cube, and n for a cube of the nth colour.
    """

    cells: NDArray[np.uint8]
    colours: tuple[str, ...]

    @staticmethod
    def of(picture: Picture) -> "Solid":
        """Return a picture as a solid. A flat picture becomes one layer."""
        cells = np.asarray(picture).reshape(-1, picture.shape[1], picture.shape[0])
        return Solid(cells, tuple(rgb for _, rgb in picture.palette[1:]))

    @property
    def shape(self) -> Shape:
        return self.cells.shape[::-1]

    def used_colours(self) -> list[int]:
        return [colour for colour in np.unique(self.cells).tolist() if colour != BLANK]

    def cropped(self) -> "Solid":
        """Return the solid without its empty margins. It must have at least one cube."""
        box = tuple(slice(places.min(), places.max() + 1) for places in self.cells.nonzero())
        return self._replace(cells=self.cells[box])

    def standing_in(self, shape: Shape) -> "Solid":
        """Return the solid placed in the middle of the floor of a box that is no smaller than
        it.
        """
        wide, high, deep = (side - own for side, own in zip(shape, self.shape, strict=True))
        margins = (deep // 2, deep - deep // 2), (high, 0), (wide // 2, wide - wide // 2)
        return self._replace(cells=np.pad(self.cells, margins))

    def within(self, box: Shape) -> "Solid":
        """Return the solid cropped, and shrunk if it does not fit the box. A thin wall is kept."""
        solid = self.cropped()
        if all(own <= side for own, side in zip(solid.shape, box, strict=True)):
            return solid
        shape = fitted(solid.shape, box)
        return solid.shrunk(shape, LEAST_COVERED * max(shape) / max(solid.shape)).cropped()

    def shrunk(self, shape: Shape, least: float) -> "Solid":
        """Return the solid shrunk to a shape.

        A new cube stands where the old ones fill the share `least` of it, in their commonest
        colour.
        """
        width, height, depth = shape
        xs, ys, zs = (
            np.arange(own) * side // own for own, side in zip(self.shape, shape, strict=True)
        )
        first_counts = (ys[:, None] * width + xs) * COLOURS
        counts = np.zeros((depth, height * width * COLOURS), np.int32)
        for z, layer in zip(zs, self.cells, strict=True):
            counts[z] += np.bincount((first_counts + layer).ravel(), minlength=counts.shape[1])
        by_colour = counts.reshape(depth, height, width, COLOURS)
        covered = 1 - by_colour[..., BLANK] / by_colour.sum(-1)
        commonest = 1 + by_colour[..., 1:].argmax(-1)
        stays = covered >= min(least, covered.max())
        return self._replace(cells=(commonest * stays).astype(np.uint8))

    def rounded(self, deepest: int) -> "Solid":
        """Return a solid of one layer inflated to a depth of at most `deepest` cubes.

        Each cell becomes the middle of the largest ball within the outline. So a disc becomes a
        ball, and a leg a rod. The front and the back are alike.
        """
        [face] = self.cells
        inside, outside = np.argwhere(face), np.argwhere(np.pad(face, 1) == BLANK) - 1
        squared_radii = np.array([_squared_distances(cell, outside).min() for cell in inside])
        reaches = np.sqrt(
            [(squared_radii - _squared_distances(cell, inside)).max() for cell in inside]
        )
        # A radius runs to the middle of a blank cell, which is half a cell past the outline.
        half_depths = np.zeros(face.shape)
        half_depths[face != BLANK] = reaches - 0.5
        half_depths *= min(1, deepest / 2 / half_depths.max())
        from_the_middle = np.abs(np.arange(deepest) - (deepest - 1) / 2)[:, None, None]
        is_cube = from_the_middle <= np.maximum(half_depths, 0.5)
        return self._replace(cells=face * is_cube)

    def largest_piece(self) -> "Solid":
        """Return the solid with only its largest piece of cubes that are joined by their faces."""
        geometry, unseen = geometry_of(self.shape), set(np.flatnonzero(self.cells).tolist())
        largest: list[int] = []
        for first in sorted(unseen):
            if first in unseen:
                unseen.remove(first)
                piece = [first]
                for cell in piece:
                    beside = unseen.intersection(geometry.neighbours(cell))
                    unseen -= beside
                    piece += beside
                largest = max(largest, piece, key=len)
        cells = np.zeros_like(self.cells)
        cells.flat[largest] = self.cells.flat[largest]
        return self._replace(cells=cells)

    def picture(self, most_colours: int = MAX_INKS) -> Picture:
        """Return the solid as a picture with up to `most_colours` inks.

        If there are too many colours, each takes the nearest of those that are kept.
        """
        rgbs = [self.colours[colour - 1] for colour in self.used_colours()]
        cubes = np.bincount(self.cells.ravel())[self.used_colours()]
        levels = np.array([channels(rgb) for rgb in rgbs])
        distances = np.array([_squared_distances(level, levels) for level in levels])
        kept = [int(cubes.argmax())]
        while len(kept) < most_colours and (losses := cubes * distances[kept].min(0)).any():
            kept.append(int(losses.argmax()))
        inks = np.zeros(COLOURS, np.uint8)
        inks[self.used_colours()] = 1 + distances[kept].argmin(0)
        palette = palette_of([rgbs[place] for place in kept])
        return Picture(self.shape, inks[self.cells].tobytes(), palette)


def layer_of(image: Image.Image, mask: Image.Image, size: tuple[int, int]) -> Solid:
    """Return the part of an image within a mask as one layer of cubes. The mask may not be
    empty.
    """
    pixels = size[0] * PIXELS_A_CELL, size[1] * PIXELS_A_CELL
    coverage = np.asarray(mask.resize(pixels, Image.Resampling.BOX))
    inside = coverage >= min(128, coverage.max())
    fine = image.convert("RGB").resize(pixels, Image.Resampling.NEAREST).quantize(MAX_INKS)
    levels = bytes(fine.getpalette() or ())
    colours = tuple(f"#{levels[at : at + 3].hex()}" for at in range(0, len(levels), 3))
    layer = Solid(((np.asarray(fine) + 1) * inside)[None], colours)
    return layer.shrunk((*size, 1), LEAST_COVERED)


def fitted(shape: Shape, box: Shape) -> Shape:
    """Return the largest shape with the same proportions that fits in the box."""
    scale = min(side / own for side, own in zip(box, shape, strict=False))
    return tuple(max(1, round(own * scale)) for own in shape)


def _squared_distances(point: NDArray[np.intp], others: NDArray[np.intp]) -> NDArray[np.intp]:
    distances: NDArray[np.intp] = ((others - point) ** 2).sum(-1)
    return distances
