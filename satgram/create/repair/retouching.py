"""Making a picture solvable, by changing or revealing a few cells."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import chain, count
from math import inf
from random import Random
from typing import NamedTuple

from satgram.analysis.human.grading import DIFFICULTIES, Difficulty, most_effort, rating
from satgram.create.inheriting import given_cells
from satgram.create.repair.given_cells import with_goal_cells_given
from satgram.create.sketch import Sketch
from satgram.create.symmetry import Flips, has_symmetry, mirror_images, neighbours
from satgram.create.timing import in_time
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.logic.regions import regions
from satgram.logic.swaps import swaps
from satgram.model.clue import BLANK
from satgram.model.deadline import Deadline
from satgram.model.errors import SatgramError
from satgram.model.geometry import along
from satgram.model.palette import Palette, halves_of
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of

Changes = dict[int, int]  # the new colour of each changed cell
Edit = tuple[float, int, int]  # how visible it is, the cell, and its new colour

# Each step tries several changes and keeps the best. This many cells are solved over per step.
WORK_PER_STEP = 150_000
SLOWDOWN = 10  # of line logic for other kinds, which the kernel does not have
MOST_TRIALS, FEWEST_TRIALS = 80, 6
FINE_STEPS = 40  # a picture that needs more is far from solvable, and gets coarser steps
CELLS_PER_COARSE_CHANGE = 200  # open cells
QUICK_SHARE, QUICK_STEPS = 0.02, 14  # a quick repair changes no more cells, in no more steps
BLEMISH = 5  # how much more visible a change is if it makes a speck or a spike, or cuts a line
RING = ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))  # clockwise

LOCKS_FORBID = "the locked cells leave no way to make this picture solvable"
HIDDEN_CLUES_FORBID = "no change makes this picture solvable with its hidden clues; try `keep`"


class Steering(NamedTuple):
    """Toward a difficulty."""

    share: float  # of the cells, that may change beyond the repair
    trials: int  # for each change
    reach: float  # the factor by which a few changes may move the effort


STEERING = Steering(0.04, 40, 1.8)
SLOW_STEERING = Steering(0.005, 6, 1.15)  # without the kernel, a grade takes 100 times as long


def revealed(sketch: Sketch, rng: Random, deadline: Deadline) -> Puzzle:
    """Reveal the cell that helps most, until done; then take back those not needed after all."""
    picture, puzzle = sketch.picture, sketch.puzzle(deadline)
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
        shown.append(min(trials, key=lambda cell: knowing(grid, [cell]).spare_colours()))
        grid = knowing(grid, shown[-1:])
    for cell in shown[:-1]:
        if knowing(stalled, fewer := [other for other in shown if other != cell]).is_solved():
            shown = fewer
    return with_goal_cells_given(puzzle, shown)


def _trials_for(puzzle: Puzzle) -> int:
    work = WORK_PER_STEP if puzzle.is_ordinary else WORK_PER_STEP // SLOWDOWN
    return max(FEWEST_TRIALS, min(MOST_TRIALS, work // puzzle.cell_count))


def mirrors_of(picture: Picture) -> Flips:
    """The mirror symmetries that a picture already has."""
    lines_by_axis = geometry_of(tuple(picture.shape)).line_cells  # of the box, even for a triddler

    def is_symmetric(axis: int) -> bool:
        mirrored = _mirrored_colours(picture.palette, axis)
        lines = (along(picture.cells, cells) for cells in lines_by_axis[axis])
        is_kept = all(line == line[::-1].translate(mirrored) for line in lines)
        return is_kept and has_symmetry(picture.shape, ((axis,),))

    axes = list(filter(is_symmetric, (0, 1)))
    return ((0,), (1,), (0, 1)) if len(axes) == 2 else tuple((axis,) for axis in axes)


def _mirrored_colours(palette: Palette, axis: int) -> bytes:
    """A table for `translate`. A triangle whose mirror image is no ink becomes UNDECIDED."""
    colours = {look: colour for colour, (_, look) in enumerate(palette)}
    table = bytearray(range(256))
    for colour, (_, look) in enumerate(palette):
        if parts := halves_of(look):
            left, diagonal, right = parts if axis else parts[::-1]
            other_diagonal = "\\" if diagonal == "/" else "/"
            table[colour] = colours.get(left + other_diagonal + right, UNDECIDED)
    return bytes(table)


class Retoucher:
    """Every change is repeated under `flips`. None adds a triangle.

    No change touches a `locked` cell or a given one, and a hidden clue stays hidden.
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
        self.locked |= geometry_of(sketch.picture.shape).outside
        self.colours = sketch.whole_colours
        self.steering = STEERING if self.empty.puzzle.is_ordinary else SLOW_STEERING
        if not self.empty.puzzle.is_ordinary:
            self.empty.remember_lines()

    def puzzle_with(self, changes: Changes) -> Puzzle:
        picture = self.empty.puzzle.picture(self._cells_with(changes))
        return self.sketch._replace(picture=picture).puzzle(self.deadline)

    def repair(self) -> Changes:
        """Few changes after which line logic finishes."""
        *_, changes = self._repair_steps()
        return self._needed(changes)

    def quick_repair(self) -> Changes | None:
        """The same, or None if it takes more than a few."""
        most = max(4, QUICK_SHARE * len(self.sketch.picture.cells))
        for step, changes in enumerate(self._repair_steps()):
            if len(changes) > most or step > QUICK_STEPS:
                return None
        return self._needed(changes)

    def _repair_steps(self) -> Iterator[Changes]:
        changes: Changes = {}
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

    def _needed(self, changes: Changes) -> Changes:
        for cell in list(changes):
            images = self._images(cell)
            fewer = {other: colour for other, colour in changes.items() if other not in images}
            if self.solved_with(fewer).is_solved():
                changes = fewer
        return changes

    def is_harder(self, changes: Changes, wanted: Difficulty) -> bool:
        """Than this, after a repair."""
        difficulty, _ = self._rated(changes, wanted)
        return DIFFICULTIES.index(difficulty or "extreme") > DIFFICULTIES.index(wanted)

    def is_near(self, changes: Changes, wanted: Difficulty) -> bool:
        """Is the effort so near that of this difficulty that steering is likely to reach it?"""
        if wanted == "expert":
            return True
        _, effort = self._rated(changes, wanted)
        limits = [0, *most_effort(self.sketch.picture.shape), inf]
        level = DIFFICULTIES.index(wanted)
        least, most = limits[level], limits[level + 1]
        return least / self.steering.reach <= effort <= most * self.steering.reach

    def steer(self, changes: Changes, wanted: Difficulty) -> Changes | None:
        """A repair, with more changes along the edges to give this difficulty, if few will do."""
        if wanted == "expert" and self._rated({}, wanted)[0] == wanted:
            return {}
        difficulty, effort = self._rated(changes, wanted)
        budget = max(4, int(self.steering.share * len(self.sketch.picture.cells)))
        for _ in range(budget // (1 + len(self.flips))):
            if difficulty == wanted:
                break
            assert difficulty
            direction = 1 if DIFFICULTIES.index(difficulty) < DIFFICULTIES.index(wanted) else -1
            start = changes
            for more in self._edge_changes(start):
                found, its_effort = self._rated(start | more, wanted)
                if found == wanted:
                    return start | more
                if found and direction * (its_effort - effort) > 0:
                    changes, difficulty, effort = start | more, found, its_effort
        return changes if difficulty == wanted else None

    def edits(self, changes: Changes, cells: Iterable[int]) -> Iterator[Edit]:
        """Each way to change one of these cells."""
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

    def blemishes(self, changes: Changes) -> int:
        cells = self._cells_with(changes)
        changed = in_time(changes.items(), self.deadline)
        return sum(self._is_blemish(cells, cell, colour) for cell, colour in changed)

    def mirrored(self, edits: Iterable[Edit]) -> Changes:
        return {image: colour for _, cell, colour in edits for image in self._images(cell)}

    def solved_with(self, changes: Changes) -> Grid:
        grid = self._reclued(changes)
        grid.propagate(self.deadline)
        return grid

    def _repairs(self, grid: Grid, changes: Changes, step: int) -> Iterator[Changes]:
        """Changes within the largest open region, those that are hardest to notice first."""
        region = max(regions(grid, self.deadline), key=len)
        trials, together = _trials_for(grid.puzzle), 1
        if step > FINE_STEPS:
            trials, together = FEWEST_TRIALS, 1 + len(region) // CELLS_PER_COARSE_CHANGE
        best = nsmallest(trials * together, self.edits(changes, region))
        if not best:
            best = nsmallest(trials * together, self.edits(changes, range(grid.puzzle.cell_count)))
        return (self.mirrored(best[trial::trials]) for trial in range(min(trials, len(best))))

    def _cost(self, grid: Grid, changes: Changes) -> float:
        """A blemish must gain a good deal more than another change."""
        return (grid.spare_colours() + 2) * (1 + BLEMISH * self.blemishes(changes))

    def _edge_changes(self, changes: Changes) -> Iterator[Changes]:
        shape, cells = self.sketch.picture.shape, self._cells_with(changes)
        on_an_edge = [
            cell
            for cell, colour in in_time(enumerate(cells), self.deadline)
            if cell not in changes and any(cells[n] != colour for n in neighbours(shape, cell))
        ]
        subtle = nsmallest(3 * self.steering.trials, self.edits(changes, on_an_edge))
        subtle = [edit for edit in subtle if not self._is_blemish(cells, edit[1], edit[2])]
        chosen = self.rng.sample(subtle, min(len(subtle), self.steering.trials))
        return (self.mirrored([edit]) for edit in sorted(chosen))

    def _rated(self, changes: Changes, wanted: Difficulty) -> tuple[Difficulty | None, int]:
        """The difficulty and the effort, if it is solvable."""
        grid = self.solved_with(changes)
        # A picture with a corner swap is ambiguous, and probing it would be wasted.
        if wanted == "expert" and not grid.is_solved() and not self._has_corner_swap(grid, changes):
            probe(grid, self.deadline)
        if not grid.is_solved():
            return None, 0
        return rating(grid.puzzle, bytes(self._cells_with(changes)), self.deadline)

    def _has_corner_swap(self, grid: Grid, changes: Changes) -> bool:
        solution = bytes(self._cells_with(changes))
        return any(swaps(grid, solution, self.deadline))

    def _visibility(self, cells: bytearray, cell: int, colour: int) -> float:
        """Low for a cell that nearly had this colour anyway, and whose neighbours have it."""
        alike = [cells[other] for other in neighbours(self.sketch.picture.shape, cell)].count(
            colour
        )
        distances = self.sketch.distances
        distance = 0 if distances is None else distances.item(cell, colour)
        blemish = BLEMISH if self._is_blemish(cells, cell, colour) else 0
        return 4 * distance - alike / 2 + blemish + self.rng.random()

    def _is_blemish(self, cells: bytearray, cell: int, colour: int) -> bool:
        """Would this colour stand alone there, stick out of a straight edge, or cut a thin line?"""
        shape, original = self.sketch.picture.shape, self.sketch.picture.cells
        alike = [cells[other] for other in neighbours(shape, cell)].count(colour)
        if not alike or len(shape) > 2 or not self.empty.geometry.is_box:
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

    def _cells_with(self, changes: Changes) -> bytearray:
        cells = bytearray(self.sketch.picture.cells)
        for cell, colour in changes.items():
            cells[cell] = colour
        return cells

    def _reclued(self, changes: Changes) -> Grid:
        cells, lines = self._cells_with(changes), self.empty.puzzle.lines
        touched = {line for cell in changes for line, _ in self.empty.lines_through(cell)}
        kind, palette = self.sketch.clue_kind, self.sketch.picture.palette
        clues = {}
        for line in touched - self.sketch.hidden:
            self.deadline.check()
            clues[line] = kind.clue_of(along(cells, lines[line].cells), lines[line].axis, palette)
        return self.empty.reclued(clues)
