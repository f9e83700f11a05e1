"""This module holds the table of encodings, and the limits on a formula's size."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from satgram.logic.grid import Grid
from satgram.model.deadline import Deadline
from satgram.model.errors import LimitError, SatgramError
from satgram.model.puzzle import Puzzle
from satgram.sat import direct, order
from satgram.sat.memory import memory_limit
from satgram.sat.settings import check_encoding_name
from satgram.sat.variables import BlockVariables, Clause, Role, Variables


class Encoding(NamedTuple):
    """An Encoding holds the functions that turn a line's clue into variables and clauses."""

    legend: tuple[str, ...]  # The comments of a DIMACS file explain the variables in these words.
    estimate: Callable[[Grid, Deadline], int]
    encode_line: Callable[[Variables, int, list[BlockVariables]], Iterator[Clause]]
    start_variables: Callable[[int], int]
    cumulative: bool = False  # If so, a block's variables stay true after its start.
    # This lists what gets variables, if that is more than the start of each block.
    places: Callable[[Grid, int], list[tuple[Role, int]]] | None = None

    def number_line(self, variables: Variables, line: int) -> list[BlockVariables]:
        """Hand out fresh start variables for each block of a line, for `encode_line` to use."""
        grid = variables.grid
        masks = [mask for _, mask in self.places(grid, line)] if self.places else grid.starts(line)
        return [variables.for_block(starts, self.start_variables(starts)) for starts in masks]

    def roles(self, grid: Grid, line: int) -> list[Role]:
        """Say what each group of variables in a line stands for, such as the start of block 2."""
        if self.places:
            return [role for role, _ in self.places(grid, line)]
        blocks = len(grid.puzzle.lines[line].clue or ())
        return [Role("start", "block", number) for number in range(1, blocks + 1)]


_STARTS_BY = "start VARIABLE: LINE, block J starts at or before each position in turn"
_STARTS_AT = "start VARIABLE: LINE, block J starts exactly at each position in turn"
_IS_IN_STATE = "state VARIABLE: LINE, STATE is what the cell is at each position in turn"

ORDER = Encoding((_STARTS_BY,), order.estimate, order.encode_line, order.start_variables, True)
DIRECT = Encoding((_STARTS_AT,), direct.estimate, direct.encode_line, direct.start_variables)


def encoding_for(puzzle: Puzzle, name: str = "order") -> Encoding:
    """Return the named encoding in the form that suits a puzzle's clues, or refuse the pair."""
    check_encoding_name(name)
    kind = puzzle.clue_kind
    if name == "automaton":
        from satgram.sat import automaton

        functions = automaton.estimate, automaton.encode_line, direct.start_variables
        return Encoding((_STARTS_AT, _IS_IN_STATE), *functions, places=automaton.places)
    if kind.has_plain_blocks:
        return ORDER if name == "order" else DIRECT
    if name == "direct":
        raise SatgramError(f"the direct `encoding` cannot take {kind.plural}")
    from satgram.sat import rules

    return ORDER._replace(
        legend=tuple(filter(None, [_STARTS_BY, kind.further_variables])),
        estimate=rules.estimate,
        encode_line=rules.encode_line,
        places=rules.places,
    )


# These are about a third above the address space that CaDiCaL took on large, open grids.
BYTES_A_CLAUSE, BYTES_A_CELL, OTHER_BYTES = 200, 700, 300_000_000
SURELY_AVAILABLE = 100_000_000


def checked_size(grid: Grid, encoding: Encoding, max_clauses: int, deadline: Deadline) -> int:
    """Estimate the number of a grid's clauses, and refuse if they pass the limit or the memory."""
    size = size_within_limit(grid, encoding, max_clauses, deadline)
    check_memory(grid, size)
    return size


def size_within_limit(grid: Grid, encoding: Encoding, max_clauses: int, deadline: Deadline) -> int:
    """Return an estimate of a grid's clauses, made before any is built, or refuse too many."""
    size = encoding.estimate(grid, deadline)
    if grid.puzzle.inks > 1:
        # Each pair of a cell's possible colours takes a clause.
        for row, cells in enumerate(grid.geometry.line_cells[0]):
            deadline.check()
            width = len(cells)
            choices = sum(map(int.bit_count, grid.masks(row))) / width
            size += int(width * choices * (choices - 1) / 2)
    if size > max_clauses:
        raise LimitError(
            f"the CNF would have about {size:,} clauses, over the limit of {max_clauses:,}; "
            "raise `max_clauses`"
        )
    return size


def check_memory(grid: Grid, size: int) -> None:
    """Refuse a formula of `size` clauses if it would not fit in memory."""
    needed = size * BYTES_A_CLAUSE + grid.spare_colours() * BYTES_A_CELL
    if needed > SURELY_AVAILABLE and needed + OTHER_BYTES > (limit := memory_limit()):
        raise LimitError(
            f"the search would need about {(needed + OTHER_BYTES) / 1e9:.1f} GB of memory, "
            f"and there is only {limit / 1e9:.1f} GB"
        )
