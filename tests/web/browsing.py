"""These helpers use the page as a person does."""

import json
from dataclasses import replace
from itertools import product

from playwright.sync_api import expect
from samples import ROOT

from satgram import parse, read, serialize
from satgram.logic.grid import Grid

PUZZLES = ROOT / "puzzles"
[HEART] = read(PUZZLES / "heart.non")
HOSTILE = "</script><img src=x onerror=alert(1)>"
PHONE = {"width": 390, "height": 720}
PHONE_ON_ITS_SIDE = {"width": 915, "height": 412}
BOARD_GEOMETRY = """async (canvas) => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const [left, top, cell] = canvas.dataset.geometry.split(",").map(Number);
  const { x, y } = canvas.getBoundingClientRect();
  return [x + left, y + top, cell];
}"""
expect.set_options(timeout=30_000)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def geometry(page):
    """Return the left and top of the first cell on the screen, and a cell's side."""
    return page.locator(".board canvas[data-geometry]").evaluate(BOARD_GEOMETRY)


def spots(page, *places):
    """Return the point on the screen at the middle of each (row, column), counting from 1."""
    left, top, cell = geometry(page)
    return [(left + (column - 0.5) * cell, top + (row - 0.5) * cell) for row, column in places]


def spot(page, row, column):
    return spots(page, (row, column))[0]


def drag(page, start, end=None, button="left"):
    first, last = spots(page, start, end or start)
    page.mouse.move(*first)
    page.mouse.down(button=button)
    page.mouse.move(*last, steps=3 if end else 1)
    page.mouse.up(button=button)


def fill_in(page, rows):
    cells = product(range(len(rows)), range(len(rows[0])))
    for place in spots(page, *((y + 1, x + 1) for y, x in cells if rows[y][x] != ".")):
        page.mouse.click(*place)


def documents(page, *types):
    """Return the values that the browser has stored under the given types of key, by key."""
    entries = page.evaluate("Object.entries(localStorage)")
    found = {key.removeprefix("satgram/"): json.loads(text) for key, text in entries}
    assert {entry["version"] for entry in found.values()} <= {1}
    return {key: entry["value"] for key, entry in found.items() if key.split("/")[0] in types}


def stored(page, document_type):
    [value] = documents(page, document_type).values()
    return value


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_in_viewport()


def never_sees(page, text):
    expect(page.get_by_text(text).locator("visible=true")).to_have_count(0)


def give(page, file, contents=None):
    """Open a file through the browser's own file chooser."""
    if contents is not None:
        media_type = "image/png" if file.endswith(".png") else "text/plain"
        file = {"name": file, "mimeType": media_type, "buffer": contents}
    with page.expect_file_chooser() as chooser:
        press(page, "Open a ")
    chooser.value.set_files(file)


def saved_file(page, label="Save"):
    with page.expect_download() as download:
        press(page, label)
    return download.value


def saved_puzzle(page, label="Save"):
    [puzzle] = parse(saved_file(page, label).path().read_text())
    return puzzle


def restore(page, file):
    press(page, "Backup")
    with page.expect_file_chooser() as chooser:
        press(page, "Restore a backup")
    chooser.value.set_files(file)


def go_to(page, screen):
    page.get_by_role("link", name=screen).click()
    page.locator(".shelf" if screen == "Play" else f".{screen.lower()}").wait_for()


def stalled(puzzle):
    """Return a puzzle with the marks of all that line logic decides."""
    grid = Grid(puzzle)
    grid.propagate()
    return replace(puzzle, marks=puzzle.picture(grid.cells()))


def play(page, studio, puzzle, size=None):
    """Open a puzzle on the Play screen, in a window of some size."""
    if size:
        page.set_viewport_size(size)
    page.goto(f"{studio.address}#play")
    give(page, "mine.json", serialize([puzzle], "json").data)
    page.locator(".play .board canvas").wait_for()


def open_in_solve(page, studio, puzzle):
    page.goto(f"{studio.address}#solve")
    give(page, "mine.json", serialize([puzzle], "json").data)
    sees(page, "✓ Unique")
