"""The table of encodings, and the limit on a formula's size."""

from collections.abc import Callable
from typing import NamedTuple

from satgram.logic.grid import Grid
from satgram.model.errors import LimitError
from satgram.sat import direct, order
from satgram.sat.variables import Clause, Variables


class Encoding(NamedTuple):
    meaning: str
    estimate: Callable[[Grid], int]
    encode_line: Callable[[Variables, int], list[Clause]]
    start_variables: Callable[[int], int]


ORDER = Encoding("starts at or before", order.estimate, order.encode_line, order.start_variables)
DIRECT = Encoding("starts exactly at", direct.estimate, direct.encode_line, direct.start_variables)
ENCODINGS = {"order": ORDER, "direct": DIRECT}


def checked_size(grid: Grid, encoding: Encoding, max_clauses: int) -> int:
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
            "raise it with --max-clauses"
        )
    return size
