import pytest
from hypothesis import given, settings
from samples import AMBIGUOUS, COLOURED, ENDLESS, ROSETTA, TINY
from slow import brute_force, fits, small_puzzles

from satgram import Verdict, diagnose, solve
from satgram.model.box import AXIS_NAMES
from satgram.model.clue import Block


def line_of(puzzle, axis, index):
    return [line for line in puzzle.lines if AXIS_NAMES[line.axis] == axis][index - 1]


def keeping(puzzle, lines):
    return puzzle.with_clues({line: None for line in puzzle.lines if line not in lines})


def assert_minimal(puzzle, found):
    lines = {line_of(puzzle, *named) for named in found.conflict}
    assert found.minimal
    assert solve(keeping(puzzle, lines)).verdict == Verdict.NONE
    for line in lines:
        rest = keeping(puzzle, lines - {line})
        assert fits(rest, solve(rest).solutions[0].cells)


@pytest.mark.slow
@settings(max_examples=400)
@given(small_puzzles())
def test_conflicts_are_minimal_and_every_fix_is_solved(puzzle):
    found = diagnose(puzzle)
    assert found.verdict == Verdict.of_count(len(brute_force(puzzle)))
    if found.verdict == Verdict.NONE:
        assert_minimal(puzzle, found)
    for fix in found.fixes:
        line = line_of(puzzle, fix.axis, fix.index)
        changes = {
            line_of(puzzle, fix.axis, fix.other_index or fix.index): line.clue,
            line: fix.clue,
        }
        solutions = brute_force(puzzle.with_clues(changes))
        assert fix.solution.cells in solutions
        assert fix.unique == (len(solutions) == 1)
    assert [fix.unique for fix in found.fixes] == sorted(
        (f.unique for f in found.fixes), reverse=True
    )


@pytest.mark.parametrize(
    ("row", "typed", "slip"),
    [
        (4, [3, 12], "a wrong number"),
        (9, [5, 3, 3], "a dropped number"),
        (1, [6, 2], "an extra number"),
        (10, [3, 8, 3, 3], "two numbers swapped"),
        (8, [5, 11], "two numbers run together"),
        (4, [3, 1, 4], "a number split in two"),
        (6, [2, 2, 1, 1], "a reversed clue"),
    ],
)
def test_each_kind_of_slip_is_undone(row, typed, slip):
    line = ROSETTA[1].lines[row - 1]
    puzzle = ROSETTA[1].with_clues({line: tuple(map(Block, typed))})
    found = diagnose(puzzle)
    best = found.fixes[0]
    assert (best.axis, best.index, best.clue, best.slip) == ("row", row, line.clue, slip)
    assert_minimal(puzzle, found)


def test_exchanged_lines_name_both(cli, saved):
    one, other = ROSETTA[1].lines[2:4]
    file = saved(ROSETTA[1].with_clues({one: other.clue, other: one.clue}))
    result = cli("diagnose", file, "--json")
    assert result.exit_code == 1
    assert result.records[0]["fixes"][0] == {
        **{"axis": "row", "index": 3, "clue": [1, 3, 1, 3], "other_index": 4},
        **{"other_clue": [3, 14], "slip": "two lines exchanged", "unique": True},
    }
    assert "1. exchange the clues of row 3 and row 4" in cli("diagnose", file).stdout


def test_a_wrong_colour_is_undone():
    line = COLOURED.lines[0]
    found = diagnose(COLOURED.with_clues({line: (Block(1, 1), Block(2, 1))}))
    assert (found.fixes[0].clue, found.fixes[0].slip) == (line.clue, "a wrong colour")


def test_a_sound_puzzle_needs_no_fix(cli, saved):
    result = cli("diagnose", saved(TINY, AMBIGUOUS), "--json")
    assert [(r["verdict"], r["fixes"]) for r in result.records] == [
        ("unique", []),
        ("multiple", []),
    ]


@pytest.mark.slow
def test_running_out_of_time_is_said(cli, saved):
    unbalanced = ENDLESS.with_clues({ENDLESS.lines[60]: ()})
    assert "Time ran out" in cli("diagnose", saved(unbalanced), "--timeout", 0.5).stdout
    assert cli("diagnose", saved(ENDLESS), "--timeout", 0.2).exit_code == 3
