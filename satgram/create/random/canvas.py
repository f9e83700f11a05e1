"""This module draws random pictures, and retouches them without breaking shape or symmetry."""

import heapq
from collections import deque
from collections.abc import Iterable
from itertools import accumulate, islice
from math import prod
from random import Random
from typing import Literal, get_args

from satgram.create.methods import SIDE_PER_RADIUS
from satgram.create.symmetry import SYMMETRIES, mirror_images
from satgram.create.timing import in_time, sorted_in_time
from satgram.model.box import as_slice
from satgram.model.clue import BLANK
from satgram.model.deadline import NEVER, Deadline
from satgram.model.geometry import Cells, along
from satgram.model.picture import Shape
from satgram.model.shapes import geometry_of

Style = Literal["shapes", "noise"]
STYLES = get_args(Style)

LAYER_SLOPE = 8  # In layers, the tints rise from top to bottom by this many times their own range.


class Canvas:
    """A Canvas holds a random picture that can be retouched, and always keeps its symmetry.

    In the "shapes" style, the inked cells are always one connected piece.
    """

    def __init__(
        self,
        shape: Shape,
        inks: int,
        style: str,
        symmetry: str,
        rng: Random,
        deadline: Deadline = NEVER,
        side_per_radius: int = SIDE_PER_RADIUS,
    ) -> None:
        self.shape, self.inks, self.rng = shape, inks, rng
        self.deadline, self.side_per_radius = deadline, side_per_radius
        self.connected = style == "shapes"
        self.flips = SYMMETRIES[symmetry]
        self.geometry = geometry_of(shape)
        self.cells, self.inside = bytearray(prod(shape)), self.geometry.inside
        self._inked_neighbours = bytearray(len(self.cells))

    def draw(self, density: float, roughness: float, *, layered: bool = False) -> None:
        """Ink the share `density` of the cells with a random picture.

        `roughness` runs from 0, for broad smooth shapes, to 1, for lace. If `layered` is true, the
        inks lie in wavy bands from top to bottom.
        """
        scores = self._scores(roughness)
        wanted = max(1, round(density * len(self.inside)))
        if self.connected:
            inked = self._grown_piece(scores, wanted)
        else:
            falling = sorted_in_time(self.inside, lambda cell: -scores[cell], self.deadline)
            inked = {image for cell in islice(falling, wanted) for image in self.images(cell)}
        # A second set of scores, cut into bands of equal area, shares the inks out.
        tints = self._scores(roughness / 4) if self.inks > 1 else scores
        if layered and self.inks > 1:
            slope = LAYER_SLOPE * (max(tints) - min(tints)) / len(tints)
            tints = [tint + slope * cell for cell, tint in enumerate(tints)]
        in_order = filter(inked.__contains__, range(len(self.cells)))
        for rank, cell in enumerate(sorted_in_time(in_order, tints.__getitem__, self.deadline)):
            self.paint(cell, 1 + rank * self.inks // len(inked))

    def has_empty_line(self) -> bool:
        lines = (cells for axis in self.geometry.line_cells for cells in axis)
        return not all(any(along(self.cells, cells)) for cells in lines)

    def images(self, cell: int) -> set[int]:
        """Return a cell together with its mirror images under the canvas's symmetry."""
        return mirror_images(self.shape, self.flips, cell)

    def paint(self, cell: int, colour: int) -> None:
        """Give a colour to a cell and to its mirror images."""
        self.deadline.check()
        for image in self.images(cell):
            if gained := (colour != BLANK) - (self.cells[image] != BLANK):
                for other in self.geometry.neighbours(image):
                    self._inked_neighbours[other] += gained
            self.cells[image] = colour

    def restore(self, cells: bytes) -> None:
        for cell, colour in in_time(enumerate(cells), self.deadline):
            if colour != self.cells[cell]:
                self.paint(cell, colour)

    def retouch(self, suspects: Iterable[int], changes: int, *, erase: bool) -> None:
        """Change up to `changes` of the suspect cells, so that line logic is likely to get further.

        The best change fills a blank that ink surrounds, since that joins blocks, and long blocks
        help line logic most. With `erase`, as many specks are removed too, to keep the density.
        """
        fills, specks = [], []
        for cell in in_time(suspects, self.deadline):
            inked = self._inked_neighbours[cell]
            if self.cells[cell] != BLANK:
                specks.append((inked + 1.5 * self.rng.random(), cell))
            elif inked or not self.connected:
                fills.append((-inked - 1.5 * self.rng.random(), cell))
        for _, cell in heapq.nsmallest(changes, in_time(fills, self.deadline)):
            self.paint(cell, self._ink_beside(cell))
        if erase or not fills:
            for _, cell in heapq.nsmallest(changes, in_time(specks, self.deadline)):
                if not self._erase(cell) and not fills:
                    self.paint(cell, self._ink_beside(cell))

    def disturb(self, changes: int) -> None:
        """Ink or erase a few cells at random, without cutting a connected shape in two."""
        for _ in range(changes):
            cell = self.rng.choice(self.inside)
            if self.cells[cell] != BLANK:
                self._erase(cell)
            elif not self.connected or self._inked_beside(cell):
                self.paint(cell, self.rng.randint(1, self.inks))

    def _inked_beside(self, cell: int) -> list[int]:
        return [other for other in self.geometry.neighbours(cell) if self.cells[other] != BLANK]

    def _ink_beside(self, cell: int) -> int:
        """Return the ink of a random inked neighbour of the cell, or any ink if it has none."""
        beside = [self.cells[other] for other in self._inked_beside(cell)]
        return self.rng.choice(beside) if beside else self.rng.randint(1, self.inks)

    def _erase(self, cell: int) -> bool:
        """Blank a cell unless that would cut the shape in two, and say whether it was blanked."""
        colour = self.cells[cell]
        self.paint(cell, BLANK)
        ends = {other for image in self.images(cell) for other in self._inked_beside(image)}
        if self.connected and not self._joined(ends):
            self.paint(cell, colour)
            return False
        return True

    def _joined(self, ends: set[int]) -> bool:
        """Say whether these inked cells all lie in one connected piece of ink.

        A piece is grown from each of them in turns, so that a small island is soon found out.
        """
        piece_of = {end: end for end in ends}
        merged_into = dict(piece_of)
        frontiers = {end: deque([end]) for end in ends}
        turns = deque(ends)
        while len(frontiers) > 1:
            self.deadline.check()
            if (piece := turns.popleft()) not in frontiers:
                continue
            turns.append(piece)
            if not frontiers[piece]:
                return False
            for other in self._inked_beside(frontiers[piece].popleft()):
                if other not in piece_of:
                    piece_of[other] = piece
                    frontiers[piece].append(other)
                elif (met := merged_into[piece_of[other]]) != piece:
                    frontiers[piece] += frontiers.pop(met)
                    merged_into |= {end: piece for end in ends if merged_into[end] == met}
        return bool(frontiers)

    def _grown_piece(self, scores: list[float], wanted: int) -> set[int]:
        """Return a connected piece of about `wanted` cells, grown into the best-scoring neighbours.

        It starts from the centre if the picture is symmetric, and otherwise from the best cell.
        """
        centre = sum(side // 2 * prod(self.shape[:axis]) for axis, side in enumerate(self.shape))
        # Under a half turn, the two middle cells of an even grid may touch only at a corner.
        width, height = self.shape[:2]
        seeds = {centre, centre - (width % 2 == 0 and height % 2 == 0 and bool(self.flips))}
        if not self.flips:
            seeds = {max(self.inside, key=scores.__getitem__)}
        elif not self.geometry.is_box:  # Six triangles may meet in the middle.
            seeds = {centre, *self.geometry.neighbours(centre)}
        frontier = [(-float("inf"), seed) for seed in sorted(seeds)]
        inked: set[int] = set()
        while frontier and (len(inked) < wanted or frontier[0][1] in seeds - inked):
            _, cell = heapq.heappop(frontier)
            if cell not in inked:
                self.deadline.check()
                inked |= self.images(cell)
                for other in self.geometry.neighbours(cell):
                    if other not in inked:
                        heapq.heappush(frontier, (-scores[other], other))
        return inked

    def _scores(self, roughness: float) -> list[float]:
        """Return a random score for each cell, of which the highest will get ink.

        The roughness sets the mix of coarse, fine and unblurred noise.
        """
        scores = self._noise(0)
        if self.connected:
            side = len(self.inside) ** (1 / len(self.shape))
            radius = max(1, round(side / self.side_per_radius))
            # In a small grid, coarse noise is a single blob.
            roughness += (1 - roughness) * max(0, 1 - side / 12)
            mix = ((1.05 - roughness) ** 2, roughness * (1.2 - roughness), roughness**3 / 2)
            layers = zip(self._noise(radius), self._noise(1), scores, strict=True)
            scores = [
                mix[0] * a + mix[1] * b + mix[2] * c for a, b, c in in_time(layers, self.deadline)
            ]
            if len(self.shape) == 2:  # In 3D, empty lines are wanted: their clues let others hide.
                self._even_out(scores)
        if self.flips:
            cells = in_time(range(len(scores)), self.deadline)
            scores = [sum(scores[image] for image in sorted(self.images(cell))) for cell in cells]
        return scores

    def _even_out(self, scores: list[float]) -> None:
        """Move each line's mean score toward zero, so that the shape fills the whole frame."""
        for axis in self.geometry.line_cells:
            for cells in axis if len(axis[0]) > 3 else ():
                self.deadline.check()
                line = _read(scores, cells)
                excess = 0.7 * sum(line) / len(cells)
                _write(scores, cells, [score - excess for score in line])

    def _noise(self, radius: int) -> list[float]:
        """Return white noise for each cell, blurred twice along every axis, with a spread of 1."""
        values = [self.rng.random() - 0.5 for _ in in_time(self.cells, self.deadline)]
        for axis in self.geometry.line_cells * 2 if radius else ():
            for cells in axis:
                self.deadline.check()
                padded = [0.0] * (radius + 1) + _read(values, cells) + [0.0] * radius
                sums = list(accumulate(padded))
                ends = zip(sums, sums[2 * radius + 1 :], strict=False)
                _write(values, cells, [b - a for a, b in ends])
        squares = sum(value * value for value in in_time(values, self.deadline))
        spread = (squares / len(values)) ** 0.5 or 1
        return [value / spread for value in in_time(values, self.deadline)]


def _read(values: list[float], cells: Cells) -> list[float]:
    return values[as_slice(cells)] if isinstance(cells, range) else [values[c] for c in cells]


def _write(values: list[float], cells: Cells, line: list[float]) -> None:
    if isinstance(cells, range):
        values[as_slice(cells)] = line
        return
    for cell, value in zip(cells, line, strict=True):
        values[cell] = value
