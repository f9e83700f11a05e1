"""This module defines what `scan` returns. Importing it does not import OpenCV."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.scanning.doubt import Doubt
from satgram.scanning.reading import Reading

if TYPE_CHECKING:
    from PIL.Image import Image

    from satgram.scanning.clues.transcript import Transcript


@dataclass(frozen=True)
class Scan:
    """A Scan holds the puzzle that was read from an image, and says how far to trust it.

    Unless the reading is sure, `message` says why, and what to do. `as_read` has the clues before
    any correction. The reading `needs_confirming` if a clue was changed, may be misread or may be
    missing, or if there is no solution as read. A page that is clear and whole, and has no solution
    as read, `may_be_misprint`. `from_marks` names the lines whose hidden clues were taken from the
    player's marks, each by its axis and its number.
    """

    puzzle: Puzzle
    reading: Reading
    doubts: tuple[Doubt, ...]
    message: str
    as_read: Puzzle
    needs_confirming: bool
    may_be_misprint: bool
    from_marks: tuple[tuple[str, int], ...]
    _transcript: Transcript = field(repr=False, compare=False)

    @cached_property
    def marks(self) -> Picture:
        """Return the player's marks as a picture, for `hint`. A cell in doubt is undecided."""
        from satgram.scanning.marks.interpretation import marks_in

        return marks_in(self._transcript.location, self.puzzle)

    def overlay(self) -> Image:
        """Return the flattened image, with the numbers, marks and doubts drawn on it."""
        from satgram.scanning.views.overlay import overlay

        return overlay(self._transcript, self.doubts, self.marks)

    def clue_crops(self) -> list[list[Image]]:
        """Return an image of each clue, in one list for the rows and one for the columns."""
        from satgram.scanning.views.crops import crops_of

        return crops_of(self._transcript.location)
