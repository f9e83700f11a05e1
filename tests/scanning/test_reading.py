"""These tests draw puzzles, spoil the images, and read the puzzles back."""

import io
import json
from dataclasses import replace
from random import Random

import pytest
from lighting import scene
from PIL import Image, ImageDraw, ImageFilter
from samples import CASES, ROOT
from scenes import FONTS, Style, drawn, photographed

from satgram import Doubt, Puzzle, SatgramError, Sheet, generate, read, render_pages, scan, solve

[SMALL] = generate((10, 8), seed=3)
[MEDIUM] = generate((20, 15), seed=4)
DARK = Style(paper="#202430", ink="#eeeeee", rule="#555555")
STYLES = {
    "plain": Style(),
    "boxes": Style(ruling="boxes", rule="#222222"),
    "tracks": Style(ruling="tracks", separator="  "),
    "text": Style(separator=" "),
    "commas": Style(separator=", "),
    "stripes": Style(ruling="stripes", rule="#cccccc"),
    "tiles": Style(tiles=True, rule="#dde2ee"),
    "dark": DARK,
    "tiny digits": Style(cell=70, digit=0.33),
    "small cells": Style(cell=13, digit=0.8, ruling="boxes"),
    "half played": Style(progress=0.5),
    "struck through": Style(cell=40, progress=0.5, tick="strike", ruling="boxes"),
    "finished": Style(progress=1, rule="black"),
    "dark and played": replace(DARK, progress=0.7),
    "narrow margin": Style(margin=0.3, caption=False),
}


def assert_read(image, puzzle, readings=("sure",)):
    found = scan(image)
    assert (found.puzzle.rows, found.puzzle.columns) == (puzzle.rows, puzzle.columns)
    assert found.reading in readings, found.message


def reading_of(image):
    try:
        return scan(image)
    except SatgramError:
        return None


@pytest.mark.slow
@pytest.mark.parametrize("name", STYLES)
def test_screenshots(name):
    assert_read(drawn(MEDIUM, STYLES[name]), MEDIUM)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "font"), list(enumerate(FONTS)))
def test_photographs(seed, font):
    style = Style(font, cell=40, ruling=("boxes", "tracks", "none")[seed % 3])
    assert_read(photographed(drawn(MEDIUM, style), seed), MEDIUM)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(5, 5), (5, 20), (45, 65)])
def test_sizes(size):
    [puzzle] = generate(size, seed=1)
    image = photographed(drawn(puzzle, Style(ruling="boxes", digit=0.72)))
    assert_read(image, puzzle, ("sure", "corrected"))


@pytest.mark.slow
@pytest.mark.parametrize("degrees", [90, 180, 270, 20, -40])
def test_any_way_up(degrees):
    image = drawn(SMALL, STYLES["boxes"])
    assert_read(image.rotate(degrees, Image.Resampling.BICUBIC, expand=True), SMALL)


@pytest.mark.parametrize("ruling", ["none", "boxes"])
def test_empty_lines_at_the_edges_need_no_zero(ruling):
    rows = [f".{row}.." for row in SMALL.goal.rows()]
    puzzle = Puzzle.from_picture(["." * 13, *rows, "." * 13])
    assert_read(drawn(puzzle, Style(ruling=ruling, zeros=False)), puzzle)


def test_wide_blank_margins():
    puzzle = Puzzle.from_picture([f".....{row}....." for row in SMALL.goal.rows()])
    assert_read(drawn(puzzle, Style(ruling="boxes", zeros=False)), puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("pitch", [33, 45, 60])
def test_buttons_below_the_grid_are_no_empty_row(pitch):
    image = drawn(MEDIUM, Style(caption=False))
    pen, top = ImageDraw.Draw(image), image.height - 54
    for left in range(0, image.width, pitch):
        pen.rounded_rectangle(
            (left, top, left + 0.8 * pitch, top + 26), 8, outline="black", width=2
        )
    assert_read(image, MEDIUM)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [4, 7])
def test_a_subtitle_just_above_the_clues_is_not_one_of_them(seed):
    [puzzle] = generate((20, 15), theme="food", seed=seed)
    assert_read(render_pages([Sheet(puzzle)], "png"), puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["heart", "sailboat", "horse", "teapot", "ambiguous"])
@pytest.mark.parametrize("solved", [False, True])
def test_its_own_pictures(name, solved):
    [puzzle] = read(ROOT / "puzzles" / f"{name}.non")
    sheet = Sheet(puzzle, solve(puzzle).solutions[0])
    assert_read(render_pages([sheet], "png", solved=solved), puzzle)


def test_a_cursor_is_no_second_ink():
    puzzle = Puzzle.from_picture(["###..", "#.#..", "####.", ".###.", "....#"])
    image = drawn(puzzle, Style(caption=False))
    pen, right, bottom = ImageDraw.Draw(image, "RGBA"), image.width - 60, image.height - 60
    pen.rectangle((0, bottom - 30, right, bottom), "#ffc00070")
    pen.rectangle((right - 30, 0, right, bottom - 30), "#ffc00070")
    assert_read(image, puzzle)


def test_a_picture_without_grid_lines_says_so():
    image = Image.open(CASES / "no-grid-lines.png").convert("RGB")
    assert scan(image).puzzle.rows == [[2, 1], [4], [1], [3], [2, 2]]  # Its marks show the cells.
    image.paste("white", (90, 90, 490, 490))
    with pytest.raises(SatgramError, match="no grid lines"):
        scan(image)


def test_a_grid_that_fades_out_is_doubtful():
    found = scan(CASES / "glare.jpg")
    assert found.reading == "doubtful"
    assert "not seen to end at the right," in found.message


