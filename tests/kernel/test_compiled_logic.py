"""These tests compare compiled line logic, probing and checking with their uncompiled twins.

`.ci/run` also runs this folder on a build that checks every index.
"""

from random import Random

import pytest
from extremes import OTHER_KINDS, needs_kernel, puzzles_of_every_kind, seeds, streaky_puzzle_of
from hypothesis import given, settings
from hypothesis import strategies as st
from slow import fits, random_puzzle, small_puzzles
from slow_kinds import small_puzzle

from satgram.checker import broken_clue, failed_sum, fault_in
from satgram.kernel import COMPILED
from satgram.logic import probing
from satgram.logic.grid import Grid
from satgram.logic.masks import Masks
from satgram.model.clue import Block
from satgram.model.clue_kind import PLAIN
from satgram.model.deadline import NEVER
from satgram.model.errors import ContradictionError
from satgram.model.hexagon import Hexagon
from satgram.model.limits import MAX_SIDE
from satgram.model.picture import UNDECIDED

if COMPILED:
    from satgram.kernel.checker import adds_up, meets_clues
    from satgram.kernel.masks import CompiledMasks
    from satgram.kernel.probing import Prober

pytestmark = needs_kernel


def spoiled(puzzle, line, rng):
    """Return a hidden clue for a line, or a wrong one of a sort that a file could hold."""
    clue = line.clue
    if not puzzle.clue_kind.has_plain_blocks:
        other = rng.choice([other for other in puzzle.lines if other.axis == line.axis])
        more = rng.choice([1, 10**30])
        longer = tuple(each._replace(length=each.length + more) for each in clue if each.colour)
        return rng.choice([None, (), other.clue, longer])
    return rng.choice(
        [None, (), clue[::-1], clue * 2, (*clue, Block(10**30)), (Block(1),) * (MAX_SIDE + 9)]
    )


def settled(masks, axes):
    """Sweep each axis three times, and return what changed, or the line that nothing fits."""
    try:
        return [masks.settle(masks.take_stale(axis)) for axis in range(axes)] + [
            masks.sweep(axis, NEVER) for axis in list(range(axes)) * 2
        ]
    except ContradictionError as contradiction:
        return contradiction.line


@pytest.mark.slow
@settings(max_examples=300)
@given(puzzles_of_every_kind(), seeds)
def test_line_logic_equals_its_twin(puzzle, seed):
    rng, axes = Random(seed), len(puzzle.clues)
    clues = [line.clue for line in puzzle.lines]
    colours, shown = puzzle.inks + 1, rng.choice([0, 0.1, 0.7])
    marks = bytes(colour if rng.random() < shown else UNDECIDED for colour in puzzle.goal.cells)
    arguments = puzzle.shape, colours, clues, marks, puzzle.clue_kind
    twins = [CompiledMasks(*arguments), Masks(*arguments)]
    for _ in range(3):
        fast, slow = twins = [masks.copy() for masks in twins]
        outcome = settled(fast, axes)
        assert outcome == settled(slow, axes)
        if isinstance(outcome, int):
            return
        assert (fast.cells(), fast.choices()) == (slow.cells(), slow.choices())
        assert fast.has_stale() == slow.has_stale()
        some = range(rng.randrange(2), len(clues))
        if puzzle.clue_kind.has_plain_blocks and not slow.has_stale():
            assert fast.spare_starts(some) == slow.spare_starts(some)
        assert all(fast.allows(colour) == slow.allows(colour) for colour in (0, colours - 1))
        for line in rng.choices(range(len(clues)), k=20):
            assert fast.of_line(line) == slow.of_line(line)
            assert slow.has_stale() or fast.starts(line) == slow.starts(line)
        if (cell := slow.cells().find(UNDECIDED)) >= 0 and rng.random() < 0.5:
            colour = rng.randrange(colours)
            for masks in twins:
                masks.forbid(cell, colour)
        else:
            line = rng.randrange(len(clues))
            change = {line: spoiled(puzzle, puzzle.lines[line], rng)}
            for masks in twins:
                masks.reclue(change)


