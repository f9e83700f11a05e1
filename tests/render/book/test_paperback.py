"""These tests read a paperback's PDFs back, and check them against the printer's own figures."""

import os
import re
from dataclasses import replace

import pytest
from pdf_marks import marks_of, of_sort, pages_of
from printable import assert_cover_is_printable, assert_interior_is_printable, text_of
from samples import AMBIGUOUS, BOX, COLOURED, TINY

from satgram import Puzzle, SatgramError, Verdict, book, check, generate, paperback
from satgram.render.book.cover_art import PICTURES, half_solved
from satgram.render.book.print_rules import broken_rules
from satgram.render.output.shapes import Rect

PAPERS = {"6x9": (432, 648), "8.5x11": (612, 792), "a4": (595.276, 841.89)}
DOT = Puzzle.from_picture(["#"])


def solid(width, height, title=""):
    return Puzzle.from_picture(["#" * width] * height, title=title)


def striped(side, stripes, title=""):
    return Puzzle.from_picture([("#." * stripes).ljust(side, ".")] * side, title=title)


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("count", "pages"), [(18, 24), (376, 400)])
def test_interior_and_cover_meet_the_rules(paper, count, pages):
    made = paperback([DOT] * count, title="Puzzling", author="Ann", paper=paper, per_page=1)
    assert made.pages == len(pages_of(made.interior)) == pages
    assert made.spine == pytest.approx(0.002252 * pages)
    assert [warning for warning in made.warnings if "repeats" not in warning] == []
    assert_interior_is_printable(made.interior, PAPERS[paper])
    spine = assert_cover_is_printable(made, PAPERS[paper])
    assert spine == (["Puzzling", "Ann"] if pages == 400 else [])


def test_every_kind_of_puzzle_meets_the_rules_at_the_narrowest_margins():
    pale = Puzzle.from_picture(["a.", "aa"], palette={".": "#fafafa", "a": "#f0f0f0"})
    puzzles = [TINY, COLOURED, BOX, pale, striped(30, 9), solid(4, 40)]
    data = book(puzzles, paper="6x9", inner_margin=0.375, outer_margin=0.25, notice="Mine. " * 999)
    assert_interior_is_printable(data, PAPERS["6x9"], 27, 18)
    assert text_of(data).count("Mine.") == 999


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "stock", "pages", "spine", "lettering"),
    [
        (69, "cream", 78, 0.195, None),
        (70, "white", 80, 0.18016, ""),
        (76, "white", 86, 0.193672, "PUZZLY"),
    ],
)
def test_a_thin_spine(count, stock, pages, spine, lettering):
    made = paperback([DOT] * count, title="Puzzly", paper="6x9", per_page=1, stock=stock)
    assert (made.pages, made.spine) == (pages, spine)
    assert ("PUZZLY" in text_of(made.cover)) == bool(lettering)
    assert text_of(made.cover).count("Puzzly") == 1
    assert any("spine is blank" in warning for warning in made.warnings) == (lettering == "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "title", ["Long words " * 18, "W" * 90, "Ёжик Ωμέγα", "お絵かきロジック" * 4]
)
def test_titles_fit(title):
    made = paperback([TINY], title=title, subtitle="Sub " * 25, author="Ann " * 20, paper="6x9")
    assert_interior_is_printable(made.interior, PAPERS["6x9"])
    assert_cover_is_printable(made, PAPERS["6x9"])
    lacks_letters = any("the font lacks お絵" in warning for warning in made.warnings)
    assert lacks_letters == title.startswith("お")
    assert lacks_letters or title.replace(" ", "") in text_of(made.cover).replace(" ", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"title": " "}, "a cover needs a `title`"),
        ({"title": "W" * 500, "paper": "a5"}, "`title` is too long"),
        ({"blurb": "Buy it. " * 2000}, "`blurb` is too long"),
        ({"stock": "pink"}, "white or cream"),
        ({"isbn": "978-0-306-40615-8"}, "check digit"),
        ({"isbn": "0-306-40615-3"}, "check digit"),
        ({"isbn": "1234567890128"}, "starts with 978"),
    ],
)
def test_a_wrong_design_is_explained(options, message):
    with pytest.raises(SatgramError, match=message):
        paperback([TINY], **options)


