"""This module divides flat art into regions of one colour, and measures their borders."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from satgram.create.tracing.colours import FloatArray, IntArray, common_colours, distance, nearest

Scalar = TypeVar("Scalar", bound=np.generic)

OUTSIDE = 0
LEAST_COLOUR_AREA, SMALLEST_REGION = 0.25, 0.12  # Both are areas in cells.
# A region that is fewer pixels thick is the blend of two colours along an edge.
THINNEST_REGION = 1.4


class Regions(NamedTuple):
    """Regions holds the region of each pixel of flat art, and arrays of measures by region.

    Region 0 is all that lies outside the subject. Lengths and areas are in cells.
    """

    of_pixel: IntArray
    colours: FloatArray
    areas: FloatArray
    borders: FloatArray  # This gives the length of the border between each two regions.
    contrasts: FloatArray  # This gives the step in colour right at each such border.

    @property
    def thicknesses(self) -> FloatArray:
        perimeters: FloatArray = np.maximum(self.borders.sum(1), 1e-6)
        return 2 * self.areas / perimeters


def regions_of(lab: FloatArray, inside: NDArray[np.bool_], zoom: int) -> Regions:
    """Divide the pixels inside a subject into regions of one colour.

    `zoom` is the number of pixels to a cell's side.
    """
    colours = common_colours(lab[inside], LEAST_COLOUR_AREA * zoom**2)
    labels = np.where(inside, nearest(lab, colours) + 1, OUTSIDE).astype(np.uint8)
    smoothed = np.asarray(Image.fromarray(labels).filter(ImageFilter.ModeFilter(3)))
    rough = _measured(connected(smoothed), lab, zoom)
    return _measured(_without_slivers(rough, zoom), lab, zoom)


def connected(labels: NDArray[np.uint8]) -> IntArray:
    """Return a number for each pixel that tells its connected piece of equal labels.

    The label 0 stays 0. The pieces are found by joining each row's runs to those above them.
    """
    starts = np.ones(labels.shape, bool)
    starts[:, 1:] = labels[:, 1:] != labels[:, :-1]
    runs = starts.cumsum().reshape(labels.shape)
    runs[labels == OUTSIDE] = OUTSIDE
    leader = list(range(runs.max() + 1))

    def leader_of(run: int) -> int:
        while leader[run] != run:
            leader[run] = leader[leader[run]]
            run = leader[run]
        return run

    touching = (labels[1:] == labels[:-1]) & (starts[1:] | starts[:-1])
    for above, below in zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist(), strict=True):
        leader[leader_of(below)] = leader_of(above)
    return _renumbered(np.array([leader_of(run) for run in range(len(leader))])[runs])


def beside(values: NDArray[Scalar]) -> list[NDArray[Scalar]]:
    """Return four arrays, which hold the value above, below, left and right of each entry.

    Beyond the edge the value is zero, which for a region means the outside.
    """
    padded = np.pad(values, 1)
    return [padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]]


def _renumbered(numbers: IntArray) -> IntArray:
    """Return region numbers with their gaps closed, so that they count up from 0."""
    used = np.bincount(numbers.ravel()) > 0
    used[OUTSIDE] = True
    result: IntArray = (used.cumsum() - 1)[numbers]
    return result


def _measured(of_pixel: IntArray, lab: FloatArray, zoom: int) -> Regions:
    """Measure the colour, the area and the borders of each region of these pixels."""
    count, flat = of_pixel.max() + 1, of_pixel.ravel()
    pixels = np.maximum(np.bincount(flat, minlength=count), 1)
    sums = [np.bincount(flat, lab[..., channel].ravel(), count) for channel in range(3)]
    lengths, steps = np.zeros((2, count, count), np.float32)
    for numbers, colours in (of_pixel, lab), (of_pixel.T, lab.transpose(1, 0, 2)):
        y, x = np.nonzero(numbers[:, :-1] != numbers[:, 1:])
        pair = numbers[y, x], numbers[y, x + 1]
        # One pixel further on each side, so that a blended edge still shows its whole step.
        before, after = np.maximum(x - 1, 0), np.minimum(x + 2, numbers.shape[1] - 1)
        np.add.at(lengths, pair, 1)
        np.add.at(steps, pair, distance(colours[y, before], colours[y, after]))
    lengths, steps = lengths + lengths.T, steps + steps.T
    means = (np.stack(sums, 1) / pixels[:, None]).astype(np.float32)
    areas = (pixels / zoom**2).astype(np.float32)
    return Regions(of_pixel, means, areas, lengths / zoom, steps / np.maximum(lengths, 1))


def _without_slivers(regions: Regions, zoom: int) -> IntArray:
    """Return each pixel's region, after every sliver has joined its most similar solid
    neighbour.
    """
    slivers = (regions.areas < SMALLEST_REGION) | (regions.thicknesses * zoom < THINNEST_REGION)
    slivers[OUTSIDE] = False
    hosts = np.arange(len(slivers))
    for sliver in np.flatnonzero(slivers):
        solid = np.flatnonzero((regions.borders[sliver] > 0) & ~slivers)
        solid = solid[solid != OUTSIDE]
        if len(solid):
            distances = distance(regions.colours[solid], regions.colours[sliver])
            hosts[sliver] = solid[distances.argmin()]
    return _renumbered(hosts[regions.of_pixel])
