"""Figures set in a grid of slots, under their headings. Lengths are in points, 72 to the inch."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import inf
from typing import NamedTuple

from satgram.model.errors import SatgramError
from satgram.render.font import fitted, text_width
from satgram.render.shapes import Drawing, Primitive, Text, placed

INCH = 72
MM = INCH / 25.4
PAPERS = {"a4": (210 * MM, 297 * MM), "a5": (148 * MM, 210 * MM), "letter": (612.0, 792.0)}
PAPER_SIDES = (4 * INCH, 50 * INCH)
SMALLEST_TYPE = 5.5
NOTE_SIZE = 9
NOTE_COLOUR = "#555555"

Size = tuple[float, float]
Slots = tuple[int, int]  # across and down


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Entry(NamedTuple):
    """A figure and the two lines of text above it."""

    figure: Drawing
    title: str
    details: str = ""


class Setting(NamedTuple):
    """How one kind of figure is set."""

    slots: tuple[Slots, ...]  # the earlier wins if two hold as many
    smallest_cell: float  # figures that would come out smaller do not share a page
    largest_cell: float
    title_size: float
    heading_height: float
    gutter: float


def paper_size(name: str) -> Size:
    """A name, or WIDTHxHEIGHT in inches, or in millimetres with "mm" after it."""
    if named := PAPERS.get(name.lower()):
        return named
    if match := re.fullmatch(r"(\d+\.?\d*)x(\d+\.?\d*)(mm|in)?", name.lower()):
        unit = MM if match[3] == "mm" else INCH
        size = float(match[1]) * unit, float(match[2]) * unit
        if all(PAPER_SIDES[0] <= side <= PAPER_SIDES[1] for side in size):
            return size
    raise SatgramError(
        f"there is no paper {name!r}: choose from a4, letter and a5, "
        "or give 4 to 50 inches a side, as in 6x9 or 150x230mm"
    )


def legible_cell(figure: Drawing) -> float:
    """The smallest cell at which all its numbers can be read."""
    sizes = (shape.size for shape in figure.shapes if isinstance(shape, Text))
    return SMALLEST_TYPE / min(sizes, default=inf)


def shared_cell(entries: Sequence[Entry], setting: Setting, area: Area, slots: Slots) -> float:
    """The largest cell at which each of these fits its slot."""
    width, height = _slot(setting, area, slots)
    across = width / max(entry.figure.width for entry in entries)
    down = (height - setting.heading_height) / max(entry.figure.height for entry in entries)
    return min(across, down, setting.largest_cell)


def next_page(entries: Sequence[Entry], setting: Setting, area: Area) -> tuple[int, Slots]:
    """How many of these go on one page, and in what slots. It is 0 if even one is too large."""

    def how_many_fit(slots: Slots) -> int:
        for count in range(min(len(entries), slots[0] * slots[1]), 0, -1):
            if shared_cell(entries[:count], setting, area, slots) >= setting.smallest_cell:
                return count
        return 0

    best = max(setting.slots, key=how_many_fit)
    return how_many_fit(best), best


def arranged(
    entries: Sequence[Entry], setting: Setting, area: Area, slots: Slots, sink: float = 0
) -> Iterator[Primitive]:
    """They share a cell size, and their grids line up. `sink` of the spare height is above."""
    width, height = _slot(setting, area, slots)
    cell = shared_cell(entries, setting, area, slots)
    widest = cell * max(entry.figure.width for entry in entries)
    tallest = cell * max(entry.figure.height for entry in entries)
    indent = (width - widest) / 2
    drop = sink * (height - setting.heading_height - tallest)
    for entry, (row, column) in zip(entries, product(*map(range, slots[::-1])), strict=False):
        left = area.left + column * (width + setting.gutter)
        top = area.top + row * (height + setting.gutter) + drop
        yield from heading(entry, setting, left, top, width, indent)
        # Clues take up varying room to the left and above, so the far corners are what line up.
        x = left + indent + widest - cell * entry.figure.width
        y = top + setting.heading_height + tallest - cell * entry.figure.height
        yield from placed(entry.figure, x, y, cell)


def _slot(setting: Setting, area: Area, slots: Slots) -> Size:
    """The room for one entry, heading included."""
    gutter = setting.gutter
    return (area.width + gutter) / slots[0] - gutter, (area.height + gutter) / slots[1] - gutter


def heading(
    entry: Entry, setting: Setting, left: float, top: float, width: float, indent: float = 0
) -> Iterator[Text]:
    """It starts above the figure's left edge, unless it needs more room than that leaves."""
    needed = max(
        text_width(entry.title, setting.title_size, bold=True),
        text_width(entry.details, NOTE_SIZE, bold=False),
    )
    left += max(0, min(indent, width - needed))
    baseline = top + setting.title_size
    title, size = fitted(entry.title, width, setting.title_size, NOTE_SIZE - 1, bold=True)
    yield Text(left, baseline, title, size, bold=True)
    if entry.details:
        details, size = fitted(entry.details, width, NOTE_SIZE, NOTE_SIZE - 2, bold=False)
        yield Text(left, baseline + NOTE_SIZE * 1.5, details, size, NOTE_COLOUR)
