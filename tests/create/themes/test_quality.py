import pytest
from hypothesis import given
from hypothesis import strategies as st

from satgram import Puzzle, generate
from satgram.create.themes.quality import floating_specks, is_worth_solving


def slow_floating_specks(rows):
    """Return the cells of the tiny pieces that are left once the paper around the ink is gone."""
    cells = {(y, x) for y in range(len(rows)) for x in range(len(rows[0]))}

    def spread(start, within, steps):
        found = set(start)
        while more := {(y + dy, x + dx) for y, x in found for dy, dx in steps} & within - found:
            found |= more
        return found

    sides = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    around = [*sides, (1, 1), (1, -1), (-1, 1), (-1, -1)]
    blank = {(y, x) for y, x in cells if rows[y][x] == "."}
    rim = {(y, x) for y, x in blank if any((y + dy, x + dx) not in cells for dy, dx in sides)}
    rest = cells - spread(rim, blank, sides)
    specks = {cell for cell in rest if len(spread([cell], rest, around)) <= 2}
    return {y * len(rows[0]) + x for y, x in specks}


@given(st.lists(st.lists(st.sampled_from("..#"), min_size=6, max_size=6), min_size=2, max_size=6))
def test_specks_agree_with_the_slow_twin(cells):
    rows = ["".join(row) for row in cells]
    assert floating_specks(Puzzle.from_picture(rows).goal) == slow_floating_specks(rows)


def test_an_eye_is_no_speck():
    rows = ["#####..", "#...#..", "#.#.#.#", "#...#..", "#####.."]
    assert floating_specks(Puzzle.from_picture(rows).goal) == {2 * 7 + 6}


def test_a_blob_and_a_small_picture_are_not_worth_solving():
    stripes = ["##..##...##..##"] * 14 + ["#" * 15]
    assert is_worth_solving(Puzzle.from_picture(stripes))
    assert not is_worth_solving(Puzzle.from_picture(["#" * 15] * 15))
    assert not is_worth_solving(Puzzle.from_picture(["###.###.###.###"] * 14 + ["#" * 15]))
    assert not is_worth_solving(Puzzle.from_picture(["." * 15] * 3 + stripes[3:]))


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", [None, "hard"])
@pytest.mark.parametrize("side", [15, 20])
def test_themed_puzzles_have_detail_fill_their_grids_and_have_no_specks(side, difficulty):
    for puzzle in generate(side, theme="any", count=5, difficulty=difficulty, seed=4):
        assert sum(map(len, puzzle.rows + puzzle.columns)) >= 1.4 * 2 * side
        assert puzzle.rows.count(()) <= 2
        assert puzzle.columns.count(()) <= 2
        assert not slow_floating_specks(puzzle.goal.rows())
