# This file reads the length and the ink of a `Block` as C integers. Indexing a named tuple in the
# usual way is several times slower.

from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.tuple cimport PyTuple_GetItem


cdef inline int number_at(object block, int index) except? -1:
    """Return one of a block's two numbers as a C integer.

    A huge number is clamped to one that fits the type, and is still too large for any puzzle.
    """
    cdef int overflow, limit = 1 << 30
    cdef long number = PyLong_AsLongAndOverflow(<object>PyTuple_GetItem(block, index), &overflow)
    return overflow * limit if overflow else max(-limit, min(number, limit))


cdef inline int length_of(object block) except? -1:
    return number_at(block, 0)


cdef inline int ink_of(object block) except? -1:
    return number_at(block, 1)
