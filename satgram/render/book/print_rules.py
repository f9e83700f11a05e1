"""This module holds what a print-on-demand service asks of a paperback, by Amazon KDP's figures."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from satgram.model.palette import WHITE, channels
from satgram.render.output.shapes import Drawing, Face, Primitive, Rect, Stroke
from satgram.render.slots import INCH

Stock = Literal["white", "cream", "standard-color", "premium-color"]


class StockRules(NamedTuple):
    """StockRules holds a page's thickness in inches, and the numbers of pages that can be bound."""

    thickness: float
    fewest_pages: int
    most_pages: int
    most_pages_if_widest: int


FEWEST_PAGES = 24
# A stock is a paper together with the printer's ink. The first two are printed in black alone.
STOCKS: dict[Stock, StockRules] = {
    "white": StockRules(0.002252, FEWEST_PAGES, 828, 590),
    "cream": StockRules(0.0025, FEWEST_PAGES, 776, 550),
    "standard-color": StockRules(0.002252, 72, 600, 590),
    "premium-color": StockRules(0.002347, FEWEST_PAGES, 828, 590),
}

# These lengths are in points.
THINNEST_LINE = 0.75
LEAST_TYPE = 7
LARGE_PRINT = 16
BLEED = 0.125 * INCH
SPINE_CLEARANCE = 0.0625 * INCH  # Text on the spine stays this far from each fold.
COVER_CLEARANCE = 0.25 * INCH  # Text on the cover stays this far from the trimmed edge.
BARCODE = (2 * INCH, 1.2 * INCH)

# These lengths are in inches.
NARROWEST, WIDEST = 4, 8.5
SHORTEST, TALLEST = 6, 11.69
LEAST_OUTER_MARGIN = 0.25
# Each pair gives a number of pages, and the least inner margin for a book of that many or more.
INNER_MARGINS = ((0, 0.375), (151, 0.5), (301, 0.625), (501, 0.75), (701, 0.875))

FEWEST_PAGES_FOR_SPINE_TEXT = 80
LIGHTEST_GREY = "#e5e5e5"  # This grey is 10% ink.


def divider(left: float, y: float, width: float) -> Stroke:
    """Return a pale horizontal line whose square ends stay within `width`."""
    end = THINNEST_LINE / 2
    return Stroke(left + end, y, left + width - end, y, THINNEST_LINE, "#bbbbbb")


def printable_page(page: Drawing) -> Drawing:
    """Return a page on which lines too thin to print are thickened, and pale fills are darkened."""
    return page._replace(shapes=list(map(_printable, page.shapes)))


def _printable(shape: Primitive) -> Primitive:
    if isinstance(shape, Stroke | Face) and shape.weight < THINNEST_LINE:
        shape = shape._replace(weight=THINNEST_LINE)
    if isinstance(shape, Rect | Face) and _is_too_light(shape.fill):
        shape = shape._replace(fill=LIGHTEST_GREY)
    return shape


def _is_too_light(fill: str) -> bool:
    return fill != WHITE and min(channels(fill)) > min(channels(LIGHTEST_GREY))


def stock_for(asked: Stock, pages: int, *, in_colour: bool) -> Stock:
    """Return the stock on which a book is printed.

    Colour puzzles on white paper take the cheaper colour ink, if it allows this many pages.
    """
    if not (in_colour and asked == "white"):
        return asked
    standard = STOCKS["standard-color"]
    is_allowed = standard.fewest_pages <= pages <= standard.most_pages
    return "standard-color" if is_allowed else "premium-color"


def broken_rules_of_trim(page: tuple[float, float]) -> Iterator[str]:
    """Yield a message if the printer cannot trim pages to this size, which is in points."""
    width, height = _inches(page)
    if not (NARROWEST <= width <= WIDEST and SHORTEST <= height <= TALLEST):
        yield (
            f"the `paper` is {width:g}x{height:g} inches, and printers take {NARROWEST} to "
            f"{WIDEST} wide and {SHORTEST} to {TALLEST} high"
        )


def broken_rules_of_stock(
    stock: Stock, page: tuple[float, float], pages: int, *, in_colour: bool
) -> Iterator[str]:
    """Yield a message for each of a stock's limits that a book breaks."""
    rules = STOCKS[stock]
    most = rules.most_pages_if_widest if _inches(page)[0] >= WIDEST else rules.most_pages
    if in_colour and stock == "cream":
        yield "colour puzzles cannot be printed on the `stock` cream; use white"
    if pages < rules.fewest_pages:
        remedy = "add puzzles, or lower `per_page`"
        if pages >= FEWEST_PAGES:
            remedy = "add puzzles, or use the `stock` premium-color"
        yield f"the book has {pages} pages, and printers ask for {rules.fewest_pages}; {remedy}"
    if pages > most:
        limit = f"printers bind at most {most} of this `paper` and `stock`"
        yield f"the book has {pages:,} pages, and {limit}; split it"


def broken_rules_of_margins(pages: int, inner_margin: float, outer_margin: float) -> Iterator[str]:
    """Yield a message for each margin that is narrower than the printer allows."""
    if outer_margin < LEAST_OUTER_MARGIN:
        yield f"printers ask for an `outer_margin` of at least {LEAST_OUTER_MARGIN} inches"
    least = max(margin for fewest, margin in INNER_MARGINS if pages >= fewest)
    if inner_margin < least:
        yield f"for {pages:,} pages, printers ask for an `inner_margin` of at least {least} inches"


def _inches(page: tuple[float, float]) -> tuple[float, float]:
    return round(page[0] / INCH, 2), round(page[1] / INCH, 2)
