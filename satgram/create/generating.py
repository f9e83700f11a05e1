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
)
from satgram.analysis.solving import confirmed_unique
from satgram.create.canvas import STYLES, SYMMETRIES, Canvas, Style, Symmetry
from satgram.create.canvas_repair import CanvasRepair
from satgram.create.themes import SIDES, THEMES, Theme, subjects_for, themed_puzzle
from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError
from satgram.model.limits import check_inks, check_shape
from satgram.model.picture import Shape, shape_of, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural
from satgram.sat.settings import Options, settings_from

# Where the search for a fitting roughness begins. Rougher pictures take more sweeps.
ROUGHNESS = {None: 0.45, "easy": 0.2, "medium": 0.5, "hard": 0.75, "expert": 0.7}
ROUGHNESS_IN_3D = 0.4
ROUGHNESS_STEP = (0.1, 0.4)  # the share of the way to 0 or 1, after a wrong difficulty

# A request is exhausted after this many puzzles in a row that were made before.
MOST_REPEATS, MORE_REPEATS_PER_PUZZLE = 150, 10

# Each attempt draws one picture.
WORK_PER_PUZZLE = 150_000  # cells drawn before giving up
FEWEST_ATTEMPTS, MOST_ATTEMPTS, MOST_EXPERT_ATTEMPTS = 30, 1500, 120
ATTEMPTS_WITHOUT_EMPTY_LINES = 10
TINY_GRID = 16  # cells; it may have empty lines from the start

USUAL_DENSITY = 0.5
LEEWAY_IN_CELLS = 1.5  # a small grid has few pictures of exactly one density
LEEWAY_PER_ATTEMPT, MOST_LEEWAY = 0.01, 0.3  # more, if no density was asked for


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
    **options: Unpack[Options],
) -> Iterator[Puzzle]:
    """`count` different unique puzzles, each with its solution as `goal`. `seed` picks them.

    `size` is (width, height), (width, height, depth) or the side of a square. Without a
    `difficulty`, any that needs no guessing will do. Without a `density` it is one half, or
    whatever the request needs. With a `theme` each shows a different thing, in up to `colors`
    inks. `timeout` is for each; for the other `options`, see `help(satgram)`.
    """
    seed = settings_from(**options).seed
    recipe = Recipe(shape_of(size), difficulty, density, colors, style, symmetry, theme).validated()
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
        elif (repeats := repeats + 1) > MOST_REPEATS + MORE_REPEATS_PER_PUZZLE * len(seen):
            raise SatgramError(
                f"found only {len(seen):,} different {size_text(puzzle.shape)} puzzles of this "
                f"kind, not {count:,}; try a larger size, another `density` or the `style` noise"
            )


def numbered_puzzle(recipe: Recipe, number: int, **options: Unpack[Options]) -> Puzzle:
    """It depends only on the seed and the number, so any process can make any of them."""
    settings = settings_from(**options)
    rng = Random(f"{settings.seed}/{number}")
    roughness = ROUGHNESS[recipe.difficulty] if len(recipe.shape) == 2 else ROUGHNESS_IN_3D
    attempts = _attempts_for(recipe)
    for attempt in range(attempts):
        canvas = Canvas(
            recipe.shape, recipe.colors, recipe.style, recipe.symmetry, rng, settings.deadline
        )
        canvas.draw(_density_for(recipe, attempt, rng), roughness)
        if _must_reach_every_line(recipe, attempt) and canvas.has_empty_line():
            continue
        puzzle, difficulty = CanvasRepair(canvas, recipe.difficulty, settings).finished()
        inks_used = len(set(canvas.cells) - {BLANK})
        if difficulty is None or inks_used < recipe.colors:
            roughness = (roughness + rng.random()) / 2
            continue
        wanted = recipe.difficulty or min(difficulty, "hard", key=DIFFICULTIES.index)
        if difficulty == wanted:
            return confirmed_unique(puzzle, settings)
        too_easy = DIFFICULTIES.index(difficulty) < DIFFICULTIES.index(wanted)
        toward = 1 if too_easy else 0
        roughness += (toward - roughness) * rng.uniform(*ROUGHNESS_STEP)
    raise SatgramError(
        f"found no {recipe.difficulty or 'unique'} {size_text(recipe.shape)} puzzle of this kind "
        f"in {attempts:,} tries; try another size, `difficulty`, `density` or `style`"
    )


def _attempts_for(recipe: Recipe) -> int:
    most = MOST_EXPERT_ATTEMPTS if recipe.difficulty == "expert" else MOST_ATTEMPTS
    return max(FEWEST_ATTEMPTS, min(most, WORK_PER_PUZZLE // prod(recipe.shape)))


def _density_for(recipe: Recipe, attempt: int, rng: Random) -> float:
    cells = prod(recipe.shape)
    leeway = LEEWAY_IN_CELLS / cells
    if not recipe.density:
        leeway += min(MOST_LEEWAY, attempt * LEEWAY_PER_ATTEMPT)
    density = (recipe.density or USUAL_DENSITY) + rng.uniform(-leeway, leeway)
    one_cell_for_each_ink = recipe.colors / cells
    return max(one_cell_for_each_ink, min(1, density))


def _must_reach_every_line(recipe: Recipe, attempt: int) -> bool:
    is_flat_and_not_tiny = len(recipe.shape) == 2 and prod(recipe.shape) > TINY_GRID
    return is_flat_and_not_tiny and attempt < ATTEMPTS_WITHOUT_EMPTY_LINES
