"""Design shows, edits and keeps given cells and hidden clues."""

import json
from dataclasses import replace

import pytest
from browsing import (
    PHONE,
    documents,
    drag,
    fill_in,
    geometry,
    give,
    open_in_solve,
    press,
    saved_puzzle,
    sees,
    spot,
    stored,
)
from playwright.sync_api import expect

from satgram import Puzzle, serialize
from satgram.formats.json.native import to_json

DIAGONAL = Puzzle.from_picture(["#.", ".#"])
GIVEN = DIAGONAL.with_given(["#?", "??"])


def open_in_design(page, studio, puzzle):
    page.goto(f"{studio.address}#design")
    give(page, "mine.json", serialize([puzzle], "json").data)
    sees(page, f"{puzzle.width}\xd7{puzzle.height}")


def row_clue(page, row):
    left, top, cell = geometry(page)
    return left - 10, top + (row - 0.5) * cell


def test_given_cells_are_edited_undone_and_kept(page, studio):
    open_in_design(page, studio, GIVEN)
    sees(page, "✓ Unique")
    assert saved_puzzle(page) == GIVEN
    press(page, "Give")
    drag(page, (1, 1))
    sees(page, "Several solutions")
    assert saved_puzzle(page) == DIAGONAL
    drag(page, (2, 1), (2, 2))
    page.reload()
    sees(page, "✓ Unique")
    assert saved_puzzle(page).given.rows() == ["??", ".#"]
    drag(page, (2, 1))
    assert stored(page, "draft")["given"] == ["??", "##"]
    for _ in range(3):
        press(page, "Undo")
    assert saved_puzzle(page) == GIVEN
    press(page, "Test play")
    assert stored(page, "play")["marks"] == ["#?", "??"]


def test_a_finger_gives_a_cell_and_hides_a_clue(page, studio):
    open_in_solve(page, studio, replace(GIVEN, goal=None))
    page.set_viewport_size(PHONE)
    press(page, "Edit the picture")
    press(page, "Hide")
    page.touchscreen.tap(*row_clue(page, 2))
    press(page, "Give")
    page.touchscreen.tap(*spot(page, 1, 2))
    draft = stored(page, "draft")
    assert (draft["rows"], draft["given"]) == ([[1], None], ["#.", "??"])
    press(page, "Hide")
    page.touchscreen.tap(*row_clue(page, 2))
    assert stored(page, "draft")["rows"] == [[1], [1]]


def test_keys_give_and_hide_and_a_hidden_clue_keeps_its_blot(page, studio):
    open_in_design(page, studio, DIAGONAL)
    board = page.locator(".board canvas")
    for key in "r", "Shift+R", "ArrowRight", "Shift+C", "g":
        board.press(key)
    expect(page.locator(".board .unseen")).to_contain_text(
        "blank, given. Row clue ?. Column clue ?."
    )
    page.reload()
    puzzle = saved_puzzle(page)
    assert (puzzle.rows, puzzle.columns, puzzle.kinds) == ([None, [1]], [[1], None], ())
    assert puzzle.given.rows() == ["?.", "??"]
    board.press("Shift+R")
    assert saved_puzzle(page).rows == [["?"], [1]]


def test_what_is_given_hidden_or_marked_comes_back_after_cropping(page, studio):
    puzzle = DIAGONAL.with_given(["??", "?#"]).with_clues_at({1: None, 3: None})
    puzzle = replace(puzzle, marks=GIVEN.given.with_cells(bytes([255, 0, 255, 255])))
    open_in_design(page, studio, puzzle)
    for side in "Width", "Height":
        page.get_by_label(side).fill("1")
    page.reload()
    assert saved_puzzle(page) == Puzzle.from_picture(["#"])
    for side in "Width", "Height":
        page.get_by_label(side).fill("2")
    saved = saved_puzzle(page)
    assert (saved, saved.marks) == (puzzle, puzzle.marks)


def test_repair_and_suggestions_respect_what_is_given_and_hidden(page, studio):
    page.goto(f"{studio.address}#design")
    fill_in(page, ["#....", ".#...", ".....", "...#.", "....#"])
    press(page, "Give")
    drag(page, (1, 1), (1, 2))
    drag(page, (2, 1), (2, 2))
    press(page, "Hide")
    page.mouse.click(*row_clue(page, 9))
    sees(page, "They differ in")
    before = stored(page, "draft")
    press(page, "Suggest edits")
    sees(page, "solves it")
    press(page, "solves it")
    sees(page, "✓ Unique")
    press(page, "Undo")
    press(page, "Make it unique")
    sees(page, "✓ Unique")
    after = stored(page, "draft")
    assert after["goal"] != before["goal"]
    assert (after["given"], after["rows"][8]) == (before["given"], None)


def test_a_repair_that_hidden_clues_forbid_says_what_would_help(studio):
    puzzle = to_json(DIAGONAL.with_clues_at({0: None, 2: None}))
    assert "give a cell, or show a clue" in studio.ask("repair", puzzle=puzzle)[1]["error"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"goal": ["##", ".#"]}, "does not meet its clues"),
        ({"goal": ["#?", ".#"]}, "with undecided cells"),
        ({"given": [".?", "??"]}, "differs from its given cells"),
        ({"reading": "corrected"}, "that you have not confirmed"),
    ],
)
def test_a_puzzle_that_design_would_change_opens_in_solve(page, studio, fields, cause):
    native = to_json(DIAGONAL) | fields
    page.goto(f"{studio.address}#design")
    give(page, "mine.json", json.dumps(native).encode())
    sees(page, f"{cause}, so it was opened in Solve.")
    assert (documents(page, "draft"), stored(page, "clues")["puzzle"]) == ({}, native)
