"""What makes a themed puzzle worth solving, and its picture worth finding."""

from collections.abc import Iterable

from satgram.create.symmetry import neighbours
from satgram.model.blots import BLOTS, BLOTTED
from satgram.model.clue import BLANK
from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle

SMALLEST_JUDGED = 15  # cells a side; a smaller grid has no room for detail
LEAST_NUMBERS_A_LINE = 1.4
CELLS_PER_EMPTY_LINE = 15  # of a side
MOST_OBLONG = 1.5  # Few subjects fill the length of a grid that is more oblong.
BLOCKS_PER_BLOT = 3  # at most
LARGEST_SPECK = 2  # cells


def is_worth_solving(puzzle: Puzzle) -> bool:
    """It is no blob, and it fills its grid."""
    if min(puzzle.shape) < SMALLEST_JUDGED:
        return True
    clues = [clue or () for axis in puzzle.clues for clue in axis]
    if not puzzle.geometry.is_box:  # few subjects reach into all six corners
        return sum(map(len, clues)) >= LEAST_NUMBERS_A_LINE * sum(map(bool, clues))
    is_filled = [axis.count(()) <= len(axis) // CELLS_PER_EMPTY_LINE for axis in puzzle.clues]
    is_oblong = max(puzzle.shape) > MOST_OBLONG * min(puzzle.shape)
    fills = any(is_filled) if is_oblong else all(is_filled)
    return fills and sum(map(len, clues)) >= LEAST_NUMBERS_A_LINE * len(clues)


def has_enough_blots(puzzle: Puzzle) -> bool:
    """If it is of that kind."""
    if puzzle.clue_kind != BLOTS or min(puzzle.shape) < SMALLEST_JUDGED:
        return True
    lengths = [block.length for line in puzzle.lines for block in line.clue or ()]
    return BLOCKS_PER_BLOT * lengths.count(BLOTTED) >= len(lengths)


def floating_specks(picture: Picture) -> set[int]:
    """Tiny pieces of ink in the paper around the subject. Those within it may be eyes."""
    (width, height), cells = picture.shape, picture.cells
    box = width, height  # a triddler is judged by the box around it
    rim = [cell for cell in range(len(cells)) if len(neighbours(box, cell)) < 4]
    outside = {cell for cell in rim if cells[cell] == BLANK}
    waiting = list(outside)
    for cell in waiting:
        beside = {other for other in neighbours(box, cell) if cells[other] == BLANK}
        waiting += beside - outside
        outside |= beside

    def touching(cell: int) -> set[int]:
        y, x = divmod(cell, width)
        rows, columns = (
            range(max(0, y - 1), min(height, y + 2)),
            range(max(0, x - 1), min(width, x + 2)),
        )
        return {row * width + column for row in rows for column in columns}

    specks = set()
    for cell in (cell for cell, colour in enumerate(cells) if colour != BLANK):
        piece = touching(cell) - outside
        if len(piece) <= LARGEST_SPECK and all(
            touching(other) - outside == piece for other in piece
        ):
            specks.add(cell)
    return specks


def without(picture: Picture, specks: Iterable[int]) -> Picture:
    cells = bytearray(picture.cells)
    for cell in specks:
        cells[cell] = BLANK
    return picture.with_cells(cells)
