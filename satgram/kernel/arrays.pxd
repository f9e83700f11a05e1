# Names for the arrays that the kernel works on. A build can check every index into them.

ctypedef unsigned long long Word

ctypedef unsigned char[::1] Bytes
ctypedef short[::1] Shorts
ctypedef int[::1] Ints
ctypedef Word[::1] Words
ctypedef float[::1] Floats
ctypedef double[::1] Doubles

cdef enum:
    BITS = 64  # of a word
    UNDECIDED = 255  # as in model/picture.py
