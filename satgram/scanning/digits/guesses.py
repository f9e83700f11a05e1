"""From the digits of a lane to the clues that they might spell, the likeliest first.

A cost is minus the logarithm of a probability, so the costs of separate choices add up.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import exp, log
from typing import NamedTuple

from satgram.scanning.digits.recogniser import Digit

BEAM = 12
MOST_COST = 11  # of a guess, over the best one
DOUBT_COST = 3  # a line is in doubt if another guess costs less: a chance of 1 in 20
LEAST_CHANCE = 2e-4  # the recogniser is never trusted further than this
MOST_JOIN_ODDS = 6  # nor its view of which digits belong together
NONSENSE = 9  # the cost of a number that is longer than its line, or begins with 0
FARTHEST_JOIN = 1.35  # digit heights between the centres of one number's digits
CERTAIN = 30  # log odds

Numbers = tuple[int, ...]


class Guess(NamedTuple):
    cost: float
    clue: Numbers
    numbers: tuple[tuple[Digit, ...], ...]  # the digits that spell each


class _Partial(NamedTuple):
    cost: float
    texts: tuple[str, ...]
    numbers: tuple[tuple[Digit, ...], ...]


def guesses_for(digits: list[Digit], axis: int, length: int) -> list[Guess]:
    """First what the digits plainly say, then the other clues that would fit the line."""
    ordered = digits if axis == 0 else _in_text_order(digits)
    plain = _spellings(ordered, axis, length, only_likeliest=True)[0]
    # That a clear number overflows its line is no reason to doubt its digits.
    plain_cost = plain.cost - NONSENSE * _faults(plain, length)
    others: dict[Numbers, Guess] = {}
    for spelling in _spellings(ordered, axis, length, only_likeliest=False):
        guess = _guess(spelling, max(0, spelling.cost - plain_cost))
        if fits(guess.clue, length) and guess.cost < MOST_COST:
            others.setdefault(guess.clue, guess)
    first = _guess(plain, 0)
    others.pop(first.clue, None)
    return [first, *others.values()]


def fits(clue: Numbers, length: int) -> bool:
    return 0 not in clue and sum(clue) + len(clue) - 1 <= length


def _in_text_order(digits: list[Digit]) -> list[Digit]:
    """A column's digits come from top to bottom; those side by side go from left to right."""
    levels = [0]
    for above, below in pairwise(digits):
        levels.append(levels[-1] + (not _are_level(above, below)))
    groups = groupby(zip(levels, digits, strict=False), key=lambda pair: pair[0])
    return [digit for _, group in groups for _, digit in sorted(group, key=lambda p: p[1].x)]


def _are_level(one: Digit, other: Digit) -> bool:
    return abs(one.y - other.y) < (one.height + other.height) / 4


def _spellings(
    digits: list[Digit], axis: int, length: int, *, only_likeliest: bool
) -> list[_Partial]:
    beam = [_Partial(0, (), ())]
    for digit in digits:
        choices = _choices(digit)[: 1 if only_likeliest else None]
        grown = [
            longer
            for partial in beam
            for cost, text in choices
            for longer in _with(
                partial._replace(cost=partial.cost + cost), digit, text, axis, length
            )
        ]
        beam = sorted(grown, key=lambda partial: partial.cost)[:BEAM]
    finished = (
        partial._replace(cost=partial.cost + NONSENSE * _overflows(partial, length))
        for partial in beam
    )
    return sorted(finished, key=lambda partial: partial.cost)


def _choices(digit: Digit) -> list[tuple[float, str]]:
    """What a digit may be, the likeliest first. The empty text says that it is a smudge."""
    chances = (digit.chances * digit.presence).tolist()
    values = sorted((-log(p), str(value)) for value, p in enumerate(chances) if p > LEAST_CHANCE)
    smudge = (-log(max(1 - digit.presence, LEAST_CHANCE)), "")
    return [*values[:3], smudge] if digit.is_likely else [smudge, *values[:2]]


def _with(partial: _Partial, digit: Digit, text: str, axis: int, length: int) -> Iterator[_Partial]:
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
    if axis == 1:
        return CERTAIN if _are_level(before, digit) else -CERTAIN
    if digit.x - before.x > FARTHEST_JOIN * digit.height:
        return -CERTAIN
    return max(-MOST_JOIN_ODDS, min(MOST_JOIN_ODDS, before.joined))


def _is_nonsense(joined: str, length: int) -> bool:
    return int(joined) > length or joined[0] == "0"


def _overflows(spelling: _Partial, length: int) -> bool:
    return not fits(_guess(spelling, 0).clue, length)


def _faults(spelling: _Partial, length: int) -> int:
    """A finished spelling was charged for nonsense this many times."""
    joins = (text[:end] for text in spelling.texts for end in range(2, len(text) + 1))
    return sum(_is_nonsense(joined, length) for joined in joins) + _overflows(spelling, length)


def _guess(spelling: _Partial, cost: float) -> Guess:
    """A 0 marks an empty line."""
    values = tuple(map(int, spelling.texts))
    return Guess(cost, (), ()) if values == (0,) else Guess(cost, values, spelling.numbers)
