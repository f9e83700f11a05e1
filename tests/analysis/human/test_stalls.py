from math import inf
from random import Random

import pytest
from extremes import OTHER_KINDS, seeds, streaky_puzzle_of
from hypothesis import given, settings
from hypothesis import strategies as st
from slow import random_puzzle

from satgram import walk_through
from satgram.analysis.human.stalls.line_views import Memory
from satgram.analysis.human.stalls.supposer import Supposer, supposer_for
from satgram.analysis.human.step import distance_from
from satgram.kernel import COMPILED
from satgram.logic.grid import Grid
from satgram.model.deadline import NEVER, Deadline
from satgram.model.errors import OutOfTimeError
from satgram.model.picture import coordinates

needs_kernel = pytest.mark.skipif(not COMPILED, reason="needs the kernel")


def answers(supposer_of, puzzle, rng):
    """Return what a supposer answers to seeded questions about a puzzle."""
    grid, solution = Grid(puzzle), puzzle.goal.cells
    supposer = supposer_of(grid, NEVER)
    found = [supposer.first_closing()]
    grid = Grid(puzzle)
    grid.propagate()
    supposer, opened = supposer_of(grid, NEVER), grid.open_cells()
    cells = rng.sample(opened, min(len(opened), 12))
    for cell in cells:
        first, second = ({cell: colour} for colour in rng.sample(grid.colours_at(cell), 2))
        lines = [line for line, _ in grid.lines_through(cell)] + rng.choices(grid.all_lines(), k=9)
        found += [
            supposer.failing_line(first, lines),
            supposer.colour_after({cell: solution[cell]}, lines, rng.choice(opened)),
            supposer.refutation(first, rng.choice([3, inf])),
            supposer.agreement(first, second, 4),
            supposer.lines_followed(),
        ]
    if puzzle.is_ordinary and len(puzzle.shape) == 2 and None not in sum(puzzle.clues, ()):
        for line in rng.sample(grid.all_lines()[1:], 6):
            for block, starts in zip(puzzle.lines[line].clue, grid.starts(line), strict=True):
                found.append(supposer.broken_starts(line, line - 1, *block, starts))
    if cells:
        found += [supposer.first_forced(cells, solution), supposer.most_revealing(cells, solution)]
    return found


@pytest.mark.slow
@needs_kernel
@settings(max_examples=70)
@given(st.sampled_from([(9, 8), (12, 11), (70, 4), (3, 130), (4, 4, 3), *OTHER_KINDS]), seeds)
def test_the_compiled_supposer_equals_its_twin(sort, seed):
    rng = Random(seed)
    if sort in OTHER_KINDS:
        puzzle = streaky_puzzle_of(sort, rng)
        puzzle = puzzle.with_clues({line: None for line in puzzle.lines if rng.random() < 0.3})
    else:
        puzzle = random_puzzle(sort, 0.35, seed, rng.randint(1, 2))
    assert answers(supposer_for, puzzle, Random(seed)) == answers(Supposer, puzzle, Random(seed))


@needs_kernel
def test_the_compiled_supposer_checks_its_arguments_and_the_deadline():
    puzzle = random_puzzle((40, 40), 0.3)
    grid = Grid(puzzle)
    grid.propagate()
    supposer = supposer_for(grid, Deadline(0))
    for way, lines in ({1600: 1}, []), ({-1: 1}, []), ({0: 1}, [80]), ({0: 1}, [-1]):
        with pytest.raises(IndexError):
            supposer.failing_line(way, lines)
    with pytest.raises(IndexError):
        supposer.first_forced([5], b"")
    with pytest.raises(OutOfTimeError):
        supposer.most_revealing(grid.open_cells(), puzzle.goal.cells)


@pytest.mark.slow
@pytest.mark.parametrize("inks", [1, 2])
def test_what_is_remembered_between_stalls_changes_no_hint(monkeypatch, inks):
    puzzles = [random_puzzle((12, 11), 0.45 - inks / 20, seed, inks) for seed in range(6)]
    remembering = [list(walk_through(puzzle)) for puzzle in puzzles]
    update = Memory.update

    def update_anew(memory, grid, deadline):
        memory.__init__()
        update(memory, grid, deadline)

    monkeypatch.setattr(Memory, "update", update_anew)
    assert [list(walk_through(puzzle)) for puzzle in puzzles] == remembering


@pytest.mark.parametrize("shape", [(1, 1), (4, 3), (3, 2, 4)])
def test_distances_are_those_between_the_coordinates(shape):
    cells = range(random_puzzle(shape).cell_count)
    for focus in cells:
        place = coordinates(shape, focus)
        assert list(map(distance_from(shape, focus), cells)) == [
            sum(abs(a - b) for a, b in zip(place, coordinates(shape, cell), strict=True))
            for cell in cells
        ]
