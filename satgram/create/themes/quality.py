"""This module judges whether a themed puzzle is worth solving, and finds specks in its picture."""

from collections.abc import Iterable

from satgram.model.clue import BLANK
from satgram.model.palette import whole_colours
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of

SMALLEST_JUDGED = 15  # A grid with a shorter side has no room for detail.
# From each of these sides upward, the clues average at least this many numbers a line.
LEAST_NUMBERS = {SMALLEST_JUDGED: 1.4, 20: 1.85, 25: 2.1, 30: 2.3}
MOST_INK = 0.65  # A picture in one ink fills at most this share of its cells.
MOST_OF_ONE_INK = 0.8  # In colour, every ink has less than this share of the inked cells.
CELLS_PER_EMPTY_LINE = 7.5  # An axis may have one empty line for this many lines.
MOST_OBLONG = 1.5  # Few subjects fill the length of a grid that is more oblong.
MOST_CELLS_IN_A_SPECK = 2


def is_worth_solving(puzzle: Puzzle) -> bool:
    """Say whether a puzzle's picture has more detail than a blob, and fills its grid.

    A small puzzle always passes, and a triddler need not fill its grid.
    """
    assert puzzle.goal
    in_colour = len(whole_colours(puzzle.palette)) > 2
    if min(puzzle.shape) < SMALLEST_JUDGED:
        return True
    clues = [clue or () for axis in puzzle.clues for clue in axis]
    if not puzzle.geometry.is_box:  # Few subjects reach into all six corners.
        return sum(map(len, clues)) >= LEAST_NUMBERS[SMALLEST_JUDGED] * sum(map(bool, clues))
    if not in_colour and puzzle.goal.cells.count(BLANK) < (1 - MOST_INK) * puzzle.cell_count:
        return False
    least = max(numbers for side, numbers in LEAST_NUMBERS.items() if side <= min(puzzle.shape))
    is_filled = [axis.count(()) <= len(axis) // CELLS_PER_EMPTY_LINE for axis in puzzle.clues]
    is_oblong = max(puzzle.shape) > MOST_OBLONG * min(puzzle.shape)
    fills = any(is_filled) if is_oblong else all(is_filled)
    return fills and sum(map(len, clues)) >= least * len(clues)


def is_nearly_one_ink(picture: Picture) -> bool:
    """Say whether one ink has so many of the inked cells that the others add little."""
    counts = [picture.cells.count(ink) for ink in whole_colours(picture.palette)[1:]]
    return max(counts, default=0) >= MOST_OF_ONE_INK * sum(counts)


def floating_specks(picture: Picture) -> set[int]:
    """Return the cells of tiny pieces of ink that lie in the paper around the subject.

    Tiny pieces within the subject are left out, since they may be eyes.
    """
    (width, height), cells = picture.shape, picture.cells
    box = geometry_of((width, height))  # A triddler is judged by the box around it.
    rim = [cell for cell in range(len(cells)) if len(box.neighbours(cell)) < 4]
    outside = {cell for cell in rim if cells[cell] == BLANK}
    waiting = list(outside)
    for cell in waiting:
        beside = {other for other in box.neighbours(cell) if cells[other] == BLANK}
        waiting += beside - outside
        outside |= beside

    def touching(cell: int) -> set[int]:
        y, x = divmod(cell, width)
        rows = range(max(0, y - 1), min(height, y + 2))
        columns = range(max(0, x - 1), min(width, x + 2))
        return {row * width + column for row in rows for column in columns}

    specks = set()
    for cell in (cell for cell, colour in enumerate(cells) if colour != BLANK):
        piece = touching(cell) - outside
        is_tiny = len(piece) <= MOST_CELLS_IN_A_SPECK
        if is_tiny and all(touching(other) - outside == piece for other in piece):
            specks.add(cell)
    return specks


def without(picture: Picture, specks: Iterable[int]) -> Picture:
    """Return the picture with these cells made blank."""
    cells = bytearray(picture.cells)
    for cell in specks:
        cells[cell] = BLANK
    return picture.with_cells(cells)
