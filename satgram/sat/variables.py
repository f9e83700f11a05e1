"""This module numbers a formula's variables: the cells, the constant `true`, then the starts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from satgram.logic.grid import Grid
from satgram.model.clue import BLANK
from satgram.model.deadline import NEVER, Deadline
from satgram.model.geometry import Cells
from satgram.model.picture import UNDECIDED

Clause = Sequence[int]

CELLS_A_SLICE = 50_000  # So many are numbered between two checks of the deadline.


def clause_line(clause: Clause) -> str:
    """Return a clause as a line of DIMACS."""
    return ("%d " * len(clause) + "0\n") % tuple(clause)  # This is twice as quick as joining.


class BlockVariables(NamedTuple):
    """A BlockVariables holds the start variables of one block, or those of some other `Role`.

    `starts` is the mask of its feasible starts, and the `numbered` ones among them have the
    `variables`, from left to right.
    """

    starts: int
    numbered: int
    variables: range

    @staticmethod
    def fixed_at(position: int) -> "BlockVariables":
        return BlockVariables(1 << position, 0, range(0))

    def shifted(self, by: int) -> "BlockVariables":
        """Return the same start variables for something that always lies `by` cells further on."""
        return BlockVariables(self.starts << by, self.numbered << by, self.variables)

    def at_or_before(self, position: int, true: int) -> int:
        """Return the literal of the order encoding which says that the block starts by this
        position.
        """
        if position < 0:
            return -true
        if not self.starts >> (position + 1):
            return true
        so_far = (self.numbered & ((2 << position) - 1)).bit_count()
        return self.variables[so_far - 1] if so_far else -true


class Role(NamedTuple):
    """A Role says what a group of variables stands for, such as the start of block 2."""

    edge: str
    thing: str
    number: int


class Variables:
    """A Variables numbers the cells of a grid, and then hands out further variables.

    `literals[colour][cell]` is true when the cell has that colour. With one ink a cell is one
    variable; in colour it has one per colour. What the grid has decided is the constant `true`
    or its negation, unless `every_cell` asks for the fixed numbering that exported files use.
    """

    def __init__(self, grid: Grid, deadline: Deadline = NEVER, *, every_cell: bool = False) -> None:
        self.grid = grid
        self._one_ink = len(grid.colours) == 2
        self._every_cell = every_cell
        self._allowed = [grid.allows(colour) for colour in grid.colours]
        self.cells = range(grid.puzzle.cell_count) if every_cell else grid.open_cells()
        self._decided = grid.cells().replace(bytes([UNDECIDED]), bytes([BLANK]))
        self.true = self.count = self._cell_variable_count() + 1
        self.literals: Sequence[Sequence[int]] = (
            self._literals_of_every_cell() if every_cell else self._literals_of_open_cells(deadline)
        )

    def _cell_variable_count(self) -> int:
        if self._one_ink:
            return len(self.cells)
        if self._every_cell:
            return len(self.cells) * len(self.grid.colours)
        return len(self.cells) + self.grid.spare_colours()

    def _literals_of_every_cell(self) -> list[range]:
        """Give every cell a literal for each colour, as ranges, which take no memory on a large
        grid.
        """
        if self._one_ink:
            return [range(-1, -self.true, -1), range(1, self.true)]
        colours = self.grid.colours
        return [range(colour + 1, self.true, len(colours)) for colour in colours]

    def _literals_of_open_cells(self, deadline: Deadline) -> list[list[int]]:
        constants = (-self.true, self.true)
        literals = []
        for allowed in self._allowed:
            deadline.check()
            literals.append([constants[flag] for flag in allowed])
        variable = 0
        for first in range(0, len(self.cells), CELLS_A_SLICE):
            deadline.check()
            for cell in self.cells[first : first + CELLS_A_SLICE]:
                if self._one_ink:
                    variable += 1
                    literals[BLANK][cell], literals[1][cell] = -variable, variable
                    continue
                for colour, allowed in enumerate(self._allowed):
                    if allowed[cell]:
                        variable += 1
                        literals[colour][cell] = variable
        assert variable + 1 == self.true
        return literals

    def along(self, cells: Cells) -> list[Sequence[int]]:
        """Return the literals of a line's cells, by colour and then by position."""
        if isinstance(cells, range):
            return [by_cell[cells.start : cells.stop : cells.step] for by_cell in self.literals]
        return [[by_cell[cell] for cell in cells] for by_cell in self.literals]

    def fresh(self, how_many: int) -> range:
        self.count += how_many
        return range(self.count - how_many + 1, self.count + 1)

    def for_block(self, starts: int, numbered: int) -> BlockVariables:
        """Hand out a fresh variable for each of a block's starts that is in the mask `numbered`."""
        return BlockVariables(starts, numbered, self.fresh(numbered.bit_count()))

    def clauses(self) -> Iterator[Clause]:
        """Yield the clauses that belong to no line.

        They make the constant true, rule out what the grid has ruled out, and give each cell
        exactly one colour.
        """
        yield (self.true,)
        by_colour = list(zip(self.literals, self._allowed, strict=True))
        if self._every_cell:
            for literals, allowed in by_colour:
                pairs = zip(literals, allowed, strict=True)
                yield from ((-literal,) for literal, is_allowed in pairs if not is_allowed)
        if not self._one_ink:
            for cell in self.cells:
                choices = [literals[cell] for literals, allowed in by_colour if allowed[cell]]
                yield choices
                yield from combinations([-choice for choice in choices], 2)

    def stating(self, picture: bytes, cells: Iterable[int] | None = None) -> list[int]:
        """Return the literals which say that some cells have their colours in a picture."""
        literals = self.literals
        return [literals[picture[cell]][cell] for cell in (self.cells if cells is None else cells)]

    def blocking(self, picture: bytes) -> Clause:
        """Return the blocking clause of a picture, which says that at least one cell differs from
        it.
        """
        literals = self.literals
        return [-literals[picture[cell]][cell] for cell in self.cells] or [-self.true]

    def picture(self, model: Sequence[int]) -> bytes:
        """Return the colour of each cell in a SAT solver's model.

        The `model` has the literal of each variable in turn, at least up to the constant `true`.
        """
        cells = bytearray(self._decided)
        for ink in self.grid.colours[1:]:
            literals = self.literals[ink]
            for cell in self.cells:
                variable = literals[cell]
                if variable > 0 and model[variable - 1] > 0:
                    cells[cell] = ink
        return bytes(cells)