@pytest.mark.parametrize("isbn", ["978-0-306-40615-7", "9791090636071", "0-8044-2957-X"])
def test_front_matter(isbn):
    data = book([TINY], subtitle="Volume 2", isbn=f"isbn {isbn}", notice="© Ann\nAll mine")
    title, credits = (page.extract_text() for page in pages_of(data)[:2])
    assert "Volume 2" in title
    assert f"© Ann\nAll mine\nISBN {isbn}\n" in credits


def test_the_cover_gives_the_count_the_levels_and_the_blurb():
    puzzles = [TINY, next(generate(10, difficulty="hard", seed=1))]
    made = paperback(puzzles, blurb="Read <b>me")
    for words in ("2 PUZZLES", "Easy to hard · 4x3 to 10x10", "Read <b>me", "Hard 1 puzzle"):
        assert words in text_of(made.cover)
    assert made.interior == book(puzzles)


def test_volumes_differ_in_colour():
    covers = (paperback([DOT], subtitle=f"Volume {n}").cover for n in range(1, 6))
    assert len({marks_of(pages_of(cover)[0])[0].colour for cover in covers}) == 5


def test_the_covers_grid_is_a_fair_puzzle_that_is_not_in_the_book():
    puzzles = [Puzzle.from_picture(picture.split()) for picture in PICTURES]
    assert {check(puzzle).verdict for puzzle in puzzles} == {Verdict.UNIQUE}
    goals = [puzzle.goal for puzzle in puzzles]

    def inked(choice, solutions):
        shapes = half_solved(choice, solutions, "#123456", "#cccccc").shapes
        return [shape for shape in shapes if isinstance(shape, Rect) and shape.fill == "#123456"]

    assert 0 < sum(box.width for box in inked(0, [])) < sum(goals[0].cells)
    assert inked(0, goals[:2]) == inked(2, []) != inked(0, [])
    assert inked(0, goals) == []


def test_a_large_puzzle_is_set_with_a_warning_that_names_it():
    made = paperback([solid(36, 36, "Plain"), striped(36, 6, "Fence")], paper="6x9")
    assert 'because of puzzle 2 "Fence" (36x36); leave' in made.warnings[0]


def test_large_print():
    data = book([TINY, COLOURED, striped(20, 5)], paper="8.5x11", large_print=True)
    assert_interior_is_printable(data, PAPERS["8.5x11"])
    assert min(m.size for page in pages_of(data) for m in of_sort("text", marks_of(page))) >= 16
    with pytest.raises(SatgramError, match=r'puzzle 2 "Wall" \(30x30\).*larger `paper`'):
        book([TINY, solid(30, 30, "Wall")], paper="8.5x11", large_print=True)


@pytest.mark.parametrize(
    ("pages", "inner", "outer", "words"),
    [
        (22, 0.75, 0.5, "ask for 24"),
        (24, 0.75, 0.2, "`outer_margin` of at least 0.25"),
        (400, 0.5, 0.25, "`inner_margin` of at least 0.625"),
        (702, 0.75, 0.5, "`inner_margin` of at least 0.875"),
        (830, 1, 0.5, "at most 828"),
    ],
)
def test_each_broken_rule_has_its_warning(pages, inner, outer, words):
    [warning] = broken_rules(pages, inner, outer)
    assert words in warning


