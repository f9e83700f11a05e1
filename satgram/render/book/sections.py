"""This module puts a book's puzzles in order, and groups them into sections."""

from collections.abc import Collection, Sequence
from itertools import groupby
from math import ceil, sqrt
from typing import NamedTuple

from satgram.model.picture import Picture, size_text
from satgram.model.puzzle import Puzzle

LEVELS = ("easy", "medium", "hard", "expert", "extreme")
SIZE_STEP = 5  # Each class of sizes spans this many cells of a square grid's side.
FEWEST_OF_A_SIZE = 4  # A size with fewer puzzles shares its section with the next size.
MOST_NAMED = 8  # A message names at most this many puzzles.


class Listed(NamedTuple):
    """A Listed holds a uniquely solvable puzzle, its solution, and the grade that places it.

    `name` identifies the puzzle in a message, and `techniques` names those that solving it needs.
    """

    puzzle: Puzzle
    solution: Picture
    difficulty: str
    effort: int
    name: str
    techniques: Collection[str] = ()


class BookSection(NamedTuple):
    """A BookSection is a named run of a book's puzzles, each paired with its number in the book."""

    name: str
    numbered: Sequence[tuple[int, Listed]]

    def numbers_by_level(self) -> dict[str, list[int]]:
        """Return the numbers of this section's puzzles under each difficulty, the easiest first."""
        numbers: dict[str, list[int]] = {}
        for number, one in sorted(self.numbered, key=lambda pair: _rank(pair[1])):
            numbers.setdefault(one.difficulty, []).append(number)
        return numbers


def in_order(listed: Sequence[Listed]) -> list[Listed]:
    """Sort puzzles from small to large, and those of about one size from easy to hard."""

    def place(one: Listed) -> tuple[int, ...]:
        return _size_class(one), _rank(one), one.puzzle.geometry.cells_inside, one.effort

    return sorted(listed, key=place)


def sections_of(ordered: Sequence[Listed]) -> list[BookSection]:
    """Group a book's ordered puzzles into sections.

    There is one section for each difficulty if the difficulty never falls, and otherwise one for
    each size.
    """
    ranks = list(map(_rank, ordered))
    by_level = ranks == sorted(ranks)
    key = _rank if by_level else _size_class
    groups: list[list[tuple[int, Listed]]] = []
    for _, pairs in groupby(enumerate(ordered, 1), lambda pair: key(pair[1])):
        if by_level or not groups or len(groups[-1]) >= FEWEST_OF_A_SIZE:
            groups.append([])
        groups[-1] += pairs
    name_of = level_range if by_level else size_range
    return [BookSection(name_of([one for _, one in group]), group) for group in groups]


def level_range(listed: Sequence[Listed]) -> str:
    """Describe the range of the puzzles' difficulties, as in "Easy" or "Easy to hard"."""
    return _range(min(listed, key=_rank).difficulty, max(listed, key=_rank).difficulty).capitalize()


def size_range(listed: Sequence[Listed]) -> str:
    """Describe the range of the puzzles' sizes, as in "15x15" or "15x15 to 30x30".

    A range that begins or ends with a hexagon is given in cells, which reads better.
    """
    grids = [one.puzzle.geometry for one in listed]
    grids.sort(key=lambda grid: (grid.cells_inside, grid.shape))
    first, last = grids[0], grids[-1]
    if first.shape == last.shape or (first.is_box and last.is_box):
        return _range(size_text(first.shape), size_text(last.shape))
    return _range(f"{first.cells_inside:,}", f"{last.cells_inside:,}") + " cells"


def first_few(names: Sequence[str], separator: str = ", ") -> str:
    """Join the first few names for a message, and say how many more there are."""
    more = f" and {len(names) - MOST_NAMED:,} more" if names[MOST_NAMED:] else ""
    return separator.join(names[:MOST_NAMED]) + more


def _range(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"


def _rank(one: Listed) -> int:
    """Return the place of a puzzle's difficulty among the levels, where the easiest is 0."""
    return LEVELS.index(one.difficulty)


def _size_class(one: Listed) -> int:
    """Return a number that puzzles of about the same size share, and that grows with the size.

    14x16 and 15x15 share one, for otherwise a book of many shapes would never rise in difficulty.
    """
    return ceil(sqrt(one.puzzle.geometry.cells_inside) / SIZE_STEP)
