"""This module warns about the puzzles and the subjects that a book holds more than once."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence

from satgram.model.clue import BLANK
from satgram.model.text import plural
from satgram.render.book.sections import Listed, first_few

NO_SUBJECT = re.compile(r"(puzzle|nonogram|picture|level|untitled)? ?(no\.?|number)? ?[#$]?\d*")


def repeats(listed: Sequence[Listed]) -> Iterator[str]:
    """Yield a warning if a book repeats a picture, and another if different ones share a title."""
    if groups := _groups(listed, _pattern):
        yield f"the book repeats {plural(len(groups), 'puzzle')}: {_names(groups)}"
    titled = [one for one in listed if not NO_SUBJECT.fullmatch(_subject(one))]
    # Copies of one puzzle have been named already.
    if groups := [group for group in _groups(titled, _subject) if len({*map(_pattern, group)}) > 1]:
        yield f"the book repeats {plural(len(groups), 'subject')}: {_names(groups)}"


def _groups(listed: Sequence[Listed], key: Callable[[Listed], Hashable]) -> list[list[Listed]]:
    """Return the groups of two or more puzzles for which `key` gives the same value."""
    groups: dict[Hashable, list[Listed]] = {}
    for one in listed:
        groups.setdefault(key(one), []).append(one)
    return [group for group in groups.values() if len(group) > 1]


def _pattern(one: Listed) -> Hashable:
    """Return a key that is equal for puzzles whose solutions differ only in their inks.

    The inks are renumbered in order of appearance, since files number them differently.
    """
    shape, cells = one.solution.shape, one.solution.cells
    colours = bytes(dict.fromkeys([BLANK, *cells]))
    return shape, cells.translate(bytes.maketrans(colours, bytes(range(len(colours)))))


def _subject(one: Listed) -> str:
    """Return a puzzle's title in a form that ignores case and spacing."""
    return " ".join(one.puzzle.title.casefold().split())


def _names(groups: Sequence[Sequence[Listed]]) -> str:
    return first_few([first_few([one.name for one in group], " = ") for group in groups], "; ")
