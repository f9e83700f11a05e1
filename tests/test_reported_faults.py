"""Kinds of fault that users have met in other nonogram programs."""

from dataclasses import replace

import pytest
from samples import CASES, TINY

from satgram import Puzzle, Verdict, check, count, count_placements, hint, read

A, B = (1, "a"), (1, "b")
PALETTE = {"a": "#cc0000", "b": "#0000cc"}


def drawn(picture):
    return "/".join(picture.rows())


@pytest.mark.parametrize(
    ("rows", "columns", "palette", "expected"),
    [
        ([[A, B], [0], [B]], [[A, B], [0], [B]], PALETTE, "a.b/.../b.."),
        ([[0], [2], [1]], [[2], [1]], None, "../##/#."),
        ([[], [2], [1]], [[2], [1]], None, "../##/#."),
        ([[2, 2]], [[1], [1], [], [1], [1]], None, "##.##"),
        ([[1] * 15], [[1], [], [], []] * 15, None, "#..." * 15),
        ([[A, (2, "b")], [A, A]], [[(2, "a")], [B], [B, A]], PALETTE, "abb/a.a"),
    ],
    ids=["empty colour line", "[0]", "[]", "not square", "countless placements", "inks touch"],
)
@pytest.mark.parametrize("presolve", [True, False])
def test_one_solution(rows, columns, palette, expected, presolve):
    result = check(Puzzle.from_clues(rows, columns, palette=palette), presolve=presolve)
    assert (result.verdict, drawn(result.solutions[0])) == (Verdict.UNIQUE, expected)


def test_differing_totals_are_named():
    result = check(Puzzle.from_clues([[2], [1, 1]], [[2], [1], [2]]))
    assert result.verdict == Verdict.NONE
    assert result.message == "the rows total 4 but the columns total 5"


def test_totals_are_compared_ink_by_ink():
    result = check(Puzzle.from_clues([[A, B]], [[A], [A]], palette=PALETTE))
    assert result.message == "in ink a, the rows total 1 but the columns total 2"


def test_a_clue_too_long_for_its_line_is_named():
    result = check(Puzzle.from_clues([[1, 1], []], [[1], [1]]))
    assert result.message == "row 1 has 2 cells, but its clue 1 1 needs 3"


def test_an_ambiguous_puzzle_says_so_and_where():
    result = check(Puzzle.from_clues([[1, 1], [1, 1], [2]], [[3], [1], [1], [1]]), where=True)
    assert result.verdict == Verdict.MULTIPLE
    assert set(map(drawn, result.solutions)) == {"#..#/#.#./##..", "#.#./#..#/##.."}
    assert drawn(result.common) == "#.??/#.??/##.."


def test_an_answer_other_than_the_stored_goal_is_valid():
    puzzle = Puzzle.from_picture(["##.#.", "##..#"])
    assert count(puzzle).count == 2
    assert check(puzzle.with_given(["##..#", "##.#."])).verdict == Verdict.UNIQUE


def test_a_count_that_is_cut_short_says_so():
    puzzle = Puzzle.from_clues([[1]] * 4, [[1]] * 4)
    assert len(check(puzzle).solutions) == 2
    assert (count(puzzle, limit=24).count, count(puzzle, limit=24).exact) == (24, True)
    assert (count(puzzle, limit=23).count, count(puzzle, limit=23).exact) == (23, False)


def test_placements_are_counted_without_listing():
    assert count_placements([1] * 15, 60) == 511_738_760_544


def test_a_solution_with_glued_triangles_reads_back_as_the_same_puzzle(cli):
    assert cli("solve", CASES / "glued.json", "-o", "g.txt").exit_code == 0
    [before], [after] = read(CASES / "glued.json"), read("g.txt")
    assert (after.clues, after.palette, after.goal) == (before.clues, before.palette, before.goal)
    assert cli("hint", CASES / "glued.json", "--given", "g.txt").stdout.startswith("Finished")


@pytest.mark.parametrize("name", ["out.json", "out.non", "out.xml"])
def test_solve_keeps_the_goal_of_an_ambiguous_puzzle(cli, saved, name):
    for rows in ["#.", ".#"], [".#", "#."]:
        assert cli("solve", saved(Puzzle.from_picture(rows)), "-o", name).exit_code == 0
        assert read(name)[0].goal.rows() == rows


def test_a_clue_longer_than_its_line_is_the_conflict(cli):
    [record] = cli("diagnose", CASES / "long-clue-triddler.json", "--json").records
    assert (record["verdict"], record["conflict"]) == ("none", [["row", 1]])


def test_wrong_marks_are_named_even_if_the_layout_was_guessed():
    puzzle = replace(TINY, layout="as two blocks", layout_doubt="it also fits another layout")
    found = hint(puzzle, ["??#?", "????", "????"])
    assert (found.verdict, found.cells) == (Verdict.MISTAKE, ((1, 3, "#"),))
