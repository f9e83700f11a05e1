"""This module looks for a solution by placing rows and columns in turn until they agree.

The method is a variant of Veit Elser's relaxed-reflect-reflect. Each ink of each cell has a number,
its leaning. With `row` and `column` 1 where that line chose the ink, and 0 elsewhere, one round is:

    leaning += column - (1 - pull) * row - decay * leaning
    each row takes the placement that gains most, at  leaning + row_bonus * column  for a cell
    each column does the same, at  column_bonus * row - leaning

When the rows and the columns agree on every cell, their picture is a solution. A higher decay acts
as a lower temperature does in other annealing.

Run times have a heavy tail, and no branch in a round depends on the data. So sixteen replicas run
at once, one in each lane of a vector. A sum that overflows can only cause a poor choice among the
valid placements, because no index is ever read from a lane.

The install compiles this file once for each instruction set.
"""

from array import array

import cython
from cython.cimports.satgram.kernel.arrays import Floats, Ints, Shorts
from cython.cimports.satgram.kernel.blocks import Blocks
from cython.cimports.satgram.kernel.exponentials import quick_exp
from cython.cimports.satgram.kernel.lanes import (
    LANES,
    Lanes,
    add,
    add_clamped,
    aligned,
    both,
    differing,
    either,
    high_product,
    in_all_lanes,
    is_equal,
    is_greater,
    larger,
    load,
    save,
    shifted_down,
    shifted_up,
    subtract,
    subtract_clamped,
    without,
)
from cython.cimports.satgram.kernel.pieces import BEGIN, END, FIELDS, FIRST, LAST, MOST, UNSCORED

# Lanes hold fixed-point numbers. These integers stand for 1 in a leaning, in a gain, and in a
# factor of `high_product`.
LEANING = cython.declare(cython.int, 4096)
GAIN = cython.declare(cython.int, 128)
FACTOR = cython.declare(cython.int, 65536)

# An ink gains this much in a cell that cannot be blank, and loses as much where it is ruled out.
DECIDED = cython.declare(cython.int, 3)
# No colour starts with lower logarithmic odds than these against its cell's likeliest colour.
HOPELESS = cython.declare(cython.float, -16)


