"""This module defines one step of a player's solve, and the techniques that give steps."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, get_args

from satgram.analysis.human.link import Link
from satgram.model.geometry import Line
from satgram.model.picture import Shape

# The techniques run from the easiest to the hardest, and a technique's place here is its rank.
Technique = Literal[
    "whole-line", "overlap", "closed-block", "confined-block", "out-of-reach", "all-placements",
    "smile", "edge", "two-way", "trial", "search",
]  # fmt: skip
TECHNIQUES: tuple[Technique, ...] = get_args(Technique)
WITHIN_ONE_LINE = TECHNIQUES[: TECHNIQUES.index("smile")]

# A Distance says how far a cell is from where the player is looking.
Distance = Callable[[int], int]
# A Deduction in one line holds its technique, the colours by position, and the words of its reason.
Deduction = tuple[Technique, dict[int, int], str]


class Explanation(NamedTuple):
    """An Explanation gives the reason for a step.

    The player should begin at the first of `lines`. `rests_on` holds the marked cells that the step
    needs, if its technique says which.
    """

    reason: str
    lines: tuple[Line, ...]
    chain: tuple[Link, ...] = ()
    rests_on: Iterable[int] | None = None


class Step(NamedTuple):
    """A Step maps each cell that one use of a technique decides to its colour.

    Wording a step takes longer than finding it, and a grade shows no words. So they are made only
    when `explain` is called.
    """

    technique: Technique
    cells: dict[int, int]
    explain: Callable[[], Explanation]

    @property
    def rank(self) -> int:
        return TECHNIQUES.index(self.technique)


def distance_from(shape: Shape, focus: int | None) -> Distance:
    """Return a function that gives a cell's Manhattan distance from `focus`, or 0 without one."""
    if focus is None:
        return lambda _: 0
    offsets = [0]  # Each row of the grid is this far from the row of the focus.
    row, x = divmod(focus, shape[0])
    for side in shape[1:]:
        row, place = divmod(row, side)
        offsets = [offset + abs(at - place) for at in range(side) for offset in offsets]
    distances: list[int] = []
    for offset in offsets:
        distances += range(offset + x, offset, -1)
        distances += range(offset, offset + shape[0] - x)
    return distances.__getitem__
