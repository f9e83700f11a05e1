# This file declares the classes in masks.py, so that other modules can use them without Python
# calls.

cimport cython

from satgram.kernel.arrays cimport Bytes, Ints, Words
from satgram.kernel.line cimport LineSolver


@cython.final
cdef class LineTable:
    cdef bint is_box
    cdef int axes, lines, cells, width, longest
    cdef Ints first_line, size, first_cell, step, first_word, first_place, cell_by_place
    cdef Ints crossing, crossing_step, crossing_position


cdef inline int cell_at(LineTable table, int line, int position) noexcept nogil:
    """Return the cell at a position of a line."""
    if table.is_box:
        return table.first_cell[line] + position * table.step[line]
    return table.cell_by_place[table.first_place[line] + position]


cdef inline (int, int) crossing_at(
    LineTable table, int line, int position, int other
) noexcept nogil:
    """Return the line that crosses a line at a position, and the position at which it is crossed.

    `other` counts from 0 through the axes other than the line's own.
    """
    cdef int at
    if table.is_box:
        at = line * (table.axes - 1) + other
        return table.crossing[at] + position * table.crossing_step[at], table.crossing_position[at]
    at = (table.first_place[line] + position) * (table.axes - 1) + other
    return table.crossing[at], table.crossing_position[at]


@cython.final
cdef class CompiledMasks:
    cdef LineTable table
    cdef LineSolver solver
    cdef Bytes hidden
    cdef Words possible, stale

    cdef int settle_line(self, int line) noexcept nogil
    cdef void rule_out(self, int cell, int colour) noexcept nogil
