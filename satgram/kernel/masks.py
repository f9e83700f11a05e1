"""What a grid knows, held in machine words: the compiled twin of `logic/masks.py`."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import Any

import cython
from cython.cimports.satgram.kernel.arrays import BITS, UNDECIDED, Bytes, Ints, Word, Words
from cython.cimports.satgram.kernel.bits import bit, count_bits, lowest_bit, words_for
from cython.cimports.satgram.kernel.line import LineSolver
from cython.cimports.satgram.kernel.outcomes import CHANGED, IMPOSSIBLE, UNCHANGED

from satgram.model.clue import Clue
from satgram.model.errors import ContradictionError
from satgram.model.picture import Shape
from satgram.model.shapes import geometry_of


@cython.final
@cython.cclass
class Geometry:
    """Where each line's masks lie, and which lines cross. It depends only on shape and colours.

    By axis:  first_line, with one more for the end
    By line:  size, first_cell, step (to the next cell), and the first_word of its masks
    By line and other axis:  the `crossing` line at its first cell, the step to that at the next
        cell, and the shared cell's position in each of them
    """

    def __init__(self, shape: Shape, colours: cython.int) -> None:
        self.first_line = array("i", geometry_of(shape).first_lines)
        self.axes, self.lines, self.cells = len(shape), self.first_line[len(shape)], prod(shape)
        zeros = array("i", [0]) * (self.lines + 1)
        self.size, self.first_cell, self.step, self.first_word = (
            zeros[:],
            zeros[:],
            zeros[:],
            zeros[:],
        )
        self.crossing = zeros * (self.axes - 1)
        self.crossing_step = zeros * (self.axes - 1)
        self.crossing_position = zeros * (self.axes - 1)

        axis: cython.int
        line: cython.int
        step: cython.int = 1
        for axis in range(self.axes):
            size: cython.int = shape[axis]
            for line in range(self.first_line[axis], self.first_line[axis + 1]):
                number: cython.int = line - self.first_line[axis]
                self.size[line], self.step[line] = size, step
                self.first_cell[line] = number // step * step * size + number % step
                self.first_word[line + 1] = self.first_word[line] + colours * words_for(size)
            step *= size

        at: cython.int = 0
        for line in range(self.lines):
            cell: cython.int = self.first_cell[line]
            for axis in range(self.axes):
                if not self.first_line[axis] <= line < self.first_line[axis + 1]:
                    other: cython.int = line_through(self, axis, cell)
                    self.crossing[at] = other
                    self.crossing_step[at] = (
                        line_through(self, axis, cell + self.step[line]) - other
                    )
                    self.crossing_position[at] = (cell - self.first_cell[other]) // self.step[other]
                    at += 1


@cython.cfunc
def line_through(geometry: Geometry, axis: cython.int, cell: cython.int) -> cython.int:
    first: cython.int = geometry.first_line[axis]
    step: cython.int = geometry.step[first]
    return first + cell // (step * geometry.size[first]) * step + cell % step


_geometry = lru_cache(maxsize=16)(Geometry)


@cython.final
@cython.cclass
class CompiledMasks:
    """It has the methods of `logic.masks.Masks`, which are described there.

    `stale` has a bit for each line.
    """

    def __init__(
        self, shape: Shape, colours: int, clues: Sequence[Clue | None], marks: bytes | None
    ) -> None:
        self.geometry = _geometry(shape, colours)
        if len(clues) != self.geometry.lines:
            raise ValueError("each line needs a clue")
        self.clues = list(clues)
        self.hidden = bytearray([clue is None for clue in self.clues])
        self.solver = LineSolver(self.clues, colours, max(shape))
        self.reset(marks)

    def reset(self, marks: bytes | None) -> None:
        geometry: Geometry = self.geometry
        self.stale = array("Q", [0]) * (geometry.lines // BITS + 1)
        self.possible = array("Q", [0]) * geometry.first_word[geometry.lines]
        line: cython.int
        for line in range(geometry.lines):
            make_stale(self, line)
        if not marks:
            allow_everything(self)
        elif len(marks) == geometry.cells:
            allow_marks(self, bytearray(marks))
        else:
            raise ValueError("each cell needs a mark")

    def copy(self) -> Any:
        twin: CompiledMasks = CompiledMasks.__new__(CompiledMasks)
        twin.geometry, twin.solver = self.geometry, self.solver
        twin.clues, twin.hidden = self.clues, self.hidden
        twin.stale = self.stale.base[:]  # type: ignore[attr-defined]
        twin.possible = self.possible.base[:]  # type: ignore[attr-defined]
        return twin

    def reclue(self, changes: Mapping[int, Clue | None]) -> None:
        self.clues = self.clues.copy()
        for line, clue in changes.items():
            make_stale(self, checked(line, self.geometry.lines))
            self.clues[line] = clue
        self.hidden = bytearray([clue is None for clue in self.clues])
        self.solver = LineSolver(self.clues, self.solver.colours, max(self.geometry.size))

    def remember_lines(self) -> None:
        """Solving a line again is quicker than looking it up."""

    def of_line(self, line: cython.int) -> list[int]:
        words: cython.int = words_for(self.geometry.size[checked(line, self.geometry.lines)])
        return [
            integer(self.possible, word_at(self, line, colour, 0), words)
            for colour in range(self.solver.colours)
        ]

    def starts(self, line: cython.int) -> list[int]:
        solver: LineSolver = self.solver
        size: cython.int = self.geometry.size[checked(line, self.geometry.lines)]
        blocks: cython.int = solver.first_block[line + 1] - solver.first_block[line]
        if not solver.solve(line, size, self.possible, self.geometry.first_word[line]):
            return [0] * blocks
        words: cython.int = words_for(size)
        return [integer(solver.starts, number * words, words) for number in range(blocks)]

    def spare_starts(self, lines: Sequence[int]) -> int:
        solver: LineSolver = self.solver
        total: cython.longlong = 0
        line: cython.int
        word: cython.int
        for line in lines:
            size: cython.int = self.geometry.size[checked(line, self.geometry.lines)]
            blocks: cython.int = solver.first_block[line + 1] - solver.first_block[line]
            if solver.solve(line, size, self.possible, self.geometry.first_word[line]):
                for word in range(blocks * words_for(size)):
                    total += count_bits(solver.starts[word])
                total -= blocks
        return total

    def allows(self, colour: cython.int) -> bytes:
        checked(colour, self.solver.colours)
        result = bytearray(self.geometry.cells)
        flags: Bytes = result
        width: cython.int = self.geometry.size[0]
        row: cython.int
        x: cython.int
        for row in range(self.geometry.first_line[1]):
            first_word: cython.int = word_at(self, row, colour, 0)
            for x in range(width):
                flags[row * width + x] = self.possible[first_word + x // BITS] & bit(x) != 0
        return bytes(result)

    def cells(self) -> bytes:
        result = bytearray(self.geometry.cells)
        cells: Bytes = result
        width: cython.int = self.geometry.size[0]
        row: cython.int
        word: cython.int
        colour: cython.int
        for row in range(self.geometry.first_line[1]):
            for word in range(words_for(width)):
                first: cython.int = row * width + word * BITS
                earlier: Word = self.possible[word_at(self, row, 0, word * BITS)]
                for colour in range(1, self.solver.colours):
                    allowed: Word = self.possible[word_at(self, row, colour, word * BITS)]
                    paint(cells, first, allowed & ~earlier, colour)
                    paint(cells, first, allowed & earlier, UNDECIDED)
                    earlier |= allowed
        return bytes(result)

    def choices(self) -> int:
        total: cython.int = 0
        word: cython.int
        for word in range(self.geometry.first_word[self.geometry.first_line[1]]):
            total += count_bits(self.possible[word])
        return total

    def forbid(self, cell: cython.int, colour: cython.int) -> None:
        self.rule_out(checked(cell, self.geometry.cells), checked(colour, self.solver.colours))

    def has_stale(self) -> bool:
        word: cython.int
        any_stale: Word = 0
        for word in range(len(self.stale)):
            any_stale |= self.stale[word]
        return any_stale != 0

    def take_stale(self, axis: cython.int) -> list[int]:
        checked(axis, self.geometry.axes)
        line: cython.int
        found = []
        for line in range(self.geometry.first_line[axis], self.geometry.first_line[axis + 1]):
            if self.stale[line // BITS] & bit(line):
                self.stale[line // BITS] ^= bit(line)
                found.append(line)
        return found

    def sweep(self, axis: cython.int) -> bool:
        checked(axis, self.geometry.axes)
        changed: cython.bint = False
        outcome: cython.int = UNCHANGED
        line: cython.int = 0
        with cython.nogil:
            for line in range(self.geometry.first_line[axis], self.geometry.first_line[axis + 1]):
                if self.stale[line // BITS] & bit(line):
                    self.stale[line // BITS] ^= bit(line)
                    outcome = self.settle_line(line)
                    if outcome == IMPOSSIBLE:
                        break
                    changed |= outcome == CHANGED
        if outcome == IMPOSSIBLE:
            raise ContradictionError(line)
        return changed

    def settle(self, lines: Sequence[int]) -> list[int]:
        if not lines:
            return []
        queue: Ints = array("i", [checked(line, self.geometry.lines) for line in lines])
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
        size: cython.int = self.geometry.size[line]
        first_word: cython.int = self.geometry.first_word[line]
        if not self.solver.solve(line, size, self.possible, first_word):
            return IMPOSSIBLE
        words: cython.int = words_for(size)
        outcome: cython.int = UNCHANGED
        colour: cython.int
        word: cython.int
        for colour in range(self.solver.colours):
            for word in range(words):
                at: cython.int = colour * words + word
                lost: Word = self.possible[first_word + at] & ~self.solver.narrowed[at]
                self.possible[first_word + at] ^= lost
                while lost:
                    self.clear_crossings(line, word * BITS + lowest_bit(lost), colour)
                    lost &= lost - 1
                    outcome = CHANGED
        return outcome

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def clear_crossings(
        self, line: cython.int, position: cython.int, colour: cython.int
    ) -> cython.void:
        """Rule a colour out of the other lines through one of a line's cells. They become stale."""
        others: cython.int = self.geometry.axes - 1
        at: cython.int
        for at in range(line * others, (line + 1) * others):
            other: cython.int = (
                self.geometry.crossing[at] + position * self.geometry.crossing_step[at]
            )
            there: cython.int = self.geometry.crossing_position[at]
            self.possible[word_at(self, other, colour, there)] &= ~bit(there)
            make_stale(self, other)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rule_out(self, cell: cython.int, colour: cython.int) -> cython.void:
        row: cython.int = cell // self.geometry.size[0]
        x: cython.int = cell % self.geometry.size[0]
        self.possible[word_at(self, row, colour, x)] &= ~bit(x)
        make_stale(self, row)
        self.clear_crossings(row, x, colour)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def word_at(
    masks: CompiledMasks, line: cython.int, colour: cython.int, position: cython.int
) -> cython.int:
    words: cython.int = words_for(masks.geometry.size[line])
    return masks.geometry.first_word[line] + colour * words + position // BITS


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def make_stale(masks: CompiledMasks, line: cython.int) -> cython.void:
    masks.stale[line // BITS] |= bit(line)


@cython.cfunc
def allow_everything(masks: CompiledMasks) -> cython.void:
    line: cython.int
    colour: cython.int
    word: cython.int
    for line in range(masks.geometry.lines):
        size: cython.int = masks.geometry.size[line]
        for colour in range(masks.solver.colours):
            for word in range(size // BITS):
                masks.possible[word_at(masks, line, colour, word * BITS)] = ~cython.cast(Word, 0)
            masks.possible[word_at(masks, line, colour, size)] = bit(size) - 1


@cython.cfunc
def allow_marks(masks: CompiledMasks, cells: Bytes) -> cython.void:
    geometry: Geometry = masks.geometry
    line: cython.int
    position: cython.int
    colour: cython.int
    with cython.nogil:
        for line in range(geometry.lines):
            for position in range(geometry.size[line]):
                mark: cython.int = cells[geometry.first_cell[line] + position * geometry.step[line]]
                for colour in range(masks.solver.colours):
                    if mark in (UNDECIDED, colour):
                        masks.possible[word_at(masks, line, colour, position)] |= bit(position)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def paint(cells: Bytes, first: cython.int, positions: Word, colour: cython.int) -> cython.void:
    while positions:
        cells[first + lowest_bit(positions)] = colour
        positions &= positions - 1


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
