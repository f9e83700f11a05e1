# Applying a line's clue changes nothing, rules out some colours, or shows that no placement fits.

cdef enum:
    UNCHANGED, CHANGED, IMPOSSIBLE
