"""From a picture to a puzzle that line logic solves, changing or revealing little."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest
from random import Random
from typing import TYPE_CHECKING, Any

from satgram.analysis.solving import confirmed_unique
from satgram.create.canvas import neighbours
from satgram.create.images import Sketch, sketch_of_image, sketch_of_picture
from satgram.formats import load, parse
from satgram.formats.table import StrPath
from satgram.images import image_in, is_pbm
from satgram.logic.grid import Grid
from satgram.logic.regions import regions
from satgram.model.arrays import is_image
from satgram.model.clue import clue_of
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError, WrongTypeError
from satgram.model.geometry import along
from satgram.model.limits import DEFAULT_MAX_CLAUSES, MAX_INKS, check_inks
from satgram.model.picture import UNDECIDED, Picture, Shape, places_of, shape_of
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Backend, EncodingName, Stats, settings_from

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from PIL.Image import Image

# Each step tries several changes and keeps the best. This many cells are solved over per step.
WORK_PER_STEP = 150_000
MOST_TRIALS, FEWEST_TRIALS = 80, 6
STEPS_BEFORE_HASTE = 40  # a picture that needs more is far from solvable, and gets coarser steps


@dataclass(frozen=True)
class Made:
    """`changed` lists (row, column), from 1, of each cell that differs from the picture."""

    puzzle: Puzzle
    changed: tuple[tuple[int, ...], ...]

    @property
    def revealed(self) -> tuple[tuple[int, ...], ...]:
        """The cells that are given, so that none had to change."""
        marks = self.puzzle.given.cells if self.puzzle.given else b""
        return places_of(
            self.puzzle.shape, (c for c, mark in enumerate(marks) if mark != UNDECIDED)
        )

    def _repr_svg_(self) -> str | None:
        return self.puzzle._repr_svg_()


def make(
    source: "StrPath | bytes | Picture | Puzzle | ArrayLike | Image",
    *,
    size: int | Sequence[int] | None = None,
    colors: int | None = None,
    keep: bool = False,
    timeout: float | None = None,
    backend: Backend = "cadical",
    presolve: bool = True,
    seed: int = 0,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
    encoding: EncodingName = "order",
    stats: Stats | None = None,
) -> Made:
    """A unique puzzle that needs no guessing, from an image, an array, a drawing or a goal.

    `size` is a width, or (width, height). `keep` reveals given cells instead of changing any.
    """
    settings = settings_from(timeout, backend, presolve, seed, max_clauses, encoding, stats)
    if colors is not None and colors < 1:
        raise SatgramError("a puzzle needs at least one ink")
    check_inks(colors or 1)
    sketch, credits = _sketched(source, None if size is None else shape_of(size), colors)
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


def _sketched(source: Any, size: Shape | None, colors: int | None) -> tuple[Sketch, Puzzle | None]:
    """The picture at the wanted size, and the puzzle that it came from, if any."""
    if isinstance(source, str | os.PathLike):
        source = load(source)
    elif is_image(source):
        source = source.copy()
    elif not isinstance(source, bytes | Picture | Puzzle):
        source = _from_array(source)
    # A PBM file is a puzzle format too, and keeps its size.
    if isinstance(source, bytes) and (image := image_in(source)) and not is_pbm(image):
        source = image
    if is_image(source):
        return sketch_of_image(source, size, colors or 1), None
    puzzle = _with_goal(source)
    assert puzzle.goal
    return sketch_of_picture(puzzle.goal, size, colors), puzzle


def _from_array(source: Any) -> "Puzzle | Image":
    """Small whole numbers are inks. Others are grey levels or RGB, up to 255 or up to 1.0."""
    import numpy as np
    from PIL import Image

    if not isinstance(source, np.ndarray | list | tuple):
        raise WrongTypeError("the source", "a path, bytes, an image, an array or a picture", source)
    if not isinstance(source, np.ndarray) or source.dtype.kind not in "iuf" or not source.size:
        return Puzzle.from_picture(source)
    fractional = bool((source % 1).any())
    if source.max() <= MAX_INKS and not fractional:
        return Puzzle.from_picture(source)
    if source.ndim != 2 and source.shape[2:] not in ((3,), (4,)):
        raise SatgramError(f"an array of shape {source.shape} is not grey, RGB or RGBA")
    levels = source * 255 if source.max() <= 1 else source
    return Image.fromarray(np.nan_to_num(levels).clip(0, 255).astype(np.uint8))


def _with_goal(source: bytes | Picture | Puzzle) -> Puzzle:
    if isinstance(source, bytes):
        source, *others = parse(source)
        if others:
            raise SatgramError("there are several puzzles; pick one by its `index`")
    if isinstance(source, Picture):
        return Puzzle.from_picture(source)
    if source.goal is None or UNDECIDED in source.goal.cells:
        raise SatgramError(
            "this puzzle has no goal picture; `solve` can find one, and save it as .non"
        )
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
