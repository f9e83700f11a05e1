"""This module converts between the model's triddlers and those in files.

A file has the clues in six groups, one for each side, and a picture has rows of different lengths.
"""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from satgram.model.clue import Clue, Clues
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.limits import check_shape
from satgram.model.picture import Shape
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.model.text import plural

# The groups are for the sides A to F, in the order and direction of the model.
Groups = Sequence[Sequence[Clue | None]]


def from_groups(groups: Groups) -> tuple[Hexagon, Clues]:
    """Return a triddler's shape and its clues by axis, given the clues of its six sides."""
    shape = Hexagon(list(map(len, groups)))
    check_shape(shape)
    return shape, tuple((*groups[side], *groups[side + 1]) for side in (0, 2, 4))


def groups_of(puzzle: Puzzle) -> Groups:
    """Return a puzzle's clues as files group them: by side in a triddler, and otherwise by axis."""
    if not isinstance(shape := puzzle.shape, Hexagon):
        return puzzle.clues
    clues = list(chain(*puzzle.clues))
    return [clues[first:end] for first, end in pairwise(accumulate(shape.sides, initial=0))]


def boxed(shape: Shape, rows: Sequence[str]) -> list[str]:
    """Pad the rows of a triddler's picture with dots, so that they fill the box around it.

    A row that already fills the box stays as it is.
    """
    width, height = shape
    if len(rows) != height:
        raise SatgramError(f"the picture has {plural(len(rows), 'row')}, and needs {height}")
    found = []
    for number, (row, cells) in enumerate(zip(rows, geometry_of(shape).line_cells[0], strict=True)):
        if len(row) not in (len(cells), width):
            sizes = f"{plural(len(row), 'cell')}, and needs {len(cells)}"
            raise SatgramError(f"row {number + 1} of the picture has {sizes}")
        indent = cells[0] % width if len(row) < width else 0
        found.append(("." * indent + row).ljust(width, "."))
    return found
