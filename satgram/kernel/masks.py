"""This module holds a grid's possible colours in machine words, and applies line logic to them.

It is the compiled twin of `logic/masks.py`.
"""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from math import prod
from typing import Any

import cython
from cython.cimports.satgram.kernel.arrays import BITS, UNDECIDED, Bytes, Ints, Word, Words
from cython.cimports.satgram.kernel.bits import bit, count_bits, lowest_bit, words_for
from cython.cimports.satgram.kernel.line import JOINS, LineSolver
from cython.cimports.satgram.kernel.masks import cell_at, crossing_at
from cython.cimports.satgram.kernel.outcomes import CHANGED, IMPOSSIBLE, UNCHANGED

from satgram.model.clue import BLANK, Clue
from satgram.model.clue_kind import ClueKind
from satgram.model.deadline import Deadline
from satgram.model.errors import ContradictionError
from satgram.model.picture import Shape
from satgram.model.shapes import geometry_of

LINES_A_CHECK = cython.declare(cython.int, 100)  # A sweep checks its deadline this often.


@cython.final
@cython.cclass
class LineTable:
    """A LineTable says where each line's cells and masks lie, and which lines cross it.

    It depends only on the shape and the number of colours. Read the cells and the crossings through
    `cell_at` and `crossing_at` in `masks.pxd`. These arrays serve every geometry:

    By axis:  first_line, with one more item for the end
    By line:  size, first_cell, first_word (of its masks)

    In a box, a line's cells are `step` apart. For each line and other axis, `crossing` is that
    axis's line through this line's first cell, and adding `crossing_step` gives the one through its
    next cell. The shared cell lies at `crossing_position` in each of them.

    Any other geometry lists everything, which takes far more memory. A *place* is one position of
    one line, and a line's places begin at `first_place`. `cell_by_place` has an item for each
    place, and `crossing` and `crossing_position` have one for each place and other axis.
    """

    def __init__(self, shape: Shape, colours: cython.int) -> None:
        geometry = geometry_of(shape)
        self.is_box, self.width, self.cells = geometry.is_box, shape[0], prod(shape)
        self.first_line = array("i", geometry.first_lines)
        self.axes, self.lines = (
            len(geometry.line_counts),
            geometry.first_lines[len(geometry.line_counts)],
        )
        zeros = array("i", [0]) * (self.lines + 1)
        self.size, self.first_cell, self.step = zeros[:], zeros[:], zeros[:]
        self.first_word, self.first_place = zeros[:], zeros[:]
        self.cell_by_place = self.crossing = self.crossing_step = self.crossing_position = zeros[:0]
        if self.is_box:
            lay_out_box(self, shape)
        else:
            lay_out_listed_lines(self, [cells for axis in geometry.line_cells for cells in axis])
        self.longest = 0
        line: cython.int
        for line in range(self.lines):
            self.first_word[line + 1] = self.first_word[line] + colours * words_for(self.size[line])
            self.longest = max(self.longest, self.size[line])


@cython.cfunc
def lay_out_box(table: LineTable, shape: Shape) -> cython.void:
    """Fill a table with the lines of a box, and with the steps between their crossings."""
    axis: cython.int
    line: cython.int
    step: cython.int = 1
    for axis in range(table.axes):
        size: cython.int = shape[axis]
        for line in range(table.first_line[axis], table.first_line[axis + 1]):
            number: cython.int = line - table.first_line[axis]
            table.size[line], table.step[line] = size, step
            table.first_cell[line] = number // step * step * size + number % step
        step *= size

    zeros = array("i", [0]) * (table.lines * (table.axes - 1))
    table.crossing, table.crossing_step, table.crossing_position = zeros[:], zeros[:], zeros
    at: cython.int = 0
    for line in range(table.lines):
        cell: cython.int = table.first_cell[line]
        for axis in range(table.axes):
            if not table.first_line[axis] <= line < table.first_line[axis + 1]:
                other: cython.int = line_through(table, axis, cell)
                table.crossing[at] = other
                table.crossing_step[at] = line_through(table, axis, cell + table.step[line]) - other
                table.crossing_position[at] = (cell - table.first_cell[other]) // table.step[other]
                at += 1


