# This file declares the classes in masks.py, so that other modules can use them without Python
# calls.

cimport cython

from satgram.kernel.arrays cimport Bytes, Ints, Words
from satgram.kernel.line cimport LineSolver


@cython.final
cdef class LineTable:
    cdef int axes, lines, cells
    cdef Ints first_line, size, first_cell, step, first_word
    cdef Ints crossing, crossing_step, crossing_position


@cython.final
cdef class CompiledMasks:
    cdef LineTable table
    cdef LineSolver solver
    cdef list clues
    cdef Bytes hidden
    cdef Words possible, stale

    cdef int settle_line(self, int line) noexcept nogil
    cdef void clear_crossings(self, int line, int position, int colour) noexcept nogil
    cdef void rule_out(self, int cell, int colour) noexcept nogil
