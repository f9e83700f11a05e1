"""These tests use the Play screen and the offline page as a person does."""

import json
import random
import re
from dataclasses import replace

import pytest
from browsing import (
    HEART,
    HOSTILE,
    PUZZLES,
    documents,
    drag,
    fill_in,
    geometry,
    press,
    sees,
    spot,
    stored,
)
from playwright.sync_api import expect
from samples import COLOURED, ROOT

from satgram import Puzzle, Verdict, grade, parse
from satgram.logic.grid import Grid
from satgram.model.clue import clue_of
from satgram.model.palette import default_palette
from satgram.model.picture import UNDECIDED, Picture


def test_playing_by_mouse_touch_and_keyboard(page, studio):
    page.goto(studio.address)
    press(page, "mine.json #1")
    drag(page, (2, 1), (3, 5))  # The drag keeps to its row.
    drag(page, (1, 1), button="right")
    page.touchscreen.tap(*spot(page, 1, 2))
    assert stored(page, "play")["marks"][:3] == [".#???", "#####", "?????"]
    page.keyboard.press("Control+z")
    assert stored(page, "play")["marks"][0] == ".????"
    press(page, "Redo")
    page.reload()
    page.locator(".board canvas").focus()
    for key in ("ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    page.keyboard.down("Space")
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    page.keyboard.up("Space")
    assert stored(page, "play")["marks"][:3] == [".#???", "#####", "#####"]
    assert "onerror" not in page.inner_text("body")
    fill_in(page, ["...#.", ".....", ".....", ".###.", "..#.."])
    sees(page, f"Solved: {HOSTILE}")


@pytest.mark.parametrize("rows", [["#..#", "#.#.", "##.."], ["#.#.", "#..#", "##.."]])
def test_any_valid_solution_wins(page, studio, rows):
    page.goto(studio.address)
    press(page, "mine.json #2")
    fill_in(page, rows)
    sees(page, "Solved!")


def test_playing_in_colour(page, studio):
    page.goto(studio.address)
    press(page, "mine.json #3")
    fill_in(page, ["a..", "a.a"])
    press(page, "Ink b")
    drag(page, (1, 2), (1, 3))
    sees(page, "Solved!")


def test_hints_come_a_little_at_a_time_and_mistakes_are_found(page, studio):
    page.goto(studio.address)
    press(page, "mine.json #1")
    press(page, "Hint")
    sees(page, "Look at row 2.")
    press(page, "Why?")
    sees(page, "the block takes all 5 cells")
    press(page, "Show the cells")
    press(page, "Mark them")
    drag(page, (5, 1))
    press(page, "Check my marks")
    sees(page, "1 mark cannot be right: row 5, column 1")
    press(page, "Take back")
    assert stored(page, "play")["marks"][1::3] == ["#####", "?????"]


def test_two_way_logic_is_told_step_by_step(page, studio):
    page.goto(studio.address)
    press(page, "expert.non")
    step = page.locator(".hint-buttons button").last
    step.evaluate(
        """async (button) => {
          for (let clicks = 0; clicks < 400 && button.textContent !== "Then what?"; clicks++)
            await new Promise((changed, failed) => {
              new MutationObserver(changed).observe(button, { childList: true });
              setTimeout(failed, 30_000, new Error(`stuck at ${button.textContent}`));
              const hint = [...document.querySelectorAll(".tool")].at(-1);
              hint.click();
            });
        }"""
    )
    sees(page, "Suppose that")
    while step.inner_text() in ("Then what?", "And so?"):
        step.click()
    expect(page.get_by_text("Both ways, the cell").first).to_be_visible()


def test_a_hint_is_near_the_last_mark(page, studio):
    page.goto(studio.address)
    press(page, "mine.json #1")
    drag(page, (4, 3))
    press(page, "Hint")
    sees(page, "Look at row 3.")


def test_two_fingers_zoom_and_mark_nothing(page, studio):
    page.goto(studio.address)
    press(page, "expert.non")
    x, y = spot(page, 8, 8)
    cell_before = spot(page, 1, 2)[0] - spot(page, 1, 1)[0]
    screen = page.context.new_cdp_session(page)
    for event, apart in ("touchStart", 20), ("touchMove", 40), ("touchMove", 80), ("touchEnd", 0):
        fingers = [{"x": x + side * apart, "y": y} for side in (-1, 1) if apart]
        screen.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": fingers})
    assert spot(page, 1, 2)[0] - spot(page, 1, 1)[0] > 1.5 * cell_before
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_new_puzzle_by_theme(page, studio):
    page.goto(studio.address)
    page.get_by_label("Theme", exact=True).select_option("food")
    press(page, "New puzzle")
    sees(page, "Twemoji")


def test_a_theme_is_never_dropped_without_a_word(page, studio):
    page.goto(studio.address)
    theme, size = (page.get_by_label(name, exact=True) for name in ("Theme", "Size"))
    size.select_option("5")
    sees(page, "this will be an abstract pattern")
    size.select_option("10")
    expect(theme).to_have_value("any")


def test_pencil_marks_are_kept_or_rubbed_out(page, studio):
    page.goto(studio.address)
    press(page, "mine.json #1")
    press(page, "Pencil")
    drag(page, (2, 1), (2, 5))
    game = stored(page, "play")
    assert (game["marks"][1], game["pencil"][1]) == ("?????", "#####")
    press(page, "Rub out")
    assert "pencil" not in stored(page, "play")
    press(page, "Undo")
    press(page, "Keep")
    game = stored(page, "play")
    assert (game["marks"][1], "pencil" in game) == ("#####", False)


def test_the_timer_runs_from_the_first_mark_and_can_be_hidden(page, studio):
    page.clock.install()
    page.goto(studio.address)
    press(page, "mine.json #1")
    page.clock.run_for(120_000)
    expect(page.locator(".timer")).to_have_text("0:00")
    drag(page, (2, 1))
    page.clock.run_for(60_000)
    expect(page.locator(".timer")).to_have_text(re.compile("1:[0-3]"))
    page.locator(".timer").click()
    page.reload()
    expect(page.locator(".timer")).to_have_text("Timer")


def test_starting_again_asks_first(page, studio):
    page.goto(studio.address)
    press(page, "mine.json #1")
    drag(page, (2, 1))
    press(page, "Start again")  # Playwright dismisses the question.
    assert stored(page, "play")["marks"][1] == "#????"
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Start again")
    assert stored(page, "play")["marks"][1] == "?????"
    page.reload()
    press(page, "Undo")
    assert stored(page, "play")["marks"][1] == "#????"


def test_keys_go_on_from_the_last_click_and_other_buttons_mark_nothing(page, studio):
    page.goto(studio.address)
    press(page, "mine.json #1")
    drag(page, (3, 3))
    press(page, "Cross")
    page.keyboard.press("Space")
    assert stored(page, "play")["marks"][:3] == ["?????", "?????", "??.??"]
    page.evaluate("document.activeElement.blur()")
    for key in ("ArrowUp", "x"):
        page.keyboard.press(key)
    x, y = spot(page, 5, 5)
    for event in ("pointerdown", "pointerup"):
        back_button = {"button": 3, "clientX": x, "clientY": y, "pointerId": 1}
        page.locator(".board canvas").dispatch_event(event, back_button)
    assert stored(page, "play")["marks"] == ["?????", "??.??", "??.??", "?????", "?????"]


def test_a_drag_onto_the_clues_marks_nothing_behind_them(page, studio):
    page.goto(studio.address)
    press(page, "expert.non")
    for _ in range(4):
        press(page, "Zoom in")
    area = page.locator(".board canvas").bounding_box()
    page.mouse.move(area["x"] + area["width"] / 2, area["y"] + area["height"] / 2)
    page.mouse.wheel(5000, 5000)
    left, _, cell = geometry(page)
    x, y = spot(page, 14, 14)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(area["x"] + 1, y)
    sees(page, "Row 14")
    length = int(page.get_by_label("Length of the drag").inner_text())
    page.mouse.up()
    first_marked = stored(page, "play")["marks"][13].index("#")
    assert first_marked == 14 - length
    assert left + (first_marked + 1) * cell > area["x"] + 60  # The clues take more than 60 pixels.


def test_the_shelf_shows_progress_and_pictures_and_can_be_cleared(page, studio):
    page.goto(studio.address)
    names = page.locator(".tile b").all_inner_texts()
    assert len(set(names)) == len(names) > 40
    press(page, "mine.json #1")
    drag(page, (2, 1), (2, 5))
    page.go_back()
    sees(page, "31%")
    page.get_by_label("Size", exact=True).select_option("5")
    press(page, "New puzzle")
    press(page, "Back to Puzzles")
    sees(page, "Pattern 1")
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Remove")
    press(page, "Clear marks")
    assert documents(page, "play") == {}
    press(page, "mine.json #1")
    fill_in(page, HEART.goal.rows())
    press(page, "Back to Puzzles")
    expect(page.locator(".tile", has_text=HOSTILE).first).to_contain_text("Solved")


def test_the_gallery_is_unique_graded_and_credited():
    lines = (ROOT / "satgram" / "web" / "gallery.jsonl").read_text("utf-8").splitlines()
    assert len(lines) >= 30
    for line in lines:
        [puzzle] = parse(line)
        graded = grade(puzzle)
        assert (graded.verdict, graded.difficulty) == (
            Verdict.UNIQUE,
            json.loads(line)["difficulty"],
        )
        assert puzzle.copyright


def test_the_page_from_render_plays_offline_on_a_phone(page, cli, saved, tmp_path):
    assert (
        cli("render", saved(replace(HEART, title=HOSTILE), COLOURED), "-o", "a.html").exit_code == 0
    )
    page.set_viewport_size({"width": 375, "height": 667})
    page.context.set_offline(True)
    page.goto((tmp_path / "a.html").as_uri())
    press(page, "Puzzle 1")
    drag(page, (1, 1))
    press(page, "Check my marks")
    press(page, "Take back")
    for label in ("Hint", "Why?", "Show the cells", "Mark them"):
        press(page, label)
    fill_in(page, [".#.#.", ".....", "#####", ".###.", "..#.."])
    sees(page, f"Solved: {HOSTILE}")
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_offline_page_says_only_what_it_knows(page, cli, tmp_path):
    cli("render", PUZZLES / "ambiguous.non", "-o", "a.html")
    page.goto((tmp_path / "a.html").as_uri())
    drag(page, (1, 4))
    press(page, "Check my marks")
    sees(page, "cannot tell whether your marks lead to a solution")


def settled_by_the_library(clue, known, inks):
    """Return a row's cells after line logic in Python, or None if they cannot meet the clue."""
    palette = default_palette(inks)
    given = Picture((len(known), 1), bytes(known), palette)
    grid = Grid(Puzzle(given.shape, ((clue,), (None,) * len(known)), palette, given=given))
    return list(grid.cells()) if grid.survives() else None


@pytest.mark.parametrize("inks", [1, 2, 3])
def test_the_line_solver_in_the_page_equals_the_library(page, studio, inks):
    chance = random.Random(inks)
    colours = range(inks + 1)
    cases = []
    for _ in range(300):
        cells = chance.choices(colours, k=9)
        # Most cells are open, some are right, and a few are marked at random.
        known = [
            chance.choice([UNDECIDED] * 7 + [cell, cell, chance.choice(colours)]) for cell in cells
        ]
        cases.append((clue_of(bytes(cells)), known))
    page.goto(studio.address)
    found = page.evaluate(
        """async (cases) => {
          const { choicesOf, onlyColour, settle } = await import("/model/lines.js");
          const { PLAIN } = await import("/model/clue-kind.js");
          return JSON.parse(cases).map(([blocks, known]) => {
            const clue = blocks.map(([length, ink]) => ({ length, ink }));
            return settle(PLAIN, clue, choicesOf(known))?.left.map(onlyColour) ?? null;
          });
        }""",
        json.dumps(cases),
    )
    assert found == [settled_by_the_library(clue, known, inks) for clue, known in cases]
    assert 20 < found.count(None) < 200
