"""What a publisher chooses about a book."""

import re
from itertools import cycle
from typing import NamedTuple

from satgram.model.errors import SatgramError
from satgram.render.book.print_rules import LARGE_PRINT, PAGE_THICKNESS, Stock
from satgram.render.output.font import one_line
from satgram.render.slots import INCH, NOTE_SIZE, Area, paper_size

LEAST_TEXT_WIDTH = 2.5 * INCH


class TypeSizes(NamedTuple):
    heading: float
    body: float
    note: float
    small: float


class Design(NamedTuple):
    """Margins are in inches. The inner one lies at the spine."""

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

    def checked(self) -> "Design":
        """With its short texts ready to print. A wrong design is refused."""
        _, _, width, height = self.body()
        margins_are_positive = self.inner_margin >= 0 and self.outer_margin >= 0
        if not (margins_are_positive and min(width, height) >= LEAST_TEXT_WIDTH):
            raise SatgramError("these margins leave no room on this `paper`")
        if self.per_page is not None and self.per_page < 1:
            raise SatgramError("`per_page` must be at least 1")
        if self.stock not in PAGE_THICKNESS:
            raise SatgramError(f"`stock` must be {' or '.join(PAGE_THICKNESS)}")
        return self._replace(
            title=one_line(self.title),
            subtitle=one_line(self.subtitle),
            author=one_line(self.author),
            isbn=self.isbn and _checked_isbn(self.isbn),
        )

    def body(self) -> Area:
        """The room between a page's head and foot, from its own left edge."""
        width, height = paper_size(self.paper)
        width -= (self.inner_margin + self.outer_margin) * INCH
        height -= 2 * self.outer_margin * INCH + self.head_height() + self.foot_height()
        return Area(0, 0, width, height)

    def head_height(self) -> float:
        return self.type_sizes().note + 21

    def foot_height(self) -> float:
        return self.type_sizes().note + 15

    def type_sizes(self) -> TypeSizes:
        if self.large_print:
            return TypeSizes(26, LARGE_PRINT, LARGE_PRINT, LARGE_PRINT)
        return TypeSizes(22, 10.5, NOTE_SIZE, 8.5)

    def spine(self, pages: int) -> float:
        """In inches."""
        return round(pages * PAGE_THICKNESS[self.stock], 6)


def _checked_isbn(text: str) -> str:
    """As it was typed, since only its agency knows where the hyphens belong."""
    isbn = re.sub("^ISBN(-1[03])?:? *", "", text.strip().upper())
    isbn = re.sub("[\u2010-\u2015]", "-", isbn)  # dashes, from a word processor
    digits = re.sub("[- ]", "", isbn)
    if not re.fullmatch("97[89][0-9]{10}|[0-9]{9}[0-9X]", digits):
        raise SatgramError("an `isbn` has 13 digits and starts with 978 or 979, or has 10")
    values = [10 if digit == "X" else int(digit) for digit in digits]
    weights, modulus = ((1, 3), 10) if len(digits) == 13 else (range(10, 0, -1), 11)
    if sum(value * weight for value, weight in zip(values, cycle(weights))) % modulus:
        raise SatgramError(f"the `isbn` {isbn} has a typo: its check digit does not match")
    return isbn
