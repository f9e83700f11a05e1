"""Solve saves all that a puzzle has, or says first what it leaves out, and passes on no doubt."""

import json
from dataclasses import replace

from browsing import (
    HEART,
    documents,
    give,
    never_sees,
    open_in_solve,
    press,
    saved_file,
    saved_puzzle,
    sees,
    stored,
)
from playwright.sync_api import expect
from samples import CASES

from satgram import Puzzle
from satgram.formats.json.native import to_json
from satgram.jobs.items import Item
from satgram.web.shelf import listed

MARKS = ["?#???", "?????", "?????", "?????", "..???"]
SCAN = to_json(Puzzle.from_clues(HEART.rows, HEART.columns)) | {"marks": MARKS}
LEFT_OUT = "The goal is left out while the picture is hidden"


def open_json(page, studio, native):
    page.goto(f"{studio.address}#solve")
    give(page, "scan.json", json.dumps(native).encode())
    sees(page, "scan.json, ")


def test_the_goal_is_saved_when_it_is_shown_or_asked_for(page, studio):
    open_in_solve(page, studio, HEART)
    sees(page, LEFT_OUT)
    assert saved_puzzle(page) == replace(HEART, goal=None)
    press(page, "Show the picture")
    never_sees(page, LEFT_OUT)
    assert saved_puzzle(page) == HEART
    page.get_by_label("Row 1", exact=True).fill("5")
    sees(page, "No solution")
    sees(page, LEFT_OUT)
    page.get_by_label("Save the goal without showing it").check()
    never_sees(page, LEFT_OUT)
    assert saved_puzzle(page).goal == HEART.goal


def test_a_goal_that_no_longer_fits_is_replaced_only_with_a_notice(page, studio):
    open_in_solve(page, studio, Puzzle.from_picture(["##", "#."]))
    for name in "Row 2", "Column 2":
        page.get_by_label(name, exact=True).fill("2")
    press(page, "Show the picture")
    sees(page, "The goal that was opened does not fit these clues")
    assert saved_puzzle(page).goal.rows() == ["##", "##"]


def test_a_format_asks_before_it_drops_anything(page, studio):
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    open_json(page, studio, SCAN | {"title": "Mine"})
    page.get_by_label("Format").select_option("pdf")
    press(page, "Save")
    sees(page, "The pdf format cannot hold: marks.")
    press(page, "Cancel")
    page.get_by_label("Format").select_option("nin")
    press(page, "Save")
    sees(page, "The nin format cannot hold: title, marks.")
    expect(page.get_by_role("button", name="Save anyway")).to_be_focused()
    assert downloads == []
    page.get_by_label("Row 5", exact=True).fill("2")
    assert "\n3\n2\n" in saved_file(page, "Save anyway").path().read_text()


def test_the_marks_of_a_saved_scan_are_shown_played_and_saved(page, studio):
    open_json(page, studio, SCAN | {"given": ["????.", *["?????"] * 4]})
    sees(page, "3 marks from the image")
    assert saved_puzzle(page).marks.rows() == MARKS
    press(page, "Play, with hints")
    assert stored(page, "play")["marks"] == ["?#??.", *MARKS[1:]]
    page.go_back()
    page.get_by_label("Row 1", exact=True).focus()
    press(page, "Insert before")
    assert saved_puzzle(page).marks.rows() == ["?????", *MARKS]


def test_an_unconfirmed_reading_is_never_passed_off_as_the_puzzle(page, studio):
    open_json(page, studio, SCAN | {"reading": "corrected"})
    sees(page, "One solution, unconfirmed")
    expect(page.locator(".panel")).to_contain_text("checked them, confirm them in Solve.")
    never_sees(page, "Unique")
    assert saved_puzzle(page).reading == "corrected"
    for format in "non", "pdf", "html":
        page.get_by_label("Format").select_option(format)
        press(page, "Save")
        sees(page, "Nothing was saved: only json can say")
        press(page, "OK")
    press(page, "Edit the picture")
    sees(page, "Design cannot take a reading that you have not confirmed")
    assert documents(page, "draft") == {}
    press(page, "Play, with hints")
    sees(page, "unconfirmed reading")
    page.go_back()
    press(page, "I have checked these clues")
    sees(page, "✓ Unique")
    assert saved_puzzle(page).reading == ""
    press(page, "Undo")
    sees(page, "One solution, unconfirmed")


def test_a_guessed_layout_never_gets_no_solution_and_is_saved_only_on_request(page, studio):
    guess = replace(HEART, goal=None, layout="as two blocks", layout_doubt="one block fits too")
    record = listed(Item("guess.txt", 1, guess))
    record["puzzle"]["rows"][0] = [3]  # This stands for a search that outlasts the reading.
    page.route("**/api/read", lambda route: route.fulfill(json={"puzzles": [record]}))
    page.goto(f"{studio.address}#solve")
    give(page, "guess.txt", b"")
    sees(page, "Not checked")
    sees(page, "one block fits too")
    page.errors.clear()
    press(page, "Save")
    sees(page, "The file was read as two blocks. That is a guess")
    assert "guessed" not in json.loads(saved_file(page, "Save anyway").path().read_text())


def test_clues_that_do_not_fit_are_diagnosed_only_if_their_layout_is_certain(page, studio):
    page.goto(f"{studio.address}#solve")
    give(page, CASES / "header-with-dimensions.txt")
    sees(page, "may be headers")
    assert documents(page, "clues") == {}
    give(page, CASES / "typo.cwd")
    sees(page, "typo.cwd, 8\xd710")
    press(page, "Row 1 should read 2 1 3")
    never_sees(page, "No solution")
