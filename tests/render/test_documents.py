"""These tests render puzzles as SVG, PNG and PDF, and read the files back."""

import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from satgram import book, playable_page
from satgram.model.errors import LimitError, SatgramError
from satgram.model.puzzle import Puzzle
from satgram.render.document import PAGE_FORMATS, Sheet, render_pages
from satgram.render.output.font import pillow_font, text_width

TINY = Puzzle.from_picture(["##.#", "....", "#.##"], title="Tiny")
COLOURED = Puzzle.from_picture(
    ["yn", ".n"], palette={"y": "#ffee00", "n": "#000080", ".": "#ccffcc"}
)
BOX = Puzzle.from_picture([["#."], ["##"]])
FOREIGN = "Ёжик Ωμέγα Łódź"


def sheet(puzzle):
    return Sheet(puzzle, puzzle.goal, "easy")


def solid(width, height):
    return Puzzle.from_picture(["#" * width] * height)


def elements(puzzle, tag, **options):
    return ElementTree.fromstring(render_pages([sheet(puzzle)], "svg", **options)).findall(
        "{*}" + tag
    )


def texts(puzzle):
    return [element.text for element in elements(puzzle, "text")]


def pages(puzzles, **options):
    return PdfReader(BytesIO(render_pages([sheet(p) for p in puzzles], "pdf", **options))).pages


def size_of(page):
    return round(page.mediabox.width), round(page.mediabox.height)


def test_the_heading_and_every_clue_are_written():
    title, details, *numbers = texts(replace(TINY, author="Anon"))
    assert (title, details) == ("Tiny", "4x3 · easy · by Anon")
    assert sorted(numbers) == list("01111111122")


def test_hidden_clues_are_question_marks():
    assert texts(Puzzle.from_clues([None], [[1], None]))[2:] == ["?", "1", "?"]


def test_every_fifth_line_and_the_last_are_bold():
    weights = {
        float(line.get("x1")): float(line.get("stroke-width"))
        for line in elements(solid(12, 2), "line")
        if line.get("x1") == line.get("x2") and float(line.get("y2")) - float(line.get("y1")) > 48
    }
    assert [n for n, x in enumerate(sorted(weights)) if weights[x] > 2] == [0, 5, 10, 12]


def test_three_digits_fit_a_column():
    widths = [
        float(e.get("textLength")) for e in elements(solid(1, 120), "text") if e.text == "120"
    ]
    assert len(widths) == 1
    assert 18 < widths[0] < 22


def test_colour_clues_contrast_with_their_ink():
    numbers = [(e.text, e.get("fill")) for e in elements(COLOURED, "text")[2:]]
    assert numbers[-2:] == [("1", "#000000"), ("2", "#ffffff")]
    assert [e.get("fill") for e in elements(COLOURED, "rect")[-2:]] == ["#ffee00", "#000080"]


def test_given_cells_are_filled_or_crossed():
    puzzle = TINY.with_given(["#?.?", "????", "????"])
    assert [e.get("width") for e in elements(puzzle, "rect") if e.get("fill") == "#000000"] == [
        "24"
    ]
    lines = elements(puzzle, "line")
    assert sum(e.get("x1") != e.get("x2") and e.get("y1") != e.get("y2") for e in lines) == 2


def test_a_title_stays_text():
    assert texts(replace(TINY, title="<script>&\n\x1b[2J"))[0] == r"<script>& \x1b[2J"


def test_a_long_title_is_cut_to_the_page():
    title = pages([replace(TINY, title="Long " * 200)])[0].extract_text().splitlines()[0]
    assert title.endswith("…")
    assert 480 < text_width(title, 8, True) < 511


@pytest.mark.parametrize(
    ("solved", "colours"),
    [(False, ["ccffcc"] * 4), (True, ["ffee00", "000080", "ccffcc", "000080"])],
)
def test_png_cells_have_their_colours(solved, colours):
    image = Image.open(BytesIO(render_pages([sheet(COLOURED)], "png", solved=solved)))
    left, top = 36 + 2 * 42, image.height - 36 - 2 * 48
    middles = [(left + 48 * x + 24, top + 48 * y + 24) for y in (0, 1) for x in (0, 1)]
    assert [bytes(image.getpixel(middle)).hex() for middle in middles] == colours


def test_foreign_titles_have_glyphs_and_survive_in_pdf():
    font = pillow_font(20, True)
    missing = bytes(font.getmask("\U0010fffd"))
    assert all(bytes(font.getmask(letter)) != missing for letter in FOREIGN)
    assert FOREIGN in pages([replace(TINY, title=FOREIGN)])[0].extract_text()


