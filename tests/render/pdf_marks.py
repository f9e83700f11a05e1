"""This module reads back what a PDF's pages draw. A box is (left, bottom, right, top)."""

from io import BytesIO
from typing import NamedTuple

from pypdf import PdfReader

# Source Sans reaches these fractions of its size above and below its baseline.
ASCENT, DESCENT = 0.72, 0.22


class Mark(NamedTuple):
    """A Mark is a "line", a "fill" or a "text". Its `size` is a line's weight or a type size."""

    sort: str
    box: tuple
    size: float = 0
    colour: tuple = ()
    text: str = ""


def pages_of(data):
    return PdfReader(BytesIO(data)).pages


def marks_of(page):
    """Return the marks that a PDF page draws, in order, and fail on any that a printer dislikes."""
    fonts = page["/Resources"]["/Font"]
    marks, points, turned_about = [], [], None
    for operands, operator in page.get_contents().operations:
        match operator.decode():
            case "w":
                weight = float(operands[0])
            case "rg":
                colour = tuple(map(float, operands))
            case "m" | "l":
                points.append(tuple(map(float, operands)))
            case "n":
                points = []
            case "re":
                x, y, width, height = map(float, operands)
                marks.append(Mark("fill", (x, y, x + width, y + height), colour=colour))
            case "S" | "B" | "B*":
                marks.append(Mark("line", _around(points, weight / 2), weight))
            case "cm":
                turned_about = tuple(map(float, operands[4:])) if operands[1] else None
            case "Q":
                turned_about = None
            case "Tf":
                font, size = fonts[operands[0]], float(operands[1])
            case "Tm":
                x, y = map(float, operands[4:])
            case "Tj":
                codes = operands[0].original_bytes
                width = size * sum(font["/Widths"][code] for code in codes) / 1000
                corners = [(x, y - DESCENT * size), (x + width, y + ASCENT * size)]
                if codes.isdigit():
                    corners[0] = (x, y)
                if turned_about:
                    corners = [(turned_about[0] + b, turned_about[1] - a) for a, b in corners]
                marks.append(Mark("text", _around(corners), size, colour, codes.decode("latin-1")))
                x += width
            case "gs" | "Do" | "sh":
                raise AssertionError("transparency, an image or a shading")
    return marks


def _around(points, reach=0):
    xs, ys = zip(*points, strict=True)
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach


def of_sort(sort, marks):
    return [mark for mark in marks if mark.sort == sort]


def is_within(inner, outer, slack=0.01):
    left, bottom, right, top = (a - b for a, b in zip(inner, outer, strict=True))
    return min(left, bottom, -right, -top) >= -slack


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