def test_bad_arguments_raise_instead_of_reaching_memory():
    one = (Block(1),)
    masks = CompiledMasks((1, 1), 2, [one, one], None, PLAIN)
    triddler = CompiledMasks(Hexagon((2,) * 6), 2, [one] * 12, None, PLAIN)
    for call in (
        lambda: masks.of_line(2),
        lambda: masks.starts(-1),
        lambda: masks.spare_starts([0, 2]),
        lambda: masks.settle([0, 9]),
        lambda: masks.forbid(1, 0),
        lambda: triddler.forbid(0, 0),
        lambda: masks.allows(2),
        lambda: masks.take_stale(2),
        lambda: masks.sweep(2, NEVER),
    ):
        with pytest.raises(IndexError):
            call()
    for block in Block(0), Block(1, 0), Block(1, 2):
        with pytest.raises(ValueError, match="not a block"):
            masks.reclue({0: (block,)})
    with pytest.raises(ValueError, match="cannot be probed"):
        Prober(masks, bytes(2))


def colours_left(grid, narrow):
    """Return the masks that `narrow` leaves in a copy of a grid, or None after a contradiction."""
    grid = grid.copy()
    try:
        narrow(grid)
    except ContradictionError:
        return None
    return [grid.masks(line) for line in grid.all_lines()]


def probe_slowly(grid):
    """Probe a grid with the uncompiled twin of the prober."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grid, "is_compiled", False)
        probing.probe(grid, NEVER)


@st.composite
def stalling_puzzles(draw):
    """Draw a sparse puzzle or one with hidden clues, which line logic is unlikely to finish."""
    rng = Random(draw(seeds))
    if kind := draw(st.sampled_from([None, None, *OTHER_KINDS])):
        puzzle = streaky_puzzle_of(kind, rng)
        if puzzle.cell_count > 150:
            return small_puzzle(kind, rng.random())
        return puzzle.with_clues({line: None for line in puzzle.lines if line.axis == 2})
    shape = rng.choice([(12, 12), (16, 9), (66, 4), (3, 130), (5, 4, 4)])
    return random_puzzle(shape, rng.uniform(0.15, 0.45), rng.random(), rng.choice([1, 1, 2, 4]))


@pytest.mark.slow
@settings(max_examples=200)
@given(st.one_of(small_puzzles(), stalling_puzzles()), st.integers(1, 500))
def test_probing_equals_its_twin_however_it_is_sliced(puzzle, work):
    def probe_in_slices(grid):
        goal = puzzle.goal and puzzle.goal.cells
        prober = Prober(grid.compiled(), goal if goal and not fault_in(puzzle, goal) else None)
        while not prober.is_finished:
            prober.run(work)

    if (grid := Grid(puzzle)).survives():
        expected = colours_left(grid, probe_slowly)
        assert colours_left(grid, lambda grid: probing.probe(grid, NEVER)) == expected
        assert colours_left(grid, probe_in_slices) == expected


@pytest.mark.slow
@settings(max_examples=300)
@given(puzzles_of_every_kind(), seeds)
def test_the_checker_equals_its_twins(puzzle, seed):
    rng = Random(seed)
    cells = bytearray(puzzle.goal.cells)
    if rng.random() < 0.4:
        cells[rng.randrange(len(cells))] = rng.randint(0, puzzle.inks)
    if rng.random() < 0.5:
        line = rng.choice(puzzle.lines)
        puzzle = puzzle.with_clues({line: spoiled(puzzle, line, rng)})
    passes = meets_clues(puzzle, bytes(cells))
    assert passes == (broken_clue(puzzle, bytes(cells)) is None)
    assert not puzzle.is_ordinary or passes == fits(puzzle, cells)
    assert adds_up(puzzle) == (failed_sum(puzzle) is None)
