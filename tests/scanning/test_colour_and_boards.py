"""These tests read puzzles in colour, and boards that are nearly finished."""

from dataclasses import replace

import pytest
from boards import colour_scene, finished_scene, with_inks_renamed
from samples import CASES
from scenes import Style, drawn, photographed

from satgram import Puzzle, Sheet, generate, read, render_pages, scan

pytestmark = pytest.mark.slow


def assert_read(image, puzzle):
    found = scan(image)
    assert with_inks_renamed(found.puzzle) == with_inks_renamed(puzzle)
    return found


@pytest.mark.parametrize("seed", range(5))
def test_each_style_of_colour_clues_is_read(seed):
    puzzle, image = colour_scene(seed)
    assert_read(image, puzzle)


def test_its_own_colour_picture_is_read():
    [puzzle] = generate(12, colors=3, seed=1)
    assert assert_read(render_pages([Sheet(puzzle)], "png"), puzzle).reading == "sure"


@pytest.mark.parametrize(
    "rows",
    [
        ["aa.bbb", "aa.b.b", "a..bbb", "......", "bb.aaa", "b..a.a"],
        ["aaa.a", "a.aaa", "aabaa", "a...a", "aaaa."],
        ["aaa...", "a.a...", "aaa...", "a.....", "...bbb", "...b.b"],
    ],
    ids=["solvable in one ink", "one green cell", "no line has both inks"],
)
def test_a_little_colour_is_read(rows):
    puzzle = Puzzle.from_picture(rows, palette={"a": "#000000", "b": "#208030"})
    digits = drawn(puzzle, Style(cell=40))
    for image in (digits, photographed(digits), render_pages([Sheet(puzzle)], "png")):
        assert_read(image, puzzle)


def test_colour_clues_that_would_overflow_one_ink():
    assert scan(CASES / "colour-screenshot.png").puzzle.inks > 1


@pytest.mark.parametrize("boxes", ["", "full"])
def test_inks_that_cannot_be_told_apart_are_never_sure(boxes):
    rows = ["aabbc.", "abbcc.", "ab.ccc", "aabbac", ".bbaac", "ccbaa."]
    puzzle = Puzzle.from_picture(rows, palette={"a": "#c02020", "b": "#c42424", "c": "#2040c0"})
    assert scan(photographed(drawn(puzzle, Style(cell=40, boxes=boxes)))).reading != "sure"


def test_coloured_marks_are_read():
    rows = ["aabbc.", "abbcc.", "ab.ccc", "aabbac", ".bbaac", "ccbaa."]
    puzzle = Puzzle.from_picture(rows, palette={"a": "#c02020", "b": "#209040", "c": "#2040c0"})
    marks = puzzle.goal.with_cells(puzzle.goal.cells[:12] + bytes([255]) * 24)
    found = assert_read(drawn(replace(puzzle, marks=marks), Style(cell=40, boxes="full")), puzzle)
    pairs = set(zip("".join(marks.rows()), "".join(found.marks.rows()), strict=True))
    assert len(pairs) == len(dict(pairs)) == len({seen for _, seen in pairs}) == 5


@pytest.mark.parametrize("seed", range(5))
def test_a_nearly_finished_board_is_read_with_its_marks(seed):
    puzzle, image = finished_scene(seed)
    assert assert_read(image, puzzle).marks == puzzle.marks


def test_boards_as_apps_draw_them(shared):
    cases = shared / "cases"
    assert_read(cases / "scan-colour-boxes.png", *read(cases / "scan-colour-truth.json"))
    crossed = scan(cases / "scan-corner-crosses.png")
    assert crossed.marks.rows()[:4] == [".##..", "###.#", ".####", "..#.?"]
    hidden = assert_read(cases / "scan-finished-clues-hidden.png", crossed.puzzle)
    assert hidden.from_marks == (("row", 2), ("row", 3), ("row", 7))
    assert "rows 2, 3 and 7, so each was taken from the marks" in hidden.message
