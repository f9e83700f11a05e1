"""This module turns a picture into a puzzle that needs no guessing, with few changes to it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Unpack

from satgram.analysis.human.grading import GENERATED_DIFFICULTIES, Difficulty
from satgram.analysis.solving import confirmed_unique
from satgram.checker import goal_that_fits
from satgram.create.inheriting import check_given_cells, given_cells, inheriting, warnings_of_loss
from satgram.create.made import Made, warnings_about
from satgram.create.methods import method_for
from satgram.create.picture_puzzles import picture_puzzle
from satgram.create.request import Request, Rules
from satgram.create.sketch import Sketch
from satgram.create.solid_puzzles import solid_puzzle
from satgram.create.sources.loading import Content, cropped, loaded
from satgram.create.symmetry import Symmetry
from satgram.create.timing import finished_in_time
from satgram.formats.table import StrPath
from satgram.formats.vox.voxels import Voxels
from satgram.logic.grid import Grid
from satgram.model.errors import SatgramError
from satgram.model.kinds import Kind
from satgram.model.limits import check_inks
from satgram.model.pencils import count_of_inks, inks_of
from satgram.model.picture import Picture, Rows, picture_from, places_of, shape_of
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Options, Settings, settings_from

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from PIL.Image import Image

# Every kind that is not listed here is made by `picture_puzzle`.
_MAKERS: dict[Kind | None, Callable[[Content, Request, Settings], Made]] = {
    Kind.COUNTS: solid_puzzle
}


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
    palette: str | Sequence[str] | None = None,
    crop: Sequence[int] | None = None,
    **options: Unpack[Options],
) -> Made:
    """Make a unique puzzle that needs no guessing from an image, array, drawing, goal or model.

    `size` is a width, or (width, height). `keep` reveals given cells instead of changing any. With
    a `threshold`, from 0 to 255, exactly what is darker becomes ink. `suggest` asks for that many
    edits of one cell. `lock` marks cells that must not change, and `symmetry` repeats each change;
    by default, any mirror symmetry of the picture is kept. A source that is a puzzle keeps its
    given cells, its hidden clues and all else that still fits. `kind` is "blots", "triangles",
    "triddler" or "counts"; the `size` of the last two is one side or three. A .vox model has
    counts, and a flat picture with counts is given a rounded depth. `palette` is "pencils" or a
    list of colours, and no other inks are used. `crop` is (left, top, width, height) in the pixels
    of an image. For `timeout`, `seed` and the other `options`, see `help(satgram)`.
    """
    settings = settings_from(**options)
    check_request(colors, keep, difficulty, invert, threshold, palette, crop)
    allowed = inks_of(palette)
    if threshold is not None and threshold < 1:
        threshold *= 255
    method, shape = method_for(kind), None if size is None else shape_of(size)
    if not (lock is None or isinstance(lock, Picture)):
        lock = picture_from(lock)
    rules = Rules(symmetry, lock)
    wishes = count_of_inks(colors, allowed), keep, difficulty, invert, threshold, suggest
    request = Request(shape, *wishes, method, rules, allowed)
    content = loaded(source, settings.deadline)
    if crop is not None:
        content = finished_in_time(partial(cropped, content, crop), settings.deadline)
    original = content if isinstance(content, Puzzle) else None
    if original:
        check_given_cells(original)
        if not request.asks_to_change(original) and _needs_no_guessing(original, settings):
            return _finished(_unchanged(original, request), original, settings)
    maker = _MAKERS.get(method.kind or _kind_of_clues(content), picture_puzzle)
    return _finished(maker(content, request, settings), original, settings)


def _needs_no_guessing(puzzle: Puzzle, settings: Settings) -> bool:
    """Say whether line logic alone leads from the puzzle's own clues to its goal."""
    if goal_that_fits(puzzle) is None:
        return False
    grid = Grid(puzzle)
    grid.propagate(settings.deadline)
    return grid.is_solved()


def _kind_of_clues(content: Content) -> Kind | None:
    """Return the kind of clue that a source has by itself. A model has counts."""
    if isinstance(content, Voxels):
        return Kind.COUNTS
    return content.clue_kind.kind if isinstance(content, Puzzle) else None


def _unchanged(puzzle: Puzzle, request: Request) -> Made:
    assert puzzle.goal
    warnings = warnings_about(Sketch(puzzle.goal), changes=0)
    return Made(puzzle, (), warnings, suggestions=() if request.suggest else None)


def _finished(made: Made, original: Puzzle | None, settings: Settings) -> Made:
    """Return the result of `make` with the original puzzle's other fields carried over.

    What could not be kept is named in a warning, and the puzzle is confirmed to be unique.
    """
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


def check_request(
    colors: int | None,
    keep: bool,
    difficulty: str | None,
    invert: bool,
    threshold: float | None,
    palette: str | Sequence[str] | None,
    crop: Sequence[int] | None,
) -> None:
    """Refuse arguments of `make` that are out of range, or that contradict each other."""
    colors = count_of_inks(colors, inks_of(palette))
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
    if crop is not None and not _is_a_box(crop):
        raise SatgramError("a `crop` is four whole numbers: the left, top, width and height")


def _is_a_box(crop: Sequence[int]) -> bool:
    has_four_numbers = isinstance(crop, Sequence) and [type(one) for one in crop] == [int] * 4
    return has_four_numbers and min(crop[:2]) >= 0 and min(crop[2:]) >= 1
