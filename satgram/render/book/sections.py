"""This module puts a book's puzzles in order, and groups them into sections."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from math import ceil, sqrt
from typing import NamedTuple

from satgram.model.hexagon import Hexagon
from satgram.model.kinds import Kind
from satgram.model.picture import Picture, size_text
from satgram.model.puzzle import Puzzle
from satgram.render.book.twins import Likeness, likeness_of, with_twins_apart
from satgram.render.split_inks import colours_of

LEVELS = ("easy", "medium", "hard", "expert", "extreme")
# The chapters come in this order. A puzzle of several kinds is listed under the last of them, and
# one of a kind that is not here counts as classic.
CLASSIC, IN_LAYERS = "Classic", "3D"
KIND_NAMES = {
    Kind.BLOTS: "Blots",
    Kind.TRIANGLES: "Triangles",
    Kind.GLUED: "Triangles",
    Kind.TRIDDLER: "Triddlers",
    Kind.COUNTS: "Solids",
}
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


def has_colour(puzzles: Sequence[Puzzle]) -> bool:
    """Say whether any of the puzzles needs more than one pencil."""
    return any(len(colours_of(puzzle.palette)) > 1 for puzzle in puzzles)


def in_order(listed: Sequence[Listed]) -> list[Listed]:
    """Sort puzzles by kind, then from small to large, and then from easy to hard.

    Near twins of one size and difficulty are moved apart.
    """

    def stage(one: Listed) -> tuple[int, ...]:
        return _place_of_kind(one), _size_class(one), _rank(one)

    def place(one: Listed) -> tuple[int, ...]:
        return *stage(one), one.puzzle.geometry.cells_inside, one.effort

    return with_twins_apart(sorted(listed, key=place), stage, _likeness)


def sections_of(ordered: Sequence[Listed]) -> list[BookSection]:
    """Group a book's ordered puzzles into sections, each of which holds one kind."""
    kinds = [list(pairs) for _, pairs in groupby(enumerate(ordered, 1), lambda p: _kind(p[1]))]
    sections = []
    for numbered in kinds:
        kind = _kind(numbered[0][1])
        for name, group in _groups_of_one_kind(numbered):
            full_name = f"{kind}: {name.lower()}" if len(kinds) > 1 else name
            sections.append(BookSection(full_name, group))
    return sections


def _groups_of_one_kind(numbered: list[tuple[int, Listed]]) -> Iterator[BookSection]:
    """Yield a section for each difficulty if that never falls, and otherwise for each size."""
    ranks = [_rank(one) for _, one in numbered]
    by_level = ranks == sorted(ranks)
    key = _rank if by_level else _size_class
    groups: list[list[tuple[int, Listed]]] = []
    for _, pairs in groupby(numbered, lambda pair: key(pair[1])):
        if by_level or not groups or len(groups[-1]) >= FEWEST_OF_A_SIZE:
            groups.append([])
        groups[-1] += pairs
    name_of = level_range if by_level else _size_range
    return (BookSection(name_of([one for _, one in group]), group) for group in groups)


def level_range(listed: Sequence[Listed]) -> str:
    """Describe the range of the puzzles' difficulties, as in "Easy" or "Easy to hard"."""
    return _range(min(listed, key=_rank).difficulty, max(listed, key=_rank).difficulty).capitalize()


def size_ranges(listed: Sequence[Listed]) -> list[str]:
    """Describe the sizes of each kind, as in ["Classic 15x15 to 30x30", "Triddlers side 8"].

    A book of nothing but classic puzzles gets its sizes alone.
    """
    by_kind = groupby(sorted(listed, key=_place_of_kind), _kind)
    ranges = {kind: _size_range(list(group)) for kind, group in by_kind}
    if list(ranges) == [CLASSIC]:
        return [ranges[CLASSIC]]
    return [f"{kind} {sizes}" for kind, sizes in ranges.items()]


def _size_range(listed: Sequence[Listed]) -> str:
    """Describe the sizes of puzzles of one kind, as in "15x15 to 30x30" or "side 6 to 9"."""
    grids = [one.puzzle.geometry for one in listed]
    grids.sort(key=lambda grid: (grid.cells_inside, grid.shape))
    first, last = grids[0].shape, grids[-1].shape
    if isinstance(first, Hexagon) and isinstance(last, Hexagon):
        return "side " + _range(*map(str, sorted([max(first.sides), max(last.sides)])))
    return _range(size_text(first), size_text(last))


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


def _kind(one: Listed) -> str:
    """Return the name under which a puzzle's kind is listed in the contents and on the cover."""
    names = [name for kind, name in KIND_NAMES.items() if kind in one.puzzle.kinds]
    if len(one.puzzle.shape) > 2 and Kind.COUNTS not in one.puzzle.kinds:
        return IN_LAYERS
    return names[-1] if names else CLASSIC


def _place_of_kind(one: Listed) -> int:
    return [CLASSIC, *KIND_NAMES.values(), IN_LAYERS].index(_kind(one))


def _likeness(one: Listed) -> Likeness:
    return likeness_of(one.puzzle.title, one.solution)
