# Operations on one word. They are declared here so that every module can inline them.

from satgram.kernel.arrays cimport BITS, Word


cdef inline int words_for(int size) noexcept nogil:
    """A line's mask has room for two bits past its end."""
    return (size + 1) // BITS + 1


cdef inline Word bit(int position) noexcept nogil:
    """The position's bit within its word."""
    return <Word>1 << (position & (BITS - 1))


cdef inline int count_bits(Word word) noexcept nogil:
    """Sums of 2 bits, of 4 and of 8, and then one product adds the bytes up in the highest."""
    cdef Word ones = 0x0101010101010101
    word -= (word >> 1) & (ones * 0x55)
    word = (word & (ones * 0x33)) + ((word >> 2) & (ones * 0x33))
    word = (word + (word >> 4)) & (ones * 0x0F)
    return (word * ones) >> 56


cdef extern from "processor.h" nogil:
    int lowest_bit(Word word)
    int highest_bit(Word word)
    int has_avx2()
