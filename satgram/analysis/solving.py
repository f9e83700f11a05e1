"""Solving and uniqueness: line logic first, then search for what it leaves open."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from satgram.analysis.result import Progress, Result, Verdict
from satgram.checker import goal_that_fits, plain_impossibility, verified
from satgram.logic.grid import Grid
from satgram.model.errors import ContradictionError, LayoutError, OutOfTimeError, SatgramError
from satgram.model.limits import DEFAULT_MAX_CLAUSES
from satgram.model.picture import UNDECIDED, Picture, places_of
from satgram.model.puzzle import Puzzle, require_puzzle
from satgram.sat.settings import Backend, EncodingName, Settings, Stats, settings_from

NO_PICTURE_FITS = "no picture meets all the clues at once"


class ImpossibleError(Exception):
    """The puzzle has no solution, for a reason that needed no search."""


def as_read(puzzle: Puzzle, cause: str) -> str:
    """This says why there is no solution, and refuses if a misread file may be the reason."""
    if puzzle.layout_doubt:
        has_marks = puzzle.given and {*puzzle.given.cells} != {UNDECIDED}
        layout = f"with the given cells {puzzle.layout}" if has_marks else puzzle.layout
        raise LayoutError(f"there is no solution {layout}, but {puzzle.layout_doubt}")
    return f"{cause}; the file was read {puzzle.layout}" if puzzle.layout else cause


def prepare(puzzle: Puzzle, settings: Settings) -> Grid:
    """The grid that a search starts from."""
    if cause := plain_impossibility(puzzle, settings.deadline):
        settings.answered_by("arithmetic")
        raise ImpossibleError(as_read(puzzle, cause))
    grid = Grid(puzzle)
    if not settings.presolve:
        return grid.with_all_starts()
    try:
        grid.propagate(settings.deadline)
    except ContradictionError as contradiction:
        settings.answered_by("line logic")
        line = puzzle.lines[contradiction.line]
        cause = (
            f"{puzzle.geometry.line_name(line)} (clue {puzzle.clue_text(line.clue)}) "
            f"cannot be met together with the {'given cells and ' if puzzle.given else ''}"
            "other clues"
        )
        raise ImpossibleError(as_read(puzzle, cause)) from None
    return grid


def solutions_of(
    grid: Grid, settings: Settings, *, known: bytes | None = None
) -> Generator[Picture, None, None]:
    """Each solution of a prepared grid, once. A `known` one comes first."""
    if settings.presolve and grid.is_solved():
        settings.answered_by("line logic")
        yield verified(grid.puzzle, grid.cells())
        return
    from satgram.search.solutions import search

    with closing(search(grid, settings, known)) as found:
        yield from (verified(grid.puzzle, cells) for cells in found)


def solutions(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    backend: Backend = "cadical",
    presolve: bool = True,
    seed: int = 0,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
    encoding: EncodingName = "order",
    stats: Stats | None = None,
) -> Iterator[Picture]:
    """Every solution, lazily. Raises OutOfTimeError when `timeout` passes."""
    settings = settings_from(timeout, backend, presolve, seed, max_clauses, encoding, stats)
    require_puzzle(puzzle)
    with (
        suppress(ImpossibleError),
        closing(solutions_of(prepare(puzzle, settings), settings)) as pictures,
    ):
        if (first := next(pictures, None)) is None:
            raise ImpossibleError(as_read(puzzle, NO_PICTURE_FITS))
        yield first
        yield from pictures


def solve(
    puzzle: Puzzle,
    *,
    limit: int = 1,
    timeout: float | None = None,
    backend: Backend = "cadical",
    presolve: bool = True,
    seed: int = 0,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
    encoding: EncodingName = "order",
    stats: Stats | None = None,
) -> Result:
    """Up to `limit` solutions: SOLVED, NONE, or TIMEOUT with those found so far."""
    require_puzzle(puzzle)
    if limit < 1:
        raise SatgramError("the limit must be at least 1")
    settings = settings_from(timeout, backend, presolve, seed, max_clauses, encoding, stats)
    found: list[Picture] = []
    try:
        grid = prepare(puzzle, settings)
        _collect(found, solutions_of(grid, settings), limit)
        line_solvable = len(found) == 1 and _is_line_solvable(grid, settings)
    except ImpossibleError as cause:
        return Result(Verdict.NONE, message=str(cause))
    except OutOfTimeError:
        return Result(Verdict.TIMEOUT, tuple(found))
    if not found:
        return Result(Verdict.NONE, message=as_read(puzzle, NO_PICTURE_FITS))
    return Result(Verdict.SOLVED, tuple(found), line_solvable=line_solvable)


def check(
    puzzle: Puzzle,
    *,
    where: bool = False,
    progress: Progress | None = None,
    timeout: float | None = None,
    backend: Backend = "cadical",
    presolve: bool = True,
    seed: int = 0,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
    encoding: EncodingName = "order",
    stats: Stats | None = None,
) -> Result:
    """Is the solution unique? UNIQUE, MULTIPLE with two solutions, NONE or TIMEOUT.

    While `where` is at work, `progress` gets the result that a timeout would give at that moment.
    """
    return check_with(
        puzzle,
        settings_from(timeout, backend, presolve, seed, max_clauses, encoding, stats),
        where=where,
        progress=progress,
    )


def check_with(
    puzzle: Puzzle, settings: Settings, *, where: bool = False, progress: Progress | None = None
) -> Result:
    require_puzzle(puzzle)
    found: list[Picture] = []
    opened: Sequence[int] = range(puzzle.cell_count)
    try:
        grid = prepare(puzzle, settings)
        if where:
            opened = grid.open_cells()
        known = None if grid.is_solved() else goal_that_fits(puzzle)
        _collect(found, solutions_of(grid, settings, known=known), 2)
        line_solvable = len(found) == 1 and _is_line_solvable(grid, settings)
    except ImpossibleError as cause:
        return Result(Verdict.NONE, message=str(cause))
    except OutOfTimeError:
        result = Result(Verdict.TIMEOUT, tuple(found))
        if where:
            return replace(result, varying=(), undetermined=places_of(puzzle.shape, opened))
        return result
    if not found:
        return Result(Verdict.NONE, message=as_read(puzzle, NO_PICTURE_FITS))
    result = Result(Verdict.of_count(len(found)), tuple(found), line_solvable=line_solvable)
    if not where:
        return result
    if result.verdict is Verdict.UNIQUE:
        return replace(result, common=found[0], varying=(), undetermined=())
    from satgram.analysis.ambiguity import where_they_differ

    return where_they_differ(grid, result, settings, progress)


def _is_line_solvable(grid: Grid, settings: Settings) -> bool:
    if not settings.presolve:
        grid = prepare(grid.puzzle, settings._replace(presolve=True))
    return grid.is_solved()


def check_or_raise(puzzle: Puzzle, settings: Settings) -> Result:
    """`check` as a step of larger work, where running out of time is an exception."""
    result = check_with(puzzle, settings)
    if result.verdict is Verdict.TIMEOUT:
        raise OutOfTimeError
    return result


def confirmed_unique(puzzle: Puzzle, settings: Settings) -> Puzzle:
    """The last gate for a puzzle that we made: `check` must find its goal and nothing else."""
    if check_or_raise(puzzle, settings).solutions != (puzzle.goal,):
        raise AssertionError("a puzzle that was made to be unique is not")
    return puzzle


def _collect(found: list[Picture], pictures: Generator[Picture, None, None], limit: int) -> None:
    """Fills the caller's list, so that a timeout does not lose what was found."""
    with closing(pictures):
        for picture in pictures:
            found.append(picture)
            if len(found) == limit:
                break
