"""These tests check that a player's marks are read from an image, and that hints use them."""

import json
from pathlib import Path

import numpy as np
import pytest
import shade
from pencil import corner_of, marks_of, pencilled, scene
from PIL import Image, ImageDraw
from samples import ROOT
from scenes import Style, drawn, photographed

from satgram import generate, scan

[PUZZLE] = generate((10, 8), seed=3)
STYLE = Style(cell=36)
HALF, EMPTY = marks_of(PUZZLE, 0.5), marks_of(PUZZLE, 0)


def painted(style, colour_at):
    """Draw the puzzle with whole cells painted in the colours from `colour_at`, as apps do."""
    image = drawn(PUZZLE, style)
    for y, x in np.ndindex(PUZZLE.height, PUZZLE.width):
        corner = corner_of(PUZZLE, style) + np.multiply((x, y), style.cell)
        if colour := colour_at(x, y):
            ImageDraw.Draw(image).rectangle([*(corner + 1), *(corner + style.cell - 2)], colour)
    return image


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "progress"), [(2, 0.5), (5, 0.5), (2, 1), (2, 0)])
def test_pencil_marks_in_a_photograph(seed, progress):
    puzzle, marks, image = scene(seed, progress)
    found = scan(image)
    assert (found.marks.rows(), found.puzzle.given) == (marks, None)
    assert found.puzzle.clues == puzzle.clues


@pytest.mark.slow
@pytest.mark.parametrize(
    "style",
    [
        Style(progress=1, tick="none"),
        Style(progress=1, tick="none", tiles=True, rule="#ccd2e0"),
        Style(progress=1, tick="none", paper="#202430", ink="#eeeeee", rule="#666666"),
    ],
)
def test_a_solved_screenshot(style):
    assert scan(drawn(PUZZLE, style)).marks == PUZZLE.goal


@pytest.mark.parametrize("blank", ["white", "yellow"])
def test_an_app_that_paints_blank_cells(blank):
    colours = {"#": "navy", ".": blank, "?": "#b0b0b0"}
    assert scan(painted(STYLE, lambda x, y: colours[HALF[y][x]])).marks.rows() == HALF


@pytest.mark.slow
@pytest.mark.parametrize(("side", "shade"), [(1, "#dddddd"), (1, "#aaaaaa"), (5, "#d0d8f0")])
def test_a_checkered_background_is_no_mark(side, shade):
    image = painted(STYLE, lambda x, y: (x // side + y // side) % 2 and shade)
    assert scan(image).marks.rows() == EMPTY


def test_a_speck_on_an_empty_grid_is_no_mark():
    image = drawn(PUZZLE, STYLE)
    ImageDraw.Draw(image).circle(np.add(corner_of(PUZZLE, STYLE), 2.5 * STYLE.cell), 3, "black")
    assert scan(image).marks.rows() == EMPTY


def test_glare_is_no_mark():
    pixels = np.asarray(photographed(drawn(PUZZLE, STYLE)), float)
    y, x = np.indices(pixels.shape[:2]) - 0.55 * np.reshape(pixels.shape[:2], (2, 1, 1))
    glare = 130 * np.exp(-(x**2 + y**2) / (2 * STYLE.cell) ** 2)
    image = Image.fromarray((pixels + glare[..., None]).clip(0, 255).astype(np.uint8))
    assert scan(image).marks.rows() == EMPTY


def test_a_sharp_shadow_fills_no_cell():
    pixels = np.asarray(pencilled(PUZZLE, STYLE, HALF), float)
    y, x = np.indices(pixels.shape[:2])
    pixels[x + y / 2 > 0.9 * pixels.shape[1]] *= 0.55
    read = "".join(scan(Image.fromarray(pixels.astype(np.uint8))).marks.rows())
    filled = [true for true, mark in zip("".join(HALF), read, strict=True) if mark == "#"]
    assert set(filled) == {"#"}


def test_the_shadow_of_a_finger_makes_no_marks():
    found = scan(ROOT / "tests" / "data" / "scans" / "shadow.png")
    assert (found.reading, found.marks.rows()) == ("sure", ["?" * 10] * 10)


# The last four shadows lie along the lines or the diagonal, or are as thin as a stroke.
@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(5), 58, 166, 210, 368])
def test_a_sharp_shadow_on_an_empty_grid_makes_no_marks(seed):
    _, empty, image = shade.scene(seed)
    assert scan(image).marks.rows() == empty


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 3, 20])
def test_pencil_is_read_under_a_shadow(seed):
    _, marks, image = shade.scene(seed, progress=0.5)
    pairs = list(zip("".join(marks), "".join(scan(image).marks.rows()), strict=True))
    assert {read for true, read in pairs if true == "?"} == {"?"}
    assert sum(true == read for true, read in pairs) > 0.9 * len(pairs)


