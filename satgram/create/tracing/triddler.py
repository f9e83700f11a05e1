"""Tracing on the triangles of a triddler. Lengths are in edges of triangles."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from satgram.create.sketch import Sketch
from satgram.create.symmetry import cells_inside, neighbours
from satgram.create.tracing.colours import Floats
from satgram.create.tracing.painting import Painting
from satgram.create.tracing.trace import Tracer, sketch_from
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.hexagon import Hexagon
from satgram.model.shapes import geometry_of
from satgram.model.triddler import ROW_HEIGHT, Triddler

CELL_SIDE = 0.8  # of a square cell that shows as much detail
SAMPLES_A_SIDE = 6  # of a triangle, which gets the square of that
BORDER_COST = 0.6  # of an edge between two colours, against a cell's votes; it removes teeth
ROUNDS = 3  # of giving each cell its best colour
NUDGES = (0, -0.15, 0.15, -0.3, 0.3)  # downward; level edges may fall better on the rows
OVERHANG = 0.25  # by which the subject's tips may leave the hexagon: they would win no cell

# At right angles to the slanted sides, and to the level ones. The third is the sum of the others.
NORMALS = np.array([[ROW_HEIGHT, 0.5], [-ROW_HEIGHT, 0.5], [0, 1]])


def on_lattice(tracer: Tracer, shape: Hexagon, shrunk: float = 0, stretch: float = 1) -> Sketch:
    """The subject is as large as fits, less `shrunk`, and up to `stretch` times nearer a square.

    A photograph has no outline, and covers the hexagon instead.
    """
    geometry = geometry_of(shape)
    inside = list(cells_inside(shape))
    corners = np.array([geometry.outline(cell) for cell in inside])
    origin, extent = _place_of(tracer, corners.reshape(-1, 2), shrunk, stretch)
    columns, rows = (max(1, round(length / CELL_SIDE)) for length in extent)
    painting = tracer.painting((columns, rows))

    def votes_at(nudge: float) -> Floats:
        tracer.deadline.check()
        return _votes(painting, (corners - origin - (0, nudge)) / extent)

    scores = np.zeros((shape[0] * shape[1], len(painting.palette)))
    scores[:, BLANK] = 1
    scores[inside] = max(map(votes_at, NUDGES), key=lambda votes: _shares(votes).max(1).sum())
    distances = 1 - _shares(_with_short_borders(scores, shape, tracer.deadline))
    sketch = sketch_from(distances.reshape(shape[1], shape[0], -1), painting.palette)
    return sketch._replace(picture=replace(sketch.picture, shape=shape))


def _votes(painting: Painting, corners: Floats) -> Floats:
    """[triangle, colour]. The corners are (x, y), from 0 to 1 across the painting."""
    # Samples that miss the painting fall on a rim of paper.
    padded = np.pad(painting.votes, ((1, 1), (1, 1), (0, 0)))
    padded[[0, -1], :, BLANK] = padded[:, [0, -1], BLANK] = 1
    pixels = np.array(painting.votes.shape[1::-1])
    votes = np.zeros((len(corners), len(painting.palette)))
    for weights in _samples():
        x, y = (np.floor(weights @ corners * pixels).astype(np.intp).clip(-1, pixels) + 1).T
        votes += padded[y, x] / SAMPLES_A_SIDE**2
    return votes


def _shares(votes: Floats) -> Floats:
    shares: Floats = votes / votes.sum(1, keepdims=True)
    return shares


def _with_short_borders(votes: Floats, shape: Hexagon, deadline: Deadline) -> Floats:
    """Each cell's votes, with those of its neighbours for their own colours."""
    lattice, scores = Triddler(shape), votes.copy()
    one_vote_for = np.eye(votes.shape[1])
    paper = len(votes)  # a cell past the last, which stands for all beyond the hexagon
    # Triangles that point the same way never touch, so all of them can choose at once.
    groups = []
    for is_up in True, False:
        cells = [cell for cell in cells_inside(shape) if lattice.points_up(cell) == is_up]
        beside = [[*neighbours(shape, cell), paper, paper, paper][:3] for cell in cells]
        groups.append((cells, np.array(beside)))
    for cells, beside_each in groups * ROUNDS:
        deadline.check()
        colours = np.append(scores.argmax(1), BLANK)
        scores[cells] = votes[cells] + BORDER_COST * one_vote_for[colours[beside_each]].sum(1)
    return scores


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
