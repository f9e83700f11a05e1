"""These tests chip cubes off 3D puzzles, in the studio and on the offline page."""

import io
from dataclasses import replace
from itertools import product

import pytest
from browsing import PHONE, PUZZLES, documents, give, open_in_solve, press, saved_file, sees, stored
from PIL import Image
from playwright.sync_api import expect

from satgram import Puzzle, parse, read, serialize, solve
from satgram.model.counts import COUNTS
from satgram.model.deadline import NEVER
from satgram.model.palette import palette_from_map
from satgram.model.picture import picture_from_rows
from satgram.model.puzzle import puzzle_of
from satgram.render.document import Sheet
from satgram.web.offline import playable_page

# The middle of the second layer is a hollow, which cannot be seen from outside.
LAYERS = [["###.", "###.", "#.#."], ["###.", "#.#.", "###."], ["###.", "###.", "###."]]
RED = palette_from_map({"r": "#ff0000"})
HUT = replace(
    puzzle_of(picture_from_rows(LAYERS), NEVER, "Hut", COUNTS),
    reveal=picture_from_rows([[row.replace("#", "r") for row in rows] for rows in LAYERS], RED),
)
TWO_INKS = palette_from_map({"a": "#0072b2", "b": "#e69f00"})
COLOURED = puzzle_of(picture_from_rows([["ab", ".a"], ["b.", ".."]], TWO_INKS), NEVER)
[BOULDER] = read(PUZZLES / "box.json")
BLOTTED = Puzzle.from_clues(
    [[["?"], []], [[2], [1]]], [[[1], [1]], [[2], [1]]], [[["?"], [2]], [[1], []]]
).with_given([["#?", "??"], ["??", "?."]])


def point(page, *place):
    """Return where a press reaches the cube at (layer, row, column), or None if it is hidden."""
    page.evaluate("new Promise(requestAnimationFrame)")
    return page.locator(".board canvas").evaluate("(canvas, at) => canvas.pointOf(at)", place)


def drag(page, start, end, button="left"):
    page.mouse.move(*start)
    page.mouse.down(button=button)
    page.mouse.move(*end, steps=3)
    page.mouse.up(button=button)


def marks(page):
    return stored(page, "play")["marks"]


def play(page, studio, puzzle):
    open_in_solve(page, studio, puzzle)
    press(page, "Play, with hints")
    sees(page, "Chip 0s")


def open_offline(page, tmp_path, puzzle):
    sheet = Sheet(puzzle, solve(puzzle).solutions[0], "easy")
    (tmp_path / "a.html").write_bytes(playable_page([sheet]))
    page.goto((tmp_path / "a.html").as_uri())
    sees(page, "Chip 0s")


def colours_around(page, x, y):
    clip = {"x": x - 15, "y": y - 15, "width": 30, "height": 30}
    image = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
    return [rgb for _, rgb in image.getcolors(1000)]


@pytest.mark.parametrize("on_phone", [False, True])
def test_a_level_is_solved_by_pointer_over_a_reload(page, studio, on_phone):
    if on_phone:
        page.set_viewport_size(PHONE)
    page.emulate_media(reduced_motion="reduce")
    tap = page.touchscreen.tap if on_phone else page.mouse.click
    play(page, studio, HUT)
    press(page, "Keep")
    tap(*point(page, 1, 1, 2))
    press(page, "Chip 0s")
    page.get_by_role("button", name="Chip", exact=True).click()
    drag(page, point(page, 1, 1, 2), point(page, 1, 3, 2))  # The kept cube resists.
    page.reload()
    assert marks(page)[0] == ["?#?.", "?.?.", "?.?."]
    press(page, "Mend")
    tap(*point(page, 1, 2, 2))
    page.get_by_role("button", name="Chip", exact=True).click()
    assert marks(page)[0] == ["?#?.", "???.", "?.?."]
    assert point(page, 2, 2, 2) is None
    page.get_by_label("Slice off layers").fill("1")
    sees(page, "Layer 2 of 3")
    tap(*point(page, 2, 2, 2))
    sees(page, "Solved: Hut")
    assert all(red > 3 * blue for red, _, blue in colours_around(page, *point(page, 1, 2, 2)))
    page.goto(studio.address)
    expect(page.get_by_role("button", name="Hut")).to_contain_text("✓ Solved")


def test_a_level_is_solved_by_keyboard(page, tmp_path):
    def type_(keys):
        for key in keys.split():
            page.keyboard.press(key)

    open_offline(page, tmp_path, HUT)
    type_("k x ArrowRight x x ArrowDown ArrowDown Space ArrowUp PageDown x Control+z")
    assert marks(page)[:2] == [["#???", "????", "?.??"], ["????"] * 3]
    type_("Control+y ArrowRight ArrowRight ArrowUp PageUp c")
    for _ in range(3):  # Across the columns, left leads to the back.
        page.keyboard.down("x")
        type_("ArrowLeft ArrowLeft")
        page.keyboard.up("x")
        type_("ArrowRight ArrowRight ArrowDown")
    sees(page, "Solved: Hut")
    first = point(page, 1, 1, 1)
    page.wait_for_function(
        "(at) => String(document.querySelector('canvas').pointOf([1, 1, 1])) !== String(at)",
        arg=first,
    )


