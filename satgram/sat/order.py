"""In the order encoding, the variable s[j][p] means "block j starts at or before p".

This module is the fast twin of `rules.py`, for plain blocks, and a test shows that the two give the
same clauses. Read that one first.

Only feasible starts get a variable. Any other p reuses the one before it, and the ends are
constants. With `gap` 1 between equal inks and 0 otherwise, the clauses are:

    order     s[j][p] -> s[j][p+1]
    sequence  s[j][p] -> s[j-1][p - len[j-1] - gap]
    inside    s[j][i] and not s[j][i - len[j]] -> cell i has j's ink
    between   s[j-1][i - len[j-1]] and not s[j][i] -> cell i is blank
"""

from collections.abc import Iterator

from satgram.logic.grid import Grid
from satgram.logic.line import highest
from satgram.model.clue import BLANK, gaps_after
from satgram.model.deadline import Deadline
from satgram.sat.variables import BlockVariables, Clause, Variables


def estimate(grid: Grid, deadline: Deadline) -> int:
    """Estimate how many clauses a grid's lines need: four for each start that is not a block's
    last.
    """
    return 4 * grid.spare_starts(deadline)


def encode_line(variables: Variables, index: int, blocks: list[BlockVariables]) -> Iterator[Clause]:
    """Yield the clauses of the order encoding that tie one line's start variables to its cells."""
    _, _, clue, cells = variables.grid.puzzle.lines[index]
    size, true = len(cells), variables.true
    if clue is None:
        return
    if not all(block.starts for block in blocks):
        yield (-true,)
        return
    literals = variables.along(cells)
    blank = literals[BLANK]

    # ended[i] is s[j-1][i - len[j-1]], "the previous block ends before cell i". It is false
    # before `since` and true from `until` on. Constants are left out where that is cheap, and
    # so are clauses that conclude what is already known.
    ended = [true] * size
    since = until = previous_gap = 0
    for number, gap, block in zip(clue, gaps_after(clue), blocks, strict=True):
        length, colour = number.length, number.colour
        starts, unused = block.starts, iter(block.variables)
        first, last = (starts & -starts).bit_length() - 1, starts.bit_length() - 1
        for i in range(since, first):
            if blank[i] != true:
                yield (-ended[i], blank[i]) if i < until else (blank[i],)
        started = []
        for i in range(first, last):
            if (starts >> i) & 1:
                variable = next(unused)
                if i > first:
                    yield (1 - variable, variable)
                if i - previous_gap < until:
                    yield (-variable, ended[i - previous_gap])
            started.append(variable)
            if blank[i] != true:
                yield (-ended[i], variable, blank[i]) if i < until else (variable, blank[i])
        since, until, previous_gap = first + length, last + length, gap
        ended[since:until] = started
        ink = literals[colour]
        for i in range(first, until):
            if ink[i] == true:
                continue
            if i < since:
                yield (-started[i - first], ink[i]) if i < last else (ink[i],)
            else:
                yield (-started[i - first], ended[i], ink[i]) if i < last else (ended[i], ink[i])
    for i in range(since, size):
        if blank[i] != true:
            yield (-ended[i], blank[i]) if i < until else (blank[i],)


def start_variables(starts: int) -> int:
    """Return the mask of a block's starts that get a variable, which is all but the last."""
    return starts ^ (1 << highest(starts)) if starts else 0
