"""These tests cover the proof by weights. Wrong weights may cost time, but never a verdict."""

from itertools import product
from operator import ne
from random import Random

import pytest
from extremes import needs_kernel
from hypothesis import given, settings
from hypothesis import strategies as st
from slow import brute_force, random_puzzle, runs, small_puzzles

from satgram import Puzzle, Stats, Verdict, check, count, generate_family
from satgram.kernel import COMPILED
from satgram.logic.grid import Grid
from satgram.search import solutions, tuning
from satgram.search.weights import proves_unique

if COMPILED:
    from satgram.kernel.blocks import Blocks
    from satgram.kernel.weights import WeightFinder


def slow_proves_unique(grid, picture, weights):
    """Say whether every other placement of a row is lighter, and of a column heavier.

    It must be so by at least the number of cells in which it differs.
    """

    def weight(cells, colours):
        inked = zip(cells, colours, strict=True)
        return sum(weights[(ink - 1) * len(picture) + cell] for cell, ink in inked if ink)

    for line in grid.puzzle.lines:
        own = tuple(picture[cell] for cell in line.cells)
        for other in product(*map(grid.colours_at, line.cells)):
            if line.axis < 2 and other != own and line.clue in (None, runs(other)):
                lead = weight(line.cells, other) - weight(line.cells, own)
                if (-lead if line.axis else lead) + sum(map(ne, other, own)) > 0:
                    return False
    return True


@pytest.mark.slow
@needs_kernel
@settings(max_examples=150)
@given(small_puzzles(), st.integers(0, 10**6))
def test_the_check_equals_listing_every_placement(puzzle, seed):
    """The weights are the kernel's if it finds any, and are then spoiled one at a time."""
    expected, grid, rng = brute_force(puzzle), Grid(puzzle), Random(seed)
    if not expected:
        return
    picture = min(expected)
    found = WeightFinder(Blocks(grid.copy().compiled()), picture).run(100)
    weights = found or [0] * (puzzle.inks * puzzle.cell_count)
    for _ in range(4):
        proved = proves_unique(grid, picture, weights)
        assert proved == slow_proves_unique(grid, picture, weights)
        assert not proved or len(expected) == 1
        weights[rng.randrange(len(weights))] = rng.choice([0, rng.choice(weights), -max(weights)])


def test_a_tie_is_no_proof():
    grid = Grid(Puzzle.from_clues([[1], [1]], [[1], [1]]))
    assert not any(proves_unique(grid, b"\1\0\0\1", each) for each in product((-1, 0, 1), repeat=4))


@pytest.fixture
def weights_first(monkeypatch):
    """Let weights take their turn before probing, swaps and the SAT solver have had any."""
    monkeypatch.setattr(tuning, "CONFLICTS_BEFORE_WEIGHTS", 0)
    monkeypatch.setattr(tuning, "WEIGHT_SWEEPS", 300)
    monkeypatch.setattr(tuning, "BRIEF_PROBING", tuning.ProbingBudget(-1, -1))
    monkeypatch.setattr(tuning, "LONG_PROBING", tuning.ProbingBudget(-1, -1))
    monkeypatch.setattr(solutions, "swaps", lambda *_: ())


@pytest.mark.slow
@settings(max_examples=100)
@given(puzzle=small_puzzles())
def test_verdicts_and_counts_survive_weights_with_no_budget(weights_first, puzzle):
    expected = brute_force(puzzle)
    assert check(puzzle).verdict == Verdict.of_count(len(expected))
    assert count(puzzle, limit=20).count == min(len(expected), 20)


@needs_kernel
@pytest.mark.parametrize(
    "puzzle",
    [
        random_puzzle((7, 6), 0.8, 1, inks=3),
        random_puzzle((3, 3, 3), 0.9, 1, inks=2),
        Puzzle.from_clues([[3], None, [1]], [[1], [3], [2]]),
        Puzzle.from_clues([[1], [1]], [[1], [1]]).with_given(["#?", "??"]),
    ],
    ids=["colour", "3D", "hidden clue", "given cell"],
)
def test_weights_are_found_without_line_logic(puzzle):
    grid, [picture] = Grid(puzzle), check(puzzle).solutions
    weights = WeightFinder(Blocks(grid.copy().compiled()), picture.cells).run(500)
    assert proves_unique(grid, picture.cells, weights)


@needs_kernel
def test_weights_prove_many_dominoes_unique():
    [puzzle] = generate_family("dom", 41)
    stats = Stats()
    assert (check(puzzle, stats=stats).verdict, stats.stage) == (Verdict.UNIQUE, "weights")


def test_without_presolve_only_the_formula_proves_uniqueness(weights_first):
    [puzzle] = generate_family("dom", 7)
    stats = Stats()
    check(puzzle, presolve=False, stats=stats)
    assert stats.stage == "sat"


@needs_kernel
@pytest.mark.parametrize("picture", [b"\1\0\0", b"\2\0\0\1"])
def test_the_kernel_refuses_a_picture_that_does_not_fit(picture):
    grid = Grid(Puzzle.from_clues([[1], [1]], [[1], [1]]))
    with pytest.raises(ValueError, match="does not fit"):
        WeightFinder(Blocks(grid.compiled()), picture)
