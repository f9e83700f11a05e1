"""This module traces an image on the triangles of a triddler. Lengths are in triangles' edges."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from satgram.create.sketch import Sketch
from satgram.create.tracing.colours import FloatArray
from satgram.create.tracing.painting import Painting
from satgram.create.tracing.trace import Tracer, sketch_from
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.hexagon import Hexagon
from satgram.model.triddler import ROW_HEIGHT, Triddler

CELL_SIDE = 0.8  # A square cell of this side shows as much detail as a triangle.
SAMPLES_A_SIDE = 6  # A triangle is sampled at the square of this many points.
# An edge between two colours costs this share of a cell's votes, which removes teeth.
BORDER_COST = 0.6
ROUNDS = 3  # Each cell is given its best colour this many times.
# The subject is tried at these downward shifts, since level edges may fall better on the rows.
NUDGES = (0, -0.15, 0.15, -0.3, 0.3)
# The subject's tips may leave the hexagon by this much, since they would win no cell.
OVERHANG = 0.25

# These directions are at right angles to the slanted sides and to the level ones. The third is the
# sum of the others.
NORMALS = np.array([[ROW_HEIGHT, 0.5], [-ROW_HEIGHT, 0.5], [0, 1]])


def triddler_sketch(
    tracer: Tracer, shape: Hexagon, shrunk: float = 0, stretch: float = 1
) -> Sketch:
    """Return a sketch of the tracer's subject on the cells of a triddler.

    The subject is as large as fits, less `shrunk` edges, and is stretched up to `stretch` times
    toward a square. A photograph has no outline, and covers the hexagon instead.
    """
    geometry = Triddler(shape)
    inside = list(geometry.inside)
    corners = np.array([geometry.outline(cell) for cell in inside])
    origin, extent = _place_of(tracer, corners.reshape(-1, 2), shrunk, stretch)
    columns, rows = (max(1, round(length / CELL_SIDE)) for length in extent)
    painting = tracer.painting((columns, rows))

    def votes_at(nudge: float) -> FloatArray:
        tracer.deadline.check()
        return _votes(painting, (corners - origin - (0, nudge)) / extent)

    scores = np.zeros((shape[0] * shape[1], len(painting.palette)))
    scores[:, BLANK] = 1
    scores[inside] = max(map(votes_at, NUDGES), key=lambda votes: _shares(votes).max(1).sum())
    distances = 1 - _shares(_with_short_borders(scores, geometry, tracer.deadline))
    sketch = sketch_from(distances.reshape(shape[1], shape[0], -1), painting.palette)
    return sketch._replace(picture=replace(sketch.picture, shape=shape))


def _votes(painting: Painting, corners: FloatArray) -> FloatArray:
    """Return the votes that each colour gets in each triangle, indexed by [triangle, colour].

    The triangles' corners are (x, y), from 0 to 1 across the painting.
    """
    # Samples that miss the painting fall on a rim of paper.
    padded = np.pad(painting.votes, ((1, 1), (1, 1), (0, 0)))
    padded[[0, -1], :, BLANK] = padded[:, [0, -1], BLANK] = 1
    pixels = np.array(painting.votes.shape[1::-1])
    votes = np.zeros((len(corners), len(painting.palette)))
    for weights in _samples():
        x, y = (np.floor(weights @ corners * pixels).astype(np.intp).clip(-1, pixels) + 1).T
        votes += padded[y, x] / SAMPLES_A_SIDE**2
    return votes


def _shares(votes: FloatArray) -> FloatArray:
    shares: FloatArray = votes / votes.sum(1, keepdims=True)
    return shares


def _with_short_borders(votes: FloatArray, geometry: Triddler, deadline: Deadline) -> FloatArray:
    """Return each cell's votes, with its neighbours' votes for their own colours added."""
    scores = votes.copy()
    one_vote_for = np.eye(votes.shape[1])
    paper = len(votes)  # This cell past the last stands for all that lies beyond the hexagon.
    # Triangles that point the same way never touch, so all of them can choose at once.
    groups = []
    for is_up in True, False:
        cells = [cell for cell in geometry.inside if geometry.points_up(cell) == is_up]
        beside = [[*geometry.neighbours(cell), paper, paper, paper][:3] for cell in cells]
        groups.append((cells, np.array(beside)))
    for cells, beside_each in groups * ROUNDS:
        deadline.check()
        colours = np.append(scores.argmax(1), BLANK)
        scores[cells] = votes[cells] + BORDER_COST * one_vote_for[colours[beside_each]].sum(1)
    return scores


def _samples() -> FloatArray:
    """Return evenly spread points of a triangle, each as three weights of its corners."""
    n = SAMPLES_A_SIDE
    upright = [(a + 1 / 3, b + 1 / 3) for a in range(n) for b in range(n - a)]
    inverted = [(a + 2 / 3, b + 2 / 3) for a in range(n) for b in range(n - a - 1)]
    return np.array([(a / n, b / n, 1 - (a + b) / n) for a, b in upright + inverted])


def _place_of(
    tracer: Tracer, hexagon: FloatArray, shrunk: float, stretch: float
) -> tuple[FloatArray, FloatArray]:
    """Return the top left corner and the size of the subject's image, as it lies on the hexagon."""
    image, mask = tracer.cutout
    size = np.array(image.size, float)
    if mask is None or not mask.getbbox():
        box = hexagon.max(0)
        extent = size * (box / size).max()
        return (box - extent) / 2, extent
    factors = np.minimum(stretch, size.max() / size)
    points = _pixel_corners(np.asarray(mask) > 0) * factors
    scale, origin = largest_fit(points, hexagon, OVERHANG - shrunk / 2)
    return origin, size * factors * scale


def _pixel_corners(mask: NDArray[np.bool_]) -> FloatArray:
    """Return (x, y) of the corners of the first and the last set pixel in each row of a mask."""
    rows = np.flatnonzero(mask.any(1))
    left, right = mask[rows].argmax(1), mask.shape[1] - mask[rows, ::-1].argmax(1)
    corners = [np.stack([x, y], 1) for x in (left, right) for y in (rows, rows + 1)]
    return np.concatenate(corners).astype(float)


def largest_fit(
    points: FloatArray, hexagon: FloatArray, overhang: float
) -> tuple[float, FloatArray]:
    """Return the largest scale at which the points fit in the hexagon, and the shift it needs.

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
    shift: FloatArray = np.linalg.solve(NORMALS[:2], (first + share * play)[:2])
    return float(scale), shift
