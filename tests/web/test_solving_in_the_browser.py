"""These tests use the Solve screen as a person does."""

import io
import json
from itertools import product
from pathlib import Path

from browsing import (
    HEART,
    PHONE,
    PUZZLES,
    documents,
    drag,
    fill_in,
    give,
    never_sees,
    press,
    saved_file,
    saved_puzzle,
    sees,
    stored,
)
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from samples import CASES, COLOURED, ENDLESS
from scanning.scenes import Style, drawn

from satgram import Puzzle, Sheet, read, render_pages, serialize


def open_text(page, studio, text):
    page.goto(f"{studio.address}#solve")
    page.get_by_label("Paste or type").fill(text)
    press(page, "Read them")
    sees(page, "Typed clues, ")


def line(page, name):
    return page.get_by_label(name, exact=True)


def test_solving_and_mending_a_typo(page, studio):
    open_text(page, studio, (PUZZLES / "typo.non").read_text())
    sees(page, "No solution")
    press(page, "Row 4 should read 2 3")
    sees(page, "Unique")
    expect(page.locator(".verdict")).to_be_focused()
    never_sees(page, "Download CNF")
    page.get_by_text("For SAT solvers").click()
    assert "\np cnf " in Path(saved_file(page, "Download CNF").path()).read_text()
    line(page, "Row 1").fill("2")
    sees(page, "≠")


def test_a_half_typed_clue_costs_no_other_edit(page, studio):
    open_text(page, studio, "Rows:\n2\n1\nColumns:\n2\n1")
    line(page, "Row 1").fill("3x")
    line(page, "Column 2").fill("2")
    line(page, "Row 2").fill("2")
    page.reload()
    sees(page, "Row 1 is not a clue")
    expect(line(page, "Row 1")).to_have_value("3x")
    press(page, "Save")
    sees(page, "nothing was saved")
    press(page, "Undo")
    puzzle = stored(page, "clues")["puzzle"]
    assert (puzzle["rows"], puzzle["columns"]) == ([[2], [1]], [[2], [2]])


def test_the_advice_for_a_colour_clue_names_the_inks(page, studio):
    open_text(page, studio, serialize([COLOURED], "non").data.decode())
    line(page, "Row 1").fill("3 1")
    sees(page, "such as 3a 1b")


def test_a_shown_picture_goes_with_its_clues(page, studio):
    open_text(page, studio, "Rows:\n2\n1\nColumns:\n2\n0")
    line(page, "Column 2").fill("1")
    press(page, "Show the picture")
    line(page, "Row 2").fill("2")
    line(page, "Column 2").fill("2")
    sees(page, "Show the picture")
    press(page, "Show the picture")
    for _ in range(2):
        press(page, "Undo")
    sees(page, "Show the picture")


def test_opening_replaces_nothing_and_a_failure_is_in_view(page, studio):
    page.set_viewport_size(PHONE)
    page.goto(f"{studio.address}#solve")
    press(page, "Read them")
    sees(page, "Paste or type some clues first")
    give(page, PUZZLES / "heart.non")
    sees(page, "Unique")
    bare = io.BytesIO()
    Image.radial_gradient("L").save(bare, "PNG")
    file = {"name": "bare.png", "mimeType": "image/png", "buffer": bare.getvalue()}
    page.locator("input[type=file]").first.set_input_files(file)
    sees(page, "Reading bare.png failed")
    page.errors.clear()
    page.locator("input[type=file]").first.set_input_files(CASES / "german.txt")
    sees(page, "This layout works")
    page.locator("input[type=file]").first.set_input_files(PUZZLES / "heart.non")
    expect(page.get_by_label("Your puzzles")).to_contain_text("2. heart.non")
    assert len(documents(page, "clues")) == 2


def test_mending_a_scan(page, studio):
    rows = [[4] if index == 2 else clue for index, clue in enumerate(HEART.rows)]
    image = render_pages([Sheet(Puzzle.from_clues(rows, HEART.columns))], "png")
    page.set_viewport_size(PHONE)
    page.goto(f"{studio.address}#solve")
    give(page, "photo.png", image)
    sees(page, "Read, but in doubt")
    expect(page.locator(".panel")).to_contain_text("misprint, and any corrections are listed")
    never_sees(page, "No solution")
    page.reload()
    expect(page.locator(".clues img[src]")).to_have_count(HEART.width + HEART.height)
    doubted = page.locator(".doubted textarea")
    for field in doubted.all():
        press(page, "Next doubt")
        expect(field).to_be_focused()
        expect(field).to_be_in_viewport()
        sees(page, "Misread, or misprinted")
    line(page, "Row 3").fill("5")
    sees(page, "One solution, unconfirmed")
    expect(line(page, "Row 3")).to_be_focused()
    expect(doubted).to_have_count(0)
    never_sees(page, "add up")
    press(page, "I have checked these clues")
    sees(page, "✓ Unique")
    press(page, "More")
    page.get_by_label("Format").select_option("non")
    [saved] = read(saved_file(page).path())
    assert (saved.clues, saved.goal) == (HEART.clues, None)
    press(page, "Play, with hints")
    fill_in(page, HEART.goal.rows())
    sees(page, "Solved")


