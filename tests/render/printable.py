"""These helpers check a book's PDFs against the printer's rules, whose figures are written out."""

from itertools import combinations

import pytest
from pdf_marks import is_within, marks_of, of_sort, overlap, pages_of


def text_of(data):
    return " ".join(" ".join(page.extract_text() for page in pages_of(data)).split())


def assert_fonts_are_embedded(page):
    fonts = page["/Resources"]["/Font"].values()
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def assert_interior_is_printable(data, size, inner=54, outer=36):
    width, height = size
    pages = pages_of(data)
    assert_fonts_are_embedded(pages[0])
    for number, page in enumerate(pages, 1):
        assert page.mediabox[2:] == pytest.approx(size, abs=0.01)
        left, right = (inner, outer) if number % 2 else (outer, inner)
        marks = marks_of(page)
        assert all(is_within(m.box, (left, outer, width - right, height - outer)) for m in marks)
        assert all(line.size >= 0.75 for line in of_sort("line", marks))
        assert all(text.size >= 7 for text in of_sort("text", marks))
        assert not [fill for fill in of_sort("fill", marks) if 0.9 < min(fill.colour) < 1]


def assert_cover_is_printable(made, size):
    """Assert that a cover meets the printer's rules, and return the texts on its spine."""
    width, height = size
    [page] = pages_of(made.cover)
    fold, front = 9 + width, 9 + width + 72 * made.spine
    assert page.mediabox[2:] == pytest.approx((front + width + 9, height + 18), abs=0.01)
    assert_fonts_are_embedded(page)
    marks = marks_of(page)
    assert is_within(list(map(float, page.mediabox)), marks[0].box)  # The colour bleeds.
    assert min(line.size for line in of_sort("line", marks)) >= 0.75
    texts = of_sort("text", marks)
    assert min(text.size for text in texts) >= 7
    back, spine, face = (
        [text for text in texts if is_within(text.box, (left, 27, right, height - 9))]
        for left, right in (
            (27, fold - 18),
            (fold + 4.5, front - 4.5),
            (front + 18, front + width - 9),
        )
    )
    assert len(back) + len(spine) + len(face) == len(texts)
    assert not any(overlap(one.box, other.box) for one, other in combinations(back, 2))
    barcode = (fold - 18 - 144, 27, fold - 18, 27 + 86.4)
    _, white = (mark for mark in marks if overlap(mark.box, barcode))
    assert (white.colour, is_within(barcode, white.box)) == ((1, 1, 1), True)
    return [text.text for text in spine]
