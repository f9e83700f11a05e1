"""This module defines the verdicts, and the result that solving and checking return."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from satgram.model.errors import OutOfTimeError
from satgram.model.picture import Picture

Places = tuple[tuple[int, ...], ...]


class Verdict(StrEnum):
    """A Verdict is the outcome of a question about a puzzle.

    TIMEOUT says nothing about the puzzle, and in particular it is not NONE.
    """

    SOLVED = "solved"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    TIMEOUT = "timeout"
    HINT = "hint"
    MISTAKE = "mistake"
    FINISHED = "finished"
    AMBIGUOUS = "ambiguous"

    @staticmethod
    def of_count(solutions: int) -> "Verdict":
        return (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)[min(solutions, 2)]


@dataclass(frozen=True)
class Result:
    """A Result holds a verdict and the solutions that were found, each checked against the clues.

    `message` names the cause of NONE where it is plain. On request `check` also fills in
    `common`, which is undecided exactly where solutions differ.

    With `common` come `varying`, those same cells, and `undetermined`, which is empty. After a
    TIMEOUT there is no `common`: solutions differ in each `varying` cell, and may differ in the
    `undetermined` ones. A cell is (row, column), from 1, with the layer in front in 3D.
    """

    verdict: Verdict
    solutions: tuple[Picture, ...] = ()
    message: str = ""
    line_solvable: bool = False
    common: Picture | None = None
    varying: Places | None = None
    undetermined: Places | None = None

    def __bool__(self) -> bool:
        """A result is true if it is SOLVED or UNIQUE, as when a command exits with 0.

        TIMEOUT is neither true nor false, and raises OutOfTimeError.
        """
        if self.verdict is Verdict.TIMEOUT:
            raise OutOfTimeError("out of time, so the result is neither true nor false")
        return self.verdict in (Verdict.SOLVED, Verdict.UNIQUE)

    def _repr_svg_(self) -> str | None:
        """Draw the result for a notebook: the cells that all solutions share, or else the first
        one.
        """
        shown = self.common or next(iter(self.solutions), None)
        return shown._repr_svg_() if shown else None


Progress = Callable[[Result], object]
