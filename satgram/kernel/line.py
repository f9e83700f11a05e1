"""One line's logic on machine words: the compiled twin of `logic/line.py`.

That explains the method. Here a mask is a run of 64-bit words, lowest first, in a larger array,
and is named by the index of its first word. Most lines fit one word, and take a shorter path.
"""

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.satgram.kernel.arrays import BITS, Word, Words
from cython.cimports.satgram.kernel.bits import bit, words_for
from cython.cimports.satgram.kernel.clues import ink_of, length_of

from satgram.model.clue import Clue


@cython.final
@cython.cclass
class LineSolver:
    """The clues, and space to work in. Copies of a grid share it, so they keep to one thread.

    By line:   first_block, with one more for the end
    By block:  length, ink, gap
    Of the line last solved: `narrowed` has a mask for each colour, and `starts` for each block.
    """

    def __init__(self, clues: Sequence[Clue | None], colours: cython.int, side: cython.int) -> None:
        blocks: cython.int = 0
        most_blocks: cython.int = 0
        for clue in clues:
            count: cython.int = len(clue or ())
            blocks += count
            most_blocks = max(most_blocks, min(count, side))
        self.colours = colours
        self.first_block = array("i", [0]) * (len(clues) + 1)
        self.length = array("i", [0]) * blocks
        self.ink = array("i", [0]) * blocks
        self.gap = array("i", [1]) * blocks
        mask = array("Q", [0]) * words_for(side)
        self.narrowed = mask * colours
        self.starts = mask * most_blocks
        self.reach = mask * (most_blocks + 1)
        self.blanks, self.back, self.covered = mask[:], mask[:], mask[:]

        line: cython.int
        block: cython.int = 0
        for line, clue in enumerate(clues):
            for each in tuple(clue or ()):
                length: cython.int = min(length_of(each), side + 1)  # any longer fits no better
                ink: cython.int = ink_of(each)
                if length < 1 or not 0 < ink < colours:
                    raise ValueError(f"{each} is not a block of this puzzle")
                self.length[block], self.ink[block] = length, ink
                if block > self.first_block[line]:
                    self.gap[block - 1] = self.ink[block - 1] == ink
                block += 1
            self.first_block[line + 1] = block

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def solve(
        self, line: cython.int, size: cython.int, possible: Words, first_word: cython.int
    ) -> cython.bint:
        """The line's masks begin at `first_word`. False if nothing fits."""
        if self.first_block[line + 1] - self.first_block[line] > size:
            return False
        if words_for(size) == 1:
            return solve_in_one_word(self, line, size, possible, first_word)
        if not forward(self, line, size, possible, first_word):
            return False
        backward(self, line, size)
        return True


# A line in one word


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def solve_in_one_word(
    solver: LineSolver, line: cython.int, size: cython.int, possible: Words, first_word: cython.int
) -> cython.bint:
    first: cython.int = solver.first_block[line]
    blocks: cython.int = solver.first_block[line + 1] - first
    blank: Word = possible[first_word] | bit(size)  # the last block's gap lies past the end
    number: cython.int
    length: cython.int
    gap: cython.int
    starts: Word

    reach: Word = rightward(1, blank)
    for number in range(blocks):
        length, gap = solver.length[first + number], solver.gap[first + number]
        if length > size:
            return False
        starts = reach & run_starts(possible[first_word + solver.ink[first + number]], length)
        if gap:
            starts &= blank >> length
        solver.reach[number], solver.starts[number] = reach, starts
        reach = rightward(starts << (length + gap), blank)
    if not reach & bit(size + 1):
        return False

    colour: cython.int
    for colour in range(solver.colours):
        solver.narrowed[colour] = 0
    back: Word = leftward(bit(size + 1), blank)
    blanks: Word = reach & (back >> 1)
    for number in range(blocks - 1, -1, -1):
        length, gap = solver.length[first + number], solver.gap[first + number]
        starts = solver.starts[number] & (back >> (length + gap))
        solver.starts[number] = starts
        solver.narrowed[solver.ink[first + number]] |= runs_from(starts, length)
        if gap:
            blanks |= starts << length
        back = leftward(starts, blank)
        blanks |= solver.reach[number] & (back >> 1)
    solver.narrowed[0] = blanks & possible[first_word]
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def rightward(seeds: Word, passable: Word) -> Word:
    """The seeds, and the positions right of one with only passable cells between."""
    return seeds | (((seeds & passable) + passable) ^ passable)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def leftward(seeds: Word, passable: Word) -> Word:
    """The same to the left. No carry runs that way, so it takes leaps that double."""
    doubling: cython.int
    for doubling in range(6):
        seeds |= (seeds >> (1 << doubling)) & passable
        passable &= passable >> (1 << doubling)
    return seeds


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def run_starts(word: Word, length: cython.int) -> Word:
    """The bits that begin a run of `length` bits."""
    width: cython.int = 1
    while 2 * width < length:
        word &= word >> width
        width *= 2
    return word & (word >> (length - width))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def runs_from(word: Word, length: cython.int) -> Word:
    """Each bit becomes a run of `length` bits."""
    width: cython.int = 1
    while 2 * width < length:
        word |= word << width
        width *= 2
    return word | (word << (length - width))


