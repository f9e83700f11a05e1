"""This module knows how webpbn's XML orders a triddler's clues, and how it draws the goal."""

import re
from collections.abc import Iterator, Sequence

from satgram.formats.common.triddlers import Groups, groups_of
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.limits import check_shape
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of

# The XML names the sides A to F so.
SIDES = ("topleft", "bottomleft", "bottom", "bottomright", "topright", "top")
EDGES = "/\\"


def turned(groups: Groups) -> Groups:
    r"""Convert a triddler's six groups of clues from the XML's order to the model's, or back.

    The XML reads each \ line downward, and lists the / lines from the left. No other orientation
    solves the example in the format's description.
    """
    a, b, c, d, e, f = groups
    c, d = ([clue and clue[::-1] for clue in group] for group in (c, d))
    return [a, b, c, d, e[::-1], f[::-1]]


def shape_of_image(text: str, rows: Sequence[bytes]) -> Hexagon:
    """Return a triddler's shape, which the sloping marks around its image's rows show."""
    edges = re.findall(r"[/\\]", text)
    a, e = edges[::2].count("/"), edges[1::2].count("\\")
    b, d = len(rows) - a, len(rows) - e
    f = (len(rows[0]) + 1 - bool(a) - bool(e)) // 2
    shape = Hexagon((a, b, a + f - d, d, e, f))
    check_shape(shape)
    return shape


def goal_in(shape: Hexagon, rows: Sequence[bytes]) -> bytes:
    """Place the rows of a triddler's goal in the box around it, and return that box's cells."""
    lines = geometry_of(shape).line_cells[0]
    if list(map(len, rows)) != list(map(len, lines)):
        raise SatgramError("the rows of the goal are not those of the triddler")
    goal = bytearray(shape[0] * shape[1])
    for cells, row in zip(lines, rows, strict=True):
        goal[cells[0] : cells[-1] + 1] = row
    return bytes(goal)


def image_rows(puzzle: Puzzle, goal: str) -> Iterator[str]:
    """Yield the rows of a triddler's <image>, between marks that slope as its sides do."""
    a, _, _, _, e, _ = map(len, groups_of(puzzle))
    for y, cells in enumerate(puzzle.geometry.line_cells[0]):
        left, right = "/" if y < a else "\\", "\\" if y < e else "/"
        yield " " * (cells[0] % puzzle.width) + left + goal[cells[0] : cells[-1] + 1] + right
