# This file defines the operations on a mask of several words, so that modules can inline them. Such
# a mask lies in a larger array, lowest word first, and is named by the index of its first word.

from satgram.kernel.arrays cimport BITS, Word, Words
from satgram.kernel.bits cimport highest_bit, leftward, lowest_bit, rightward


cdef inline Word bits_from(Words store, int mask, int words, int position) noexcept nogil:
    """Return the 64 bits of a mask that begin at a position. Bits outside the mask are 0."""
    cdef int word = position >> 6  # Unlike C's division, this rounds down below 0 too.
    cdef int shift = position & (BITS - 1)
    cdef Word found = 0
    if 0 <= word < words:
        found = store[mask + word] >> shift
    if shift and 0 <= word + 1 < words:
        found |= store[mask + word + 1] << (BITS - shift)
    return found


cdef inline int lowest_position(Words store, int mask) noexcept nogil:
    """Return the position of the lowest set bit in a mask, which must not be empty."""
    cdef int word = 0
    while not store[mask + word]:
        word += 1
    return word * BITS + lowest_bit(store[mask + word])


cdef inline int highest_position(Words store, int mask, int words) noexcept nogil:
    """Return the position of the highest set bit in a mask, which must not be empty."""
    cdef int word = words - 1
    while not store[mask + word]:
        word -= 1
    return word * BITS + highest_bit(store[mask + word])


cdef inline void spread_right(
    Words store, int mask, Words cells, int passable, int words
) noexcept nogil:
    """Extend each set bit of a mask to the right, over the mask `passable` in the array `cells`."""
    cdef int word
    cdef Word reached
    cdef Word carry = 0  # This takes a run that reaches the end of one word into the next.
    for word in range(words):
        reached = rightward(store[mask + word] | carry, cells[passable + word])
        store[mask + word] = reached
        carry = (reached & cells[passable + word]) >> (BITS - 1)


cdef inline void spread_left(
    Words store, int mask, Words cells, int passable, int words
) noexcept nogil:
    """Extend each set bit of a mask to the left, over the mask `passable` in the array `cells`."""
    cdef int word
    cdef Word seeds
    cdef Word carry = 0  # This takes a run that reaches the start of one word into the one before.
    for word in range(words - 1, -1, -1):
        seeds = store[mask + word] | ((carry << (BITS - 1)) & cells[passable + word])
        store[mask + word] = leftward(seeds, cells[passable + word])
        carry = store[mask + word] & 1


cdef inline void keep_runs(Words store, int mask, int words, int length) noexcept nogil:
    """Clear all the bits of a mask except those that begin a run of `length` set bits."""
    cdef int word, shift, width = 1
    while width < length:
        shift = min(width, length - width)
        for word in range(words):
            store[mask + word] &= bits_from(store, mask, words, word * BITS + shift)
        width += shift


cdef inline void grow_runs(Words store, int mask, int words, int length) noexcept nogil:
    """Turn each set bit of a mask into a run of `length` bits, to its right."""
    cdef int word, shift, width = 1
    while width < length:
        shift = min(width, length - width)
        for word in range(words - 1, -1, -1):
            store[mask + word] |= bits_from(store, mask, words, word * BITS - shift)
        width += shift
