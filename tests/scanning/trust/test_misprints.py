"""A misprinted page is read as it was printed, and is never made into another puzzle."""

from dataclasses import replace
from pathlib import Path

import pytest
from misprints import scene
from PIL import Image
from samples import ROOT
from scenes import Style, drawn

from satgram import Puzzle, check, diagnose, generate, scan

[PUZZLE] = generate((10, 8), seed=3)
MISPRINT = ROOT / "tests" / "data" / "scans" / "misprint.png"


def page_of(rows, columns):
    return drawn(replace(Puzzle.from_clues(rows, columns), goal=PUZZLE.goal), Style())


def assert_is_a_misprint(found):
    assert (found.reading, found.needs_confirming, found.may_be_misprint) == (
        "doubtful",
        True,
        True,
    )
    assert found.puzzle.clues == found.as_read.clues
    assert "probably a misprint, which `diagnose` may find" in found.message


@pytest.mark.slow
def test_well_read_columns_are_not_changed_to_suit_a_misprinted_row():
    found = scan(MISPRINT)
    assert_is_a_misprint(found)
    fix = diagnose(found.as_read).fixes[0]
    assert (fix.axis, fix.index, [block.length for block in fix.clue]) == ("row", 9, [8])


@pytest.mark.slow
def test_scan_saves_the_doubt_or_says_that_it_cannot(cli):
    result = cli("scan", str(MISPRINT), "-o", "boat.non")
    assert (result.exit_code, "drops: reading" in result.stderr) == (1, True)
    assert cli("scan", str(MISPRINT), "-o", "boat.json").exit_code == 1
    assert '"reading": "doubtful"' in Path("boat.json").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_no_misprint_passes_for_a_unique_puzzle(seed):
    found = scan(scene(seed).image)
    assert found.needs_confirming
    assert check(found.as_read).verdict == "none"


@pytest.mark.slow
def test_a_clear_number_that_overflows_its_line_is_not_dropped():
    rows = [list(clue) for clue in PUZZLE.rows]
    max(rows, key=sum).insert(0, 9)
    assert_is_a_misprint(scan(page_of(rows, PUZZLE.columns)))


def test_an_extra_number_before_the_longest_clue_is_no_label():
    rows = [list(clue) for clue in PUZZLE.rows]
    max(rows, key=len).insert(0, 1)
    assert_is_a_misprint(scan(page_of(rows, PUZZLE.columns)))


@pytest.mark.slow
def test_a_correction_keeps_the_clues_as_read_and_needs_confirming():
    index, [length] = next((i, clue) for i, clue in enumerate(PUZZLE.rows) if len(clue) == 1)
    rows = [(length + 1,) if at == index else clue for at, clue in enumerate(PUZZLE.rows)]
    right, wrong = page_of(PUZZLE.rows, PUZZLE.columns), page_of(rows, PUZZLE.columns)
    scans = (scan(Image.blend(right, wrong, share / 100)) for share in range(45, 75, 5))
    found = next(found for found in scans if found.reading == "corrected")
    assert (found.needs_confirming, found.may_be_misprint) == (True, False)
    assert found.puzzle.rows == PUZZLE.rows
    assert tuple(found.as_read.rows[index]) == found.doubts[0].read != (length,)


def test_a_sure_reading_needs_no_confirming():
    found = scan(drawn(PUZZLE, Style()))
    assert (found.reading, found.needs_confirming, found.may_be_misprint) == ("sure", False, False)
    assert found.as_read == found.puzzle