@pytest.mark.slow
def test_the_book_grows_in_size_and_then_in_difficulty():
    puzzles = [
        puzzle
        for side in (12, 10)
        for level in ("medium", "easy")
        for puzzle in generate(side, count=2, difficulty=level, seed=1)
    ]
    data = book(puzzles)
    order = [f"{n}x{n} · {level}" for n in (10, 12) for level in ["easy"] * 2 + ["medium"] * 2]
    assert re.findall(r"\d+x\d+ · \w+", text_of(data)) == order
    assert "10x10 Puzzles 1 to 4 5 12x12 Puzzles 5 to 8" in text_of(data)


@pytest.mark.parametrize("per_page", [None, 2])
def test_one_size_has_one_scale_and_each_heading_touches_its_grid(per_page):
    puzzles = [striped(side, n, "Bars") for side in (6, 14) for n in (1, 1, 2, 3, side // 2)]
    sides = []
    for page in pages_of(book(puzzles, paper="6x9", per_page=per_page))[5:]:
        marks = marks_of(page)
        for at, mark in enumerate(marks):
            if mark.colour == (1, 1, 1):
                sides.append(round(mark.box[2] - mark.box[0], 2))
                heading, grid = marks[at - 1].box, mark.box
                cell = (grid[2] - grid[0]) / (6 if (len(sides) - 1) % 10 < 5 else 14)
                clues = 0.875 * cell if len(sides) <= 10 else 0
                assert 0 < heading[1] - (grid[3] + clues) < 7
                assert heading[0] <= grid[0] + 0.01
    assert [len(set(sides[first : first + 5])) for first in range(0, len(sides), 5)] == [1] * 4


@pytest.mark.slow
def test_repeats():
    def warnings(*puzzles):
        return [warning for warning in paperback(puzzles).warnings if "repeats" in warning]

    recoloured = Puzzle.from_picture(["baa", "b.b"], palette={"a": "#0000cc", "b": "#cc0000"})
    assert warnings(COLOURED, TINY, recoloured) == [
        "the book repeats 1 puzzle: puzzle 1 = puzzle 3"
    ]
    assert len(warnings(TINY, TINY)) == 1
    assert warnings(TINY, replace(DOT, title="tiny ")) == [
        'the book repeats 1 subject: puzzle 1 "Tiny" = puzzle 2 "tiny "'
    ]
    for title in ("", "Puzzle 3", "$3", "#3", "Nonogram No. 3"):
        assert warnings(solid(1, 2, title), solid(2, 1, title)) == []


def test_the_command(cli, saved):
    file = saved(TINY, DOT)
    flags = ["--cover", "c.pdf", "--stock", "cream", "--outer-margin", 0, "--json"]
    result = cli("book", file, file, "-o", "a.pdf", *flags)
    assert result.exit_code == 0
    fields = [(r["index"], r["difficulty"], r["pages"], r["spine"]) for r in result.records]
    assert fields == [(1, "easy", 8, 0.02), (2, "easy", 8, 0.02)] * 2
    for words in ("repeats 2 puzzles", "has 8 pages", "--outer-margin of at least"):
        assert words in result.stderr
    assert {"a.pdf", "c.pdf"} <= set(os.listdir())
    assert "--title is empty" in cli("book", file, "-o", "a.pdf", "--title", "").stderr
    failed = cli("book", saved(TINY, AMBIGUOUS), "-o", "a.pdf", "--json")
    assert [record["verdict"] for record in failed.records] == ["unique", "multiple"]


@pytest.mark.parametrize(
    "flags",
    [
        ["-o", "a.pdf", "--cover", "missing/c.pdf"],
        ["-o", "missing/a.pdf", "--cover", "c.pdf"],
        ["-o", "a.pdf", "--cover", "./a.pdf"],
        ["-o", "a.pdf", "--cover", "c.png"],
        ["-o", "a.pdf", "--cover", "c.pdf", "--blurb", "Buy it. " * 2000],
        ["-o", "a.pdf", "--blurb", "Buy it."],
    ],
)
def test_neither_file_is_written_if_either_fails(cli, saved, flags):
    assert cli("book", saved(TINY), *flags).exit_code == 2
    assert os.listdir() == ["puzzle.json"]
