"""This module times the studio in a real browser, by the wall clock, as a designer feels it."""

import shutil
import signal
import subprocess
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from benchmark.timing import SATGRAM, timed
from satgram import Puzzle, generate, serialize
from satgram.model.counts import COUNTS
from satgram.model.deadline import NEVER
from satgram.model.puzzle import puzzle_of

STROKES = 30
SOLID_SIDE, TURN_SECONDS = 12, 4

# This script times the wait from letting go of the button until the verdict is on the page.
WATCH_VERDICT = """() => {
  window.waits = [];
  let since = 0;
  addEventListener("pointerup", () => (since = performance.now()), true);
  const headline = document.querySelector(".verdict");
  new MutationObserver(() => {
    if (since && headline.textContent !== "Checking…") waits.push(performance.now() - since);
  }).observe(headline, { childList: true });
}"""
WATCH_FRAMES = """() => {
  window.frames_ = [];
  const tick = (now) => frames_.push(now) && requestAnimationFrame(tick);
  requestAnimationFrame(tick);
}"""
# Each frame moves the pointer, and reads a pixel so that the drawing cannot be put off.
TURN = """async ([canvas, seconds]) => {
  const { x, y } = canvas.getBoundingClientRect();
  const start = performance.now();
  let frames = 0;
  while (performance.now() - start < 1000 * seconds) {
    const where = { pointerId: 1, clientX: x + 5 + 4 * frames++, clientY: y + 5 };
    canvas.dispatchEvent(new PointerEvent("pointermove", where));
    await new Promise(requestAnimationFrame);
    canvas.getContext("2d").getImageData(0, 0, 1, 1);
  }
  return (1000 * frames) / (performance.now() - start);
}"""
# Scattered chips expose the most faces.
CHIP = """async (chipped) => {
  const { openDocument } = await import("/storage/documents.js");
  const { withMarks } = await import("/model/game.js");
  const changes = new Map(chipped.map((cell) => [cell, 0]));
  openDocument(location.hash.slice(1)).edit((game) => withMarks(game, "marks", changes));
}"""


def studio(folder: Path, _: list[Puzzle]) -> Iterator[str]:
    from playwright.sync_api import sync_playwright

    command = [*SATGRAM, "studio", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = server.stdout.readline().decode().strip()
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                yield _stroke_to_verdict(*_designing(browser, address, folder, 30))
                yield _frames_while_drawing(_designing(browser, address, folder, 100)[0])
                yield from _frames_while_turning(browser, address, folder)
        finally:
            server.send_signal(signal.SIGTERM)


def _designing(browser, address: str, folder: Path, side: int):
    """Open a generated picture in the studio's editor, and return the page and the file."""
    file = folder / "drawing.json"
    file.write_bytes(serialize(list(generate(side, theme="animals", seed=1)), "json").data)
    page = browser.new_page()
    page.goto(f"{address}#solve")
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text("Edit the picture").click()
    page.get_by_text("Test play").wait_for()
    page.get_by_text("Unique ·").wait_for()
    return page, file


def _somewhere(page, chance: Random) -> tuple[float, float]:
    """Return a random point of the board, clear of the clues."""
    area = page.locator(".board canvas").bounding_box()
    return (
        area["x"] + area["width"] * chance.uniform(0.45, 0.98),
        area["y"] + area["height"] * chance.uniform(0.45, 0.98),
    )


def _stroke_to_verdict(page, file: Path) -> str:
    page.evaluate(WATCH_VERDICT)
    chance, checks = Random(0), []
    for _ in range(STROKES):
        page.mouse.click(*_somewhere(page, chance))
        page.wait_for_timeout(300)
        checks.append(1000 * timed([*SATGRAM, "check", str(file)]).wall)
    ours, theirs = median(page.evaluate("waits")), median(checks)
    return f"stroke to verdict, 30x30: {ours:.0f} ms; check: {theirs:.0f} ms; {ours / theirs:.2f}x"


def _frames_while_drawing(page) -> str:
    chance = Random(0)
    page.mouse.move(*_somewhere(page, chance))
    page.mouse.down()
    page.evaluate(WATCH_FRAMES)
    for _ in range(10):
        page.mouse.move(*_somewhere(page, chance), steps=15)
    moments = page.evaluate("frames_")
    gaps = [later - earlier for earlier, later in pairwise(moments)]
    return f"frames while drawing, 100x100: median {median(gaps):.0f} ms, worst {max(gaps):.0f} ms"


def _frames_while_turning(browser, address: str, folder: Path) -> Iterator[str]:
    [made] = generate(SOLID_SIDE, kind="counts", theme="animals", seed=1)
    puzzle = puzzle_of(made.goal, NEVER, kind=COUNTS)  # This puzzle has a number on every face.
    file = folder / "block.json"
    file.write_bytes(serialize([puzzle], "json").data)
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(f"{address}#solve")
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text("Play, with hints").click()
    canvas = page.locator(".play .board canvas")
    cells = range(puzzle.cell_count)
    for state, chipped in ("whole", []), ("half chipped", Random(0).sample(cells, len(cells) // 2)):
        page.evaluate(CHIP, chipped)
        canvas.hover(position={"x": 5, "y": 5})
        page.mouse.down()
        rate = page.evaluate(TURN, [canvas.element_handle(), TURN_SECONDS])
        page.mouse.up()
        yield f"turning a block of side {SOLID_SIDE}, {state}: {rate:.0f} frames a second"
