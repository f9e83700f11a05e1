from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from slow import BOXES, brute_force, fits, line_logic, random_puzzle, small_puzzles

from satgram import (
    LimitError,
    OutOfTimeError,
    Picture,
    Puzzle,
    SatgramError,
    Verdict,
    check,
    count,
    solutions,
    solve,
)
from satgram.analysis import counting
from satgram.model.picture import UNDECIDED
from satgram.sat.settings import BACKENDS

searches = st.fixed_dictionaries(
    {"backend": st.sampled_from(list(BACKENDS)), "presolve": st.booleans()}
)


@pytest.mark.slow
@pytest.mark.parametrize("shape", list(product(range(1, 5), range(1, 4))))
def test_count_equals_brute_force_for_every_small_picture(shape):
    pictures = product((0, 1), repeat=shape[0] * shape[1])
    clues = Counter(Puzzle.from_picture(Picture(shape, bytes(cells))).clues for cells in pictures)
    for clue, expected in clues.items():
        counted = count(Puzzle(shape, clue))
        assert (counted.count, counted.exact) == (expected, True)


@pytest.mark.slow
@settings(max_examples=400)
@given(small_puzzles(), searches)
def test_every_answer_equals_brute_force(puzzle, options):
    expected = brute_force(puzzle)
    if len(expected) < 300:
        assert sorted(p.cells for p in solutions(puzzle, **options)) == sorted(expected)
    counted = count(puzzle, limit=300, **options)
    assert (counted.count, counted.exact) == (min(len(expected), 300), len(expected) <= 300)
    result = check(puzzle, where=True, **options)
    assert result.verdict == counted.verdict == Verdict.of_count(len(expected))
    assert len({picture.cells for picture in result.solutions} & expected) == min(len(expected), 2)
    if expected:
        cells = [set(colours) for colours in zip(*expected, strict=True)]
        assert result.common.cells == bytes(min(c) if len(c) == 1 else UNDECIDED for c in cells)
        assert result.line_solvable == all(len(left) == 1 for left in line_logic(puzzle)[0])


@pytest.mark.slow
@settings(max_examples=200)
@given(small_puzzles(BOXES))
def test_3d_counts_equal_brute_force(puzzle):
    assert count(puzzle, limit=10**6).count == len(brute_force(puzzle))


@pytest.mark.slow
@settings(max_examples=150)
@given(st.integers(0, 10**6), st.integers(1, 3))
def test_splitting_into_regions_keeps_the_count(seed, inks):
    puzzle = random_puzzle((9, 7), 0.38, seed, inks)
    listed = len(solve(puzzle, limit=201, presolve=False).solutions)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "LIST_BEFORE_SPLITTING", 2)
        counted = count(puzzle, limit=200)
    assert (counted.count, counted.exact) == (min(listed, 200), listed <= 200)


def test_forty_independent_ambiguities_in_two_rows_are_counted_exactly():
    puzzle = Puzzle.from_picture(["#..###." * 40, ".#.###." * 40])
    counted = count(puzzle, limit=2**41)
    assert (counted.count, counted.exact) == (2**40, True)


@pytest.mark.slow
@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("shape", "density", "inks"), [((30, 22), 0.45, 1), ((24, 30), 0.45, 2)])
def test_larger_puzzles_get_the_same_verdict_with_and_without_presolve(
    backend, shape, density, inks
):
    puzzle = random_puzzle(shape, density, 3, inks)
    results = [check(puzzle, backend=backend, presolve=presolve) for presolve in (True, False)]
    assert results[0].verdict == results[1].verdict != Verdict.NONE
    assert all(fits(puzzle, picture.cells) for result in results for picture in result.solutions)


def test_the_same_seed_gives_the_same_solution():
    puzzle = random_puzzle((25, 25), 0.35, 1)
    assert solve(puzzle, seed=5) == solve(puzzle, seed=5)


def test_running_out_of_time_never_reads_as_no():
    puzzle = replace(random_puzzle((130, 130), 0.42), goal=None)
    assert solve(puzzle, timeout=0.05).verdict == Verdict.TIMEOUT
    assert check(puzzle, timeout=0.05).verdict == Verdict.TIMEOUT
    assert count(puzzle, timeout=0.05) == counting.Count(Verdict.TIMEOUT, 0, False)
    with pytest.raises(OutOfTimeError):
        next(solutions(puzzle, timeout=0.05))


def test_bad_options_are_refused():
    puzzle = random_puzzle((12, 12), 0.3)
    with pytest.raises(SatgramError, match="cadical, glucose, minisat"):
        solve(puzzle, backend="kissat")
    with pytest.raises(TypeError, match="timout"):
        solve(puzzle, timout=1)
    with pytest.raises(LimitError, match="`max_clauses`"):
        solve(puzzle, max_clauses=10)
