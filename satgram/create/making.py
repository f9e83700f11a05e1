"""From a picture to a puzzle that line logic solves, changing or revealing little."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import nsmallest
from random import Random
from typing import Unpack

from satgram.analysis.solving import confirmed_unique
from satgram.create.canvas import neighbours
from satgram.create.images import Sketch, sketch_of_image, sketch_of_picture
from satgram.formats import load, parse
from satgram.images import image_in, is_pbm
from satgram.logic.grid import Grid
from satgram.logic.regions import regions
from satgram.model.clue import clue_of
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.files import StrPath
from satgram.model.geometry import along
from satgram.model.limits import check_inks
from satgram.model.picture import UNDECIDED, Picture, Shape, places_of
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Options, settings_from

# Each step tries several changes and keeps the best. This many cells are solved over per step.
WORK_PER_STEP = 150_000
MOST_TRIALS, FEWEST_TRIALS = 80, 6
STEPS_BEFORE_HASTE = 40  # a picture that needs more is far from solvable, and gets coarser steps


@dataclass(frozen=True)
class Made:
    """`changed` lists (row, column), from 1, of each cell that differs from the picture."""

    puzzle: Puzzle
    changed: tuple[tuple[int, ...], ...]


def make(
    source: StrPath | bytes | Picture | Puzzle,
    *,
    size: Shape | None = None,
    colors: int | None = None,
    keep: bool = False,
    **options: Unpack[Options],
) -> Made:
    """A unique puzzle that needs no guessing, from an image, a text grid or a puzzle's goal.

    `size` is (width,) or (width, height). `keep` reveals given cells instead of changing any.
    """
    settings = settings_from(options)
    if colors is not None and colors < 1:
        raise SatgramError("a puzzle needs at least one ink")
    check_inks(colors or 1)
    if isinstance(source, str | os.PathLike):
        source = load(source)
    # A PBM file is a puzzle format too, and keeps its size.
    if isinstance(source, bytes) and (image := image_in(source)) and not is_pbm(image):
        sketch, credits = sketch_of_image(image, size, colors or 1), None
    else:
        credits = _with_goal(source)
        assert credits.goal
        sketch = sketch_of_picture(credits.goal, size, colors)
    original = sketch.picture
    if keep:
        puzzle = _revealed(original, Random(settings.seed), settings.deadline)
    else:
        puzzle = _Retoucher(sketch, Random(settings.seed), settings.deadline).solvable_puzzle()
    if credits:
        puzzle = replace(
            puzzle, title=credits.title, author=credits.author, copyright=credits.copyright
        )
    assert puzzle.goal
    changed = [c for c, colour in enumerate(puzzle.goal.cells) if colour != original.cells[c]]
    places = places_of(puzzle.shape, changed)
    return Made(confirmed_unique(puzzle, settings), places)


def _with_goal(source: bytes | Picture | Puzzle) -> Puzzle:
    if isinstance(source, bytes):
        source, *others = parse(source)
        if others:
            raise SatgramError("there are several puzzles; pick one with --index")
    if isinstance(source, Picture):
        return Puzzle.from_picture(source)
    if source.goal is None or UNDECIDED in source.goal.cells:
        raise SatgramError("this puzzle has no goal picture; `solve -o FILE.non` can add one")
    return source


def _revealed(picture: Picture, rng: Random, deadline: Deadline) -> Puzzle:
    """Reveal the cell that helps most, until done; then take back those not needed after all."""
    puzzle = Puzzle.from_picture(picture)
    stalled = Grid(puzzle)
    stalled.propagate(deadline)

    def knowing(grid: Grid, cells: list[int]) -> Grid:
        grid = grid.copy()
        for cell in cells:
            grid.fix(cell, picture.cells[cell])
        grid.propagate(deadline)
        return grid

    grid, shown = stalled, []
    while opened := grid.open_cells():
        trials = rng.sample(opened, min(len(opened), _trials_for(puzzle)))
        shown.append(min(trials, key=lambda cell: knowing(grid, [cell]).doubt()))
        grid = knowing(grid, shown[-1:])
    for cell in shown[:-1]:
        if knowing(stalled, fewer := [other for other in shown if other != cell]).is_solved():
            shown = fewer
    given = bytearray([UNDECIDED]) * puzzle.cell_count
    for cell in shown:
        given[cell] = picture.cells[cell]
    return replace(puzzle, given=puzzle.picture(given)) if shown else puzzle


def _trials_for(puzzle: Puzzle) -> int:
    return max(FEWEST_TRIALS, min(MOST_TRIALS, WORK_PER_STEP // puzzle.cell_count))


class _Retoucher:
    def __init__(self, sketch: Sketch, rng: Random, deadline: Deadline) -> None:
        self.sketch, self.rng, self.deadline = sketch, rng, deadline
        self.original = sketch.picture.cells
        self.empty = Grid(Puzzle.from_picture(sketch.picture))

    def solvable_puzzle(self) -> Puzzle:
        changes: dict[int, int] = {}
        grid = self._solved_with(changes)
        step = 0
        while not grid.is_solved():
            step += 1
            trials = [changes | more for more in self._proposals(grid, changes, step)]
            results = zip(map(self._solved_with, trials), trials, strict=True)
            grid, changes = min(results, key=lambda result: result[0].doubt())
        for cell in list(changes):
            fewer = {other: colour for other, colour in changes.items() if other != cell}
            if self._solved_with(fewer).is_solved():
                changes = fewer
        return Puzzle.from_picture(self.empty.puzzle.picture(self._cells_with(changes)))

    def _proposals(
        self, grid: Grid, changes: dict[int, int], step: int
    ) -> Iterator[dict[int, int]]:
        """Changes within the largest open region, those that are hardest to notice first."""
        cells = self._cells_with(changes)
        region = max(regions(grid), key=len)
        # A cell that was changed once may only gain ink, so the repair cannot go round in circles.
        options = [
            (self._visibility(cells, cell, colour), cell, colour)
            for cell in region
            for colour in range(cells[cell] + 1 if cell in changes else 0, len(grid.colours))
            if colour != cells[cell]
        ]
        trials, together = _trials_for(grid.puzzle), 1
        if step > STEPS_BEFORE_HASTE:
            trials, together = FEWEST_TRIALS, 1 + len(region) // 200
        best = nsmallest(trials * together, options)
        for trial in range(min(trials, len(best))):
            yield {cell: colour for _, cell, colour in best[trial::trials]}

    def _visibility(self, cells: bytearray, cell: int, colour: int) -> float:
        """Low for a cell that nearly had this colour anyway, and whose neighbours have it."""
        beside = [cells[other] for other in neighbours(self.sketch.picture.shape, cell)]
        distance = self.sketch.distances[cell][colour] if self.sketch.distances else 0
        return 4 * distance - beside.count(colour) / 2 + self.rng.random()

    def _cells_with(self, changes: dict[int, int]) -> bytearray:
        cells = bytearray(self.original)
        for cell, colour in changes.items():
            cells[cell] = colour
        return cells

    def _solved_with(self, changes: dict[int, int]) -> Grid:
        cells, lines = self._cells_with(changes), self.empty.puzzle.lines
        touched = {line for cell in changes for line, _ in self.empty.lines_through(cell)}
        grid = self.empty.reclued({i: clue_of(along(cells, lines[i].cells)) for i in touched})
        grid.propagate(self.deadline)
        return grid
