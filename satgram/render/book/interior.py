"""This module assembles a book's interior, which has one page size and mirrored margins."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from satgram.model.errors import SatgramError
from satgram.render import slots
from satgram.render.book import front_matter, scales
from satgram.render.book.design import Design
from satgram.render.book.print_rules import FEWEST_PAGES, divider, printable_page, stock_for
from satgram.render.book.repeats import repeats
from satgram.render.book.sections import Listed, has_colour, in_order, sections_of
from satgram.render.book.techniques import TECHNIQUES_HEADING, technique_page
from satgram.render.output.font import LONGEST_LINE, fitted, missing_from_font, text_width
from satgram.render.output.shapes import Drawing, Primitive, Stroke, Text, placed
from satgram.render.slots import INCH, NOTE_COLOUR, Entry, PageArea, Setting, paper_size

SINK = 0.3  # This fraction of the spare height in a puzzle's slot goes above the puzzle.
SQUARE = 0.2 * INCH  # This is the side of a cell on squared paper.


class Interior(NamedTuple):
    """An Interior holds the PDF of a book's pages, their number, and any warnings about them.

    Its `design` names the stock that its inks need. The `broken_rules` are those of the printer.
    """

    pdf: bytes
    pages: int
    design: Design
    warnings: Sequence[str]
    broken_rules: Sequence[str]


class _BookPage(NamedTuple):
    """A _BookPage holds the shapes of a page's body, before its `head` and number are added."""

    shapes: Sequence[Primitive]
    head: str = ""
    numbered: bool = True


class _Chapter(NamedTuple):
    """A _Chapter is a run of pages that has one line in the table of contents."""

    name: str
    remark: str
    pages: Sequence[_BookPage]


def typeset(listed: Sequence[Listed], design: Design, *, for_printer: bool = False) -> Interior:
    """Typeset the puzzles and their answers as the interior of a book.

    The design must be one that `Design.checked` returned. If the book is `for_printer` and is
    too thin to bind, it is filled up with squared paper.
    """
    from satgram.render.output.pdf import to_pdf

    if not listed:
        raise SatgramError("there are no puzzles for the book")
    ordered = in_order(listed)
    entries, small_numbers = scales.puzzle_entries(ordered, design)
    pages = _all_pages(ordered, entries, design)
    warnings = [*repeats(listed), *small_numbers, *_text_warnings(listed, design)]
    if for_printer and (missing := FEWEST_PAGES - len(pages)) > 0:
        pages += [_squared_paper(design.body())] * missing
        warnings.append(
            f"printers ask for {FEWEST_PAGES} pages, so the book ends with {missing} of squared "
            "paper; add puzzles, or lower `per_page`"
        )
    framed = (printable_page(_framed(page, n, design)) for n, page in enumerate(pages, 1))
    subject = design.subtitle or front_matter.count_line(len(listed))
    pdf = to_pdf(framed, design.title, design.author, subject)
    in_colour = has_colour([one.puzzle for one in listed])
    as_printed = design._replace(stock=stock_for(design.stock, len(pages), in_colour=in_colour))
    broken_rules = list(as_printed.broken_rules(len(pages), in_colour=in_colour))
    return Interior(pdf, len(pages), as_printed, warnings, broken_rules)


def _all_pages(
    listed: Sequence[Listed], entries: Sequence[Entry], design: Design
) -> list[_BookPage]:
    """Return every page of a book in order, with a blank one at the end if their number is odd."""
    body, puzzles = design.body(), [one.puzzle for one in listed]
    opening = _flowed(front_matter.title_page(design, puzzles), body)
    opening += _flowed(front_matter.credits_page(design, puzzles), body, foot=True)
    answers = scales.answer_entries(listed, design)
    lessons = technique_page({name for one in listed for name in one.techniques}, design)
    chapters = [
        _Chapter("How to solve", "", _flowed(front_matter.rules_page(puzzles, design), body)),
        *([_Chapter(TECHNIQUES_HEADING, "", _flowed(lessons, body))] if lessons else []),
        *_sections(listed, entries, design),
        _Chapter("Answers", "", _filled(answers, scales.answer_setting(design), design, "Answers")),
    ]

    def contents(first_page: int) -> list[_BookPage]:
        lines = []
        for chapter in chapters:
            lines.append((chapter.name, chapter.remark, first_page))
            first_page += len(chapter.pages)
        return _flowed(front_matter.contents_page(lines, design), body)

    pages = [page._replace(numbered=False) for page in opening]
    pages += contents(len(opening) + len(contents(1)) + 1)
    pages += [page for chapter in chapters for page in chapter.pages]
    if len(pages) % 2:
        pages.append(_BookPage([], numbered=False))
    return pages


