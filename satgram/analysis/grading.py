"""How hard a puzzle is for a person.

Within line logic the measure is the number of sweeps, after Batenburg, Henstra, Kosters and
Palenstijn, "Constructing simple nonograms of varying difficulty".
"""

from dataclasses import dataclass
from math import prod, sqrt
from typing import Literal, Unpack, get_args

from satgram.analysis.result import Verdict
from satgram.analysis.solving import check_with
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.model.deadline import Deadline
from satgram.model.errors import OutOfTimeError
from satgram.model.picture import Shape
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Options, settings_from

Difficulty = Literal["easy", "medium", "hard", "expert", "extreme"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
GENERATED_DIFFICULTIES = DIFFICULTIES[:4]
EFFORT_OF_A_STALLED_CELL = 10


@dataclass(frozen=True)
class Grade:
    """Only a unique puzzle has a `difficulty` and a `logic` ("line", "probe" or "search").

    `sweeps` counts the sweeps of line logic until it finishes or stalls. `effort` counts the clue
    numbers that are read on the way, with more for each cell that line logic leaves open.
    """

    verdict: Verdict
    difficulty: Difficulty | None = None
    logic: Literal["line", "probe", "search"] | None = None
    sweeps: int | None = None
    message: str = ""
    effort: int | None = None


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
            return grade_of_unique(puzzle, settings.deadline)
        return Grade(result.verdict, sweeps=Grid(puzzle).propagate(settings.deadline))
    except OutOfTimeError:
        return Grade(Verdict.TIMEOUT)


def grade_of_unique(puzzle: Puzzle, deadline: Deadline) -> Grade:
    grid = Grid(puzzle)
    sweeps = effort = 0
    for number, changed in enumerate(grid.sweeps(deadline), 1):
        sweeps = number if changed else sweeps
        effort += sum([max(1, len(puzzle.lines[line].clue or ())) for line in changed])
    if grid.is_solved():
        difficulty = line_difficulty(puzzle.shape, sweeps)
        return Grade(Verdict.UNIQUE, difficulty, "line", sweeps, effort=effort)
    effort += EFFORT_OF_A_STALLED_CELL * len(grid.open_cells())
    probe(grid, deadline)
    if grid.is_solved():
        return Grade(Verdict.UNIQUE, "expert", "probe", sweeps, effort=effort)
    return Grade(Verdict.UNIQUE, "extreme", "search", sweeps, effort=effort)


def most_sweeps(shape: Shape) -> tuple[int, int]:
    """The most sweeps that an easy and a medium puzzle of this shape may take."""
    mean_side = prod(shape) ** (1 / len(shape))
    scale = sqrt(mean_side) * len(shape) / 2 + 1e-9  # roots of whole numbers may round down
    return max(2, int(1.5 * scale)), max(3, int(2.75 * scale))


def line_difficulty(shape: Shape, sweeps: int) -> Difficulty:
    return DIFFICULTIES[sum(sweeps > most for most in most_sweeps(shape))]
