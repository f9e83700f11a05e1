"""This module draws the numbers of a clue, each in its box. A cell is one unit square.

`NUMBER_STYLES` says how some kinds of puzzle differ. Every other kind shows each block as the label
that its `ClueKind` gives, on the colour of the block's ink.
"""

from collections.abc import Callable, Sequence
from math import cos, radians, sin
from typing import NamedTuple

from satgram.model.clue import BLANK, Clue
from satgram.model.counts import CIRCLED, SQUARED, TOGETHER, tally_of
from satgram.model.glued import capped
from satgram.model.kinds import Kind
from satgram.model.palette import BLACK, WHITE, Palette, body_inks, contrasting
from satgram.model.puzzle import Puzzle
from satgram.render.figure.split_cells import CORNERS, split_cell, triangle
from satgram.render.output.font import DIGIT_HEIGHT, DIGIT_WIDTH
from satgram.render.output.shapes import GREY, Face, Primitive, Rect, Text
from satgram.render.split_inks import SplitInk, split_ink

NUMBER_SIZE = 0.68
LARGE_NUMBER_SIZE = 0.8  # At this size, two digits and their padding just fit a cell.
NUMBER_PADDING = 0.18
CLUE_STEP = 0.875  # A clue's boxes are a little shorter than cells, to leave the grid more room.
CAP = 0.42  # A cap is drawn as a triangle with sides this long, beside its number.
CAP_MARGIN = 0.13  # This margin keeps a cap away from the cap of the next block.
CAP_GAP = 0.07  # This gap separates a cap from a coloured box.
CORNER_MARGIN = 0.07
TINT = "#f2f2f2"
DOUBT = "#ffb347"
FRAME_WEIGHT = 0.045
_CIRCLE = [(cos(radians(angle)), sin(radians(angle))) for angle in range(0, 360, 10)]
_SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
# A count's frame has these corners, and keeps this distance from the edge of its box.
_FRAMES: dict[int, tuple[Sequence[tuple[float, float]], float]] = {
    CIRCLED: (_CIRCLE, 0.04),
    SQUARED: (_SQUARE, 0.1),
}


class Number(NamedTuple):
    """A Number says how one number of a clue is drawn: as a `label` on a `fill` or a `split` ink.

    `start` and `end` are the caps of a glued block. A count of two `groups` is framed by a circle,
    and a count of more by a square.
    """

    label: str
    fill: str = TINT
    split: SplitInk | None = None
    start: SplitInk | None = None
    end: SplitInk | None = None
    groups: int = TOGETHER


def _block_numbers(clue: Clue, puzzle: Puzzle) -> list[Number]:
    """Return a clue's blocks as labels on their inks' colours, or on a tint if all is black."""
    palette, label = puzzle.palette, puzzle.clue_kind.label
    is_black = [rgb for _, rgb in palette[1:]] == [BLACK]
    return [
        _on_ink(label(block, palette), BLANK if is_black else block.colour, palette)
        for block in clue
    ]


def _capped_numbers(clue: Clue, puzzle: Puzzle) -> list[Number]:
    """Return a glued clue's blocks as lengths on the colours of their bodies, with their caps."""
    palette = puzzle.palette
    is_black = all(palette[ink].rgb == BLACK for ink in body_inks(palette))
    return [
        _on_ink(str(length), BLANK if is_black else body, palette)._replace(
            start=split_ink(palette, start), end=split_ink(palette, end)
        )
        for length, body, start, end in capped(clue)
    ]


def _count_numbers(clue: Clue, puzzle: Puzzle) -> list[Number]:
    """Return the one number of a count clue, with the groups that decide its frame."""
    cubes, _, groups = tally_of(clue)
    return [Number(str(cubes), groups=groups)]


class NumberStyle(NamedTuple):
    """A NumberStyle says how one kind of puzzle shows its clues, and defaults to the usual way.

    `numbers` converts a clue that is neither empty nor hidden. `least_step` is the shortest that a
    number's box may be along its line. `pillar_margin` is the spare width around each clue in the
    table of pillars. `has_circles` asks a PNG to smooth its edges.
    """

    numbers: Callable[[Clue, Puzzle], list[Number]] = _block_numbers
    least_step: float = CLUE_STEP
    pillar_margin: float = 0.5
    has_circles: bool = False


# A split box must be square to look like the cells of the grid, and a circle's box to be round.
NUMBER_STYLES = {
    Kind.TRIANGLES: NumberStyle(least_step=1),
    Kind.GLUED: NumberStyle(_capped_numbers),
    Kind.COUNTS: NumberStyle(_count_numbers, least_step=1, pillar_margin=0, has_circles=True),
}


def number_style(puzzle: Puzzle) -> NumberStyle:
    """Return the style of clue numbers that a puzzle's kinds call for, or else the usual style."""
    return next(filter(None, map(NUMBER_STYLES.get, puzzle.kinds)), NumberStyle())


def numbers_of(puzzle: Puzzle, axis: int) -> list[list[Number]]:
    """Return the numbers to draw for each line along one axis of a puzzle.

    An empty clue and a hidden clue each get one number too.
    """
    numbers, hidden = number_style(puzzle).numbers, puzzle.clue_kind.printed_hidden_label
    return [
        numbers(clue, puzzle) if clue else [Number(hidden if clue is None else "0")]
        for clue in puzzle.clues[axis]
    ]


