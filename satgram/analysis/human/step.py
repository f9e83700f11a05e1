"""This module defines one step of a player's solve, and the techniques that give steps."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal, NamedTuple, get_args

from satgram.analysis.human.link import Link
from satgram.model.geometry import Line
from satgram.model.picture import Shape, coordinates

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


class Step(NamedTuple):
    """A Step holds the cells that one use of a technique decides, and the reason for them.

    `cells` maps each newly decided cell to its colour. The player should begin at the first of
    `lines`. `rests_on` holds the marked cells that the step needs, if its technique says which.
    """

    technique: Technique
    cells: dict[int, int]
    reason: str
    lines: tuple[Line, ...]
    chain: tuple[Link, ...] = ()
    rests_on: Iterable[int] | None = None

    @property
    def rank(self) -> int:
        return TECHNIQUES.index(self.technique)


def distance_from(shape: Shape, focus: int | None) -> Distance:
    """Return a function that gives a cell's Manhattan distance from `focus`, or 0 without one."""
    if focus is None:
        return lambda _: 0
    place = coordinates(shape, focus)

    @cache
    def distance(cell: int) -> int:
        return sum(abs(a - b) for a, b in zip(place, coordinates(shape, cell), strict=True))

    return distance
