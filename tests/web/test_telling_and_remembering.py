"""These tests check that the studio says what is so, and forgets nothing that was chosen."""

import io
import json
from dataclasses import replace

import pytest
from browsing import (
    HEART,
    PHONE,
    PUZZLES,
    documents,
    drag,
    fill_in,
    geometry,
    give,
    never_sees,
    open_in_solve,
    play,
    press,
    restore,
    saved_file,
    sees,
    stalled,
    stored,
)
from PIL import Image
from playwright.sync_api import expect
from samples import ENDLESS, IMPOSSIBLE, ROOT

from satgram import Puzzle, check, generate, playable_page, read, serialize
from satgram.create.random.puzzles import Recipe
from satgram.formats.json.native import to_json
from satgram.web.offers import nearest_puzzle, offers

RELEASED = ROOT / "tests" / "data" / "released"
WALK_OFFLINE = """async (native) => {
  const { offlineHint } = await import("/play/offline-hints.js");
  const { cellAt, cellsOf, fromNative } = await import("/model/puzzle.js");
  const puzzle = fromNative(native);
  const marks = new Uint8Array(puzzle.geometry.cellCount).fill(255);
  const reasons = [];
  for (let hint; (hint = offlineHint(native, marks)).verdict === "hint"; reasons.push(hint.reason))
    for (const place of hint.cells)
      marks[cellAt(puzzle, place)] = cellsOf([place.at(-1)], puzzle.palette)[0];
  return [reasons, [...marks]];
}"""


def options(page, label):
    return page.get_by_label(label, exact=True).locator("option").all_inner_texts()


def choose(page, **labels):
    for name, label in labels.items():
        page.get_by_label(name, exact=True).select_option(label)


def test_offline_hints_need_a_trial_only_where_line_logic_stalls(page, studio):
    page.goto(studio.address)
    told = []
    coloured = generate(12, colors=4, difficulty="hard", count=6)
    for puzzle in [*coloured, *read(PUZZLES / "expert.non")]:
        checked = check(puzzle)
        native = to_json(replace(puzzle, goal=checked.solutions[0]))
        reasons, marks = page.evaluate(WALK_OFFLINE, native)
        assert bytes(marks) == checked.solutions[0].cells
        assert any("the cell at row" in r.lower() for r in reasons) != checked.line_solvable
        told += reasons
    assert any("crossing lines rule out" in reason for reason in told)
    assert any("could not be met" in reason for reason in told)


def test_the_form_offers_only_what_can_be_made(page, studio):
    page.goto(studio.address)
    choose(page, Size="10")
    assert "People" not in options(page, "Theme")
    choose(page, Kind="Triangles", Size="5")
    assert "Expert" not in options(page, "Difficulty")
    choose(page, Kind="Triddler", Size="Side 5")
    assert options(page, "Theme") == ["Abstract"]
    choose(page, Kind="3D", Size="5")
    press(page, "New puzzle")
    page.locator(".cubes").wait_for()
    puzzle = stored(page, "play")["puzzle"]
    assert puzzle["title"]
    assert puzzle["reveal"]["palette"]


def test_every_offer_is_a_sound_recipe_and_a_rare_one_gets_the_nearest():
    for offer in offers():
        for theme, difficulties in offer["themes"].items():
            wishes = {"theme": theme or None, "kind": offer["kind"] or None}
            Recipe((offer["size"],), difficulties[-1], colors=offer["colors"], **wishes).validated()
    rare = Recipe((5,), "hard", theme="valentine", kind="counts").validated()
    puzzle, lacks = nearest_puzzle(rare, 0, 60)
    assert (check(puzzle).verdict, lacks) == ("unique", ["difficulty"])


def test_solve_sends_an_ordinary_picture_to_design(page, studio):
    file = io.BytesIO()
    Image.radial_gradient("L").save(file, "PNG")
    page.goto(f"{studio.address}#solve")
    give(page, "ball.png", file.getvalue())
    sees(page, "open it in Design")
    page.errors.clear()


def test_a_hint_in_3d_names_cubes(page, studio):
    play(page, studio, next(generate(5, kind="counts", theme="food")))
    for label in "Hint", "Why?":
        press(page, label)
    sees(page, "the cubes in")


def test_a_cap_in_a_clue_has_the_colours_of_its_button_in_the_dark(page, studio):
    page.emulate_media(color_scheme="dark")
    page.add_init_script(
        """const { fill } = CanvasRenderingContext2D.prototype;
        window.halves = [];
        CanvasRenderingContext2D.prototype.fill = function () {
          halves.push(this.fillStyle);
          fill.call(this);
        };"""
    )
    native = {"satgram": 2, "kind": "glued", "palette": {"#": "#000000", "d": "#ffffff/#000000"}}
    native |= {"rows": [[[2, "#", "d", ""]]], "columns": [[[1, "", "d", ""]], [[1, "#", "", ""]]]}
    page.goto(studio.address)
    give(page, "cap.json", json.dumps(native).encode())
    geometry(page)
    paper, ink = page.evaluate("halves.slice(-2)")
    assert paper > "#c" > "#3" > ink


def test_solve_says_that_a_mark_is_a_slip(page, studio):
    marks = HEART.with_given(["#????", *["?????"] * 4]).given
    open_in_solve(page, studio, replace(HEART, marks=marks, reading="sure"))
    sees(page, "1 mark cannot be right")
    never_sees(page, "✓ Read")


def test_a_full_but_wrong_grid_is_told_so(page, studio):
    play(page, studio, Puzzle.from_picture(["##", "#."]))
    fill_in(page, ["##", ".#"])
    sees(page, "Not solved yet: see the clue of column 1 and 1 other line.")
    press(page, "Show me")
    sees(page, "1 mark cannot be right")


