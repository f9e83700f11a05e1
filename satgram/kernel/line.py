"""This module finds all that one clue forces in its line, working on machine words.

It is the compiled twin of `logic/line.py`, which explains the method with drawings. A forward pass
finds where each block can start, given the blocks before it. A backward pass keeps the starts that
leave room for the blocks after it.

A mask has a bit for each cell, and bit 0 is the leftmost cell, so `<<` moves cells to the right.
Here a mask is a run of 64-bit words in a larger array, lowest first, and is named by the index of
its first word. Most lines fit in one word, and take a shorter path.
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
    """A LineSolver holds a puzzle's clues as flat arrays, and the space to solve one line in.

    Copies of a grid share one solver, so they must all stay in one thread.

    `first_block` is indexed by line, and has one more item for the end. `length`, `ink` and `gap`
    are indexed by block, and `gap` is 1 if a blank must follow. For the line that was solved last,
    `narrowed` has a mask for each colour, and `starts` has one for each block.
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
                # A block that is too long for any line is stored as just one cell too long.
                length: cython.int = min(length_of(each), side + 1)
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
        """Apply a line's clue to its masks, and say whether any placement fits.

        The masks begin at `first_word` in `possible`, and are not changed. The results are left in
        `narrowed` and `starts`.
        """
        if self.first_block[line + 1] - self.first_block[line] > size:
            return False
        if words_for(size) == 1:
            return solve_in_one_word(self, line, size, possible, first_word)
        if not forward(self, line, size, possible, first_word):
            return False
        backward(self, line, size)
        return True


# The following functions solve a line whose mask fits in one word.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def solve_in_one_word(
    solver: LineSolver, line: cython.int, size: cython.int, possible: Words, first_word: cython.int
) -> cython.bint:
    """Run both passes over a line that fits in one word, and say whether its clue can be met."""
    first: cython.int = solver.first_block[line]
    blocks: cython.int = solver.first_block[line + 1] - first
    blank: Word = possible[first_word] | bit(size)  # The last block's gap lies past the end.
    number: cython.int
    length: cython.int
    gap: cython.int
    starts: Word

    # Going forward, `reach` holds the positions where the next block may start.
    reach: Word = rightward(1, blank)
    for number in range(blocks):
        length, gap = solver.length[first + number], solver.gap[first + number]
        if length > size:
            return False
        # A start needs enough cells in a row that allow the ink, and then a blank for any gap.
        starts = reach & run_starts(possible[first_word + solver.ink[first + number]], length)
        if gap:
            starts &= blank >> length
        solver.reach[number], solver.starts[number] = reach, starts
        # Step over the block and its gap, and then over any number of blanks.
        reach = rightward(starts << (length + gap), blank)
    if not reach & bit(size + 1):
        return False

    colour: cython.int
    for colour in range(solver.colours):
        solver.narrowed[colour] = 0
    # Going backward, `back` holds the positions from which only blanks lead to a start of the
    # next block, or to the finish. A cell can be blank if `reach` has it and `back` has the next.
    back: Word = leftward(bit(size + 1), blank)
    blanks: Word = reach & (back >> 1)
    for number in range(blocks - 1, -1, -1):
        length, gap = solver.length[first + number], solver.gap[first + number]
        # Keep the starts from which the rest of the clue fits. The cells under them can be inked.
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
    """Return the seed bits, and each position that is reached from one over passable cells.

    The steps go to the right, towards the higher bits. Adding a seed to the passable cells sends a
    carry through them, and the exclusive or picks out the bits that the carry flipped.
    """
    return seeds | (((seeds & passable) + passable) ^ passable)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def leftward(seeds: Word, passable: Word) -> Word:
    """Return the seed bits, and each position from which only passable cells lead right to a seed.

    No carry runs towards the lower bits, so the seeds leap left by 1, 2, 4, 8, 16 and 32 cells.
    After each leap, `passable` keeps the positions from which a leap twice as long is clear.
    """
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
    """Return the bits of a word at which a run of at least `length` set bits begins.

    Each step doubles the length of run that a remaining bit vouches for, and the last adds the
    rest.
    """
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
    """Return a word in which each set bit has grown into a run of `length` bits, to its right."""
    width: cython.int = 1
    while 2 * width < length:
        word |= word << width
        width *= 2
    return word | (word << (length - width))


# The following functions take the same steps for a line whose mask needs several words.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def forward(
    solver: LineSolver, line: cython.int, size: cython.int, possible: Words, first_word: cython.int
) -> cython.bint:
    """Find where each block of a long line can start, given the blocks before it.

    The masks are left in the solver's `starts` and `reach`. Return whether the whole clue fits.
    """
    word: cython.int
    block: cython.int
    words: cython.int = words_for(size)
    for word in range(words):
        solver.blanks[word] = possible[first_word + word]
        solver.reach[word] = word == 0
    solver.blanks[size // BITS] |= bit(size)
    spread_right(solver.reach, 0, solver.blanks, words)

    mask: cython.int = 0  # This block's masks begin at this index of `starts` and of `reach`.
    for block in range(solver.first_block[line], solver.first_block[line + 1]):
        length: cython.int = solver.length[block]
        # Find the positions from which enough cells in a row allow the block's ink.
        for word in range(words):
            solver.starts[mask + word] = possible[first_word + solver.ink[block] * words + word]
        keep_runs(solver.starts, mask, words, length)
        # Keep those that the earlier blocks can reach, and that leave a blank for any gap.
        for word in range(words):
            starts: Word = solver.starts[mask + word] & solver.reach[mask + word]
            if solver.gap[block]:
                starts &= bits_from(solver.blanks, 0, words, word * BITS + length)
            solver.starts[mask + word] = starts
        # Step over the block and its gap, and then over any number of blanks.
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
    """Keep only the starts in a long line that leave room for the blocks after them.

    This follows the forward pass, and leaves the cells that can take each colour in `narrowed`.
    """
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
        # Keep the starts from which the rest of the clue fits.
        for word in range(words):
            solver.starts[mask + word] &= bits_from(solver.back, 0, words, word * BITS + taken)
        # The cell in the block's gap can be blank, and the cells under the block can be inked.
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
    """Record as possibly blank the cells that can lie between a block and the one before it.

    The solver's `back` must hold the block's starts, and is spread to the left over blank cells.
    """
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
    """Extend each set bit of a long mask to the right, over the cells that may be blank.

    `carry` takes a run that reaches the end of one word into the next.
    """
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
    """Extend each set bit of a long mask to the left, over the cells that may be blank.

    `carry` takes a run that reaches the beginning of one word into the word before it.
    """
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
    """Return the 64 bits of a long mask that begin at a position. Bits outside the mask are 0."""
    word: cython.int = position >> 6  # Unlike C's division, this rounds down below 0 too.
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
    """Clear all the bits of a long mask except those that begin a run of `length` set bits."""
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
    """Turn each set bit of a long mask into a run of `length` bits, to its right."""
    word: cython.int
    width: cython.int = 1
    while width < length:
        shift: cython.int = min(width, length - width)
        for word in range(words - 1, -1, -1):
            store[mask + word] |= bits_from(store, mask, words, word * BITS - shift)
        width += shift
