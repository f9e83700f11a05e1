"""These tests compare the line solver, propagation and placements with brute force."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from slow import fillings, line_logic, runs, small_puzzles

from satgram.logic.grid import Grid
from satgram.logic.line import masks_of, plan_of, positions, settle
from satgram.logic.placements import count_placements, placements, summarize_line
from satgram.model.clue import Block, clue_of
from satgram.model.errors import ContradictionError
from satgram.model.picture import UNDECIDED


def settled(lengths, marks):
    """Apply a clue to a line drawn with "#", "." and "?", and return it so drawn, or None."""
    cells = bytes({"#": 1, ".": 0, "?": UNDECIDED}[mark] for mark in marks)
    result = settle(plan_of(tuple(map(Block, lengths))), len(cells), masks_of(cells, 2))
    if result is None:
        return None
    blank, filled = result[0]
    return "".join(" .#?"[(blank >> i & 1) + 2 * (filled >> i & 1)] for i in range(len(cells)))


@pytest.mark.parametrize(
    ("clue", "before", "after"),
    [
        ([3], "????", "?##?"),
        ([], "???", "..."),
        ([1, 1], "???", "#.#"),
        ([2], "??#??", ".?#?."),
        ([2, 2], "?.??????", "..?#??#?"),
        ([4], "???", None),
        ([1], "#?#", None),
    ],
)
def test_lines_as_pictures(clue, before, after):
    assert settled(clue, before) == after


@given(st.lists(st.integers(0, 3)))
def test_a_clue_is_the_runs_of_its_line(cells):
    assert clue_of(bytes(cells)) == runs(cells)


def starts_in(cells):
    return [i for i, colour in enumerate(cells) if colour and (i == 0 or cells[i - 1] != colour)]


@pytest.mark.slow
@settings(max_examples=1500)
@given(st.data())
def test_the_line_solver_equals_trying_every_filling(data):
    inks = data.draw(st.integers(1, 3))
    size = data.draw(st.integers(1, {1: 11, 2: 7, 3: 5}[inks]))
    clue = runs(data.draw(st.lists(st.integers(0, inks), min_size=size, max_size=size)))
    mask = st.integers(0, 2**size - 1)
    masks = [(2**size - 1) & ~(data.draw(mask) & data.draw(mask)) for _ in range(inks + 1)]
    ways = [
        way
        for way in fillings(clue, size, inks)
        if all(masks[colour] >> i & 1 for i, colour in enumerate(way))
    ]
    result = settle(plan_of(clue), size, masks)
    assert (result is None) == (not ways)
    if ways:
        assert [set(positions(mask)) for mask in result[0]] == [
            {i for way in ways for i in range(size) if way[i] == c} for c in range(inks + 1)
        ]
        assert [set(positions(mask)) for mask in result[1]] == [
            set(starts) for starts in zip(*map(starts_in, ways), strict=True)
        ]


@settings(max_examples=300)
@given(small_puzzles())
def test_propagation_equals_its_slow_twin(puzzle):
    grid, expected = Grid(puzzle), line_logic(puzzle)
    if expected is None:
        with pytest.raises(ContradictionError):
            grid.propagate()
        return
    sweeps = grid.propagate()
    assert ([set(grid.colours_at(cell)) for cell in range(puzzle.cell_count)], sweeps) == expected
    assert grid.cells() == bytes(min(left) if len(left) == 1 else UNDECIDED for left in expected[0])


@pytest.mark.slow
@settings(max_examples=500)
@given(st.lists(st.integers(1, 3), max_size=3), st.integers(0, 2), st.text("????#.", max_size=9))
def test_placements_equal_trying_every_start(blocks, gap, known):
    length = len(known)

    def painted(starts):
        filled = {at + i for at, size in zip(starts, blocks, strict=True) for i in range(size)}
        return "".join("#" if cell in filled else "." for cell in range(length))

    expected = [
        starts
        for starts in product(*(range(length - size + 1) for size in blocks))
        if all(starts[i] + blocks[i] + gap <= starts[i + 1] for i in range(len(blocks) - 1))
        and all(mark in ("?", cell) for mark, cell in zip(known, painted(starts), strict=True))
    ]
    assert list(placements(blocks, length, min_gap=gap, known=known)) == expected
    assert count_placements(blocks, length, min_gap=gap, known=known) == len(expected)
    summary = summarize_line(blocks, length, min_gap=gap, known=known)
    assert (summary is None) == (not expected)
    if expected:
        assert (summary.leftmost, summary.rightmost) == (expected[0], expected[-1])
        columns = [set(cells) for cells in zip(*map(painted, expected), strict=True)]
        assert summary.forced == "".join("?" if len(c) > 1 else min(c) for c in columns)


def test_only_a_block_that_is_marked_in_full_is_ticked_off():
    assert summarize_line([2, 3], 8, known="##.?##??").finished == (True, False)
    assert summarize_line([1, 1], 7, known="??.#.??").finished == (False, False)
