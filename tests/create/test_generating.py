from math import prod
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysat.solvers import Glucose4

from satgram import Picture, SatgramError, encode, generate, grade, parse
from satgram.create.random.canvas import Canvas
from satgram.model.shapes import geometry_of


def unique_by_the_direct_encoding(puzzle):
    cnf = encode(puzzle, encoding="direct", presolve=False, exclude=puzzle.goal)
    with Glucose4(bootstrap_with=cnf.clauses) as solver:
        return not solver.solve()


def is_one_piece(picture):
    inked = {cell for cell, colour in enumerate(picture.cells) if colour}
    reached = [inked.pop()]
    for cell in reached:
        reached += (found := inked.intersection(geometry_of(picture.shape).neighbours(cell)))
        inked -= found
    return not inked


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert"])
@pytest.mark.parametrize(
    ("size", "colors"), [((6, 6), 1), ((15, 8), 1), ((12, 20), 1), ((14, 14), 3), ((5, 4, 4), 1)]
)
def test_puzzles_are_unique_and_as_asked(size, colors, difficulty):
    puzzles = list(generate(size, count=2, difficulty=difficulty, colors=colors, seed=7))
    assert len({puzzle.goal for puzzle in puzzles}) == 2
    for puzzle in puzzles:
        assert (puzzle.shape, grade(puzzle).difficulty) == (size, difficulty)
        assert len(set(puzzle.goal.cells) - {0}) == colors
        assert unique_by_the_direct_encoding(puzzle)
        assert is_one_piece(puzzle.goal)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (2, 2), (100, 3), (100, 100)])
@pytest.mark.parametrize("style", ["shapes", "noise"])
def test_any_size_needs_no_guessing(size, style):
    [puzzle] = generate(size, style=style)
    assert (puzzle.shape, grade(puzzle).logic) == (size, "line")


@pytest.mark.parametrize("density", [0.3, 0.5, 0.7])
def test_the_density_is_kept(density):
    for puzzle in generate((25, 25), count=3, density=density):
        assert puzzle.goal.cells.count(1) / prod(puzzle.shape) == pytest.approx(density, abs=0.05)


@pytest.mark.parametrize("size", [(12, 10), (11, 9), (12, 9)])
@pytest.mark.parametrize("symmetry", ["mirror", "both", "rotate"])
def test_symmetry(size, symmetry):
    for puzzle in generate(size, count=4, symmetry=symmetry, colors=2):
        rows = puzzle.goal.rows()
        mirrored = [row[::-1] for row in rows]
        assert rows == (mirrored[::-1] if symmetry == "rotate" else mirrored)
        assert symmetry != "both" or rows == rows[::-1]
        assert is_one_piece(puzzle.goal)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "request_", "cause"),
    [
        ((2, 2), {"difficulty": "expert"}, "found no expert 2x2"),
        ((2, 2), {"count": 100}, "different 2x2 puzzles"),
        ((1, 9), {"difficulty": "hard"}, "always easy"),
        ((2, 2), {"colors": 5}, "cannot have 5 inks"),
        ((5, 5), {"density": float("nan")}, "density"),
        ((0, 5), {}, "at least one cell"),
    ],
)
def test_a_request_that_cannot_be_met_ends_with_a_message(size, request_, cause):
    with pytest.raises(SatgramError, match=cause):
        list(generate(size, **request_))


@pytest.mark.slow
def test_the_seed_is_told_and_gives_the_same_puzzles_for_any_jobs(cli):
    first = cli("generate", "4x4", "--count", 20)
    seed = int(first.stderr.removeprefix("seed "))
    assert cli("generate", "4x4", "--count", 20, "--seed", seed, "--jobs", 2).stdout == first.stdout
    assert parse(first.stdout) == list(generate((4, 4), count=20, seed=seed))


def test_a_3d_puzzle_hides_many_clues_and_stays_unique(cli):
    text = cli("generate", "10x10x10", "--seed", 1, "--json").stdout
    assert text.count("null") >= 100
    assert cli("check", "-", "--json", input=text).records[0]["verdict"] == "unique"


@given(st.integers(0, 10**6), st.sampled_from(["none", "both"]))
def test_a_cell_is_erased_exactly_if_the_shape_stays_in_one_piece(seed, symmetry):
    rng = Random(seed)
    canvas = Canvas((11, 9), 1, "shapes", symmetry, rng)
    canvas.draw(0.6, 1)
    for cell in rng.sample([cell for cell, colour in enumerate(canvas.cells) if colour], 10):
        without = bytes(c and at not in canvas.images(cell) for at, c in enumerate(canvas.cells))
        if canvas.cells[cell]:
            assert canvas._erase(cell) == is_one_piece(Picture(canvas.shape, without))