# In each image, what can be seen is solvable. The last six even end on a line.
@pytest.mark.slow
@pytest.mark.parametrize("seed", [1056, 1013, 1028, 1011, 1138, 1166, 1193, 18, 2040])
def test_a_hidden_empty_line_is_doubtful(seed):
    found = scan(scene(seed).spoilt)
    assert found.reading == "doubtful"
    assert "not seen to end" in found.message


@pytest.mark.slow
def test_a_misprint_is_doubtful_and_its_line_is_suspected():
    rows = [list(clue) for clue in MEDIUM.rows]
    rows[4][0] += 1
    misprinted = replace(Puzzle.from_clues(rows, MEDIUM.columns), goal=MEDIUM.goal)
    found = scan(drawn(misprinted, Style()))
    assert (found.reading, found.puzzle.rows) == ("doubtful", misprinted.rows)
    assert Doubt("row", 5, tuple(rows[4]), tuple(rows[4])) in found.doubts
    assert "add up" in found.message


@pytest.mark.slow
def test_a_correction_is_listed_and_is_not_sure():
    index, [length] = next((i, clue) for i, clue in enumerate(SMALL.rows) if len(clue) == 1)
    rows = [[length + 1] if at == index else clue for at, clue in enumerate(SMALL.rows)]
    misprinted = replace(Puzzle.from_clues(rows, SMALL.columns), goal=SMALL.goal)
    right, wrong = (drawn(puzzle, Style()) for puzzle in (SMALL, misprinted))
    # Somewhere between the two images the wrong digit wins, but not by much.
    scans = [scan(Image.blend(right, wrong, share / 100)) for share in range(45, 75, 5)]
    found = next(found for found in scans if found.reading == "corrected")
    assert found.puzzle.rows == SMALL.rows
    [doubt] = found.doubts
    assert (doubt.axis, doubt.index, doubt.clue) == ("row", index + 1, (length,))
    assert doubt.read != doubt.clue


def test_numbered_lines_are_a_correction():
    depth = max(map(len, SMALL.rows))
    image = drawn(SMALL, Style(caption=False))
    top = image.height - 30 * (2 + SMALL.height)
    for row in range(SMALL.height):
        ImageDraw.Draw(image).text(
            (45, top + 30 * row + 15), str(row + 1), "black", anchor="mm", font_size=19
        )
    found = scan(image)
    assert (found.reading, found.puzzle.rows) == ("corrected", SMALL.rows)
    assert all(len(doubt.read) == depth + 1 for doubt in found.doubts)


@pytest.mark.slow
@pytest.mark.parametrize("side", range(4))
def test_a_cropped_puzzle_says_so(side):
    image = drawn(MEDIUM, Style(ruling="boxes", margin=0.5, caption=False))
    box = [0, 0, *image.size]
    box[side] += 60 if side < 2 else -60
    found = scan(image.crop(box))
    assert found.reading == "doubtful"
    assert "cropped" in found.message


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_no_wrong_reading_is_sure(seed):
    random = Random(seed)
    [puzzle] = generate(random.choice([5, 6, 8]), seed=seed)
    style = Style(ruling=random.choice(["none", "tracks", "boxes"]), margin=0.3, caption=False)
    image = drawn(puzzle, style)
    left, top, right, bottom = (random.randrange(50) for _ in range(4))
    for spoilt in (
        image.crop((left, top, image.width, image.height)),
        image.crop((0, 0, image.width - right, image.height - bottom)),
        image.filter(ImageFilter.GaussianBlur(random.uniform(2, 3.5))),
        image.reduce(random.choice([3, 4])),
    ):
        found = reading_of(spoilt)
        if found and found.reading == "sure":
            assert (found.puzzle.rows, found.puzzle.columns) == (puzzle.rows, puzzle.columns)


@pytest.mark.slow
def test_a_blurred_image_says_so():
    image = drawn(MEDIUM, Style(rule="black")).filter(ImageFilter.GaussianBlur(3.6))
    try:
        message = scan(image).message
    except SatgramError as error:
        message = str(error)
    assert "in focus" in message


@pytest.mark.slow
def test_squared_paper_is_no_puzzle():
    image = Image.new("RGB", (400, 400), "white")
    pen = ImageDraw.Draw(image)
    for at in range(10, 400, 20):
        pen.line((at, 0, at, 400), "grey")
        pen.line((0, at, 400, at), "grey")
    with pytest.raises(SatgramError, match="a grid was found, but no clues"):
        scan(image)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(300, 200), (32, 9000), (33, 33)])
def test_pictures_with_no_puzzle(size):
    noise = Image.frombytes("L", size, Random(0).randbytes(size[0] * size[1]))
    for image in (noise, Image.new("RGB", size, "white")):
        with pytest.raises(SatgramError, match="no puzzle was found"):
            scan(image)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "mode"),
    [("PNG", "P"), ("PNG", "LA"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("GIF", "L")],
)
def test_image_formats_and_modes(format, mode):
    file = io.BytesIO()
    drawn(SMALL, Style()).convert(mode).save(file, format)
    assert_read(file.getvalue(), SMALL)


@pytest.mark.slow
def test_real_images(shared):
    truths = list(map(json.loads, (shared / "scans" / "truth.jsonl").read_text().splitlines()))
    sure = 0
    for truth in truths:
        found = scan(shared / "scans" / truth["file"])
        assert found.puzzle == Puzzle.from_clues(truth["rows"], truth["columns"]), truth["file"]
        sure += found.reading == "sure"
    assert sure >= len(truths) - 2
