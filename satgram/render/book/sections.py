"""The order of a book's puzzles, and its sections."""

from collections.abc import Collection, Sequence
from itertools import groupby
from math import ceil, sqrt
from typing import NamedTuple

from satgram.model.picture import Picture, size_text
from satgram.model.puzzle import Puzzle

LEVELS = ("easy", "medium", "hard", "expert", "extreme")
SIZE_STEP = 5  # cells a side
FEWEST_OF_A_SIZE = 4  # fewer puzzles share their section with the next size
MOST_NAMED = 8  # puzzles, in a message


class Listed(NamedTuple):
    """A unique puzzle, and what places it in the book."""

    puzzle: Puzzle
    solution: Picture
    difficulty: str
    effort: int
    name: str  # for a message
    techniques: Collection[str] = ()


class Section(NamedTuple):
    name: str
    numbered: Sequence[tuple[int, Listed]]

    def numbers_by_level(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for number, one in sorted(self.numbered, key=lambda pair: _rank(pair[1])):
            numbers.setdefault(one.difficulty, []).append(number)
        return numbers


def in_order(listed: Sequence[Listed]) -> list[Listed]:
    """From small to large, and among puzzles of about one size from easy to hard."""
    return sorted(
        listed,
        key=lambda one: (
            _size_class(one),
            _rank(one),
            one.puzzle.geometry.cells_inside,
            one.effort,
        ),
    )


def sections_of(ordered: Sequence[Listed]) -> list[Section]:
    """One for each level if the level never falls, and otherwise one for each size."""
    ranks = list(map(_rank, ordered))
    by_level = ranks == sorted(ranks)
    key = _rank if by_level else _size_class
    groups: list[list[tuple[int, Listed]]] = []
    for _, pairs in groupby(enumerate(ordered, 1), lambda pair: key(pair[1])):
        if by_level or not groups or len(groups[-1]) >= FEWEST_OF_A_SIZE:
            groups.append([])
        groups[-1] += pairs
    name_of = level_range if by_level else size_range
    return [Section(name_of([one for _, one in group]), group) for group in groups]


def level_range(listed: Sequence[Listed]) -> str:
    """Such as "Easy" or "Easy to hard"."""
    return _range(min(listed, key=_rank).difficulty, max(listed, key=_rank).difficulty).capitalize()


def size_range(listed: Sequence[Listed]) -> str:
    """Such as "15x15" or "15x15 to 30x30". A range of hexagons reads better in cells."""
    puzzles = sorted(
        (one.puzzle for one in listed), key=lambda one: (one.geometry.cells_inside, one.shape)
    )
    first, last = puzzles[0].geometry, puzzles[-1].geometry
    if first.shape == last.shape or (first.is_box and last.is_box):
        return _range(size_text(first.shape), size_text(last.shape))
    return _range(f"{first.cells_inside:,}", f"{last.cells_inside:,}") + " cells"


def first_few(names: Sequence[str], separator: str = ", ") -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" if names[MOST_NAMED:] else ""
    return separator.join(names[:MOST_NAMED]) + more


def _range(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"


def _rank(one: Listed) -> int:
    return LEVELS.index(one.difficulty)


def _size_class(one: Listed) -> int:
    """14x16 and 15x15 share one, or a book of many shapes would never rise in difficulty."""
    return ceil(sqrt(one.puzzle.geometry.cells_inside) / SIZE_STEP)
