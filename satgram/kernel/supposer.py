"""This module supposes colours in a stalled grid, and follows the lines from there.

It is the compiled twin of `analysis/human/stalls/supposer.py`. It keeps the GIL, so that it can
check the deadline in the middle of a long trial.
"""

from array import array
from collections.abc import Iterable, Mapping
from typing import Any

import cython
from cython.cimports.satgram.kernel.arrays import BITS, Word, Words
from cython.cimports.satgram.kernel.bits import bit, count_bits, highest_bit, lowest_bit, words_for
from cython.cimports.satgram.kernel.masks import CompiledMasks, cell_at
from cython.cimports.satgram.kernel.outcomes import CHANGED, IMPOSSIBLE, UNCHANGED

from satgram.model.deadline import Deadline

# The deadline is checked each time that lines with about this many cells in all have been settled.
CELLS_A_SLICE = cython.declare(cython.int, 50_000)
NO_LINE = cython.declare(cython.int, -1)


@cython.final
@cython.cclass
class CompiledSupposer:
    """A CompiledSupposer tries suppositions on scratch copies of a grid's masks.

    It has the methods of `Supposer`, which are described there.
    """

    grid: CompiledMasks
    trial: CompiledMasks
    rival: CompiledMasks  # The second way of a fork is followed here.
    wave: Words  # A line's bit is set if the present wave has yet to settle it.
    followed: Words  # A line's bit is set if the last fork has settled it.
    # These masks of the rows hold the colours that a surviving trial decided. A trial of such a
    # colour can only get as far as that trial did, so it is left out.
    implied: Words
    deadline: object
    cells_settled: cython.int

    def __init__(self, grid: CompiledMasks, deadline: Deadline) -> None:
        self.grid, self.trial, self.rival = grid, grid.copy(), grid.copy()
        self.wave = array("Q", [0]) * len(grid.stale)
        self.followed = array("Q", [0]) * len(grid.stale)
        self.deadline = deadline

    def first_closing(self) -> tuple[int, int] | None:
        grid: CompiledMasks = self.grid
        line: cython.int
        word: cython.int
        copy_words(grid.possible, self.trial.possible)
        while self.begin_wave(grid):
            while (line := self.next_in_wave()) != NO_LINE:
                if self.settle(grid, line) == CHANGED:
                    for word in range(words_for(grid.table.size[line]) - 1, -1, -1):
                        closed: Word = differing(self.trial, self.trial, line, word)
                        closed &= ~differing(grid, grid, line, word)
                        if closed:
                            return line, word * BITS + highest_bit(closed)
        return None

    def failing_line(self, way: Mapping[int, int], lines: Iterable[int]) -> int | None:
        self.suppose(self.trial, way)
        line: cython.int = self.apply_clues(lines)
        return None if line == NO_LINE else line

    def broken_starts(
        self, line: cython.int, next_line: cython.int, length: cython.int, colour: int, starts: Any
    ) -> list[int]:
        table = self.grid.table
        if not (0 <= line < table.lines and 0 <= next_line < table.lines and table.axes == 2):
            raise IndexError(line, next_line)
        crossing: cython.int = table.first_line[1] if line < table.first_line[1] else 0
        start: cython.int
        at: cython.int
        broken = []
        for start in range(table.size[line] - max(length, 1) + 1):
            if (starts >> start) & 1:
                self.restore(self.trial)
                fails: cython.bint = False
                for at in range(start, start + length):
                    self.fix(self.trial, cell_at(table, line, at), colour)
                    fails |= self.settle(self.trial, crossing + at) == IMPOSSIBLE
                if fails or self.settle(self.trial, next_line) == IMPOSSIBLE:
                    broken.append(start)
        return broken

    def colour_after(
        self, way: Mapping[int, int], lines: Iterable[int], cell: cython.int
    ) -> int | None:
        self.suppose(self.trial, way)
        self.apply_clues(lines)
        found = None
        colour: cython.int
        for colour in range(self.grid.solver.colours):
            if self.has(self.trial.possible, cell, colour):
                if found is not None:
                    return None
                found = colour
        return found

    def refutation(self, way: Mapping[int, int], longest: cython.double) -> list[int] | None:
        line: cython.int
        chain: list[int] = []
        self.suppose(self.trial, way)
        while self.begin_wave(self.trial):
            while (line := self.next_in_wave()) != NO_LINE:
                outcome: cython.int = self.settle(self.trial, line)
                if outcome != UNCHANGED:
                    chain.append(line)
                if outcome == IMPOSSIBLE:
                    return chain
                if len(chain) >= longest:
                    return None
        return None

    def agreement(
        self, first: Mapping[int, int], second: Mapping[int, int], waves: cython.int
    ) -> tuple[list[int], list[list[int]]] | None:
        chains: list[list[int]] = [[], []]
        word: cython.int
        for word in range(len(self.followed)):
            self.followed[word] = 0
        self.suppose(self.trial, first)
        self.suppose(self.rival, second)
        for _ in range(waves):
            if not (self.follow(self.trial, chains[0]) and self.follow(self.rival, chains[1])):
                return None
            if agreed := self.agreed():
                return agreed, chains
        return None

    def lines_followed(self) -> int:
        word: cython.int
        lines: Any = 0
        for word in range(len(self.followed) - 1, -1, -1):
            lines = (lines << BITS) | self.followed[word]
        return lines  # type: ignore[no-any-return]

    def first_forced(self, cells: Iterable[int], solution: bytes) -> int | None:
        cell: cython.int
        colour: cython.int
        self.forget_implied()
        for cell in cells:
            right: cython.int = bytes_item(solution, cell)
            for colour in range(self.grid.solver.colours):
                if colour == right or not self.has(self.grid.possible, cell, colour):
                    continue
                if self.has(self.implied, cell, colour) or self.survives(cell, colour):
                    break
            else:
                return cell
        return None

    def most_revealing(self, cells: Iterable[int], solution: bytes) -> int:
        cell: cython.int
        word: cython.int
        choices_by_cell = {}
        self.forget_implied()
        for cell in cells:
            right: cython.int = bytes_item(solution, cell)
            if not self.has(self.implied, cell, right) and self.survives(cell, right):
                choices: cython.int = 0
                for word in range(len(self.implied)):
                    choices += count_bits(self.trial.possible[word])
                choices_by_cell[cell] = choices
        return min(choices_by_cell, key=choices_by_cell.__getitem__)

    @cython.cfunc
    def suppose(self, trial: CompiledMasks, way: Any) -> cython.void:
        """Make a trial equal to the grid, and then give each cell of the `way` its colour."""
        cell: cython.int
        colour: cython.int
        self.restore(trial)
        for cell, colour in way.items():
            self.fix(trial, cell, colour)

    @cython.cfunc
    def restore(self, trial: CompiledMasks) -> cython.void:
        copy_words(self.grid.possible, trial.possible)
        copy_words(self.grid.stale, trial.stale)
        self.cells_settled += len(trial.possible)

    @cython.cfunc
    def fix(self, trial: CompiledMasks, cell: cython.int, colour: cython.int) -> cython.void:
        other: cython.int
        for other in range(trial.solver.colours):
            if other != colour and self.has(trial.possible, cell, other):
                trial.rule_out(cell, other)

    @cython.cfunc
    def apply_clues(self, lines: Iterable[int]) -> cython.int:
        """Settle these lines of the trial in turn, and return the first that fails, or NO_LINE."""
        line: cython.int
        for line in lines:
            if not 0 <= line < self.grid.table.lines:
                raise IndexError(line)
            if self.settle(self.trial, line) == IMPOSSIBLE:
                return line
        return NO_LINE

    @cython.cfunc
    def has(self, rows: Words, cell: cython.int, colour: cython.int) -> cython.bint:
        """Say whether some masks of the rows hold a colour for a cell.

        Raise IndexError unless the puzzle has that cell and that colour.
        """
        if not (0 <= cell < self.grid.table.cells and 0 <= colour < self.grid.solver.colours):
            raise IndexError(cell, colour)
        row: cython.int = cell // self.grid.table.width
        x: cython.int = cell - self.grid.table.first_cell[row]
        if not 0 <= x < self.grid.table.size[row]:
            raise IndexError(cell)
        return rows[word_of(self.grid, row, colour, x // BITS)] & bit(x) != 0

    @cython.cfunc
    def survives(self, cell: cython.int, colour: cython.int) -> cython.bint:
        """Say whether line logic accepts a colour in a cell, and if so add to `implied`."""
        trial: CompiledMasks = self.trial
        self.restore(trial)
        self.fix(trial, cell, colour)
        line: cython.int
        word: cython.int
        # Any order of the lines ends alike, and a line that is still waiting is settled only once.
        while self.begin_wave(trial):
            while (line := self.next_in_wave()) != NO_LINE:
                trial.stale[line // BITS] &= ~bit(line)
                if self.settle(trial, line) == IMPOSSIBLE:
                    return False
        for line in range(trial.table.first_line[1]):
            for word in range(words_for(trial.table.size[line])):
                decided: Word = ~differing(trial, trial, line, word)
                for colour in range(trial.solver.colours):
                    at: cython.int = word_of(trial, line, colour, word)
                    self.implied[at] |= trial.possible[at] & decided
        return True

    @cython.cfunc
    def forget_implied(self) -> cython.void:
        self.implied = array("Q", [0]) * self.grid.table.first_word[self.grid.table.first_line[1]]

    @cython.cfunc
    def follow(self, trial: CompiledMasks, chain: list[int]) -> cython.bint:
        """Settle one wave, add the lines that change to the chain, and say whether none failed."""
        line: cython.int
        self.begin_wave(trial)
        while (line := self.next_in_wave()) != NO_LINE:
            self.followed[line // BITS] |= bit(line)
            outcome: cython.int = self.settle(trial, line)
            if outcome == IMPOSSIBLE:
                return False
            if outcome == CHANGED:
                chain.append(line)
        return True

    @cython.cfunc
    def agreed(self) -> list[int]:
        """Return the grid's open cells to which the trial and its rival give the same colour."""
        grid: CompiledMasks = self.grid
        row: cython.int
        word: cython.int
        found = []
        for row in range(grid.table.first_line[1]):
            # A row that has changed has been settled since, or else it is stale.
            if not (self.followed[row // BITS] | self.trial.stale[row // BITS]) & bit(row):
                continue
            for word in range(words_for(grid.table.size[row])):
                cells: Word = differing(grid, grid, row, word)
                cells &= ~differing(self.trial, self.rival, row, word)
                while cells:
                    found.append(grid.table.first_cell[row] + word * BITS + lowest_bit(cells))
                    cells &= cells - 1  # This clears the lowest set bit.
        return found

    @cython.cfunc
    @cython.exceptval(check=False)
    def begin_wave(self, masks: CompiledMasks) -> cython.bint:
        """Move the stale lines of some masks into `wave`, and say whether there are any."""
        word: cython.int
        any_stale: Word = 0
        for word in range(len(self.wave)):
            self.wave[word], masks.stale[word] = masks.stale[word], 0
            any_stale |= self.wave[word]
        return any_stale != 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def next_in_wave(self) -> cython.int:
        """Take the first line out of `wave` and return it, or return NO_LINE if none is left."""
        word: cython.int
        for word in range(len(self.wave)):
            if self.wave[word]:
                line: cython.int = word * BITS + lowest_bit(self.wave[word])
                self.wave[word] ^= bit(line)
                return line
        return NO_LINE

    @cython.cfunc
    @cython.inline
    def settle(self, masks: CompiledMasks, line: cython.int) -> cython.int:
        """Apply a line's clue within the deadline, and return the outcome."""
        self.cells_settled += masks.table.size[line]
        if self.cells_settled > CELLS_A_SLICE:
            self.cells_settled = 0
            self.deadline.check()  # type: ignore[attr-defined]
        return masks.settle_line(line)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def word_of(
    masks: CompiledMasks, line: cython.int, colour: cython.int, word: cython.int
) -> cython.int:
    """Return the index of one word of a line's mask for a colour."""
    return masks.table.first_word[line] + colour * words_for(masks.table.size[line]) + word


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def differing(one: CompiledMasks, other: CompiledMasks, line: cython.int, word: cython.int) -> Word:
    """Return one word of the mask of a line's cells that two grids allow several colours in all.

    For a grid and itself, these are the open cells.
    """
    once: Word = 0
    twice: Word = 0
    colour: cython.int
    for colour in range(one.solver.colours):
        at: cython.int = word_of(one, line, colour, word)
        twice |= once & (one.possible[at] | other.possible[at])
        once |= one.possible[at] | other.possible[at]
    return twice


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def copy_words(source: Words, target: Words) -> cython.void:
    word: cython.Py_ssize_t
    for word in range(len(target)):
        target[word] = source[word]


@cython.cfunc
def bytes_item(items: bytes, index: cython.int) -> cython.int:
    """Return one of some bytes, or raise IndexError if they have none at this index."""
    if not 0 <= index < len(items):
        raise IndexError(index)
    return items[index]
