"""Each screen as a person uses it. Any error on the console fails the test."""

import json
import random
import shutil
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect, sync_playwright
from samples import AMBIGUOUS, COLOURED, ENDLESS, ROOT
from serving import running

from satgram import Puzzle, Sheet, read, render_pages, serialize
from satgram.logic.grid import Grid
from satgram.model.clue import clue_of
from satgram.model.palette import default_palette
from satgram.model.picture import UNDECIDED, Picture

PUZZLES = ROOT / "puzzles"
[HEART] = read(PUZZLES / "heart.non")
HOSTILE = "</script><img src=x onerror=alert(1)>"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("the chromium program is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    file = tmp_path_factory.mktemp("opened") / "mine.json"
    file.write_bytes(serialize([replace(HEART, title=HOSTILE), AMBIGUOUS, COLOURED], "json").data)
    with running(file, PUZZLES / "expert.non", PUZZLES / "box.json") as served:
        yield served


@pytest.fixture
def page(browser):
    """A test that provokes a failed request says so by clearing `errors`."""
    context = browser.new_context(viewport={"width": 1200, "height": 800}, has_touch=True)
    page = context.new_page()
    page.errors = []
    context.on(
        "console", lambda message: message.type == "error" and page.errors.append(message.text)
    )
    context.on("weberror", lambda error: page.errors.append(str(error.error)))
    yield page
    context.close()
    assert page.errors == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def spot(page, row, column):
    return spots(page, (row, column))[0]


def spots(page, *places):
    left, top, cell = page.locator(".board canvas[data-geometry]").evaluate(
        """async (canvas) => {
          for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
          const [left, top, cell] = canvas.dataset.geometry.split(",").map(Number);
          const { x, y } = canvas.getBoundingClientRect();
          return [x + left, y + top, cell];
        }"""
    )
    return [(left + (column - 0.5) * cell, top + (row - 0.5) * cell) for row, column in places]


def drag(page, start, end=None, button="left"):
    first, last = spots(page, start, end or start)
    page.mouse.move(*first)
    page.mouse.down(button=button)
    page.mouse.move(*last, steps=3 if end else 1)
    page.mouse.up(button=button)


def fill_in(page, rows):
    for (y, row), x in product(enumerate(rows), range(len(rows[0]))):
        if row[x] != ".":
            drag(page, (y + 1, x + 1))


def stored(page, kind):
    entries = page.evaluate("Object.entries(localStorage)")
    [entry] = [json.loads(text) for key, text in entries if key.startswith(f"satgram/{kind}/")]
    assert entry["version"] == 1
    return entry["value"]


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def test_playing_by_mouse_touch_and_keyboard(page, studio):
    page.goto(studio.address)
    sees(page, "this puzzle is 3D")
    press(page, "mine.json #1")
    drag(page, (2, 1), (3, 5))  # it keeps to the row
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
    sees(page, "1 mark cannot be right")
    press(page, "Take back")
    assert stored(page, "play")["marks"][1::3] == ["#####", "?????"]


def test_a_trial_is_told_step_by_step(page, studio):
    page.goto(studio.address)
    press(page, "expert.non")
    step = page.locator("button.primary")
    step.evaluate(
        """async (button) => {
          for (let clicks = 0; clicks < 400 && button.textContent !== "Then what?"; clicks++)
            await new Promise((changed, failed) => {
              new MutationObserver(changed).observe(button, { childList: true });
              setTimeout(failed, 30_000, new Error(`stuck at ${button.textContent}`));
              button.click();
            });
        }"""
    )
    sees(page, "Suppose that")
    while step.inner_text() == "Then what?":
        step.click()
    sees(page, "no way to fit")


def test_two_fingers_zoom_and_mark_nothing(page, studio):
    page.goto(studio.address)
    press(page, "expert.non")
    x, y = spot(page, 8, 8)
    cell_before = spot(page, 1, 2)[0] - spot(page, 1, 1)[0]
    screen = page.context.new_cdp_session(page)
    for kind, apart in ("touchStart", 20), ("touchMove", 40), ("touchMove", 80), ("touchEnd", 0):
        fingers = [{"x": x + side * apart, "y": y} for side in (-1, 1) if apart]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert spot(page, 1, 2)[0] - spot(page, 1, 1)[0] > 1.5 * cell_before
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_new_puzzle_by_theme(page, studio):
    page.goto(studio.address)
    page.get_by_label("Theme", exact=True).select_option("food")
    press(page, "New puzzle")
    sees(page, "Twemoji")


def test_designing(page, studio):
    page.goto(f"{studio.address}#design")
    fill_in(page, ["#.", ".#"])
    sees(page, "They differ in 4 cells.")
    press(page, "Suggest edits")
    sees(page, "solves it")
    press(page, "Lock")
    drag(page, (1, 1), (1, 2))
    drag(page, (2, 2))
    press(page, "Make it unique")
    sees(page, "Changed 1 cell")
    sees(page, "Unique · easy")
    page.get_by_label("Symmetry").select_option("mirror")
    press(page, "Line")
    drag(page, (4, 1), (4, 3))
    page.get_by_label("Title").fill("Mine")
    page.get_by_label("Height").fill("5")
    page.get_by_label("Height").press("Enter")
    page.reload()
    goal = stored(page, "draft")["goal"]
    assert (len(goal), goal[0][:2], goal[1][:2], goal[3]) == (5, "#.", "##", "###.........###")
    page.get_by_label("Format").select_option("non")
    with page.expect_download() as download:
        press(page, "Save")
    [saved] = read(download.value.path())
    assert (download.value.suggested_filename, saved.goal.rows()) == ("Mine.non", goal)
    press(page, "Add ink")
    press(page, "Fill")
    drag(page, (3, 8))
    assert stored(page, "draft")["goal"][2] == "a" * 15
    press(page, "Test play")
    sees(page, "Check my marks")


def test_designing_from_a_picture(page, studio, tmp_path):
    image = Image.new("RGB", (300, 300), "white")
    ImageDraw.Draw(image).ellipse((30, 80, 270, 200), "navy")
    image.save(tmp_path / "egg.png")
    page.goto(f"{studio.address}#design")
    page.locator("input[type=file]").set_input_files(tmp_path / "egg.png")
    expect(page.get_by_label("Title")).to_have_value("egg")
    page.get_by_role("slider", name="Width").fill("40")
    expect(page.get_by_label("Height")).to_have_value("20")
    sees(page, "Unique")


def test_solving_and_mending_a_typo(page, studio):
    page.goto(f"{studio.address}#solve")
    page.get_by_label("Paste or type").fill((PUZZLES / "typo.non").read_text())
    press(page, "Read them")
    sees(page, "No solution")
    press(page, "Row 4 should read 2 3")
    sees(page, "Unique")
    press(page, "Show the picture")
    with page.expect_download() as download:
        press(page, "Download CNF")
    assert "\np cnf " in Path(download.value.path()).read_text()
    page.get_by_label("Row 1", exact=True).fill("2")
    sees(page, "≠")
    page.get_by_label("Row 1", exact=True).fill("two")
    sees(page, "is not a clue")
    assert "Unique" not in page.inner_text("body")


def test_solving_from_an_image(page, studio):
    rows = [[4] if index == 2 else clue for index, clue in enumerate(HEART.rows)]
    image = render_pages([Sheet(Puzzle.from_clues(rows, HEART.columns))], "png")
    page.goto(f"{studio.address}#solve")
    file = {"name": "photo.png", "mimeType": "image/png", "buffer": image}
    page.locator("input[type=file]").set_input_files(file)
    sees(page, "Read, but in doubt")
    sees(page, "Probably misread")
    expect(page.get_by_text("No solution")).to_have_count(0)
    expect(page.locator(".clues img")).to_have_count(HEART.width + HEART.height)
    doubted = page.locator(".doubted").get_by_label("Row 3", exact=True)
    doubted.fill(" ".join(map(str, HEART.rows[2])))
    sees(page, "Unique")
    expect(doubted).to_be_focused()
    press(page, "The clues now match the image")
    expect(page.locator(".doubted")).to_have_count(0)
    press(page, "Play, with hints")
    fill_in(page, HEART.goal.rows())
    sees(page, "Solved")


def test_long_work_can_be_cancelled_and_out_of_time_is_not_no(page, studio, saved):
    def with_one_second(route):
        route.continue_(post_data=route.request.post_data_json | {"seconds": 1})

    page.route("**/api/assess", with_one_second, times=1)
    page.goto(f"{studio.address}#solve")
    page.locator("input[type=file]").set_input_files(saved(ENDLESS))
    sees(page, "Not known yet")
    press(page, "Keep looking")
    press(page, "Cancel")
    sees(page, "Not checked")


def test_an_answer_for_an_older_drawing_is_never_shown(page, studio):
    held = []
    page.route("**/api/assess", lambda route: held.append(route))
    page.goto(f"{studio.address}#design")
    fill_in(page, ["#.", ".#"])
    page.wait_for_timeout(100)
    held[0].fulfill(json={"verdict": "unique", "difficulty": "easy", "effort": 1})
    page.wait_for_timeout(200)
    assert page.inner_text(".verdict") == "Checking…"
    page.unroute_all(behavior="ignoreErrors")


def test_a_second_tab_and_a_full_store_lose_nothing_silently(page, studio):
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto(studio.address)
        press(tab, "mine.json #1")
    page.bring_to_front()  # a tab in the background gets one frame a second
    drag(page, (1, 2))
    sees(other, "Another tab changed this")
    other.bring_to_front()
    drag(other, (1, 4))
    assert stored(other, "play")["marks"][0] == "?#?#?"
    other.evaluate(
        "() => { Storage.prototype.setItem = () => { throw new DOMException('full'); }; }"
    )
    drag(other, (2, 2))
    sees(other, "could not store this")


def test_work_outlasts_the_server(page):
    with running() as first:
        page.goto(f"{first.address}#design")
        drag(page, (1, 1))
        sees(page, "Unique")
    drag(page, (1, 2))
    sees(page, "The studio is not answering")
    page.errors.clear()
    with running(port=first.port):
        page.reload()
        sees(page, "Unique")
    assert stored(page, "draft")["goal"][0].startswith("##.")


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


def settled_by_the_library(clue, known, inks):
    """A puzzle of one row, whose columns have no clues."""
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
          const { settle } = await import("/lines.js");
          return JSON.parse(cases).map(([blocks, known]) => {
            const clue = blocks.map(([length, ink]) => ({ length, ink }));
            return settle(clue, Uint8Array.from(known))?.forced ?? null;
          });
        }""",
        json.dumps(cases),
    )
    assert found == [settled_by_the_library(clue, known, inks) for clue, known in cases]
    assert 20 < found.count(None) < 200
