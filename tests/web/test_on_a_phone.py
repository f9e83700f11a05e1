"""These tests check that a press does only what was meant, and that each screen fits a phone."""

from dataclasses import replace

import pytest
from browsing import (
    HEART,
    PHONE,
    PHONE_ON_ITS_SIDE,
    PUZZLES,
    documents,
    drag,
    geometry,
    never_sees,
    play,
    press,
    sees,
    spot,
    stalled,
    stored,
)
from playwright.sync_api import expect
from slow import random_puzzle

from satgram import Puzzle, generate, read
from satgram.model.picture import UNDECIDED

LARGE = Puzzle.from_picture(["#." * 4 + "#" * (22 - y % 9) + "." * (y % 9) for y in range(30)])
SOLID = next(generate(5, kind="counts", theme="objects"))
BOTH_WAYS_UP = pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "side"])
KINDS = ["Ordinary", "Colour", "Blots", "Triangles", "Triddlers", "3D"]


def canvas_box(page):
    geometry(page)
    return page.locator(".board canvas").bounding_box()


def test_a_double_click_on_a_tile_marks_no_cell(page, studio):
    page.goto(studio.address)
    tile = page.get_by_title("expert.non").bounding_box()
    point = tile["x"] + 50, tile["y"] + 100
    page.mouse.dblclick(*point, delay=60)
    assert point[0] > geometry(page)[0]
    assert documents(page, "play") == {}
    page.wait_for_timeout(500)
    page.mouse.click(*point)
    assert "#" in "".join(stored(page, "play")["marks"])


def test_a_tap_on_an_arrow_scrolls_and_marks_nothing(page, studio):
    play(page, studio, LARGE, PHONE)
    (left, top, _), box = geometry(page), canvas_box(page)
    arrow = box["x"] + box["width"] - 8, (top + box["y"] + box["height"]) / 2
    for _ in range(3):  # The arrow has gone by the last tap.
        page.touchscreen.tap(*arrow)
    assert geometry(page)[0] < left - 200
    assert set("".join(stored(page, "play")["marks"])) == {"?"}


def test_a_double_tap_chips_one_cube(page, studio):
    play(page, studio, SOLID, PHONE)
    point = page.locator(".board canvas").evaluate("(canvas) => canvas.pointOf([1, 2, 2])")
    for _ in range(2):
        page.touchscreen.tap(*point)
    assert str(stored(page, "play")["marks"]).count(".") == 1


@BOTH_WAYS_UP
def test_each_step_of_an_expert_hint_is_seen_and_the_hint_closes(page, studio, size):
    play(page, studio, stalled(read(PUZZLES / "expert.non")[0]), size)
    press(page, "Hint")
    press(page, "Why?")
    step = page.locator(".hint-buttons button").last
    while True:
        expect(page.locator(".chain li").last).to_be_in_viewport(ratio=0.99)
        if step.inner_text() == "And so?":
            break
        step.click()
    step.click()
    expect(page.locator(".chain + p")).to_be_in_viewport(ratio=0.5)
    words = page.locator(".hint .words")
    words.evaluate("(words) => { words.style.maxHeight = '60px'; words.scrollTop = 0; }")
    expect(words).to_have_attribute("data-more", "below")
    press(page, "Dismiss")
    sees(page, "Stuck?")


@BOTH_WAYS_UP
def test_a_won_picture_is_shown_whole(page, studio, size):
    nearly = LARGE.picture(bytes([UNDECIDED]) + LARGE.goal.cells[1:])
    play(page, studio, replace(LARGE, marks=nearly), size)
    page.touchscreen.tap(*spot(page, 1, 1))
    sees(page, "Solved!")
    (left, top, cell), box = geometry(page), canvas_box(page)
    assert left + 30 * cell <= box["x"] + box["width"] + 1
    assert top + 30 * cell <= box["y"] + box["height"] + 1


def test_a_phone_on_its_side_gives_the_board_its_height(page, studio):
    play(page, studio, read(PUZZLES / "expert.non")[0], PHONE_ON_ITS_SIDE)
    assert canvas_box(page)["height"] > 370
    play(page, studio, SOLID)
    assert page.locator(".board canvas").bounding_box()["height"] > 330


def test_an_upright_tablet_gets_the_layout_for_touch(page, studio):
    play(page, studio, HEART, {"width": 1024, "height": 1366})
    expect(page.get_by_role("button", name="More")).to_be_visible()


def test_inks_have_their_letters_without_zooming_and_all_buttons_show(page, studio):
    page.add_init_script(
        """const { fillText } = CanvasRenderingContext2D.prototype;
        window.texts = new Set();
        CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
          texts.add(text);
          fillText.call(this, text, ...rest);
        };"""
    )
    play(page, studio, next(generate(15, colors=10, difficulty="easy")), PHONE)
    geometry(page)
    assert "1a" in page.evaluate("[...texts]")
    for ink in page.locator(".swatch").all():
        expect(ink).to_be_in_viewport(ratio=1)
    page.goto(f"{studio.address}#design")
    for _ in range(24):
        press(page, "Add ink")
    assert len(set(stored(page, "draft")["palette"].values())) == 26
    page.locator(".inks").evaluate("(inks) => (inks.scrollTop = 0)")
    expect(page.locator(".inks")).to_have_attribute("data-more", "below")


@pytest.mark.parametrize("asking", ["Hint", "Check my marks"])
def test_a_hint_leaves_the_choices_for_pencil_marks_in_view(page, studio, asking):
    play(page, studio, random_puzzle((5, 5), 0.8), PHONE)
    press(page, asking)
    expect(page.get_by_role("button", name="Dismiss")).to_be_visible()
    press(page, "Pencil")
    drag(page, (1, 1))
    press(page, "Hint")
    for label in "Keep", "Rub out", "Dismiss":
        expect(page.get_by_role("button", name=label)).to_be_in_viewport(ratio=1)


@pytest.mark.newcomer
def test_each_kind_starts_easy_and_shows_its_rules_once(page, studio):
    page.set_viewport_size(PHONE)
    lessons = []
    for kind in KINDS * 2:
        page.goto(f"{studio.address}#play")
        page.get_by_role("button", name=kind, exact=True).press("Enter")
        tiles = page.locator("section", has_not_text="Your files").locator(".tile")
        assert tiles.count() >= 4
        assert "easy" in tiles.first.inner_text()
        tiles.first.press("Enter")
        if (dialog := page.get_by_role("dialog")).count():
            expect(dialog.locator("canvas")).to_be_in_viewport(ratio=1)
            lessons.append(dialog.get_attribute("aria-label"))
            press(page, "Got it")
            expect(page.locator("dialog")).to_have_count(0)
    assert lessons == [
        "Nonograms",
        "In colour",
        "Blots",
        "Triangles",
        "Triddlers",
        "Counting cubes",
    ]
    page.reload()
    never_sees(page, "Got it")
    for label in "More", "Rules":
        press(page, label)
    sees(page, "In a circle")


def test_a_triddler_has_an_arrow_into_each_line(page, studio):
    page.add_init_script(
        """const { fill } = CanvasRenderingContext2D.prototype;
        window.arrows = 0;
        CanvasRenderingContext2D.prototype.fill = function () {
          arrows += this.fillStyle === "#2557c9";
          fill.call(this);
        };"""
    )
    triddler = next(generate(3, kind="triddler"))
    play(page, studio, triddler)
    arrows = page.evaluate("arrows")
    assert arrows
    assert arrows % len(triddler.lines) == 0
