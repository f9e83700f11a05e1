"""This module finds what a player can deduce from one line of cubes and its count clue."""

from collections.abc import Iterator
from functools import lru_cache

from satgram.analysis.human.step import Deduction
from satgram.logic.line import Settled, decided_colours, masks_of
from satgram.logic.rules import settle_rule, settle_unmarked
from satgram.model.clue import BLANK, Clue
from satgram.model.counts import CIRCLED, COUNTS, CUBE, SQUARED, TOGETHER, tally_of
from satgram.model.picture import UNDECIDED
from satgram.model.text import plural

_GROUPS = {TOGETHER: "one group", CIRCLED: "exactly two groups", SQUARED: "three or more groups"}


@lru_cache(maxsize=50_000)
def count_insight(clue: Clue, marks: bytes) -> Deduction | None:
    """Return the easiest deduction that decides an open cube of a line, or None.

    It lists only the cubes that were open. Its reason is the start of a sentence, which the caller
    ends with what to keep and what to chip away.
    """
    for technique, colours, why in _insights(clue, marks):
        if news := {at: colour for at, colour in colours.items() if marks[at] == UNDECIDED}:
            return technique, news, why
    return None


def _insights(clue: Clue, marks: bytes) -> Iterator[Deduction]:
    """Yield a count's deductions from the easiest on, even those that are already marked."""
    (count, _, groups), size, rule = tally_of(clue), len(marks), COUNTS.rule(clue)
    cubes, are = plural(count, "cube"), "is" if count == 1 else "are"
    if marks.count(CUBE) == count:
        why = f"{cubes} {are} already kept, so" if count else "no cube stays, so"
        yield "whole-line", dict.fromkeys(range(size), BLANK), why
    if size - marks.count(BLANK) == count:
        yield "whole-line", dict.fromkeys(range(size), CUBE), f"only {cubes} {are} left, so"
    staying = f"{cubes} in {_GROUPS[groups]}" if count > 1 else cubes
    from_the_clue = _decided(settle_unmarked(rule, size, 2))
    if len(from_the_clue) == size:
        why = f"a line of {size} has only one way to hold {staying}:"
        yield "whole-line", from_the_clue, why
    yield "overlap", from_the_clue, f"whichever way a line of {size} holds {staying}, you must"
    forced = _decided(settle_rule(rule, size, masks_of(marks, 2)))
    if groups == TOGETHER:
        kept = {at: colour for at, colour in forced.items() if colour == CUBE}
        yield "confined-block", kept, f"wherever the marks leave room for {staying}, you must"
        yield "out-of-reach", forced, f"the marks keep {staying} out of part of the line, so"
    yield "all-placements", forced, f"to fit {staying} to the marks, you must"


def _decided(settled: Settled | None) -> dict[int, int]:
    assert settled, "the marks were checked to fit a solution"
    return decided_colours(settled[0])
