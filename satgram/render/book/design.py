"""This module holds and checks what a publisher chooses about a book."""

import re
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from satgram.model.errors import SatgramError
from satgram.render.book import print_rules
from satgram.render.book.print_rules import LARGE_PRINT, STOCKS, Stock
from satgram.render.figure.numbers import LARGE_NUMBER_SIZE, NUMBER_SIZE
from satgram.render.output.font import one_line
from satgram.render.slots import INCH, NOTE_SIZE, PageArea, paper_size

LEAST_TEXT_WIDTH = 2.5 * INCH


class TypeSizes(NamedTuple):
    """TypeSizes holds the sizes, in points, of the four sorts of text in a book."""

    heading: float
    body: float
    note: float
    small: float


class Design(NamedTuple):
    """A Design holds a book's texts, its paper and its margins, as the publisher chose them.

    Margins are in inches, and the inner one lies at the spine.
    """

    title: str = "Nonograms"
    subtitle: str = ""
    author: str = ""
    isbn: str = ""
    notice: str = ""
    paper: str = "a4"
    per_page: int | None = None
    inner_margin: float = 0.75
    outer_margin: float = 0.5
    large_print: bool = False
    stock: Stock = "white"
    blurb: str = ""
    cover_color: str = ""

    def checked(self) -> "Design":
        """Refuse a design that cannot be printed, or return it with its short texts cleaned up."""
        _, _, width, height = self.body()
        margins_are_positive = self.inner_margin >= 0 and self.outer_margin >= 0
        if not (margins_are_positive and min(width, height) >= LEAST_TEXT_WIDTH):
            raise SatgramError("these margins leave no room on this `paper`")
        if self.per_page is not None and self.per_page < 1:
            raise SatgramError("`per_page` must be at least 1")
        if self.stock not in STOCKS:
            raise SatgramError(f"`stock` must be one of {', '.join(STOCKS)}")
        if not re.fullmatch("(#?[0-9a-fA-F]{6})?", self.cover_color):
            raise SatgramError("a `cover_color` has the form '#rrggbb'")
        return self._replace(
            title=one_line(self.title),
            subtitle=one_line(self.subtitle),
            author=one_line(self.author),
            isbn=self.isbn and _checked_isbn(self.isbn),
            cover_color=self.cover_color and "#" + self.cover_color[-6:].lower(),
        )

    def body(self) -> PageArea:
        """Return the area of a page that lies within its margins, between its head and its foot.

        The area is in points, and is measured from its own top left corner.
        """
        width, height = paper_size(self.paper)
        width -= (self.inner_margin + self.outer_margin) * INCH
        foot_height = self.type_sizes().note + 15
        height -= 2 * self.outer_margin * INCH + self.head_height() + foot_height
        return PageArea(0, 0, width, height)

    def head_height(self) -> float:
        """Return the height in points that is kept for the running head at the top of a page."""
        return self.type_sizes().note + 21

    def number_size(self) -> float:
        """Return the type size of a clue's numbers, as a fraction of a cell."""
        return LARGE_NUMBER_SIZE if self.large_print else NUMBER_SIZE

    def type_sizes(self) -> TypeSizes:
        if self.large_print:
            return TypeSizes(26, LARGE_PRINT, LARGE_PRINT, LARGE_PRINT)
        return TypeSizes(22, 10.5, NOTE_SIZE, 8.5)

    def spine(self, pages: int) -> float:
        """Return the thickness in inches of the spine of a book with this many pages."""
        return round(pages * STOCKS[self.stock].thickness, 6)

    def broken_rules(self, pages: int, *, in_colour: bool) -> Iterator[str]:
        """Yield each reason for which a printer would reject a book of this design."""
        page = paper_size(self.paper)
        yield from print_rules.broken_rules_of_trim(page)
        yield from print_rules.broken_rules_of_stock(self.stock, page, pages, in_colour=in_colour)
        yield from print_rules.broken_rules_of_margins(pages, self.inner_margin, self.outer_margin)


def _checked_isbn(text: str) -> str:
    """Refuse an ISBN of the wrong form or with a wrong check digit, or return it ready to print.

    Its hyphens stay where they were typed, since only its agency knows where they belong.
    """
    isbn = re.sub("^ISBN(-1[03])?:? *", "", text.strip().upper())
    # A word processor may have turned hyphens into dashes.
    isbn = re.sub("[\u2010-\u2015]", "-", isbn)
    digits = re.sub("[- ]", "", isbn)
    if not re.fullmatch("97[89][0-9]{10}|[0-9]{9}[0-9X]", digits):
        raise SatgramError("an `isbn` has 13 digits and starts with 978 or 979, or has 10")
    values = [10 if digit == "X" else int(digit) for digit in digits]
    weights, modulus = ((1, 3), 10) if len(digits) == 13 else (range(10, 0, -1), 11)
    if sum(value * weight for value, weight in zip(values, cycle(weights))) % modulus:
        raise SatgramError(f"the `isbn` {isbn} has a typo: its check digit does not match")
    return isbn
