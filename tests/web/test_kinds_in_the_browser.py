"""These tests take blots, triangles and triddlers through each screen.

They also compare the page's line logic with the library's.
"""

import json
import random
from dataclasses import replace
from itertools import product

import pytest
from browsing import (
    PHONE,
    documents,
    drag,
    geometry,
    give,
    open_in_solve,
    press,
    saved_puzzle,
    sees,
    stored,
)
from playwright.sync_api import expect
from slow_kinds import MAKERS, matches, random_picture, small_puzzle

from satgram import Puzzle, parse, serialize
from satgram.formats.json.native import to_json
from satgram.model.deadline import NEVER
from satgram.model.geometry import along
from satgram.model.glued import BLACK_WITH_CAPS, GLUED
from satgram.model.hexagon import Hexagon
from satgram.model.kinds import Kind
from satgram.model.palette import palette_from_map
from satgram.model.picture import UNDECIDED, picture_from_rows
from satgram.model.puzzle import puzzle_of
from satgram.web.offline import playable_page

CROSS = picture_from_rows([".#.", "###", ".#."])
TENT = picture_from_rows([".db.", "d##b", "#pq#"], BLACK_WITH_CAPS)
TWO_INKS = palette_from_map({"a": "#0072b2", "b": "#e69f00"})
KITE = picture_from_rows([".aab..", "ab.bb.", ".a.b.."], TWO_INKS)
EXAMPLES = {
    "blots": replace(Puzzle.from_clues([[1], ["?"], [1]], [["?"], [3], [1]]), goal=CROSS),
    "glued": puzzle_of(TENT, NEVER, kind=GLUED),
    "triangles": puzzle_of(TENT, NEVER),
    "triddler": puzzle_of(replace(KITE, shape=Hexagon((2, 1, 2, 2, 1, 2))), NEVER),
}


def middles(page, puzzle, cells):
    left, top, edge = geometry(page)
    for cell in cells:
        xs, ys = zip(*puzzle.geometry.outline(cell), strict=True)
        yield left + edge * sum(xs) / len(xs), top + edge * sum(ys) / len(ys)


def open_offline(page, tmp_path, puzzle):
    (tmp_path / "a.html").write_bytes(playable_page([puzzle]))
    page.goto((tmp_path / "a.html").as_uri())


@pytest.mark.parametrize("kind", EXAMPLES)
def test_each_kind_is_checked_hinted_and_played_to_the_end(page, studio, kind):
    puzzle = EXAMPLES[kind]
    goal = puzzle.goal.cells
    open_in_solve(page, studio, puzzle)
    press(page, "Play, with hints")
    blank = next(cell for cell in puzzle.lines[0].cells if not goal[cell])
    page.mouse.click(*next(middles(page, puzzle, [blank])))
    page.reload()
    press(page, "Check my marks")
    sees(page, f"cannot be right: {puzzle.geometry.cell_name(blank)}.")
    for label in ("Take back", "Hint", "Why?", "Show the cells", "Mark them", "Undo"):
        press(page, label)
    for ink in range(1, len(puzzle.palette)):
        if puzzle.inks > 1:
            press(page, f"Ink {puzzle.palette[ink].symbol}")
        for place in middles(page, puzzle, [at for at, colour in enumerate(goal) if colour == ink]):
            page.mouse.click(*place)
    sees(page, "Solved!")


@pytest.mark.parametrize("kind", EXAMPLES)
def test_the_offline_page_hints_each_kind_to_the_end(page, tmp_path, kind):
    page.set_viewport_size(PHONE)
    open_offline(page, tmp_path, EXAMPLES[kind])
    for _ in EXAMPLES[kind].lines * 2:
        if not page.get_by_text("Solved!").count():
            page.get_by_role("button", name="Hint").dispatch_event("click")
            for label in ("Why?", "Show the cells", "Mark them"):
                page.get_by_role("button", name=label).dispatch_event("click")
    assert [row.replace("?", ".") for row in stored(page, "play")["marks"]] == (
        EXAMPLES[kind].goal.rows()
    )


