"""Drawing random pictures, and retouching them without breaking their shape or symmetry."""

import heapq
from collections import deque
from collections.abc import Iterable
from itertools import accumulate
from math import prod
from random import Random
from typing import Literal, get_args

from satgram.model.clue import BLANK
from satgram.model.deadline import NEVER, Deadline
from satgram.model.geometry import along, line_cells
from satgram.model.picture import Shape

# For each symmetry, the sets of axes whose flipping leaves the picture unchanged.
Flips = tuple[tuple[int, ...], ...]
SYMMETRIES: dict[str, Flips] = {
    "none": (),
    "mirror": ((0,),),
    "both": ((0,), (1,), (0, 1)),
    "rotate": ((0, 1),),
}
Symmetry = Literal["none", "mirror", "both", "rotate"]
Style = Literal["shapes", "noise"]
STYLES = get_args(Style)


def neighbours(shape: Shape, cell: int) -> list[int]:
    found = []
    step = 1
    for side in shape:
        position = cell // step % side
        if position > 0:
            found.append(cell - step)
        if position < side - 1:
            found.append(cell + step)
        step *= side
    return found


def mirror_images(shape: Shape, flips: Flips, cell: int) -> set[int]:
    """A cell, and where these flips take it."""
    if not flips:
        return {cell}
    width, height = shape[:2]
    shifts = (width - 1 - 2 * (cell % width), (height - 1 - 2 * (cell // width % height)) * width)
    return {cell, *(cell + sum(shifts[axis] for axis in axes) for axes in flips)}


class Canvas:
    """In the "shapes" style the inked cells are always one connected piece."""

    def __init__(
        self,
        shape: Shape,
        inks: int,
        style: str,
        symmetry: str,
        rng: Random,
        deadline: Deadline = NEVER,
    ) -> None:
        self.shape, self.inks, self.rng = shape, inks, rng
        self.deadline = deadline
        self.connected = style == "shapes"
        self.flips = SYMMETRIES[symmetry]
        self.cells = bytearray(prod(shape))
        self._inked_neighbours = bytearray(len(self.cells))

    def draw(self, density: float, roughness: float) -> None:
        """`roughness` runs from 0, for broad smooth shapes, to 1, for lace."""
        heights = self._landscape(roughness)
        wanted = max(1, round(density * len(self.cells)))
        if self.connected:
            inked = self._flood(heights, wanted)
        else:
            highest = sorted(range(len(heights)), key=heights.__getitem__, reverse=True)[:wanted]
            inked = {image for cell in highest for image in self.images(cell)}
        # A second landscape, cut into bands of equal area, shares the inks out.
        tints = self._landscape(roughness / 4) if self.inks > 1 else heights
        for rank, cell in enumerate(sorted(sorted(inked), key=tints.__getitem__)):
            self.paint(cell, 1 + rank * self.inks // len(inked))

    def has_empty_line(self) -> bool:
        lines = (cells for axis in line_cells(self.shape) for cells in axis)
        return not all(any(along(self.cells, cells)) for cells in lines)

    def images(self, cell: int) -> set[int]:
        """A cell and its mirror images."""
        if self.flips:
            self.deadline.check()
        return mirror_images(self.shape, self.flips, cell)

    def paint(self, cell: int, colour: int) -> None:
        self.deadline.check()
        for image in self.images(cell):
            if gained := (colour != BLANK) - (self.cells[image] != BLANK):
                for other in neighbours(self.shape, image):
                    self._inked_neighbours[other] += gained
            self.cells[image] = colour

    def restore(self, cells: bytes) -> None:
        for cell, colour in enumerate(cells):
            if colour != self.cells[cell]:
                self.paint(cell, colour)

    def retouch(self, suspects: Iterable[int], changes: int, *, erase: bool) -> None:
        """Change a few of these cells. Best is a blank that ink surrounds: filling it joins
        blocks, and long blocks are what line logic feeds on. With `erase`, the same number of
        specks goes too, to keep the density."""
        fills, specks = [], []
        for cell in suspects:
            inked = self._inked_neighbours[cell]
            if self.cells[cell] != BLANK:
                specks.append((inked + 1.5 * self.rng.random(), cell))
            elif inked or not self.connected:
                fills.append((-inked - 1.5 * self.rng.random(), cell))
        for _, cell in heapq.nsmallest(changes, fills):
            self.paint(cell, self._ink_beside(cell))
        if erase or not fills:
            for _, cell in heapq.nsmallest(changes, specks):
                if not self._erase(cell) and not fills:
                    self.paint(cell, self._ink_beside(cell))

    def disturb(self, changes: int) -> None:
        """Move a little ink at random."""
        for _ in range(changes):
            cell = self.rng.randrange(len(self.cells))
            if self.cells[cell] != BLANK:
                self._erase(cell)
            elif not self.connected or self._inked_beside(cell):
                self.paint(cell, self.rng.randint(1, self.inks))

    def _inked_beside(self, cell: int) -> list[int]:
        return [other for other in neighbours(self.shape, cell) if self.cells[other] != BLANK]

    def _ink_beside(self, cell: int) -> int:
        beside = [self.cells[other] for other in self._inked_beside(cell)]
        return self.rng.choice(beside) if beside else self.rng.randint(1, self.inks)

    def _erase(self, cell: int) -> bool:
        """Blank a cell, unless that would cut the shape in two."""
        colour = self.cells[cell]
        self.paint(cell, BLANK)
        ends = {other for image in self.images(cell) for other in self._inked_beside(image)}
        if self.connected and not self._joined(ends):
            self.paint(cell, colour)
            return False
        return True

    def _joined(self, ends: set[int]) -> bool:
        """Grow a piece from each end, in turns, so that a small island is soon found out."""
        piece_of = {end: end for end in ends}
        merged_into = dict(piece_of)
        frontiers = {end: deque([end]) for end in ends}
        turns = deque(ends)
        while len(frontiers) > 1:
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

    def _flood(self, heights: list[float], wanted: int) -> set[int]:
        """Grow one piece from the centre, always into the highest cell that it touches."""
        centre = sum(side // 2 * prod(self.shape[:axis]) for axis, side in enumerate(self.shape))
        # Under a half turn, the two middle cells of an even grid may touch only at a corner.
        width, height = self.shape[:2]
        seeds = {centre, centre - (width % 2 == 0 and height % 2 == 0 and bool(self.flips))}
        if not self.flips:
            seeds = {max(range(len(heights)), key=heights.__getitem__)}
        frontier = [(-float("inf"), seed) for seed in sorted(seeds)]
        inked: set[int] = set()
        while frontier and (len(inked) < wanted or frontier[0][1] in seeds - inked):
            _, cell = heapq.heappop(frontier)
            if cell not in inked:
                self.deadline.check()
                inked |= self.images(cell)
                for other in neighbours(self.shape, cell):
                    if other not in inked:
                        heapq.heappush(frontier, (-heights[other], other))
        return inked

    def _landscape(self, roughness: float) -> list[float]:
        """A height for each cell: broad hills, finer ripples and grain, mixed by roughness."""
        heights = self._noise(0)
        if self.connected:
            side = prod(self.shape) ** (1 / len(self.shape))
            radius = max(1, round(side / 16))
            roughness += (1 - roughness) * max(0, 1 - side / 12)  # one hill would fill a small grid
            mix = ((1.05 - roughness) ** 2, roughness * (1.2 - roughness), roughness**3 / 2)
            layers = zip(self._noise(radius), self._noise(1), heights, strict=True)
            heights = [mix[0] * a + mix[1] * b + mix[2] * c for a, b, c in layers]
            if len(self.shape) == 2:  # in a box, empty lines are the clues that let others hide
                self._level(heights)
        if self.flips:
            heights = [sum(heights[i] for i in sorted(self.images(c))) for c in range(len(heights))]
        return heights

    def _level(self, heights: list[float]) -> None:
        """Even out the lines, so that the shape fills the frame instead of one corner."""
        for axis in line_cells(self.shape):
            for cells in axis if len(axis[0]) > 3 else ():
                window = slice(cells.start, cells.stop, cells.step)
                excess = 0.7 * sum(heights[window]) / len(cells)
                heights[window] = [height - excess for height in heights[window]]

    def _noise(self, radius: int) -> list[float]:
        """White noise, blurred twice along every axis and scaled to a spread of 1."""
        values = [self.rng.random() - 0.5 for _ in self.cells]
        for axis in line_cells(self.shape) * 2 if radius else ():
            for cells in axis:
                self.deadline.check()
                window = slice(cells.start, cells.stop, cells.step)
                sums = list(accumulate([0.0] * (radius + 1) + values[window] + [0.0] * radius))
                values[window] = [b - a for a, b in zip(sums, sums[2 * radius + 1 :], strict=False)]
        spread = (sum(value * value for value in values) / len(values)) ** 0.5 or 1
        return [value / spread for value in values]