def test_a_line_is_inserted_or_removed_anywhere(page, studio):
    open_text(page, studio, "3x2:1/1/2/3/1,f")
    line(page, "Column 2").focus()
    press(page, "Insert before")
    expect(line(page, "Column 2")).to_be_focused()
    line(page, "Row 1").focus()
    press(page, "Remove")
    puzzle = stored(page, "clues")["puzzle"]
    assert (puzzle["rows"], puzzle["columns"]) == ([[1]], [[1], [], [1], [2]])
    assert puzzle["given"] == ["???."]


def test_a_long_clue_is_shown_whole(page, studio):
    open_text(page, studio, "#." * 30)
    assert line(page, "Row 1").evaluate("(field) => field.scrollHeight <= field.clientHeight + 1")
    assert line(page, "Row 1").bounding_box()["height"] > 60


def test_a_reading_that_runs_out_of_time_can_go_on(page, studio):
    page.route("**/api/read", lambda route: route.fulfill(json={"verdict": "timeout"}), times=1)
    page.goto(f"{studio.address}#solve")
    give(page, PUZZLES / "heart.non")
    press(page, "Try for longer")
    sees(page, "Unique")


def test_long_work_can_be_cancelled_and_out_of_time_is_not_no(page, studio, saved):
    def with_one_second(route):
        route.continue_(post_data=route.request.post_data_json | {"seconds": 1})

    page.route("**/api/assess", with_one_second, times=1)
    page.goto(f"{studio.address}#solve")
    page.locator("input[type=file]").first.set_input_files(saved(ENDLESS))
    sees(page, "Not known yet")
    press(page, "Keep looking")
    press(page, "Cancel")
    sees(page, "Not checked")


def test_playing_on_from_the_marks_in_a_photograph(page, studio):
    puzzle = Puzzle.from_picture([".#.#.", "#####", "#####", ".###.", "..#.."])
    marks = ["#????", "#####", "?????", "?????", "..#.."]  # The first mark is a slip.
    paper, image = drawn(puzzle, Style(cell=40)), io.BytesIO()
    radii = {"#": 18, ".": 3}
    for y, x in product(range(5), repeat=2):
        if radius := radii.get(marks[y][x]):
            ImageDraw.Draw(paper).circle((180 + 40 * x, 140 + 40 * y), radius, "#444444")
    paper.save(image, "PNG")
    page.set_viewport_size(PHONE)
    page.goto(f"{studio.address}#solve")
    give(page, "photo.png", image.getvalue())
    sees(page, "Unique")
    sees(page, "11 marks from the image")
    press(page, "Grid")
    page.reload()
    press(page, "More")
    assert saved_puzzle(page).marks.rows() == marks
    press(page, "Close")
    press(page, "Play, with hints")
    assert stored(page, "play")["marks"] == marks
    press(page, "Undo")
    assert stored(page, "play")["marks"] == ["?????"] * 5
    press(page, "Redo")
    press(page, "Check my marks")
    sees(page, "1 mark cannot be right: row 1, column 1")
    sees(page, "a misreading of the image")
    drag(page, (1, 1))
    drag(page, (1, 5))
    press(page, "Check my marks")
    sees(page, "1 mark cannot be right: row 1, column 5")
    never_sees(page, "misreading")


def test_a_press_gives_a_number_the_next_ink(page, studio, tmp_path):
    path = tmp_path / "inks.json"
    clues = {"rows": [[[1, "a"], [1, "a"]]], "columns": [[[1, "a"]], [], [[1, "b"]]]}
    path.write_text(json.dumps(clues | {"palette": {"a": "#000000", "b": "#c02020"}}))
    page.goto(f"{studio.address}#solve")
    give(page, path)
    page.get_by_label("Row 1", exact=True).click()
    page.locator(".clue-inks button").last.click()
    sees(page, "Unique")
    assert page.get_by_label("Row 1", exact=True).input_value() == "1a 1b"
