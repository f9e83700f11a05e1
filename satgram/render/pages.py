"""Figures set on pages under their headings. Lengths are in points, 72 to the inch."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product, takewhile
from math import inf, sqrt
from typing import NamedTuple

from satgram.model.errors import LimitError
from satgram.render.font import fitted, text_width
from satgram.render.shapes import Drawing, Primitive, Text, placed

MM = 72 / 25.4
PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0)}
LARGEST_PAGE = 14_400  # the most that PDF readers accept
MARGIN = 15 * MM
SMALLEST_TYPE = 5.5
NOTE_SIZE = 9
NOTE_COLOUR = "#555555"
SECTION_SIZE = 18
WORTH_TURNING = 1.1  # how much larger cells must come out before a page is turned

IMAGE_CELL = 24
IMAGE_MARGIN = 18
IMAGE_TEXT_WIDTH = 480  # a small puzzle's image widens this far for a long title

_Size = tuple[float, float]


class Entry(NamedTuple):
    """A figure and the two lines of text above it."""

    figure: Drawing
    title: str
    details: str = ""


class Section(NamedTuple):
    """How one part of a booklet is set."""

    name: str
    grids: tuple[tuple[int, int], ...]  # (across, down); the earlier wins if two hold as many
    smallest_cell: float  # a figure that would come out smaller gets a page to itself
    largest_cell: float
    title_size: float
    heading_height: float
    gutter: float


PUZZLES = Section("", ((1, 1), (1, 2), (2, 2), (2, 3)), 4.8 * MM, 10 * MM, 14, 38, 24)
ANSWERS = Section("Answers", ((4, 5), (3, 3), (2, 2), (1, 2)), 1 * MM, 5 * MM, 9, 14, 14)


def image_page(entry: Entry) -> Drawing:
    """One figure on a page cut to its size."""
    text = max(
        text_width(entry.title, PUZZLES.title_size, True),
        text_width(entry.details, NOTE_SIZE, False),
    )
    # Whole points keep the lines of the grid on whole pixels.
    width = round(max(entry.figure.width * IMAGE_CELL, min(text + 1, IMAGE_TEXT_WIDTH)))
    top = IMAGE_MARGIN + PUZZLES.heading_height
    shapes = [
        *_heading(entry, PUZZLES, IMAGE_MARGIN, IMAGE_MARGIN, width),
        *placed(entry.figure, IMAGE_MARGIN, top, IMAGE_CELL),
    ]
    height = top + entry.figure.height * IMAGE_CELL + IMAGE_MARGIN
    return Drawing(width + 2 * IMAGE_MARGIN, height, shapes)


def booklet(puzzles: Sequence[Entry], answers: Sequence[Entry], paper: _Size) -> Iterator[Drawing]:
    """Numbered pages: the puzzles in order, then the answers."""
    number = 0
    for section, entries in ((PUZZLES, puzzles), (ANSWERS, answers)):
        for width, height, shapes in _section_pages(section, entries, paper):
            number += 1
            footer = str(number)
            if max(width, height) > max(paper):
                footer += f" · enlarged page: print at {width / MM:.0f} x {height / MM:.0f} mm"
            foot = Text(width / 2, height - MARGIN * 0.6, footer, NOTE_SIZE, centred=True)
            yield Drawing(width, height, [*shapes, foot])


def _section_pages(section: Section, entries: Sequence[Entry], paper: _Size) -> Iterator[Drawing]:
    done = 0
    while done < len(entries):
        counts = {
            (across, down): _how_many_fit(
                entries[done : done + across * down], section, _slot(section, paper, (across, down))
            )
            for across, down in section.grids
        }
        grid = max(counts, key=counts.__getitem__)
        if count := counts[grid]:
            yield _page(entries[done : done + count], section, paper, grid)
        else:
            yield _page([entries[done]], section, _paper_for(entries[done], section, paper), (1, 1))
        done += count or 1


def _how_many_fit(entries: Iterable[Entry], section: Section, slot: _Size) -> int:
    def fits(entry: Entry) -> bool:
        return _cell(entry, section, slot) >= section.smallest_cell

    return len(list(takewhile(fits, entries)))


def _paper_for(entry: Entry, section: Section, paper: _Size) -> _Size:
    """The paper, turned if that helps, and doubled in area until every number is legible."""
    sizes = (shape.size for shape in entry.figure.shapes if isinstance(shape, Text))
    legible_cell = SMALLEST_TYPE / min(sizes, default=inf)
    width, height = paper
    while height <= LARGEST_PAGE:
        upright, turned = (
            _cell(entry, section, _slot(section, size, (1, 1)))
            for size in ((width, height), (height, width))
        )
        if upright >= legible_cell and turned < upright * WORTH_TURNING:
            return width, height
        if turned >= legible_cell:
            return height, width
        width, height = width * sqrt(2), height * sqrt(2)
    raise LimitError(f"{entry.title} is too large to be legible on any PDF page; use SVG")


def _top(section: Section) -> float:
    return MARGIN + (SECTION_SIZE + section.gutter if section.name else 0)


def _slot(section: Section, paper: _Size, grid: tuple[int, int]) -> _Size:
    """The room for one entry, heading included."""
    width, height = paper[0] - 2 * MARGIN, paper[1] - _top(section) - MARGIN
    gutter = section.gutter
    return (width + gutter) / grid[0] - gutter, (height + gutter) / grid[1] - gutter


def _cell(entry: Entry, section: Section, slot: _Size) -> float:
    """The size of a cell when the entry fills its slot."""
    across = slot[0] / entry.figure.width
    down = (slot[1] - section.heading_height) / entry.figure.height
    return min(across, down, section.largest_cell)


def _page(
    entries: Sequence[Entry], section: Section, paper: _Size, grid: tuple[int, int]
) -> Drawing:
    width, height = slot = _slot(section, paper, grid)
    shapes: list[Primitive] = []
    if section.name:
        shapes.append(Text(MARGIN, MARGIN + SECTION_SIZE, section.name, SECTION_SIZE, bold=True))
    places = product(range(grid[1]), range(grid[0]))
    for entry, (row, column) in zip(entries, places, strict=False):
        left = MARGIN + column * (width + section.gutter)
        top = _top(section) + row * (height + section.gutter)
        cell = _cell(entry, section, slot)
        indent = (width - entry.figure.width * cell) / 2
        shapes += _heading(entry, section, left, top, width, indent)
        shapes += placed(entry.figure, left + indent, top + section.heading_height, cell)
    return Drawing(*paper, shapes)


def _heading(
    entry: Entry, section: Section, left: float, top: float, width: float, indent: float = 0
) -> Iterator[Text]:
    """It starts above the figure's left edge, unless it needs more room than that leaves."""
    needed = max(
        text_width(entry.title, section.title_size, bold=True),
        text_width(entry.details, NOTE_SIZE, bold=False),
    )
    left += max(0, min(indent, width - needed))
    baseline = top + section.title_size
    title, size = fitted(entry.title, width, section.title_size, NOTE_SIZE - 1, bold=True)
    yield Text(left, baseline, title, size, bold=True)
    if entry.details:
        details, size = fitted(entry.details, width, NOTE_SIZE, NOTE_SIZE - 2, bold=False)
        yield Text(left, baseline + NOTE_SIZE * 1.5, details, size, NOTE_COLOUR)