# A line in several words


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def forward(
    solver: LineSolver, line: cython.int, size: cython.int, possible: Words, first_word: cython.int
) -> cython.bint:
    word: cython.int
    block: cython.int
    words: cython.int = words_for(size)
    for word in range(words):
        solver.blanks[word] = possible[first_word + word]
        solver.reach[word] = word == 0
    solver.blanks[size // BITS] |= bit(size)
    spread_right(solver.reach, 0, solver.blanks, words)

    mask: cython.int = 0  # of this block, in `starts` and `reach`
    for block in range(solver.first_block[line], solver.first_block[line + 1]):
        length: cython.int = solver.length[block]
        for word in range(words):
            solver.starts[mask + word] = possible[first_word + solver.ink[block] * words + word]
        keep_runs(solver.starts, mask, words, length)
        for word in range(words):
            starts: Word = solver.starts[mask + word] & solver.reach[mask + word]
            if solver.gap[block]:
                starts &= bits_from(solver.blanks, 0, words, word * BITS + length)
            solver.starts[mask + word] = starts
        taken: cython.int = length + solver.gap[block]
        for word in range(words):
            seeds: Word = bits_from(solver.starts, mask, words, word * BITS - taken)
            solver.reach[mask + words + word] = seeds
        mask += words
        spread_right(solver.reach, mask, solver.blanks, words)
    return solver.reach[mask + (size + 1) // BITS] & bit(size + 1) != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def backward(solver: LineSolver, line: cython.int, size: cython.int) -> cython.void:
    word: cython.int
    block: cython.int
    words: cython.int = words_for(size)
    first: cython.int = solver.first_block[line]
    mask: cython.int = (solver.first_block[line + 1] - first) * words
    for word in range(words):
        solver.back[word] = 0
    for word in range(solver.colours * words):
        solver.narrowed[word] = 0
    solver.back[(size + 1) // BITS] = bit(size + 1)
    note_blanks_before(solver, mask, words)

    for block in range(solver.first_block[line + 1] - 1, first - 1, -1):
        length: cython.int = solver.length[block]
        taken: cython.int = length + solver.gap[block]
        mask -= words
        for word in range(words):
            solver.starts[mask + word] &= bits_from(solver.back, 0, words, word * BITS + taken)
        for word in range(words):
            solver.back[word] = solver.covered[word] = solver.starts[mask + word]
            if solver.gap[block]:
                solver.narrowed[word] |= bits_from(solver.starts, mask, words, word * BITS - length)
        grow_runs(solver.covered, 0, words, length)
        for word in range(words):
            solver.narrowed[solver.ink[block] * words + word] |= solver.covered[word]
        note_blanks_before(solver, mask, words)
    solver.narrowed[size // BITS] &= ~bit(size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def note_blanks_before(solver: LineSolver, mask: cython.int, words: cython.int) -> cython.void:
    """`back` holds a block's starts. The cells on the way to one of them can be blank."""
    word: cython.int
    spread_left(solver.back, solver.blanks, words)
    for word in range(words):
        between: Word = bits_from(solver.back, 0, words, word * BITS + 1)
        solver.narrowed[word] |= between & solver.reach[mask + word] & solver.blanks[word]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def spread_right(store: Words, mask: cython.int, blanks: Words, words: cython.int) -> cython.void:
    word: cython.int
    carry: Word = 0
    for word in range(words):
        reached: Word = rightward(store[mask + word] | carry, blanks[word])
        store[mask + word] = reached
        carry = (reached & blanks[word]) >> (BITS - 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def spread_left(store: Words, blanks: Words, words: cython.int) -> cython.void:
    word: cython.int
    carry: Word = 0
    for word in range(words - 1, -1, -1):
        seeds: Word = store[word] | ((carry << (BITS - 1)) & blanks[word])
        store[word] = leftward(seeds, blanks[word])
        carry = store[word] & 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def bits_from(store: Words, mask: cython.int, words: cython.int, position: cython.int) -> Word:
    """The 64 bits of a mask from a position on. Before and after the mask they are 0."""
    word: cython.int = position >> 6  # rounds down, below 0 too
    shift: cython.int = position & (BITS - 1)
    found: Word = 0
    if 0 <= word < words:
        found = store[mask + word] >> shift
    if shift and 0 <= word + 1 < words:
        found |= store[mask + word + 1] << (BITS - shift)
    return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def keep_runs(store: Words, mask: cython.int, words: cython.int, length: cython.int) -> cython.void:
    """Keep the bits that begin a run of `length` bits."""
    word: cython.int
    width: cython.int = 1
    while width < length:
        shift: cython.int = min(width, length - width)
        for word in range(words):
            store[mask + word] &= bits_from(store, mask, words, word * BITS + shift)
        width += shift


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def grow_runs(store: Words, mask: cython.int, words: cython.int, length: cython.int) -> cython.void:
    """Turn each bit into a run of `length` bits."""
    word: cython.int
    width: cython.int = 1
    while width < length:
        shift: cython.int = min(width, length - width)
        for word in range(words - 1, -1, -1):
            store[mask + word] |= bits_from(store, mask, words, word * BITS - shift)
        width += shift
