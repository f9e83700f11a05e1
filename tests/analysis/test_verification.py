"""A wrong picture is a bug, and must never become a verdict. This holds with no kernel too."""

import pytest

from satgram import Puzzle, check, count, grade, hint, solve
from satgram.checker import verified
from satgram.search import solutions

DIAGONAL = Puzzle.from_clues([[1], [1]], [[1], [1]])


@pytest.mark.parametrize(
    ("cells", "fault"),
    [
        (b"\0\1\1\0\0", "every cell"),
        (b"\1\0\1", "every cell"),
        (b"\1\0\0\2", "colours"),
        (b"\1\0\0\xff", "colours"),
        (b"\1\1\0\0", "row 1 reads 2"),
        (b"\1\0\1\0", "column 1 reads 2"),
        (b"\0\1\1\0", "given cell at row 1, column 1"),
    ],
)
def test_a_wrong_picture_is_rejected(cells, fault):
    puzzle = DIAGONAL.with_given(["#?", "??"])
    assert verified(puzzle, b"\1\0\0\1").rows() == ["#.", ".#"]
    with pytest.raises(AssertionError, match=f"wrong picture.*{fault}"):
        verified(puzzle, cells)


@pytest.mark.parametrize("answer", [solve, check, count, grade, hint])
def test_a_search_that_errs_gives_no_answer(monkeypatch, answer):
    monkeypatch.setattr(solutions, "first_solution", lambda _: b"\1\0\1\0")
    with pytest.raises(AssertionError, match="wrong picture"):
        answer(DIAGONAL)
