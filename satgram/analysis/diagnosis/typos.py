"""This module lists the clues that a person may have meant, given one slip in typing."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, pairwise
from typing import NamedTuple

from satgram.model.clue import Block, Clue, ClueNumber
from satgram.model.counts import CUBE, SQUARED, TOGETHER, count_clue, tally_of
from satgram.model.deadline import Deadline
from satgram.model.kinds import Kind


class Correction(NamedTuple):
    """A Correction holds a `clue` that may have been meant, and names the `slip` in typing it.

    `chance` estimates how likely such a slip is to turn that clue into what was typed.
    """

    clue: Clue
    slip: str
    chance: float


def block_corrections(
    typed: Clue, size: int, missing: Mapping[int, int] | None, inks: int, deadline: Deadline
) -> Iterator[Correction]:
    """Yield the clues of blocks, for a line of this size, that one slip would turn into `typed`.

    `missing` says how many cells of each ink a correction must add, if that is known.
    """
    wanted = {ink: _total(typed, ink) + cells for ink, cells in (missing or {}).items()}
    for correction in _undone(typed, size, inks, missing):
        deadline.check()
        clue = correction.clue
        if clue != typed and all(_total(clue, ink) == total for ink, total in wanted.items()):
            yield correction


def count_corrections(
    typed: Clue, size: int, missing: Mapping[int, int] | None, _inks: int, _deadline: Deadline
) -> Iterator[Correction]:
    """Yield the count clues that a wrong number, circle or square would turn into `typed`.

    `missing` says how many cubes a correction must add, if that is known.
    """
    cubes, _, groups = tally_of(typed)
    for meant in range(size + 1) if missing is None else [cubes + missing[CUBE]]:
        if meant != cubes and (groups <= meant <= size or (meant, groups) == (0, TOGETHER)):
            chance = _chance_of_size(abs(meant - cubes))
            yield Correction(count_clue(meant, groups), "a wrong number", chance)
    if missing is None or not missing[CUBE]:
        for meant in range(TOGETHER, min(cubes, SQUARED) + 1):
            if meant != groups:
                yield Correction(count_clue(cubes, meant), "a wrong circle or square", 1 / 2)


# A kind of clue that is not listed here is corrected by `block_corrections`.
CORRECTORS: dict[Kind | None, Callable[..., Iterator[Correction]]] = {
    Kind.COUNTS: count_corrections
}


def _total(clue: Clue, ink: int) -> int:
    return sum(block.length for block in clue if block.colour == ink)


def _undone(
    typed: Clue, size: int, inks: int, missing: Mapping[int, int] | None
) -> Iterator[Correction]:
    """Yield what undoing each sort of slip makes of a clue, even if its totals are then wrong."""
    count = len(typed)

    def spliced(start: int, stop: int, *blocks: ClueNumber) -> Clue:
        return (*typed[:start], *blocks, *typed[stop:])

    def lengths(old: int, ink: int) -> list[int]:
        wanted = range(1, size + 1) if missing is None else [old + missing[ink]]
        return [length for length in wanted if 0 < length <= size]

    for at, block in enumerate(typed):
        length, ink = block.length, block.colour
        for meant in lengths(length, ink):
            chance = _chance_of_size(abs(meant - length)) / 2 / count
            yield Correction(spliced(at, at + 1, Block(meant, ink)), "a wrong number", chance)
        for other in range(1, inks + 1):
            clue = spliced(at, at + 1, Block(length, other))
            yield Correction(clue, "a wrong colour", 1 / count / inks)
        yield Correction(spliced(at, at + 1), "an extra number", _chance_of_size(length) / count)
        digits = str(length)
        for cut in range(1, len(digits)):
            if digits[cut] != "0":
                pair = Block(int(digits[:cut]), ink), Block(int(digits[cut:]), ink)
                yield Correction(spliced(at, at + 1, *pair), "two numbers run together", 1 / count)
    for at in range(count + 1):
        for ink in range(1, inks + 1):
            for meant in lengths(0, ink):
                clue = spliced(at, at, Block(meant, ink))
                yield Correction(clue, "a dropped number", 1 / (count + 1))
    for at, (left, right) in enumerate(pairwise(typed)):
        if left.colour == right.colour:
            joined = Block(int(f"{left.length}{right.length}"), left.colour)
            yield Correction(spliced(at, at + 2, joined), "a number split in two", 1)
    for one, other in combinations(range(count), 2):
        clue = spliced(one, other + 1, typed[other], *typed[one + 1 : other], typed[one])
        chance = (1 if other == one + 1 else 0.25) / (count - 1)
        yield Correction(clue, "two numbers swapped", chance)
    yield Correction(typed[::-1], "a reversed clue", 1)


def _chance_of_size(error: int) -> float:
    """Return the chance that a number is wrong by this much. Small errors are the common ones."""
    return 1 / (error + 1) / max(error, 1)
