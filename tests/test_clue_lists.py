"""Clues built from known blocks equal those that are read one by one, and so do the faults."""

import json
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from puzzle_table import KINDS
from slow import random_puzzle

from satgram import Puzzle, SatgramError, clue_lists, parse, serialize
from satgram.clue_lists import KnownBlocks, summary_of
from satgram.formats import entries
from satgram.kernel import COMPILED
from satgram.model.clue import Block, CappedBlock
from satgram.model.picture import picture_from_rows

SEEDS = st.integers(0, 2**32)
ODD_VALUES = [0, -1, 2, 2047, 2048, 10**30, True, 1.0, None, "", "a", "ab", "?", "é", "\0", {}]
ODD_VALUES += [[], [0], [1], [1, 1], [0, 1], [1, "b"], [True, "a"], ["?", "a"], [1, "#", "", ""]]
ODD_TEXTS = [*"0129ab?#*,; \t[]()/\\.-R\0é٣", "", "?#", "?*", "123456789", "1234567890"]
TEXT_FORMATS = ["non", "g", "nin", "mk", "cwd", "lists", "tatham", "puzzlink", "tournament", "xml"]


def one_by_one(known, spelt_clues, read_clue):
    return tuple(map(read_clue, range(len(spelt_clues))))


def assert_read_alike(text, format):
    def outcomes():
        found = entries(text, format=format)
        return [str(entry) if isinstance(entry, SatgramError) else entry for entry in found]

    quickly = outcomes()
    with patch.multiple(KnownBlocks, in_lists=one_by_one, in_lines=one_by_one):
        assert quickly == outcomes()


def some_puzzle(rng):
    if rng.random() < 0.4:
        return rng.choice(list(KINDS.values()))
    side = rng.randint(1, 7)
    return random_puzzle((side, side), rng.random(), rng.random(), rng.choice([1, 1, 2, 3]))


def spoil(lists, rng):
    """Replace, repeat or remove one item of some nested lists, at any depth."""
    at = rng.randrange(len(lists))
    if isinstance(lists[at], list) and lists[at] and rng.random() < 0.8:
        spoil(lists[at], rng)
    else:
        odd = [rng.choice(ODD_VALUES)]
        lists[at : at + 1] = rng.choice([odd, odd, odd, [], [lists[at]] * 2])


@pytest.mark.slow
@settings(max_examples=250)
@given(SEEDS)
def test_json_of_every_kind_is_read_alike(seed):
    rng = Random(seed)
    text = serialize(some_puzzle(rng), "json").data
    assert_read_alike(text, "json")
    spoil((item := json.loads(text))["rows"], rng)
    assert_read_alike(json.dumps(item), "json")


@pytest.mark.slow
@settings(max_examples=250)
@given(SEEDS)
def test_text_is_read_alike(seed):
    rng = Random(seed)
    puzzle = some_puzzle(rng)
    for format in rng.sample(TEXT_FORMATS, len(TEXT_FORMATS)):
        try:
            text = serialize(puzzle, format).data.decode()
        except SatgramError:
            continue
        assert_read_alike(text, format)
        at = rng.randrange(len(text) // 2, len(text))
        assert_read_alike(
            text[:at] + rng.choice(ODD_TEXTS) + text[at + rng.randint(0, 1) :], format
        )
        break


@given(SEEDS)
def test_the_summary_of_blocks_matches_its_twin(seed):
    rng = Random(seed)
    blocks = [Block(rng.randrange(9), rng.choice([1, 2, 63, 64, 65, 200])) for _ in range(4)]
    clues = (None, (), tuple(blocks[:2])), (tuple(rng.sample(blocks, rng.randrange(3))),)
    quickly = summary_of(clues)
    with patch.object(clue_lists, "COMPILED", False):
        assert quickly == summary_of(clues)


@pytest.mark.skipif(not COMPILED, reason="only the kernel keeps a table")
def test_a_spelling_is_read_once_and_a_full_table_starts_again():
    asked = []
    known = KnownBlocks(lambda spelling: asked.append(spelling) or Block(*spelling))
    assert known.in_lists([[[2, 1], (2, 1)], ((2, 1),)], None) == ((Block(2),) * 2, (Block(2),))
    assert asked == [[2, 1]]
    clues = tuple(tuple(Block(length, ink) for length in range(1, 2000)) for ink in (1, 2, 1))
    assert known.in_lists(clues, None) == clues


@pytest.mark.parametrize("lookalike", [True, 1.0, "1", [1]])
def test_what_equals_a_known_length_is_still_no_length(lookalike):
    with pytest.raises(SatgramError, match=r"column 1 holds .*, which is not a block's length"):
        Puzzle.from_clues([[1]], [[1, lookalike]])


def test_brackets_that_are_caps_do_not_enclose_a_clue():
    palette = "#d\n 1:# #000000\n (:d #ffffff/#000000 <<\n ):b #000000\\#ffffff ><\n"
    [puzzle] = parse(f"{palette}: rows\n(3)\n: columns\n(1\n1\n1\n: end\n")
    assert puzzle.clues[0] == ((CappedBlock(3, 1, 2, 3),),)


@pytest.mark.parametrize("symbol", ["z", "é", "\ud800"])
def test_a_strange_symbol_in_a_picture_is_placed_in_its_row(symbol):
    with pytest.raises(SatgramError, match="row 2 of the picture holds"):
        picture_from_rows([["#.", ".."], ["x?", "." + symbol]])
