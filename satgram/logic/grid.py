"""The grid of colours still possible, and line logic over it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from math import prod

from satgram.logic.line import Plan, Settled, flags, masks_of, plan_of, positions, settle, undecided
from satgram.model.clue import Clue, tight_starts
from satgram.model.deadline import NEVER, Deadline
from satgram.model.geometry import along, line_cells, number_through
from satgram.model.picture import UNDECIDED, Shape
from satgram.model.puzzle import Puzzle

# The lines of one other axis that cross a line: that axis, the first line, the step between
# lines, and the mask that clears the shared cell in each of them.
Crossing = tuple[int, int, int, int]


class ContradictionError(Exception):
    """A line cannot be met. `line` is its place in `puzzle.lines`."""

    def __init__(self, line: int) -> None:
        self.line = line


class Grid:
    """Lines are named by their place in `puzzle.lines`.

    possible[colour][line]  the mask of cells that may take the colour
    starts[line][block]     the mask of the block's starts; exact once `propagate` returns
    stale[axis]             the lines whose cells changed since they were last settled
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        lines = puzzle.lines
        self.plans = [None if line.clue is None else plan_of(line.clue) for line in lines]
        self.sizes = [len(line.cells) for line in lines]
        self.offsets, self.crossings = _wiring(puzzle.shape)
        self.starts: list[list[int]] = [[]] * len(lines)
        self._settle: Callable[[Plan, int, tuple[int, ...]], Settled | None] = settle
        self._reset(puzzle.given.cells if puzzle.given else None)

    def _reset(self, marks: bytes | bytearray | None) -> None:
        colours = len(self.puzzle.palette)
        if marks is None:
            self.possible = [[(1 << size) - 1 for size in self.sizes] for _ in range(colours)]
        else:
            masks = [masks_of(along(marks, line.cells), colours) for line in self.puzzle.lines]
            self.possible = [list(column) for column in zip(*masks, strict=True)]
        self.stale = [set(self.lines_of(axis)) for axis in range(len(self.puzzle.shape))]

    def copy(self) -> Grid:
        twin = Grid.__new__(Grid)
        twin.__dict__.update(self.__dict__)
        twin.possible = [masks.copy() for masks in self.possible]
        twin.starts = self.starts.copy()
        twin.stale = [lines.copy() for lines in self.stale]
        return twin

    def remember_lines(self) -> None:
        """Cache the line solver, here and in copies. Trials meet the same lines again and again."""
        self._settle = lru_cache(maxsize=100_000)(settle)

    def marked(self, marks: bytes | bytearray) -> Grid:
        """A grid for the same clues that knows these cells and nothing else."""
        twin = self.copy()
        twin._reset(marks)
        return twin

    def reclued(self, changes: Mapping[int, Clue | None]) -> Grid:
        """A copy with other clues on some lines. What the old clues gave is not taken back."""
        twin = self.copy()
        lines = self.puzzle.lines
        twin.puzzle = self.puzzle.with_clues({lines[line]: clue for line, clue in changes.items()})
        twin.plans = self.plans.copy()
        for line, clue in changes.items():
            twin.plans[line] = None if clue is None else plan_of(clue)
            twin.starts[line] = []
            twin.stale[lines[line].axis].add(line)
        return twin

    def lines_of(self, axis: int) -> range:
        return range(self.offsets[axis], self.offsets[axis + 1])

    def lines_through(self, cell: int) -> Iterator[tuple[int, int]]:
        """Each line through a cell, with the cell's position in it."""
        for axis in range(len(self.stale)):
            number, position = number_through(self.puzzle.shape, axis, cell)
            yield self.offsets[axis] + number, position

    def masks(self, line: int) -> list[int]:
        return [masks[line] for masks in self.possible]

    def open_mask(self, line: int) -> int:
        return undecided(self.masks(line))

    def open_cells(self) -> list[int]:
        width = self.puzzle.width
        return [row * width + x for row in self.lines_of(0) for x in positions(self.open_mask(row))]

    def is_solved(self) -> bool:
        return not any(map(self.open_mask, self.lines_of(0)))

    def doubt(self) -> int:
        """How many colours are still possible beyond one a cell."""
        masks = (mask for row in self.lines_of(0) for mask in self.masks(row))
        return sum(map(int.bit_count, masks)) - self.puzzle.cell_count

    def colours_at(self, cell: int) -> list[int]:
        row, x = divmod(cell, self.puzzle.width)
        return [colour for colour, masks in enumerate(self.possible) if masks[row] >> x & 1]

    def allows(self, colour: int) -> bytes:
        """For each cell, 1 if it may take the colour."""
        return flags(self.possible[colour][: self.offsets[1]], self.puzzle.width)

    def cells(self) -> bytes:
        """The colour of each cell, or UNDECIDED."""
        opened = [self.open_mask(row) for row in self.lines_of(0)]
        # Treating the cells as the bytes of one integer does the work of a loop over them.
        packed = UNDECIDED * int.from_bytes(flags(opened, self.puzzle.width))
        for colour in range(1, len(self.possible)):
            packed |= colour * int.from_bytes(self.allows(colour))
        return packed.to_bytes(self.puzzle.cell_count)

    def forbid(self, cell: int, colours: Iterable[int]) -> None:
        """Rule colours out of a cell. At least one must remain."""
        for colour in colours:
            for axis, (line, position) in enumerate(self.lines_through(cell)):
                self.possible[colour][line] &= ~(1 << position)
                self.stale[axis].add(line)

    def fix(self, cell: int, colour: int) -> None:
        """Decide a cell. The colour must still be possible there."""
        self.forbid(cell, [other for other in self.colours_at(cell) if other != colour])

    def settle_line(self, line: int) -> bool:
        """Apply one clue and pass the news to the crossing lines. True if there was any."""
        plan = self.plans[line]
        if plan is None:
            return False
        before = tuple([masks[line] for masks in self.possible])
        settled = self._settle(plan, self.sizes[line], before)
        if settled is None:
            raise ContradictionError(line)
        after, self.starts[line] = settled
        if tuple(after) == before:
            return False
        for masks, old, new in zip(self.possible, before, after, strict=True):
            masks[line] = new
            for axis, first, step, keep in self.crossings[line]:
                stale = self.stale[axis]
                lost = old ^ new
                while lost:
                    position = lost.bit_length() - 1
                    lost ^= 1 << position
                    other = first + position * step
                    masks[other] &= keep
                    stale.add(other)
        return True

    def sweep(self, axis: int, deadline: Deadline = NEVER) -> list[int]:
        """Settle the stale lines of one axis, and return those that changed."""
        deadline.check()
        lines, self.stale[axis] = self.stale[axis], set()
        return list(filter(self.settle_line, sorted(lines)))

    def propagate(self, deadline: Deadline = NEVER) -> int:
        """Sweep the axes in turn, rows first, until nothing changes. Returns the sweeps needed."""
        sweeps = needed = 0
        while any(self.stale):
            changed = self.sweep(sweeps % len(self.stale), deadline)
            sweeps += 1
            if changed:
                needed = sweeps
        return needed

    def survives(self, deadline: Deadline = NEVER) -> bool:
        """Propagate, and say whether that ended without a contradiction."""
        try:
            self.propagate(deadline)
        except ContradictionError:
            return False
        return True

    def allow_all_starts(self) -> None:
        """Instead of line logic: let each block start wherever the line's length permits."""
        for index, line in enumerate(self.puzzle.lines):
            if line.clue:
                tight = tight_starts(line.clue)
                choices = max(0, len(line.cells) - tight[-1] - line.clue[-1].length + 1)
                self.starts[index] = [(1 << choices) - 1 << at if choices else 0 for at in tight]


@lru_cache(maxsize=16)
def _wiring(shape: Shape) -> tuple[list[int], list[list[Crossing]]]:
    """Where each axis begins among the lines, and the crossings of each line."""
    offsets = [0, *accumulate(prod(shape) // side for side in shape)]

    def crossing(cells: range, axis: int) -> Crossing:
        first, position = number_through(shape, axis, cells[0])
        second, _ = number_through(shape, axis, cells[1]) if len(cells) > 1 else (first, 0)
        return axis, offsets[axis] + first, second - first, ~(1 << position)

    return offsets, [
        [crossing(cells, other) for other in range(len(shape)) if other != axis]
        for axis, ranges in enumerate(line_cells(shape))
        for cells in ranges
    ]
