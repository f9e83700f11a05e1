"""The kernel against its twins. `.ci/run` also runs this on a build that checks every index."""

from array import array
from math import exp, prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from slow import fillings, random_puzzle, runs

from satgram import Puzzle
from satgram.kernel import COMPILED
from satgram.logic.grid import Grid
from satgram.logic.masks import Masks
from satgram.model.clue import Block
from satgram.model.errors import ContradictionError
from satgram.model.limits import MAX_INKS, MAX_SIDE
from satgram.model.picture import UNDECIDED
from satgram.sat.settings import Settings
from satgram.search.arena import Arena
from satgram.search.beliefs import Beliefs

if COMPILED:
    from satgram.kernel.annealing import Annealer
    from satgram.kernel.beliefs import CompiledBeliefs
    from satgram.kernel.blocks import Blocks
    from satgram.kernel.lines import CompiledMasks

pytestmark = pytest.mark.skipif(not COMPILED, reason="the kernel is absent or switched off")

seeds = st.integers(0, 2**32)
# Around the ends of words, where a mask's two spare bits spill over, and the limit.
SIDES = [1, 2, 3, 7, 25, *range(61, 67), *range(125, 131), 192, MAX_SIDE - 1, MAX_SIDE]


def streaky_puzzle(rng, axes):
    """One side may be long. Its blocks may be longer than a word."""
    shape = [rng.choice(SIDES), *(rng.randint(1, 9 // axes + 3) for _ in range(axes - 1))]
    rng.shuffle(shape)
    inks = rng.choice([1, 1, 1, 2, 3, MAX_INKS])
    return random_puzzle(tuple(shape), rng.random(), rng.random(), inks, rng.choice([0, 0.5, 0.99]))


def spoiled(clue, rng):
    """Hidden, or such as a file may hold but no picture has."""
    return rng.choice(
        [None, (), clue[::-1], clue * 2, (*clue, Block(10**30)), (Block(1),) * (MAX_SIDE + 9)]
    )


def settled(masks, axes):
    """What each sweep changed, or the line that nothing fits."""
    try:
        return [masks.settle(masks.take_stale(axis)) for axis in list(range(axes)) * 3]
    except ContradictionError as contradiction:
        return contradiction.line


@settings(max_examples=300)
@given(seeds, st.integers(2, 3))
def test_line_logic_equals_its_twin(seed, axes):
    rng = Random(seed)
    puzzle = streaky_puzzle(rng, axes)
    clues = [line.clue for line in puzzle.lines]
    colours, shown = puzzle.inks + 1, rng.choice([0, 0.1, 0.7])
    marks = bytes(colour if rng.random() < shown else UNDECIDED for colour in puzzle.goal.cells)
    twins = [kind(puzzle.shape, colours, clues, marks) for kind in (CompiledMasks, Masks)]
    for _ in range(3):
        fast, slow = twins = [masks.copy() for masks in twins]
        outcome = settled(fast, axes)
        assert outcome == settled(slow, axes)
        if isinstance(outcome, int):
            return
        assert (fast.cells(), fast.choices()) == (slow.cells(), slow.choices())
        assert fast.has_stale() == slow.has_stale()
        assert fast.allows(colours - 1) == slow.allows(colours - 1)
        for line in rng.choices(range(len(clues)), k=20):
            assert fast.of_line(line) == slow.of_line(line)
            assert slow.has_stale() or fast.starts(line) == slow.starts(line)
        if (cell := slow.cells().find(UNDECIDED)) >= 0 and rng.random() < 0.5:
            colour = rng.randrange(colours)
            for masks in twins:
                masks.forbid(cell, colour)
        else:
            line = rng.randrange(len(clues))
            change = {line: spoiled(clues[line], rng)}
            for masks in twins:
                masks.reclue(change)


def test_bad_arguments_raise_instead_of_reaching_memory():
    one = (Block(1),)
    masks = CompiledMasks((1, 1), 2, [one, one], None)
    for call in (
        lambda: masks.of_line(2),
        lambda: masks.starts(-1),
        lambda: masks.settle([0, 9]),
        lambda: masks.forbid(1, 0),
        lambda: masks.allows(2),
        lambda: masks.take_stale(2),
    ):
        with pytest.raises(IndexError):
            call()
    for block in Block(0), Block(1, 0), Block(1, 2):
        with pytest.raises(ValueError, match="not a block"):
            masks.reclue({0: (block,)})
    row = Puzzle.from_picture(["#.#."]).lines[0]
    for starts in [0, 4], [1, 16], [2, 4], [3, 4]:
        with pytest.raises(ValueError, match="do not fit"):
            Blocks([row], [starts], [b"\1" * 4] * 2)


def arena_of(puzzle):
    grid = Grid(puzzle)
    grid.propagate()
    return Arena(grid, Settings(max_clauses=10**9))


@settings(max_examples=100)
@given(seeds, st.integers(1, 3), st.sampled_from([(9, 7), (60, 3), (4, 3, 3)]))
def test_beliefs_equal_their_twin(seed, inks, shape):
    rng = Random(seed)
    puzzle = random_puzzle(shape, 0.45, seed, inks, stickiness=0.95 if 60 in shape else 0)
    grid = Grid(puzzle).with_all_starts()
    arena = Arena(grid, Settings(presolve=False))
    if not arena.voices:
        return
    # Lines that all differ from what they hear are decided by rounding, so take one axis.
    axis = rng.choice(grid.axes)
    arena.voices = [line for line in arena.voices if line in grid.lines_of(axis)]
    grain = rng.randbytes(inks * prod(shape))
    twins = CompiledBeliefs(arena.blocks, grain, 2), Beliefs(grid, arena.voices, grain, 2)
    for beliefs in twins:
        beliefs.update(0.2, 0.9, 0)
        beliefs.update(0.5, 1, 0.01)
        beliefs.remember(0.5)
    fast, slow = twins
    assert list(fast.average_odds()) == pytest.approx(list(slow.average_odds()), abs=0.02)
    assert fast.movement() == pytest.approx(slow.movement(), abs=1e-3)
    assert fast.quantiles(0.3) == slow.quantiles(0.3)
    assert sum(a != b for a, b in zip(fast.likeliest(), slow.likeliest(), strict=True)) <= 1


def anneal_slowly(puzzle, grid, odds, rounds, pull, step, rise, decay):
    """The rows' picture in the last round, and whether the columns agreed with it."""
    cells, inks = range(puzzle.cell_count), range(1, puzzle.inks + 1)

    def vote(colour, ink):
        return 0.5 if colour == ink else 0 if colour else -0.5

    def best(axis, leaning):
        picture = {}
        for line in (line for line in puzzle.lines if line.axis == axis):
            ways = [
                list(zip(line.cells, way, strict=True))
                for way in fillings(line.clue, len(line.cells), puzzle.inks)
            ]
            ways = [way for way in ways if all(k in grid.colours_at(c) for c, k in way)]
            picture.update(
                max(ways, key=lambda way: sum(weight[c] * leaning[c, k] for c, k in way if k))
            )
        return picture

    leaning, weight = {}, dict.fromkeys(cells, 1)
    for cell in cells:
        chances = [1] + [exp(odds[(ink - 1) * len(cells) + cell]) for ink in inks]
        leaning |= {(cell, ink): (chances[ink] - 1) / sum(chances) / 2 for ink in inks}
    for _ in range(rounds):
        rows = best(0, leaning)
        columns = best(1, {(c, k): 2 * vote(rows[c], k) - x for (c, k), x in leaning.items()})
        if rows == columns:
            break
        for (cell, ink), x in leaning.items():
            a, b = vote(rows[cell], ink), vote(columns[cell], ink)
            leaning[cell, ink] = x + step * (b - a) + pull * (a - x)
        for cell in cells:
            weight[cell] += rise * (rows[cell] != columns[cell]) + decay * (1 - weight[cell])
    return bytes(rows[cell] for cell in cells), rows == columns


@settings(max_examples=60)
@given(seeds, st.integers(1, 2), st.integers(1, 6))
def test_annealing_equals_its_slow_twin(seed, inks, rounds):
    rng = Random(seed)
    puzzle = random_puzzle((9, 8) if inks == 1 else (6, 6), 0.3, seed, inks)
    arena = arena_of(puzzle)
    odds = array("f", [rng.gauss(0, 2) for _ in range(inks * puzzle.cell_count)])
    annealer = Annealer(arena.blocks, odds)
    agreed = annealer.run(rounds, 0.03, 1, 0.5, 0.2, 0.1)
    expected = anneal_slowly(puzzle, arena.grid, odds, rounds, 0.03, 0.5, 0.2, 0.1)
    assert (annealer.picture(), agreed) == expected


@settings(max_examples=120)
@given(seeds)
def test_at_any_size_and_odds_the_rows_keep_their_clues(seed):
    rng = Random(seed)
    puzzle = streaky_puzzle(rng, 2)
    arena = arena_of(puzzle)
    beliefs = CompiledBeliefs(arena.blocks, rng.randbytes(puzzle.inks * puzzle.cell_count), 50)
    for feedback in 0, 0, 3:
        beliefs.update(0.1, 1, feedback)
    beliefs.remember(1)
    odds = beliefs.average_odds()
    assert all(abs(each) < 1e5 for each in odds)
    annealer = Annealer(arena.blocks, odds)
    annealer.run(3, 0.03, 1.01, 0.5, 0.05, 0.001)
    cells = annealer.picture()
    # Any windows must be safe, even those that are out of order.
    earliest, latest = (
        [start + rng.randint(-9, 9) for start in beliefs.quantiles(share)] for share in (0.2, 0.8)
    )
    annealer.confine(earliest, latest)
    annealer.lean(0.2)
    annealer.run(3, 0.03, 1.01, 0.5, 0.05, 0.001)
    for row in arena.voices:
        if (line := puzzle.lines[row]).axis == 0 and puzzle.inks == 1:
            assert runs(cells[cell] for cell in line.cells) == line.clue
