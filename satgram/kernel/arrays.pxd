# Names for the arrays that the kernel works on. A build can check every index into them.

ctypedef unsigned long long Word

ctypedef unsigned char[::1] Bytes
ctypedef int[::1] Ints
ctypedef long long[::1] Longs
ctypedef Word[::1] Words
ctypedef float[::1] Floats
ctypedef double[::1] Doubles

cdef enum:
    BITS = 64  # of a word
    UNDECIDED = 255  # as in model/picture.py
    PLACES = 2048  # a power of 2 that is more than any line has cells
