"""A scanned line that is suspect, or was corrected."""

from dataclasses import dataclass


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
