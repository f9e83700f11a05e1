import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import AMBIGUOUS, IMPOSSIBLE, ROSETTA, TINY
from slow import brute_force, random_puzzle, small_puzzles

from satgram import Puzzle, Verdict, check, hint, read, solve, walk_through
from satgram.model.picture import UNDECIDED, cell_at, coordinates


@pytest.mark.slow
@settings(max_examples=300)
@given(small_puzzles())
def test_hints_lead_to_exactly_what_all_solutions_share(puzzle):
    expected = brute_force(puzzle)
    *steps, last = walk_through(puzzle)
    assert all(step.verdict == Verdict.HINT and step.cells for step in steps)
    assert (
        last.verdict == [Verdict.NONE, Verdict.FINISHED, Verdict.AMBIGUOUS][min(len(expected), 2)]
    )
    if expected:
        cells = [set(colours) for colours in zip(*expected, strict=True)]
        assert last.marks.cells == bytes(min(c) if len(c) == 1 else UNDECIDED for c in cells)


@pytest.mark.slow
@settings(max_examples=200)
@given(small_puzzles(), st.randoms(use_true_random=False))
def test_mistakes_are_the_fewest_marks_to_take_back(puzzle, rng):
    expected = sorted(brute_force(puzzle))
    if not expected or puzzle.given:
        return
    marks = bytearray(rng.choice(expected))
    for cell in rng.choices(range(len(marks)), k=2):
        marks[cell] = rng.choice([UNDECIDED, *range(puzzle.inks + 1)])
    wrong = [{c for c, m in enumerate(marks) if m not in (UNDECIDED, s[c])} for s in expected]
    result = hint(puzzle, puzzle.picture(marks))
    assert (result.verdict == Verdict.MISTAKE) == all(wrong)
    if all(wrong):
        named = {cell_at(puzzle.shape, place) for *place, _ in result.cells}
        assert named in wrong
        assert len(named) == min(map(len, wrong))


@pytest.mark.parametrize("puzzle", ROSETTA)
def test_one_planted_wrong_mark_is_named(puzzle):
    rng, solution = random.Random(1), solve(puzzle).solutions[0].cells
    marks = bytearray(colour if rng.random() < 0.5 else UNDECIDED for colour in solution)
    cell = rng.randrange(len(marks))
    marks[cell] = 1 - solution[cell]
    result = hint(puzzle, puzzle.picture(marks))
    assert result.cells == ((*coordinates(puzzle.shape, cell), ".#"[marks[cell]]),)


def test_overlap_is_explained_in_a_players_words():
    result = hint(Puzzle.from_clues([[7]], [None] * 10))
    assert (
        result.reason
        == "Row 1, clue 7: in 10 cells the block covers columns 4 to 7 wherever it starts."
    )
    assert result.cells == tuple((1, column, "#") for column in range(4, 8))


@pytest.mark.parametrize("seed", range(6))
def test_hints_in_colour_reach_the_common_cells(seed):
    puzzle = random_puzzle((9, 9), 0.45, seed, inks=3)
    assert list(walk_through(puzzle))[-1].marks == check(puzzle, where=True).common


@pytest.mark.slow
def test_following_hints_finishes_the_published_unique_puzzles(shared):
    for file in sorted((shared / "puzzles" / "survey").glob("webpbn-*.non")):
        [puzzle] = read(file)
        last = list(walk_through(puzzle))[-1]
        assert (last.verdict, last.marks) == (Verdict.FINISHED, solve(puzzle).solutions[0])


@pytest.mark.parametrize(
    ("puzzle", "marks", "verdict", "cells", "status"),
    [
        (TINY, "????/????/#.##", "hint", [[1, 1, "#"], [1, 2, "#"], [1, 3, "."], [1, 4, "#"]], 0),
        (TINY, "????/?#??/????", "mistake", [[2, 2, "#"]], 1),
        (AMBIGUOUS, "#.#./#..#/##..", "finished", [], 0),
        (AMBIGUOUS, "#..#/#.#./##..", "finished", [], 0),
        (AMBIGUOUS, "#x??/#x??/##xx", "ambiguous", [], 0),
        (IMPOSSIBLE, "??/??", "none", [], 1),
    ],
)
def test_the_command(cli, saved, puzzle, marks, verdict, cells, status):
    result = cli("hint", saved(puzzle), "--given", "-", "--json", input=marks.replace("/", "\n"))
    [record] = result.records
    assert (record["verdict"], record["cells"], result.exit_code) == (verdict, cells, status)


def test_the_walk_through_highlights_and_ticks_off(cli, saved):
    text = cli("hint", saved(TINY), "--all").stdout
    assert "[#]" in text
    assert "(2) (1)" in text
    [record] = cli("hint", saved(TINY), "--all", "--json").records
    assert (record["verdict"], len(record["cells"])) == ("finished", 12)
    assert [cell for step in record["steps"] for cell in step["cells"]] == record["cells"]
