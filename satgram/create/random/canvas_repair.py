"""This module changes a random picture, a few cells at a time, until its puzzle is unique."""

from collections.abc import Sequence
from math import prod

from satgram.analysis.human.grading import Difficulty, grade_of_unique, rating
from satgram.analysis.result import Result, Verdict
from satgram.analysis.solving import check_or_raise
from satgram.create.clues.hiding import with_clues_hidden
from satgram.create.methods import Method
from satgram.create.random.canvas import Canvas
from satgram.create.sketch import Sketch
from satgram.logic.grid import Grid
from satgram.logic.swaps import swaps
from satgram.model.clue import BLANK
from satgram.model.palette import Palette
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Settings

MOST_REPAIRS = 400
OPEN_CELLS_PER_CHANGE = 60
MOST_INK_GAINED = 0.03  # Once the ink has grown by this share, a repair also erases.

# The following limits apply to the search for an expert puzzle.
MOST_STEPS, MOST_STEPS_PER_CELL = 200, 4
# Line logic repairs until so few cells are open, and SAT takes over. Each step allows fewer.
OPEN_AT_FIRST, OPEN_SHARE_KEPT, OPEN_AT_LEAST = 3000, 0.97, 300
DIFFERING_CELLS_PER_CHANGE = 40
FEWEST_DISTURBED, CELLS_PER_DISTURBED = 3, 60
# In a grid of more cells, a fresh picture stalls line logic sooner than a disturbed one.
LARGEST_TO_DISTURB = 900

PILLARS = 2  # This is the axis of the pillars.


