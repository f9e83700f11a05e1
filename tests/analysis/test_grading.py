import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import AMBIGUOUS, TINY
from slow import random_puzzle

from satgram import Puzzle, grade
from satgram.analysis.grading import most_sweeps
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.model.deadline import NEVER


def probe_slowly(grid):
    while True:
        for cell, colour in ((c, k) for c in grid.open_cells() for k in grid.colours_at(c)):
            trial = grid.copy()
            trial.fix(cell, colour)
            if not trial.survives():
                break
        else:
            return
        grid.forbid(cell, [colour])
        grid.propagate()


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.integers(1, 2))
def test_probing_equals_its_slow_twin(seed, inks):
    fast = Grid(random_puzzle((9, 8), 0.4, seed, inks))
    fast.propagate()
    slow = fast.copy()
    probe(fast, NEVER)
    probe_slowly(slow)
    assert [*map(fast.allows, fast.colours)] == [*map(slow.allows, slow.colours)]


@pytest.mark.parametrize(
    ("shape", "thresholds"),
    [
        ((5, 5), (3, 6)),
        ((10, 10), (4, 8)),
        ((20, 20), (6, 12)),
        ((30, 30), (8, 15)),
        ((100, 100), (15, 27)),
        ((10, 10, 10), (7, 13)),
    ],
)
def test_the_documented_thresholds(shape, thresholds):
    assert most_sweeps(shape) == thresholds


def test_the_command(cli, saved):
    records = cli("grade", saved(TINY, AMBIGUOUS), "--json").records
    assert [(r["verdict"], r["difficulty"], r["logic"], r["sweeps"]) for r in records] == [
        ("unique", "easy", "line", 1),
        ("multiple", None, None, 3),
    ]


def test_a_puzzle_beyond_probing_is_extreme():
    rows = [[3], *[[1], [3, 1]] * 8, [1], [1]]  # the 9-Dom puzzle
    graded = grade(Puzzle.from_clues(rows, [clue[::-1] for clue in reversed(rows)]))
    assert (graded.difficulty, graded.logic) == ("extreme", "search")