def longest_label(clues: Sequence[list[Number]]) -> int:
    """Return how many characters the longest number in these clues has."""
    return max(len(number.label) for clue in clues for number in clue)


def step_across(clues: Sequence[list[Number]], type_size: float, least: float) -> float:
    """Return the width of a box that fits the longest number in these clues, or `least` if more."""
    return max(least, longest_label(clues) * DIGIT_WIDTH * type_size + NUMBER_PADDING)


def room_for(number: Number, step: float, is_across: bool, type_size: float) -> float:
    """Return how long a number's box must be along its line, which is `step` unless it has caps."""
    caps = bool(number.start) + bool(number.end)
    if not caps:
        return step
    return _between_caps(number, step, is_across, type_size) + caps * CAP + 2 * CAP_MARGIN


def in_box(number: Number, box: Rect, type_size: float) -> list[Primitive]:
    """Draw a clue's number on its own fill in a box, with any frame but without its caps."""
    box = box._replace(fill=number.fill)
    if number.split:
        return [*split_cell(number.split, box), *_on_split(number, number.split, box, type_size)]
    if not number.label:
        return [box]
    return [box, *_frame(number, box), centred(number.label, box, contrasting(box.fill), type_size)]


def with_caps(number: Number, box: Rect, is_across: bool, type_size: float) -> list[Primitive]:
    """Draw a clue's number and any caps on either side, in a box as long as `room_for` asks."""
    if not (number.start or number.end):
        return in_box(number, box, type_size)

    def part(offset: float, length: float, thickness: float) -> Rect:
        inset = (1 - thickness) / 2
        if is_across:
            return Rect(box.x + offset, box.y + inset, length, thickness, TINT)
        return Rect(box.x + inset, box.y + offset, thickness, length, TINT)

    first = CAP_MARGIN + CAP * bool(number.start)
    last = (box.width if is_across else box.height) - CAP_MARGIN - CAP * bool(number.end)
    gap = 0 if number.fill == TINT else CAP_GAP
    body = part(first + gap, last - first - 2 * gap, 1)
    shapes = [box._replace(fill=TINT), *in_box(number, body, type_size)]
    for cap, offset in (number.start, CAP_MARGIN), (number.end, last):
        if cap:
            face = triangle(cap.shape, part(offset, CAP, CAP)._replace(fill=cap.colour))
            is_pale = contrasting(cap.colour) == BLACK
            shapes.append(face._replace(outline=GREY) if is_pale else face)
    return shapes


def centred(label: str, box: Rect, colour: str, type_size: float) -> Text:
    """Return a bold label in the middle of a box, shrunk if it would be too wide."""
    size = min(type_size, (box.width - NUMBER_PADDING) / (len(label) * DIGIT_WIDTH))
    baseline = box.y + (box.height + size * DIGIT_HEIGHT) / 2
    return Text(box.x + box.width / 2, baseline, label, size, colour, bold=True, centred=True)


def _frame(number: Number, box: Rect) -> list[Face]:
    """Return the circle or the square around a count, or nothing if the number needs no frame."""
    if number.groups == TOGETHER:
        return []
    corners, inset = _FRAMES[number.groups]
    across, down = box.width / 2, box.height / 2
    points = tuple(
        (box.x + across + x * (across - inset), box.y + down + y * (down - inset))
        for x, y in corners
    )
    return [Face(points, WHITE, BLACK, FRAME_WEIGHT)]


def _on_ink(label: str, ink: int, palette: Palette) -> Number:
    """Return a number whose box has the colour of an ink, or a pale tint if the ink is BLANK."""
    if split := split_ink(palette, ink):
        return Number(label, split.colour, split)
    return Number(label, TINT if ink == BLANK else palette[ink].rgb)


def _between_caps(number: Number, step: float, is_across: bool, type_size: float) -> float:
    """Return the length that a glued block's number takes between its caps.

    Caps stand close to a bare number, and beside the box of a coloured one.
    """
    if number.fill != TINT:
        return step + 2 * CAP_GAP
    extent = len(number.label) * DIGIT_WIDTH if is_across else DIGIT_HEIGHT
    return extent * type_size + NUMBER_PADDING


def _on_split(number: Number, split: SplitInk, box: Rect, type_size: float) -> list[Primitive]:
    """Draw a clue's number on top of a box that is split into two triangles.

    One digit fits in the triangle's corner. More digits would cross the diagonal, so they are
    centred on a white plate.
    """
    width, height = len(number.label) * DIGIT_WIDTH * type_size, DIGIT_HEIGHT * type_size
    if len(number.label) > 1:
        top = box.y + (box.height - height - CORNER_MARGIN) / 2
        plate = Rect(box.x + (box.width - width) / 2, top, width, height + CORNER_MARGIN, WHITE)
        return [plate, centred(number.label, box, BLACK, type_size)]
    is_right, is_low = CORNERS[split.shape][0]
    x = box.x + (box.width - width - CORNER_MARGIN if is_right else CORNER_MARGIN)
    y = box.y + (box.height - height - 1.5 * CORNER_MARGIN if is_low else 1.5 * CORNER_MARGIN)
    # Large type reaches just past the diagonal, and must not vanish there.
    backing = Rect(x, y, width, height, split.colour)
    colour = contrasting(split.colour)
    text = Text(x + width / 2, y + height, number.label, type_size, colour, bold=True, centred=True)
    return [backing, text]
