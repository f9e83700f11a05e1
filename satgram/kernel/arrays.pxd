# This file names the types of the arrays that the kernel works on. They are memory views and not
# pointers, so that a build for the tests can check every index.

ctypedef unsigned long long Word

ctypedef unsigned char[::1] Bytes
ctypedef short[::1] Shorts
ctypedef int[::1] Ints
ctypedef Word[::1] Words
ctypedef float[::1] Floats
ctypedef double[::1] Doubles

cdef enum:
    BITS = 64  # A word has this many bits.
    UNDECIDED = 255  # This must equal UNDECIDED in model/picture.py.
