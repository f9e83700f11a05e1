"""Cell variables: the part of the formula that both encodings share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from satgram.logic.grid import Grid
from satgram.model.picture import UNDECIDED

Clause = Sequence[int]


class Variables:
    """Numbers the cells of a grid, then hands out further variables.

    `literals[colour][cell]` is true when the cell has that colour. With one ink a cell is one
    variable; in colour it has one per colour. What the grid has decided is the constant `true`
    or its negation, unless `every_cell` asks for the fixed numbering that exported files use.
    """

    def __init__(self, grid: Grid, *, every_cell: bool = False) -> None:
        self.grid = grid
        self.known = grid.cells()
        colours = grid.colours
        self._allowed = [grid.allows(colour) for colour in colours]
        self.cells = [
            cell for cell, colour in enumerate(self.known) if every_cell or colour == UNDECIDED
        ]
        self.one_ink = len(colours) == 2
        if self.one_ink:
            self.meanings = [(cell, 1) for cell in self.cells]
        else:
            self.meanings = [
                (cell, colour)
                for cell in self.cells
                for colour in colours
                if every_cell or self._allowed[colour][cell]
            ]
        self._every_cell = every_cell
        self.true = self.count = len(self.meanings) + 1
        constants = (-self.true, self.true)
        self.literals = [[constants[flag] for flag in allowed] for allowed in self._allowed]
        for variable, (cell, colour) in enumerate(self.meanings, 1):
            self.literals[colour][cell] = variable
        if self.one_ink:
            self.literals[0] = [-literal for literal in self.literals[1]]

    def fresh(self, how_many: int) -> range:
        self.count += how_many
        return range(self.count - how_many + 1, self.count + 1)

    def clauses(self) -> Iterator[Clause]:
        """The constant, what the grid has ruled out, and one colour for each cell."""
        yield (self.true,)
        if self._every_cell:
            for literals, allowed in zip(self.literals, self._allowed, strict=True):
                yield from ((-literals[cell],) for cell in self.cells if not allowed[cell])
        if not self.one_ink:
            for cell in self.cells:
                pairs = zip(self.literals, self._allowed, strict=True)
                choices = [literals[cell] for literals, allowed in pairs if allowed[cell]]
                yield choices
                yield from combinations([-choice for choice in choices], 2)

    def stating(self, picture: bytes, cells: Iterable[int] | None = None) -> list[int]:
        """The literals which say that these cells (all, by default) are as in the picture."""
        literals = self.literals
        return [literals[picture[cell]][cell] for cell in (self.cells if cells is None else cells)]

    def blocking(self, picture: bytes) -> Clause:
        """The clause that rules out exactly this picture."""
        return [-literal for literal in self.stating(picture)] or [-self.true]

    def picture(self, model: Sequence[int]) -> bytes:
        cells = bytearray(self.known.replace(bytes([UNDECIDED]), b"\0"))
        for literal, (cell, colour) in zip(model, self.meanings, strict=False):
            if literal > 0:
                cells[cell] = colour
        return bytes(cells)