def test_noise_in_black_cells_is_no_shadow():
    image = photographed(drawn(PUZZLE, Style(progress=1, tick="none")))
    assert scan(image).marks == PUZZLE.goal


@pytest.mark.slow
def test_a_hint_goes_on_from_the_marks_and_prints_them_for_given(cli):
    pencilled(PUZZLE, STYLE, HALF).save("half.png")
    assert cli("scan", "half.png", "-o", "half.json").exit_code == 0
    assert json.loads(Path("half.json").read_text())["marks"] == HALF
    printed = cli("hint", "half.png").stdout
    assert printed == cli("hint", "half.json").stdout
    marks, hint = printed.split("\n\n", 1)
    Path("marks.txt").write_text("\n".join(marks.splitlines()[1:-1]))
    assert Path("marks.txt").read_text().split() == HALF
    assert cli("hint", "half.json", "--given", "marks.txt").stdout == hint


@pytest.mark.slow
def test_a_wrong_mark_is_named_and_changes_no_verdict(cli):
    first = "#" if PUZZLE.goal.rows()[0][0] == "." else "."
    pencilled(PUZZLE, STYLE, [first + HALF[0][1:], *HALF[1:]]).save("slip.png")
    cli("scan", "slip.png", "-o", "slip.json")
    Path("marks.txt").write_text("\n".join(HALF))
    for file in ("slip.png", "slip.json"):
        [record] = cli("hint", file, "--json").records
        assert (record["verdict"], record["cells"]) == ("mistake", [[1, 1, first]])
        assert record["marks"][1:] == HALF[1:]
        assert "either a slip of yours or a misreading" in record["reason"]
        assert cli("check", file, "--json").records[0]["verdict"] == "unique"
        assert cli("hint", file, "--given", "marks.txt").exit_code == 0


def test_without_marks_a_hint_says_that_it_starts_from_an_empty_grid(cli):
    drawn(PUZZLE, STYLE).save("empty.png")
    assert "starts from an empty grid" in cli("hint", "empty.png").stdout
    [record] = cli("scan", "empty.png").records
    for unusable in (HALF[1:], 7, ["!"]):
        result = cli("hint", "-", input=json.dumps(record | {"marks": unusable}))
        assert (result.exit_code, '"marks" is left out' in result.stderr) == (0, True)


def test_a_format_without_marks_says_that_it_drops_them(cli):
    pencilled(PUZZLE, STYLE, HALF).save("half.png")
    drawn(PUZZLE, STYLE).save("empty.png")
    assert "marks" in cli("scan", "half.png", "-o", "half.non").stderr
    assert "marks" not in cli("scan", "empty.png", "-o", "empty.non").stderr


@pytest.mark.slow
def test_the_overlay_shows_the_marks():
    def blue(marks):
        pixels = np.asarray(scan(pencilled(PUZZLE, STYLE, marks)).overlay())
        return (pixels == (0x00, 0x40, 0xD0)).all(axis=2).sum()

    assert blue(HALF) > blue(EMPTY) + 50 * PUZZLE.cell_count / 2
