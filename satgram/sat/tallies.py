"""This module gives the order encoding of a count clue whose cubes lie in several groups.

It counts two things along the line: its cubes, and the starts of its groups. With c[k][p] for "the
k-th is at or before p", and e[p] for "there is one at p":

    c[k][p]  <->  c[k][p-1] or (c[k-1][p-1] and e[p])
"""

from collections.abc import Iterator, Sequence

from satgram.logic.line import between, highest, lowest
from satgram.model.clue import BLANK, Tally
from satgram.model.counts import CUBE, SQUARED
from satgram.sat.variables import BlockVariables, Clause, Role


def tally_places(tally: Tally, size: int) -> list[tuple[Role, int]]:
    """List each cube of a count clue, and then each group, with the positions that it may take."""
    cubes, _, groups = tally
    if cubes + groups - 1 > size:
        return [(Role("cube", "cube", 1), 0)]
    of_cubes = [
        (Role("cube", "cube", before + 1), between(before, before + size - cubes))
        for before in range(cubes)
    ]
    slack = size - (2 * groups - 1)
    of_groups = [
        (Role("start", "block", before + 1), between(2 * before, 2 * before + slack))
        for before in range(groups)
    ]
    return of_cubes + of_groups


def tally_clauses(
    tally: Tally, literals: Sequence[Sequence[int]], places: list[BlockVariables], true: int
) -> Iterator[Clause]:
    """Yield the clauses which give a line the number of cubes and of groups that its count asks
    for.
    """
    is_cube, follows_a_blank = literals[CUBE], [true, *literals[BLANK][:-1]]
    cubes, groups = places[: tally.length], places[tally.length :]
    yield from _counted(cubes, list(zip(is_cube)), true, is_exact=True)
    starts = list(zip(is_cube, follows_a_blank, strict=True))
    yield from _counted(groups, starts, true, is_exact=tally.groups != SQUARED)


def _counted(
    places: list[BlockVariables], events: Sequence[Sequence[int]], true: int, *, is_exact: bool
) -> Iterator[Clause]:
    """Yield the clauses which make an event happen along a line once for each of the `places`.

    The event happens at a position if all its literals there hold. Unless the count `is_exact`, it
    may happen more often.
    """

    def reached(count: int, position: int) -> int:
        if not count:
            return true
        return places[count - 1].at_or_before(position, true) if count <= len(places) else -true

    for count in range(1, len(places) + 1 + is_exact):
        first = lowest(places[count - 2].starts) + 1 if count > 1 else 0
        last = highest(places[count - 1].starts) if count <= len(places) else len(events) - 1
        for at in range(first, last + 1):
            now, one_less = reached(count, at), reached(count - 1, at - 1)
            if now != true:
                yield (-one_less, *(-literal for literal in events[at]), now)
            if now != -true:
                yield (-now, one_less)
                yield from ((-now, reached(count, at - 1), literal) for literal in events[at])
