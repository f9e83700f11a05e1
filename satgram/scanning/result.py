"""What a scan gives. Nothing here needs OpenCV until a picture is asked for."""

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
    """The clues in an image. Unless the reading is sure, `message` says why, and what to do.

    `as_read` has the clues before any correction. The reading `needs_confirming` if a clue was
    changed, may be misread or may be missing, or if there is no solution as read. A page that is
    clear and whole, and has no solution as read, `may_be_misprint`.
    """

    puzzle: Puzzle
    reading: Reading
    doubts: tuple[Doubt, ...]
    message: str
    as_read: Puzzle
    needs_confirming: bool
    may_be_misprint: bool
    _transcript: Transcript = field(repr=False, compare=False)

    @cached_property
    def marks(self) -> Picture:
        """The player's marks, for `hint`. A cell in doubt is undecided."""
        from satgram.scanning.marks.interpretation import marks_in

        return marks_in(self._transcript.layout, self.puzzle)

    def overlay(self) -> Image:
        """The flattened image, with each number and mark as it was read and the doubts shaded."""
        from satgram.scanning.views.overlay import overlay

        return overlay(self._transcript, self.doubts, self.marks)