def test_a_slice_opens_from_the_side_that_faces_the_player(page, tmp_path):
    open_offline(page, tmp_path, HUT)
    area = page.locator(".board canvas").bounding_box()
    drag(page, (area["x"] + 5, area["y"] + 5), (area["x"] + 355, area["y"] + 5))
    assert point(page, 1, 2, 2) is None
    sees(page, "Slice back")
    page.get_by_label("Slice off columns").fill("1")
    sees(page, "Column 3 of 4")
    drag(page, point(page, 3, 2, 3), point(page, 1, 2, 3), button="right")
    assert [layer[1] for layer in marks(page)] == ["??#?"] * 3


def test_a_second_finger_zooms_and_marks_nothing(page, tmp_path):
    page.set_viewport_size(PHONE)
    open_offline(page, tmp_path, HUT)
    (x, y), (beside, _) = point(page, 1, 2, 2), point(page, 1, 2, 3)
    session = page.context.new_cdp_session(page)
    for event, xs in ("Start", [0]), ("Start", [0, 40]), ("Move", [-20, 60]), ("End", []):
        fingers = [{"x": x + offset, "y": y, "id": at} for at, offset in enumerate(xs)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{event}", "touchPoints": fingers})
    assert point(page, 1, 2, 3)[0] - point(page, 1, 2, 2)[0] == pytest.approx(2 * (beside - x))
    assert not documents(page, "play")


def test_a_number_dims_once_its_line_is_marked(page, tmp_path):
    def spread():
        page.mouse.move(0, 0)
        levels = list(map(sum, colours_around(page, *point(page, 1, 1, 1))))
        return max(levels) - min(levels)

    open_offline(page, tmp_path, HUT)
    page.mouse.click(*point(page, 1, 1, 1), button="right")
    before = spread()
    drag(page, point(page, 2, 1, 1), point(page, 3, 1, 1), button="right")
    assert 0 < spread() < before / 2


@pytest.mark.parametrize("offline", [False, True])
def test_a_buried_mistake_is_sliced_into_sight(page, studio, tmp_path, offline):
    open_offline(page, tmp_path, HUT) if offline else play(page, studio, HUT)
    page.get_by_label("Slice off rows").fill("1")
    page.mouse.click(*point(page, 2, 2, 3))
    press(page, "Fit")
    assert point(page, 2, 2, 3) is None
    press(page, "Check my marks")
    sees(page, "cannot be right: layer 2, row 2, column 3.")
    assert point(page, 2, 2, 3)
    for label in ("Take back", "Hint", "Why?", "Show the cells", "Mark them"):
        press(page, label)
    pairs = zip(*("".join(map("".join, grid)) for grid in (marks(page), LAYERS)), strict=True)
    assert {mark == right for mark, right in pairs if mark != "?"} == {True}


@pytest.mark.parametrize("puzzle", [COLOURED, BLOTTED, HUT], ids=["colour", "blots", "counts"])
def test_the_offline_page_hints_to_the_end(page, tmp_path, puzzle):
    open_offline(page, tmp_path, puzzle)
    for _ in puzzle.lines:
        if not page.get_by_text("Solved").count():
            for label in ("Hint", "Why?", "Show the cells", "Mark them"):
                page.get_by_role("button", name=label).dispatch_event("click")
    left = [[row.replace("?", "#") for row in layer] for layer in marks(page)]
    assert left == solve(puzzle).solutions[0].rows()


def test_in_colour_each_cube_that_is_left_needs_its_ink(page, tmp_path):
    open_offline(page, tmp_path, COLOURED)
    for layer, row, column in product((1, 2), repeat=3):
        assert not page.get_by_text("Solved").count()
        page.get_by_label("Slice off layers").fill(str(layer - 1))
        symbol = COLOURED.goal.rows()[layer - 1][row - 1][column - 1]
        page.get_by_role("button", name="Chip" if symbol == "." else f"Ink {symbol}").last.click()
        page.mouse.click(*point(page, layer, row, column))
    sees(page, "Solved")


def test_solve_edits_and_saves_3d_clues_that_design_refuses(page, studio):
    page.goto(f"{studio.address}#design")
    give(page, "hut.json", serialize([HUT], "json").data)
    sees(page, "Design cannot draw a 3D puzzle, so it was opened in Solve.")
    field = page.get_by_label("Row 3 of layer 1")
    expect(field).to_have_value("(2)")
    field.fill("1 1")
    sees(page, "such as 3, (3) or [3]")
    field.fill("2")
    press(page, "Row 3 of layer 1 should read (2)")
    sees(page, "✓ Unique")
    [saved] = parse(saved_file(page).path().read_text())
    assert (saved.clues, saved.reveal, saved.goal) == (HUT.clues, HUT.reveal, None)


def test_two_tabs_and_a_backup_hold_a_3d_game(page, studio):
    play(page, studio, BOULDER)
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "Chip 0s")
    expect(page.get_by_role("button", name="Chip 0s")).to_be_disabled()
    other.close()
    page.goto(studio.address)
    kept = documents(page, "clues", "play")
    backup = page.evaluate("import('/storage/backup.js').then((file) => file.backupText())")
    page.evaluate("localStorage.clear()")
    page.goto(f"{studio.address}#solve")
    give(page, "backup.json", backup.encode())
    page.wait_for_function("() => Object.keys(localStorage).join().includes('play/')")
    assert (len(kept), documents(page, "clues", "play")) == (2, kept)


def test_generating_a_block(page, studio):
    page.goto(studio.address)
    page.get_by_label("Inks").select_option("4")
    page.get_by_label("Kind").select_option(label="3D")
    press(page, "New puzzle")
    sees(page, "10 with counts")
    assert stored(page, "play")["puzzle"]["reveal"]
