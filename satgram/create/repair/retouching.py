"""This module makes a picture solvable by changing a few of its cells."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import chain, count, islice
from math import inf
from random import Random

from satgram.analysis.human.grading import DIFFICULTIES, Difficulty, most_effort, rating
from satgram.create.clues.hiding import is_harder
from satgram.create.inheriting import given_cells
from satgram.create.sketch import Sketch
from satgram.create.symmetry import Flips, mirror_images
from satgram.create.timing import in_time
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.logic.regions import regions
from satgram.logic.swaps import swaps
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.geometry import along
from satgram.model.puzzle import Puzzle

CellChanges = dict[int, int]  # This maps each changed cell to its new colour.
Edit = tuple[float, int, int]  # An edit is its visibility, its cell and the new colour.

# Each step of a repair tries several changes, and keeps the best.
MOST_TRIALS, FEWEST_TRIALS = 80, 6
CELLS_PER_STEP = 150_000  # One step solves this many cells, over all its trials.
FINE_STEPS = 40  # A picture that needs more steps is far from solvable, and gets coarser ones.
CELLS_PER_COARSE_CHANGE = 200  # A coarse step makes one change for this many open cells.
# A quick repair changes at most this share of the cells, in at most this many steps.
QUICK_SHARE, QUICK_STEPS = 0.02, 14
# A clean repair makes no blemish. It may take this many steps, each with this many trials.
CLEAN_STEPS, CLEAN_TRIALS = 16, 40
STEERING_SHARE = 0.04  # Steering may change this share of the cells, beyond the repair.
STEERING_TRIALS = 40  # Steering compares this many trials for each change.
REACH = 1.8  # A few changes may move the effort by this factor.
BLEMISH = 5  # A change is this much more visible if it makes a speck or a spike, or cuts a line.
# These are the steps to the eight cells around a square, going clockwise.
RING = ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))

LOCKS_FORBID = "the locked cells leave no way to make this picture solvable"
HIDDEN_CLUES_FORBID = "no change makes this picture solvable with its hidden clues; try `keep`"


def trials_for(puzzle: Puzzle) -> int:
    """Return how many trials one step may compare, which is fewer for a large puzzle."""
    affordable = CELLS_PER_STEP // puzzle.cell_count
    return max(FEWEST_TRIALS, min(MOST_TRIALS, affordable))


class Retoucher:
    """A Retoucher searches for small changes that make one sketch solvable, or of a difficulty.

    Every change is repeated in the cell's mirror images under `flips`, and none adds a triangle. No
    change touches a `locked` cell or a given one, and a hidden clue stays hidden.
    """

    def __init__(
        self,
        sketch: Sketch,
        flips: Flips,
        rng: Random,
        deadline: Deadline,
        locked: Iterable[int] = (),
    ) -> None:
        self.sketch, self.flips, self.rng, self.deadline = sketch, flips, rng, deadline
        self.empty = Grid(sketch.puzzle(deadline))
        unchangeable = chain(locked, given_cells(self.empty.puzzle))
        self.locked = {image for cell in unchangeable for image in self._images(cell)}
        self.geometry, self.colours = self.empty.geometry, sketch.whole_colours
        self.locked |= self.geometry.outside
        self.few_changes = max(4, QUICK_SHARE * len(sketch.picture.cells))
        self.empty.remember_lines()

    def sketch_with(self, changes: CellChanges) -> Sketch:
        return self.sketch._replace(picture=self.empty.puzzle.picture(self._cells_with(changes)))

    def puzzle_with(self, changes: CellChanges) -> Puzzle:
        return self.sketch_with(changes).puzzle(self.deadline)

    def repair(self) -> CellChanges:
        """Return a few changes of cells after which line logic solves the puzzle."""
        *_, changes = self._repair_steps()
        return self._needed(changes)

    def quick_repair(self) -> CellChanges | None:
        """Return changes after which line logic solves the puzzle, or None if it takes many."""
        for step, changes in enumerate(self._repair_steps()):
            if len(changes) > self.few_changes or step > QUICK_STEPS:
                return None
        return self._needed(changes)

    def clean_repair(self) -> CellChanges | None:
        """Return a few changes that make the puzzle solvable and no blemish, or else None."""
        changes: CellChanges = {}
        grid = self.solved_with(changes)
        for _ in range(CLEAN_STEPS):
            if grid.is_solved() or len(changes) >= self.few_changes:
                break
            edits = islice(self._clean_edits(changes, grid.open_cells()), CLEAN_TRIALS)
            trials = [changes | self.mirrored([edit]) for edit in edits]
            results = zip(map(self.solved_with, trials), trials, strict=True)
            best = min(results, key=lambda result: result[0].spare_colours(), default=None)
            if best is None or best[0].spare_colours() >= grid.spare_colours():
                return None
            grid, changes = best
        changes = self._needed(changes) if grid.is_solved() else changes
        return changes if grid.is_solved() and not self.blemishes(changes) else None

    def _clean_edits(self, changes: CellChanges, cells: Iterable[int]) -> Iterator[Edit]:
        """Yield the edits of these cells that make no blemish, with the hardest to notice first."""
        now, neighbours = self._cells_with(changes), self.geometry.neighbours
        edits = sorted(
            (self._plain_visibility(now, cell, colour), cell, colour)
            for cell in in_time(cells, self.deadline)
            if cell not in self.locked and cell not in changes
            for colour in {now[other] for other in neighbours(cell)} - {now[cell]}
            if colour in self.colours
        )
        return (edit for edit in edits if not self._is_blemish(now, edit[1], edit[2]))

    def _repair_steps(self) -> Iterator[CellChanges]:
        """Yield the changes so far, first none and then after each step, until line logic
        finishes.
        """
        changes: CellChanges = {}
        grid = self.solved_with(changes)
        for step in count(1):
            yield changes
            if grid.is_solved():
                return
            trials = [changes | more for more in self._repairs(grid, changes, step)]
            if not trials or step > 2 * len(self.empty.colours) * grid.puzzle.cell_count:
                raise SatgramError(HIDDEN_CLUES_FORBID if self.sketch.hidden else LOCKS_FORBID)
            results = zip(map(self.solved_with, trials), trials, strict=True)
            grid, changes = min(results, key=lambda result: self._cost(*result))

    def _needed(self, changes: CellChanges) -> CellChanges:
        """Return the changes of a repair without those that line logic can do without."""
        for cell in list(changes):
            images = self._images(cell)
            fewer = {other: colour for other, colour in changes.items() if other not in images}
            if self.solved_with(fewer).is_solved():
                changes = fewer
        return changes

    def steering_target(
        self, repair: CellChanges, wanted: Difficulty | None, *, hides_clues: bool
    ) -> Difficulty | None:
        """Return the difficulty to steer the repaired picture toward, or None if there is no need.

        Hiding clues makes a puzzle harder with no change of a cell. So if clues will be hidden,
        only a picture that is already too hard is steered.
        """
        if not (hides_clues and wanted):
            return wanted
        difficulty, _ = self._rated(repair, wanted)
        return wanted if is_harder(difficulty or "extreme", wanted) else None

    def is_near(self, changes: CellChanges, wanted: Difficulty) -> bool:
        """Say whether the changed picture is so near a difficulty that steering is likely to reach
        it.
        """
        if wanted == "expert":
            return True
        _, effort = self._rated(changes, wanted)
        limits = [0, *most_effort(self.sketch.picture.shape), inf]
        level = DIFFICULTIES.index(wanted)
        least, most = limits[level], limits[level + 1]
        return least / REACH <= effort <= most * REACH

    def steer(self, changes: CellChanges, wanted: Difficulty) -> CellChanges | None:
        """Add changes along the picture's edges to a repair, until the puzzle has this difficulty.

        Return all the changes, or None if a few more are not enough.
        """
        if wanted == "expert" and self._rated({}, wanted)[0] == wanted:
            return {}
        difficulty, effort = self._rated(changes, wanted)
        most_changes = max(4, int(STEERING_SHARE * len(self.sketch.picture.cells)))
        for _ in range(most_changes // (1 + len(self.flips))):
            if difficulty == wanted:
                break
            assert difficulty
            direction = 1 if is_harder(wanted, difficulty) else -1
            start = changes
            for more in self._edge_changes(start):
                found, its_effort = self._rated(start | more, wanted)
                if found == wanted:
                    return start | more
                if found and direction * (its_effort - effort) > 0:
                    changes, difficulty, effort = start | more, found, its_effort
        return changes if difficulty == wanted else None

    def edits(self, changes: CellChanges, cells: Iterable[int]) -> Iterator[Edit]:
        """Yield each allowed way to recolour one of these cells, after the changes so far."""
        now = self._cells_with(changes)
        # A cell that was changed once may only gain ink, so a repair cannot go round in circles.
        edits = (
            (self._visibility(now, cell, colour), cell, colour)
            for cell in in_time(cells, self.deadline)
            if cell not in self.locked
            for colour in self.colours
            if (colour > now[cell] if cell in changes else colour != now[cell])
        )
        return in_time(edits, self.deadline)

    def blemishes(self, changes: CellChanges) -> int:
        """Count the changes that make a speck or a spike, or that cut a thin line."""
        cells = self._cells_with(changes)
        changed = in_time(changes.items(), self.deadline)
        return sum(self._is_blemish(cells, cell, colour) for cell, colour in changed)

    def mirrored(self, edits: Iterable[Edit]) -> CellChanges:
        """Return the changes that these edits make, with those in their cells' mirror images."""
        return {image: colour for _, cell, colour in edits for image in self._images(cell)}

    def solved_with(self, changes: CellChanges) -> Grid:
        """Return the grid as line logic leaves it, for the picture with these changes."""
        grid = self._reclued(changes)
        grid.propagate(self.deadline)
        return grid

    def _repairs(self, grid: Grid, changes: CellChanges, step: int) -> Iterator[CellChanges]:
        """Yield the changes to try in one step of a repair, with the hardest to notice first.

        They lie in the largest region of open cells, unless no cell there may change.
        """
        region = max(regions(grid, self.deadline), key=len)
        trials, together = trials_for(grid.puzzle), 1
        if step > FINE_STEPS:
            trials, together = FEWEST_TRIALS, 1 + len(region) // CELLS_PER_COARSE_CHANGE
        best = nsmallest(trials * together, self.edits(changes, region))
        if not best:
            best = nsmallest(trials * together, self.edits(changes, range(grid.puzzle.cell_count)))
        return (self.mirrored(best[trial::trials]) for trial in range(min(trials, len(best))))

    def _cost(self, grid: Grid, changes: CellChanges) -> float:
        """Rate a trial by how much it leaves open and by its blemishes. A lower cost is better.

        A change that makes a blemish must gain a good deal more than another change.
        """
        return (grid.spare_colours() + 2) * (1 + BLEMISH * self.blemishes(changes))

    def _edge_changes(self, changes: CellChanges) -> Iterator[CellChanges]:
        """Yield a random choice of subtle changes along the borders between colours."""
        neighbours, cells = self.geometry.neighbours, self._cells_with(changes)
        on_an_edge = [
            cell
            for cell, colour in in_time(enumerate(cells), self.deadline)
            if cell not in changes and any(cells[n] != colour for n in neighbours(cell))
        ]
        subtle = nsmallest(3 * STEERING_TRIALS, self.edits(changes, on_an_edge))
        subtle = [edit for edit in subtle if not self._is_blemish(cells, edit[1], edit[2])]
        chosen = self.rng.sample(subtle, min(len(subtle), STEERING_TRIALS))
        return (self.mirrored([edit]) for edit in sorted(chosen))

    def _rated(self, changes: CellChanges, wanted: Difficulty) -> tuple[Difficulty | None, int]:
        """Return the difficulty and the effort of the changed picture, or (None, 0) if it
        stalls.
        """
        grid, solution = self.solved_with(changes), bytes(self._cells_with(changes))
        # A picture with a corner swap is ambiguous, and probing it would be wasted.
        needs_probing = wanted == "expert" and not grid.is_solved()
        if needs_probing and not any(swaps(grid, solution, self.deadline)):
            probe(grid, self.deadline)
        return rating(grid.puzzle, solution, self.deadline) if grid.is_solved() else (None, 0)

    def _visibility(self, cells: bytearray, cell: int, colour: int) -> float:
        """Rate how much a cell's change to a colour would be noticed, as a blemish or otherwise."""
        blemish = BLEMISH if self._is_blemish(cells, cell, colour) else 0
        return self._plain_visibility(cells, cell, colour) + blemish

    def _plain_visibility(self, cells: bytearray, cell: int, colour: int) -> float:
        """Rate how much a change that makes no blemish would be noticed.

        The rating is low for a cell that nearly had this colour anyway, and whose neighbours have
        it.
        """
        alike = [cells[other] for other in self.geometry.neighbours(cell)].count(colour)
        distances = self.sketch.distances
        distance = 0 if distances is None else distances.item(cell, colour)
        return 4 * distance - alike / 2 + self.rng.random()

    def _is_blemish(self, cells: bytearray, cell: int, colour: int) -> bool:
        """Say whether a colour in this cell would stand alone, make a spike or cut a thin line.

        Spikes and thin lines are looked for only in a flat grid of squares.
        """
        shape, original = self.sketch.picture.shape, self.sketch.picture.cells
        alike = [cells[other] for other in self.geometry.neighbours(cell)].count(colour)
        if not alike or len(shape) > 2 or not self.geometry.is_box:
            return not alike
        (y, x), (width, height) = divmod(cell, shape[0]), shape
        around = [
            cells[cell + dy * width + dx] if 0 <= x + dx < width and 0 <= y + dy < height else None
            for dx, dy in RING
        ]
        sides = ((around * 2)[corner : corner + 3] for corner in range(0, len(RING), 2))
        if alike == 1 and any(side.count(colour) == 3 for side in sides):
            return True
        if original[cell] == BLANK:
            return False
        ring = [other == original[cell] for other in around]
        # Two neighbours at right angles touch each other, whatever lies in the corner between.
        for corner in range(0, len(RING), 2):
            ring[corner] = ring[corner] or (ring[corner - 1] and ring[corner + 1])
        return sum(ring[at] and not ring[at - 1] for at in range(len(RING))) > 1

    def _images(self, cell: int) -> set[int]:
        return mirror_images(self.sketch.picture.shape, self.flips, cell)

    def _cells_with(self, changes: CellChanges) -> bytearray:
        cells = bytearray(self.sketch.picture.cells)
        for cell, colour in changes.items():
            cells[cell] = colour
        return cells

    def _reclued(self, changes: CellChanges) -> Grid:
        """Return an unsolved grid whose clues are those of the picture with these changes."""
        cells, lines = self._cells_with(changes), self.empty.puzzle.lines
        touched = {line for cell in changes for line, _ in self.empty.lines_through(cell)}
        kind, palette = self.sketch.clue_kind, self.sketch.picture.palette
        clues = {}
        for line in touched - self.sketch.hidden:
            self.deadline.check()
            clues[line] = kind.clue_of(along(cells, lines[line].cells), lines[line].axis, palette)
        return self.empty.reclued(clues)
