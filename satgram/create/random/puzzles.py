"""This module makes random puzzles of a chosen size and difficulty.

Drawing pictures until one happens to be unique stops working near 40x40. So a picture is repaired
instead: a few of the cells that the solver leaves open are changed, again and again.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, Unpack

from satgram.analysis.human.grading import DIFFICULTIES, GENERATED_DIFFICULTIES, Difficulty
from satgram.analysis.solving import confirmed_unique
from satgram.create.clues.hiding import is_harder
from satgram.create.methods import method_for
from satgram.create.random.canvas import STYLES, Canvas
from satgram.create.random.canvas_repair import CanvasRepair
from satgram.create.symmetry import SYMMETRIES, flips_of
from satgram.create.themes.subjects import LEAST_SOLID_SIDE, SIDES, THEMES, detail_of
from satgram.formats.writing import Needs
from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.limits import check_inks, check_shape
from satgram.model.palette import default_palette, palette_of
from satgram.model.pencils import Inks
from satgram.model.picture import Shape, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.sat.settings import Options, settings_from

# The search for a fitting roughness begins at these values. Rougher pictures take more effort.
ROUGHNESS = {None: 0.45, "easy": 0.1, "medium": 0.63, "hard": 0.87, "expert": 0.7}
ROUGHNESS_BEFORE_HIDING = {None: 0.3, "easy": 0, "medium": 0.1, "hard": 0.45, "expert": 0.45}
# After a wrong difficulty, the roughness moves a share in this range of the way to 0 or 1.
ROUGHNESS_STEP = (0.1, 0.4)

# Each attempt draws one picture.
WORK_PER_PUZZLE = 150_000  # The search gives up after it has drawn this many cells.
FEWEST_ATTEMPTS, MOST_ATTEMPTS, MOST_EXPERT_ATTEMPTS = 30, 1500, 120
ATTEMPTS_WITHOUT_EMPTY_LINES = 10
TINY_GRID = 16  # A grid of no more cells may have empty lines from the start.

TRIDDLER_SIDES = "6 to 25"  # A theme takes regular triddlers of these sides.
LEAST_DEPTH = 3  # A themed solid needs a box at least this deep.

USUAL_DENSITY = 0.5
LEEWAY_IN_CELLS = 1.5  # The density may stray, since a small grid has few pictures of exactly one.
# If no density was asked for, it may stray further with each attempt.
LEEWAY_PER_ATTEMPT, MOST_LEEWAY = 0.01, 0.3


class Recipe(NamedTuple):
    """A Recipe holds the arguments of `generate` that describe puzzles of one size."""

    shape: Shape
    difficulty: Difficulty | None = None
    density: float | None = None
    colors: int = 1
    style: str = "shapes"
    symmetry: str = "none"
    theme: str | None = None
    kind: str | None = None
    palette: Inks = ()

    @property
    def cells(self) -> int:
        return geometry_of(self.shape).cells_inside

    def needs(self) -> Needs:
        """Return what a file format must be able to hold, as far as that is known in advance."""
        # Triangles are glued in one ink, and are colours of their own in several.
        other_triangles = Kind.GLUED if self.colors > 1 else Kind.TRIANGLES
        kinds = tuple(k for k in Kind if k.option == self.kind and k is not other_triangles)
        return Needs(self.shape, self.colors, kinds)

    def validated(self) -> "Recipe":
        """Return the recipe with its size turned into a shape, or refuse one that cannot be met."""
        shape = method_for(self.kind).shape_for(self.shape) or self.shape
        return self._replace(shape=shape * 2 if len(shape) == 1 else shape)._checked()

    def _checked(self) -> "Recipe":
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
        flips_of(self.symmetry, self.shape)
        if self.density is not None and not 0 < self.density <= 1:
            raise SatgramError("the density must be more than 0 and at most 1")
        if not 1 <= self.colors <= self.cells:
            raise SatgramError(f"a {size_text(self.shape)} puzzle cannot have {self.colors} inks")
        if self.difficulty not in (None, "easy") and len(self.shape) == 2 and min(self.shape) == 1:
            raise SatgramError("a puzzle of one line is always easy")
        _CHECKS.get(method_for(self.kind).kind, _check_squares)(self)
        if self.theme and (self.density, self.style, self.symmetry) != (None, "shapes", "none"):
            raise SatgramError("with a `theme`, the subject sets `density`, `style` and `symmetry`")
        return self


def _has_room_for_a_subject(shape: Shape) -> bool:
    return detail_of(shape) in SIDES and max(shape) in SIDES


def _check_squares(recipe: Recipe) -> None:
    """Refuse a theme on a grid of squares that is 3D, too small or too large."""
    if recipe.theme and len(recipe.shape) > 2:
        raise SatgramError("a `theme` needs two sides, or in 3D the `kind` counts")
    if recipe.theme and not _has_room_for_a_subject(recipe.shape):
        raise SatgramError(f"a `theme` needs two sides of {SIDES[0]} to {SIDES[-1]} cells")


def _check_triddler(recipe: Recipe) -> None:
    """Refuse a theme on a triddler that is too small or too large."""
    if recipe.theme and not _has_room_for_a_subject(recipe.shape):
        raise SatgramError(f"a `theme` needs a triddler of side {TRIDDLER_SIDES}")


def _check_solid(recipe: Recipe) -> None:
    """Refuse count clues in several inks, or with a theme in a box that is too small."""
    if recipe.colors > 1:
        raise SatgramError(
            "count clues have one ink, so they take no `colors` or `palette`; a `theme` has its own"
        )
    width, height, depth = recipe.shape
    if recipe.theme and (min(width, height) < LEAST_SOLID_SIDE or depth < LEAST_DEPTH):
        least = size_text((LEAST_SOLID_SIDE, LEAST_SOLID_SIDE, LEAST_DEPTH))
        raise SatgramError(f"a `theme` needs a block of at least {least}")


_CHECKS: dict[Kind | None, Callable[[Recipe], None]] = {
    Kind.TRIDDLER: _check_triddler,
    Kind.COUNTS: _check_solid,
}


def numbered_puzzle(recipe: Recipe, number: int, **options: Unpack[Options]) -> Puzzle:
    """Return the random puzzle that has this number among those of a recipe.

    It depends only on the recipe, the seed and the number, so any process can make any of them.
    """
    settings = settings_from(**options)
    rng = Random(f"{settings.seed}/{number}")
    method = method_for(recipe.kind)
    roughnesses = ROUGHNESS_BEFORE_HIDING if method.hide else ROUGHNESS
    roughness = roughnesses[recipe.difficulty]
    if len(recipe.shape) > 2 and method.roughness_in_3d:
        roughness = method.roughness_in_3d
    attempts = _attempts_for(recipe)
    # Every change of ink is one more block, so easier puzzles lay their inks in layers.
    layered = recipe.difficulty in ("easy", "medium")
    drawing = recipe.shape, recipe.colors, recipe.style, recipe.symmetry
    inks = recipe.palette[: recipe.colors]
    palette = palette_of(inks) if inks else default_palette(recipe.colors)
    for attempt in range(attempts):
        canvas = Canvas(*drawing, rng, settings.deadline, method.side_per_radius)
        canvas.draw(_density_for(recipe, attempt, rng), roughness, layered=layered)
        if _must_reach_every_line(recipe, attempt) and canvas.has_empty_line():
            continue
        repair = CanvasRepair(canvas, palette, recipe.difficulty, method, settings)
        puzzle, difficulty = repair.finished()
        inks_used = len(set(canvas.cells) - {BLANK})
        is_of_its_kind = method.hide or method.is_kind_of(puzzle)
        if difficulty is None or inks_used < recipe.colors or not is_of_its_kind:
            roughness = (roughness + rng.random()) / 2
            continue
        wanted = recipe.difficulty or min(difficulty, "hard", key=DIFFICULTIES.index)
        if difficulty == wanted:
            return confirmed_unique(puzzle, settings)
        toward = 1 if is_harder(wanted, difficulty) else 0
        roughness += (toward - roughness) * rng.uniform(*ROUGHNESS_STEP)
    raise SatgramError(
        f"found no {recipe.difficulty or 'unique'} {size_text(recipe.shape)} puzzle of this kind "
        f"in {attempts:,} tries; try another size, `difficulty`, `density` or `style`"
    )


def _attempts_for(recipe: Recipe) -> int:
    most, work = MOST_ATTEMPTS, WORK_PER_PUZZLE
    if recipe.difficulty == "expert":  # Few pictures are that hard, and fewer still with triangles.
        most, work = MOST_EXPERT_ATTEMPTS, 5 * WORK_PER_PUZZLE
    return max(FEWEST_ATTEMPTS, min(most, work // recipe.cells))


def _density_for(recipe: Recipe, attempt: int, rng: Random) -> float:
    cells = recipe.cells
    leeway = LEEWAY_IN_CELLS / cells
    if not recipe.density:
        leeway += min(MOST_LEEWAY, attempt * LEEWAY_PER_ATTEMPT)
    density = (recipe.density or USUAL_DENSITY) + rng.uniform(-leeway, leeway)
    one_cell_for_each_ink = recipe.colors / cells
    return max(one_cell_for_each_ink, min(1, density))


def _must_reach_every_line(recipe: Recipe, attempt: int) -> bool:
    is_flat_and_not_tiny = len(recipe.shape) == 2 and recipe.cells > TINY_GRID
    return is_flat_and_not_tiny and attempt < ATTEMPTS_WITHOUT_EMPTY_LINES
