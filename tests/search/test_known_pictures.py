"""These tests cover a search that starts from a goal, and what `where` knows when time runs out."""

from dataclasses import replace
from itertools import count as count_from

import pytest
from hypothesis import given, settings
from samples import AMBIGUOUS, ENDLESS
from slow import brute_force, fits, random_puzzle, small_puzzles

from satgram import Puzzle, Verdict, check, count, grade, solve
from satgram.logic.grid import Grid
from satgram.model import deadline
from satgram.model.picture import coordinates
from satgram.sat.settings import Settings
from satgram.search import solutions
from satgram.search.differences import Differences

LOOSE = random_puzzle((16, 16), 0.3, 1)


def test_a_goal_that_fits_spares_the_search_for_a_first_solution(monkeypatch):
    monkeypatch.delattr(solutions, "first_solution")
    result = check(LOOSE, where=True)
    assert (result.verdict, result.solutions[0]) == (Verdict.MULTIPLE, LOOSE.goal)
    assert count(LOOSE, limit=5).count == 5
    assert grade(LOOSE).verdict == Verdict.MULTIPLE


def test_solve_ignores_the_goal():
    assert solve(LOOSE) == solve(replace(LOOSE, goal=None))


@pytest.mark.parametrize("goal", [["####"] * 3, ["#..#", "#.#.", "##.?"], ["#..#", "#.#.", "##.."]])
def test_a_goal_that_breaks_a_clue_or_a_given_cell_is_not_a_solution(goal):
    puzzle = Puzzle.from_picture(["#.#.#.", "#..#.#", "##...."])
    goal = puzzle.with_given([row + ".." for row in goal]).given
    wrong = replace(puzzle, goal=goal)
    assert count(wrong).count == len(brute_force(puzzle))
    marked = replace(
        AMBIGUOUS, goal=solve(AMBIGUOUS.with_given(["???#", *["????"] * 2])).solutions[0]
    )
    marked = marked.with_given(["???.", "????", "????"])
    [only] = check(marked, presolve=False).solutions
    assert only.rows()[0] == "#.#."


@pytest.mark.slow
@settings(max_examples=200)
@given(small_puzzles())
def test_what_is_known_of_the_cells_is_true_at_every_step(puzzle):
    if not (expected := brute_force(puzzle)):
        return
    grid = Grid(puzzle)
    grid.propagate()
    varying = {cell for cell in grid.open_cells() if len({s[cell] for s in expected}) > 1}
    differences = Differences(grid, max(expected), Settings())
    for _ in differences.steps():
        assert differences.varying <= varying <= differences.varying | differences.undetermined
    assert (differences.varying, differences.undetermined) == (varying, set())


def ticks_to_learn_a_little(monkeypatch):
    """Make the clock count its readings, and return a limit that passes soon after LOOSE is known
    to be ambiguous.
    """
    ticks = count_from()
    monkeypatch.setattr(deadline, "monotonic", lambda: next(ticks))
    check(LOOSE)
    return next(ticks) + 40


def test_running_out_of_time_keeps_what_where_has_learned(monkeypatch):
    whole = check(LOOSE, where=True)
    assert whole.varying == tuple(
        coordinates(LOOSE.shape, cell) for cell, mark in enumerate(whole.common.cells) if mark > 1
    )
    part = check(LOOSE, where=True, timeout=ticks_to_learn_a_little(monkeypatch))
    assert (part.verdict, part.common) == (Verdict.TIMEOUT, None)
    assert all(fits(LOOSE, picture.cells) for picture in part.solutions)
    assert set() < set(part.varying) < set(whole.varying) <= {*part.varying, *part.undetermined}


def test_where_reports_as_it_goes():
    reports = []
    result = check(LOOSE, where=True, progress=reports.append)
    assert set() < set(reports[0].varying) <= set(result.varying)
    assert reports[0].undetermined


def test_the_command_line_tells_what_is_known(cli, saved, monkeypatch):
    [record] = cli("check", saved(ENDLESS), "--where", "--json", "--timeout", 0.2).records
    assert (record["verdict"], record["varying"], record["common"]) == ("timeout", [], None)
    assert [1, 1] in record["undetermined"]
    result = cli(
        "check", saved(LOOSE), "--where", "--timeout", ticks_to_learn_a_little(monkeypatch)
    )
    assert result.exit_code == 3
    assert "highlighted cells and perhaps" in result.stdout
    assert "[?]" in result.stdout
