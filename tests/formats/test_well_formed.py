"""The quick reader of .non agrees with the general one."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from slow import random_puzzle

from satgram import serialize
from satgram.formats.non import well_formed_puzzle
from satgram.formats.typed.labelled import labelled_puzzle


def written(rng, format="non"):
    shape = rng.randint(1, 7), rng.randint(1, 7)
    puzzle = random_puzzle(shape, rng.random(), rng.random(), rng.choice([1, 1, 2, 3]))
    title = rng.choice(["", "rows", 'A "cat" & 3 dogs', "width 3"])
    puzzle = replace(puzzle, title=title, goal=rng.choice([None, puzzle.goal]))
    return serialize([puzzle], format).data.decode()


@pytest.mark.slow
@settings(max_examples=200)
@given(st.integers(0, 2**32))
def test_what_we_write_needs_no_guessing(seed):
    text = written(Random(seed))
    assert well_formed_puzzle(text) == labelled_puzzle(text, 1)


@pytest.mark.slow
@settings(max_examples=600)
@given(st.integers(0, 2**32))
def test_a_spoiled_file_is_read_alike_or_left_to_the_guessing(seed):
    rng = Random(seed)
    lines = written(rng).split("\n")
    at = rng.randrange(len(lines))
    line = lines[at]
    slips = [], [line, line], [line, ""], [line + rng.choice(",0a1 ")], [line[:-1]], ["0" + line]
    lines[at : at + 1] = rng.choice(slips)
    text = "\n".join(lines)
    if puzzle := well_formed_puzzle(text):
        assert puzzle == labelled_puzzle(text, 1)