def test_a_drag_follows_each_direction_of_a_triddler(page, tmp_path):
    puzzle = EXAMPLES["triddler"]
    open_offline(page, tmp_path, puzzle)

    def marked():
        marks = "".join(stored(page, "play")["marks"])
        return {cell for cell, mark in enumerate(marks) if mark == "a"}

    for lines in puzzle.geometry.line_cells:
        first, last = middles(page, puzzle, [lines[1][0], lines[1][-1]])
        page.mouse.move(*first)
        page.mouse.down()
        page.mouse.move(*last, steps=3)
        page.mouse.up()
        assert marked() == set(lines[1])
        page.keyboard.press("Control+z")
    for key in ["ArrowUp"] * 3 + ["ArrowLeft"] * 6 + ["Space"]:
        page.keyboard.press(key)
    assert marked() == {puzzle.lines[0].cells[0]}


def test_generating_a_triddler(page, studio):
    page.goto(studio.address)
    page.get_by_label("Kind").select_option("triddler")
    page.get_by_label("Size").select_option(label="Side 3")
    press(page, "New puzzle")
    sees(page, "3 triddler")
    assert stored(page, "play")["puzzle"]["sides"] == [3] * 6


def test_drawing_triangles(page, studio):
    page.goto(f"{studio.address}#design")
    page.get_by_label("Symmetry").select_option("mirror")
    press(page, "Add triangles")
    drag(page, (1, 7))
    press(page, "Ink #")
    drag(page, (1, 8))
    sees(page, "✓ Unique")
    puzzle = saved_puzzle(page)
    assert (puzzle.kinds, puzzle.clue_text(puzzle.clues[0][0])) == ((Kind.GLUED,), "◢3◣")
    page.locator(".board canvas").press("r")
    sees(page, "glued triangles cannot take blots")
    press(page, "Add ink")
    assert saved_puzzle(page).kinds == (Kind.TRIANGLES,)
    press(page, "Undo")
    page.reload()
    assert saved_puzzle(page) == puzzle


def test_a_blot_stays_with_its_run(page, studio):
    page.goto(f"{studio.address}#design")
    drag(page, (2, 4), (2, 6))
    left, top, edge = geometry(page)
    number = left - 12, top + 1.5 * edge
    page.mouse.click(*number)
    drag(page, (2, 1))
    drag(page, (2, 7))
    page.get_by_label("Width").fill("2")
    page.get_by_label("Width").fill("15")
    page.reload()
    sees(page, "✓ Unique")
    assert saved_puzzle(page).rows[1] == [1, "?"]
    page.touchscreen.tap(*number)
    assert saved_puzzle(page).rows[1] == [1, 4]
    assert stored(page, "draft")["satgram"] == 1


def test_a_backup_holds_each_kind(page, studio):
    for kind in ("triddler", "glued"):
        open_in_solve(page, studio, EXAMPLES[kind])
        press(page, "Play, with hints")
    kept = documents(page, "clues", "play")
    page.goto(studio.address)
    backup = page.evaluate("import('/storage/backup.js').then((file) => file.backupText())")
    page.evaluate("localStorage.clear()")
    page.goto(f"{studio.address}#solve")
    give(page, "backup.json", backup.encode())
    page.wait_for_function("() => Object.keys(localStorage).join().includes('play/')")
    assert len(kept) == 4
    assert documents(page, "clues", "play") == kept


def test_what_a_kind_lacks_is_refused_by_name(page, studio):
    page.goto(f"{studio.address}#design")
    give(page, "mine.json", serialize([EXAMPLES["triddler"]], "json").data)
    sees(page, "Design cannot draw a triddler, so it was opened in Solve.")
    sees(page, "✓ Unique")
    assert not documents(page, "draft")
    page.get_by_label("Slash line 1", exact=True).fill("1a 1a")
    sees(page, "These cannot all be met")
    for operation in ("repair", "suggest"):
        status, answer = studio.ask(operation, puzzle=to_json(EXAMPLES["blots"]))
        assert (status, answer["error"]) == (400, "repair and suggested edits cannot take blots")


