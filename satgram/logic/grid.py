"""This module defines the grid of colours that are still possible, and applies line logic to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, cast

from satgram.kernel import COMPILED, serves
from satgram.logic.line import undecided
from satgram.model.clue import Clue, span_of
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import ContradictionError
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle

if TYPE_CHECKING:
    from satgram.logic.masks import Masks

if COMPILED:
    from satgram.kernel.masks import CompiledMasks

LINES_A_SLICE = 100  # The deadline is checked each time that this many lines have been settled.

_IS_OPEN = bytes(colour == UNDECIDED for colour in range(256))


class Grid:
    """A Grid holds the colours that each cell of a puzzle may still take, and narrows them.

    A line is named by its index in `puzzle.lines`. It is stale if its cells or its clue have
    changed since it was last settled.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._cell_count = puzzle, puzzle.cell_count
        self._new_clues: tuple[Mapping[int, Clue | None], ...] = ()
        self.colours = range(len(puzzle.palette))
        self.geometry = puzzle.geometry
        self.axes = range(len(puzzle.clues))
        self.is_compiled = serves(puzzle.clue_kind)
        self._masks = _masks_for(puzzle, self.is_compiled)
        self._has_all_starts = False

    @property
    def puzzle(self) -> Puzzle:
        """Return the grid's puzzle, with the clues that `reclued` has put in.

        They are applied only now, because that takes far longer than solving a few lines.
        """
        if self._new_clues:
            changes = {line: clue for each in self._new_clues for line, clue in each.items()}
            self._puzzle, self._new_clues = self._puzzle.with_clues_at(changes), ()
        return self._puzzle

    # These methods make copies of the grid.

    def copy(self) -> Grid:
        twin = Grid.__new__(Grid)
        twin.__dict__.update(self.__dict__)
        twin._masks = self._masks.copy()
        return twin

    def marked(self, marks: bytes | bytearray) -> Grid:
        """Return a grid for the same clues that knows the marked cells and nothing else."""
        twin = self.copy()
        twin._changing().reset(bytes(marks))
        return twin

    def reclued(self, changes: Mapping[int, Clue | None]) -> Grid:
        """Return a copy of the grid with other clues on some lines, where None hides a clue.

        What was deduced from the old clues is not taken back.
        """
        twin = self.copy()
        twin._new_clues = (*self._new_clues, dict(changes))
        twin._changing().reclue(changes)
        return twin

    def with_all_starts(self) -> Grid:
        """Return a copy in which each block may start wherever the length of its line permits.

        The copy is only for encoding without line logic. Narrowing it makes it a normal grid again.
        """
        twin = self.copy()
        twin._has_all_starts = True
        return twin

    # These methods say what is known.

    def lines_of(self, axis: int) -> range:
        firsts = self.geometry.first_lines
        return range(firsts[axis], firsts[axis + 1])

    def all_lines(self) -> range:
        return range(self.geometry.first_lines[-1])

    def lines_through(self, cell: int) -> Iterator[tuple[int, int]]:
        """Yield each line through a cell, together with the cell's position in that line."""
        return self.geometry.lines_through(cell)

    def masks(self, line: int) -> list[int]:
        """Return, for each colour, the mask of a line's cells that may take that colour."""
        return self._masks.of_line(line)

    def open_mask(self, line: int) -> int:
        """Return the mask of a line's cells that may still take several colours."""
        return undecided(self._masks.of_line(line))

    def open_cells(self) -> list[int]:
        return list(compress(range(self._cell_count), self.cells().translate(_IS_OPEN)))

    def spare_colours(self) -> int:
        """Count the colours that are still possible in the whole grid, beyond one for each cell."""
        return self._masks.choices() - self._cell_count

    def is_solved(self) -> bool:
        return self.spare_colours() == 0

    def colours_at(self, cell: int) -> list[int]:
        row, x = self.geometry.number_through(0, cell)
        return [colour for colour, mask in enumerate(self.masks(row)) if (mask >> x) & 1]

    def allows(self, colour: int) -> bytes:
        """Return a byte for each cell, which is 1 if the cell may take this colour and 0 if not."""
        return self._masks.allows(colour)

    def cells(self) -> bytes:
        """Return a byte for each cell, which is its colour, or UNDECIDED if it is still open."""
        return self._masks.cells()

    def starts(self, line: int) -> list[int]:
        """Return a mask of the possible starts for each block of a line.

        If the blocks are not plain, there is a mask for each segment of the line's pattern instead.
        The grid must have been propagated, or made by `with_all_starts`.
        """
        if not self._has_all_starts:
            return self._masks.starts(line)
        from satgram.logic.rules import method_for

        _, _, clue, cells = self.puzzle.lines[line]
        method = method_for(self.puzzle.clue_kind, len(self.colours))
        return method.unmarked_starts(clue or (), len(cells))

    def is_finished(self, line: int) -> bool:
        """Say whether line logic has decided every cell of a line, so that it needs no clauses.

        The grid must have been propagated, or made by `with_all_starts`, which finishes no line.
        """
        return not (self._has_all_starts or self.open_mask(line))

    def spare_starts(self, deadline: Deadline = NEVER) -> int:
        """Count the possible starts beyond one for each block, over all the lines."""
        slices = _slices(self.all_lines(), deadline)
        if not self._has_all_starts:
            return sum(map(self._masks.spare_starts, slices))
        lines = (self.puzzle.lines[index] for indices in slices for index in indices)
        return sum(_spare_of_all_starts(line.clue or (), len(line.cells)) for line in lines)

    def compiled(self) -> CompiledMasks:
        """Return the grid's compiled masks, for other kernel code to read and change.

        The grid must be one for which `is_compiled` is true.
        """
        return cast("CompiledMasks", self._changing())

    # These methods narrow the grid.

    def forbid(self, cell: int, colours: Iterable[int]) -> None:
        """Rule these colours out of a cell. At least one colour must remain there."""
        for colour in colours:
            self._changing().forbid(cell, colour)

    def fix(self, cell: int, colour: int) -> None:
        """Give a cell one colour, which must still be possible there, by ruling out the others."""
        self.forbid(cell, [other for other in self.colours_at(cell) if other != colour])

    def remember_lines(self) -> None:
        """Cache solved lines in this grid and its later copies, since trials meet them often."""
        self._masks.remember_lines()

    def apply_clues(self, lines: Sequence[int]) -> list[int]:
        """Settle these lines in turn, pass what they force to the crossing lines, and stop there.

        Return the lines that changed, or raise ContradictionError if a clue cannot be met.
        """
        return self._changing().settle(lines)

    def waves(self) -> Iterator[list[int]]:
        """Yield a list of all stale lines for the caller to settle, again while any remain."""
        while self._masks.has_stale():
            yield [line for axis in self.axes for line in self._masks.take_stale(axis)]

    def sweeps(self, deadline: Deadline = NEVER) -> Iterator[list[int]]:
        """Settle the axes in turn, rows first, until no line is stale.

        After each sweep of an axis, yield the lines that it changed.
        """
        masks = self._changing()
        while masks.has_stale():
            for axis in self.axes:
                yield self._sweep(axis, deadline)

    def propagate(self, deadline: Deadline = NEVER) -> int:
        """Apply line logic until it finds nothing more, and return how many sweeps that needed.

        Raise ContradictionError if a clue cannot be met.
        """
        masks = self._changing()
        done = needed = 0
        while masks.has_stale():
            for axis in self.axes:
                done += 1
                if masks.sweep(axis, deadline):
                    needed = done
        return needed

    def survives(self, deadline: Deadline = NEVER) -> bool:
        """Apply line logic until it finds nothing more, and say whether no contradiction arose."""
        try:
            self.propagate(deadline)
        except ContradictionError:
            return False
        return True

    def _sweep(self, axis: int, deadline: Deadline) -> list[int]:
        """Settle the stale lines of one axis within the deadline, and return those that changed."""
        changed = []
        for lines in _slices(self._masks.take_stale(axis), deadline):
            changed += self._masks.settle(lines)
        return changed

    def _changing(self) -> Masks:
        """Return the masks for a caller to change. From now on, starts come from line logic."""
        self._has_all_starts = False
        return self._masks


def _masks_for(puzzle: Puzzle, is_compiled: bool) -> Masks:
    """Return a puzzle's first masks, which know only its given cells, compiled or in Python."""
    clues = [clue for axis in puzzle.clues for clue in axis]
    given = puzzle.given.cells if puzzle.given else None
    arguments = puzzle.shape, len(puzzle.palette), clues, given, puzzle.clue_kind
    if is_compiled:
        return cast("Masks", CompiledMasks(*arguments))
    from satgram.logic.masks import Masks

    return Masks(*arguments)


def _slices(lines: Sequence[int], deadline: Deadline) -> Iterator[Sequence[int]]:
    """Yield these lines in batches, and check the deadline before each batch."""
    for first in range(0, len(lines), LINES_A_SLICE):
        deadline.check()
        yield lines[first : first + LINES_A_SLICE]


def _spare_of_all_starts(clue: Clue, size: int) -> int:
    """Count a clue's starts in an unmarked line of this size, beyond one for each block."""
    slack = size - span_of(clue)
    return len(clue) * max(slack, 0)
