"""This module holds what a print-on-demand service asks of a paperback, by Amazon KDP's figures."""

from collections.abc import Iterator
from typing import Literal

from satgram.model.palette import WHITE, channels
from satgram.render.output.shapes import Drawing, Face, Primitive, Rect, Stroke
from satgram.render.slots import INCH

Stock = Literal["white", "cream"]

# These lengths are in points.
THINNEST_LINE = 0.75
LEAST_TYPE = 7
LARGE_PRINT = 16
BLEED = 0.125 * INCH
SPINE_CLEARANCE = 0.0625 * INCH  # Text on the spine stays this far from each fold.
COVER_CLEARANCE = 0.25 * INCH  # Text on the cover stays this far from the trimmed edge.
BARCODE = (2 * INCH, 1.2 * INCH)

# These lengths are in inches.
PAGE_THICKNESS: dict[Stock, float] = {"white": 0.002252, "cream": 0.0025}
LEAST_OUTER_MARGIN = 0.25
# Each pair gives a number of pages, and the least inner margin for a book of that many or more.
INNER_MARGINS = ((0, 0.375), (151, 0.5), (301, 0.625), (501, 0.75), (701, 0.875))

FEWEST_PAGES, MOST_PAGES = 24, 828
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


def broken_rules(pages: int, inner_margin: float, outer_margin: float) -> Iterator[str]:
    """Yield a warning for each of the printer's limits on pages and margins that a book breaks."""
    if pages < FEWEST_PAGES:
        yield f"the book has {pages} pages, and printers ask for {FEWEST_PAGES}; add puzzles"
    if pages > MOST_PAGES:
        yield f"the book has {pages:,} pages, and printers bind at most {MOST_PAGES}; split it"
    if outer_margin < LEAST_OUTER_MARGIN:
        yield f"printers ask for an `outer_margin` of at least {LEAST_OUTER_MARGIN} inches"
    least = max(margin for fewest, margin in INNER_MARGINS if pages >= fewest)
    if inner_margin < least:
        yield f"for {pages:,} pages, printers ask for an `inner_margin` of at least {least} inches"
