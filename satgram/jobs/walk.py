"""One hint, or all of them, as the answer for a puzzle."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple, Unpack

from satgram.analysis.hints import Hint, walk_through
from satgram.analysis.result import Verdict
from satgram.jobs.items import grid_for
from satgram.model.picture import UNDECIDED, cell_at
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Options

LEVELS = ("nudge", "reason", "cells")


class Walk(NamedTuple):
    hints: list[Hint]

    @property
    def verdict(self) -> Verdict:
        return self.hints[-1].verdict


def walk(
    marks: tuple[bytes, str] | None,
    whole: bool,
    level: str,
    puzzle: Puzzle,
    **options: Unpack[Options],
) -> Walk:
    """`marks` is the contents and the name of a text grid."""
    hints = walk_through(puzzle, marks and grid_for(puzzle, *marks), **options)
    return Walk([_cut_to(level, hint) for hint in islice(hints, None if whole else 1)])


def _cut_to(level: str, hint: Hint) -> Hint:
    """Less what the player has not asked to see."""
    if hint.verdict is not Verdict.HINT or level == "cells":
        return hint
    assert hint.marks
    before = bytearray(hint.marks.cells)
    for *place, _ in hint.cells:
        before[cell_at(hint.marks.shape, list(map(int, place)))] = UNDECIDED
    hint = replace(hint, cells=(), marks=hint.marks._replace(cells=bytes(before)))
    if level == "nudge":
        return replace(hint, reason=hint.nudge, lines=hint.lines[:1], rests_on=(), chain=())
    return hint
