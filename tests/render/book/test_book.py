"""These tests check the order, the pages and the refusals of a book's interior."""

import os
import re
from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader
from samples import AMBIGUOUS, BOX, COLOURED, TINY

from satgram import Puzzle, SatgramError, book, generate, grade, render_pages
from satgram.render.book.colour_key import names_of, printed_figure
from satgram.render.figure.puzzles import puzzle_figure
from satgram.render.output.shapes import Rect, Stroke
from satgram.render.pages import PUZZLES
from satgram.render.slots import Entry, PageArea, arranged


def texts(data):
    return [page.extract_text() for page in PdfReader(BytesIO(data)).pages]


def solid(width, height, title=""):
    return Puzzle.from_picture(["#" * width] * height, title=title)


@pytest.fixture(scope="module")
def puzzles():
    hard, easy = (next(generate(10, difficulty=name, seed=1)) for name in ("hard", "easy"))
    return [replace(hard, title="Hardy", copyright="CC0"), replace(easy, title="Longer"), TINY]


def test_the_parts_in_order_with_titles_only_beside_the_answers(puzzles):
    pages = texts(book(puzzles, title="A <b>&", author="The satgram authors", paper="6x9"))
    assert len(pages) % 2 == 0
    assert pages[0].startswith("A <b>&\n3 nonograms")
    assert "Puzzle 3: CC0" in pages[1]
    contents = re.findall(r"(How to solve|Easy|Hard|Answers).*?(\d+)$", pages[2], re.M)
    assert [name for name, _ in contents] == ["How to solve", "Easy", "Hard", "Answers"]
    for name, number in contents:
        assert name in pages[int(number) - 1]
        assert pages[int(number) - 1].split()[-1] == number
    answers = int(contents[-1][1]) - 1
    assert re.findall(r"\d\. \w+", pages[answers]) == ["1. Tiny", "2. Longer", "3. Hardy"]
    assert not re.search("Tiny|Longer|Hardy", "".join(pages[:answers]))


@pytest.mark.parametrize(
    ("paper", "size"), [("6x9", (432, 648)), ("8.5x11", (612, 792)), ("A5", (420, 595))]
)
def test_one_page_size_embedded_fonts_and_metadata(paper, size):
    reader = PdfReader(BytesIO(book([TINY, COLOURED, BOX, solid(30, 5)], paper=paper, author="Us")))
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in reader.pages} == {size}
    assert (reader.metadata.title, reader.metadata.author) == ("Nonograms", "Us")
    fonts = reader.pages[0]["/Resources"]["/Font"].values()
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_the_margins_mirror_each_other():
    lefts = []
    for page in PdfReader(BytesIO(book([TINY], paper="6x9"))).pages[2:4]:
        starts = []
        page.extract_text(
            visitor_text=lambda text, _, at, *__, to=starts: text.strip() and to.append(at[4])
        )
        lefts.append(starts[0])
    assert lefts == [54, 36]


def test_per_page():
    pages = texts(book([TINY] * 5, per_page=2))
    assert [n for page in pages if (n := page.count("4x3"))] == [2, 2, 1]


def test_puzzles_on_a_page_line_up_and_share_a_cell_size():
    striped = Puzzle.from_picture(["#.#.#"] * 5)
    entries = [Entry(puzzle_figure(puzzle), "") for puzzle in (solid(5, 5), striped)]
    shapes = list(arranged(entries, PUZZLES, PageArea(0, 0, 200, 700), (1, 2)))
    grids = [s for s in shapes if isinstance(s, Rect) and s.fill == "#ffffff"]
    assert grids[0][::2] == pytest.approx(grids[1][::2])
    assert any(isinstance(shape, Stroke) for shape in shapes)


def test_a_colour_puzzle_has_a_key_and_a_white_grid():
    tinted = Puzzle.from_picture(["ab"], palette={".": "#ccffcc", "a": "#cc0000", "b": "#0000cc"})
    shapes = printed_figure(tinted).shapes
    assert "#ccffcc" not in {shape.fill for shape in shapes if isinstance(shape, Rect)}
    assert {"red", "blue"} <= {getattr(shape, "text", "") for shape in shapes}
    assert names_of(["#003080", "#80b0ff", "#111111"]) == ["dark blue", "light blue", "black"]


def test_what_cannot_be_printed_is_refused_by_name(cli, saved):
    large = cli("book", saved(TINY, solid(60, 60, "Wall")), "--paper", "6x9", "-o", "a.pdf")
    assert (large.exit_code, '#2 "Wall" (60x60); use a larger --paper' in large.stderr) == (2, True)
    ambiguous = cli("book", saved(TINY, AMBIGUOUS), "-o", "a.pdf")
    assert (ambiguous.exit_code, "#2: it has multiple" in ambiguous.stderr) == (1, True)
    assert cli("book", saved(TINY), "--paper", "2x3", "-o", "a.pdf").exit_code == 2
    assert not os.path.exists("a.pdf")
    with pytest.raises(SatgramError, match="exactly one solution"):
        book([AMBIGUOUS])


def test_a_booklet_numbers_generated_puzzles_once():
    [page] = texts(render_pages([TINY, replace(TINY, title="Puzzle 1")], "pdf"))
    assert "Puzzle 2" in page
    assert "Puzzle 1" not in page


def test_effort_tells_a_long_easy_puzzle_from_a_short_one():
    short, long = (grade(Puzzle.from_picture(["#." * n + "#"] * n)) for n in (2, 30))
    assert (short.difficulty, long.difficulty) == ("easy", "easy")
    # The effort counts the rows' numbers and a hundredth of the cells, which all hang on the first
    # step.
    assert (short.effort, long.effort) == (2 * 3, 30 * 31 + 18)


def test_only_the_techniques_that_a_book_needs_are_explained():
    smile = Puzzle.from_picture(["#..#", ".##."])
    words = " ".join(texts(book([smile, TINY])))
    assert "Smile logic" in words
    assert "Edge logic" not in words
    assert "When you are stuck" not in " ".join(texts(book([TINY])))
