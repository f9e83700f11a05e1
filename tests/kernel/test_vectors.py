"""These tests compare beliefs and annealing with their twins, for each usable instruction set."""

import os
import subprocess
from array import array
from itertools import pairwise, product
from math import prod
from random import Random

import pytest
from extremes import INSTRUCTIONS, blocks_of, needs_kernel, seeds, streaky_puzzle
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import SATGRAM
from slow import random_puzzle, runs

from satgram import serialize
from satgram.kernel import COMPILED, vectorised
from satgram.logic.grid import Grid
from satgram.logic.line import positions
from satgram.model.clue import gaps_after
from satgram.search.beliefs import Beliefs

if COMPILED:
    from satgram.kernel.blocks import Blocks

pytestmark = needs_kernel
on_each_path = pytest.mark.parametrize("instructions", INSTRUCTIONS)


@pytest.mark.slow
@on_each_path
@settings(max_examples=100)
@given(seeds, st.integers(1, 3), st.sampled_from([(9, 7), (60, 3), (4, 3, 3)]))
def test_beliefs_equal_their_twin(instructions, seed, inks, shape):
    rng = Random(seed)
    puzzle = random_puzzle(shape, 0.45, seed, inks, stickiness=0.95 if 60 in shape else 0)
    grid = Grid(puzzle).with_all_starts()
    # Rounding decides a line whose placements all contradict what it hears, so take only one axis.
    lines = [line for line in grid.lines_of(rng.choice(grid.axes)) if puzzle.lines[line].clue]
    if not lines:
        return
    random = rng.randbytes(inks * prod(shape))
    blocks = Blocks(Grid(puzzle).compiled())
    fast = vectorised("beliefs", instructions).CompiledBeliefs(blocks, lines, random, 2)
    slow = Beliefs(grid, lines, random, 2)
    for beliefs in fast, slow:
        beliefs.update(0.2, 0)
        beliefs.update(0.5, 0.01)
        beliefs.remember(0.5)
    assert list(fast.average_odds()) == pytest.approx(list(slow.average_odds()), abs=0.02)
    assert fast.movement() == pytest.approx(slow.movement(), abs=1e-3)
    assert fast.quantiles(0.3) == slow.quantiles(0.3)
    assert sum(a != b for a, b in zip(fast.likeliest(), slow.likeliest(), strict=True)) <= 1
    for beliefs in fast, slow:
        beliefs.push(random[::-1], 2)
        beliefs.remember(1)
    pairs = zip(fast.average_odds(), slow.average_odds(), strict=True)
    assert sum(abs(a - b) > 0.05 for a, b in pairs) <= 1  # Rounding may turn a close draw.
    for beliefs in fast, slow:
        beliefs.release()
        beliefs.remember(1)
    assert list(fast.average_odds()) == pytest.approx(list(slow.average_odds()), abs=0.05)


def signed(word):
    """Return the lowest 16 bits of a number, read as a signed integer."""
    return (word + 0x8000) % 0x10000 - 0x8000


def noises(state):
    """Yield the signed random numbers that a 16-bit xorshift makes from this state."""
    while True:
        state ^= (state << 7) & 0xFFFF
        state ^= state >> 9
        state ^= (state << 8) & 0xFFFF
        yield signed(state)


def placements(grid, index):
    """Return every placement of a line, each as a set of (ink, cell).

    Those whose last blocks lie furthest left come first.
    """
    line = grid.puzzle.lines[index]
    ranges = [range(min(positions(mask)), mask.bit_length()) for mask in grid.starts(index)]
    taken = [
        block.length + gap for block, gap in zip(line.clue, gaps_after(line.clue), strict=True)
    ]
    return [
        {
            (ink, line.cells[start + offset])
            for (length, ink), start in zip(line.clue, starts, strict=True)
            for offset in range(length)
        }
        for starts in sorted(product(*ranges), key=lambda starts: starts[::-1])
        if all(b - a >= room for (a, b), room in zip(pairwise(starts), taken, strict=False))
    ]


def anneal_slowly(grid, seed, noise, decay, pull, row_bonus, column_bonus):
    """Anneal as one lane does, in its fixed point, and yield the columns' choice in each round."""
    puzzle = grid.puzzle
    marks = list(product(range(1, puzzle.inks + 1), range(puzzle.cell_count)))
    ways = [[placements(grid, line) for line in grid.lines_of(axis)] for axis in grid.axes]
    random = noises(seed | 1)
    leaning = {mark: 2048 + (next(random) * int(noise * 8192) >> 16) for mark in marks}

    def bias(ink, cell):
        left = grid.colours_at(cell)
        return -384 if ink not in left else 0 if 0 in left else 384

    def best(axis, values):
        gain = {mark: (values[mark] >> 5) + bias(*mark) for mark in marks}
        return set().union(
            *(max(line, key=lambda way: sum(map(gain.get, way))) for line in ways[axis])
        )

    rows = columns = set()
    while True:
        for mark in marks:
            move = 4096 * (mark in columns) - (4096 - int(pull * 4096)) * (mark in rows)
            leaning[mark] += move - (leaning[mark] * int(decay * 65536) >> 16)
        rows = best(0, {m: leaning[m] + int(row_bonus * 4096) * (m in columns) for m in marks})
        columns = best(1, {m: int(column_bonus * 4096) * (m in rows) - leaning[m] for m in marks})
        yield columns


