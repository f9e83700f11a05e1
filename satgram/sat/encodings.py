"""The table of encodings, and the limit on a formula's size."""

from collections.abc import Callable
from typing import NamedTuple

from satgram.logic.grid import Grid
from satgram.model.errors import LimitError
from satgram.sat import direct, order
from satgram.sat.memory import memory_limit
from satgram.sat.variables import Clause, Variables


class Encoding(NamedTuple):
    meaning: str
    estimate: Callable[[Grid], int]
    encode_line: Callable[[Variables, int], list[Clause]]
    start_variables: Callable[[int], int]
    cumulative: bool = False  # a block's variables stay true after its start


ORDER = Encoding(
    "starts at or before", order.estimate, order.encode_line, order.start_variables, True
)
DIRECT = Encoding("starts exactly at", direct.estimate, direct.encode_line, direct.start_variables)
ENCODINGS = {"order": ORDER, "direct": DIRECT}

# Address space: about a third above what CaDiCaL took on large grids that line logic left open.
BYTES_A_CLAUSE, BYTES_A_CELL, OTHER_BYTES = 200, 700, 300_000_000
SURELY_AVAILABLE = 100_000_000


def checked_size(grid: Grid, encoding: Encoding, max_clauses: int) -> int:
    """The estimated number of clauses, if they are within the limit and would fit in memory."""
    size = size_within_limit(grid, encoding, max_clauses)
    _check_memory(size * BYTES_A_CLAUSE + grid.spare_colours() * BYTES_A_CELL)
    return size


def size_within_limit(grid: Grid, encoding: Encoding, max_clauses: int) -> int:
    """The estimated number of clauses, found before any is built."""
    size = encoding.estimate(grid)
    if grid.puzzle.inks > 1:
        # Each pair of a cell's possible colours takes a clause.
        width = grid.puzzle.width
        for row in grid.lines_of(0):
            choices = sum(map(int.bit_count, grid.masks(row))) / width
            size += int(width * choices * (choices - 1) / 2)
    if size > max_clauses:
        raise LimitError(
            f"the CNF would have about {size:,} clauses, over the limit of {max_clauses:,}; "
            "raise `max_clauses`"
        )
    return size


def _check_memory(needed: int) -> None:
    if needed > SURELY_AVAILABLE and needed + OTHER_BYTES > (limit := memory_limit()):
        raise LimitError(
            f"the search would need about {(needed + OTHER_BYTES) / 1e9:.1f} GB of memory, "
            f"and there is only {limit / 1e9:.1f} GB"
        )
