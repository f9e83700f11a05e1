"""A reading is not sure if the image may not show the whole puzzle, or shows more than it."""

from dataclasses import replace

import pytest
from false_ends import scene
from PIL import Image, ImageDraw
from samples import ROOT
from scenes import Style, drawn

from satgram import Puzzle, check, generate, scan
from satgram.scanning.trust.judging import judged_as_untested

[PUZZLE] = generate(10, seed=3)
STYLE = Style(caption=False)
MARGIN = 2 * STYLE.cell


def test_an_image_that_ends_on_a_heavy_line_can_lack_only_empty_lines():
    found = scan(ROOT / "tests" / "data" / "scans" / "crop.png")
    assert (found.reading, found.needs_confirming) == ("doubtful", False)
    assert "only empty lines can be missing" in found.message
    assert "the image ends at the bottom, where the grid might go on" in found.message


def test_an_image_that_ends_on_two_sides_may_lack_clues():
    image = drawn(PUZZLE, STYLE)
    found = scan(image.crop((0, 0, image.width - MARGIN + 1, image.height - MARGIN + 1)))
    assert found.puzzle.clues == PUZZLE.clues
    assert (found.reading, found.needs_confirming) == ("doubtful", True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(9), 46, 86, 5008, 5083])
def test_a_crop_a_cover_or_a_row_of_buttons_is_never_sure_and_wrong(seed):
    puzzle, image = scene(seed)
    found = scan(image)
    assert found.reading == "doubtful" or found.puzzle.clues == puzzle.clues


@pytest.mark.parametrize(("height", "reading"), [(1600, "sure"), (900, "doubtful")])
def test_an_app_may_draw_to_the_edge_of_a_whole_screen(height, reading):
    page = drawn(PUZZLE, replace(STYLE, cell=44))
    screen = Image.new("RGB", (720, height), "white")
    screen.paste(page, (720 - page.width + 2 * 44 - 1, 50))
    assert scan(screen).reading == reading


@pytest.mark.slow
@pytest.mark.parametrize("is_covered", [False, True])
@pytest.mark.parametrize(("seed", "size"), [(48, (10, 7)), (111, (8, 10))])
def test_a_cut_between_numbers_that_leaves_a_unique_puzzle_needs_confirming(seed, size, is_covered):
    [puzzle] = generate(size, style="noise", seed=seed)
    image, cut = drawn(puzzle, STYLE), MARGIN + STYLE.cell
    if is_covered:
        for corner in ((cut, image.height), (image.width, cut)):
            ImageDraw.Draw(image).rectangle((0, 0, *corner), "#806040")
    else:
        image = image.crop((cut, cut, *image.size))
    found = scan(image)
    assert found.puzzle.clues != puzzle.clues
    assert (check(found.puzzle).verdict, found.needs_confirming) == ("unique", True)
    assert "numbers may be cropped or covered" in found.message


@pytest.mark.slow
@pytest.mark.parametrize("surplus", [0, 1])
def test_a_clear_page_that_was_not_tested_in_time_is_trusted_if_its_totals_agree(surplus):
    rows = [list(clue) for clue in PUZZLE.rows]
    min(filter(None, rows), key=sum)[0] += surplus
    printed = replace(Puzzle.from_clues(rows, PUZZLE.columns), goal=PUZZLE.goal)
    found = judged_as_untested(scan(drawn(printed, STYLE))._transcript)
    assert (found.reading, found.needs_confirming) == ("doubtful", bool(surplus))
