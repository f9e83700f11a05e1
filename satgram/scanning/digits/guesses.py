"""This module lists the clues that the digits beside one line might spell, the likeliest first.

A cost is minus the logarithm of a probability, so the costs of separate choices add up.
"""

from collections.abc import Iterator
from itertools import product, repeat
from math import exp, log
from typing import NamedTuple

from satgram.model.clue import Block, span_of
from satgram.scanning.digits.recogniser import Digit

BEAM = 12
MOST_COST = 11  # A guess is dropped if it costs this much more than the plain one.
DOUBT_COST = 3  # A line is in doubt if another guess costs less, which is a chance of 1 in 20.
LEAST_CHANCE = 2e-4  # The recogniser is always taken to have this chance of being wrong.
MOST_JOIN_ODDS = 6  # Its log odds that two digits form one number are capped at this.
NONSENSE = 9  # This is the cost of a number that is longer than its line, or begins with 0.
FARTHEST_JOIN = 1.35  # The centres of one number's digits are at most so many heights apart.
CERTAIN = 30  # These log odds stand for certainty.

Numbers = tuple[int, ...]


class ClueGuess(NamedTuple):
    """A ClueGuess is a clue that a line might have. `numbers` holds the digits of each number.

    In colour, `inks` holds the ink of each number.
    """

    cost: float
    clue: Numbers
    numbers: tuple[tuple[Digit, ...], ...]
    inks: tuple[int, ...] = ()

    @property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(map(Block, self.clue, self.inks or repeat(1)))

    def fits(self, length: int) -> bool:
        """Tell whether the clue has no 0, and its blocks and gaps fit in a line of this length."""
        return 0 not in self.clue and span_of(self.blocks) <= length


class _Partial(NamedTuple):
    """A _Partial groups the digits that have been taken so far into numbers, at some cost."""

    cost: float
    texts: tuple[str, ...]
    numbers: tuple[tuple[Digit, ...], ...]

    def dearer_by(self, cost: float) -> "_Partial":
        return self._replace(cost=self.cost + cost)


def guesses_for(digits: list[Digit], axis: int, length: int, gap: int = 1) -> list[ClueGuess]:
    """Return the clues that the digits beside a line of this length might spell.

    The first is what the digits plainly say. The others fit the line, and come cheapest first.
    Blocks need a `gap` between them, which in colour may be 0.
    """
    ordered = digits if axis == 0 else _in_text_order(digits)
    plain = _spellings(ordered, axis, length, gap, is_plain=True)[0]
    # That a clear number overflows its line is no reason to doubt its digits.
    plain_cost = plain.cost - NONSENSE * _faults(plain, length, gap)
    others: dict[Numbers, ClueGuess] = {}
    for spelling in _spellings(ordered, axis, length, gap, is_plain=False):
        guess = _guess(spelling, max(0, spelling.cost - plain_cost))
        if _fits(guess.clue, length, gap) and guess.cost < MOST_COST:
            others.setdefault(guess.clue, guess)
    first = _guess(plain, 0)
    others.pop(first.clue, None)
    return [first, *others.values()]


def _fits(clue: Numbers, length: int, gap: int) -> bool:
    """Tell whether a clue has no 0, and its blocks with their gaps fit in a line of this length."""
    return 0 not in clue and sum(clue) + gap * (len(clue) - 1) <= length


def _in_text_order(digits: list[Digit]) -> list[Digit]:
    """Order a column's digits from top to bottom, and those side by side from left to right."""
    levels: list[list[Digit]] = []
    for digit in digits:
        if not levels or not _are_level(levels[-1][-1], digit):
            levels.append([])
        levels[-1].append(digit)
    return [digit for level in levels for digit in sorted(level, key=lambda digit: digit.x)]


def _are_level(one: Digit, other: Digit) -> bool:
    return abs(one.y - other.y) < (one.height + other.height) / 4


def _spellings(
    digits: list[Digit], axis: int, length: int, gap: int, *, is_plain: bool
) -> list[_Partial]:
    """Return the cheapest ways to group the digits into numbers, found by a beam search.

    With `is_plain`, each digit takes only its likeliest value.
    """
    beam = [_Partial(0, (), ())]
    for digit in digits:
        choices = _choices(digit)[: 1 if is_plain else None]
        grown: list[_Partial] = []
        for partial, (cost, text) in product(beam, choices):
            grown += _with(partial.dearer_by(cost), digit, text, axis, length)
        beam = sorted(grown, key=lambda partial: partial.cost)[:BEAM]
    finished = (partial.dearer_by(NONSENSE * _overflows(partial, length, gap)) for partial in beam)
    return sorted(finished, key=lambda partial: partial.cost)


def _choices(digit: Digit) -> list[tuple[float, str]]:
    """Return the cost and the text of each value that a digit may have, the likeliest first.

    The empty text says that the digit is a smudge.
    """
    chances = (digit.chances * digit.presence).tolist()
    values = sorted((-log(p), str(value)) for value, p in enumerate(chances) if p > LEAST_CHANCE)
    smudge = (-log(max(1 - digit.presence, LEAST_CHANCE)), "")
    return [*values[:3], smudge] if digit.is_likely else [smudge, *values[:2]]


def _with(partial: _Partial, digit: Digit, text: str, axis: int, length: int) -> Iterator[_Partial]:
    """Yield the ways to add a digit to a partial clue: as a new number, or as part of the last.

    An empty `text` stands for a smudge, which adds nothing.
    """
    cost, texts, numbers = partial
    if not text:
        yield partial
        return
    odds = _join_odds(numbers[-1][-1], digit, axis) if numbers else -CERTAIN
    if odds < CERTAIN:
        yield _Partial(cost + log(1 + exp(odds)), (*texts, text), (*numbers, (digit,)))
    if odds > -CERTAIN:
        joined = texts[-1] + text
        cost += log(1 + exp(-odds)) + NONSENSE * _is_nonsense(joined, length)
        yield _Partial(cost, (*texts[:-1], joined), (*numbers[:-1], (*numbers[-1], digit)))


def _join_odds(before: Digit, digit: Digit, axis: int) -> float:
    """Return the log odds that a digit belongs to the same number as the digit before it."""
    if axis == 1:
        return CERTAIN if _are_level(before, digit) else -CERTAIN
    if digit.x - before.x > FARTHEST_JOIN * digit.height:
        return -CERTAIN
    return max(-MOST_JOIN_ODDS, min(MOST_JOIN_ODDS, before.joined))


def _is_nonsense(joined: str, length: int) -> bool:
    """Tell whether a number of several digits exceeds the length of its line or begins with 0."""
    return int(joined) > length or joined[0] == "0"


def _overflows(spelling: _Partial, length: int, gap: int) -> bool:
    return not _fits(_guess(spelling, 0).clue, length, gap)


def _faults(spelling: _Partial, length: int, gap: int) -> int:
    """Count the times that a finished spelling was charged the cost of nonsense."""
    joins = (text[:end] for text in spelling.texts for end in range(2, len(text) + 1))
    return sum(_is_nonsense(joined, length) for joined in joins) + _overflows(spelling, length, gap)


def _guess(spelling: _Partial, cost: float) -> ClueGuess:
    """Turn a finished spelling into a guess with this cost. A lone 0 gives the empty clue."""
    values = tuple(map(int, spelling.texts))
    return ClueGuess(cost, (), ()) if values == (0,) else ClueGuess(cost, values, spelling.numbers)
