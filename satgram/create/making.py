"""From a picture to a puzzle that needs no guessing, changing or revealing little."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING, Any

from satgram.analysis.grading import GENERATED_DIFFICULTIES, Difficulty
from satgram.analysis.solving import confirmed_unique
from satgram.create.retouching import Changes, Retoucher, mirrors_of, revealed
from satgram.create.sketch import Sketch
from satgram.create.sources import opened
from satgram.formats.table import CREDITS, StrPath
from satgram.model.errors import SatgramError
from satgram.model.limits import DEFAULT_MAX_CLAUSES, check_inks
from satgram.model.picture import UNDECIDED, Picture, places_of, shape_of
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Backend, EncodingName, Settings, Stats, settings_from

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from PIL.Image import Image

NEARLY_NONE = 0.06  # of the cells
MANY_CHANGES = 0.05
SMALLEST_JUDGED = 25  # cells; in a smaller grid one change is a large share


@dataclass(frozen=True)
class Made:
    """`changed` lists (row, column), from 1, of each cell that differs from the picture."""

    puzzle: Puzzle
    changed: tuple[tuple[int, ...], ...]
    warnings: tuple[str, ...] = ()
    source: Image | None = field(default=None, compare=False, repr=False)

    @property
    def revealed(self) -> tuple[tuple[int, ...], ...]:
        """The cells that are given, so that none had to change."""
        marks = self.puzzle.given.cells if self.puzzle.given else b""
        cells = [cell for cell, mark in enumerate(marks) if mark != UNDECIDED]
        return places_of(self.puzzle.shape, cells)

    def preview(self) -> Image:
        """The source, the result, and the changed or revealed cells, side by side."""
        from satgram.render.preview import side_by_side

        assert self.puzzle.goal
        return side_by_side(self.source, self.puzzle.goal, self.revealed or self.changed)

    def _repr_svg_(self) -> str | None:
        return self.puzzle._repr_svg_()


def make(
    source: StrPath | bytes | Picture | Puzzle | ArrayLike | Image,
    *,
    size: int | Sequence[int] | None = None,
    colors: int | None = None,
    keep: bool = False,
    difficulty: Difficulty | None = None,
    invert: bool = False,
    threshold: float | None = None,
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
    With a `threshold`, from 0 to 255, exactly what is darker becomes ink.
    """
    settings = settings_from(timeout, backend, presolve, seed, max_clauses, encoding, stats)
    check_request(colors, keep, difficulty, invert, threshold)
    if threshold is not None and threshold < 1:
        threshold *= 255
    sketches, image, original = opened(
        source, None if size is None else shape_of(size), colors, threshold
    )
    if invert:
        sketches = map(Sketch.inverted, sketches)
    if keep:
        sketch = next(sketches)
        puzzle = revealed(sketch.picture, Random(settings.seed), settings.deadline)
        made = Made(puzzle, (), _warnings(sketch, 0))
    elif found := retouched(sketches, difficulty, settings):
        made = found
    else:
        raise SatgramError(
            f"a few changes do not make this picture {difficulty}; try another `size` or `seed`"
        )
    credits: dict[str, Any] = {name: getattr(original, name, "") for name in CREDITS}
    puzzle = confirmed_unique(replace(made.puzzle, **credits), settings)
    return replace(made, puzzle=puzzle, source=image)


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
    sketches: Iterable[Sketch], difficulty: Difficulty | None, settings: Settings
) -> Made | None:
    """From the first sketch that needs few changes, or else from the nearest to solvable.

    None if there is no sketch, or none can be brought to the difficulty.
    """
    rng = Random(settings.seed)

    def made(retoucher: Retoucher, repair: Changes) -> Made | None:
        changes = retoucher.steer(repair, difficulty) if difficulty else repair
        if changes is None:
            return None
        sketch = retoucher.sketch
        changed = [c for c, colour in changes.items() if colour != sketch.picture.cells[c]]
        places = places_of(sketch.picture.shape, changed)
        return Made(retoucher.puzzle_with(changes), places, _warnings(sketch, len(changed)))

    stubborn = []
    for sketch in sketches:
        retoucher = Retoucher(sketch, mirrors_of(sketch.picture), rng, settings.deadline)
        if (repair := retoucher.quick_repair()) is None:
            stubborn.append(retoucher)
        elif found := made(retoucher, repair):
            return found
    nearest = min(stubborn, key=lambda retoucher: retoucher.solved_with({}).doubt(), default=None)
    return made(nearest, nearest.repair()) if nearest else None


def _warnings(sketch: Sketch, changes: int) -> tuple[str, ...]:
    cells = sketch.picture.cells
    blank_share = cells.count(0) / len(cells)
    found = list(sketch.warnings)
    if blank_share > 1 - NEARLY_NONE:
        found.append("the grid is nearly empty; try a `threshold`, or `invert`")
    elif max(map(cells.count, set(cells))) > (1 - NEARLY_NONE) * len(cells):
        found.append("the grid is nearly full; try a `threshold`, or more `colors`")
    if len(cells) > SMALLEST_JUDGED and changes > MANY_CHANGES * len(cells):
        found.append("many cells were changed; try another `size`, or `keep`")
    return tuple(found)
