"""One step of a solve, and the techniques that give steps."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal, NamedTuple, get_args

from satgram.analysis.human.link import Link
from satgram.model.geometry import Line
from satgram.model.picture import Shape, coordinates

# The easiest first. A technique's place here is its rank.
Technique = Literal[
    "whole-line", "overlap", "closed-block", "confined-block", "out-of-reach", "all-placements",
    "smile", "edge", "two-way", "trial", "search",
]  # fmt: skip
TECHNIQUES: tuple[Technique, ...] = get_args(Technique)
WITHIN_ONE_LINE = TECHNIQUES[: TECHNIQUES.index("smile")]

Distance = Callable[[int], int]  # of a cell from where the player is looking


class Step(NamedTuple):
    """`cells` maps each newly decided cell to its colour. The first of `lines` is where to begin.

    `rests_on` has the marks that it needs, if its technique says which.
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
    if focus is None:
        return lambda _: 0
    place = coordinates(shape, focus)

    @cache
    def distance(cell: int) -> int:
        return sum(abs(a - b) for a, b in zip(place, coordinates(shape, cell), strict=True))

    return distance
