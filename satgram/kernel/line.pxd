# The class in line.py, declared here so that other modules reach it directly.

cimport cython

from satgram.kernel.arrays cimport Ints, Word, Words


@cython.final
cdef class LineSolver:
    cdef int colours
    cdef Ints first_block, length, ink, gap
    cdef Words narrowed, starts, reach, blanks, back, covered

    cdef bint solve(self, int line, int size, Words possible, int first_word) noexcept nogil
