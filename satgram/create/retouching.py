"""Making a picture solvable, by changing or revealing a few cells."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from heapq import nsmallest
from random import Random

from satgram.analysis.grading import DIFFICULTIES, Difficulty, line_difficulty
from satgram.create.canvas import Flips, mirror_images, neighbours
from satgram.create.sketch import Sketch
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.logic.regions import regions
from satgram.logic.swaps import swaps
from satgram.model.clue import clue_of
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle

Changes = dict[int, int]  # the new colour of each changed cell

# Each step tries several changes and keeps the best. This many cells are solved over per step.
WORK_PER_STEP = 150_000
MOST_TRIALS, FEWEST_TRIALS = 80, 6
STEPS_BEFORE_HASTE = 40  # a picture that needs more is far from solvable, and gets coarser steps
SPECK = 3  # how much more visible a cell is if no neighbour has its colour

# Steering toward a difficulty
STEERING_SHARE = 0.04  # of the cells, that may change beyond the repair
STEERING_TRIALS = 40


def revealed(picture: Picture, rng: Random, deadline: Deadline) -> Puzzle:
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


def mirrors_of(picture: Picture) -> Flips:
    """The mirror symmetries that a picture already has."""
    cells = picture.cells
    axes = [
        axis
        for axis in (0, 1)
        if all(
            cells[image] == colour
            for cell, colour in enumerate(cells)
            for image in mirror_images(picture.shape, ((axis,),), cell)
        )
    ]
    return ((0,), (1,), (0, 1)) if len(axes) == 2 else tuple((axis,) for axis in axes)


class Retoucher:
    """Every change is repeated under `flips`, and none touches a `locked` cell."""

    def __init__(
        self,
        sketch: Sketch,
        flips: Flips,
        rng: Random,
        deadline: Deadline,
        locked: Collection[int] = (),
    ) -> None:
        self.sketch, self.flips, self.rng, self.deadline = sketch, flips, rng, deadline
        self.locked = {image for cell in locked for image in self._images(cell)}
        self.empty = Grid(Puzzle.from_picture(sketch.picture))

    def puzzle_with(self, changes: Changes) -> Puzzle:
        return Puzzle.from_picture(self.empty.puzzle.picture(self._cells_with(changes)))

    def repair(self) -> Changes:
        """Few changes after which line logic finishes."""
        changes: Changes = {}
        grid = self.solved_with(changes)
        step = 0
        while not grid.is_solved():
            step += 1
            trials = [changes | more for more in self._repairs(grid, changes, step)]
            if not trials:
                raise SatgramError("the locked cells leave no way to make this picture solvable")
            results = zip(map(self.solved_with, trials), trials, strict=True)
            grid, changes = min(results, key=lambda result: self._merit(*result))
        for cell in list(changes):
            images = self._images(cell)
            fewer = {other: colour for other, colour in changes.items() if other not in images}
            if self.solved_with(fewer).is_solved():
                changes = fewer
        return changes

    def steer(self, wanted: Difficulty) -> Changes | None:
        """Changes along the picture's edges that give this difficulty, if a few will do."""
        if wanted == "expert" and self._rated({}, wanted)[0] == wanted:
            return {}
        changes = self.repair()
        difficulty, labour = self._rated(changes, wanted)
        budget = max(4, int(STEERING_SHARE * len(self.sketch.picture.cells)))
        for _ in range(budget // (1 + len(self.flips))):
            if difficulty == wanted:
                break
            assert difficulty
            direction = 1 if DIFFICULTIES.index(difficulty) < DIFFICULTIES.index(wanted) else -1
            start = changes
            for more in self._nudges(start):
                found, its_labour = self._rated(start | more, wanted)
                if found == wanted:
                    return start | more
                if found and direction * (its_labour - labour) > 0:
                    changes, difficulty, labour = start | more, found, its_labour
        return changes if difficulty == wanted else None

    def edits(self, changes: Changes, cells: Iterable[int]) -> list[tuple[float, int, int]]:
        """(visibility, cell, colour) for each way to change one of these cells."""
        now = self._cells_with(changes)
        # A cell that was changed once may only gain ink, so a repair cannot go round in circles.
        return [
            (self._visibility(now, cell, colour), cell, colour)
            for cell in cells
            if cell not in self.locked
            for colour in range(now[cell] + 1 if cell in changes else 0, len(self.empty.colours))
            if colour != now[cell]
        ]

    def mirrored(self, edits: Iterable[tuple[float, int, int]]) -> Changes:
        return {image: colour for _, cell, colour in edits for image in self._images(cell)}

    def solved_with(self, changes: Changes) -> Grid:
        grid = self._reclued(changes)
        grid.propagate(self.deadline)
        return grid

    def _repairs(self, grid: Grid, changes: Changes, step: int) -> Iterator[Changes]:
        """Changes within the largest open region, those that are hardest to notice first."""
        region = max(regions(grid), key=len)
        edits = self.edits(changes, region) or self.edits(changes, range(grid.puzzle.cell_count))
        trials, together = _trials_for(grid.puzzle), 1
        if step > STEPS_BEFORE_HASTE:
            trials, together = FEWEST_TRIALS, 1 + len(region) // 200
        best = nsmallest(trials * together, edits)
        return (self.mirrored(best[trial::trials]) for trial in range(min(trials, len(best))))

    def _merit(self, grid: Grid, changes: Changes) -> float:
        """Lower is better. A new speck must gain a good deal more than another change."""
        cells = self._cells_with(changes)
        specks = sum(self._is_speck(cells, cell, colour) for cell, colour in changes.items())
        return (grid.doubt() + 2) * (1 + SPECK * specks)

    def _nudges(self, changes: Changes) -> Iterator[Changes]:
        shape, cells = self.sketch.picture.shape, self._cells_with(changes)
        on_an_edge = [
            cell
            for cell, colour in enumerate(cells)
            if cell not in changes and any(cells[n] != colour for n in neighbours(shape, cell))
        ]
        subtle = nsmallest(3 * STEERING_TRIALS, self.edits(changes, on_an_edge))
        subtle = [edit for edit in subtle if not self._is_speck(cells, edit[1], edit[2])]
        chosen = self.rng.sample(subtle, min(len(subtle), STEERING_TRIALS))
        return (self.mirrored([edit]) for edit in sorted(chosen))

    def _rated(self, changes: Changes, wanted: Difficulty) -> tuple[Difficulty | None, int]:
        """The difficulty, if it is solvable, and a finer measure: the doubt left by each sweep."""
        grid = self._reclued(changes)
        sweeps = labour = 0
        for number, changed in enumerate(grid.sweeps(self.deadline), 1):
            sweeps = number if changed else sweeps
            labour += grid.doubt()
        if grid.is_solved():
            return line_difficulty(grid.puzzle.shape, sweeps), labour
        # A picture with a corner swap is ambiguous, and probing it would be wasted.
        if wanted == "expert" and not any(swaps(grid, bytes(self._cells_with(changes)))):
            probe(grid, self.deadline)
        return ("expert" if grid.is_solved() else None), labour

    def _visibility(self, cells: bytearray, cell: int, colour: int) -> float:
        """Low for a cell that nearly had this colour anyway, and whose neighbours have it."""
        alike = [cells[other] for other in neighbours(self.sketch.picture.shape, cell)].count(
            colour
        )
        distance = self.sketch.distances[cell][colour] if self.sketch.distances else 0
        return 4 * distance - alike / 2 + (0 if alike else SPECK) + self.rng.random()

    def _is_speck(self, cells: bytearray, cell: int, colour: int) -> bool:
        return all(cells[other] != colour for other in neighbours(self.sketch.picture.shape, cell))

    def _images(self, cell: int) -> set[int]:
        return mirror_images(self.sketch.picture.shape, self.flips, cell)

    def _cells_with(self, changes: Changes) -> bytearray:
        cells = bytearray(self.sketch.picture.cells)
        for cell, colour in changes.items():
            cells[cell] = colour
        return cells

    def _reclued(self, changes: Changes) -> Grid:
        cells, lines = self._cells_with(changes), self.empty.puzzle.lines
        touched = {line for cell in changes for line, _ in self.empty.lines_through(cell)}
        return self.empty.reclued({i: clue_of(along(cells, lines[i].cells)) for i in touched})
