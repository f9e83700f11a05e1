# A piece is one block with those of its shifts that share a word. annealing.py has these numbers
# for each.

cdef enum:
    FIRST  # shift
    LAST
    BEGIN  # where in the running sums the block begins, at shift 0
    END
    UNSCORED  # the first shift that the previous block lacks; -1 in all but a block's first piece
    MOST  # the block's last shift
    FIELDS
