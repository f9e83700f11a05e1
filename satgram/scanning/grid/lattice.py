"""This module sorts the square patches of an image into rows and columns.

A patch whose neighbours stand in a square pattern is a seed. The surface that fits the cells so far
predicts where the next ones are, so the lattice grows round curves and across filled cells.
"""

from typing import NamedTuple

import cv2
import numpy as np

from satgram.model.deadline import Deadline
from satgram.scanning.arrays import Points, Values
from satgram.scanning.grid.patches import Patches
from satgram.scanning.grid.surface import fit_surface

AROUND = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)])
LEAST_SEED, LEAST_CELLS = 5, 8
MOST_SEEDS = 12
# The step from a patch to the next lies in this range, measured in sides of its bounding box.
STEP_RANGE = (0.65, 2.4)
LIKE_SIZE = 1.5
MOST_MISS = 0.22  # A patch may lie this many cells from where it was expected.
MOST_SKEW = 0.45  # The cosine of the angle between rows and columns is below this.
# A row or a column is kept if it has this share of the cells that the usual one has.
LEAST_LINE_SHARE = 0.35
MOST_ROUNDS = 40
REACH = 2  # A small lattice may grow by this many cells in a round, and a large one by more.
SIZE_POWER = 1.5  # Size counts, since a logo may have more cells than the puzzle, but smaller.


class Lattice(NamedTuple):
    """A Lattice holds the column and row of each cell seen, and its centre in the image.

    It `is_whole` if it has every cell within the board's frame, and nothing beyond.
    """

    cells: Points
    centres: Points
    is_whole: bool = False

    def turned(self, quarters: int) -> "Lattice":
        """Return the lattice with its cells numbered as they would be after some quarter turns."""
        cells = self.cells
        for _ in range(quarters):
            cells = np.column_stack([-cells[:, 1], cells[:, 0]])
        return self._replace(cells=cells - cells.min(axis=0))


def lattices_among(patches: Patches, deadline: Deadline) -> list[Lattice]:
    """Return the lattices that the patches form, the likeliest first.

    Each is turned so that its rows run as nearly to the right as they can.
    """
    if len(patches) < LEAST_CELLS:
        return []
    members = _neighbourhoods(patches)
    support = (members >= 0).sum(axis=1)
    is_seed = support >= LEAST_SEED
    scored: list[tuple[float, Lattice]] = []
    while is_seed.any() and len(scored) < MOST_SEEDS:
        seed = int(np.argmax(is_seed * support**3 * _area_by_size(patches.sides, is_seed)))
        is_found = members[seed] >= 0
        cells, numbers = _grown(patches, AROUND[is_found], members[seed][is_found], deadline)
        side = np.median(patches.sides[numbers])
        others, distances = patches.nearest(patches.centres[numbers], 8)
        is_seed[others[(distances < side) & _alike(patches.sides[others], side)]] = False
        is_seed[seed] = False
        is_kept = _in_well_filled_lines(cells)
        lattice = Lattice(cells[is_kept], patches.centres[numbers[is_kept]])
        scored.append((len(lattice.cells) * side**SIZE_POWER, lattice))
    scored.sort(key=lambda pair: -pair[0])
    return [_upright(lattice) for _, lattice in scored if _is_an_area(lattice.cells)]


def _is_an_area(cells: Points) -> bool:
    """Tell whether there are enough cells for a grid, in more than one row and column."""
    return len(cells) >= LEAST_CELLS and bool(np.ptp(cells, axis=0).all())


def _area_by_size(sides: Values, is_seed: Values) -> Values:
    """Return, for each patch, a measure of the area that the seeds of about its size cover."""
    sizes = np.round(3 * np.log2(sides / sides.min())).astype(int)
    return np.asarray(np.bincount(sizes, is_seed * sides**SIZE_POWER)[sizes])


def _neighbourhoods(patches: Patches) -> Values:
    """Return, for each patch, the numbers of the nine patches at and around it, or -1 for none."""
    others, distances = patches.nearest(patches.centres, 12)
    sides = patches.sides[:, None]
    steps = patches.centres[others] - patches.centres[:, None]
    is_near = (distances > STEP_RANGE[0] * sides) & (distances < STEP_RANGE[1] * sides)
    is_near &= _alike(patches.sides[others], sides)
    each = np.arange(len(patches))
    first = is_near.argmax(axis=1)
    along, length = steps[each, first], distances[each, first][:, None]
    is_across = abs((steps * along[:, None]).sum(axis=2)) < MOST_SKEW * distances * length
    is_across &= is_near & _alike(distances, length)
    across = steps[each, is_across.argmax(axis=1)]
    is_mirrored = along[:, 0] * across[:, 1] < along[:, 1] * across[:, 0]
    across[is_mirrored] *= -1
    expected = patches.centres[:, None] + AROUND @ np.stack([along, across], axis=1)
    repeated = [np.repeat(values, len(AROUND)) for values in (length, sides)]
    members = _patches_at(patches, expected.reshape(-1, 2), *repeated).reshape(len(patches), -1)
    members[~is_across.any(axis=1)] = -1
    return members


