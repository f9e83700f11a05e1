"""This module grades how hard a puzzle is for a person who always takes the easiest step."""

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
from satgram.model.kinds import Kind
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
# A count clue is one number however long its line is, so the effort stops growing much sooner.
LONGEST_COUNTED_SIDES: dict[Kind | None, int] = {Kind.COUNTS: 3}
# A handful of steps cost this much, and they make no puzzle hard, however small it is.
SLIGHT_EFFORT = 20
# A stall is short if at most this many cells wait on it, since a player can try their fillings in
# the head. On a tiny grid the limit is a quarter of all cells.
LONGEST_SHORT_STALL = 10
MOST_SHORT_STALLS = 3


@dataclass(frozen=True)
class Grade:
    """A Grade says how hard a puzzle is for a person, and what solving it takes.

    Only a unique puzzle has a `difficulty` and a `logic`, which is "line", "probe" or "search".
    `techniques` counts the steps of a solve by technique, from the easiest to the `hardest`, and
    `effort` is their cost. `sweeps` counts the sweeps of line logic until it finishes or stalls.
    """

    verdict: Verdict
    difficulty: Difficulty | None = None
    logic: Literal["line", "probe", "search"] | None = None
    sweeps: int | None = None
    message: str = ""
    effort: int | None = None
    techniques: Mapping[Technique, int] | None = field(default=None, hash=False)
    hardest: Technique | None = None


def grade(puzzle: Puzzle, **options: Unpack[Options]) -> Grade:
    """Check a puzzle, and return a Grade that says how hard it is for a person if it is unique.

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
    """Return the Grade of a puzzle that is known to have only this solution.

    If `whole` is false, the simulated solve ends once the difficulty is clear, so the effort and
    the techniques cover only the steps until then.
    """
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
    """Return the difficulty of a puzzle that probing solves, and the effort until it was clear."""
    solve = simulated_solve(puzzle, solution, deadline, partial(_is_expert, puzzle))
    return _difficulty_of(puzzle, solve), solve.effort


def most_effort(shape: Shape, kind: ClueKind = PLAIN) -> tuple[float, float]:
    """Return the most effort that an easy puzzle, and a medium one, of this shape may take.

    Each limit allows a glance at every row and column, and a share of effort for every cell.
    """
    cells = geometry_of(shape).cells_inside
    longest = LONGEST_COUNTED_SIDES.get(kind.kind, LONGEST_COUNTED_SIDE)
    side = min(longest, cells ** (1 / len(shape)))
    least, share = SLIGHT_EFFORT + sum(shape), cells * side / SIDE_PER_EASY_EFFORT
    return least + share, least + 2 * share


def _is_expert(puzzle: Puzzle, stalls: Sequence[Stall]) -> bool:
    """Return whether these stalls, smiles aside, are too many or too large for a hard puzzle."""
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