@cython.final
@cython.cclass
class Annealer:
    """An Annealer runs sixteen independent searches for a solution of one flat puzzle.

    A block's "shift" is how far it lies to the right of where it starts when all the blocks are
    pushed left. So a line's blocks are in order exactly if their shifts never decrease.

    Sets of shifts or of cells are held as bits, sixteen to a word, with the first in the highest
    bit. Each lane has a word of its own.
    """

    blocks: Blocks
    pieces: Ints  # pieces.pxd says what a piece is, and which numbers it has here.
    first_piece: Ints  # Each line's pieces begin at this index, and a last item marks the end.
    words: cython.int  # The cells of one line take this many words for each ink.
    bit: Shorts  # Each position in a word has a vector here in which only its bit is set.

    # Each ink of each cell has a leaning, and a fixed bias that comes from line logic.
    leaning: Shorts
    bias: Shorts
    inked: Shorts  # The cells that the lines chose are stored by ink, word and line.
    # A dispute is an ink of a cell on which row and column differ. Each lane counts them downward.
    disputed: Shorts
    rounds = cython.declare(cython.longlong, visibility="readonly")
    # No lane has had fewer disputes than this in any round so far.
    fewest_disputes = cython.declare(cython.int, visibility="readonly")

    # The remaining arrays are working space for one line.
    running: Shorts  # For each ink and position, this sums the gains of the cells before it.
    best: Shorts  # For each shift, this holds the most that the blocks so far can gain up to it.
    rises: Shorts  # For each piece, this has a bit for each shift at which `best` grew.
    too_late: Shorts  # This has a bit for each shift that would run into the next block.
    edges: Shorts  # For each ink, this has a bit wherever a chosen block begins or ends.

    def __init__(
        self, blocks: Blocks, odds: Floats | None, noise: cython.float, seeds: bytes
    ) -> None:
        """Start the leanings from the `odds`, or at one half without them, and add up to `noise`.

        The `blocks` must be those of a flat puzzle with no hidden clue. `seeds` has two bytes for
        each lane.
        """
        size: cython.int = blocks.inks * blocks.cells
        if blocks.axes != 2 or len(seeds) != 2 * LANES or (odds is not None and len(odds) != size):
            raise ValueError("these cannot be annealed")
        self.blocks = blocks
        self.words = blocks.longest_line // 16 + 2
        self.leaning, self.bias = vectors(size), vectors(size)
        self.inked = vectors(blocks.inks * self.words * blocks.lines)
        self.disputed = vectors(1)
        self.running = vectors(blocks.inks * 16 * self.words)
        self.best = vectors(blocks.longest_line)
        self.rises = vectors(blocks.most_entries // 16 + 2 * blocks.longest_line)
        self.too_late = vectors(self.words)
        self.edges = vectors(blocks.inks * self.words)
        self.bit = vectors(16)
        position: cython.int
        for position in range(16):
            save(self.bit, position, shifted_up(in_all_lanes(1), 15 - position))
        self.fewest_disputes = size
        self.cut_pieces()
        self.favour_decided_cells()
        self.lean(odds)
        self.add_noise(noise, either(load(array("h", seeds), 0), in_all_lanes(1)))

    def run(
        self,
        rounds: cython.int,
        decay: cython.double,
        pull: cython.double,
        row_bonus: cython.double,
        column_bonus: cython.double,
    ) -> bytes | None:
        """Anneal for up to this many more rounds, and return the first solution found, or None."""
        lane: cython.int = -1
        with cython.nogil:
            while rounds > 0:
                self.place_rows(
                    scaled(decay, FACTOR),
                    scaled(pull, LEANING),
                    scaled(row_bonus, LEANING),
                    self.leaning,
                    self.bias,
                    self.inked,
                    self.bit,
                    self.running,
                )
                lane = self.lane_that_agreed()
                if lane >= 0:
                    break
                self.place_columns(
                    scaled(column_bonus, LEANING), self.leaning, self.bias, self.inked, self.running
                )
                self.rounds += 1
                rounds -= 1
        return None if lane < 0 else self.picture(lane)

    def picture(self, lane: cython.int) -> bytes:
        """Return the picture that the columns chose last in one lane, which may break row clues."""
        if not 0 <= lane < LANES:
            raise IndexError(lane)
        blocks: Blocks = self.blocks
        width: cython.int = blocks.size[0]
        result = bytearray(blocks.cells)
        ink: cython.int
        y: cython.int
        x: cython.int
        for ink in range(blocks.inks):
            for y in range(blocks.rows):
                first: cython.int = self.word_of(ink, y) + blocks.rows
                for x in range(width):
                    if self.inked[(first + x) * LANES + lane] & self.bit[y % 16 * LANES]:
                        result[y * width + x] = ink + 1
        return bytes(result)

    @cython.cfunc
    def cut_pieces(self) -> cython.void:
        """Divide each block's range of shifts into pieces that each lie within one 16-bit word."""
        blocks: Blocks = self.blocks
        self.first_piece = array("i", [0]) * (blocks.lines + 1)
        self.pieces = array("i", [0]) * (FIELDS * (blocks.entries // 16 + 2 * blocks.count))
        line: cython.int
        block: cython.int
        word: cython.int
        piece: cython.int = 0
        for line in range(blocks.lines):
            tight: cython.int = 0
            most: cython.int = -1
            for block in range(blocks.first_block[line], blocks.first_block[line + 1]):
                least: cython.int = blocks.earliest[block] - tight
                unscored: cython.int = max(least, most + 1)
                most = blocks.latest[block] - tight
                begin: cython.int = blocks.ink[block] * 16 * self.words + tight
                for word in range(least // 16, most // 16 + 1):
                    self.pieces[piece + FIRST] = max(least, 16 * word)
                    self.pieces[piece + LAST] = min(most, 16 * word + 15)
                    self.pieces[piece + BEGIN] = begin
                    self.pieces[piece + END] = begin + blocks.length[block]
                    self.pieces[piece + UNSCORED] = unscored
                    self.pieces[piece + MOST] = most
                    piece += FIELDS
                    unscored = -1
                tight += blocks.taken[block]
            self.first_piece[line + 1] = piece

    @cython.cfunc
    def favour_decided_cells(self) -> cython.void:
        """Bias each ink away from cells that cannot take it, and toward cells that need an ink."""
        blocks: Blocks = self.blocks
        ink: cython.int
        cell: cython.int
        for ink in range(blocks.inks):
            for cell in range(blocks.cells):
                at: cython.int = ink * blocks.cells + cell
                if not blocks.allowed[blocks.cells + at]:
                    save(self.bias, at, in_all_lanes(-DECIDED * GAIN))
                elif not blocks.allowed[cell]:
                    save(self.bias, at, in_all_lanes(DECIDED * GAIN))

    @cython.cfunc
    def lean(self, odds: Floats | None) -> cython.void:
        """Set each leaning to the chance that its cell has its ink, or to one half without `odds`.

        The odds are logarithms, of an ink against blank.
        """
        cells: cython.int = self.blocks.cells
        inks: cython.int = self.blocks.inks
        cell: cython.int
        ink: cython.int
        if odds is None:
            for cell in range(inks * cells):
                save(self.leaning, cell, in_all_lanes(LEANING // 2))
            return
        for cell in range(cells):
            highest: cython.float = 0
            for ink in range(inks):
                highest = max(highest, odds[ink * cells + cell])
            total: cython.float = weight_of(-highest)
            for ink in range(inks):
                total += weight_of(odds[ink * cells + cell] - highest)
            for ink in range(inks):
                chance: cython.float = weight_of(odds[ink * cells + cell] - highest) / total
                save(self.leaning, ink * cells + cell, scaled(chance, LEANING))

    @cython.cfunc
    def add_noise(self, noise: cython.float, random: Lanes) -> cython.void:
        """Move each leaning up or down by a random amount of at most `noise`, lane by lane."""
        span: Lanes = scaled(2 * noise, LEANING)
        at: cython.int
        for at in range(self.blocks.inks * self.blocks.cells):
            random = next_random(random)
            save(self.leaning, at, add(load(self.leaning, at), high_product(random, span)))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def word_of(self, ink: cython.Py_ssize_t, position: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return the index in `inked` of the word that holds a position of line 0, for one ink.

        Adding the index of a line gives the same word of that line.
        """
        return (ink * self.words + (position >> 4)) * self.blocks.lines

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lane_that_agreed(self) -> cython.int:
        """Return the first lane whose rows and columns agree on every cell, or -1 if there is none.

        This also updates `fewest_disputes`. No lane counts before the first round, when the lines
        have chosen nothing.
        """
        lane: cython.int
        for lane in range(LANES if self.rounds else 0):
            self.fewest_disputes = min(self.fewest_disputes, -self.disputed[lane])
            if not self.disputed[lane]:
                return lane
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def place_rows(
        self,
        decay: Lanes,
        pull: Lanes,
        bonus: Lanes,
        leanings: Shorts,
        biases: Shorts,
        inked: Shorts,
        bits: Shorts,
        running: Shorts,
    ) -> cython.void:
        """Move the leanings by the last round's outcome, and give each row its best placement.

        The last round's disputes are counted on the way. The arrays are passed in, and not read
        from `self`, so that their addresses stay in registers.
        """
        width: cython.Py_ssize_t = self.blocks.size[0]
        lines: cython.Py_ssize_t = self.blocks.lines
        to_gain: Lanes = in_all_lanes(GAIN * FACTOR // LEANING)
        rise: Lanes = in_all_lanes(LEANING)
        fall: Lanes = subtract(rise, pull)
        disputed: Lanes = in_all_lanes(0)
        y: cython.Py_ssize_t
        x: cython.Py_ssize_t
        ink: cython.Py_ssize_t
        for y in range(self.blocks.rows):
            bit_of_y: Lanes = load(bits, y & 15)
            for ink in range(self.blocks.inks):
                first: cython.Py_ssize_t = ink * self.blocks.cells + y * width
                row: cython.Py_ssize_t = self.word_of(ink, 0) + y
                columns: cython.Py_ssize_t = self.word_of(ink, y) + self.blocks.rows
                sums: cython.Py_ssize_t = ink * 16 * self.words + 1
                total: Lanes = in_all_lanes(0)
                for x in range(width):
                    # Look up whether the row and the column chose this ink, and count a dispute.
                    by_row: Lanes = has(load(inked, row + (x >> 4) * lines), load(bits, x & 15))
                    by_column: Lanes = has(load(inked, columns + x), bit_of_y)
                    disputed = add_clamped(disputed, differing(by_row, by_column))
                    # The column's choice raises the leaning, and the row's and the decay lower it.
                    leaning: Lanes = load(leanings, first + x)
                    move: Lanes = subtract(both(by_column, rise), both(by_row, fall))
                    leaning = add_clamped(leaning, subtract(move, high_product(leaning, decay)))
                    save(leanings, first + x, leaning)
                    # Add what the row would gain by inking this cell to the running sum.
                    gain: Lanes = high_product(
                        add_clamped(leaning, both(by_column, bonus)), to_gain
                    )
                    total = add(total, add(gain, load(biases, first + x)))
                    save(running, sums + x, total)
            self.place(y)
        save(self.disputed, 0, disputed)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def place_columns(
        self, bonus: Lanes, leanings: Shorts, biases: Shorts, inked: Shorts, running: Shorts
    ) -> cython.void:
        """Give each column the placement that best suits the rows' choice, against the leanings."""
        width: cython.Py_ssize_t = self.blocks.size[0]
        height: cython.Py_ssize_t = self.blocks.rows
        to_gain: Lanes = in_all_lanes(GAIN * FACTOR // LEANING)
        y: cython.Py_ssize_t
        x: cython.Py_ssize_t
        ink: cython.Py_ssize_t
        for x in range(width):
            bit_of_x: Lanes = load(self.bit, x & 15)
            for ink in range(self.blocks.inks):
                first: cython.Py_ssize_t = ink * self.blocks.cells + x
                rows: cython.Py_ssize_t = self.word_of(ink, x)
                sums: cython.Py_ssize_t = ink * 16 * self.words + 1
                total: Lanes = in_all_lanes(0)
                for y in range(height):
                    at: cython.Py_ssize_t = first + y * width
                    by_row: Lanes = has(load(inked, rows + y), bit_of_x)
                    mirrored: Lanes = subtract_clamped(both(by_row, bonus), load(leanings, at))
                    total = add(total, add(high_product(mirrored, to_gain), load(biases, at)))
                    save(running, sums + y, total)
            self.place(height + x)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def place(self, line: cython.Py_ssize_t) -> cython.void:
        """Give a line the placement that gains most, by the `running` sums of its cells' gains."""
        first, end = self.first_piece[line], self.first_piece[line + 1]
        score_shifts(self.pieces, first, end, self.running, self.best, self.rises)
        choose_shifts(self.pieces, first, end, self.rises, self.too_late, self.edges)
        self.fill_blocks(line, self.edges, self.inked)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def fill_blocks(self, line: cython.Py_ssize_t, edges: Shorts, inked: Shorts) -> cython.void:
        """Turn the `edges` of a line's chosen blocks into its `inked` cells, and clear the edges.

        A cell is inked if an odd number of edges lie at it or before it.
        """
        nothing: Lanes = in_all_lanes(0)
        ink: cython.Py_ssize_t
        word: cython.Py_ssize_t
        doubling: cython.int
        for ink in range(self.blocks.inks):
            inside: Lanes = nothing
            for word in range((self.blocks.size[line] >> 4) + 1):
                cells: Lanes = load(edges, ink * self.words + word)
                save(edges, ink * self.words + word, nothing)
                # Four doubling steps make each bit the parity of the word's edges up to it.
                for doubling in range(4):
                    cells = differing(cells, shifted_down(cells, 1 << doubling))
                # Invert the word if the previous word ended inside a block.
                cells = differing(cells, inside)
                save(inked, self.word_of(ink, 16 * word) + line, cells)
                inside = has(cells, in_all_lanes(1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def has(word: Lanes, bit: Lanes) -> Lanes:
    """Return all ones in each lane whose word has this bit set, and 0 in the other lanes."""
    return is_equal(both(word, bit), bit)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def toggle(words: Shorts, position: cython.Py_ssize_t, bits: Lanes) -> cython.void:
    """Flip up to sixteen bits of a row of words, where the highest of `bits` is at `position`.

    The bits usually straddle two words, so each word gets its share.
    """
    word: cython.Py_ssize_t = position >> 4
    offset: cython.int = position & 15
    save(words, word, differing(load(words, word), shifted_down(bits, offset)))
    save(words, word + 1, differing(load(words, word + 1), shifted_up(bits, 16 - offset)))


@cython.cfunc
@cython.inline
def next_random(state: Lanes) -> Lanes:
    """Return each lane's next random number, by Marsaglia's xorshift. A state must not be 0."""
    state = differing(state, shifted_up(state, 7))
    state = differing(state, shifted_down(state, 9))
    return differing(state, shifted_up(state, 8))


@cython.cfunc
def vectors(count: cython.Py_ssize_t) -> Shorts:
    """Return an aligned array of `count` vectors that are filled with zeros."""
    return aligned(array("h", [0]) * ((count + 1) * LANES))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def scaled(value: cython.double, unit: cython.int) -> Lanes:
    """Return a vector with a value in every lane, in the fixed point where `unit` stands for 1."""
    return in_all_lanes(cython.cast(cython.short, value * unit))


@cython.cfunc
@cython.inline
def weight_of(odds: cython.float) -> cython.float:
    """Turn logarithmic odds into a plain ratio. Odds below HOPELESS count as HOPELESS."""
    return quick_exp(max(odds, HOPELESS))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def score_shifts(
    pieces: Ints,
    piece: cython.Py_ssize_t,
    stop: cython.Py_ssize_t,
    running: Shorts,
    best: Shorts,
    rises: Shorts,
) -> cython.void:
    """Score every shift of a line's blocks from the left, so that the best can then be chosen.

    After each block, `best` holds the most that the blocks so far can gain if this block has at
    most that shift. `rises` gets a bit for each shift at which `best` grew. A block's scores are
    counted from that of its first shift, so that they do not grow along the line.
    """
    words: cython.Py_ssize_t = 0
    highest: Lanes = in_all_lanes(0)
    base: Lanes = highest
    shift: cython.Py_ssize_t
    while piece < stop:
        first: cython.Py_ssize_t = pieces[piece + FIRST]
        last: cython.Py_ssize_t = pieces[piece + LAST]
        begin: cython.Py_ssize_t = pieces[piece + BEGIN]
        end: cython.Py_ssize_t = pieces[piece + END]
        rose: Lanes = in_all_lanes(0)
        if pieces[piece + UNSCORED] >= 0:
            # A new block begins. Beyond the previous block's shifts, that block's best holds.
            for shift in range(pieces[piece + UNSCORED], pieces[piece + MOST] + 1):
                save(best, shift, highest)
            gained: Lanes = subtract(load(running, end + first), load(running, begin + first))
            base = add(load(best, first), gained)
            highest, rose = in_all_lanes(0), in_all_lanes(1)
            save(best, first, highest)
            first += 1
        for shift in range(first, last + 1):
            gained = subtract(load(running, end + shift), load(running, begin + shift))
            score: Lanes = add(subtract(load(best, shift), base), gained)
            # Append a bit to `rose`: doubling makes room, and subtracting a true -1 sets it.
            rose = subtract(add(rose, rose), is_greater(score, highest))
            highest = larger(highest, score)
            save(best, shift, highest)
        # Move the bits up, so that each lies at its shift's own position in the word.
        save(rises, words, shifted_up(rose, 15 - (last & 15)))
        words += 1
        piece += FIELDS


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def choose_shifts(
    pieces: Ints,
    stop: cython.Py_ssize_t,
    piece: cython.Py_ssize_t,
    rises: Shorts,
    too_late: Shorts,
    edges: Shorts,
) -> cython.void:
    """Choose the best shift for each block of a scored line, and record its two ends in `edges`.

    Going from the right, each block takes the last shift at which its score rose and which is not
    too late for the next block. The last shift is the lowest set bit, which is the only bit that a
    word has in common with its negation. The bits that neither has are the later shifts:

        choices   0 1 0 1 0 0
        negated   1 0 1 1 0 0
        chosen    0 0 0 1 0 0
        too late  0 0 0 0 1 1
    """
    nothing, everything = in_all_lanes(0), in_all_lanes(-1)
    word: cython.Py_ssize_t
    words: cython.Py_ssize_t = (piece - stop) // FIELDS
    searching: Lanes = everything
    for word in range(len(too_late) // LANES):
        save(too_late, word, nothing)
    while piece > stop:
        piece -= FIELDS
        words -= 1
        word = pieces[piece + FIRST] >> 4
        choices: Lanes = without(both(load(rises, words), searching), load(too_late, word))
        negated: Lanes = subtract(nothing, choices)
        save(too_late, word, without(searching, either(choices, negated)))
        toggle(edges, pieces[piece + BEGIN] + 16 * word, both(choices, negated))
        toggle(edges, pieces[piece + END] + 16 * word, both(choices, negated))
        # A lane searches a block's pieces until it has chosen. All search again in the next block.
        if pieces[piece + UNSCORED] >= 0:
            searching = everything
        else:
            searching = both(searching, is_equal(choices, nothing))