def _grown(
    patches: Patches, cells: Points, numbers: Values, deadline: Deadline
) -> tuple[Points, Values]:
    """Grow a seed's cells outward for as long as patches lie where the next cells are expected.

    The result holds the column and row of each cell, and the number of its patch.
    """
    for _ in range(MOST_ROUNDS):
        deadline.check()
        surface = fit_surface(cells, patches.centres[numbers])
        wanted = _widened(cells)
        expected = surface.pixels_at(wanted + 0.5)
        pitch = _pitches(expected, surface.pixels_at(wanted + 1.5))
        known = _pitches(patches.centres[numbers], surface.pixels_at(cells + 1.5))
        fill = np.median(patches.sides[numbers] / known)
        found = _patches_at(patches, expected, pitch, fill * pitch)
        is_found = _with_neighbours(wanted, found >= 0)
        if is_found.sum() <= len(cells):
            break
        cells, numbers = wanted[is_found], found[is_found]
    return cells, numbers


def _in_well_filled_lines(cells: Points) -> Values:
    """Tell for each cell whether its row and its column both have a fair number of cells.

    The odd gap among the clues passes for a cell, and would bend the surface if it were kept.
    """
    is_kept = np.ones(len(cells), bool)
    for lines in (cells - cells.min(axis=0)).T:
        counts = np.bincount(lines)
        is_kept &= counts[lines] >= LEAST_LINE_SHARE * np.median(counts[lines])
    return is_kept


def _pitches(centres: Points, next_on_the_diagonal: Points) -> Values:
    """Return the side of each cell, from its centre and that of its diagonal neighbour."""
    return np.asarray(np.linalg.norm(next_on_the_diagonal - centres, axis=1) / 2**0.5 + 1e-6)


def _widened(cells: Points) -> Points:
    """Return the column and row of these cells, and of every place within a few cells of them."""
    reach = REACH + int(len(cells) ** 0.5) // 8
    origin = cells.min(axis=0) - reach
    mask = _mask(cells - origin, reach)
    return np.asarray(np.argwhere(cv2.dilate(mask, np.ones((2 * reach + 1,) * 2))) + origin)


def _with_neighbours(cells: Points, is_found: Values) -> Values:
    """Tell for each cell whether it was found, and at least two of its neighbours were too.

    A patch with fewer neighbours is where it is by chance.
    """
    places = cells - cells.min(axis=0)
    mask = _mask(places, 0)
    mask[tuple(places.T)] = is_found
    counts = cv2.boxFilter(mask, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(is_found & (counts[tuple(places.T)] > 2))


def _mask(places: Points, margin: int) -> Values:
    """Return an array that is 1 at these places and 0 elsewhere, with a margin after the last."""
    mask = np.zeros(places.max(axis=0) + margin + 1, np.uint8)
    mask[tuple(places.T)] = 1
    return mask


def _patches_at(patches: Patches, points: Points, pitch: Values, side: Values) -> Values:
    """Return, for each point, the number of a patch there that has about the given side, or -1."""
    others, distances = patches.nearest(points, 3)
    fits = (distances < MOST_MISS * pitch[:, None]) & _alike(patches.sides[others], side[:, None])
    return np.where(fits.any(axis=1), others[np.arange(len(points)), fits.argmax(axis=1)], -1)


def _alike(sizes: Values, others: Values) -> Values:
    return (sizes < LIKE_SIZE * others) & (others < LIKE_SIZE * sizes)


def _upright(lattice: Lattice) -> Lattice:
    """Turn a lattice so that its rows run as nearly to the right in the image as they can."""

    def rightness(turned: Lattice) -> float:
        along_x, along_y = (np.cov(turned.cells[:, 0], way)[0, 1] for way in turned.centres.T)
        return float(along_x / np.hypot(along_x, along_y))

    return max(map(lattice.turned, range(4)), key=rightness)
