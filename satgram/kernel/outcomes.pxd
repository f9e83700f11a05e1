# What settling a line can lead to.

cdef enum:
    UNCHANGED, CHANGED, IMPOSSIBLE
