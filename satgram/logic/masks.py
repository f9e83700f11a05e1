"""This module holds a grid's possible colours in Python's integers, and applies line logic to them.

`kernel/masks.py` is its compiled twin.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from satgram.logic.line import between, flags, masks_of, undecided
from satgram.logic.rules import method_for
from satgram.model.clue import BLANK, Clue
from satgram.model.clue_kind import ClueKind
from satgram.model.deadline import Deadline
from satgram.model.errors import ContradictionError
from satgram.model.geometry import along
from satgram.model.picture import UNDECIDED, Shape
from satgram.model.shapes import geometry_of


class Masks:
    """A Masks object holds, for each line and colour, the cells that may take the colour.

    A line is named by its index in `puzzle.lines`.

    `_possible[colour][line]` is the mask of the line's cells that may take the colour.
    `_starts[line][block]` is the mask of the block's starts when the line was last settled.
    `_stale[axis]` is the set of lines whose cells or clue have changed since then.
    """

    def __init__(
        self,
        shape: Shape,
        colours: int,
        clues: Sequence[Clue | None],
        marks: bytes | None,
        kind: ClueKind,
    ) -> None:
        method = method_for(kind, colours)
        self._geometry, self._colours = geometry_of(shape), colours
        self._cells = [cells for axis in self._geometry.line_cells for cells in axis]
        self._rows, self._width = self._geometry.line_counts[0], shape[0]
        self._method, self._settle = method, method.settle
        self._plans = [None if clue is None else method.plan_of(clue) for clue in clues]
        self._starts: list[list[int]] = [[]] * len(clues)
        self.reset(marks)

    def reset(self, marks: bytes | None) -> None:
        """Forget all that is known except the cells in `marks`, and make every line stale."""
        if marks is None:
            anything = [(1 << len(cells)) - 1 for cells in self._cells]
            self._possible = [anything.copy() for _ in range(self._colours)]
        else:
            masks = [masks_of(along(marks, cells), self._colours) for cells in self._cells]
            self._possible = [list(column) for column in zip(*masks, strict=True)]
        self._stale = [set(range(*ends)) for ends in pairwise(self._geometry.first_lines)]

    def copy(self) -> Masks:
        twin = Masks.__new__(Masks)
        twin.__dict__.update(self.__dict__)
        twin._possible = [masks.copy() for masks in self._possible]
        twin._starts = self._starts.copy()
        twin._stale = [lines.copy() for lines in self._stale]
        return twin

    def reclue(self, changes: Mapping[int, Clue | None]) -> None:
        """Replace the clues of some lines, where None hides a clue, and make those lines stale."""
        self._plans = self._plans.copy()
        for line, clue in changes.items():
            self._plans[line] = None if clue is None else self._method.plan_of(clue)
            self._starts[line] = []
            self._stale[self._geometry.axis_of(line)].add(line)

    def remember_lines(self) -> None:
        """Cache the results of the line solver, in these masks and in their later copies."""
        if self._settle is self._method.settle:
            self._settle = lru_cache(maxsize=100_000)(self._settle)

    def of_line(self, line: int) -> list[int]:
        """Return, for each colour, the mask of a line's cells that may take that colour."""
        return [masks[line] for masks in self._possible]

    def starts(self, line: int) -> list[int]:
        """Return a mask of the possible starts for each block of a line that is not stale."""
        return self._starts[line]

    def spare_starts(self, lines: Sequence[int]) -> int:
        """Count the starts beyond one for each block in these lines, none of which may be stale."""
        return sum([starts.bit_count() - 1 for line in lines for starts in self._starts[line]])

    def allows(self, colour: int) -> bytes:
        """Return a byte for each cell, which is 1 if the cell may take this colour and 0 if not."""
        masks = self._possible[colour][: self._rows]
        return self._flags(masks, is_set_outside=colour == BLANK)

    def cells(self) -> bytes:
        """Return a byte for each cell, which is its colour, or UNDECIDED if it is still open."""
        opened = self._flags([undecided(self.of_line(row)) for row in range(self._rows)])
        # Treating the cells as the bytes of one integer does the work of a loop over them.
        packed = UNDECIDED * int.from_bytes(opened)
        for colour in range(1, self._colours):
            packed |= colour * int.from_bytes(self.allows(colour))
        return packed.to_bytes(len(opened))

    def choices(self) -> int:
        """Return the number of colours that are still possible, summed over all the cells."""
        inside = sum(sum(map(int.bit_count, masks[: self._rows])) for masks in self._possible)
        return inside + len(self._geometry.outside)

    def forbid(self, cell: int, colour: int) -> None:
        """Rule a colour out of a cell in all the lines through it, and make those lines stale."""
        lines = self._geometry.lines_through(cell)
        for (line, position), stale in zip(lines, self._stale, strict=True):
            self._possible[colour][line] &= ~(1 << position)
            stale.add(line)

    def has_stale(self) -> bool:
        return any(self._stale)

    def take_stale(self, axis: int) -> list[int]:
        """Return the stale lines of an axis in order, and stop counting them as stale."""
        lines, self._stale[axis] = self._stale[axis], set()
        return sorted(lines)

    def sweep(self, axis: int, deadline: Deadline) -> bool:
        """Settle the stale lines of an axis within a deadline, and say whether any changed."""
        changed = False
        for line in self.take_stale(axis):
            deadline.check()
            changed |= self._settle_line(line)
        return changed

    def settle(self, lines: Sequence[int]) -> list[int]:
        """Apply the clues of these lines in turn, and return the lines that changed."""
        return list(filter(self._settle_line, lines))

    def _flags(self, row_masks: list[int], *, is_set_outside: bool = False) -> bytes:
        """Unpack a mask for each row into one byte, 0 or 1, for each cell of the bounding box.

        A cell that lies outside the geometry gets 1 only if `is_set_outside` is true.
        """
        outside = (1 << self._width) - 1 if is_set_outside else 0
        placed = []
        for mask, cells in zip(row_masks, self._cells, strict=False):
            indent = cells[0] % self._width
            placed.append((mask << indent) | (outside & ~between(indent, indent + len(cells) - 1)))
        return flags(placed, self._width)

    def _settle_line(self, line: int) -> bool:
        """Apply one line's clue, update the crossing lines, and say whether the line changed.

        Raise ContradictionError if no placement fits.
        """
        plan = self._plans[line]
        if plan is None:
            return False
        before = tuple([masks[line] for masks in self._possible])
        settled = self._settle(plan, len(self._cells[line]), before)
        if settled is None:
            raise ContradictionError(line)
        after, self._starts[line] = settled
        if tuple(after) == before:
            return False
        crossings = self._geometry.crossings(line)
        for masks, old, new in zip(self._possible, before, after, strict=True):
            masks[line] = new
            for axis, others, positions in crossings:
                stale = self._stale[axis]
                # Each cell that has lost this colour loses it in the crossing line too.
                lost = old ^ new
                while lost:
                    position = lost.bit_length() - 1
                    lost ^= 1 << position
                    other = others[position]
                    masks[other] &= ~(1 << positions[position])
                    stale.add(other)
        return True
