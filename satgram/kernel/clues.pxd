# This file reads the fields of a `Block`, a `CappedBlock` or a `Tally` as C integers. Indexing a
# named tuple in the usual way is several times slower. It also fills a clue's tuple without a list
# between.

from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_GetItem, PyTuple_New, PyTuple_SET_ITEM


cdef inline int small_number(object value) except? -1:
    """Return a Python integer as a C integer.

    A huge number is clamped to one that fits the type, and is still too large for any puzzle.
    """
    cdef int overflow, limit = 1 << 30
    cdef long number = PyLong_AsLongAndOverflow(value, &overflow)
    return overflow * limit if overflow else max(-limit, min(number, limit))


cdef inline int number_at(object block, int index) except? -1:
    """Return one of a block's numbers as a C integer."""
    return small_number(<object>PyTuple_GetItem(block, index))


cdef inline tuple empty_tuple(Py_ssize_t size):
    """Return a tuple that Python must not see until `put_in_tuple` has filled each place once."""
    return PyTuple_New(size)


cdef inline void put_in_tuple(tuple places, Py_ssize_t index, object value) noexcept:
    Py_INCREF(value)
    PyTuple_SET_ITEM(places, index, value)


cdef inline int length_of(object block) except? -1:
    return number_at(block, 0)


cdef inline int ink_of(object block) except? -1:
    return number_at(block, 1)


cdef inline int groups_of(object tally) except? -1:
    return number_at(tally, 2)


cdef inline int start_cap_of(object block) except? -1:
    return number_at(block, 2)


cdef inline int end_cap_of(object block) except? -1:
    return number_at(block, 3)


cdef inline bint needs_a_gap(object block, object after) except? -1:
    """Say whether a blank must lie between two capped blocks, as `Glued.rule` does."""
    if end_cap_of(block) or start_cap_of(after):
        return False
    return ink_of(block) == ink_of(after) or not ink_of(block) or not ink_of(after)
