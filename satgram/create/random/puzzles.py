"""Random puzzles of a chosen size and difficulty.

Drawing pictures until one happens to be unique stops working near 40x40. So a picture is
repaired instead: a few of the cells that the solver leaves open are changed, again and again.
"""

from random import Random
from typing import NamedTuple, Unpack

from satgram.analysis.human.grading import (
    DIFFICULTIES,
    GENERATED_DIFFICULTIES,
    Difficulty,
)
from satgram.analysis.solving import confirmed_unique
from satgram.create.methods import method_for
from satgram.create.random.canvas import SIDE_PER_RADIUS, STYLES, Canvas
from satgram.create.random.canvas_repair import CanvasRepair
from satgram.create.symmetry import SYMMETRIES, flips_of
from satgram.create.themes.subjects import SIDES, THEMES, detail_of
from satgram.formats.writing import Needs
from satgram.model.clue import BLANK
from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.limits import check_inks, check_shape
from satgram.model.picture import Shape, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.sat.settings import Options, settings_from

# Where the search for a fitting roughness begins. Rougher pictures take more effort.
ROUGHNESS = {None: 0.45, "easy": 0.1, "medium": 0.63, "hard": 0.87, "expert": 0.7}
ROUGHNESS_BEFORE_HIDING = {None: 0.3, "easy": 0, "medium": 0.1, "hard": 0.45, "expert": 0.45}
ROUGHNESS_IN_3D = 0.4
SIDE_PER_RADIUS_OF_A_SOLID = 5  # A count says little about a line with many groups.
ROUGHNESS_STEP = (0.1, 0.4)  # the share of the way to 0 or 1, after a wrong difficulty

# Each attempt draws one picture.
WORK_PER_PUZZLE = 150_000  # cells drawn before giving up
FEWEST_ATTEMPTS, MOST_ATTEMPTS, MOST_EXPERT_ATTEMPTS = 30, 1500, 120
ATTEMPTS_WITHOUT_EMPTY_LINES = 10
TINY_GRID = 16  # cells; it may have empty lines from the start

TRIDDLER_SIDES = "6 to 25"  # of the regular ones that a theme takes
LEAST_DEPTH = 3  # of a block that a theme takes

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
    kind: str | None = None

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
        sides = detail_of(self.shape), max(self.shape)
        if method_for(self.kind).is_solid:
            self._check_solid()
        elif self.theme and (len(self.shape) > 2 or not all(side in SIDES for side in sides)):
            if len(self.shape) > 2:
                raise SatgramError("a `theme` needs two sides, or in 3D the `kind` counts")
            if not geometry_of(self.shape).is_box:
                raise SatgramError(f"a `theme` needs a triddler of side {TRIDDLER_SIDES}")
            raise SatgramError(f"a `theme` needs two sides of {SIDES[0]} to {SIDES[-1]} cells")
        if self.theme and (self.density, self.style, self.symmetry) != (None, "shapes", "none"):
            raise SatgramError("with a `theme`, the subject sets `density`, `style` and `symmetry`")
        return self

    def _check_solid(self) -> None:
        if self.colors > 1:
            raise SatgramError(
                "count clues have one ink, so they take no `colors`; a `theme` brings its own"
            )
        width, height, depth = self.shape
        if self.theme and (min(width, height) < SIDES[0] or depth < LEAST_DEPTH):
            raise SatgramError(
                f"a `theme` needs a block of at least {SIDES[0]}x{SIDES[0]}x{LEAST_DEPTH}"
            )


def numbered_puzzle(recipe: Recipe, number: int, **options: Unpack[Options]) -> Puzzle:
    """It depends only on the seed and the number, so any process can make any of them."""
    settings = settings_from(**options)
    rng = Random(f"{settings.seed}/{number}")
    method = method_for(recipe.kind)
    roughnesses = ROUGHNESS_BEFORE_HIDING if method.hide else ROUGHNESS
    has_levels = len(recipe.shape) == 2 or method.is_solid
    roughness = roughnesses[recipe.difficulty] if has_levels else ROUGHNESS_IN_3D
    attempts = _attempts_for(recipe)
    # Every change of ink is one more block, so easier puzzles lay their inks in layers.
    layered = recipe.difficulty in ("easy", "medium")
    grain = SIDE_PER_RADIUS_OF_A_SOLID if method.is_solid else SIDE_PER_RADIUS
    for attempt in range(attempts):
        canvas = Canvas(
            recipe.shape,
            recipe.colors,
            recipe.style,
            recipe.symmetry,
            rng,
            settings.deadline,
            grain,
        )
        canvas.draw(_density_for(recipe, attempt, rng), roughness, layered=layered)
        if _must_reach_every_line(recipe, attempt) and canvas.has_empty_line():
            continue
        puzzle, difficulty = CanvasRepair(canvas, recipe.difficulty, method, settings).finished()
        inks_used = len(set(canvas.cells) - {BLANK})
        is_of_its_kind = method.hide or bool(puzzle.kinds) == bool(recipe.kind)
        if difficulty is None or inks_used < recipe.colors or not is_of_its_kind:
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
    return max(FEWEST_ATTEMPTS, min(most, WORK_PER_PUZZLE // recipe.cells))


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
