# The fields of the class in blocks.py, declared here so that other modules reach them directly.

from satgram.kernel.arrays cimport Bytes, Ints


cdef class Blocks:
    cdef readonly int cells, inks, lines, rows, count, longest_line, most_entries
    cdef Ints first_cell, step, size, first_block
    cdef Ints length, ink, taken, earliest, latest, first_entry
    cdef Bytes allowed, feasible
