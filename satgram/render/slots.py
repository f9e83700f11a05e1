"""This module divides a page into a grid of slots, and sets a figure with its heading in each.

Lengths are in points, of which there are 72 to the inch.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product, takewhile
from math import ceil, inf
from typing import NamedTuple

from satgram.model.errors import SatgramError
from satgram.model.picture import Shape
from satgram.render.output.font import fitted, text_width, wrapped
from satgram.render.output.shapes import Drawing, Primitive, Text, placed

INCH = 72
MM = INCH / 25.4
PAPERS = {"a4": (210 * MM, 297 * MM), "a5": (148 * MM, 210 * MM), "letter": (612.0, 792.0)}
PAPER_SIDES = (4 * INCH, 50 * INCH)
SMALLEST_TYPE = 5.5
NOTE_SIZE = 9
NOTE_LEADING = 1.25
NOTE_COLOUR = "#555555"

Size = tuple[float, float]
SlotGrid = tuple[int, int]  # A page has this many slots across, and this many down.


class PageArea(NamedTuple):
    """A PageArea is the rectangle of a page within which figures or text may be set."""

    left: float
    top: float
    width: float
    height: float


class Entry(NamedTuple):
    """An Entry holds a figure and the text of the heading above it.

    The `credit` is never cut short, so the heading grows to hold it. Grids of the same `shape` are
    lined up on a page. `cell` is the side of a cell in points. If it is 0, the figures on a page
    share the largest cell that fits.
    """

    figure: Drawing
    title: str
    details: str = ""
    credit: str = ""
    shape: Shape = ()
    cell: float = 0


class Setting(NamedTuple):
    """A Setting holds the sizes with which puzzles, or answers, are set on their pages.

    `slots` lists the grids of slots to choose from, and the earlier of two wins if they hold
    equally many figures. A figure does not fit a slot in which its cells would be under
    `smallest_cell`.
    """

    slots: tuple[SlotGrid, ...]
    smallest_cell: float
    largest_cell: float
    title_size: float
    heading_height: float
    gutter: float
    note_size: float = NOTE_SIZE


def paper_size(name: str) -> Size:
    """Return the width and height in points of a paper such as "a4", "6x9" or "150x230mm".

    A size is in inches unless it ends in "mm". An unknown name or an extreme size is refused.
    """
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


def smallest_type(figure: Drawing) -> float:
    """Return the size of the smallest text in a drawing, or infinity if it has no text."""
    return min((shape.size for shape in figure.shapes if isinstance(shape, Text)), default=inf)


def legible_cell(figure: Drawing) -> float:
    """Return the smallest cell size at which all the text of a figure can be read."""
    return SMALLEST_TYPE / smallest_type(figure)


def shared_cell(
    entries: Sequence[Entry], setting: Setting, area: PageArea, slots: SlotGrid
) -> float:
    """Return the largest cell size at which each of the figures fits a slot, with its heading."""
    width, height = _slot(setting, area, slots)
    across = width / max(entry.figure.width for entry in entries)
    down = min(
        (height - heading_height(entry, setting, width)) / entry.figure.height for entry in entries
    )
    return min(across, down, setting.largest_cell)


def next_page(entries: Sequence[Entry], setting: Setting, area: PageArea) -> tuple[int, SlotGrid]:
    """Return how many of the leading figures fit on one page, and the grid of slots for them.

    The count is 0 if the first figure is too large for any slot.
    """

    def how_many_fit(slots: SlotGrid) -> int:
        def fits(entry: Entry) -> bool:
            needed = entry.cell or setting.smallest_cell
            return shared_cell([entry], setting, area, slots) >= needed

        return len(list(takewhile(fits, entries[: slots[0] * slots[1]])))

    best = max(setting.slots, key=how_many_fit)
    return how_many_fit(best), best


def arranged(
    entries: Sequence[Entry], setting: Setting, area: PageArea, slots: SlotGrid, sink: float = 0
) -> Iterator[Primitive]:
    """Yield the shapes of one page, on which each figure stands in a slot under its heading.

    `sink` is the fraction of a slot's spare height that goes above the heading.
    """
    width, height = _slot(setting, area, slots)
    shared = shared_cell(entries, setting, area, slots)
    cells = [entry.cell or shared for entry in entries]
    widest: dict[Shape, float] = {}
    tallest = 0.0
    for entry, cell in zip(entries, cells, strict=True):
        widest[entry.shape] = max(widest.get(entry.shape, 0), cell * entry.figure.width)
        tallest = max(tallest, heading_height(entry, setting, width) + cell * entry.figure.height)
    places = product(range(slots[1]), range(slots[0]))
    for entry, cell, (row, column) in zip(entries, cells, places, strict=False):
        left = area.left + column * (width + setting.gutter)
        top = area.top + row * (height + setting.gutter) + sink * (height - tallest)
        # AxisLabels take up varying room on the left, so the right edges are what line up.
        indent = (width + widest[entry.shape]) / 2 - cell * entry.figure.width
        yield from heading(entry, setting, left, top, width, indent)
        top += heading_height(entry, setting, width)
        yield from placed(entry.figure, left + indent, top, cell)


def _slot(setting: Setting, area: PageArea, slots: SlotGrid) -> Size:
    """Return the width and height of one slot, which holds a figure and its heading."""
    gutter = setting.gutter
    return (area.width + gutter) / slots[0] - gutter, (area.height + gutter) / slots[1] - gutter


def heading(
    entry: Entry, setting: Setting, left: float, top: float, width: float, indent: float = 0
) -> Iterator[Text]:
    """Yield the title of a figure and the lines of notes below it, fitted to `width`.

    The text starts above the figure's left edge, which is `indent` from `left`, unless it needs
    more room than that leaves.
    """
    note_size = setting.note_size
    title, size = fitted(entry.title, width, setting.title_size, note_size - 1, bold=True)
    notes = [
        fitted(note, width, note_size, note_size - 2, bold=False)
        for note in _notes(entry, setting, width)
    ]
    needed = max([text_width(title, size, True), *(text_width(*note, False) for note in notes)])
    left += max(0, min(indent, width - needed))
    baseline = top + setting.title_size
    yield Text(left, baseline, title, size, bold=True)
    for line, (note, size) in enumerate(notes):
        y = baseline + note_size * (1.5 + line * NOTE_LEADING)
        yield Text(left, y, note, size, NOTE_COLOUR)


def heading_height(entry: Entry, setting: Setting, width: float) -> int:
    """Return the height of a figure's heading, including any further lines of its credit.

    The height is in whole points, which keeps the lines of an image's grid on whole pixels.
    """
    more_lines = len(_notes(entry, setting, width)[1:])
    return ceil(setting.heading_height + more_lines * NOTE_LEADING * setting.note_size)


def joined_notes(entry: Entry) -> str:
    return " · ".join(filter(None, (entry.details, entry.credit)))


def _notes(entry: Entry, setting: Setting, width: float) -> list[str]:
    """Return the lines of text that go under a figure's title, which give its details and credit.

    A credit that does not fit beside the details is wrapped below them.
    """
    joined = joined_notes(entry)
    if entry.credit and text_width(joined, setting.note_size, False) > width:
        return [entry.details, *wrapped(entry.credit, width, setting.note_size)]
    return [joined] if joined else []
