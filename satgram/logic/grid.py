"""The grid of colours still possible, and line logic over it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, cast

from satgram.kernel import COMPILED
from satgram.logic.line import between, undecided
from satgram.model.clue import Clue, span_of, tight_starts
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import ContradictionError
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle

if TYPE_CHECKING:
    from satgram.logic.masks import Masks

if COMPILED:
    from satgram.kernel.masks import CompiledMasks

LINES_A_SLICE = 100  # between checks of the deadline

_IS_OPEN = bytes(colour == UNDECIDED for colour in range(256))


class Grid:
    """Lines are named by their place in `puzzle.lines`.

    A line is stale if its cells or its clue changed since it was last settled.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.colours = range(len(puzzle.palette))
        self.geometry = puzzle.geometry
        self.axes = range(len(puzzle.clues))
        self.is_compiled = COMPILED and puzzle.is_ordinary
        self._masks = _masks_for(puzzle, self.is_compiled)
        self._has_all_starts = False

    # Copies

    def copy(self) -> Grid:
        twin = Grid.__new__(Grid)
        twin.__dict__.update(self.__dict__)
        twin._masks = self._masks.copy()
        return twin

    def marked(self, marks: bytes | bytearray) -> Grid:
        """A grid for the same clues that knows these cells and nothing else."""
        twin = self.copy()
        twin._changing().reset(bytes(marks))
        return twin

    def reclued(self, changes: Mapping[int, Clue | None]) -> Grid:
        """A copy with other clues on some lines. What the old clues gave is not taken back."""
        twin = self.copy()
        twin.puzzle = self.puzzle.with_clues_at(changes)
        twin._changing().reclue(changes)
        return twin

    def with_all_starts(self) -> Grid:
        """A copy, only for encoding: each block may start wherever the line's length permits."""
        twin = self.copy()
        twin._has_all_starts = True
        return twin

    # What is known

    def lines_of(self, axis: int) -> range:
        firsts = self.geometry.first_lines
        return range(firsts[axis], firsts[axis + 1])

    def all_lines(self) -> range:
        return range(self.geometry.first_lines[-1])

    def lines_through(self, cell: int) -> Iterator[tuple[int, int]]:
        """Each line through a cell, with the cell's position in it."""
        return self.geometry.lines_through(cell)

    def masks(self, line: int) -> list[int]:
        """For each colour, the mask of the line's cells that may take it."""
        return self._masks.of_line(line)

    def open_mask(self, line: int) -> int:
        return undecided(self._masks.of_line(line))

    def open_cells(self) -> list[int]:
        return list(compress(range(self.puzzle.cell_count), self.cells().translate(_IS_OPEN)))

    def spare_colours(self) -> int:
        """How many colours are still possible beyond one a cell."""
        return self._masks.choices() - self.puzzle.cell_count

    def is_solved(self) -> bool:
        return self.spare_colours() == 0

    def colours_at(self, cell: int) -> list[int]:
        row, x = self.geometry.number_through(0, cell)
        return [colour for colour, mask in enumerate(self.masks(row)) if (mask >> x) & 1]

    def allows(self, colour: int) -> bytes:
        """For each cell, 1 if it may take the colour."""
        return self._masks.allows(colour)

    def cells(self) -> bytes:
        """The colour of each cell, or UNDECIDED."""
        return self._masks.cells()

    def starts(self, line: int) -> list[int]:
        """A mask for each plain block, or else for each segment of the line's pattern.

        The grid must be propagated, or made `with_all_starts`.
        """
        if not self._has_all_starts:
            return self._masks.starts(line)
        _, _, clue, cells = self.puzzle.lines[line]
        kind = self.puzzle.clue_kind
        if kind.has_plain_blocks:
            return _all_starts(clue or (), len(cells))
        from satgram.logic.rules import settle_unmarked

        settled = settle_unmarked(kind.rule(clue or ()), len(cells), len(self.colours))
        return settled[1] if settled else []

    def is_finished(self, line: int) -> bool:
        """Has line logic decided the line, so that it needs no clauses? As for `starts`."""
        return not (self._has_all_starts or self.open_mask(line))

    def spare_starts(self, deadline: Deadline = NEVER) -> int:
        """How many of all lines' `starts` there are beyond one a block."""
        slices = _slices(self.all_lines(), deadline)
        if not self._has_all_starts:
            return sum(map(self._masks.spare_starts, slices))
        lines = (self.puzzle.lines[index] for indices in slices for index in indices)
        return sum(_spare_of_all_starts(line.clue or (), len(line.cells)) for line in lines)

    def compiled(self) -> CompiledMasks:
        """What the rest of the kernel works on, and may change. The grid must be compiled."""
        return cast("CompiledMasks", self._changing())

    # Learning more

    def forbid(self, cell: int, colours: Iterable[int]) -> None:
        """Rule colours out of a cell. At least one must remain."""
        for colour in colours:
            self._changing().forbid(cell, colour)

    def fix(self, cell: int, colour: int) -> None:
        """Decide a cell. The colour must still be possible there."""
        self.forbid(cell, [other for other in self.colours_at(cell) if other != colour])

    def remember_lines(self) -> None:
        """Say that trials will follow, here and in copies. They meet the same lines again."""
        self._masks.remember_lines()

    def apply_clues(self, lines: Sequence[int]) -> list[int]:
        """Apply these clues in turn, and pass the news to the crossing lines.

        Returns the lines that had any, or raises ContradictionError.
        """
        return self._changing().settle(lines)

    def waves(self) -> Iterator[list[int]]:
        """All stale lines, for the caller to settle; then those that this made stale, and so on."""
        while self._masks.has_stale():
            yield [line for axis in self.axes for line in self._masks.take_stale(axis)]

    def sweeps(self, deadline: Deadline = NEVER) -> Iterator[list[int]]:
        """Settle the axes in turn, rows first, until no line is stale. Yields those that change."""
        masks = self._changing()
        while masks.has_stale():
            for axis in self.axes:
                yield self._sweep(axis, deadline)

    def propagate(self, deadline: Deadline = NEVER) -> int:
        """Apply line logic to its end. Returns the number of sweeps that it needed."""
        masks = self._changing()
        # A sweep in one call is quicker, but on a large grid it would overrun the deadline.
        is_small = self.geometry.first_lines[-1] <= 2 * LINES_A_SLICE
        done = needed = 0
        while masks.has_stale():
            for axis in self.axes:
                deadline.check()
                done += 1
                if masks.sweep(axis) if is_small else self._sweep(axis, deadline):
                    needed = done
        return needed

    def survives(self, deadline: Deadline = NEVER) -> bool:
        """Propagate, and say whether that ended without a contradiction."""
        try:
            self.propagate(deadline)
        except ContradictionError:
            return False
        return True

    def _sweep(self, axis: int, deadline: Deadline) -> list[int]:
        changed = []
        for lines in _slices(self._masks.take_stale(axis), deadline):
            changed += self._masks.settle(lines)
        return changed

    def _changing(self) -> Masks:
        self._has_all_starts = False
        return self._masks


def _masks_for(puzzle: Puzzle, is_compiled: bool) -> Masks:
    clues = [clue for axis in puzzle.clues for clue in axis]
    given = puzzle.given.cells if puzzle.given else None
    if is_compiled:
        return cast("Masks", CompiledMasks(puzzle.shape, len(puzzle.palette), clues, given))
    from satgram.logic.masks import Masks

    return Masks(puzzle.shape, len(puzzle.palette), clues, given, puzzle.clue_kind)


def _slices(lines: Sequence[int], deadline: Deadline) -> Iterator[Sequence[int]]:
    for first in range(0, len(lines), LINES_A_SLICE):
        deadline.check()
        yield lines[first : first + LINES_A_SLICE]


def _spare_of_all_starts(clue: Clue, size: int) -> int:
    slack = size - span_of(clue)
    return len(clue) * max(slack, 0)


def _all_starts(clue: Clue, size: int) -> list[int]:
    slack = size - span_of(clue)
    return [between(start, start + slack) if slack >= 0 else 0 for start in tight_starts(clue)]
