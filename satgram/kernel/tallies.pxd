# This file solves one line whose clue counts its cubes and their groups, so that line.py can inline
# it. It is the compiled twin of `logic/tallies.py`.
#
# After each cell, a state says whether that cell is a cube, and how many groups have begun. Each
# state has a set of several words, whose bit n says that there can be n cubes so far.

from satgram.kernel.arrays cimport BITS, Word, Words
from satgram.kernel.bits cimport bit, count_bits, words_for
from satgram.kernel.long_masks cimport bits_from, spread_right

cdef enum:
    SQUARED = 3  # This must equal SQUARED in model/counts.py. More groups than this count as this.
    STATES = 2 * (SQUARED + 1)


cdef inline int words_for_tally(int cubes, int size) noexcept nogil:
    """Return how many words `solve_tally` needs to work in."""
    return (size + 1) * STATES * words_for(cubes)


cdef inline int set_at(int cells_done, bint is_cube, int groups, int words) noexcept nogil:
    """Return the index of the first word of one state's set."""
    return (cells_done * STATES + is_cube * (SQUARED + 1) + groups) * words


cdef inline bint solve_tally(
    int cubes, int groups, int size, Words possible, int first_word, Words sets, Words narrowed
) noexcept nogil:
    """Say whether a line can hold so many cubes in so many groups, and narrow its two masks.

    The masks begin at `first_word` in `possible`, and the results are left in `narrowed`.
    """
    cdef int mask_words = words_for(size), words = words_for(cubes), at, word
    if groups == SQUARED and groups_so_far(possible, first_word, mask_words, narrowed) >= SQUARED:
        return solve_by_count_alone(cubes, size, possible, first_word, mask_words, narrowed)
    for word in range(STATES * words):
        sets[word] = word == 0
    for at in range(size):
        word = first_word + at // BITS
        step_forward(
            sets, at, groups, words,
            possible[word] & bit(at) != 0, possible[word + mask_words] & bit(at) != 0,
        )

    # After the last cell, only the clue's own numbers may remain.
    cdef int if_blank = set_at(size, False, groups, words) + cubes // BITS
    cdef int if_cube = set_at(size, True, groups, words) + cubes // BITS
    cdef Word ends_blank = sets[if_blank] & bit(cubes), ends_cube = sets[if_cube] & bit(cubes)
    for word in range(set_at(size, False, 0, words), set_at(size + 1, False, 0, words)):
        sets[word] = 0
    sets[if_blank], sets[if_cube] = ends_blank, ends_cube

    for word in range(2 * mask_words):
        narrowed[word] = 0
    for at in range(size - 1, -1, -1):
        if has_state(sets, at + 1, False, groups, words):
            narrowed[at // BITS] |= bit(at)
        if has_state(sets, at + 1, True, groups, words):
            narrowed[mask_words + at // BITS] |= bit(at)
        step_backward(sets, at, groups, words)
    return (ends_blank | ends_cube) != 0


cdef inline int groups_so_far(Words possible, int blank, int words, Words scratch) noexcept nogil:
    """Count the groups of a line that have a sure cube, and that sure blanks keep apart."""
    cdef int word, found = 0, cube = blank + words
    for word in range(words):
        scratch[word] = possible[cube + word] & ~possible[blank + word]
    # Each such group spreads to exactly one position that cannot hold a cube.
    spread_right(scratch, 0, possible, cube, words)
    for word in range(words):
        found += count_bits(scratch[word] & ~possible[cube + word])
    return found


cdef inline bint solve_by_count_alone(
    int cubes, int size, Words possible, int blank, int words, Words narrowed
) noexcept nogil:
    """Solve a line whose groups are sure to be right, as they soon are in a long squared one."""
    cdef int word, fewest = 0, most = 0, with_a_colour = 0, cube = blank + words
    for word in range(words):
        with_a_colour += count_bits(possible[cube + word] | possible[blank + word])
        fewest += count_bits(possible[cube + word] & ~possible[blank + word])
        most += count_bits(possible[cube + word])
    for word in range(words):
        narrowed[word], narrowed[words + word] = possible[blank + word], possible[cube + word]
        if cubes == fewest:
            narrowed[words + word] &= ~possible[blank + word]
        if cubes == most:
            narrowed[word] &= ~possible[cube + word]
    return fewest <= cubes <= most and with_a_colour == size


cdef inline void step_forward(
    Words sets, int at, int groups, int words, bint may_be_blank, bint may_be_cube
) noexcept nogil:
    """Find the states after the cell `at`, from those before it."""
    cdef int begun, word
    cdef Word blank, cube, before_a_cube, carry
    for begun in range(groups + 1):
        carry = 0
        for word in range(words):
            blank = sets[set_at(at, False, begun, words) + word]
            cube = before_a_cube = sets[set_at(at, True, begun, words) + word]
            # A cube after a blank begins a group.
            if begun:
                before_a_cube |= sets[set_at(at, False, begun - 1, words) + word]
            if begun == SQUARED:
                before_a_cube |= blank
            sets[set_at(at + 1, False, begun, words) + word] = blank | cube if may_be_blank else 0
            cube = (before_a_cube << 1) | carry
            sets[set_at(at + 1, True, begun, words) + word] = cube if may_be_cube else 0
            carry = before_a_cube >> (BITS - 1)


cdef inline void step_backward(Words sets, int at, int groups, int words) noexcept nogil:
    """Keep only the states before the cell `at` that lead to a remaining state after it."""
    cdef int begun, word, in_same_group, in_new_group
    cdef Word by_blank, by_new_group
    for begun in range(groups + 1):
        in_same_group = set_at(at + 1, True, begun, words)
        in_new_group = set_at(at + 1, True, min(begun + 1, SQUARED), words)
        for word in range(words):
            by_blank = sets[set_at(at + 1, False, begun, words) + word]
            by_new_group = 0
            if begun < groups or begun == SQUARED:
                by_new_group = bits_from(sets, in_new_group, words, word * BITS + 1)
            sets[set_at(at, False, begun, words) + word] &= by_blank | by_new_group
            sets[set_at(at, True, begun, words) + word] &= by_blank | bits_from(
                sets, in_same_group, words, word * BITS + 1
            )


cdef inline bint has_state(
    Words sets, int cells_done, bint is_cube, int groups, int words
) noexcept nogil:
    """Say whether some state remains in which the last of so many cells is a cube, or a blank."""
    cdef int first = set_at(cells_done, is_cube, 0, words), word
    cdef Word found = 0
    for word in range(first, first + (groups + 1) * words):
        found |= sets[word]
    return found != 0