def _squared_paper(body: PageArea) -> _BookPage:
    """Return a page of empty cells, on which a reader can draw."""
    columns, rows = int(body.width / SQUARE) - 1, int(body.height / SQUARE) - 1
    left, width, height = (body.width - columns * SQUARE) / 2, columns * SQUARE, rows * SQUARE
    across = [divider(left, row * SQUARE, width) for row in range(rows + 1)]
    down = [
        Stroke(x, 0, x, height, across[0].weight, across[0].colour)
        for x in (left + column * SQUARE for column in range(columns + 1))
    ]
    return _BookPage([*across, *down], "Design your own")


def _sections(
    listed: Sequence[Listed], entries: Sequence[Entry], design: Design
) -> Iterator[_Chapter]:
    """Yield a chapter for each section of puzzles, which begins with the section's title page."""
    setting = scales.puzzle_setting(design)
    for section in sections_of(listed):
        numbers = [number for number, _ in section.numbered]
        its_entries = [entries[number - 1] for number in numbers]
        pages = _flowed(front_matter.section_page(section, design), design.body())
        pages += _filled(its_entries, setting, design, section.name, design.per_page, SINK)
        yield _Chapter(section.name, front_matter.numbered("Puzzle", numbers), pages)


def _filled(
    entries: Sequence[Entry],
    setting: Setting,
    design: Design,
    head: str,
    most_to_a_page: int | None = None,
    sink: float = 0,
) -> list[_BookPage]:
    """Set figures in order on as many pages as they need, and return the pages.

    Every entry's cell size was chosen to fit one of the setting's slots, so no page is empty.
    """
    area, pages = scales.figure_area(design), []
    while entries:
        count, slot_grid = slots.next_page(entries[:most_to_a_page], setting, area)
        shapes = slots.arranged(entries[:count], setting, area, slot_grid, sink)
        pages.append(_BookPage(list(shapes), head))
        entries = entries[count:]
    return pages


def _flowed(pieces: Sequence[Drawing], body: PageArea, *, foot: bool = False) -> list[_BookPage]:
    """Stack drawings one below another on as many pages as they need, and return the pages.

    With `foot`, drawings that fit on one page are set at its bottom.
    """
    pages: list[list[Primitive]] = [[]]
    y = max(0, body.height - sum(piece.height for piece in pieces) - 1) if foot else 0
    for piece in pieces:
        if y and piece.shapes and y + piece.height > body.height:
            pages.append([])
            y = 0
        pages[-1] += placed(piece, 0, y)
        y += piece.height
    return [_BookPage(shapes) for shapes in pages]


def _framed(page: _BookPage, number: int, design: Design) -> Drawing:
    """Place a page's body within its margins, and add its running head and its page number.

    Odd pages lie on the right of the spine.
    """
    width, height = paper_size(design.paper)
    is_right, body, top = number % 2 == 1, design.body(), design.outer_margin * INCH
    left = (design.inner_margin if is_right else design.outer_margin) * INCH
    size = design.type_sizes().note

    def note(text: str, y: float, *, outside: bool, bold: bool = False) -> Text:
        x = left + body.width - text_width(text, size, bold) if outside == is_right else left
        return Text(x, y, text, size, NOTE_COLOUR, bold)

    shapes = list(placed(Drawing(0, 0, page.shapes), left, top + design.head_height()))
    if page.head:
        room = body.width - text_width(page.head, size, True) - 2 * size
        title, _ = fitted(design.title, room, size, size, bold=False)
        shapes.append(note(page.head, top + size, outside=True, bold=True))
        shapes.append(note(title, top + size, outside=False))
        shapes.append(divider(left, top + size + 6, body.width))
    if page.numbered:
        # Round digits dip a little below their baseline.
        shapes.append(note(str(number), height - top - 1, outside=True))
    return Drawing(width, height, shapes)


def _text_warnings(listed: Sequence[Listed], design: Design) -> Iterator[str]:
    """Yield warnings about an empty title, a text that is cut short, or letters the font lacks."""
    if not design.title:
        yield "the `title` is empty, and printers ask for one"
    names = {"title": design.title, "subtitle": design.subtitle, "author": design.author}
    for name, text in names.items():
        if len(text) >= LONGEST_LINE - 1:  # A space at the cut may have been dropped.
            yield f"only the first {LONGEST_LINE} characters of the `{name}` are printed"
    credits = (one.puzzle.title + one.puzzle.author + one.puzzle.copyright for one in listed)
    printed = "".join([*names.values(), design.notice, design.blurb, *credits])
    if missing := missing_from_font(printed):
        yield f"the font lacks {missing[:20]}, which print as boxes; use Latin, Greek or Cyrillic"
