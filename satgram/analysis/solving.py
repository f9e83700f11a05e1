"""Solving and uniqueness: line logic first, then search for what it leaves open."""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from typing import Unpack

from satgram.analysis.result import Result, Verdict
from satgram.logic.grid import ContradictionError, Grid
from satgram.model.checker import plain_impossibility, verified
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.geometry import line_name
from satgram.model.palette import clue_text
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Options, Settings, settings_from

NO_PICTURE_FITS = "no picture meets all the clues at once"


class ImpossibleError(Exception):
    """The puzzle has no solution, for a reason that needed no search."""


def prepare(puzzle: Puzzle, settings: Settings) -> Grid:
    """The grid that a search starts from."""
    if cause := plain_impossibility(puzzle):
        raise ImpossibleError(cause)
    grid = Grid(puzzle)
    if not settings.presolve:
        grid.allow_all_starts()
        return grid
    try:
        grid.propagate(settings.deadline)
    except ContradictionError as contradiction:
        line = puzzle.lines[contradiction.line]
        raise ImpossibleError(
            f"{line_name(puzzle.shape, line)} (clue {clue_text(line.clue, puzzle.palette)}) "
            f"cannot be met together with the {'given cells and ' if puzzle.given else ''}"
            "other clues"
        ) from None
    return grid


def solutions_of(
    grid: Grid, settings: Settings, *, just_one: bool = False
) -> Generator[Picture, None, None]:
    """Each solution of a prepared grid, once."""
    if settings.presolve and grid.is_solved():
        yield verified(grid.puzzle, grid.cells())
        return
    from satgram.sat.search import search

    with closing(search(grid, settings, just_one=just_one)) as found:
        yield from (verified(grid.puzzle, cells) for cells in found)


def solutions(puzzle: Puzzle, **options: Unpack[Options]) -> Iterator[Picture]:
    """Every solution, lazily. Raises OutOfTimeError when `timeout` passes."""
    settings = settings_from(options)
    with suppress(ImpossibleError):
        yield from solutions_of(prepare(puzzle, settings), settings)


def solve(puzzle: Puzzle, *, limit: int = 1, **options: Unpack[Options]) -> Result:
    """Up to `limit` solutions: SOLVED, NONE, or TIMEOUT with those found so far."""
    if limit < 1:
        raise SatgramError("the limit must be at least 1")
    settings = settings_from(options)
    found: list[Picture] = []
    try:
        _collect(found, prepare(puzzle, settings), settings, limit)
    except ImpossibleError as cause:
        return Result(Verdict.NONE, message=str(cause))
    except OutOfTimeError:
        return Result(Verdict.TIMEOUT, tuple(found))
    if not found:
        return Result(Verdict.NONE, message=NO_PICTURE_FITS)
    return Result(Verdict.SOLVED, tuple(found))


def check(puzzle: Puzzle, *, where: bool = False, **options: Unpack[Options]) -> Result:
    """Is the solution unique? UNIQUE, MULTIPLE with two solutions, NONE or TIMEOUT."""
    return check_with(puzzle, settings_from(options), where=where)


def check_with(puzzle: Puzzle, settings: Settings, *, where: bool = False) -> Result:
    found: list[Picture] = []
    common = None
    try:
        grid = prepare(puzzle, settings)
        _collect(found, grid, settings, 2)
        line_solvable = (
            len(found) == 1
            and (
                grid if settings.presolve else prepare(puzzle, settings._replace(presolve=True))
            ).is_solved()
        )
        if where and len(found) == 2:
            from satgram.analysis.ambiguity import common_cells

            common = puzzle.picture(common_cells(grid, found[0].cells, settings))
        elif where and found:
            common = found[0]
    except ImpossibleError as cause:
        return Result(Verdict.NONE, message=str(cause))
    except OutOfTimeError:
        return Result(Verdict.TIMEOUT, tuple(found))
    message = "" if found else NO_PICTURE_FITS
    return Result(Verdict.of_count(len(found)), tuple(found), message, line_solvable, common)


def decided(puzzle: Puzzle, settings: Settings) -> Result:
    """`check` as a step of larger work, where running out of time is an exception."""
    result = check_with(puzzle, settings)
    if result.verdict is Verdict.TIMEOUT:
        raise OutOfTimeError
    return result


def confirmed_unique(puzzle: Puzzle, settings: Settings) -> Puzzle:
    """The last gate for a puzzle that we made: `check` must find its goal and nothing else."""
    if decided(puzzle, settings).solutions != (puzzle.goal,):
        raise AssertionError("a puzzle that was made to be unique is not")
    return puzzle


def _collect(found: list[Picture], grid: Grid, settings: Settings, limit: int) -> None:
    """Fills the caller's list, so that a timeout does not lose what was found."""
    with closing(solutions_of(grid, settings, just_one=limit == 1)) as pictures:
        found.extend(picture for _, picture in zip(range(limit), pictures, strict=False))
