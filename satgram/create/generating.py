"""Random puzzles of a chosen size and difficulty.

Drawing pictures until one happens to be unique stops working near 40x40. So a picture is
repaired instead: a few of the cells that the solver leaves open are changed, again and again.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count as count_from
from itertools import islice
from math import prod
from random import Random
from typing import NamedTuple, Unpack

from satgram.analysis.grading import (
    DIFFICULTIES,
    GENERATED_DIFFICULTIES,
    Difficulty,
    grade_of_unique,
    line_difficulty,
)
from satgram.analysis.result import Verdict
from satgram.analysis.solving import confirmed_unique, decided
from satgram.create.canvas import STYLES, SYMMETRIES, Canvas, Style, Symmetry
from satgram.create.hiding import hide_clues
from satgram.create.themes import SIDES, THEMES, Theme, subjects_for, themed_puzzle
from satgram.logic.grid import Grid
from satgram.logic.swaps import swaps
from satgram.model.errors import SatgramError
from satgram.model.limits import DEFAULT_MAX_CLAUSES, check_inks, check_shape
from satgram.model.palette import default_palette
from satgram.model.picture import Picture, Shape, shape_of, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural
from satgram.sat.settings import Backend, EncodingName, Options, Settings, Stats, settings_from

# Where the search for a fitting roughness begins. Rougher pictures take more sweeps.
ROUGHNESS = {None: 0.45, "easy": 0.2, "medium": 0.5, "hard": 0.75, "expert": 0.7}
PATIENCE = 150  # puzzles in a row that were made before, until a request counts as exhausted
WORK_PER_PUZZLE = 150_000  # cells drawn before giving up
FUSSY_ATTEMPTS = 10  # until then, a picture must reach every row and column
EXPERT_ATTEMPTS = 120
MAX_REPAIRS = 400
SAT_REPAIR_CELLS = 3000  # with more open cells, even an expert picture is repaired by line logic
LARGEST_TO_DISTURB = 900  # cells; in a larger grid a fresh picture stalls line logic sooner
EXPERT_STEPS = 200
DENSITY_DRIFT = 0.06


class Recipe(NamedTuple):
    shape: Shape
    difficulty: Difficulty | None = None
    density: float | None = None
    colors: int = 1
    style: str = "shapes"
    symmetry: str = "none"
    theme: str | None = None

    def validated(self) -> "Recipe":
        if len(self.shape) == 1:
            return self._replace(shape=self.shape * 2).validated()
        check_shape(self.shape)
        check_inks(self.colors)
        for name, value, choices in (
            ("difficulty", self.difficulty or "easy", GENERATED_DIFFICULTIES),
            ("style", self.style, STYLES),
            ("symmetry", self.symmetry, SYMMETRIES),
            ("theme", self.theme or "any", THEMES),
        ):
            if value not in choices:
                raise SatgramError(f"there is no {name} {value!r}; use {', '.join(choices)}")
        if self.density is not None and not 0 < self.density <= 1:
            raise SatgramError("the density must be more than 0 and at most 1")
        if not 1 <= self.colors <= prod(self.shape):
            raise SatgramError(f"a {size_text(self.shape)} puzzle cannot have {self.colors} inks")
        if self.difficulty not in (None, "easy") and len(self.shape) == 2 and min(self.shape) == 1:
            raise SatgramError("a puzzle of one line is always easy")
        if self.theme and (len(self.shape) > 2 or not all(side in SIDES for side in self.shape)):
            raise SatgramError(f"a `theme` needs two sides of {SIDES[0]} to {SIDES[-1]} cells")
        if self.theme and (self.density, self.style, self.symmetry) != (None, "shapes", "none"):
            raise SatgramError("with a `theme`, the subject sets `density`, `style` and `symmetry`")
        return self


def generate(
    size: int | Sequence[int],
    *,
    count: int = 1,
    difficulty: Difficulty | None = None,
    density: float | None = None,
    colors: int = 1,
    style: Style = "shapes",
    symmetry: Symmetry = "none",
    theme: Theme | None = None,
    timeout: float | None = None,
    backend: Backend = "cadical",
    presolve: bool = True,
    seed: int = 0,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
    encoding: EncodingName = "order",
    stats: Stats | None = None,
) -> Iterator[Puzzle]:
    """`count` different unique puzzles, each with its solution as `goal`. `seed` picks them.

    `size` is (width, height), (width, height, depth) or the side of a square.
    Without a `difficulty`, any that needs
    no guessing will do. Without a `density` it is one half, or whatever the request needs.
    With a `theme` each shows a different thing, in up to `colors` inks. `timeout` is for each.
    """
    recipe = Recipe(shape_of(size), difficulty, density, colors, style, symmetry, theme).validated()
    options = Options(
        timeout=timeout,
        backend=backend,
        presolve=presolve,
        seed=seed,
        max_clauses=max_clauses,
        encoding=encoding,
        stats=stats,
    )
    seed = settings_from(**options).seed
    return batch(recipe, (work(**options) for work in works(recipe, count, seed)), count)


def works(recipe: Recipe, count: int, seed: int) -> Iterator[Callable[..., Puzzle | None]]:
    """Each takes the options and makes one candidate, in any process."""
    if not recipe.theme:
        return (partial(numbered_puzzle, recipe, number) for number in count_from())
    subjects = subjects_for(recipe.theme, recipe.shape, recipe.colors, seed)
    if count > len(subjects) and recipe.colors == 1 and not recipe.difficulty:
        raise _ran_out(recipe, len(subjects), count)
    request = recipe.shape, recipe.colors, recipe.difficulty
    return (partial(themed_puzzle, subject, *request) for subject in subjects)


def batch(recipe: Recipe, candidates: Iterable[Puzzle | None], count: int) -> Iterator[Puzzle]:
    puzzles = filter(None, candidates)
    if not recipe.theme:
        yield from distinct(puzzles, count)
        return
    found = 0
    for puzzle in islice(puzzles, max(0, count)):
        found += 1
        yield puzzle
    if found < count:
        raise _ran_out(recipe, found, count)


def _ran_out(recipe: Recipe, found: int, count: int) -> SatgramError:
    kind = " ".join(filter(None, [recipe.difficulty, size_text(recipe.shape)]))
    inks = "one ink" if recipe.colors == 1 else "colour"
    return SatgramError(
        f"the theme {recipe.theme} has {plural(found, 'subject')} for {kind} in {inks}, "
        f"not {count:,}; a larger size has more"
    )


def distinct(puzzles: Iterable[Puzzle], count: int) -> Iterator[Puzzle]:
    """The first `count` that differ, numbered in their titles."""
    seen: set[bytes] = set()
    repeats = 0
    for puzzle in puzzles if count > 0 else ():
        assert puzzle.goal
        if puzzle.goal.cells not in seen:
            seen.add(puzzle.goal.cells)
            repeats = 0
            yield replace(puzzle, title=f"Puzzle {len(seen)}")
            if len(seen) == count:
                return
        elif (repeats := repeats + 1) > PATIENCE + 10 * len(seen):
            raise SatgramError(
                f"found only {len(seen):,} different {size_text(puzzle.shape)} puzzles of this "
                f"kind, not {count:,}; try a larger size, another `density` or the `style` noise"
            )


def numbered_puzzle(recipe: Recipe, number: int, **options: Unpack[Options]) -> Puzzle:
    """It depends only on the seed and the number, so any process can make any of them."""
    settings = settings_from(**options)
    rng = Random(f"{settings.seed}/{number}")
    cells = prod(recipe.shape)
    roughness = ROUGHNESS[recipe.difficulty] if len(recipe.shape) == 2 else 0.4
    attempts = max(30, min(1500, WORK_PER_PUZZLE // cells))
    if recipe.difficulty == "expert":
        attempts = min(attempts, EXPERT_ATTEMPTS)
    for attempt in range(attempts):
        canvas = Canvas(
            recipe.shape, recipe.colors, recipe.style, recipe.symmetry, rng, settings.deadline
        )
        # A small grid has few pictures of exactly one density.
        leeway = 1.5 / cells + (0 if recipe.density else min(0.3, attempt / 100))
        density = min(1, (recipe.density or 0.5) + rng.uniform(-leeway, leeway))
        canvas.draw(max(density, recipe.colors / cells), roughness)
        if (
            attempt < FUSSY_ATTEMPTS
            and len(recipe.shape) == 2
            and cells > 16
            and canvas.has_empty_line()
        ):
            continue
        puzzle, difficulty = _Workshop(canvas, recipe, settings).finished()
        if difficulty is None or len(set(canvas.cells) - {0}) < recipe.colors:
            roughness = (roughness + rng.random()) / 2
            continue
        wanted = recipe.difficulty or min(difficulty, "hard", key=DIFFICULTIES.index)
        if difficulty == wanted:
            return confirmed_unique(puzzle, settings)
        too_easy = DIFFICULTIES.index(difficulty) < DIFFICULTIES.index(wanted)
        roughness += ((1 if too_easy else 0) - roughness) * rng.uniform(0.1, 0.4)
    raise SatgramError(
        f"found no {recipe.difficulty or 'unique'} {size_text(recipe.shape)} puzzle of this kind "
        f"in {attempts:,} tries; try another size, `difficulty`, `density` or `style`"
    )


class _Workshop:
    """Repairs one picture."""

    def __init__(self, canvas: Canvas, recipe: Recipe, settings: Settings) -> None:
        self.canvas, self.recipe, self.settings = canvas, recipe, settings
        self.palette = default_palette(recipe.colors)
        self.inked = len(canvas.cells) - canvas.cells.count(0)

    def finished(self) -> tuple[Puzzle, Difficulty | None]:
        """The puzzle and its difficulty, which is None unless it is unique."""
        wanted = self.recipe.difficulty
        puzzle, difficulty = self._expert() if wanted == "expert" else self._line_solvable()
        if len(puzzle.shape) == 2 or difficulty is None:
            return puzzle, difficulty
        if wanted == "expert" and difficulty != "expert":
            return puzzle, difficulty
        puzzle = hide_clues(puzzle, wanted, self.canvas.rng, self.settings)
        return puzzle, grade_of_unique(puzzle, self.settings.deadline).difficulty

    def _line_solvable(self) -> tuple[Puzzle, Difficulty | None]:
        grid, sweeps = self._repair_by_line_logic(0)
        return grid.puzzle, line_difficulty(self.recipe.shape, sweeps) if grid.is_solved() else None

    def _expert(self) -> tuple[Puzzle, Difficulty | None]:
        """Look for a picture that is unique although line logic stalls on it.

        While line logic solves it, disturb it, and keep the version that takes the most sweeps.
        While it is ambiguous, change cells in which a second solution differs.
        """
        cells, layer = self.canvas.cells, prod(self.recipe.shape[:2])
        hardest, most_sweeps = bytes(cells), 0
        for step in range(min(EXPERT_STEPS, 4 * len(cells))):
            grid, sweeps = self._repair_by_line_logic(max(300, int(SAT_REPAIR_CELLS * 0.97**step)))
            if grid.is_solved():
                if layer > LARGEST_TO_DISTURB:
                    return grid.puzzle, line_difficulty(self.recipe.shape, sweeps)
                if sweeps >= most_sweeps:
                    hardest, most_sweeps = bytes(cells), sweeps
                self.canvas.restore(hardest)
                self.canvas.disturb(3 + len(cells) // 60)
                continue
            result = decided(grid.puzzle, self.settings)
            if result.verdict is Verdict.UNIQUE:
                return grid.puzzle, grade_of_unique(grid.puzzle, self.settings.deadline).difficulty
            others = [picture.cells for picture in result.solutions if picture.cells != cells]
            differing = [cell for cell in grid.open_cells() if others[0][cell] != cells[cell]]
            # Corner swaps are mended all at once, rather than at one search each.
            for suspects in [differing, *swaps(grid, bytes(cells))]:
                self._retouch(suspects, 1 + len(suspects) // 40)
        return grid.puzzle, None

    def _repair_by_line_logic(self, most_open: int) -> tuple[Grid, int]:
        for _ in range(min(MAX_REPAIRS, len(self.canvas.cells))):
            picture = Picture(self.recipe.shape, bytes(self.canvas.cells), self.palette)
            puzzle = Puzzle.from_picture(picture)
            if self.recipe.difficulty == "expert":
                # Three axes make line logic too strong to stall, so a box loses its pillars.
                puzzle = puzzle.with_clues({line: None for line in puzzle.lines if line.axis == 2})
            grid = Grid(puzzle)
            sweeps = grid.propagate(self.settings.deadline)
            opened = grid.open_cells()
            if len(opened) <= most_open:
                break
            self._retouch(opened, 1 + len(opened) // 60)
        return grid, sweeps

    def _retouch(self, suspects: Iterable[int], changes: int) -> None:
        cells = self.canvas.cells
        gained = len(cells) - cells.count(0) - self.inked
        self.canvas.retouch(suspects, changes, erase=gained > DENSITY_DRIFT * self.inked / 2)
