# This file names the numbers that annealing.py stores for each piece. A piece is one block together
# with those of its shifts whose bits lie in the same 16-bit word.

cdef enum:
    # The piece covers the shifts from FIRST to LAST.
    FIRST
    LAST
    # At shift 0, the block begins and ends at these indices of the running sums.
    BEGIN
    END
    # In a block's first piece, UNSCORED is the first of its shifts that lies beyond those of the
    # previous block. In its other pieces it is -1.
    UNSCORED
    MOST  # The whole block has no shift greater than this one.
    FIELDS  # Each piece takes this many numbers.