@pytest.mark.slow
@on_each_path
@settings(max_examples=25)
@given(
    seeds,
    st.sampled_from([((9, 8), 0.3, 1), ((6, 6), 0.3, 2), ((36, 4), 0.04, 1), ((4, 35), 0.04, 2)]),
)
def test_each_lane_anneals_as_its_slow_twin(instructions, seed, case):
    shape, density, inks = case
    puzzle = random_puzzle(shape, density, seed, inks)
    if max(len(line.clue) * len(line.cells) for line in puzzle.lines) > 110:
        return
    grid, blocks = blocks_of(puzzle)
    lane_seeds = Random(seed).randbytes(32)
    forces = 0.05, 0.07, 0.75, 3
    annealer = vectorised("annealing", instructions).Annealer(blocks, None, 0.25, lane_seeds)
    found = annealer.run(5, *forces)
    for lane in 0, 7, 8, 15:
        twin = anneal_slowly(grid, array("H", lane_seeds)[lane], 0.25, *forces)
        for _ in range(annealer.rounds):
            columns = next(twin)
        inked = {(ink, cell) for cell, ink in enumerate(annealer.picture(lane)) if ink}
        assert inked == columns
    assert (found is not None) == (annealer.fewest_disputes == 0)


@pytest.mark.slow
@settings(max_examples=100)
@given(seeds)
def test_at_any_size_and_force_the_paths_agree_and_the_columns_keep_their_clues(seed):
    rng = Random(seed)
    puzzle = streaky_puzzle(rng, 2)
    grid, blocks = blocks_of(puzzle)
    random, lane_seeds = rng.randbytes(puzzle.inks * puzzle.cell_count), rng.randbytes(32)
    # With no decay the leanings reach their limits, and the sums wrap.
    forces = rng.choice([(0.02, 0.03, 0.7, 3.4), (0, 7, 7.9, 7.9), (0.49, 0, -7.9, -7.9)])
    outcomes = []
    for instructions in INSTRUCTIONS:
        compiled = vectorised("beliefs", instructions).CompiledBeliefs
        beliefs = compiled(blocks, list(grid.all_lines()), random, 50)
        for feedback in 0, 0, 3:
            beliefs.update(0.1, feedback)
        beliefs.remember(1)
        odds = beliefs.average_odds()
        annealer = vectorised("annealing", instructions).Annealer(blocks, odds, 3.9, lane_seeds)
        found = annealer.run(12, *forces)
        outcomes.append((odds, found, [annealer.picture(lane) for lane in (0, 9, 15)]))
    assert all(outcome == outcomes[0] for outcome in outcomes)
    odds, found, pictures = outcomes[0]
    assert all(abs(each) < 1e5 for each in odds)
    for line in puzzle.lines:
        for cells in [found] * bool(found) + pictures * line.axis:
            assert runs(cells[cell] for cell in line.cells) == line.clue


@on_each_path
def test_bad_arguments_raise_instead_of_reaching_memory(instructions):
    _, blocks = blocks_of(random_puzzle((4, 4)))
    _, box = blocks_of(random_puzzle((2, 2, 2)))
    annealer = vectorised("annealing", instructions).Annealer
    for arguments in (
        (box, None, 0, bytes(32)),
        (blocks, None, 0, bytes(2)),
        (blocks, array("f", [0]), 0, bytes(32)),
    ):
        with pytest.raises(ValueError, match="cannot be annealed"):
            annealer(*arguments)
    with pytest.raises(IndexError):
        annealer(blocks, None, 0, bytes(32)).picture(16)
    for lines, random in ([8], bytes(16)), ([-1], bytes(16)), ([0], bytes(15)):
        with pytest.raises(ValueError, match="do not fit"):
            vectorised("beliefs", instructions).CompiledBeliefs(blocks, lines, random, 0)


@pytest.mark.slow
def test_the_switch_changes_the_instructions_but_no_answer():
    puzzles = [random_puzzle((25, 25), 0.35, 1), random_puzzle((60, 60), 0.35, 1)]
    text = serialize([*puzzles, random_puzzle((24, 30), 0.35, 1, 2)], "json").data

    def output(switch, *arguments):
        environment = os.environ | {"SATGRAM_NO_AVX2": switch}
        return subprocess.check_output([*SATGRAM, *arguments], input=text, env=environment)

    assert output(os.environ.get("SATGRAM_NO_AVX2", ""), "--version").endswith(
        f"with {INSTRUCTIONS[0]}\n".encode()
    )
    assert output("1", "--version").endswith(f"with {INSTRUCTIONS[-1]}\n".encode())
    assert output("", "solve", "--seed", "3", "-") == output("1", "solve", "--seed", "3", "-")
