"""This module keeps near twins, such as "Thumbs up" and "Thumbs down", from being neighbours."""

import re
from collections.abc import Callable, Hashable, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from satgram.model.clue import BLANK
from satgram.model.picture import Picture

Item = TypeVar("Item")

SAMPLES = 16  # A picture is compared at this many points along each side.
LEAST_AGREEMENT = 0.85  # The pictures of near twins agree at this share of those points.
FARTHEST_MOVE = 12  # A puzzle moves past at most this many others, so the effort still rises.
# Titles that share only such a word are about different things.
EMPTY_WORDS = {"and", "the", "puzzle", "nonogram", "picture", "level", "untitled", "number"}


class Likeness(NamedTuple):
    """A Likeness holds the `words` of a puzzle's title, and four `views` of its picture.

    A view has a bit for each point that is inked. The first is upright, and the others are flipped.
    """

    words: frozenset[str]
    views: tuple[int, ...]

    def is_twin_of(self, other: "Likeness") -> bool:
        fewest_differences = min((self.views[0] ^ view).bit_count() for view in other.views)
        looks_alike = fewest_differences <= (1 - LEAST_AGREEMENT) * SAMPLES**2
        return looks_alike or not self.words.isdisjoint(other.words)


def likeness_of(title: str, picture: Picture) -> Likeness:
    """Return what is needed to tell whether a puzzle is another's near twin."""
    words = {word.removesuffix("s") for word in re.findall(r"[^\W\d_]{3,}", title.casefold())}
    width = picture.shape[0]
    height = len(picture.cells) // width  # The layers of a solid lie one below another.
    columns, rows = (
        [(2 * point + 1) * side // (2 * SAMPLES) for point in range(SAMPLES)]
        for side in (width, height)
    )

    def view(its_rows: list[int], its_columns: list[int]) -> int:
        cells = (picture.cells[y * width + x] for y, x in product(its_rows, its_columns))
        return sum(1 << point for point, colour in enumerate(cells) if colour != BLANK)

    views = (view(*lines) for lines in product((rows, rows[::-1]), (columns, columns[::-1])))
    return Likeness(frozenset(words - EMPTY_WORDS), tuple(views))


def with_twins_apart(
    items: Sequence[Item],
    stage_of: Callable[[Item], Hashable],
    likeness: Callable[[Item], Likeness],
) -> list[Item]:
    """Return the items in nearly the same order, but with no twins side by side if that can be.

    An item that follows its twin changes places with a near one that has the same stage.
    """
    pairs = [(item, likeness(item)) for item in items]

    def follows_a_twin(place: int) -> bool:
        return 0 < place < len(pairs) and pairs[place][1].is_twin_of(pairs[place - 1][1])

    def exchange_helps(one: int, other: int) -> bool:
        """Exchange two items, and take that back unless it leaves both free of twins."""
        pairs[one], pairs[other] = pairs[other], pairs[one]
        if not any(map(follows_a_twin, (one, one + 1, other, other + 1))):
            return True
        pairs[one], pairs[other] = pairs[other], pairs[one]
        return False

    def can_be_moved(place: int) -> bool:
        near = range(max(0, place - FARTHEST_MOVE), min(len(pairs), place + FARTHEST_MOVE + 1))
        stage = stage_of(pairs[place][0])
        others = [other for other in near if other != place and stage_of(pairs[other][0]) == stage]
        others.sort(key=lambda other: abs(other - place))
        return any(exchange_helps(place, other) for other in others)

    for place in filter(follows_a_twin, range(len(pairs))):
        if not can_be_moved(place):
            can_be_moved(place - 1)
    return [item for item, _ in pairs]
