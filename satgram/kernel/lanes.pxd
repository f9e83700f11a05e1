# This file declares the vector operations of lanes.h, each of which acts on sixteen 16-bit lanes.
#
# Sums wrap around unless they are clamped. A comparison gives all ones, which is -1, in each lane
# where it holds, and 0 elsewhere. `high_product` gives the product divided by 65536. `both`,
# `either`, `differing` and `without` are the bitwise and, or, exclusive or, and "and not".

from satgram.kernel.arrays cimport Shorts


cdef extern from "lanes.h" nogil:
    const char *INSTRUCTIONS
    enum: LANES
    ctypedef struct Lanes:
        pass

    Lanes add "lanes_add" (Lanes, Lanes)
    Lanes subtract "lanes_subtract" (Lanes, Lanes)
    Lanes add_clamped "lanes_add_clamped" (Lanes, Lanes)
    Lanes subtract_clamped "lanes_subtract_clamped" (Lanes, Lanes)
    Lanes high_product "lanes_high_product" (Lanes, Lanes)
    Lanes larger "lanes_larger" (Lanes, Lanes)
    Lanes is_greater "lanes_is_greater" (Lanes, Lanes)
    Lanes is_equal "lanes_is_equal" (Lanes, Lanes)
    Lanes both "lanes_both" (Lanes, Lanes)
    Lanes either "lanes_either" (Lanes, Lanes)
    Lanes differing "lanes_differing" (Lanes, Lanes)
    Lanes without "lanes_without" (Lanes, Lanes)
    Lanes shifted_up "lanes_shifted_up" (Lanes, int)
    Lanes shifted_down "lanes_shifted_down" (Lanes, int)
    Lanes in_all_lanes "lanes_all" (short)
    Lanes lanes_read(const short *)
    void lanes_write(short *, Lanes)


cdef inline Lanes load(Shorts store, Py_ssize_t index) noexcept nogil:
    return lanes_read(&store[index * LANES])


cdef inline void save(Shorts store, Py_ssize_t index, Lanes lanes) noexcept nogil:
    lanes_write(&store[index * LANES], lanes)


cdef inline Shorts aligned(Shorts store):
    """Return a view of an array that begins on a vector's boundary, and is one vector shorter.

    A vector that straddles two lines of the cache is slow to read and write.
    """
    cdef Py_ssize_t skipped = (-<size_t>&store[0]) % sizeof(Lanes) // sizeof(short)
    return store[skipped : skipped + len(store) - LANES]