@cython.cfunc
def lay_out_listed_lines(table: LineTable, lines: list[Any]) -> cython.void:
    """Fill a table with lines whose cells are listed, and with every one of their crossings."""
    table.cell_by_place = array("i", chain.from_iterable(lines))
    line_by_cell: Ints = array("i", [0]) * (table.axes * table.cells)
    position_by_cell: Ints = array("i", [0]) * (table.axes * table.cells)
    axis: cython.int
    line: cython.int
    position: cython.int
    at: cython.int
    for axis in range(table.axes):
        for line in range(table.first_line[axis], table.first_line[axis + 1]):
            table.size[line], table.first_cell[line] = len(lines[line]), lines[line][0]
            table.first_place[line + 1] = table.first_place[line] + table.size[line]
            for position in range(table.size[line]):
                at = axis * table.cells + cell_at(table, line, position)
                line_by_cell[at], position_by_cell[at] = line, position

    zeros = array("i", [0]) * (table.first_place[table.lines] * (table.axes - 1))
    table.crossing, table.crossing_position = zeros[:], zeros
    crossing: cython.int = 0
    for line in range(table.lines):
        for position in range(table.size[line]):
            for axis in range(table.axes):
                at = axis * table.cells + cell_at(table, line, position)
                if line_by_cell[at] != line:
                    table.crossing[crossing] = line_by_cell[at]
                    table.crossing_position[crossing] = position_by_cell[at]
                    crossing += 1


@cython.cfunc
def line_through(table: LineTable, axis: cython.int, cell: cython.int) -> cython.int:
    """Return the index of the line that runs through a cell of a box along an axis."""
    first: cython.int = table.first_line[axis]
    step: cython.int = table.step[first]
    return first + cell // (step * table.size[first]) * step + cell % step


_shared_table = lru_cache(maxsize=16)(LineTable)


