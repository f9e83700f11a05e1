"""This module lays out the pages of `render`: one image that fits its figure, or a booklet.

Lengths are in points.
"""

from collections.abc import Iterator, Sequence
from math import sqrt

from satgram.model.errors import LimitError
from satgram.render import slots
from satgram.render.output.font import text_width
from satgram.render.output.shapes import Drawing, Text, placed
from satgram.render.slots import MM, NOTE_SIZE, Entry, PageArea, Setting, Size

LARGEST_PAGE = 14_400  # PDF readers accept no longer side than this.
MARGIN = 15 * MM
SECTION_SIZE = 18
WORTH_TURNING = 1.1  # A page is turned only if its cells come out this many times larger.

IMAGE_CELL = 24
IMAGE_MARGIN = 18
IMAGE_TEXT_WIDTH = 480  # A small puzzle's image widens up to this width to fit a long title.

PUZZLES = Setting(((1, 1), (1, 2), (2, 2), (2, 3)), 4.8 * MM, 10 * MM, 14, 38, 24)
ANSWERS = Setting(((4, 5), (3, 3), (2, 2), (1, 2)), 1 * MM, 5 * MM, 9, 14, 14)


def image_page(entry: Entry) -> Drawing:
    """Return a page that is just large enough for one figure and its heading."""
    text = max(
        text_width(entry.title, PUZZLES.title_size, True),
        text_width(slots.joined_notes(entry), NOTE_SIZE, False),
    )
    # Whole points keep the lines of the grid on whole pixels.
    width = round(max(entry.figure.width * IMAGE_CELL, min(text + 1, IMAGE_TEXT_WIDTH)))
    top = IMAGE_MARGIN + slots.heading_height(entry, PUZZLES, width)
    shapes = [
        *slots.heading(entry, PUZZLES, IMAGE_MARGIN, IMAGE_MARGIN, width),
        *placed(entry.figure, IMAGE_MARGIN, top, IMAGE_CELL),
    ]
    height = top + entry.figure.height * IMAGE_CELL + IMAGE_MARGIN
    return Drawing(width + 2 * IMAGE_MARGIN, height, shapes)


def booklet(puzzles: Sequence[Entry], answers: Sequence[Entry], paper: Size) -> Iterator[Drawing]:
    """Yield the numbered pages of a booklet, with the puzzles in order and then the answers."""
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
    """Yield as many pages as the figures need, each headed by the section's name if it has one.

    A figure that is too large for the paper gets a turned or larger page to itself.
    """
    top = MARGIN + (SECTION_SIZE + setting.gutter if name else 0)
    title = [Text(MARGIN, MARGIN + SECTION_SIZE, name, SECTION_SIZE, bold=True)] if name else []
    while entries:
        size = paper
        count, slot_grid = slots.next_page(entries, setting, _area(size, top))
        if not count:
            count, slot_grid, size = 1, (1, 1), _paper_for(entries[0], setting, paper, top)
        shapes = slots.arranged(entries[:count], setting, _area(size, top), slot_grid)
        yield Drawing(*size, [*title, *shapes])
        entries = entries[count:]


def _area(paper: Size, top: float) -> PageArea:
    """Return the part of a page that lies within its margins and below `top`."""
    return PageArea(MARGIN, top, paper[0] - 2 * MARGIN, paper[1] - top - MARGIN)


def _paper_for(entry: Entry, setting: Setting, paper: Size, top: float) -> Size:
    """Return the size of a page on which one large figure has legible numbers.

    The paper is turned if that helps, and is doubled in area as often as necessary.
    """
    legible = slots.legible_cell(entry.figure)
    width, height = paper
    while height <= LARGEST_PAGE:
        upright, turned = (
            slots.shared_cell([entry], setting, _area(size, top), (1, 1))
            for size in ((width, height), (height, width))
        )
        if upright >= legible and turned < upright * WORTH_TURNING:
            return width, height
        if turned >= legible:
            return height, width
        width, height = width * sqrt(2), height * sqrt(2)
    raise LimitError(f"{entry.title} is too large to be legible on any PDF page; use SVG")
