"""What a player can see in a line of cubes with a count."""

from collections.abc import Iterator
from functools import lru_cache

from satgram.analysis.step import Technique
from satgram.logic.line import Settled, masks_of, positions, undecided
from satgram.logic.rules import settle_rule, settle_unmarked
from satgram.model.clue import BLANK, Clue
from satgram.model.counts import CIRCLED, COUNTS, CUBE, SQUARED, TOGETHER, tally_of
from satgram.model.picture import UNDECIDED
from satgram.model.text import plural

_GROUPS = {TOGETHER: "one group", CIRCLED: "exactly two groups", SQUARED: "three or more groups"}

Insight = tuple[Technique, dict[int, int], str]  # with colours by position, and why they hold


@lru_cache(maxsize=50_000)
def count_insight(clue: Clue, marks: bytes) -> Insight | None:
    """The easiest that decides an open cube, with only such cubes."""
    for technique, colours, why in _insights(clue, marks):
        if news := {at: colour for at, colour in colours.items() if marks[at] == UNDECIDED}:
            return technique, news, why
    return None


def _insights(clue: Clue, marks: bytes) -> Iterator[Insight]:
    (count, _, groups), size, rule = tally_of(clue), len(marks), COUNTS.rule(clue)
    cubes, are = plural(count, "cube"), "is" if count == 1 else "are"
    if marks.count(CUBE) == count:
        why = f"{cubes} {are} already kept" if count else "no cube stays"
        yield "whole-line", dict.fromkeys(range(size), BLANK), why
    if size - marks.count(BLANK) == count:
        yield "whole-line", dict.fromkeys(range(size), CUBE), f"only {cubes} {are} left"
    staying = f"{cubes} in {_GROUPS[groups]}" if count > 1 else cubes
    from_the_clue = _decided(settle_unmarked(rule, size, 2))
    if len(from_the_clue) == size:
        yield "whole-line", from_the_clue, f"a line of {size} has only one way to hold {staying}"
    why = f"however a line of {size} holds {staying}, some of them are in the same places"
    yield "overlap", from_the_clue, why
    forced = _decided(settle_rule(rule, size, masks_of(marks, 2)))
    if groups == TOGETHER:
        kept = {at: colour for at, colour in forced.items() if colour == CUBE}
        why = f"the marks leave so little room for {staying} that its places overlap"
        yield "confined-block", kept, why
        yield "out-of-reach", forced, f"given the marks, {staying} cannot reach everywhere"
    yield "all-placements", forced, f"every way to fit {staying} to the marks agrees on something"


def _decided(settled: Settled | None) -> dict[int, int]:
    assert settled, "the marks were checked to fit a solution"
    masks, _ = settled
    is_decided = ~undecided(masks)
    return {at: colour for colour, mask in enumerate(masks) for at in positions(mask & is_decided)}
