"""This module finds what a printed puzzle needs: its solution and its difficulty."""

from typing import NamedTuple, Unpack

from satgram.analysis.human.grading import Grade, grade_of_unique
from satgram.analysis.result import Verdict
from satgram.analysis.solving import check_with
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.puzzle import Puzzle
from satgram.render.document import Sheet
from satgram.sat.settings import Options, settings_from


class PreparedSheet(NamedTuple):
    """A PreparedSheet holds a puzzle's verdict, and its sheet to print if a solution was found."""

    verdict: Verdict
    sheet: Sheet | None = None
    message: str = ""
    effort: int = 0
    techniques: tuple[str, ...] = ()


def prepare_sheet(
    needs_solution: bool, puzzle: Puzzle, *, ranked: bool = False, **search: Unpack[Options]
) -> PreparedSheet:
    """Check and grade a puzzle for print, and return its verdict, solution and difficulty.

    Unless the puzzle is to be `ranked` among others, an expert puzzle's effort is only a lower
    bound. A puzzle that is too large to solve raises an error only if the caller `needs_solution`.
    """
    settings = settings_from(**search)
    try:
        result = check_with(puzzle, settings)
        if result.verdict in (Verdict.NONE, Verdict.TIMEOUT):
            return PreparedSheet(result.verdict, message=result.message)
        graded = Grade(result.verdict)
        if result.verdict is Verdict.UNIQUE:
            solution = result.solutions[0].cells
            graded = grade_of_unique(puzzle, solution, settings.deadline, whole=ranked)
    except OutOfTimeError:
        return PreparedSheet(Verdict.TIMEOUT)
    except SatgramError as error:
        if needs_solution:
            raise
        # The puzzle is too large to solve, but it can still be drawn.
        return PreparedSheet(Verdict.TIMEOUT, message=f"not checked: {error}")
    # `check` starts from the author's own picture if it fits, so that is the one to print.
    sheet = Sheet(puzzle, result.solutions[0], graded.difficulty or "")
    return PreparedSheet(
        result.verdict, sheet, "", graded.effort or 0, tuple(graded.techniques or ())
    )
