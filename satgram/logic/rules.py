"""Line logic for the rule of any kind of clue. Plain blocks have the quicker `line.py` too."""

from collections.abc import Sequence

from satgram.logic.line import Settled
from satgram.logic.patterns import settle_pattern
from satgram.logic.tallies import settle_tally
from satgram.model.clue import Tally
from satgram.model.rules import Rule


def settle_rule(rule: Rule, size: int, masks: Sequence[int]) -> Settled | None:
    if isinstance(rule, Tally):
        return settle_tally(rule, size, masks)
    return settle_pattern(rule, size, masks)


def settle_unmarked(rule: Rule, size: int, colours: int) -> Settled | None:
    """What the rule gives in a line of which nothing is known."""
    return settle_rule(rule, size, [(1 << size) - 1] * colours)
