"""The pages that `render` makes: one image cut to its figure, or a plain booklet."""

from collections.abc import Iterator, Sequence
from math import sqrt

from satgram.model.errors import LimitError
from satgram.render.output.font import text_width
from satgram.render.output.shapes import Drawing, Primitive, Text, placed
from satgram.render.slots import (
    MM,
    NOTE_SIZE,
    Area,
    Entry,
    Setting,
    Size,
    arranged,
    heading,
    heading_height,
    joined_notes,
    legible_cell,
    next_page,
    shared_cell,
)

LARGEST_PAGE = 14_400  # the most that PDF readers accept
MARGIN = 15 * MM
SECTION_SIZE = 18
WORTH_TURNING = 1.1  # how much larger cells must come out before a page is turned

IMAGE_CELL = 24
IMAGE_MARGIN = 18
IMAGE_TEXT_WIDTH = 480  # a small puzzle's image widens this far for a long title

PUZZLES = Setting(((1, 1), (1, 2), (2, 2), (2, 3)), 4.8 * MM, 10 * MM, 14, 38, 24)
ANSWERS = Setting(((4, 5), (3, 3), (2, 2), (1, 2)), 1 * MM, 5 * MM, 9, 14, 14)


def image_page(entry: Entry) -> Drawing:
    """One figure on a page cut to its size."""
    text = max(
        text_width(entry.title, PUZZLES.title_size, True),
        text_width(joined_notes(entry), NOTE_SIZE, False),
    )
    # Whole points keep the lines of the grid on whole pixels.
    width = round(max(entry.figure.width * IMAGE_CELL, min(text + 1, IMAGE_TEXT_WIDTH)))
    top = IMAGE_MARGIN + heading_height(entry, PUZZLES, width)
    shapes = [
        *heading(entry, PUZZLES, IMAGE_MARGIN, IMAGE_MARGIN, width),
        *placed(entry.figure, IMAGE_MARGIN, top, IMAGE_CELL),
    ]
    height = top + entry.figure.height * IMAGE_CELL + IMAGE_MARGIN
    return Drawing(width + 2 * IMAGE_MARGIN, height, shapes)


def booklet(puzzles: Sequence[Entry], answers: Sequence[Entry], paper: Size) -> Iterator[Drawing]:
    """Numbered pages: the puzzles in order, then the answers."""
    number = 0
    for name, setting, entries in (("", PUZZLES, puzzles), ("Answers", ANSWERS, answers)):
        for width, height, shapes in _section_pages(name, setting, entries, paper):
            number += 1
            footer = str(number)
            if max(width, height) > max(paper):
                footer += f" · enlarged page: print at {width / MM:.0f} x {height / MM:.0f} mm"
            foot = Text(width / 2, height - MARGIN * 0.6, footer, NOTE_SIZE, centred=True)
            yield Drawing(width, height, [*shapes, foot])


def _section_pages(
    name: str, setting: Setting, entries: Sequence[Entry], paper: Size
) -> Iterator[Drawing]:
    top = MARGIN + (SECTION_SIZE + setting.gutter if name else 0)
    title: list[Primitive] = (
        [Text(MARGIN, MARGIN + SECTION_SIZE, name, SECTION_SIZE, bold=True)] if name else []
    )
    while entries:
        size = paper
        count, slots = next_page(entries, setting, _area(size, top))
        if not count:
            count, slots, size = 1, (1, 1), _paper_for(entries[0], setting, paper, top)
        yield Drawing(*size, [*title, *arranged(entries[:count], setting, _area(size, top), slots)])
        entries = entries[count:]


def _area(paper: Size, top: float) -> Area:
    return Area(MARGIN, top, paper[0] - 2 * MARGIN, paper[1] - top - MARGIN)


def _paper_for(entry: Entry, setting: Setting, paper: Size, top: float) -> Size:
    """The paper, turned if that helps, and doubled in area until every number is legible."""
    legible = legible_cell(entry.figure)
    width, height = paper
    while height <= LARGEST_PAGE:
        upright, turned = (
            shared_cell([entry], setting, _area(size, top), (1, 1))
            for size in ((width, height), (height, width))
        )
        if upright >= legible and turned < upright * WORTH_TURNING:
            return width, height
        if turned >= legible:
            return height, width
        width, height = width * sqrt(2), height * sqrt(2)
    raise LimitError(f"{entry.title} is too large to be legible on any PDF page; use SVG")
