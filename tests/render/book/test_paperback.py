"""These tests read a paperback's PDFs back, and check them against the printer's own figures."""

import os
import re
from dataclasses import replace

import pytest
from pdf_marks import marks_of, of_sort, pages_of
from printable import assert_cover_is_printable, assert_interior_is_printable, text_of
from samples import AMBIGUOUS, BOX, COLOURED, TINY

from satgram import Puzzle, SatgramError, Verdict, book, check, generate, paperback
from satgram.model.pencils import PENCILS
from satgram.render.book import front_matter
from satgram.render.book.cover_art import half_solved
from satgram.render.book.cover_puzzles import puzzles_like
from satgram.render.book.design import Design
from satgram.render.book.sections import has_colour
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
        ({"stock": "pink"}, "one of white, cream"),
        ({"cover_color": "teal"}, "#rrggbb"),
        ({"paper": "9x12"}, "9x12 inches, and printers take 4 to 8.5 wide"),
        ({"paper": "11x8.5"}, "a printer would reject"),
        ({"stock": "standard-color"}, "ask for 72; add puzzles, or use the `stock` premium-color"),
        ({"outer_margin": 0.2}, "a printer would reject"),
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
    for words in ("2 NONOGRAMS", "Easy to hard · 4x3 to 10x10", "Read <b>me", "Hard 1 puzzle"):
        assert words in text_of(made.cover)


def test_a_thin_book_is_filled_up_with_squared_paper_only_for_a_printer():
    made, plain = paperback([TINY]), pages_of(book([TINY]))
    pages = [page.extract_text() for page in pages_of(made.interior)]
    assert (made.pages, len(plain)) == (24, 8)
    assert pages[:8] == [page.extract_text() for page in plain]
    assert all("Design your own" in page for page in pages[8:])
    assert "ends with 16 of squared paper" in made.warnings[0]
    assert "All you need is a pencil" in text_of(made.cover)


def colours_on(pdf):
    fills = (mark.colour for page in pages_of(pdf) for mark in marks_of(page) if mark.colour)
    return {"#" + bytes(round(255 * part) for part in fill).hex() for fill in fills}


def test_a_colour_book_has_a_colour_cover_example_and_stock():
    palette = {"r": PENCILS["red"], "b": PENCILS["blue"]}
    made = paperback([Puzzle.from_picture(["rb", "bb"], palette=palette)], cover_color="FFEEDD")
    assert (made.stock, made.spine) == ("premium-color", round(24 * 0.002347, 6))
    assert "1 COLOUR NONOGRAM" in text_of(made.cover)
    assert "coloured pencils" in text_of(made.cover)
    assert "All you need" not in text_of(made.cover)
    assert "#ffeedd" in colours_on(made.cover)
    assert len(colours_on(made.cover) & set(PENCILS.values()) - {"#000000"}) >= 2
    assert "An apple!" in text_of(made.interior)
    with pytest.raises(SatgramError, match="cannot be printed on the `stock` cream"):
        paperback([COLOURED], stock="cream")


@pytest.mark.parametrize(
    ("example", "steps"),
    [
        (front_matter.EXAMPLE, front_matter.STEPS),
        (front_matter.COLOUR_EXAMPLE, front_matter.COLOUR_STEPS),
    ],
)
def test_every_step_of_a_worked_example_leads_to_its_one_solution(example, steps):
    for puzzle in [example, *(example.with_given(marks) for marks, _ in steps)]:
        result = check(puzzle)
        assert (result.verdict, result.solutions[0]) == (Verdict.UNIQUE, example.goal)


