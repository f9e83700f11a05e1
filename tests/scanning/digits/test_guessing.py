"""These tests check how digits become clues, without any image."""

from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from satgram.scanning.clues.transcript import Transcript
from satgram.scanning.digits.guesses import DOUBT_COST, ClueGuess, guesses_for
from satgram.scanning.digits.recogniser import Digit


def digit(value, x, y=0, *, joined=-8, rival=None, presence=1):
    chances = np.zeros(10)
    chances[value] = 1
    if rival is not None:
        chances[[value, rival]] = 0.8, 0.2
    return Digit(x, y, 0.6, 0.35, presence, chances, joined)


def clues(digits, axis=0, length=20):
    return [guess.clue for guess in guesses_for(digits, axis, length)]


def test_close_digits_may_be_one_number_or_two():
    assert clues([digit(1, 0, joined=2), digit(2, 0.4)])[:2] == [(12,), (1, 2)]
    assert clues([digit(1, 0, joined=-2), digit(2, 0.4)])[:2] == [(1, 2), (12,)]
    assert (12,) not in clues([digit(1, 0, joined=2), digit(2, 1)])


def test_a_number_fits_its_line_and_a_zero_stands_alone():
    assert clues([digit(1, 0, joined=8), digit(2, 0.4)], length=10)[0] == (1, 2)
    assert clues([digit(1, 0), digit(0, 0.4)])[0] == (10,)
    assert clues([digit(0, 0)])[0] == clues([])[0] == ()


def test_a_columns_digits_join_when_they_are_level():
    assert clues([digit(5, 0.7, 0), digit(1, 0.3, 0.02), digit(3, 0.5, 1)], axis=1)[0] == (15, 3)


def test_the_first_guess_never_changes_a_digit_to_make_it_fit():
    assert clues([digit(8, 0, rival=3)], length=5)[:2] == [(8,), (3,)]
    assert clues([digit(1, 0, presence=0.4), digit(3, 1)])[:2] == [(3,), (1, 3)]


def test_a_clear_number_that_overflows_its_line_is_not_in_doubt():
    _, *others = guesses_for([digit(8, 0), digit(3, 1)], 0, 10)
    assert min(guess.cost for guess in others) > DOUBT_COST


CLUES = st.lists(st.integers(1, 3), max_size=2).map(tuple)
LINES = st.lists(
    st.tuples(st.integers(1, 4), CLUES), min_size=1, max_size=2, unique_by=lambda g: g[1]
)


@pytest.mark.slow
@given(st.lists(LINES, min_size=7, max_size=7))
def test_balanced_changes_equal_trying_everything(choices):
    lines = [
        [ClueGuess(0, line[0][1], ()), *(ClueGuess(*g, ()) for g in line[1:])] for line in choices
    ]
    transcript = Transcript(SimpleNamespace(tracks=(range(3), range(4))), lines)
    expected = []
    for chosen in product(*lines):
        rows, columns = ([guess.clue for guess in part] for part in (chosen[:3], chosen[3:]))
        rooms = [*((clue, 4) for clue in rows), *((clue, 3) for clue in columns)]
        all_fit = all(0 not in clue and sum(clue) + len(clue) - 1 <= room for clue, room in rooms)
        cost = sum(guess.cost for guess in chosen)
        if all_fit and sum(map(sum, rows)) == sum(map(sum, columns)) and 0 < cost <= 9:
            expected.append((cost, tuple((i, g) for i, g in enumerate(chosen) if g.cost)))
    found = transcript.balanced_changes(9, 7)
    assert sorted(found) == sorted(expected)
    assert [cost for cost, _ in found] == sorted(cost for cost, _ in expected)