@cython.final
@cython.cclass
class CompiledMasks:
    """A CompiledMasks object holds, for each line and colour, the cells that may take the colour.

    It has the methods of `logic.masks.Masks`, which are described there. `possible` holds the
    masks, line after line and colour after colour. `stale` has a set bit for each line whose cells
    or clue have changed since it was last settled.
    """

    def __init__(
        self,
        shape: Shape,
        colours: int,
        clues: Sequence[Clue | None],
        marks: bytes | None,
        kind: ClueKind,
    ) -> None:
        self.table = _shared_table(shape, colours)
        if len(clues) != self.table.lines:
            raise ValueError("each line needs a clue")
        self.hidden = bytearray([clue is None for clue in clues])
        self.solver = LineSolver(clues, kind.kind, colours, self.table.longest)
        self.reset(marks)

    def reset(self, marks: bytes | None) -> None:
        table: LineTable = self.table
        self.stale = array("Q", [0]) * (table.lines // BITS + 1)
        self.possible = array("Q", [0]) * table.first_word[table.lines]
        line: cython.int
        for line in range(table.lines):
            make_stale(self, line)
        if not marks:
            allow_everything(self)
        elif len(marks) == table.cells:
            allow_marks(self, bytearray(marks))
        else:
            raise ValueError("each cell needs a mark")

    def copy(self) -> Any:
        twin: CompiledMasks = CompiledMasks.__new__(CompiledMasks)
        twin.table, twin.solver = self.table, self.solver
        twin.hidden = self.hidden
        twin.stale = self.stale.base[:]  # type: ignore[attr-defined]
        twin.possible = self.possible.base[:]  # type: ignore[attr-defined]
        return twin

    def reclue(self, changes: Mapping[int, Clue | None]) -> None:
        self.solver, self.hidden = self.solver.with_clues(changes), bytearray(self.hidden)
        line: cython.int
        for line, clue in changes.items():
            make_stale(self, line)
            self.hidden[line] = clue is None

    def remember_lines(self) -> None:
        """Keep no cache of solved lines, since solving a line here is quicker than a look-up."""

    def of_line(self, line: cython.int) -> list[int]:
        words: cython.int = words_for(self.table.size[checked(line, self.table.lines)])
        return [
            integer(self.possible, word_at(self, line, colour, 0), words)
            for colour in range(self.solver.colours)
        ]

    def starts(self, line: cython.int) -> list[int]:
        solver: LineSolver = self.solver
        size: cython.int = self.table.size[checked(line, self.table.lines)]
        if self.hidden[line] or solver.groups[line]:
            return []
        first: cython.int = solver.first_segment[line]
        end: cython.int = solver.first_segment[line + 1]
        fits: cython.bint = solver.solve(line, size, self.possible, self.table.first_word[line])
        # A pattern also has a blank segment at the line's start, and one after each block.
        is_pattern: cython.bint = solver.kind is not None
        found = [int(fits)] if is_pattern else []
        words: cython.int = words_for(size)
        segment: cython.int
        for segment in range(first, end):
            mask: cython.int = (segment - first) * words
            found.append(integer(solver.starts, mask, words) if fits else 0)
            if is_pattern and not (segment + 1 < end and solver.form[segment + 1] & JOINS):
                found.append(integer(solver.ends, mask, words) if fits else 0)
        return found

    def spare_starts(self, lines: Sequence[int]) -> int:
        solver: LineSolver = self.solver
        total: cython.longlong = 0
        line: cython.int
        word: cython.int
        for line in lines:
            size: cython.int = self.table.size[checked(line, self.table.lines)]
            blocks: cython.int = solver.first_segment[line + 1] - solver.first_segment[line]
            if solver.solve(line, size, self.possible, self.table.first_word[line]):
                for word in range(blocks * words_for(size)):
                    total += count_bits(solver.starts[word])
                total -= blocks
        return total

    def allows(self, colour: cython.int) -> bytes:
        checked(colour, self.solver.colours)
        result = bytearray([colour == BLANK]) * self.table.cells  # A cell in no line is blank.
        flags: Bytes = result
        row: cython.int
        x: cython.int
        for row in range(self.table.first_line[1]):
            first_word: cython.int = word_at(self, row, colour, 0)
            first: cython.int = self.table.first_cell[row]
            for x in range(self.table.size[row]):
                flags[first + x] = self.possible[first_word + x // BITS] & bit(x) != 0
        return bytes(result)

    def cells(self) -> bytes:
        result = bytearray(self.table.cells)
        cells: Bytes = result
        row: cython.int
        word: cython.int
        colour: cython.int
        for row in range(self.table.first_line[1]):
            for word in range(words_for(self.table.size[row])):
                first: cython.int = self.table.first_cell[row] + word * BITS
                earlier: Word = self.possible[word_at(self, row, 0, word * BITS)]
                for colour in range(1, self.solver.colours):
                    allowed: Word = self.possible[word_at(self, row, colour, word * BITS)]
                    # A cell gets the first colour that it allows, unless it allows another too.
                    paint(cells, first, allowed & ~earlier, colour)
                    paint(cells, first, allowed & earlier, UNDECIDED)
                    earlier |= allowed
        return bytes(result)

    def choices(self) -> int:
        rows: cython.int = self.table.first_line[1]
        total: cython.int = 0
        word: cython.int
        for word in range(self.table.first_word[rows]):
            total += count_bits(self.possible[word])
        if not self.table.is_box:  # A cell in no line has one colour.
            total += self.table.cells - self.table.first_place[rows]
        return total

    def forbid(self, cell: cython.int, colour: cython.int) -> None:
        row: cython.int = checked(cell, self.table.cells) // self.table.width
        checked(cell - self.table.first_cell[row], self.table.size[row])
        self.rule_out(cell, checked(colour, self.solver.colours))

    def has_stale(self) -> bool:
        word: cython.int
        any_stale: Word = 0
        for word in range(len(self.stale)):
            any_stale |= self.stale[word]
        return any_stale != 0

    def take_stale(self, axis: cython.int) -> list[int]:
        checked(axis, self.table.axes)
        line: cython.int
        found = []
        end: cython.int = self.table.first_line[axis + 1]
        line = take_next_stale(self, self.table.first_line[axis], end)
        while line < end:
            found.append(line)
            line = take_next_stale(self, line + 1, end)
        return found

    def sweep(self, axis: cython.int, deadline: Deadline) -> bool:
        end: cython.int = self.table.first_line[checked(axis, self.table.axes) + 1]
        changed: cython.bint = False
        settled: cython.int = 0
        deadline.check()
        line: cython.int = take_next_stale(self, self.table.first_line[axis], end)
        while line < end:
            outcome: cython.int = self.settle_line(line)
            if outcome == IMPOSSIBLE:
                raise ContradictionError(line)
            changed |= outcome == CHANGED
            settled += 1
            if settled % LINES_A_CHECK == 0:
                deadline.check()
            line = take_next_stale(self, line + 1, end)
        return changed

    def settle(self, lines: Sequence[int]) -> list[int]:
        if not lines:
            return []
        queue: Ints = array("i", [checked(line, self.table.lines) for line in lines])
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
        """Apply one line's clue, and pass each colour that it rules out on to the crossing lines.

        Return UNCHANGED, CHANGED, or IMPOSSIBLE if no placement fits.
        """
        if self.hidden[line]:
            return UNCHANGED
        size: cython.int = self.table.size[line]
        first_word: cython.int = self.table.first_word[line]
        if not self.solver.solve(line, size, self.possible, first_word):
            return IMPOSSIBLE
        words: cython.int = words_for(size)
        outcome: cython.int = UNCHANGED
        colour: cython.int
        word: cython.int
        for word in range(words):
            changed: Word = 0
            for colour in range(self.solver.colours):
                at: cython.int = colour * words + word
                lost: Word = self.possible[first_word + at] & ~self.solver.narrowed[at]
                if lost:
                    self.possible[first_word + at] ^= lost
                    clear_crossings(self, line, word * BITS, lost, colour)
                    changed |= lost
            if changed:
                make_crossings_stale(self, line, word * BITS, changed)
                outcome = CHANGED
        return outcome

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rule_out(self, cell: cython.int, colour: cython.int) -> cython.void:
        """Rule a colour out of a cell in all the lines through it, and make those lines stale."""
        row: cython.int = cell // self.table.width
        x: cython.int = cell - self.table.first_cell[row]
        self.possible[word_at(self, row, colour, x)] &= ~bit(x)
        make_stale(self, row)
        clear_crossings(self, row, x, 1, colour)
        make_crossings_stale(self, row, x, 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def clear_crossings(
    masks: CompiledMasks, line: cython.int, first: cython.int, cells: Word, colour: cython.int
) -> cython.void:
    """Rule a colour out of some cells of a line in the lines that cross it there.

    Bit 0 of `cells` stands for the position `first`.
    """
    axis: cython.int
    other: cython.int
    there: cython.int
    for axis in range(masks.table.axes - 1):
        left: Word = cells
        if masks.table.is_box:  # The words to change are evenly spaced, which is much quicker.
            other, there = crossing_at(masks.table, line, first, axis)
            word: cython.int = word_at(masks, other, colour, there)
            stride: cython.int = masks.table.first_word[other + 1] - masks.table.first_word[other]
            stride *= masks.table.crossing_step[line * (masks.table.axes - 1) + axis]
            while left:
                masks.possible[word + stride * lowest_bit(left)] &= ~bit(there)
                left &= left - 1  # This clears the lowest set bit.
        while left:
            other, there = crossing_at(masks.table, line, first + lowest_bit(left), axis)
            masks.possible[word_at(masks, other, colour, there)] &= ~bit(there)
            left &= left - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def make_crossings_stale(
    masks: CompiledMasks, line: cython.int, first: cython.int, cells: Word
) -> cython.void:
    """Make stale the lines that cross a line in some cells, whose bit 0 is the position `first`."""
    others: cython.int = masks.table.axes - 1
    axis: cython.int
    for axis in range(others):
        if masks.table.is_box and masks.table.crossing_step[line * others + axis] == 1:
            # The crossing lines follow each other, so their bits are those of the cells.
            other: cython.int = crossing_at(masks.table, line, first, axis)[0]
            masks.stale[other // BITS] |= cells << (other % BITS)
            beyond: Word = (cells >> 1) >> (BITS - 1 - other % BITS)
            if beyond:
                masks.stale[other // BITS + 1] |= beyond
            continue
        left: Word = cells
        while left:
            make_stale(masks, crossing_at(masks.table, line, first + lowest_bit(left), axis)[0])
            left &= left - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def word_at(
    masks: CompiledMasks, line: cython.int, colour: cython.int, position: cython.int
) -> cython.int:
    """Return the index of the word that says whether a cell of a line may take a colour."""
    words: cython.int = words_for(masks.table.size[line])
    return masks.table.first_word[line] + colour * words + position // BITS


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def make_stale(masks: CompiledMasks, line: cython.int) -> cython.void:
    masks.stale[line // BITS] |= bit(line)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_next_stale(masks: CompiledMasks, line: cython.int, end: cython.int) -> cython.int:
    """Return the first stale line from `line` on, which is then no longer stale, or else `end`."""
    while line < end:
        ahead: Word = masks.stale[line // BITS] >> (line % BITS)
        if not ahead:
            line += BITS - line % BITS
        elif line + lowest_bit(ahead) < end:
            line += lowest_bit(ahead)
            masks.stale[line // BITS] ^= bit(line)
            return line
        else:
            break
    return end


@cython.cfunc
def allow_everything(masks: CompiledMasks) -> cython.void:
    """Fill a grid's empty masks so that every cell may take every colour."""
    line: cython.int
    colour: cython.int
    word: cython.int
    for line in range(masks.table.lines):
        size: cython.int = masks.table.size[line]
        for colour in range(masks.solver.colours):
            for word in range(size // BITS):
                masks.possible[word_at(masks, line, colour, word * BITS)] = ~cython.cast(Word, 0)
            # In the last word, only the bits below the line's end are set.
            masks.possible[word_at(masks, line, colour, size)] = bit(size) - 1


@cython.cfunc
def allow_marks(masks: CompiledMasks, cells: Bytes) -> cython.void:
    """Fill a grid's empty masks: a marked cell allows only its mark, and an open one any colour."""
    table: LineTable = masks.table
    line: cython.int
    position: cython.int
    colour: cython.int
    with cython.nogil:
        for line in range(table.lines):
            for position in range(table.size[line]):
                mark: cython.int = cells[cell_at(table, line, position)]
                for colour in range(masks.solver.colours):
                    if mark in (UNDECIDED, colour):
                        masks.possible[word_at(masks, line, colour, position)] |= bit(position)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def paint(cells: Bytes, first: cython.int, positions: Word, colour: cython.int) -> cython.void:
    """Write a colour into each cell whose bit is set in `positions`. Bit 0 is the cell `first`."""
    while positions:
        cells[first + lowest_bit(positions)] = colour
        positions &= positions - 1  # This clears the lowest set bit.


@cython.cfunc
def checked(index: cython.int, count: cython.int) -> cython.int:
    """Return an index unchanged, or raise IndexError unless it lies from 0 to `count` - 1."""
    if not 0 <= index < count:
        raise IndexError(index)
    return index


@cython.cfunc
def integer(store: Words, mask: cython.int, words: cython.int) -> Any:
    """Return a mask of several words as one Python integer."""
    word: cython.int
    value: Any = store[mask + words - 1]
    for word in range(words - 2, -1, -1):
        value = (value << BITS) | store[mask + word]
    return value
