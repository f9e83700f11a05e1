# Unlike the C library's, these can be vectorised, and give the same bits on every system.
# A bare number would be a double.

cdef union FloatBits:
    float value
    int bits


cdef inline float quick_exp(float x) noexcept nogil:
    """From -16 to 16, to four digits: the series at x / 32, squared five times."""
    cdef float one = 1, small = x * <float>0.03125, total = 1
    cdef int term
    for term in range(6, 0, -1):
        total = one + total * small * (one / term)
    for term in range(5):
        total *= total
    return total


cdef inline float quick_log(float x) noexcept nogil:
    """To four decimals: the binary exponent, and the series of 2 atanh for what remains."""
    cdef float one = 1, two = 2, log_of_two = 0.69314718, two_thirds = 2 / 3.0, two_fifths = 0.4
    cdef int root_of_half = 0x3F3504F3, mantissa_bits = 23
    cdef FloatBits rest
    rest.value = x
    cdef int exponent = (rest.bits - root_of_half) >> mantissa_bits
    rest.bits -= exponent * (1 << mantissa_bits)
    cdef float z = (rest.value - one) / (rest.value + one)
    return exponent * log_of_two + z * (two + z * z * (two_thirds + z * z * two_fifths))
