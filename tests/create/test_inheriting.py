"""These tests check that `make` keeps what a source puzzle has, even if the picture changes."""

from dataclasses import replace

import pytest
from puzzle_table import ROWS
from samples import CASES

from satgram import Puzzle, SatgramError, check, make, read

# The two lone cells at the top left can be swapped, so `make` has to change something.
SWAPPABLE = Puzzle.from_picture(["#.....", ".#....", "...###", "...###", "...#.#"], title="Swap")
GIVEN = ["??????", "??????", "???#??", "??????", "????.?"]
SOURCE = SWAPPABLE.with_given(GIVEN).with_clues_at({3: None})


def test_a_puzzle_that_needs_no_guessing_stays_as_it_is(cli):
    assert cli("make", CASES / "given.json", "--title", "", "-o", "made.json").exit_code == 0
    assert read("made.json") == read(CASES / "given.json")


@pytest.mark.parametrize("options", [{}, {"kind": "blots"}, {"kind": "triangles"}])
def test_a_repair_keeps_given_cells_and_hidden_clues(options):
    made = make(SOURCE, **options)
    assert (made.puzzle.given.rows(), made.puzzle.rows[3], made.revealed) == (GIVEN, None, ())
    assert check(made.puzzle).solutions == (made.puzzle.goal,)


def test_keep_adds_to_the_given_cells():
    made = make(SOURCE, keep=True)
    assert (made.puzzle.goal, made.puzzle.given.rows()[2:]) == (SOURCE.goal, GIVEN[2:])
    assert len(made.revealed) == 1


def test_new_counts_keep_the_given_cubes():
    source = ROWS["counts+all"]
    made = make(source, kind="counts").puzzle
    assert made.with_given(source.given).given == made.given
    assert (made.marks, made.author) == (source.marks, source.author)


def test_what_another_size_cannot_keep_is_named():
    made = make(ROWS["plain+all"], size=10)
    assert "given cells and hidden clues and marks" in made.warnings[-1]
    assert made.puzzle.copyright == ROWS["plain+all"].copyright


def test_a_given_cell_that_contradicts_the_goal_is_refused():
    with pytest.raises(SatgramError, match="row 1, column 1 contradicts the goal"):
        make(replace(SWAPPABLE, given=None).with_given([".?????", *["??????"] * 4]))
