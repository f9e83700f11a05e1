"""What a scan gives. Nothing here needs OpenCV until a picture is asked for."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from satgram.model.puzzle import Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

    from satgram.scanning.transcript import Transcript


class Reading(StrEnum):
    """How far to trust a scan. SURE is solvable as first read, from a whole grid.

    A CORRECTED reading is solvable after changes that the solver chose. It may still be wrong.
    """

    SURE = "sure"
    CORRECTED = "corrected"
    DOUBTFUL = "doubtful"


@dataclass(frozen=True)
class Doubt:
    """Line `index` (from 1) of `axis` was first `read` so, and the puzzle has this `clue`.

    They differ where a line was corrected, and are equal where it is only suspect.
    """

    axis: str
    index: int
    read: tuple[int, ...]
    clue: tuple[int, ...]

    def __str__(self) -> str:
        read, clue = (" ".join(map(str, numbers)) or "0" for numbers in (self.read, self.clue))
        change = "" if self.read == self.clue else f", taken as {clue}"
        return f"{self.axis} {self.index} read as {read}{change}"


@dataclass(frozen=True)
class Scan:
    """The clues in an image. Unless the reading is sure, `message` says why, and what to do."""

    puzzle: Puzzle
    reading: Reading
    doubts: tuple[Doubt, ...]
    message: str
    _transcript: Transcript = field(repr=False, compare=False)

    def overlay(self) -> Image:
        """The flattened image, with each number as it was read and the doubts shaded."""
        from satgram.scanning.overlay import overlay

        return overlay(self._transcript, self.doubts)
