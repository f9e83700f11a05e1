"""This module writes drawings as the pages of a PDF, by means of ReportLab."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby, pairwise

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from satgram.model.geometry import Point
from satgram.model.palette import channels
from satgram.render.output.font import font_path
from satgram.render.output.shapes import Drawing, Face, Primitive, Rect, Stroke, Text

SQUARE_CAP = 2
ROUND_JOIN = 1


def to_pdf(pages: Iterable[Drawing], title: str, author: str = "", subject: str = "") -> bytes:
    # `invariant` leaves out the time of day, so that equal input gives equal bytes.
    canvas = Canvas(None, invariant=True, pageCompression=True, initialFontName=_font(False))
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject(subject)
    canvas.setCreator("satgram")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.setLineCap(SQUARE_CAP)
        canvas.setLineJoin(ROUND_JOIN)
        for fill, shapes in groupby(page.shapes, _plain_fill):
            if fill:
                _fill_together(canvas, shapes, fill, page.height)
            else:
                for shape in shapes:
                    _draw(canvas, shape, page.height)
        canvas.showPage()
    return bytes(canvas.getpdfdata())


@cache
def _font(bold: bool) -> str:
    """Register the regular or the bold font with ReportLab, and return its name."""
    name = "satgram-bold" if bold else "satgram"
    registerFont(TTFont(name, font_path(bold)))
    return name


@cache
def _levels(rgb: str) -> tuple[float, ...]:
    """Return the red, green and blue of a colour as numbers from 0 to 1."""
    return tuple(level / 255 for level in channels(rgb))


def _plain_fill(shape: Primitive) -> str | None:
    """Return the fill of a rectangle or of a polygon without an outline, and otherwise None."""
    match shape:
        case Rect(fill=fill) | Face(fill=fill, outline=""):
            return fill
    return None


def _fill_together(canvas: Canvas, shapes: Iterable[Primitive], fill: str, top: float) -> None:
    """Fill shapes of one colour as a single path, so that no pale seams show where they meet."""
    path = canvas.beginPath()
    for shape in shapes:
        match shape:
            case Rect(x, y, width, height):
                path.rect(x, top - y - height, width, height)
            case Face(corners):
                _trace(path, _anticlockwise(corners), top)
    canvas.setFillColorRGB(*_levels(fill))
    canvas.drawPath(path, stroke=False, fill=True, fillMode=FILL_NON_ZERO)


def _anticlockwise(corners: Sequence[Point]) -> Sequence[Point]:
    """Return a polygon's corners in anticlockwise order, which is how a PDF's rectangles run.

    A path has a hole wherever two shapes that run opposite ways overlap.
    """
    edges = pairwise([*corners, corners[0]])
    is_clockwise = sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges) > 0
    return corners[::-1] if is_clockwise else corners


def _trace(path: PDFPathObject, corners: Sequence[Point], top: float) -> None:
    """Add a closed polygon to a PDF path, on a page whose height is `top`."""
    for index, (x, y) in enumerate(corners):
        (path.lineTo if index else path.moveTo)(x, top - y)
    path.close()


def _draw(canvas: Canvas, shape: Primitive, top: float) -> None:
    """Draw a stroke, an outlined polygon or a text on a PDF page.

    PDF measures y upward from the bottom, so each y is subtracted from the page's height, `top`.
    """
    match shape:
        case Stroke(x1, y1, x2, y2, weight, colour):
            canvas.setStrokeColorRGB(*_levels(colour))
            canvas.setLineWidth(weight)
            canvas.line(x1, top - y1, x2, top - y2)
        case Face(corners, fill, outline, weight):
            path = canvas.beginPath()
            _trace(path, corners, top)
            canvas.setFillColorRGB(*_levels(fill))
            canvas.setStrokeColorRGB(*_levels(outline))
            canvas.setLineWidth(weight)
            canvas.drawPath(path, stroke=True, fill=True)
        case Text(x, y, text, size, colour, bold, centred, downward):
            canvas.setFillColorRGB(*_levels(colour))
            canvas.setFont(_font(bold), size)
            write = canvas.drawCentredString if centred else canvas.drawString
            if downward:
                canvas.saveState()
                canvas.translate(x, top - y)
                canvas.rotate(-90)
                write(0, 0, text)
                canvas.restoreState()
            else:
                write(x, top - y, text)
