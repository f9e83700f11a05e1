# The two numbers of a `Block`. Indexing a named tuple the usual way is several times slower.

from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.tuple cimport PyTuple_GetItem


cdef inline int number_at(object block, int index) except? -1:
    """One that is far too large for any puzzle becomes one that is too large, but fits."""
    cdef int overflow, limit = 1 << 30
    cdef long number = PyLong_AsLongAndOverflow(<object>PyTuple_GetItem(block, index), &overflow)
    return overflow * limit if overflow else max(-limit, min(number, limit))


cdef inline int length_of(object block) except? -1:
    return number_at(block, 0)


cdef inline int ink_of(object block) except? -1:
    return number_at(block, 1)
