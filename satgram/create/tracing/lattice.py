"""Tracing on the triangles of a triddler. Lengths are in edges of triangles."""

import numpy as np
from numpy.typing import NDArray

from satgram.create.sketch import Sketch
from satgram.create.surroundings import neighbours
from satgram.create.tracing.colours import Floats
from satgram.create.tracing.trace import Tracer, sketch_from
from satgram.model.clue import BLANK
from satgram.model.hexagon import Hexagon
from satgram.model.shapes import geometry_of
from satgram.model.triddler import ROW_HEIGHT

CELL_SIDE = 0.8  # of a square cell that shows as much detail
SAMPLES_A_SIDE = 6  # of a triangle, which gets the square of that
COHESION = 0.12  # each neighbour's say in a cell, which takes the teeth off a straight edge
OVERHANG = 0.25  # by which the subject's tips may leave the hexagon: they would win no cell

# At right angles to the slanted sides, and to the level ones. The third is the sum of the others.
NORMALS = np.array([[ROW_HEIGHT, 0.5], [-ROW_HEIGHT, 0.5], [0, 1]])


def on_lattice(tracer: Tracer, shape: Hexagon, shrunk: float = 0, stretch: float = 1) -> Sketch:
    """The subject is as large as fits, less `shrunk`, and up to `stretch` times nearer a square.

    A photograph has no outline, and covers the hexagon instead.
    """
    geometry = geometry_of(shape)
    inside = [cell for row in geometry.line_cells[0] for cell in row]
    corners = np.array([geometry.outline(cell) for cell in inside])
    origin, extent = _place_of(tracer, corners.reshape(-1, 2), shrunk, stretch)
    columns, rows = (max(1, round(length / CELL_SIDE)) for length in extent)
    votes, palette = tracer.painting((columns, rows))

    # Samples that miss the painting fall on a rim of paper.
    padded = np.pad(votes, ((1, 1), (1, 1), (0, 0)))
    padded[[0, -1], :, BLANK] = padded[:, [0, -1], BLANK] = 1
    pixels = np.array(votes.shape[1::-1])
    sums = np.zeros((len(inside), len(palette)))
    for weights in _samples():
        tracer.deadline.check()
        places = np.floor((weights @ corners - origin) / extent * pixels).astype(np.intp)
        x, y = (places.clip(-1, pixels) + 1).T
        sums += padded[y, x]

    shares = np.zeros((shape[0] * shape[1], len(palette)))
    shares[:, BLANK] = 1
    shares[inside] = sums / sums.sum(1, keepdims=True)
    beside = np.array([[*neighbours(shape, cell), cell, cell][:3] for cell in inside])
    shares[inside] = (shares[inside] + COHESION * shares[beside].sum(1)) / (1 + 3 * COHESION)
    sketch = sketch_from(1 - shares.reshape(shape[1], shape[0], -1), palette)
    return sketch._replace(picture=sketch.picture._replace(shape=shape))


def _samples() -> Floats:
    """Evenly spread points of a triangle, as weights of its corners."""
    n = SAMPLES_A_SIDE
    upright = [(a + 1 / 3, b + 1 / 3) for a in range(n) for b in range(n - a)]
    inverted = [(a + 2 / 3, b + 2 / 3) for a in range(n) for b in range(n - a - 1)]
    return np.array([(a / n, b / n, 1 - (a + b) / n) for a, b in upright + inverted])


def _place_of(
    tracer: Tracer, hexagon: Floats, shrunk: float, stretch: float
) -> tuple[Floats, Floats]:
    """The top left corner of the subject's image, and its width and height."""
    image, mask = tracer.subject
    size = np.array(image.size, float)
    if mask is None or not mask.getbbox():
        box = hexagon.max(0)
        extent = size * (box / size).max()
        return (box - extent) / 2, extent
    factors = np.minimum(stretch, size.max() / size)
    points = _pixel_corners(np.asarray(mask) > 0) * factors
    scale, origin = largest_fit(points, hexagon, OVERHANG - shrunk / 2)
    return origin, size * factors * scale


def _pixel_corners(mask: NDArray[np.bool_]) -> Floats:
    """(x, y) of the corners of the first and the last pixel in each row."""
    rows = np.flatnonzero(mask.any(1))
    left, right = mask[rows].argmax(1), mask.shape[1] - mask[rows, ::-1].argmax(1)
    corners = [np.stack([x, y], 1) for x in (left, right) for y in (rows, rows + 1)]
    return np.concatenate(corners).astype(float)


def largest_fit(points: Floats, hexagon: Floats, overhang: float) -> tuple[float, Floats]:
    """The largest scale at which the points lie within the hexagon, and the shift that it needs.

    The hexagon is where three bands cross. The points must be narrow enough for each band, and
    small enough for each of the two triangles that three alternate sides enclose.
    """
    along, bands = points @ NORMALS.T, hexagon @ NORMALS.T
    least, most = along.min(0), along.max(0)
    low, high = bands.min(0) - overhang, bands.max(0) + overhang
    scale = min(
        ((high - low) / (most - least)).min(),
        (high[2] - low[0] - low[1]) / (most[2] - least[0] - least[1]),
        (high[0] + high[1] - low[2]) / (most[0] + most[1] - least[2]),
    )
    first = low - scale * least
    play = high - scale * most - first
    # Each band's shift takes the same share of its play, the third from the other end.
    share = (first[2] + play[2] - first[0] - first[1]) / max(play.sum(), 1e-9)
    shift: Floats = np.linalg.solve(NORMALS[:2], (first + share * play)[:2])
    return float(scale), shift