@pytest.mark.slow
@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize(
    ("size", "kind"),
    [
        *[(size, None) for size in (10, 20, (4, 4, 4))],
        *[(8, "blots"), (8, "triangles"), (3, "triddler"), (4, "counts")],
    ],
)
def test_the_covers_puzzle_is_unique_and_like_those_inside(size, kind, colors):
    [inside] = generate(size, colors=1 if kind == "counts" else colors, kind=kind, seed=1)
    for shown in puzzles_like([inside]):
        assert check(shown).verdict is Verdict.UNIQUE
        assert (shown.kinds, len(shown.shape)) == (inside.kinds, len(inside.shape))
        assert has_colour([shown]) == has_colour([inside])


@pytest.mark.slow
def test_chapters_and_sizes_go_by_kind():
    puzzles = [*generate([(10, 10), (15, 15)], count=2, seed=1), *generate((4, 4, 4), seed=1)]
    made = paperback([*generate(3, kind="triddler", seed=1), *puzzles])
    for words in ("Classic 10x10 to 15x15", "Triddlers side 3", "3D 4x4x4"):
        assert words in text_of(made.cover)
    chapters = re.findall(r"(Classic|Triddlers|3D): ", pages_of(made.interior)[2].extract_text())
    assert list(dict.fromkeys(chapters)) == ["Classic", "Triddlers", "3D"]


def test_near_twins_are_not_neighbours():
    shapes = {"Thumbs up": ["##", "#."], "Thumbs down": [".#", ".."], "Bar": ["##", ".."]}
    titles = [*shapes, "Block"]
    puzzles = [
        Puzzle.from_picture(shapes.get(title, ["##", "##"]), title=title) for title in titles
    ]
    order = sorted(titles, key=text_of(book(puzzles)).index)
    assert abs(order.index("Thumbs up") - order.index("Thumbs down")) > 1


def test_volumes_differ_in_colour():
    covers = (paperback([DOT], subtitle=f"Volume {n}").cover for n in range(1, 6))
    assert len({marks_of(pages_of(cover)[0])[0].colour for cover in covers}) == 5


def test_the_covers_grid_is_not_in_the_book():
    goals = [puzzle.goal for puzzle in puzzles_like([])]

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
    ],
)
def test_each_broken_rule_has_its_warning(pages, inner, outer, words):
    design = Design(inner_margin=inner, outer_margin=outer)
    [warning] = design.broken_rules(pages, in_colour=False)
    assert words in warning


@pytest.mark.parametrize(
    ("paper", "stock", "most"),
    [
        *[("6x9", "white", 828), ("8.5x11", "white", 590), ("8.5x11", "cream", 550)],
        ("6x9", "standard-color", 600),
    ],
)
def test_the_most_pages_follow_the_trim_and_the_stock(paper, stock, most):
    design = Design(paper=paper, stock=stock, inner_margin=1)
    assert list(design.broken_rules(most, in_colour=False)) == []
    [warning] = design.broken_rules(most + 2, in_colour=False)
    assert f"at most {most}" in warning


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
    flags = ["--stock", "cream", "--outer-margin", 0, "--json"]
    refused = cli("book", file, "-o", "a.pdf", "--cover", "c.pdf", *flags)
    assert (refused.exit_code, "would reject" in refused.stderr) == (2, True)
    assert not {"a.pdf", "c.pdf"} & set(os.listdir())
    result = cli("book", file, file, "-o", "a.pdf", *flags)
    assert result.exit_code == 0
    fields = [(r["index"], r["difficulty"], r["pages"], r["spine"]) for r in result.records]
    assert fields == [(1, "easy", 8, 0.02), (2, "easy", 8, 0.02)] * 2
    for words in ("repeats 2 puzzles", "has 8 pages", "--outer-margin of at least"):
        assert words in result.stderr
    assert cli("book", file, "-o", "a.pdf", "--cover", "c.pdf").exit_code == 0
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
        ["-o", "a.pdf", "--cover-color", "#123456"],
    ],
)
def test_neither_file_is_written_if_either_fails(cli, saved, flags):
    assert cli("book", saved(TINY), *flags).exit_code == 2
    assert os.listdir() == ["puzzle.json"]
