# This file defines the operations on one 64-bit word, so that every module can inline them.

from satgram.kernel.arrays cimport BITS, Word


cdef inline int words_for(int size) noexcept nogil:
    """Return how many words the mask of a line of `size` cells takes, with two spare bits."""
    return (size + 1) // BITS + 1


cdef inline Word bit(int position) noexcept nogil:
    """Return a word in which only the bit for this position is set, counting modulo 64."""
    return <Word>1 << (position & (BITS - 1))


cdef inline int count_bits(Word word) noexcept nogil:
    """Return how many bits of a word are set."""
    cdef Word ones = 0x0101010101010101
    # Count the set bits within each pair of bits, then within each four, then within each byte.
    word -= (word >> 1) & (ones * 0x55)
    word = (word & (ones * 0x33)) + ((word >> 2) & (ones * 0x33))
    word = (word + (word >> 4)) & (ones * 0x0F)
    # One product then adds up all eight bytes in the highest byte.
    return (word * ones) >> 56


# The first two functions return the position of a set bit, so the word must not be 0.
cdef extern from "processor.h" nogil:
    int lowest_bit(Word word)
    int highest_bit(Word word)
    int has_avx2()