class CanvasRepair:
    """A CanvasRepair retouches one canvas until it gives a unique puzzle of a method's kind."""

    def __init__(
        self,
        canvas: Canvas,
        palette: Palette,
        wanted: Difficulty | None,
        method: Method,
        settings: Settings,
    ) -> None:
        self.canvas, self.wanted, self.method, self.settings = canvas, wanted, method, settings
        self.palette = palette
        self.inked_at_first = self._inked()
        self.redraws_last = wanted == "expert" and method.redraw_partly is not None

    def finished(self) -> tuple[Puzzle, Difficulty | None]:
        """Repair the picture and hide any clues, then return the puzzle and its difficulty.

        The difficulty is None if the repair failed. It need not be the one that was wanted.
        """
        if self.method.hide:
            grid, _ = self._repair_by_line_logic(most_open=0)
            if not grid.is_solved():
                return grid.puzzle, None
            return self.method.hide(grid.puzzle, self.wanted, self.canvas.rng, self.settings)
        puzzle, difficulty = self._expert() if self.wanted == "expert" else self._line_solvable()
        if self.redraws_last and difficulty == "expert":
            return self._partly_redrawn(), difficulty
        if len(puzzle.shape) == 2 or difficulty is None:
            return puzzle, difficulty
        if self.wanted == "expert" and difficulty != "expert":
            return puzzle, difficulty
        puzzle = with_clues_hidden(puzzle, self.wanted, self.canvas.rng, self.settings)
        return puzzle, self._difficulty_of(puzzle) if self.wanted else difficulty

    def _line_solvable(self) -> tuple[Puzzle, Difficulty | None]:
        grid, _ = self._repair_by_line_logic(most_open=0)
        return grid.puzzle, self._line_difficulty(grid.puzzle) if grid.is_solved() else None

    def _line_difficulty(self, puzzle: Puzzle) -> Difficulty:
        """Return the difficulty of a puzzle that line logic solves.

        If none is wanted then any will do, so it is not worked out, and "hard" stands in for it.
        """
        solution = _goal_of(puzzle)
        return rating(puzzle, solution, self.settings.deadline)[0] if self.wanted else "hard"

    def _expert(self) -> tuple[Puzzle, Difficulty | None]:
        """Search for a picture that is unique although line logic stalls on it.

        While it is too easy, disturb it, and keep the version that takes the most sweeps.
        While it is ambiguous, change cells in which a second solution differs.
        """
        shape, cells = self.canvas.shape, self.canvas.cells
        hardest, most_sweeps = bytes(cells), 0
        for step in range(min(MOST_STEPS, MOST_STEPS_PER_CELL * len(cells))):
            grid, sweeps = self._repair_by_line_logic(most_open=_most_open_at(step))
            if not grid.is_solved():
                result = check_or_raise(grid.puzzle, self.settings)
                if result.verdict is not Verdict.UNIQUE:
                    self._repair_ambiguity(grid, result)
                    continue
                difficulty = self._difficulty_of(grid.puzzle)
                if difficulty in ("expert", "extreme"):
                    return grid.puzzle, difficulty
            if prod(shape[:2]) > LARGEST_TO_DISTURB:
                return grid.puzzle, self._difficulty_of(grid.puzzle)
            if sweeps >= most_sweeps:
                hardest, most_sweeps = bytes(cells), sweeps
            self.canvas.restore(hardest)
            self.canvas.disturb(FEWEST_DISTURBED + len(cells) // CELLS_PER_DISTURBED)
        return grid.puzzle, None

    def _partly_redrawn(self) -> Puzzle:
        """Return the canvas's expert puzzle, redrawn as far as it stays unique and expert."""
        deadline = self.settings.deadline

        def is_expert(sketch: Sketch) -> bool:
            puzzle = sketch.puzzle(deadline)
            result = check_or_raise(puzzle, self.settings)
            stalls = result.verdict is Verdict.UNIQUE and not result.line_solvable
            return stalls and self._difficulty_of(puzzle) == "expert"

        assert self.method.redraw_partly
        sketch = self.method.redraw_partly(self._sketch(), self.canvas.flips, is_expert, deadline)
        return sketch.puzzle(deadline)

    def _repair_by_line_logic(self, most_open: int) -> tuple[Grid, int]:
        """Retouch the canvas until line logic leaves at most `most_open` cells, or the tries run
        out.

        Return the last grid as line logic left it, and the number of sweeps that it took.
        """
        for _ in range(min(MOST_REPAIRS, len(self.canvas.cells))):
            grid = Grid(self._puzzle())
            sweeps = grid.propagate(self.settings.deadline)
            opened = grid.open_cells()
            if len(opened) <= most_open:
                break
            self._retouch(opened, OPEN_CELLS_PER_CHANGE)
        return grid, sweeps

    def _repair_ambiguity(self, grid: Grid, result: Result) -> None:
        """Retouch the cells in which a second solution differs, and those of any corner swap."""
        cells = _goal_of(grid.puzzle)
        other = next(picture.cells for picture in result.solutions if picture.cells != cells)
        differing = [cell for cell in grid.open_cells() if other[cell] != cells[cell]]
        # Corner swaps are mended all at once, rather than at one search each.
        corners = list(swaps(grid, cells, self.settings.deadline))
        for suspects in [differing, *corners]:
            self._retouch(suspects, DIFFERING_CELLS_PER_CHANGE)

    def _retouch(self, suspects: Sequence[int], cells_per_change: int) -> None:
        changes = 1 + len(suspects) // cells_per_change
        gained = self._inked() - self.inked_at_first
        self.canvas.retouch(suspects, changes, erase=gained > MOST_INK_GAINED * self.inked_at_first)

    def _sketch(self) -> Sketch:
        return Sketch(Picture(self.canvas.shape, bytes(self.canvas.cells), self.palette))

    def _puzzle(self) -> Puzzle:
        """Return the puzzle of the canvas as it now stands."""
        sketch, deadline = self._sketch(), self.settings.deadline
        if not self.redraws_last:
            sketch = self.method.redraw(sketch, None, deadline)
        puzzle = sketch.puzzle(deadline)
        if self.wanted != "expert" or len(puzzle.shape) == 2:
            return puzzle
        # Three axes make line logic too strong to stall, so a box loses its pillars.
        return puzzle.with_clues({line: None for line in puzzle.lines if line.axis == PILLARS})

    def _difficulty_of(self, unique: Puzzle) -> Difficulty | None:
        solution = _goal_of(unique)
        return grade_of_unique(unique, solution, self.settings.deadline, whole=False).difficulty

    def _inked(self) -> int:
        return len(self.canvas.cells) - self.canvas.cells.count(BLANK)


def _goal_of(puzzle: Puzzle) -> bytes:
    assert puzzle.goal
    return puzzle.goal.cells


def _most_open_at(step: int) -> int:
    return max(OPEN_AT_LEAST, int(OPEN_AT_FIRST * OPEN_SHARE_KEPT**step))
