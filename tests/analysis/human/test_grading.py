from random import Random

import pytest
from extremes import OTHER_KINDS, seeds, streaky_puzzle_of
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import AMBIGUOUS, TINY
from slow import random_puzzle

from satgram import Puzzle, generate, grade
from satgram.analysis.human.grading import most_effort
from satgram.analysis.human.line_steps import LineSteps, line_steps_of
from satgram.analysis.human.step import TECHNIQUES
from satgram.kernel import COMPILED
from satgram.logic.grid import Grid
from satgram.logic.probing import probe
from satgram.logic.regions import region_of, regions
from satgram.model.deadline import NEVER
from satgram.model.picture import UNDECIDED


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


def stepped(steps):
    offers = [steps.easiest_offers(NEVER)]
    while steps.run(7):
        offers.append(steps.easiest_offers(NEVER))
    return (
        offers,
        steps.marks(),
        steps.step_totals(),
        steps.lines_searched,
        steps.open_cells,
        steps.last_cell,
    )


@pytest.mark.slow
@pytest.mark.skipif(not COMPILED, reason="needs the kernel")
@settings(max_examples=120)
@given(
    st.sampled_from([(7, 6), (12, 9), (70, 3), (2, 130), (4, 3, 3)]),
    st.sampled_from([0.4, 0.6, 0.85]),
    st.integers(0, 10**6),
    st.integers(1, 3),
)
def test_compiled_steps_equal_those_of_the_hints(shape, density, seed, inks):
    puzzle = random_puzzle(shape, density, seed, inks).with_clues_at({1: None} if seed % 2 else {})
    assert stepped(line_steps_of(puzzle)) == stepped(LineSteps(puzzle))


@pytest.mark.slow
@pytest.mark.skipif(not COMPILED, reason="needs the kernel")
@settings(max_examples=80)
@given(st.sampled_from(OTHER_KINDS), seeds)
def test_compiled_steps_equal_those_of_the_hints_for_the_other_kinds(kind, seed):
    rng = Random(seed)
    puzzle = streaky_puzzle_of(kind, rng)
    puzzle = puzzle.with_clues({line: None for line in puzzle.lines if rng.random() < seed % 3 / 5})
    marks = bytes(cell if rng.random() < seed % 2 / 5 else UNDECIDED for cell in puzzle.goal.cells)
    puzzle = puzzle.with_given(puzzle.picture(marks))
    assert stepped(line_steps_of(puzzle)) == stepped(LineSteps(puzzle))


@pytest.mark.skipif(not COMPILED, reason="needs the kernel")
@settings(max_examples=40)
@given(st.sampled_from(OTHER_KINDS), seeds)
def test_the_kernel_finds_the_same_cells_decided_by_some_marks(kind, seed):
    rng = Random(seed)
    puzzle = streaky_puzzle_of(kind, rng)
    fast, slow = line_steps_of(puzzle), LineSteps(puzzle)
    for index, line in rng.choices(list(enumerate(puzzle.lines)), k=6):
        marks = bytes(rng.choice([puzzle.goal.cells[cell], UNDECIDED]) for cell in line.cells)
        assert fast.decided_by(index, marks) == slow.decided_by(index, marks)
    with pytest.raises(ValueError, match="marks of a line"):
        fast.decided_by(index, marks + marks)


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.integers(1, 2))
def test_one_region_is_that_among_all(seed, inks):
    grid = Grid(random_puzzle((9, 8), 0.45, seed, inks))
    grid.propagate()
    for region in regions(grid):
        assert region_of(grid, region[-1], len(region)) == set(region)
        assert region_of(grid, region[-1], len(region) - 1) is None


@pytest.mark.parametrize(
    ("side", "limits"), [(10, (151, 262)), (20, (949, 1838)), (30, (2780, 5480))]
)
def test_the_documented_limits(side, limits):
    assert tuple(map(round, most_effort((side, side)))) == limits


@pytest.mark.parametrize("radius", [3, 7, 12, 20])
@pytest.mark.parametrize("power", [1, 2])
def test_a_solid_shape_is_easy(radius, power):
    span = range(-radius, radius + 1)
    shape = [[int(abs(x) ** power + abs(y) ** power <= radius**power) for x in span] for y in span]
    assert grade(Puzzle.from_picture(shape)).difficulty == "easy"


def test_one_short_stall_ranks_well_below_many():
    smile = [row.ljust(20, ".") for row in ("#..#", ".##.", "")]
    one = grade(Puzzle.from_picture([*smile, *["." * 5 + "#" * 15] * 17]))
    assert (one.difficulty, one.logic, one.hardest) == ("medium", "probe", "smile")
    assert one.techniques["smile"] == 1
    assert list(one.techniques) == [name for name in TECHNIQUES if name in one.techniques]
    [stubborn] = generate(20, difficulty="expert", seed=1)
    many = grade(stubborn)
    assert many.difficulty == "expert"
    assert many.effort > 5 * one.effort


def test_the_command(cli, saved):
    records = cli("grade", saved(TINY, AMBIGUOUS), "--json").records
    assert [(r["verdict"], r["difficulty"], r["logic"], r["sweeps"]) for r in records] == [
        ("unique", "easy", "line", 1),
        ("multiple", None, None, 3),
    ]
    assert [(r["techniques"], r["hardest"]) for r in records] == [
        ({"whole-line": 3}, "whole-line"),
        (None, None),
    ]


def test_a_puzzle_beyond_probing_is_extreme():
    rows = [[3], *[[1], [3, 1]] * 8, [1], [1]]  # These are the rows of the 9-Dom puzzle.
    graded = grade(Puzzle.from_clues(rows, [clue[::-1] for clue in reversed(rows)]))
    assert (graded.difficulty, graded.logic) == ("extreme", "search")
