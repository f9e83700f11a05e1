"""How hard a puzzle is for a person, from a solve that always takes the easiest step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, Unpack, get_args

from satgram.analysis.human.simulation import Solve, Stall, simulated_solve
from satgram.analysis.human.step import TECHNIQUES, Technique
from satgram.analysis.result import Verdict
from satgram.analysis.solving import check_with
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.model.clue_kind import PLAIN, ClueKind
from satgram.model.deadline import Deadline
from satgram.model.errors import OutOfTimeError
from satgram.model.picture import Shape
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.sat.settings import Options, settings_from

Difficulty = Literal["easy", "medium", "hard", "expert", "extreme"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
GENERATED_DIFFICULTIES = DIFFICULTIES[:4]

# The effort for each cell of published puzzles grows with the side up to about this. The limits
# put about a third of those that line logic solves at each level.
LONGEST_COUNTED_SIDE, SIDE_PER_EASY_EFFORT = 27, 9
LONGEST_COUNTED_SIDE_OF_COUNTS = 3  # A line has one number, however long it is.
SLIGHT_EFFORT = 20  # a handful of steps, which make no puzzle hard however small it is
# A player can try the fillings of so few cells in the head. On a tiny grid it is a quarter of all.
LONGEST_SHORT_STALL = 10
MOST_SHORT_STALLS = 3


@dataclass(frozen=True)
class Grade:
    """Only a unique puzzle has a `difficulty` and a `logic` ("line", "probe" or "search").

    `techniques` counts the steps of a solve, easiest first, and `effort` is their cost. `sweeps`
    counts the sweeps of line logic until it finishes or stalls.
    """

    verdict: Verdict
    difficulty: Difficulty | None = None
    logic: Literal["line", "probe", "search"] | None = None
    sweeps: int | None = None
    message: str = ""
    effort: int | None = None
    techniques: Mapping[Technique, int] | None = field(default=None, hash=False)
    hardest: Technique | None = None


def grade(
    puzzle: Puzzle,
    **options: Unpack[Options],
) -> Grade:
    """Check the puzzle, and if it is unique say what solving it takes.

    For `timeout` and the other `options`, see `help(satgram)`.
    """
    settings = settings_from(**options)
    result = check_with(puzzle, settings)
    if result.verdict in (Verdict.NONE, Verdict.TIMEOUT):
        return Grade(result.verdict, message=result.message)
    try:
        if result.verdict is Verdict.UNIQUE:
            return grade_of_unique(puzzle, result.solutions[0].cells, settings.deadline)
        return Grade(result.verdict, sweeps=Grid(puzzle).propagate(settings.deadline))
    except OutOfTimeError:
        return Grade(Verdict.TIMEOUT)


def grade_of_unique(
    puzzle: Puzzle, solution: bytes, deadline: Deadline, *, whole: bool = True
) -> Grade:
    """Unless `whole`, the solve ends once the difficulty is clear, and counts only so far."""
    grid = Grid(puzzle)
    sweeps = grid.propagate(deadline)
    logic: Literal["line", "probe", "search"] = "line"
    if not grid.is_solved():
        probe(grid, deadline)
        logic = "probe" if grid.is_solved() else "search"
    is_enough = None if whole else partial(_is_expert, puzzle)
    solve = simulated_solve(puzzle, solution, deadline, is_enough)
    difficulty = "extreme" if logic == "search" else _difficulty_of(puzzle, solve)
    hardest = max(solve.techniques, key=TECHNIQUES.index, default=None)
    return Grade(
        Verdict.UNIQUE, difficulty, logic, sweeps, "", solve.effort, solve.techniques, hardest
    )


def rating(puzzle: Puzzle, solution: bytes, deadline: Deadline) -> tuple[Difficulty, int]:
    """The difficulty of a puzzle that probing solves, and the effort until that was clear."""
    solve = simulated_solve(puzzle, solution, deadline, partial(_is_expert, puzzle))
    return _difficulty_of(puzzle, solve), solve.effort


def most_effort(shape: Shape, kind: ClueKind = PLAIN) -> tuple[float, float]:
    """Of an easy and a medium puzzle: a glance at each row and column, and a share a cell."""
    cells = geometry_of(shape).cells_inside
    longest = LONGEST_COUNTED_SIDE if kind.tells_each_block else LONGEST_COUNTED_SIDE_OF_COUNTS
    side = min(longest, cells ** (1 / len(shape)))
    least, share = SLIGHT_EFFORT + sum(shape), cells * side / SIDE_PER_EASY_EFFORT
    return least + share, least + 2 * share


def _is_expert(puzzle: Puzzle, stalls: Sequence[Stall]) -> bool:
    sizes = [stall.cells for stall in stalls if stall.technique != "smile"]
    longest = min(LONGEST_SHORT_STALL, puzzle.geometry.cells_inside // 4)
    return len(sizes) > MOST_SHORT_STALLS or max(sizes, default=0) > longest


def _difficulty_of(puzzle: Puzzle, solve: Solve) -> Difficulty:
    if _is_expert(puzzle, solve.stalls):
        return "expert"
    if any(stall.technique != "smile" for stall in solve.stalls):
        return "hard"
    level = sum(solve.effort > most for most in most_effort(puzzle.shape, puzzle.clue_kind))
    return DIFFICULTIES[max(level, bool(solve.stalls))]
