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


cdef inline Word rightward(Word seeds, Word passable) noexcept nogil:
    """Return the seed bits, and each position that is reached from one over passable cells.

    The steps go to the right, towards the higher bits. Adding a seed to the passable cells sends a
    carry through them, and the exclusive or picks out the bits that the carry flipped.
    """
    return seeds | (((seeds & passable) + passable) ^ passable)


cdef inline Word leftward(Word seeds, Word passable) noexcept nogil:
    """Return the seed bits, and each position from which only passable cells lead right to a seed.

    No carry runs towards the lower bits, so the seeds leap left by 1, 2, 4, 8, 16 and 32 cells.
    After each leap, `passable` keeps the positions from which a leap twice as long is clear.
    """
    cdef int doubling
    for doubling in range(6):
        seeds |= (seeds >> (1 << doubling)) & passable
        passable &= passable >> (1 << doubling)
    return seeds


cdef inline Word run_starts(Word word, int length) noexcept nogil:
    """Return the bits of a word at which a run of at least `length` set bits begins.

    Each step doubles the length of run that a remaining bit vouches for, and the last adds the
    rest.
    """
    cdef int width = 1
    while 2 * width < length:
        word &= word >> width
        width *= 2
    return word & (word >> (length - width))


cdef inline Word runs_from(Word word, int length) noexcept nogil:
    """Return a word in which each set bit has grown into a run of `length` bits, to its right."""
    cdef int width = 1
    while 2 * width < length:
        word |= word << width
        width *= 2
    return word | (word << (length - width))


# The first two functions return the position of a set bit, so the word must not be 0.
cdef extern from "processor.h" nogil:
    int lowest_bit(Word word)
    int highest_bit(Word word)
    int has_avx2()
