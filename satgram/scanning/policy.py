"""This module decides what the commands may do with clues that were read from an image.

Every job imports this module, so it imports nothing heavy.
"""

from __future__ import annotations

from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle
from satgram.scanning.reading import Reading

if TYPE_CHECKING:
    from satgram.scanning.result import Scan

CONFIRM_AN_IMAGE = (
    "the reading of this image is not sure, so it is not taken for the puzzle; to confirm it, "
    'save it with `scan` as .json, compare that with the image, and remove its "reading"'
)
CONFIRM_A_SAVED_SCAN = (
    "these clues are an unconfirmed reading of an image, so they are not taken for the puzzle; "
    'compare them with the image, and then remove "reading" from the file'
)
MISREAD = (
    "the clues could not be read well enough for a verdict; "
    "`scan` writes out what it read, for you to mend"
)
MISPRINTED = "the clues as read cannot be met, so there is no verdict; `diagnose` may find why"
SLIP_OR_MISREADING = "A wrong mark is either a slip of yours or a misreading of the image."


class Use(Enum):
    """A Use says what a command does with a puzzle, and so how it treats an unsure reading."""

    JUDGE = auto()  # It gives a verdict on the puzzle or stores it, and so refuses the reading.
    ANSWER = auto()  # It helps a player, and answers with the doubts on top.
    MEND = auto()  # It seeks a mistake in the clues, and takes them as they were read.


class Unsure(NamedTuple):
    """An Unsure stands for a reading that a person must confirm before it counts as the puzzle.

    `as_read` holds an image's clues before any correction, if a mistake can be sought in them.
    """

    reading: str
    is_image: bool
    as_read: Puzzle | None = None

    def refusal(self) -> SatgramError:
        """Return the error that refuses an unconfirmed reading and says how to confirm it."""
        return SatgramError(CONFIRM_AN_IMAGE if self.is_image else CONFIRM_A_SAVED_SCAN)

    def error_in_place_of(self, has_a_solution: bool, use: Use) -> SatgramError | None:
        """Return an error if a command's answer would claim more than an unsure reading shows.

        The result is None if the answer may be given.
        """
        can_be_mended = self.as_read is not None or not self.is_image
        if has_a_solution:
            return None if use is Use.ANSWER else self.refusal()
        if use is Use.MEND and can_be_mended:
            return None
        return SatgramError(MISPRINTED if can_be_mended else MISREAD)


def puzzle_of_scan(found: Scan) -> tuple[Puzzle, Unsure | None]:
    """Return a scan's puzzle, and an Unsure if the reading needs confirming.

    The puzzle carries the player's marks, and has the scan's doubts as its warning.
    """
    doubts = f" ({'; '.join(map(str, found.doubts))})" if found.doubts else ""
    warning = found.message and f"the reading is {found.reading}: {found.message}{doubts}"
    puzzle = replace(found.puzzle, warning=warning, marks=found.marks)
    if not found.needs_confirming:
        return replace(puzzle, has_trusted_clues=True), None
    as_read = None
    if found.may_be_misprint or found.reading is Reading.CORRECTED:
        as_read = replace(found.as_read, reading=puzzle.reading)
    return puzzle, Unsure(found.reading.value, is_image=True, as_read=as_read)


def unsure_of_saved(puzzle: Puzzle) -> Unsure | None:
    """Return an Unsure if the puzzle is a saved scan whose file says that it needs confirming."""
    if puzzle.reading in ("", Reading.SURE) or puzzle.has_trusted_clues:
        return None
    return Unsure(puzzle.reading, is_image=False)
