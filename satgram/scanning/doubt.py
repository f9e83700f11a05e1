"""This module describes a scanned line that is suspect, or that was corrected."""

from dataclasses import dataclass

# In colour, each number is a pair of a length and the symbol of its ink.
Numbers = tuple[int | tuple[int, str], ...]


@dataclass(frozen=True)
class Doubt:
    """A Doubt names a row or a column whose clue may have been misread.

    The line is number `index`, counting from 1, of its `axis`. `read` holds its numbers as they
    were first read, and `clue` holds those that the puzzle now has. They differ where the line was
    corrected, or where a stray 0 was dropped.
    """

    axis: str
    index: int
    read: Numbers
    clue: Numbers

    def __str__(self) -> str:
        read, clue = (
            " ".join(map(number_text, numbers)) or "0" for numbers in (self.read, self.clue)
        )
        change = "" if self.read == self.clue else f", taken as {clue}"
        return f"{self.axis} {self.index} read as {read}{change}"


def number_text(number: int | tuple[int, str]) -> str:
    return str(number) if isinstance(number, int) else f"{number[0]}{number[1]}"
