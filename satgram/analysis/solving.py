"""This module solves a puzzle and checks that it is unique.

Line logic comes first, and `satgram.search` takes on whatever that leaves open. Checking is solving
twice: a puzzle is unique if asking for two solutions gives only one.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from satgram.analysis.result import Progress, Result, Verdict
from satgram.checker import goal_that_fits, plain_impossibility, verified
from satgram.logic.grid import Grid
from satgram.model.errors import ContradictionError, OutOfTimeError, SatgramError
from satgram.model.limits import DEFAULT_MAX_CLAUSES
from satgram.model.misreading import no_solution_message
from satgram.model.picture import Picture, places_of
from satgram.model.puzzle import Puzzle, require_puzzle
from satgram.sat.settings import Backend, EncodingName, Settings, Stats, settings_from


class ImpossibleError(Exception):
    """The puzzle has no solution, for the reason that the error gives."""

    def __init__(self, cause: str = "no picture meets all the clues at once") -> None:
        super().__init__(cause)


def prepare(puzzle: Puzzle, settings: Settings) -> Grid:
    """Return a puzzle's grid after line logic, from which the search starts.

    Raise ImpossibleError if the clues' totals or line logic already rule out every solution.
    """
    is_all_for_the_program = settings.command and not settings.presolve
    if not is_all_for_the_program and (cause := plain_impossibility(puzzle, settings.deadline)):
        settings.answered_by("arithmetic")
        raise ImpossibleError(cause)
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
        raise ImpossibleError(cause) from None
    return grid


def solutions_of(
    grid: Grid, settings: Settings, *, known: bytes | None = None
) -> Generator[Picture, None, None]:
    """Yield each solution of a prepared grid once, after checking it against the clues.

    A solution that is already `known` comes first.
    """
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
    solver_command: str | Sequence[str] | None = None,
) -> Iterator[Picture]:
    """Yield every solution of a puzzle, lazily. Raise OutOfTimeError when `timeout` passes."""
    settings = settings_from(timeout, backend, presolve, seed, max_clauses, encoding, stats)
    settings = settings.with_command(solver_command)
    require_puzzle(puzzle)
    try:
        with closing(solutions_of(prepare(puzzle, settings), settings)) as pictures:
            if (first := next(pictures, None)) is None:
                raise ImpossibleError
            yield first
            yield from pictures
    except ImpossibleError as cause:
        no_solution_message(puzzle, str(cause))  # This raises if the file may have been misread.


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
    solver_command: str | Sequence[str] | None = None,
) -> Result:
    """Find up to `limit` solutions of a puzzle.

    The verdict is SOLVED, NONE, or TIMEOUT with the solutions that were found so far.
    """
    require_puzzle(puzzle)
    if limit < 1:
        raise SatgramError("the limit must be at least 1")
    settings = settings_from(timeout, backend, presolve, seed, max_clauses, encoding, stats)
    settings = settings.with_command(solver_command)
    found: list[Picture] = []
    try:
        grid = prepare(puzzle, settings)
        _collect(found, solutions_of(grid, settings), limit)
        line_solvable = len(found) == 1 and _is_line_solvable(grid, settings)
    except ImpossibleError as cause:
        return Result(Verdict.NONE, message=no_solution_message(puzzle, str(cause)))
    except OutOfTimeError:
        return Result(Verdict.TIMEOUT, tuple(found))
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
    solver_command: str | Sequence[str] | None = None,
) -> Result:
    """Say whether a puzzle has exactly one solution.

    The verdict is UNIQUE, MULTIPLE with two solutions, NONE or TIMEOUT. With `where`, the result
    also marks the cells on which solutions differ, and meanwhile `progress` gets the result that a
    timeout would give at that moment.
    """
    settings = settings_from(timeout, backend, presolve, seed, max_clauses, encoding, stats)
    return check_with(puzzle, settings.with_command(solver_command), where=where, progress=progress)


def check_with(
    puzzle: Puzzle, settings: Settings, *, where: bool = False, progress: Progress | None = None
) -> Result:
    """Check that a puzzle is unique by seeking two solutions, under settings that are ready."""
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
        return Result(Verdict.NONE, message=no_solution_message(puzzle, str(cause)))
    except OutOfTimeError:
        result = Result(Verdict.TIMEOUT, tuple(found))
        if where:
            return replace(result, varying=(), undetermined=places_of(puzzle.shape, opened))
        return result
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
    """Check that a puzzle is unique, and raise OutOfTimeError in place of a TIMEOUT verdict."""
    result = check_with(puzzle, settings)
    if result.verdict is Verdict.TIMEOUT:
        raise OutOfTimeError
    return result


def confirmed_unique(puzzle: Puzzle, settings: Settings) -> Puzzle:
    """Return a newly made puzzle, after confirming that its goal is its only solution."""
    if check_or_raise(puzzle, settings).solutions != (puzzle.goal,):
        raise AssertionError("a puzzle that was made to be unique is not")
    return puzzle


def _collect(found: list[Picture], pictures: Generator[Picture, None, None], limit: int) -> None:
    """Append up to `limit` solutions to the list `found`, or raise ImpossibleError if there is
    none.

    The list belongs to the caller, so that a timeout does not lose what was found.
    """
    with closing(pictures):
        for picture in pictures:
            found.append(picture)
            if len(found) == limit:
                break
    if not found:
        raise ImpossibleError
