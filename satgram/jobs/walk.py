"""One hint, or all of them, as the answer for a puzzle."""

from itertools import islice
from typing import NamedTuple, Unpack

from satgram.analysis.hints import Hint, walk_through
from satgram.analysis.result import Verdict
from satgram.jobs.items import grid_for
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Options


class Walk(NamedTuple):
    hints: list[Hint]

    @property
    def verdict(self) -> Verdict:
        return self.hints[-1].verdict


def walk(
    marks: tuple[bytes, str] | None, whole: bool, puzzle: Puzzle, **options: Unpack[Options]
) -> Walk:
    """`marks` is the contents and the name of a text grid."""
    hints = walk_through(puzzle, marks and grid_for(puzzle, *marks), **options)
    return Walk(list(islice(hints, None if whole else 1)))
