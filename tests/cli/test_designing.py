"""These tests check that the command line offers the same aids to design as the studio."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import AMBIGUOUS, ROOT
from slow import random_puzzle

from satgram import Puzzle, make, read, summarize_line, walk_through
from satgram.logic.grid import Grid

DIAGONAL = "#.\n.#\n"
EXPERT = ROOT / "puzzles" / "expert.non"


@settings(max_examples=30)
@given(st.integers(0, 10**6))
def test_each_suggestion_leaves_as_many_cells_open_as_it_says(seed):
    picture = random_puzzle((7, 6), 0.35, seed, 1).goal
    edits = make(picture, suggest=4, symmetry="none").suggestions
    assert [edit.open for edit in edits] == sorted(edit.open for edit in edits)
    for edit in edits:
        rows = [list(row) for row in picture.rows()]
        rows[edit.cell[0] - 1][edit.cell[1] - 1] = edit.symbol
        grid = Grid(Puzzle.from_picture(["".join(row) for row in rows]))
        grid.propagate()
        assert len(grid.open_cells()) == edit.open


def test_suggest_lock_and_symmetry(cli):
    [record] = cli("make", "-", "--suggest", 2, input=DIAGONAL).records
    assert [set(edit) for edit in record["suggestions"]] == [{"cell", "symbol", "open"}] * 2
    for lock in ("#.\n##\n", "#?\n.#\n"):
        Path("lock").write_text(lock)
        assert cli("make", "-", "--lock", "lock", input=DIAGONAL).records[0]["changed"] == [[1, 2]]
    goal = cli("make", "-", "--symmetry", "rotate", input=DIAGONAL).records[0]["goal"]
    assert goal == [row[::-1] for row in reversed(goal)]


def test_where_as_a_picture(cli, saved):
    assert cli("check", saved(AMBIGUOUS), "--where", "-o", "a.svg").exit_code == 1
    assert [text.text for text in ElementTree.parse("a.svg").findall("{*}text")].count("?") == 4


@pytest.mark.parametrize(
    ("level", "says"), [("nudge", "Look at row 2."), ("reason", "Row 2, clue 5")]
)
def test_a_lower_level_marks_no_cell(cli, level, says):
    heart = ROOT / "puzzles" / "heart.non"
    assert "#" not in cli("hint", heart, "--level", level).stdout
    [record] = cli("hint", heart, "--level", level, "--json").records
    assert (record["reason"].startswith(says), record["cells"]) == (True, [])


@pytest.mark.slow
def test_a_step_follows_from_the_marks_that_it_rests_on_and_a_supposition_has_its_chain(cli):
    [puzzle] = read(EXPERT)
    *hints, _ = walk_through(puzzle)
    for hint in hints:
        if hint.chain:
            suppositions = [link for link in hint.chain if link.axis is None]
            assert (hint.technique, len(suppositions)) == ("two-way", 2)
            assert hint.cells[0] in hint.chain[-1].cells
            continue
        [(axis, index)] = hint.lines
        along = 1 if axis == "row" else 0
        known = ["?"] * 15
        for mark in hint.rests_on:
            known[mark[along] - 1] = mark[2]
        clue = (puzzle.rows if axis == "row" else puzzle.columns)[index - 1]
        forced = summarize_line(clue, 15, known="".join(known)).forced
        assert all(forced[cell[along] - 1] == cell[2] for cell in hint.cells)
    assert any(hint.chain for hint in hints)
    assert "has two possibilities. Suppose that" in cli("hint", EXPERT, "--all").stdout
