"""This module gathers a puzzle's next hint, or all of its hints, into one answer."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, Unpack

from satgram.analysis.human.hints import Hint, walk_through
from satgram.analysis.result import Verdict
from satgram.jobs.items import grid_for
from satgram.jobs.sketches import marks_before
from satgram.model.puzzle import Puzzle
from satgram.sat.settings import Options
from satgram.scanning.policy import SLIP_OR_MISREADING

LEVELS = ("nudge", "reason", "cells")


class Walk(NamedTuple):
    """A Walk holds the hints for one puzzle, and a text for each if texts were asked for."""

    hints: list[Hint]
    texts: list[str]

    @property
    def verdict(self) -> Verdict:
        return self.hints[-1].verdict


def walk(
    marks: tuple[bytes, str] | None,
    whole: bool,
    level: str,
    describe: Callable[[Puzzle, int, Hint], str] | None,
    puzzle: Puzzle,
    **options: Unpack[Options],
) -> Walk:
    """Return a puzzle's next hint, or all if `whole` is true, each cut down to the `level`.

    `marks` holds the contents and the name of a text grid, which replaces the marks of a scan. Each
    hint is described before the next is sought, so that drawing counts against the time limit.
    """
    hints = walk_through(puzzle, grid_for(puzzle, *marks) if marks else puzzle.marks, **options)
    if puzzle.marks and not marks:
        hints = map(_allowing_for_misreading, hints)
    found = Walk([], [])
    for number, hint in enumerate(islice(hints, None if whole else 1), 1):
        found.hints.append(_cut_to(level, hint))
        if describe:
            found.texts.append(describe(puzzle, number, found.hints[-1]))
    return found


def _allowing_for_misreading(hint: Hint) -> Hint:
    """Return the hint, and if it names wrong marks, add that the image may have been misread."""
    if hint.verdict is not Verdict.MISTAKE:
        return hint
    return replace(hint, reason=f"{hint.reason} {SLIP_OR_MISREADING}")


def _cut_to(level: str, hint: Hint) -> Hint:
    """Return a hint without the cells, or also the reason, that its `level` does not reveal."""
    if hint.verdict is not Verdict.HINT or level == "cells":
        return hint
    hint = replace(hint, cells=(), marks=marks_before(hint))
    if level == "nudge":
        return replace(hint, reason=hint.nudge, lines=hint.lines[:1], rests_on=(), chain=())
    return hint
