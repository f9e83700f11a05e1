"""The order encoding: s[j][p] means "block j starts at or before p".

Only feasible starts get a variable. Any other p reuses the one before it, and the ends are
constants. With `gap` 1 between equal inks and 0 otherwise, the clauses are:

    order     s[j][p] -> s[j][p+1]
    sequence  s[j][p] -> s[j-1][p - len[j-1] - gap]
    inside    s[j][i] and not s[j][i - len[j]] -> cell i has j's ink
    between   s[j-1][i - len[j-1]] and not s[j][i] -> cell i is blank

Each kind is a `zip` of list slices, so no Python code runs per clause.
"""

from collections.abc import Iterator
from itertools import accumulate, chain, compress, repeat

from satgram.logic.grid import Grid
from satgram.logic.line import flags, highest, lowest
from satgram.model.clue import BLANK
from satgram.sat.variables import Clause, Variables


def estimate(grid: Grid) -> int:
    """About how many clauses the lines need: four for each start that is not the last."""
    return 4 * sum([sum(map(int.bit_count, starts)) - len(starts) for starts in grid.starts])


def encode_line(variables: Variables, index: int) -> Iterator[Clause]:
    """The clauses of one line. Its variables are taken at once, block by block, left to right."""
    grid, true = variables.grid, variables.true
    plan, size = grid.plans[index], grid.sizes[index]
    if plan is None:
        return iter(())
    if not all(grid.starts[index]):
        return iter([(-true,)])
    cells = grid.puzzle.lines[index].cells
    window = slice(cells.start, cells.stop, cells.step)
    literals = [by_cell[window] for by_cell in variables.literals]
    # A clause that concludes what is already known is left out.
    unsure = [list(map(true.__ne__, by_position)) for by_position in literals]

    parts: list[Iterator[Clause]] = []
    # For each cell from `since` on: the literal "the previous block has not ended yet".
    running, since, previous_gap, previous_spread = [-true] * size, 0, False, 0
    for (colour, length, gap, _), starts in zip(plan, grid.starts[index], strict=True):
        first, last = lowest(starts), highest(starts)
        fresh = variables.fresh(starts.bit_count() - 1)
        if len(fresh) == last - first:
            started = list(fresh)
        else:
            feasible = flags([starts >> first], last - first + 1)
            started = list(accumulate(feasible[1:-1], initial=fresh.start))
        waiting = [-literal for literal in started]
        ahead = first - since
        parts += (
            zip(range(-fresh.start, -fresh.stop, -1), fresh[1:], strict=False),
            zip(
                waiting,
                [-literal for literal in running[ahead - previous_gap : previous_spread]],
                strict=False,
            ),
            compress(
                zip(
                    waiting + [-true] * length,
                    [-true] * length + started,
                    literals[colour][first : last + length],
                    strict=True,
                ),
                unsure[colour][first : last + length],
            ),
            compress(
                zip(running, [-true] * ahead + started, literals[BLANK][since:], strict=False),
                unsure[BLANK][since:last],
            ),
        )
        running = waiting + [-true] * (size - last)
        since, previous_gap, previous_spread = first + length, gap, last - first
    parts.append(
        compress(
            zip(running, repeat(-true), literals[BLANK][since:], strict=False),
            unsure[BLANK][since:],
        )
    )
    return chain.from_iterable(parts)


def start_variables(starts: int) -> int:
    """Of a block's feasible starts, the mask of those that have a variable."""
    return starts ^ 1 << highest(starts) if starts else 0
