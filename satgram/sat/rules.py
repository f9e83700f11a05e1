"""This module states the order encoding readably, for the rule of any kind of clue.

For plain blocks, `order.py` gives the same clauses two or three times as quickly.

A pattern has variables wherever a segment that stretches ends. So each block has start variables,
and a blot has end variables too. With b[k][p] for "segment k starts at or before p":

    order     b[k][p] -> b[k][p+1]
    length    b[k+1][p] -> b[k][p - least[k]]
    colour    b[k][i] and not b[k+1][i] -> cell i has k's colour
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from satgram.logic.grid import Grid
from satgram.logic.line import highest, lowest, positions
from satgram.model.clue import BLANK, Tally
from satgram.model.deadline import Deadline
from satgram.model.rules import Pattern, Rule
from satgram.sat.tallies import tally_clauses, tally_places
from satgram.sat.variables import BlockVariables, Clause, Role, Variables

CLAUSES_A_VARIABLE = 5


def estimate(grid: Grid, deadline: Deadline) -> int:
    """Estimate how many clauses the order encoding needs for a grid, for any kind of clue."""
    spare_starts = 0
    for line in grid.all_lines():
        deadline.check()
        spare_starts += sum(max(0, starts.bit_count() - 1) for _, starts in places(grid, line))
    return CLAUSES_A_VARIABLE * spare_starts


def places(grid: Grid, line: int) -> list[tuple[Role, int]]:
    """List each thing in a line that gets variables, with the mask of the positions that it may
    take.
    """
    pattern = rule_to_encode(grid, line)
    if pattern is None:
        return []
    if isinstance(pattern, Tally):
        return tally_places(pattern, len(grid.puzzle.lines[line].cells))
    all_starts = grid.starts(line) or [0] * len(pattern)
    found = []
    block = 0
    for (before, segment), starts in zip(pairwise(pattern), all_starts[1:], strict=True):
        block += before.colour == BLANK
        if before.stretches:
            found.append(
                (Role("end" if segment.colour == BLANK else "start", "block", block), starts)
            )
    return found


def encode_line(variables: Variables, index: int, blocks: list[BlockVariables]) -> Iterator[Clause]:
    """Yield the clauses of the order encoding that tie one line's start variables to its cells."""
    rule = rule_to_encode(variables.grid, index)
    if rule is None:
        return
    if not all(block.starts for block in blocks):
        yield (-variables.true,)
        return
    literals = variables.along(variables.grid.puzzle.lines[index].cells)
    for block in blocks:
        yield from ((-earlier, later) for earlier, later in pairwise(block.variables))
    if isinstance(rule, Tally):
        yield from tally_clauses(rule, literals, blocks, variables.true)
    else:
        yield from _pattern_clauses(rule, literals, blocks, variables.true)


def rule_to_encode(grid: Grid, line: int) -> Rule | None:
    """Return the rule of a line's clue, or None if the line needs no clauses."""
    clue = grid.puzzle.lines[line].clue
    return None if clue is None or grid.is_finished(line) else grid.puzzle.clue_kind.rule(clue)


def _pattern_clauses(
    pattern: Pattern, literals: Sequence[Sequence[int]], blocks: list[BlockVariables], true: int
) -> Iterator[Clause]:
    """Yield the clauses which keep each segment of a pattern long enough, and colour its cells."""
    size = len(literals[BLANK])
    free_ends = iter([*blocks, BlockVariables.fixed_at(size)])
    start = BlockVariables.fixed_at(0)
    for colour, least, stretches in pattern:
        end = next(free_ends) if stretches else start.shifted(least)
        if stretches:
            for at in positions(end.numbered):
                yield (-end.at_or_before(at, true), start.at_or_before(at - least, true))
        for at in range(lowest(start.starts), highest(end.starts)):
            if (literal := literals[colour][at]) != true:
                yield (-start.at_or_before(at, true), end.at_or_before(at, true), literal)
        start = end