def test_a_booklet_shares_pages_and_ends_in_answers():
    first, second, answers = (page.extract_text() for page in pages([TINY] * 8, answers=True))
    assert [first.count("Tiny"), second.count("Tiny"), answers.count("Tiny")] == [6, 2, 8]
    assert second.startswith("7. Tiny")
    assert answers.startswith("Answers")
    assert answers.split()[-1] == "3"


def test_pages_turn_and_grow_to_keep_numbers_legible():
    book = pages([solid(30, 30), solid(60, 30), solid(80, 99)])
    assert [size_of(page) for page in book] == [(595, 842), (842, 595), (842, 1191)]
    assert "print at 297 x 420 mm" in book[2].extract_text()
    assert size_of(pages([TINY], paper="letter")[0]) == (612, 792)


def test_a_box_shows_layers_pillars_and_the_visible_faces():
    assert {"Layer 1", "Layer 2", "Pillars, from layer 1 down"} <= set(texts(BOX))
    assert len(elements(BOX, "polygon")) == 0
    assert len(elements(BOX, "polygon", solved=True)) == 7


@pytest.mark.parametrize("format", PAGE_FORMATS)
def test_output_is_the_same_every_time(format):
    assert render_pages([sheet(BOX)], format, solved=True) == render_pages(
        [sheet(BOX)], format, solved=True
    )


@pytest.mark.parametrize(
    ("sheets", "format", "options", "message"),
    [
        ([TINY], "gif", {}, "choose from svg, png, pdf"),
        ([TINY], "pdf", {"paper": "a9"}, "choose from a4, letter"),
        ([], "pdf", {}, "no puzzles"),
        ([TINY, TINY], "svg", {}, "SVG holds one puzzle"),
        ([sheet(TINY)], "png", {"answers": True}, "answer pages need PDF"),
        ([TINY], "svg", {"solved": True}, "the puzzle has no solution"),
        ([sheet(TINY), TINY], "pdf", {"answers": True}, "puzzle 2 has no solution"),
        ([Sheet(TINY, BOX.goal)], "svg", {"solved": True}, "differ in size"),
    ],
)
def test_bad_requests_are_explained(sheets, format, options, message):
    with pytest.raises(SatgramError, match=message):
        render_pages(sheets, format, **options)


@pytest.mark.parametrize(
    ("width", "height", "format", "message"),
    [(600, 600, "png", "pixels"), (2000, 1, "pdf", "legible"), (1001, 1000, "svg", "cells")],
)
def test_what_cannot_be_drawn_legibly_is_refused(width, height, format, message):
    with pytest.raises(LimitError, match=message):
        render_pages([Puzzle.from_clues([[]] * height, [[]] * width)], format)


def test_importing_loads_neither_pillow_nor_reportlab():
    code = "import sys, satgram.render.document; print({'PIL', 'reportlab'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_lone_surrogate_is_spelt_out_on_every_kind_of_page():
    puzzle = replace(TINY, title="a\ud800", author="b\udfff")
    assert texts(puzzle)[:2] == [r"a\ud800", r"4x3 · easy · by b\udfff"]
    assert r"a\ud800" in pages([puzzle])[0].extract_text()
    assert render_pages([puzzle], "png").startswith(b"\x89PNG")
    assert PdfReader(BytesIO(book([puzzle], title="c\ud800"))).metadata.title == r"c\ud800"
    assert rb"<title>c\ud800</title>" in playable_page([puzzle], "c\ud800")


def test_a_png_shows_its_title_and_numbers():
    cyrillic, greek = (render_pages([replace(TINY, title=title)], "png") for title in ("Ё", "Ω"))
    one, two = (render_pages([Puzzle.from_clues([[n]], [[1]] * 2)], "png") for n in (1, 2))
    assert cyrillic != greek
    assert one != two


@pytest.mark.parametrize("credit", ["Drawn by many; " * 60 + "CC BY 4.0", "example.org/" * 60])
def test_a_credit_is_never_cut_short(credit):
    puzzle = replace(TINY, copyright=credit)
    in_svg = "".join(texts(puzzle))
    in_booklet = "".join(page.extract_text() for page in pages([puzzle] * 3))
    in_book = PdfReader(BytesIO(book([puzzle]))).pages[1].extract_text()
    whole = "".join(credit.split())
    counts = ["".join(text.split()).count(whole) for text in (in_svg, in_booklet, in_book)]
    assert counts == [1, 3, 1]
    last_line = [e for e in elements(puzzle, "text") if not e.get("text-anchor")][-1]
    assert float(last_line.get("y")) < min(float(e.get("y1")) for e in elements(puzzle, "line"))
    ends_otherwise = replace(TINY, copyright=credit[:-1] + "1")
    assert render_pages([puzzle], "png") != render_pages([ends_otherwise], "png")
