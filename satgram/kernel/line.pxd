# This file declares the class in line.py, so that other modules can use it without Python calls.

cimport cython

from satgram.kernel.arrays cimport Bytes, Ints, Word, Words

# These flags say how a segment differs from a plain block.
cdef enum:
    STRETCHES = 1  # The segment is a blot, which may be longer than its length.
    JOINS = 2  # The segment belongs to the same block as the one before, and so touches it.


@cython.final
cdef class LineSolver:
    cdef object kind
    cdef bint has_blots, has_caps, has_counts
    cdef int colours, side, segments, most_segments
    cdef Ints first_segment, length, ink, gap
    cdef Bytes form, groups
    cdef Words narrowed, starts, ends, reach, blanks, back, covered, tally_sets

    cdef bint solve(self, int line, int size, Words possible, int first_word) noexcept nogil
