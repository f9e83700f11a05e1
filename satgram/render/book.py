"""A finished book, with one page size throughout and margins that mirror each other."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from math import ceil
from typing import NamedTuple

from satgram.model.errors import LimitError, SatgramError
from satgram.model.limits import MAX_DRAWN_CELLS
from satgram.model.picture import Picture, size_text
from satgram.model.puzzle import Puzzle
from satgram.model.text import plural
from satgram.render import front_matter
from satgram.render.colour_key import printed_figure
from satgram.render.document import own_title
from satgram.render.figures import answer_figure
from satgram.render.font import fitted, one_line, text_width
from satgram.render.layout import (
    INCH,
    MM,
    NOTE_COLOUR,
    NOTE_SIZE,
    Area,
    Entry,
    Setting,
    Slots,
    arranged,
    legible_cell,
    next_page,
    paper_size,
    shared_cell,
)
from satgram.render.shapes import Drawing, Primitive, Rule, Text, placed

PUZZLES = Setting(((1, 1), (1, 2), (2, 2), (2, 3)), 4.8 * MM, 9 * MM, 15, 36, 22)
ANSWERS = Setting(((4, 5), (3, 4), (2, 3), (2, 2), (1, 2), (1, 1)), 1.3 * MM, 4 * MM, 9, 15, 14)
RUNNING_HEAD, FOOT = 30, 24  # the heights that they take from the page
LEAST_TEXT_WIDTH = 2.5 * INCH
MOST_ANSWERS = 20  # on a page
MOST_NAMED = 8  # puzzles, in a refusal


class Listed(NamedTuple):
    """A unique puzzle, and what places it in the book."""

    puzzle: Puzzle
    solution: Picture
    difficulty: str
    effort: int
    name: str  # for a message


class Design(NamedTuple):
    """Margins are in inches. The inner one lies at the spine."""

    title: str = "Nonograms"
    author: str = ""
    paper: str = "a4"
    per_page: int | None = None
    inner_margin: float = 0.75
    outer_margin: float = 0.5

    def body(self) -> Area:
        """The room between a page's head and foot, from its own left edge."""
        width, height = paper_size(self.paper)
        width -= (self.inner_margin + self.outer_margin) * INCH
        height -= 2 * self.outer_margin * INCH + RUNNING_HEAD + FOOT
        if not (
            min(self.inner_margin, self.outer_margin) >= 0
            and min(width, height) >= LEAST_TEXT_WIDTH
        ):
            raise SatgramError("these margins leave no room on this `paper`")
        if self.per_page is not None and self.per_page < 1:
            raise SatgramError("`per_page` must be at least 1")
        return Area(0, 0, width, height)


class _Page(NamedTuple):
    shapes: Sequence[Primitive]
    head: str = ""
    numbered: bool = True


def typeset(listed: Sequence[Listed], design: Design) -> bytes:
    """Sections run from easy to hard, and within each the least effort comes first."""
    from satgram.render.pdf import to_pdf

    if not listed:
        raise SatgramError("there are no puzzles for the book")
    order = list(front_matter.SECTION_NOTES)
    listed = sorted(listed, key=lambda one: (order.index(one.difficulty), one.effort))
    title, author = one_line(design.title), one_line(design.author)
    subtitle = plural(len(listed), "picture logic puzzle")
    body, puzzles = design.body(), [one.puzzle for one in listed]
    opening = _flowed(
        front_matter.title_page(title, subtitle, author, body.width, body.height), body
    )
    opening += _flowed(
        front_matter.credits_page(title, author, puzzles, body.width), body, foot=True
    )
    pages = [page._replace(numbered=False) for page in opening]

    parts = [("How to solve", "", _flowed(front_matter.rules_page(puzzles, body.width), body))]
    parts += _sections(listed, design)
    parts.append(("Answers", "", _answer_pages(listed, body)))
    lines, number = [], len(pages) + 2
    for name, remark, its_pages in parts:
        lines.append((name, remark, number))
        number += len(its_pages)
    pages += _flowed(front_matter.contents_page(lines, body.width), body)
    pages += [page for *_, its_pages in parts for page in its_pages]
    if len(pages) % 2:
        pages.append(_Page([], numbered=False))
    framed = (_framed(page, n, title, design) for n, page in enumerate(pages, 1))
    return to_pdf(framed, title, author, subtitle)


def _sections(listed: Sequence[Listed], design: Design) -> Iterator[tuple[str, str, list[_Page]]]:
    body, numbers = design.body(), count(1)
    figures = _legible_figures(listed, design)
    for difficulty, group in groupby(
        zip(listed, figures, strict=True), lambda pair: pair[0].difficulty
    ):
        entries, own_numbers = [], []
        for one, figure in group:
            own_numbers.append(next(numbers))
            details = f"{size_text(one.puzzle.shape)} · {difficulty}"
            entries.append(Entry(figure, f"Puzzle {own_numbers[-1]}", details))
        pages = _flowed(
            front_matter.section_page(difficulty, own_numbers, body.width, body.height), body
        )
        name = difficulty.capitalize()
        while entries:
            how_many, slots = _puzzles_on_a_page(entries, design)
            pages.append(_Page(list(arranged(entries[:how_many], PUZZLES, body, slots, 0.3)), name))
            entries = entries[how_many:]
        yield name, front_matter.numbered("Puzzle", own_numbers), pages


