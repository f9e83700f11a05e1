# This file approximates exp and log. Unlike the C library's functions, these can be vectorised, and
# they give the same bits on every system. Constants are declared as floats, because a bare number
# would be a double.

cdef union FloatBits:
    float value
    int bits


cdef inline float quick_exp(float x) noexcept nogil:
    """Return e to the power of x, to four digits, for an x from -16 to 16.

    The Taylor series is summed at x / 32, and the sum is then squared five times.
    """
    cdef float one = 1, small = x * <float>0.03125, total = 1
    cdef int term
    for term in range(6, 0, -1):
        total = one + total * small * (one / term)
    for term in range(5):
        total *= total
    return total


cdef inline float quick_log(float x) noexcept nogil:
    """Return the natural logarithm of a positive number, to four decimals."""
    cdef float one = 1, two = 2, log_of_two = 0.69314718, two_thirds = 2 / 3.0, two_fifths = 0.4
    cdef int root_of_half = 0x3F3504F3, mantissa_bits = 23
    cdef FloatBits rest
    rest.value = x
    # Split x into a power of two and a rest near 1, by taking the exponent out of its bits.
    cdef int exponent = (rest.bits - root_of_half) >> mantissa_bits
    rest.bits -= exponent * (1 << mantissa_bits)
    # The logarithm of the rest is 2 atanh(z), for which three terms of the series are enough.
    cdef float z = (rest.value - one) / (rest.value + one)
    return exponent * log_of_two + z * (two + z * z * (two_thirds + z * z * two_fifths))
