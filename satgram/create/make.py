"""From a picture to a puzzle that needs no guessing, changing or revealing little."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Unpack

from satgram.analysis.human.grading import GENERATED_DIFFICULTIES, Difficulty
from satgram.analysis.solving import confirmed_unique
from satgram.create.clues.count_hiding import count_puzzle, with_counts_hidden
from satgram.create.clues.thinning import is_harder
from satgram.create.inheriting import (
    check_given_cells,
    given_cells,
    inheriting,
    needs_no_guessing,
    warnings_of_loss,
)
from satgram.create.methods import ORDINARY, Method, method_for
from satgram.create.repair.given_cells import with_cubes_given, with_goal_cells_given
from satgram.create.repair.retouching import Changes, Retoucher, mirrors_of, revealed
from satgram.create.repair.suggesting import Suggestion, suggestions
from satgram.create.sketch import Sketch
from satgram.create.sources.loading import loaded, lost_colours, opened
from satgram.create.symmetry import Symmetry, flips_of
from satgram.create.timing import finished_in_time, in_time
from satgram.formats.table import StrPath
from satgram.formats.vox.voxels import Voxels
from satgram.model.blots import BLOTS
from satgram.model.clue import BLANK
from satgram.model.counts import COUNTS
from satgram.model.errors import SatgramError
from satgram.model.geometry import along
from satgram.model.limits import check_inks
from satgram.model.picture import (
    UNDECIDED,
    Picture,
    Rows,
    Shape,
    picture_from,
    places_of,
    shape_of,
    size_text,
)
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.sat.settings import Options, Settings, settings_from

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from PIL.Image import Image

NEARLY_NONE = 0.06  # of the cells
MANY_CHANGES = 0.05
SMALLEST_JUDGED = 25  # cells; in a smaller grid one change is a large share


@dataclass(frozen=True)
class Made:
    """`changed` lists (row, column), from 1, of each cell that differs from the picture.

    That is the picture as it was traced. `lost_colors` are those of pixel art or of a goal that
    the puzzle no longer shows. The `revealed` cells were given so that none had to change.
    """

    puzzle: Puzzle
    changed: tuple[tuple[int, ...], ...]
    warnings: tuple[str, ...] = ()
    source: Image | None = field(default=None, compare=False, repr=False)
    suggestions: tuple[Suggestion, ...] | None = None
    lost_colors: tuple[str, ...] = ()
    revealed: tuple[tuple[int, ...], ...] = ()

    def preview(self) -> Image:
        """The source, the result, and the changed or revealed cells, side by side; or a solid."""
        from satgram.render.figure.isometric import solid_of
        from satgram.render.output.png import to_image
        from satgram.render.preview import SIDE, side_by_side

        assert self.puzzle.goal
        if self.puzzle.clue_kind == COUNTS:
            solid = solid_of(self.puzzle.goal, self.puzzle)
            return to_image(solid, 2 * SIDE / max(solid.width, solid.height), smooth=True)
        return side_by_side(self.source, self.puzzle.goal, self.revealed or self.changed)

    def _repr_svg_(self) -> str | None:
        return self.puzzle._repr_svg_()


class Rules(NamedTuple):
    """What a designer wants kept."""

    symmetry: str | None = None
    lock: Picture | None = None

    def retoucher(self, sketch: Sketch, settings: Settings) -> Retoucher:
        shape = sketch.picture.shape
        flips = flips_of(self.symmetry, shape) if self.symmetry else mirrors_of(sketch.picture)
        locked = in_time(self._locked_cells(sketch.picture), settings.deadline)
        return Retoucher(sketch, flips, Random(settings.seed), settings.deadline, locked)

    def _locked_cells(self, picture: Picture) -> Iterable[int]:
        if self.lock is None:
            return []
        if tuple(self.lock.shape) != tuple(picture.shape):
            sizes = f"{size_text(self.lock.shape)}, but the picture is {size_text(picture.shape)}"
            raise SatgramError(f"the `lock` is {sizes}")
        free = UNDECIDED if UNDECIDED in self.lock.cells else BLANK
        return (cell for cell, mark in enumerate(self.lock.cells) if mark != free)


NO_RULES = Rules()


def make(
    source: StrPath | bytes | Picture | Puzzle | ArrayLike | Image,
    *,
    size: int | Sequence[int] | None = None,
    colors: int | None = None,
    keep: bool = False,
    difficulty: Difficulty | None = None,
    invert: bool = False,
    threshold: float | None = None,
    suggest: int = 0,
    lock: Picture | Rows | ArrayLike | None = None,
    symmetry: Symmetry | None = None,
    kind: str | None = None,
    **options: Unpack[Options],
) -> Made:
    """A unique puzzle that needs no guessing, from an image, array, drawing, goal or model.

    `size` is a width, or (width, height). `keep` reveals given cells instead of changing any.
    With a `threshold`, from 0 to 255, exactly what is darker becomes ink. `suggest` asks for that
    many edits of one cell. `lock` marks cells that must not change, and `symmetry` repeats each
    change; by default, any mirror symmetry of the picture is kept. A source that is a puzzle keeps
    its given cells, its hidden clues and all else that still fits. `kind` is "blots",
    "triangles", "triddler" or "counts"; the `size` of the last two is one side or three. A .vox
    model has counts, and a flat picture with counts is given a rounded depth. For `timeout`, `seed`
    and the other `options`, see `help(satgram)`.
    """
    settings = settings_from(**options)
    check_request(colors, keep, difficulty, invert, threshold)
    if threshold is not None and threshold < 1:
        threshold *= 255
    method_for(kind)
    request = _Request(
        None if size is None else shape_of(size),
        colors,
        keep,
        difficulty,
        invert,
        threshold,
        suggest,
        kind,
        Rules(symmetry, None if lock is None else _lock_picture(lock)),
    )
    content = loaded(source, settings.deadline)
    original = content if isinstance(content, Puzzle) else None
    if original:
        check_given_cells(original)
    if original and request.leaves_alone(original, settings):
        made = _unchanged(original, request)
    elif _is_solid(content, kind):
        made = _solid(content, request, settings)
    else:
        assert not isinstance(content, Voxels)
        made = _traced(content, request, settings)
    return _finished(made, original, settings)


class _Request(NamedTuple):
    """The arguments of `make` that shape the puzzle, once they are checked."""

    shape: Shape | None
    colors: int | None
    keep: bool
    difficulty: Difficulty | None
    invert: bool
    threshold: float | None
    suggest: int
    kind: str | None
    rules: Rules

    def leaves_alone(self, puzzle: Puzzle, settings: Settings) -> bool:
        """Say whether the puzzle already is all that was asked for."""
        asks_for_changes = (
            self.shape not in (None, puzzle.shape, puzzle.shape[:1])
            or (
                self.colors is not None and (self.colors < puzzle.inks or puzzle.reveal is not None)
            )
            or self.threshold is not None
            or any((self.invert, self.difficulty, self.kind, self.rules != NO_RULES))
        )
        return not asks_for_changes and needs_no_guessing(puzzle, settings.deadline)


def _unchanged(puzzle: Puzzle, request: _Request) -> Made:
    assert puzzle.goal
    warnings = _warnings(Sketch(puzzle.goal), changes=0)
    return Made(puzzle, (), warnings, suggestions=() if request.suggest else None)


def _is_solid(content: Image | Puzzle | Voxels, kind: str | None) -> bool:
    if kind is None:
        has_counts = isinstance(content, Puzzle) and content.clue_kind == COUNTS
        return has_counts or isinstance(content, Voxels)
    if isinstance(content, Voxels) and not method_for(kind).is_solid:
        raise SatgramError(f"a model takes the `kind` counts, not {kind}")
    return method_for(kind).is_solid


def _finished(made: Made, original: Puzzle | None, settings: Settings) -> Made:
    """Carry over what the original had, name what could not be kept, and confirm the result."""
    puzzle, warnings = made.puzzle, made.warnings
    revealed_cells = given_cells(puzzle)
    if original:
        puzzle = inheriting(puzzle, original)
        warnings += warnings_of_loss(puzzle, original)
        if puzzle.shape == original.shape:
            revealed_cells -= given_cells(original)
    return replace(
        made,
        puzzle=confirmed_unique(puzzle, settings),
        warnings=warnings,
        revealed=places_of(puzzle.shape, revealed_cells) if revealed_cells else (),
    )


def _traced(content: Image | Puzzle, request: _Request, settings: Settings) -> Made:
    """Make a puzzle from a picture by changing a few cells, or with `keep` by revealing some."""
    method, rules, difficulty = method_for(request.kind), request.rules, request.difficulty
    sketches, image, original, drawn = opened(
        content, request.shape, request.colors, request.threshold, method, settings.deadline
    )
    if request.invert:
        sketches = map(Sketch.inverted, sketches)
    if original:
        sketches = (sketch.with_choices_of(original) for sketch in sketches)
        if original.clue_kind == BLOTS:
            method = method._replace(hide=method_for(BLOTS.name).hide)
    sketch = next(sketches)
    # Suggestions and locks name cells, so they hold for one sketch only.
    names_cells = request.suggest or rules.lock is not None
    sketches = iter([sketch]) if names_cells else chain([sketch], sketches)
    advice = None
    if request.suggest:
        advice = suggestions(rules.retoucher(sketch, settings), request.suggest)
    if request.keep:
        shown = revealed(sketch, Random(settings.seed), settings.deadline)
        puzzle = with_hidden(shown, None, method, settings)
        made = Made(puzzle, (), _warnings(sketch, 0)) if puzzle else None
    else:
        made = retouched(sketches, difficulty, settings, rules, method)
    if made is None and not difficulty:
        raise SatgramError("no length of this picture can be hidden; try a larger `size`")
    if made is None:
        cause = "blots and a few changes" if method.hide else "a few changes"
        raise SatgramError(
            f"{cause} do not make this picture {difficulty}; try another `size` or `seed`"
        )
    lost = lost_colours(drawn, made.puzzle.goal) if drawn and made.puzzle.goal else ()
    return replace(made, source=image, suggestions=advice, lost_colors=lost)


def _solid(content: Image | Puzzle | Voxels, request: _Request, settings: Settings) -> Made:
    """Make a puzzle with count clues from a model, a 3D goal or a flat picture."""
    from satgram.create.solids.from_source import Outline, coloured_solid

    box = method_for(COUNTS.name).shape_for(request.shape)
    outline = Outline(request.threshold, request.invert)
    solid, warnings = finished_in_time(
        partial(coloured_solid, content, box, request.colors, outline), settings.deadline
    )
    whole = count_puzzle(solid, settings.deadline)
    if isinstance(content, Puzzle) and content.shape == whole.shape:
        whole = with_goal_cells_given(whole, given_cells(content))
    return _with_counts(
        Made(whole, (), warnings), request.difficulty, request.suggest, request.rules, settings
    )


def _with_counts(
    whole: Made, difficulty: Difficulty | None, suggest: int, rules: Rules, settings: Settings
) -> Made:
    """A solid is never changed: where all its clues are too few, cubes are given."""
    rng = Random(settings.seed)
    solvable = with_cubes_given(whole.puzzle, settings.deadline)
    puzzle, reached = with_counts_hidden(solvable, difficulty, rng, settings, persists=True)
    if difficulty and difficulty != reached:
        if is_harder(reached, difficulty):
            cause = f"this model is {reached} even with every clue; a smaller `size` may be easier"
        else:
            cause = f"hiding clues makes this model only {reached}; try another `size` or `seed`"
        raise SatgramError(f"found no {difficulty} puzzle: {cause}")
    made = replace(whole, puzzle=puzzle)
    if len(given_cells(puzzle)) > MANY_CHANGES * max(SMALLEST_JUDGED, puzzle.cell_count):
        warning = "many cubes are given; a smoother model needs fewer"
        made = replace(made, warnings=(*made.warnings, warning))
    if suggest:
        assert puzzle.goal
        retoucher = rules.retoucher(Sketch(puzzle.goal, clue_kind=COUNTS), settings)
        made = replace(made, suggestions=suggestions(retoucher, suggest))
    return made


def _lock_picture(lock: object) -> Picture:
    return lock if isinstance(lock, Picture) else picture_from(lock)


def check_request(
    colors: int | None, keep: bool, difficulty: str | None, invert: bool, threshold: float | None
) -> None:
    if colors is not None and colors < 1:
        raise SatgramError("a puzzle needs at least one ink")
    check_inks(colors or 1)
    if difficulty not in (None, *GENERATED_DIFFICULTIES):
        raise SatgramError(f"`difficulty` is one of {', '.join(GENERATED_DIFFICULTIES)}")
    if difficulty and keep:
        raise SatgramError("a `difficulty` needs changes, which `keep` forbids")
    if (invert or threshold is not None) and colors not in (None, 1):
        raise SatgramError("`invert` and `threshold` are for one ink")
    if threshold is not None and not 0 <= threshold <= 255:
        raise SatgramError("the `threshold` is a grey level from 0 to 255")


def retouched(
    sketches: Iterable[Sketch],
    difficulty: Difficulty | None,
    settings: Settings,
    rules: Rules = NO_RULES,
    method: Method = ORDINARY,
) -> Made | None:
    """From the first sketch that needs few changes, or else from the nearest to solvable.

    None if there is no sketch, or none can be brought to the difficulty.
    """

    def made(retoucher: Retoucher, repair: Changes) -> Made | None:
        target = picture_difficulty(retoucher, repair, difficulty, method)
        changes = retoucher.steer(repair, target) if target else repair
        if changes is None:
            return None
        puzzle = with_hidden(retoucher.puzzle_with(changes), difficulty, method, settings)
        if puzzle is None:
            return None
        sketch = retoucher.sketch
        changed = [c for c, colour in changes.items() if colour != sketch.picture.cells[c]]
        places = places_of(sketch.picture.shape, changed)
        return Made(puzzle, places, _warnings(sketch, len(changed)))

    needing_many = []
    for sketch in sketches:
        retoucher = rules.retoucher(sketch, settings)
        if (repair := retoucher.quick_repair()) is None:
            needing_many.append(retoucher)
        elif found := made(retoucher, repair):
            return found
    nearest = min(
        needing_many, key=lambda retoucher: retoucher.solved_with({}).spare_colours(), default=None
    )
    return made(nearest, nearest.repair()) if nearest else None


def picture_difficulty(
    retoucher: Retoucher, repair: Changes, wanted: Difficulty | None, method: Method
) -> Difficulty | None:
    """What to steer the picture toward. Hiding makes a puzzle harder with no change of a cell."""
    if method.hide and wanted and not retoucher.is_harder(repair, wanted):
        return None
    return wanted


def with_hidden(
    puzzle: Puzzle, wanted: Difficulty | None, method: Method, settings: Settings
) -> Puzzle | None:
    """After the kind has hidden what it hides. None if that misses the difficulty."""
    if method.hide is None:
        return puzzle
    puzzle, reached = method.hide(puzzle, wanted, Random(settings.seed), settings)
    return puzzle if reached and wanted in (None, reached) else None


def _warnings(sketch: Sketch, changes: int) -> tuple[str, ...]:
    shape, cells = sketch.picture.shape, sketch.picture.cells
    cells = bytes(along(cells, geometry_of(shape).inside))
    blank_share = cells.count(0) / len(cells)
    found = list(sketch.warnings)
    if blank_share > 1 - NEARLY_NONE:
        found.append("the grid is nearly empty; try a `threshold`, or `invert`")
    elif max(map(cells.count, set(cells))) > (1 - NEARLY_NONE) * len(cells):
        found.append("the grid is nearly full; try a `threshold`, or more `colors`")
    if len(cells) > SMALLEST_JUDGED and changes > MANY_CHANGES * len(cells):
        found.append("many cells were changed; try another `size`, or `keep`")
    return tuple(found)
