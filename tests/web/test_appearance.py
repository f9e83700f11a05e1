"""These tests check what can be seen on a phone, in both themes, and on every ink."""

import io
import os

import pytest
from browsing import PHONE, PUZZLES, drag, geometry, give, go_to, press, sees, spot
from PIL import Image
from playwright.sync_api import expect
from serving import running

from satgram import Puzzle, serialize

# This script returns each visible text's colour, and that of the nearest thing behind it.
TEXT_COLOURS = """() => [...document.querySelectorAll("body *")].flatMap((element) => {
  const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  if (!hasText || !element.checkVisibility() || element.closest(":disabled, .unseen")) return [];
  let behind = element;
  const isClear = (one) => getComputedStyle(one).backgroundColor === "rgba(0, 0, 0, 0)";
  while (isClear(behind)) behind = behind.parentElement;
  const levels = (colour) => colour.match(/\\d+/g).slice(0, 3).map(Number);
  const [front, back] = [getComputedStyle(element).color, getComputedStyle(behind).backgroundColor];
  return [[element.textContent.slice(0, 30), levels(front), levels(back)]];
})"""


def luminance(rgb):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def pixels(page, x, y, side):
    clip = {"x": x - side / 2, "y": y - side / 2, "width": side, "height": side}
    image = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
    return [rgb for _, rgb in sorted(image.getcolors(10_000), reverse=True)]


def cell_pixels(page, row, column):
    """Return the colours that a cell shows on the screen, the commonest first."""
    page.mouse.move(0, 0)
    return pixels(page, *spot(page, row, column), geometry(page)[2] - 4)


def play(page, studio, puzzle):
    page.goto(f"{studio.address}#solve")
    page.locator("input[type=file]").first.set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": serialize([puzzle], "json").data}
    )
    press(page, "Play, with hints")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_and_marks_have_contrast(page, studio, scheme):
    def faint_texts():
        return [text for text, *pair in page.evaluate(TEXT_COLOURS) if contrast(*pair) < 4.5]

    page.emulate_media(color_scheme=scheme)
    page.goto(studio.address)
    sees(page, "Find the hidden picture")
    assert faint_texts() == []
    press(page, "mine.json #1")
    drag(page, (2, 1), (2, 5))
    drag(page, (1, 1), button="right")
    press(page, "Pencil")
    drag(page, (3, 1))
    drag(page, (5, 1), button="right")
    paper, ink = (cell_pixels(page, *place)[0] for place in [(4, 4), (2, 2)])
    assert luminance(paper) > 10 * luminance(ink)  # The picture is never shown as a negative.
    for place in (1, 1), (3, 1), (5, 1):
        assert max(contrast(rgb, paper) for rgb in cell_pixels(page, *place)) >= 3
    left, top, cell = geometry(page)
    for row in (1, 2):  # The second clue is ticked off.
        band, *others = pixels(page, left - 16, top + (row - 0.5) * cell, 22)
        assert max(contrast(rgb, band) for rgb in others) >= 4.5
    assert faint_texts() == []
    go_to(page, "Solve")
    give(page, PUZZLES / "typo.non")
    sees(page, "Apply a correction")
    press(page, "Read them")
    assert faint_texts() == []
    go_to(page, "Design")
    press(page, "Add ink")
    assert faint_texts() == []


def test_wrong_and_given_cells_stand_out_on_every_ink(page, studio):
    inks = {"a": "#e8730c", "b": "#b80000", "c": "#000000", "d": "#fffbe0", "e": "#777777"}
    puzzle = Puzzle.from_picture(["abcde", ".....", "abcde"], palette=inks)
    play(page, studio, puzzle.with_given(["?????", "?????", "abcde"]))
    for column, ink in enumerate(inks, 1):
        press(page, f"Ink {ink}")
        drag(page, (2, column))
    own = [cell_pixels(page, 2, column) for column in range(1, 6)]
    press(page, "Check my marks")
    sees(page, "5 marks cannot be right")
    for column, before in enumerate(own, 1):
        for row in (2, 3):
            added = set(cell_pixels(page, row, column)) - set(before)
            assert max(contrast(rgb, before[0]) for rgb in added) >= 3


def test_on_a_phone_all_is_in_view_and_a_board_that_nearly_fits_is_fitted(page, studio):
    page.set_viewport_size(PHONE)
    page.goto(studio.address)
    press(page, "expert.non")
    board = page.locator(".board canvas").bounding_box()
    left, top, cell = geometry(page)
    assert left + 15 * cell <= board["x"] + board["width"] <= PHONE["width"]
    assert top + 15 * cell <= board["y"] + board["height"]
    tools = [tool.bounding_box() for tool in page.locator(".tool").all()]
    assert len({tool["y"] for tool in tools}) == 1
    assert tools[0]["y"] > board["y"] + board["height"]
    assert min(min(tool["width"], tool["height"]) for tool in tools) >= 44
    press(page, "Hint")
    sees(page, "Look at")
    assert geometry(page) == [left, top, cell]
    assert page.evaluate("document.querySelector('main').scrollHeight") <= PHONE["height"]


def test_a_larger_board_shows_that_there_is_more_and_its_long_clues_whole(page, studio):
    page.set_viewport_size(PHONE)
    play(page, studio, Puzzle.from_picture(["#." * 19 + "##", *["#" * 40] * 39]))
    board = page.locator(".board canvas").bounding_box()
    _, top, cell = geometry(page)
    assert cell >= 16
    middle = (top + board["y"] + board["height"]) / 2
    assert (0x17, 0x46, 0xB0) in pixels(page, board["x"] + board["width"] - 11, middle, 4)
    page.touchscreen.tap(board["x"] + 20, top + cell / 2)
    numbers = page.locator(".current-clue").first.locator("b")
    expect(numbers).to_have_count(20)
    expect(numbers.last).to_be_in_viewport()


def test_cells_that_differ_are_marked_even_when_they_are_small(page, studio):
    page.set_viewport_size(PHONE)
    page.goto(f"{studio.address}#design")
    drawing = ["#" + "." * 35, ".#" + "." * 34, *["." * 36] * 34]
    page.locator("input[type=file]").first.set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": "\n".join(drawing).encode()}
    )
    sees(page, "They differ in 4 cells")
    assert geometry(page)[2] <= 8
    shades = list(map(luminance, pixels(page, *spot(page, 1, 2), 6)))
    assert (max(shades) + 0.05) / (min(shades) + 0.05) >= 3


def test_the_page_runs_where_scripts_are_taken_for_text(page, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes as m; m.add_type('text/plain', '.js')"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with running() as studio:
        page.goto(studio.address)
        sees(page, "Find the hidden picture")
