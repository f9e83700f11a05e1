"""This module solves one line for any kind of clue, from the rule that the kind makes of the clue.

For plain blocks, `line.py` does the same job more quickly.
"""

from collections.abc import Sequence

from satgram.logic.line import PLAIN_METHOD, LineMethod, Settled
from satgram.logic.patterns import settle_pattern
from satgram.logic.tallies import settle_tally
from satgram.model.clue import Clue, Tally
from satgram.model.clue_kind import ClueKind
from satgram.model.rules import Rule


def settle_rule(rule: Rule, size: int, masks: Sequence[int]) -> Settled | None:
    """Apply a clue's rule to a line, given for each colour the mask of the cells that may take it.

    Return the narrowed masks and each segment's feasible starts, or None if the rule cannot be met.
    """
    if isinstance(rule, Tally):
        return settle_tally(rule, size, masks)
    return settle_pattern(rule, size, masks)


def settle_unmarked(rule: Rule, size: int, colours: int) -> Settled | None:
    """Return the colours and starts that a rule allows in an unmarked line, or None if none fit."""
    return settle_rule(rule, size, [(1 << size) - 1] * colours)


def method_for(kind: ClueKind, colours: int) -> LineMethod:
    """Return the functions that solve single lines for this kind of clue."""
    if kind.has_plain_blocks:
        return PLAIN_METHOD

    def unmarked_starts(clue: Clue, size: int) -> list[int]:
        settled = settle_unmarked(kind.rule(clue), size, colours)
        return settled[1] if settled else []

    return LineMethod(kind.rule, settle_rule, unmarked_starts)
