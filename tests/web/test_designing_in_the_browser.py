"""These tests use the Design screen as a person does."""

import pytest
from browsing import (
    HEART,
    PUZZLES,
    documents,
    drag,
    fill_in,
    geometry,
    give,
    never_sees,
    press,
    saved_file,
    sees,
    stored,
)
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from serving import running

from satgram import read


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
    download = saved_file(page)
    [saved] = read(download.path())
    assert (download.suggested_filename, saved.goal.rows()) == ("Mine.non", goal)
    press(page, "Add ink")
    press(page, "Fill")
    drag(page, (3, 8))
    assert stored(page, "draft")["goal"][2] == "a" * 15
    press(page, "Test play")
    sees(page, "Check my marks")


@pytest.fixture
def egg(tmp_path):
    image = Image.new("RGB", (300, 300), "white")
    ImageDraw.Draw(image).ellipse((30, 80, 270, 200), "navy")
    image.save(tmp_path / "egg.png")
    return tmp_path / "egg.png"


def test_a_picture_is_a_new_draft_and_work_by_hand_is_never_traced_over(page, studio, egg):
    page.goto(f"{studio.address}#design")
    drag(page, (1, 1))
    give(page, egg)
    expect(page.get_by_label("Title")).to_have_value("egg")
    page.get_by_label("Author").fill("Me")
    page.get_by_role("slider", name="Width").fill("40")
    expect(page.get_by_label("Height")).to_have_value("20")
    sees(page, "Unique")
    press(page, "Lock")
    drag(page, (1, 1))
    page.get_by_role("slider", name="Width").fill("20")
    sees(page, "This is a new draft")
    drafts = [draft for _, draft in sorted(documents(page, "draft").items())]
    found = [(len(one["columns"]), one["author"], one["lock"][0][0]) for one in drafts]
    assert found == [(15, "", "."), (40, "Me", "#"), (20, "Me", ".")]


def test_a_pasted_image(page, studio, egg):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{studio.address}#design")
    page.evaluate(
        """(bytes) => {
          const image = new Blob([Uint8Array.from(bytes)], { type: "image/png" });
          return navigator.clipboard.write([new ClipboardItem({ "image/png": image })]);
        }""",
        list(egg.read_bytes()),
    )
    page.keyboard.press("Control+v")
    sees(page, "Unique")
    assert "#" * 20 in "".join(stored(page, "draft")["goal"])


def test_a_saved_puzzle_opens_as_it_is_and_again(page, studio):
    page.goto(f"{studio.address}#design")
    for count in (1, 2):
        give(page, PUZZLES / "heart.non")
        expect(page.get_by_label("Drafts")).to_contain_text(f"{count}. Heart, 5\xd75")
    assert [one["goal"] for one in documents(page, "draft").values()] == [HEART.goal.rows()] * 2


def test_typing_is_not_undone_by_a_stroke_and_moves_no_button(page, studio):
    page.goto(f"{studio.address}#design")
    page.get_by_label("Title").press_sequentially("Dots")
    drag(page, (1, 1))
    page.get_by_label("Width").fill("12")
    drag(page, (2, 2))
    draft = stored(page, "draft")
    assert (draft["title"], draft["goal"][:2]) == ("Dots", ["#...........", ".#.........."])
    save = page.get_by_role("button", name="Save")
    before = save.bounding_box(), geometry(page)
    press(page, "Suggest edits")
    sees(page, "solves it")
    page.get_by_label("Title").fill("Two dots")
    assert saved_file(page).suggested_filename == "Two dots.json"
    press(page, "solves it")
    expect(page.locator(".board canvas")).to_be_focused()
    fill_in(page, ["#.#.#.#.#.#."])
    assert (save.bounding_box(), geometry(page)) == before


def test_what_is_cropped_comes_back(page, studio):
    page.goto(f"{studio.address}#design")
    drag(page, (15, 13), (15, 15))
    page.get_by_label("Width").fill("3")
    page.get_by_label("Height").fill("3")
    page.reload()
    drag(page, (1, 1))
    page.get_by_label("Width").fill("15")
    page.get_by_label("Height").fill("15")
    goal = stored(page, "draft")["goal"]
    assert (goal[0][0], goal[14][11:]) == ("#", ".###")


def test_an_edit_is_suggested_beside_locked_cells(page, studio):
    page.goto(f"{studio.address}#design")
    drag(page, (5, 5))
    drag(page, (6, 6))
    press(page, "Lock")
    drag(page, (5, 5), (5, 6))
    drag(page, (6, 5), (6, 6))
    press(page, "Suggest edits")
    press(page, "solves it")
    sees(page, "Unique")


def test_inks_that_look_alike_are_not_called_unique(page, studio):
    page.goto(f"{studio.address}#design")
    drag(page, (1, 1))
    press(page, "Add ink")
    drag(page, (2, 2))
    sees(page, "Unique")
    page.get_by_label("Colour of this ink").fill("#000000")
    sees(page, "Inks # and a look the same")
    never_sees(page, "Unique ·")


def test_letters_that_the_font_lacks_get_a_warning(page, studio):
    page.goto(f"{studio.address}#design")
    drag(page, (1, 1))
    page.get_by_label("Title").fill("猫")
    page.get_by_label("Format").select_option("png")
    saved_file(page)
    sees(page, "the font lacks 猫")


# Each request for a verdict waits in `held`, even once it is cancelled, until the test answers it.
HOLD_REQUESTS = """() => {
  window.held = [];
  window.fetch = () => new Promise((resolve) => held.push(resolve));
}"""
# The page handles an answer in microtasks, all of which run before the next task.
VERDICT_AFTER_ANSWERING = """async ([number, difficulty]) => {
  held[number]({ json: async () => ({ verdict: "unique", difficulty, effort: 1 }) });
  await new Promise((resolve) => setTimeout(resolve));
  return document.querySelector(".verdict").textContent;
}"""


def test_an_answer_for_an_older_drawing_is_never_shown(page, studio):
    page.goto(f"{studio.address}#design")
    sees(page, "Draw something")
    page.evaluate(HOLD_REQUESTS)
    fill_in(page, ["###"])
    page.wait_for_function("() => held.length === 3")
    assert page.evaluate(VERDICT_AFTER_ANSWERING, [0, "easy"]) == "Checking…"
    assert page.evaluate(VERDICT_AFTER_ANSWERING, [2, "hard"]) == "✓ Unique · hard"
    assert page.evaluate(VERDICT_AFTER_ANSWERING, [1, "medium"]) == "✓ Unique · hard"


def test_work_outlasts_the_server_and_the_notice_goes_when_it_is_back(page):
    with running() as first:
        page.goto(f"{first.address}#design")
        drag(page, (1, 1))
        sees(page, "Unique")
    drag(page, (1, 2))
    sees(page, f"satgram studio --port {first.port}")
    with running(port=first.port):
        sees(page, "Unique")
        never_sees(page, "not answering")
    page.errors.clear()
    assert stored(page, "draft")["goal"][0].startswith("##.")
