"""From puzzles to a book: each is checked and graded first."""

from collections.abc import Iterable

from satgram.analysis.result import Verdict
from satgram.jobs.study import Studied, study
from satgram.model.errors import OutOfTimeError, SatgramError
from satgram.model.puzzle import Puzzle
from satgram.render.book import Design, Listed, typeset


def book(
    puzzles: Iterable[Puzzle],
    *,
    title: str = "Nonograms",
    author: str = "",
    paper: str = "a4",
    per_page: int | None = None,
    inner_margin: float = 0.75,
    outer_margin: float = 0.5,
    timeout: float | None = None,
) -> bytes:
    """A finished PDF. Every puzzle must be unique. Margins are in inches; `timeout` is for each."""
    design = Design(title, author, paper, per_page, inner_margin, outer_margin)
    design.body()  # which refuses a wrong design before the work is done
    listed = []
    for number, puzzle in enumerate(puzzles, 1):
        studied = study(True, puzzle, timeout=timeout)
        name = f'puzzle {number} "{puzzle.title}"' if puzzle.title else f"puzzle {number}"
        if studied.verdict is Verdict.TIMEOUT:
            raise OutOfTimeError(f"out of time while checking {name}")
        if studied.verdict is not Verdict.UNIQUE:
            raise SatgramError(f"{name} does not have exactly one solution")
        listed.append(listing(studied, name))
    return typeset(listed, design)


def listing(studied: Studied, name: str) -> Listed:
    assert studied.sheet
    puzzle, solution, difficulty = studied.sheet
    assert solution
    return Listed(puzzle, solution, difficulty, studied.effort, name)
