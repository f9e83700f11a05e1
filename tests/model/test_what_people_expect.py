"""The library's values behave as a newcomer would guess."""

import pytest
from samples import AMBIGUOUS, BOX, ENDLESS, IMPOSSIBLE, TINY

from satgram import OutOfTimeError, Puzzle, SatgramError, check, count, solve


def test_a_picture_is_a_sequence_of_rows():
    [picture] = solve(TINY).solutions
    assert (picture[0], picture[-1][1], len(picture)) == ("##.#", ".", 3)
    assert list(picture) == picture.rows() == picture[:]
    assert list(BOX.goal) == [["##", "#."], ["#.", ".."]]


def test_an_answer_is_true_when_its_command_would_exit_with_0():
    puzzles = TINY, AMBIGUOUS, IMPOSSIBLE
    assert [bool(solve(puzzle)) for puzzle in puzzles] == [True, True, False]
    assert [bool(check(puzzle)) for puzzle in puzzles] == [True, False, False]
    assert [bool(count(puzzle)) for puzzle in puzzles] == [True, True, False]


@pytest.mark.parametrize("search", [solve, check, count])
def test_out_of_time_is_neither_true_nor_false(search):
    with pytest.raises(OutOfTimeError):
        bool(search(ENDLESS, timeout=0.01))


def test_clues_given_to_the_constructor_point_to_from_clues():
    with pytest.raises(SatgramError, match="from_clues"):
        Puzzle([[1]], [[1]])
