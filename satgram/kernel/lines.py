"""Line logic on machine words: the compiled twin of `logic/masks.py` and `logic/line.py`.

Those explain the method. Here a mask is a run of 64-bit words, lowest first, in a larger array,
and is named by the index of its first word. It has room for two bits past the line's end.
"""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import Any

import cython
from cython.cimports.satgram.kernel.arrays import BITS, UNDECIDED, Bytes, Ints, Word, Words

from satgram.model.clue import Clue
from satgram.model.errors import ContradictionError
from satgram.model.geometry import first_lines, line_cells
from satgram.model.picture import Shape

# The masks at the start of the work space. The narrowed colours follow, then two masks a block.
BLANKS = cython.declare(cython.int, 0)
BACK = cython.declare(cython.int, 1)
COVERED = cython.declare(cython.int, 2)
NARROWED = cython.declare(cython.int, 3)

# What settling a line can lead to.
UNCHANGED = cython.declare(cython.int, 0)
CHANGED = cython.declare(cython.int, 1)
IMPOSSIBLE = cython.declare(cython.int, 2)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def words_for(size: cython.int) -> cython.int:
    return (size + 1) // BITS + 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def bit(position: cython.int) -> Word:
    """The position's bit within its word."""
    return cython.cast(Word, 1) << (position & (BITS - 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def count_bits(word: Word) -> cython.int:
    """Sums of 2 bits, of 4 and of 8, and then one product adds the bytes up in the highest."""
    ones: Word = 0x0101010101010101
    word -= (word >> 1) & (ones * 0x55)
    word = (word & (ones * 0x33)) + ((word >> 2) & (ones * 0x33))
    word = (word + (word >> 4)) & (ones * 0x0F)
    return (word * ones) >> 56


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def bits_from(store: Words, mask: cython.int, words: cython.int, position: cython.int) -> Word:
    """The 64 bits of a mask from a position on. Before and after the mask they are 0."""
    word: cython.int = position >> 6  # rounds down, below 0 too
    shift: cython.int = position & (BITS - 1)
    found: Word = 0
    if 0 <= word < words:
        found = store[mask + word] >> shift
    if shift and 0 <= word + 1 < words:
        found |= store[mask + word + 1] << (BITS - shift)
    return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def spread_right(
    work: Words, mask: cython.int, blank: cython.int, words: cython.int
) -> cython.void:
    """Add the positions that lie right of one in the mask, with only possible blanks between."""
    word: cython.int
    carry: Word = 0
    for word in range(words):
        seeds: Word = work[mask + word] | carry
        passable: Word = work[blank + word]
        total: Word = (seeds & passable) + passable
        carry = total < passable
        work[mask + word] = seeds | (total ^ passable)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def spread_left(work: Words, mask: cython.int, blank: cython.int, words: cython.int) -> cython.void:
    """The same to the left. No carry runs that way, so it takes leaps that double."""
    word: cython.int
    doubling: cython.int
    carry: Word = 0
    for word in range(words - 1, -1, -1):
        passable: Word = work[blank + word]
        reached: Word = work[mask + word] | ((carry << (BITS - 1)) & passable)
        for doubling in range(6):
            reached |= (reached >> (1 << doubling)) & passable
            passable &= passable >> (1 << doubling)
        work[mask + word] = reached
        carry = reached & 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def keep_runs(work: Words, mask: cython.int, words: cython.int, length: cython.int) -> cython.void:
    """Keep the bits that begin a run of `length` bits."""
    word: cython.int
    width: cython.int = 1
    while width < length:
        shift: cython.int = min(width, length - width)
        for word in range(words):
            work[mask + word] &= bits_from(work, mask, words, word * BITS + shift)
        width += shift


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def grow_runs(work: Words, mask: cython.int, words: cython.int, length: cython.int) -> cython.void:
    """Turn each bit into a run of `length` bits."""
    word: cython.int
    width: cython.int = 1
    while width < length:
        shift: cython.int = min(width, length - width)
        for word in range(words - 1, -1, -1):
            work[mask + word] |= bits_from(work, mask, words, word * BITS - shift)
        width += shift


@cython.final
@cython.cclass
class LineSolver:
    """The clues, and space to work in. Copies of a grid share it, so they keep to one thread."""

    colours: cython.int
    first_block: Ints  # by line, and one more for the end
    length: Ints  # by block
    ink: Ints
    gap: Ints
    work: Words

    def __init__(self, clues: Sequence[Clue | None], colours: cython.int, side: cython.int) -> None:
        blocks: cython.int = sum([len(clue) for clue in clues if clue])
        most_blocks: cython.int = min(side, max([len(clue or ()) for clue in clues]))
        self.colours = colours
        self.first_block = array("i", [0]) * (len(clues) + 1)
        self.length = array("i", [0]) * blocks
        self.ink = array("i", [0]) * blocks
        self.gap = array("i", [1]) * blocks
        self.work = array("Q", [0]) * (words_for(side) * (NARROWED + colours + 2 * most_blocks + 1))
        line: cython.int
        block: cython.int = 0
        for line, clue in enumerate(clues):
            for each in clue or ():
                length, ink = each[0], each[1]
                if length < 1 or not 0 < ink < colours:
                    raise ValueError(f"{each} is not a block of this puzzle")
                self.length[block] = min(length, side + 1)  # any longer block fits no better
                self.ink[block] = ink
                if block > self.first_block[line]:
                    self.gap[block - 1] = self.ink[block - 1] == self.ink[block]
                block += 1
            self.first_block[line + 1] = block

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def reach_mask(self, number: cython.int, words: cython.int) -> cython.int:
        """Where a line's nth block may start, for all that the blocks before it care."""
        return (NARROWED + self.colours + 2 * number) * words

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def starts_mask(self, number: cython.int, words: cython.int) -> cython.int:
        return self.reach_mask(number, words) + words

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def solve(
        self, line: cython.int, size: cython.int, possible: Words, home: cython.int
    ) -> cython.bint:
        """Leave the narrowed colours and the starts in the work space. False if nothing fits."""
        if self.first_block[line + 1] - self.first_block[line] > size:
            return False
        if not self.forward(line, size, possible, home, self.work):
            return False
        self.backward(line, size, self.work)
        return True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def forward(
        self, line: cython.int, size: cython.int, possible: Words, home: cython.int, work: Words
    ) -> cython.bint:
        word: cython.int
        block: cython.int
        words: cython.int = words_for(size)
        blanks: cython.int = BLANKS * words
        reach: cython.int = self.reach_mask(0, words)
        for word in range(words):
            work[blanks + word] = possible[home + word]
            work[reach + word] = word == 0
        work[blanks + size // BITS] |= bit(size)  # the last block's gap lies past the end
        spread_right(work, reach, blanks, words)

        for block in range(self.first_block[line], self.first_block[line + 1]):
            length: cython.int = self.length[block]
            starts: cython.int = reach + words
            for word in range(words):
                work[starts + word] = possible[home + self.ink[block] * words + word]
            keep_runs(work, starts, words, length)
            for word in range(words):
                work[starts + word] &= work[reach + word]
                if self.gap[block]:
                    work[starts + word] &= bits_from(work, blanks, words, word * BITS + length)
            reach = starts + words
            taken: cython.int = length + self.gap[block]
            for word in range(words):
                work[reach + word] = bits_from(work, starts, words, word * BITS - taken)
            spread_right(work, reach, blanks, words)
        return work[reach + (size + 1) // BITS] & bit(size + 1) != 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def backward(self, line: cython.int, size: cython.int, work: Words) -> cython.void:
        word: cython.int
        number: cython.int
        words: cython.int = words_for(size)
        blocks: cython.int = self.first_block[line + 1] - self.first_block[line]
        back: cython.int = BACK * words
        covered: cython.int = COVERED * words
        narrowed: cython.int = NARROWED * words
        for word in range(words):
            work[back + word] = 0
        for word in range(self.colours * words):
            work[narrowed + word] = 0
        work[back + (size + 1) // BITS] = bit(size + 1)
        self.note_blanks_before(blocks, words, work)

        for number in range(blocks - 1, -1, -1):
            block: cython.int = self.first_block[line] + number
            length: cython.int = self.length[block]
            taken: cython.int = length + self.gap[block]
            starts: cython.int = self.starts_mask(number, words)
            for word in range(words):
                work[starts + word] &= bits_from(work, back, words, word * BITS + taken)
            for word in range(words):
                work[back + word] = work[starts + word]
                work[covered + word] = work[starts + word]
                if self.gap[block]:
                    work[narrowed + word] |= bits_from(work, starts, words, word * BITS - length)
            grow_runs(work, covered, words, length)
            for word in range(words):
                work[narrowed + self.ink[block] * words + word] |= work[covered + word]
            self.note_blanks_before(number, words, work)
        work[narrowed + size // BITS] &= ~bit(size)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def note_blanks_before(self, number: cython.int, words: cython.int, work: Words) -> cython.void:
        """BACK holds the nth block's starts. The cells on the way to one of them can be blank."""
        word: cython.int
        spread_left(work, BACK * words, BLANKS * words, words)
        for word in range(words):
            between: Word = bits_from(work, BACK * words, words, word * BITS + 1)
            between &= work[self.reach_mask(number, words) + word] & work[BLANKS * words + word]
            work[NARROWED * words + word] |= between


@cython.final
@cython.cclass
class Wiring:
    """Where each line's masks lie, and which lines cross. It depends only on shape and colours."""

    axes: cython.int
    lines: cython.int
    cells: cython.int
    side: Ints  # by axis
    step: Ints  # from a cell to the next in its line
    first_line: Ints  # and one more for the end
    axis: Ints  # by line
    first_cell: Ints
    home: Ints  # the first word of its first colour, and one more for the end

    def __init__(self, shape: Shape, colours: int) -> None:
        ranges = line_cells(shape)
        axis = [number for number, lines in enumerate(ranges) for _ in lines]
        self.axes, self.lines, self.cells = len(shape), len(axis), prod(shape)
        self.side = array("i", shape)
        self.step = array("i", [lines[0].step for lines in ranges])
        self.first_line = array("i", first_lines(shape))
        self.axis = array("i", axis)
        self.first_cell = array("i", [cells.start for lines in ranges for cells in lines])
        words = [colours * words_for(shape[number]) for number in axis]
        self.home = array("i", accumulate(words, initial=0))


_wiring = lru_cache(maxsize=16)(Wiring)


@cython.final
@cython.cclass
class CompiledMasks:
    """It has the methods of `logic.masks.Masks`, which are described there."""

    wiring: Wiring
    solver: LineSolver
    clues: list[Clue | None]
    hidden: Bytes  # by line
    stale: Bytes
    possible: Words

    def __init__(
        self, shape: Shape, colours: int, clues: Sequence[Clue | None], marks: bytes | None
    ) -> None:
        self.wiring = _wiring(shape, colours)
        if len(clues) != self.wiring.lines:
            raise ValueError("each line needs a clue")
        self.clues = list(clues)
        self.hidden = bytearray([clue is None for clue in clues])
        self.solver = LineSolver(clues, colours, max(shape))
        self.reset(marks)

    def reset(self, marks: bytes | None) -> None:
        wiring: Wiring = self.wiring
        self.stale = bytearray(b"\1") * wiring.lines
        self.possible = array("Q", [0]) * wiring.home[wiring.lines]
        cells: Bytes = bytearray(marks) if marks else bytearray([UNDECIDED]) * wiring.cells
        if len(cells) != wiring.cells:
            raise ValueError("each cell needs a mark")
        line: cython.int
        position: cython.int
        colour: cython.int
        with cython.nogil:
            for line in range(wiring.lines):
                axis: cython.int = wiring.axis[line]
                for position in range(wiring.side[axis]):
                    mark: cython.int = cells[wiring.first_cell[line] + position * wiring.step[axis]]
                    for colour in range(self.solver.colours):
                        if mark in (UNDECIDED, colour):
                            self.possible[self.word_at(line, colour, position)] |= bit(position)

    def copy(self) -> Any:
        twin: CompiledMasks = CompiledMasks.__new__(CompiledMasks)
        twin.wiring, twin.solver = self.wiring, self.solver
        twin.clues, twin.hidden = self.clues, self.hidden
        twin.stale = self.stale.base[:]  # type: ignore[attr-defined]
        twin.possible = self.possible.base[:]  # type: ignore[attr-defined]
        return twin

    def reclue(self, changes: Mapping[int, Clue | None]) -> None:
        self.clues = self.clues.copy()
        for line, clue in changes.items():
            self.stale[checked(line, self.wiring.lines)] = True
            self.clues[line] = clue
        self.hidden = bytearray([clue is None for clue in self.clues])
        self.solver = LineSolver(self.clues, self.solver.colours, max(self.wiring.side))

    def remember_lines(self) -> None:
        """Solving a line again is quicker than looking it up."""

    def of_line(self, line: cython.int) -> list[int]:
        words: cython.int = words_for(self.size_of(checked(line, self.wiring.lines)))
        return [
            integer(self.possible, self.word_at(line, colour, 0), words)
            for colour in range(self.solver.colours)
        ]

    def starts(self, line: cython.int) -> list[int]:
        solver: LineSolver = self.solver
        size: cython.int = self.size_of(checked(line, self.wiring.lines))
        blocks: cython.int = solver.first_block[line + 1] - solver.first_block[line]
        if not solver.solve(line, size, self.possible, self.wiring.home[line]):
            return [0] * blocks
        words: cython.int = words_for(size)
        return [integer(solver.work, solver.starts_mask(n, words), words) for n in range(blocks)]

    def allows(self, colour: cython.int) -> bytes:
        checked(colour, self.solver.colours)
        result = bytearray(self.wiring.cells)
        flags: Bytes = result
        width: cython.int = self.wiring.side[0]
        row: cython.int
        x: cython.int
        for row in range(self.wiring.first_line[1]):
            for x in range(width):
                flags[row * width + x] = self.may_take(row, colour, x)
        return bytes(result)

    def cells(self) -> bytes:
        result = bytearray(self.wiring.cells)
        cells: Bytes = result
        width: cython.int = self.wiring.side[0]
        row: cython.int
        x: cython.int
        colour: cython.int
        for row in range(self.wiring.first_line[1]):
            for x in range(width):
                choices: cython.int = 0
                total: cython.int = 0
                for colour in range(self.solver.colours):
                    allowed: cython.int = self.may_take(row, colour, x)
                    choices += allowed
                    total += allowed * colour
                cells[row * width + x] = UNDECIDED if choices > 1 else total
        return bytes(result)

    def choices(self) -> int:
        total: cython.int = 0
        word: cython.int
        for word in range(self.wiring.home[self.wiring.first_line[1]]):
            total += count_bits(self.possible[word])
        return total

    def forbid(self, cell: cython.int, colour: cython.int) -> None:
        self.clear(checked(cell, self.wiring.cells), checked(colour, self.solver.colours), -1)

    def has_stale(self) -> bool:
        return True in self.stale.base  # type: ignore[attr-defined]

    def take_stale(self, axis: cython.int) -> list[int]:
        checked(axis, self.wiring.axes)
        line: cython.int
        found = []
        for line in range(self.wiring.first_line[axis], self.wiring.first_line[axis + 1]):
            if self.stale[line]:
                self.stale[line] = False
                found.append(line)
        return found

    def settle(self, lines: Sequence[int]) -> list[int]:
        if not lines:
            return []
        queue: Ints = array("i", [checked(line, self.wiring.lines) for line in lines])
        count: cython.int = len(lines)
        changed: cython.int = 0
        outcome: cython.int = UNCHANGED
        number: cython.int = 0
        with cython.nogil:
            for number in range(count):
                outcome = self.settle_line(queue[number])
                if outcome == IMPOSSIBLE:
                    break
                if outcome == CHANGED:
                    queue[changed] = queue[number]
                    changed += 1
        if outcome == IMPOSSIBLE:
            raise ContradictionError(queue[number])
        return [queue[number] for number in range(changed)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def settle_line(self, line: cython.int) -> cython.int:
        if self.hidden[line]:
            return UNCHANGED
        axis: cython.int = self.wiring.axis[line]
        home: cython.int = self.wiring.home[line]
        if not self.solver.solve(line, self.size_of(line), self.possible, home):
            return IMPOSSIBLE
        words: cython.int = words_for(self.size_of(line))
        outcome: cython.int = UNCHANGED
        word: cython.int
        for word in range(self.solver.colours * words):
            lost: Word = self.possible[home + word] & ~self.solver.work[NARROWED * words + word]
            self.possible[home + word] ^= lost
            while lost:
                position: cython.int = word % words * BITS + count_bits(~lost & (lost - 1))
                cell: cython.int = self.wiring.first_cell[line] + position * self.wiring.step[axis]
                self.clear(cell, word // words, axis)
                lost &= lost - 1
                outcome = CHANGED
        return outcome

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self, cell: cython.int, colour: cython.int, skipped_axis: cython.int) -> cython.void:
        """Rule a colour out in the lines through a cell, which become stale."""
        axis: cython.int
        for axis in range(self.wiring.axes):
            if axis != skipped_axis:
                step: cython.int = self.wiring.step[axis]
                position: cython.int = cell // step % self.wiring.side[axis]
                slab: cython.int = cell // step // self.wiring.side[axis]
                line: cython.int = self.wiring.first_line[axis] + slab * step + cell % step
                self.possible[self.word_at(line, colour, position)] &= ~bit(position)
                self.stale[line] = True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def size_of(self, line: cython.int) -> cython.int:
        return self.wiring.side[self.wiring.axis[line]]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def word_at(self, line: cython.int, colour: cython.int, position: cython.int) -> cython.int:
        return self.wiring.home[line] + colour * words_for(self.size_of(line)) + position // BITS

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def may_take(self, line: cython.int, colour: cython.int, position: cython.int) -> cython.bint:
        return self.possible[self.word_at(line, colour, position)] & bit(position) != 0


@cython.cfunc
def checked(index: cython.int, count: cython.int) -> cython.int:
    if not 0 <= index < count:
        raise IndexError(index)
    return index


@cython.cfunc
def integer(store: Words, mask: cython.int, words: cython.int) -> Any:
    """A mask as Python holds it."""
    word: cython.int
    value: Any = store[mask + words - 1]
    for word in range(words - 2, -1, -1):
        value = (value << BITS) | store[mask + word]
    return value
