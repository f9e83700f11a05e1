# This file declares the class in line.py, so that other modules can use it without Python calls.

cimport cython

from satgram.kernel.arrays cimport Ints, Word, Words


@cython.final
cdef class LineSolver:
    cdef int colours
    cdef Ints first_block, length, ink, gap
    cdef Words narrowed, starts, reach, blanks, back, covered

    cdef bint solve(self, int line, int size, Words possible, int first_word) noexcept nogil
