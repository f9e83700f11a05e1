"""The numbers of a clue, each in its box. A cell is one unit square."""

from collections.abc import Iterable, Sequence
from math import cos, radians, sin
from typing import NamedTuple

from satgram.model.clue import BLANK, Clue
from satgram.model.counts import CIRCLED, SQUARED, TOGETHER, tally_of
from satgram.model.glued import capped
from satgram.model.palette import BLACK, WHITE, Palette, body_inks, contrasting
from satgram.model.puzzle import Puzzle
from satgram.render.figure.split_cells import CORNERS, split_cell, triangle
from satgram.render.output.font import DIGIT_HEIGHT, DIGIT_WIDTH
from satgram.render.output.shapes import GREY, Box, Face, Primitive, Text
from satgram.render.split_inks import Split, split_of

NUMBER_SIZE = 0.68
LARGE_NUMBER_SIZE = 0.8  # two digits and their padding just fit a cell
NUMBER_PADDING = 0.18
CLUE_STEP = 0.875  # clue boxes are a little shorter than cells, which leaves the grid more room
CAP = 0.42  # the side of a small triangle beside a number
CAP_MARGIN = 0.13  # keeps it away from the next block's
CAP_GAP = 0.07  # from a coloured box
CORNER_MARGIN = 0.07
TINT = "#f2f2f2"
DOUBT = "#ffb347"
FRAME_WEIGHT = 0.045
_CIRCLE = [(cos(radians(angle)), sin(radians(angle))) for angle in range(0, 360, 10)]
_SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
# The corners of each, and its distance from the edge of the box.
_FRAMES: dict[int, tuple[Sequence[tuple[float, float]], float]] = {
    CIRCLED: (_CIRCLE, 0.04),
    SQUARED: (_SQUARE, 0.1),
}


class Number(NamedTuple):
    """What stands for one block: a label on a colour or a split cell, and any caps."""

    label: str
    fill: str = TINT
    split: Split | None = None
    start: Split | None = None
    end: Split | None = None
    groups: int = TOGETHER  # More get a circle or a square.


def numbers_of(clue: Clue | None, puzzle: Puzzle) -> list[Number]:
    palette, kind = puzzle.palette, puzzle.clue_kind
    if not clue:
        return [Number(kind.printed_hidden_label if clue is None else "0")]
    if not kind.tells_each_block:
        cubes, _, groups = tally_of(clue)
        return [Number(str(cubes), groups=groups)]
    if kind.has_caps:
        is_black = all(palette[ink].rgb == BLACK for ink in body_inks(palette))
        return [
            _on_ink(str(length), BLANK if is_black else body, palette)._replace(
                start=_split(start, palette), end=_split(end, palette)
            )
            for length, body, start, end in capped(clue)
        ]
    is_black = [rgb for _, rgb in palette[1:]] == [BLACK]
    return [
        _on_ink(kind.label(block, palette), BLANK if is_black else block.colour, palette)
        for block in clue
    ]


def least_step(puzzle: Puzzle) -> float:
    """A split cell must be square to look like those in the grid, and a circle to be round."""
    has_split_cells = puzzle.has_triangles and not puzzle.clue_kind.has_caps
    return 1 if has_split_cells or not puzzle.clue_kind.tells_each_block else CLUE_STEP


def step_across(clues: Iterable[Clue | None], type_size: float, least: float = CLUE_STEP) -> float:
    """The width of a box in clues that run across: enough for their longest number."""
    longest = max((block.length for clue in clues for block in clue or ()), default=0)
    return max(least, len(str(longest)) * DIGIT_WIDTH * type_size + NUMBER_PADDING)


def room_for(number: Number, step: float, is_across: bool, type_size: float) -> float:
    """How long its box is along the line. Without caps that is `step`."""
    caps = bool(number.start) + bool(number.end)
    if not caps:
        return step
    return _between_caps(number, step, is_across, type_size) + caps * CAP + 2 * CAP_MARGIN


def in_box(number: Number, box: Box, type_size: float) -> list[Primitive]:
    """Without its caps. The box gives only the place."""
    box = box._replace(fill=number.fill)
    if number.split:
        return [*split_cell(number.split, box), *_on_split(number, number.split, box, type_size)]
    if not number.label:
        return [box]
    return [box, *_frame(number, box), centred(number.label, box, contrasting(box.fill), type_size)]


def with_caps(number: Number, box: Box, is_across: bool, type_size: float) -> list[Primitive]:
    """In a box as long as `room_for` asks."""
    if not (number.start or number.end):
        return in_box(number, box, type_size)

    def part(offset: float, length: float, thickness: float) -> Box:
        inset = (1 - thickness) / 2
        if is_across:
            return Box(box.x + offset, box.y + inset, length, thickness, TINT)
        return Box(box.x + inset, box.y + offset, thickness, length, TINT)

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


def centred(label: str, box: Box, colour: str, type_size: float) -> Text:
    size = min(type_size, (box.width - NUMBER_PADDING) / (len(label) * DIGIT_WIDTH))
    baseline = box.y + (box.height + size * DIGIT_HEIGHT) / 2
    return Text(box.x + box.width / 2, baseline, label, size, colour, bold=True, centred=True)


def _frame(number: Number, box: Box) -> list[Face]:
    if number.groups == TOGETHER:
        return []
    corners, inset = _FRAMES[number.groups]
    across, down = box.width / 2, box.height / 2
    points = tuple(
        (box.x + across + x * (across - inset), box.y + down + y * (down - inset))
        for x, y in corners
    )
    return [Face(points, WHITE, BLACK, FRAME_WEIGHT)]


def _split(ink: int, palette: Palette) -> Split | None:
    return split_of(palette[ink].rgb, palette[BLANK].rgb)


def _on_ink(label: str, ink: int, palette: Palette) -> Number:
    if split := _split(ink, palette):
        return Number(label, split.colour, split)
    return Number(label, TINT if ink == BLANK else palette[ink].rgb)


def _between_caps(number: Number, step: float, is_across: bool, type_size: float) -> float:
    """Caps stand close to a bare number, and beside the box of a coloured one."""
    if number.fill != TINT:
        return step + 2 * CAP_GAP
    extent = len(number.label) * DIGIT_WIDTH if is_across else DIGIT_HEIGHT
    return extent * type_size + NUMBER_PADDING


def _on_split(number: Number, split: Split, box: Box, type_size: float) -> list[Primitive]:
    """One digit fits in the triangle's corner. More would cross the diagonal, so get a plate."""
    width, height = len(number.label) * DIGIT_WIDTH * type_size, DIGIT_HEIGHT * type_size
    if len(number.label) > 1:
        top = box.y + (box.height - height - CORNER_MARGIN) / 2
        plate = Box(box.x + (box.width - width) / 2, top, width, height + CORNER_MARGIN, WHITE)
        return [plate, centred(number.label, box, BLACK, type_size)]
    is_right, is_low = CORNERS[split.shape][0]
    x = box.x + (box.width - width - CORNER_MARGIN if is_right else CORNER_MARGIN)
    y = box.y + (box.height - height - 1.5 * CORNER_MARGIN if is_low else 1.5 * CORNER_MARGIN)
    # Large type reaches just past the diagonal, and must not vanish there.
    backing = Box(x, y, width, height, split.colour)
    colour = contrasting(split.colour)
    text = Text(x + width / 2, y + height, number.label, type_size, colour, bold=True, centred=True)
    return [backing, text]