def test_caps_and_blots_can_be_typed(page, studio):
    open_in_solve(page, studio, EXAMPLES["glued"])
    page.get_by_label("Row 2").fill("/4")
    sees(page, "Corrections cannot take glued triangles.")
    page.get_by_label("Row 2").fill("/4\\")
    sees(page, "✓ Unique")
    give(page, "cross.json", serialize([Puzzle.from_picture(CROSS)], "json").data)
    expect(page.get_by_label("Row 2")).to_have_value("3")
    page.get_by_label("Row 2").fill("? 1")
    assert saved_puzzle(page).rows[1] == ["?", 1]


def lines_by_brute_force(puzzle, picture, marks):
    """Return each line's cells, its clue, whether the picture meets it, and its forced cells."""
    kind, found = puzzle.clue_kind, []
    for line in puzzle.lines:
        colours = range(len(puzzle.palette))
        choices = [colours if mark == UNDECIDED else [mark] for mark in along(marks, line.cells)]
        ways = [cells for cells in product(*choices) if matches(kind.name, line.clue, cells)]
        options = [set(column) for column in zip(*ways, strict=True)]
        forced = [min(one) if len(one) == 1 else UNDECIDED for one in options]
        runs = kind.clue_of(along(picture, line.cells), line.axis, puzzle.palette)
        is_met = line.clue is None or kind.agrees(line.clue, runs)
        settled = forced if ways and line.clue is not None else None
        found.append([list(line.cells), puzzle.clue_text(line.clue), is_met, settled])
    return found


IN_THE_PAGE = """async (cases) => {
  const { choicesOf, onlyColour, settle } = await import("/model/lines.js");
  const model = await import("/model/puzzle.js");
  return JSON.parse(cases).map(([native, ...grids]) => {
    const [picture, marks] = grids.map((cells) => Uint8Array.from(cells));
    const puzzle = model.fromNative(native);
    const { geometry, kind, clues } = puzzle;
    const typed = clues.map((ofAxis, axis) =>
      ofAxis.map((clue) => model.parseClue(model.clueText(clue, puzzle), axis, puzzle)));
    const lines = clues.flatMap((ofAxis, axis) => ofAxis.map((clue, index) => [
      geometry.lines[axis][index],
      model.clueText(clue, puzzle),
      model.meets(picture, puzzle, [axis, index]),
      (clue && settle(kind, clue, choicesOf(model.lineOf(marks, geometry, [axis, index])))
        ?.left.map(onlyColour)) ?? null,
    ]));
    return [lines, model.isNative(native) && model.toNative({ ...puzzle, clues: typed })];
  });
}"""


@pytest.mark.parametrize("kind", MAKERS)
def test_lines_and_clues_in_the_page_equal_the_library(page, studio, kind):
    chance = random.Random(kind)
    puzzles = [small_puzzle(kind, seed) for seed in range(80)]
    cases = []
    for puzzle in puzzles:
        other = random_picture(puzzle.shape, puzzle.palette, 0.5, chance).cells
        pairs = zip(puzzle.goal.cells, other, strict=True)
        picture = bytes(right if chance.random() < 0.8 else any_ for right, any_ in pairs)
        marks = bytes(chance.choice([UNDECIDED, colour]) for colour in picture)
        cases.append((puzzle, picture, marks))
    page.goto(studio.address)
    sent = [(to_json(puzzle), list(picture), list(marks)) for puzzle, picture, marks in cases]
    found = page.evaluate(IN_THE_PAGE, json.dumps(sent))
    assert [lines for lines, _ in found] == [lines_by_brute_force(*case) for case in cases]
    assert [parse(json.dumps(native))[0].clues for _, native in found] == [p.clues for p in puzzles]
