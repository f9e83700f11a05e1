# This file declares the class in blocks.py, so that other modules can read its fields directly.

cimport cython

from satgram.kernel.arrays cimport Bytes, Ints


@cython.final
cdef class Blocks:
    cdef readonly int cells, inks, axes, lines, rows, count, longest_line, most_entries, entries
    cdef Ints first_cell, step, size, first_block
    cdef Ints length, ink, taken, earliest, latest, first_entry
    cdef Bytes allowed, feasible