def _legible_figures(listed: Sequence[Listed], design: Design) -> list[Drawing]:
    figures, too_large = [], []
    for one in listed:
        if one.puzzle.cell_count <= MAX_DRAWN_CELLS:
            figures.append(printed_figure(one.puzzle))
            if _best_slots([Entry(figures[-1], "")], design)[0] >= legible_cell(figures[-1]):
                continue
        too_large.append(f"{one.name} ({size_text(one.puzzle.shape)})")
    if too_large:
        names = ", ".join(too_large[:MOST_NAMED])
        more = f" and {len(too_large) - MOST_NAMED} more" if too_large[MOST_NAMED:] else ""
        remedy = "a larger `paper` or a lower `per_page`" if design.per_page else "a larger `paper`"
        raise LimitError(f"too large to be legible on {design.paper}: {names}{more}; use {remedy}")
    return figures


def _best_slots(entries: Sequence[Entry], design: Design) -> tuple[float, Slots]:
    """The largest cell with the wanted number of puzzles to a page, and the slots that give it."""
    wanted = design.per_page or 1
    choices = [(across, ceil(wanted / across)) for across in range(1, min(wanted, 20) + 1)]
    cells = [(shared_cell(entries, PUZZLES, design.body(), slots), slots) for slots in choices]
    return max(cells, key=lambda pair: pair[0])


def _puzzles_on_a_page(entries: Sequence[Entry], design: Design) -> tuple[int, Slots]:
    if design.per_page is None:
        how_many, slots = next_page(entries, PUZZLES, design.body())
        return (how_many, slots) if how_many > 1 else (1, (1, 1))
    # A wide puzzle and a tall one may each be legible, and yet not in the same slots.
    for how_many in range(min(design.per_page, len(entries)), 0, -1):
        cell, slots = _best_slots(entries[:how_many], design)
        if all(cell >= legible_cell(entry.figure) for entry in entries[:how_many]):
            break
    return how_many, slots


def _answer_pages(listed: Sequence[Listed], body: Area) -> list[_Page]:
    entries = [
        Entry(answer_figure(one.solution), f"{number}. {own_title(one.puzzle)}".removesuffix(". "))
        for number, one in enumerate(listed, 1)
    ]
    # The slots are chosen as if the last page were full, so that all pages look alike.
    pages = []
    while entries:
        _, slots = next_page(entries[:MOST_ANSWERS] * MOST_ANSWERS, ANSWERS, body)
        how_many = next_page(entries, ANSWERS._replace(slots=(slots,)), body)[0]
        if not how_many:
            how_many, slots = 1, (1, 1)
        pages.append(_Page(list(arranged(entries[:how_many], ANSWERS, body, slots)), "Answers"))
        entries = entries[how_many:]
    return pages


def _flowed(blocks: Sequence[Drawing], body: Area, *, foot: bool = False) -> list[_Page]:
    """Blocks one below another, on as many pages as they need. `foot` sets them low."""
    pages: list[list[Primitive]] = [[]]
    y = max(0, body.height - sum(block.height for block in blocks) - 1) if foot else 0
    for block in blocks:
        if y and y + block.height > body.height:
            pages.append([])
            y = 0
        pages[-1] += placed(block, 0, y)
        y += block.height
    return [_Page(shapes) for shapes in pages]


def _framed(page: _Page, number: int, title: str, design: Design) -> Drawing:
    """Odd pages lie on the right of the spine."""
    width, height = paper_size(design.paper)
    is_right, body, top = number % 2 == 1, design.body(), design.outer_margin * INCH
    left = (design.inner_margin if is_right else design.outer_margin) * INCH

    def note(text: str, y: float, *, outside: bool, bold: bool = False) -> Text:
        text, size = fitted(text, 0.7 * body.width, NOTE_SIZE, NOTE_SIZE, bold)
        x = left + body.width - text_width(text, size, bold) if outside == is_right else left
        return Text(x, y, text, size, NOTE_COLOUR, bold)

    shapes = list(placed(Drawing(0, 0, page.shapes), left, top + RUNNING_HEAD))
    if page.head:
        shapes.append(note(page.head, top + NOTE_SIZE, outside=True, bold=True))
        shapes.append(note(title, top + NOTE_SIZE, outside=False))
        shapes.append(Rule(left, top + 15, left + body.width, top + 15, 0.4, "#bbbbbb"))
    if page.numbered:
        shapes.append(note(str(number), height - top, outside=True))
    return Drawing(width, height, shapes)
