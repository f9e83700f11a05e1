"""How webpbn's XML orders a triddler's clues, and draws its goal."""

import re
from collections.abc import Iterator, Sequence

from satgram.formats.common.triddlers import Groups
from satgram.model.errors import SatgramError
from satgram.model.hexagon import Hexagon
from satgram.model.limits import check_shape
from satgram.model.shapes import geometry_of

SIDES = ("topleft", "bottomleft", "bottom", "bottomright", "topright", "top")  # A to F
EDGES = "/\\"


def turned(groups: Groups) -> Groups:
    r"""From the XML's order to the model's, or back.

    The XML reads each \ line downward, and lists the / lines from the left. No other orientation
    solves the example in its description.
    """
    a, b, c, d, e, f = groups
    c, d = ([clue and clue[::-1] for clue in group] for group in (c, d))
    return [a, b, c, d, e[::-1], f[::-1]]


def shape_of_image(text: str, rows: Sequence[bytes]) -> Hexagon:
    """The marks at the ends of its rows slope as the sides do."""
    edges = re.findall(r"[/\\]", text)
    a, e = edges[::2].count("/"), edges[1::2].count("\\")
    b, d = len(rows) - a, len(rows) - e
    f = (len(rows[0]) + 1 - bool(a) - bool(e)) // 2
    shape = Hexagon((a, b, a + f - d, d, e, f))
    check_shape(shape)
    return shape


def goal_in(shape: Hexagon, rows: Sequence[bytes]) -> bytes:
    lines = geometry_of(shape).line_cells[0]
    if list(map(len, rows)) != list(map(len, lines)):
        raise SatgramError("the rows of the goal are not those of the triddler")
    goal = bytearray(shape[0] * shape[1])
    for cells, row in zip(lines, rows, strict=True):
        goal[cells[0] : cells[-1] + 1] = row
    return bytes(goal)


def image_rows(shape: Hexagon, goal: str) -> Iterator[str]:
    a, _, _, _, e, _ = shape.sides
    for y, cells in enumerate(geometry_of(shape).line_cells[0]):
        left, right = "/" if y < a else "\\", "\\" if y < e else "/"
        yield " " * (cells[0] % shape[0]) + left + goal[cells[0] : cells[-1] + 1] + right