def test_a_restored_game_takes_the_shelf_if_it_is_the_later_one(page, studio, tmp_path):
    def backup(name):
        press(page, "Backup")
        saved_file(page, "Save a backup").save_as(tmp_path / name)
        page.get_by_role("dialog").get_by_role("button", name="Close").click()

    page.goto(studio.address)
    press(page, "mine.json #1")
    drag(page, (2, 1))
    backup("early.json")
    drag(page, (2, 2), (2, 5))
    backup("late.json")
    [key] = documents(page, "play")
    page.goto(studio.address)
    for order, label in (
        (["early", "late"], "before restoring"),
        (["late", "early"], "from a backup"),
    ):
        page.evaluate("localStorage.clear()")
        for name in order * 2:
            restore(page, tmp_path / f"{name}.json")
            sees(page, "Restored")
            press(page, "OK")
        games = documents(page, "play")
        assert (len(games), games[key]["marks"][1]) == (2, "#####")
        expect(page.get_by_text(f"older, {label}")).to_be_visible()


def test_a_page_with_no_solution_is_refused_and_blames_no_player(page, cli, saved, tmp_path):
    result = cli("render", saved(HEART, IMPOSSIBLE), "-o", "page.html")
    assert (result.exit_code, (tmp_path / "page.html").exists()) == (1, False)
    (tmp_path / "page.html").write_bytes(playable_page([Puzzle.from_clues([[2], []], [[2], []])]))
    page.goto((tmp_path / "page.html").as_uri())
    press(page, "Hint")
    sees(page, "no solution, whatever you mark")


def test_design_keeps_its_symmetry_and_refuses_a_wide_grid_aloud(page, studio):
    page.goto(f"{studio.address}#design")
    choose(page, Symmetry="Mirror")
    drag(page, (1, 1))
    page.reload()
    press(page, "Test play")
    assert "symmetry" not in stored(page, "play")["puzzle"]
    page.go_back()
    expect(page.get_by_label("Symmetry")).to_have_value("mirror")
    width = page.get_by_label("Width")
    width.select_text()
    width.press_sequentially("300")
    sees(page, "so the width stays 15")
    assert stored(page, "draft")["goal"][0] == "#" + "." * 13 + "#"


def test_the_timer_survives_a_new_start_and_two_tabs(page, studio):
    page.goto(studio.address)
    press(page, "mine.json #1")
    drag(page, (2, 1))
    other = page.context.new_page()
    other.goto(page.url)
    page.bring_to_front()
    assert not other.evaluate("document.hidden")
    started, before = page.evaluate("Date.now()"), sum(documents(page, "timer").values())
    page.wait_for_timeout(3100)
    assert 1 < stored(page, "timer") - before <= (page.evaluate("Date.now()") - started) / 900 + 1
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Start again")
    expect(page.locator(".timer")).to_have_text("0:00")
    press(page, "Undo")
    assert page.locator(".timer").inner_text() >= "0:02"


def test_the_shelf_keeps_its_place(page, studio):
    page.set_viewport_size(PHONE)
    page.goto(studio.address)
    last = page.locator(".tile").last
    last.click()
    page.go_back()
    expect(last).to_be_in_viewport()


def test_a_hint_stays_while_its_cells_are_marked_by_hand(page, studio):
    play(page, studio, HEART)
    for label in "Hint", "Why?":
        press(page, label)
    drag(page, (2, 1))
    sees(page, "the block takes all 5 cells")
    drag(page, (2, 2), (2, 5))
    sees(page, "Stuck?")


def test_play_takes_a_dropped_file(page, studio):
    page.goto(studio.address)
    page.locator(".shelf").wait_for()
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, serialize([stalled(HEART)], "json").data.decode())
    sees(page, "Solved")
    page.evaluate(drop, serialize([HEART, ENDLESS], "json").data.decode())
    expect(page.get_by_title("dropped.json #2")).to_be_visible()


def test_corrections_can_be_sought_again_after_cancel(page, studio):
    page.route("**/api/diagnose", lambda route: None)
    page.goto(f"{studio.address}#solve")
    give(page, PUZZLES / "typo.non")
    sees(page, "Looking for corrections")
    press(page, "Cancel")
    page.unroute("**/api/diagnose")
    press(page, "Look for corrections")
    sees(page, "Row 4 should read 2 3")


@pytest.mark.parametrize("source", ["storage", "backup"])
def test_released_games_of_every_kind_open_whole(page, studio, source):
    storage = json.loads((RELEASED / "browser-storage-every-kind.json").read_text("utf-8"))
    page.goto(studio.address)
    if source == "backup":
        restore(page, RELEASED / "backup-every-kind.json")
        sees(page, "Restored 9 documents")
    else:
        page.evaluate("(entries) => Object.assign(localStorage, entries)", storage)
        page.reload()
    expect(page.locator("section", has_text="Carry on").locator(".tile")).to_have_count(6)
    then = {key[8:]: json.loads(text)["value"] for key, text in storage.items()}
    screens = {"play": "play", "draft": "design", "clues": "solve"}
    kept = {key: value for key, value in then.items() if key.split("/")[0] in screens}
    for key in kept:
        document_type, name = key.split("/")
        page.goto(f"{studio.address}#{screens[document_type]}/{name}")
        expect(page.locator(f".{screens[document_type]} .board canvas")).to_be_visible()
    assert documents(page, *screens) == kept
    assert all(documents(page, "timer")[key] >= then[key] for key in then if "timer" in key)
