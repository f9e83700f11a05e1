"""What the other commands may say of scanned clues. Every job imports this, so it stays light."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle
from satgram.scanning.reading import Reading

if TYPE_CHECKING:
    from satgram.scanning.result import Scan

MISREAD = (
    "the clues could not be read well enough for a verdict; "
    "`scan` writes out what it read, for you to mend"
)
STILL_MISREAD = (
    "these clues were probably misread, so there is no verdict; `diagnose` may find where"
)
SLIP_OR_MISREADING = "A wrong mark is either a slip of yours or a misreading of the image."


def puzzle_with_warning(found: Scan) -> Puzzle:
    doubts = f" ({'; '.join(map(str, found.doubts))})" if found.doubts else ""
    warning = found.message and f"the reading is {found.reading}: {found.message}{doubts}"
    return replace(found.puzzle, warning=warning, marks=found.marks)


def error_for_no_solution(
    puzzle: Puzzle, *, is_image: bool, is_mending: bool
) -> SatgramError | None:
    """What to report in place of "no solution", which a doubtful reading cannot show.

    The verdict stands for work that `is_mending` a saved scan, since that seeks the mistake.
    """
    if puzzle.reading != Reading.DOUBTFUL:
        return None
    if is_image:
        return SatgramError(MISREAD)
    return None if is_mending else SatgramError(STILL_MISREAD)
