"""This module decides which tints of the numbers are inks, and gives a transcript those inks.

Apps tint finished clues, long numbers and the cursor's lines. But only in a colour puzzle does each
tint add up to the same total in the rows as in the columns, and have a solution with the others.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from satgram.analysis.result import Verdict
from satgram.model.deadline import Deadline
from satgram.model.palette import Palette, palette_of
from satgram.scanning.arrays import Values
from satgram.scanning.clues.transcript import Transcript, transcribed
from satgram.scanning.digits.guesses import MOST_COST, ClueGuess
from satgram.scanning.inks.grouping import BY_HUE, LOOKS, Grouping, Look, groupings, hue_of
from satgram.scanning.inks.tints import Tint, Tints

CURSOR_LINES = 2
SOLVING_SECONDS = 1.0
NEARLY_ALL = 0.7  # This is a share of the numbers.
WIDESPREAD = 0.08  # Inks that the totals do not confirm must have this share of the numbers.
NEAR_BALANCE = 0.2  # Inks nearly balance if their totals differ by under this share of their sum.
LEAST_SCATTER = 2.5  # Numbers of one ink are taken to differ by at least so many levels.
# Two inks can be told apart if they lie this many times the scatter apart, and so many levels.
APART, LEAST_DISTANCE = 3.5, 12
GREY = 10  # The channels of a grey differ by fewer levels than this.
SAME_HUE = 12  # Strokes whose hues differ by less may be one ink, some of it dimmed.


class Inks(NamedTuple):
    """An Inks holds a transcript in colour, and says how far its inks can be trusted.

    They are `confirmed` if it has a solution as read. If they are `only_dimmed`, they differ in
    depth alone, as the finished and the open clues of one ink do.
    """

    transcript: Transcript
    confirmed: bool
    are_distinct: bool
    only_dimmed: bool


def inks_of(transcript: Transcript, deadline: Deadline) -> Inks | None:
    """Return the inks that the totals and the solver confirm, or else the likeliest ones.

    The result is None if nothing speaks for several inks.
    """
    numbers = _Numbers(transcribed(transcript.location, blocks_may_touch=True))
    if not numbers.tints:
        return None
    candidates = list(numbers.candidates())
    balanced = [(look, found) for look, found in candidates if not found.excess.any()]
    # Joining two inks keeps the totals equal, so the finest grouping is tried first.
    for look, grouping in sorted(balanced, key=lambda pair: -len(pair[1].centres)):
        inks = numbers.as_inks(look, grouping, confirmed=True)
        soon = Deadline.after(min(SOLVING_SECONDS, deadline.seconds_left()))
        verdict = inks.transcript.verdict(soon)
        if verdict is Verdict.SOLVED or (verdict is Verdict.TIMEOUT and inks.are_distinct):
            return inks
    likely = [pair for pair in candidates if numbers.are_likely_inks(*pair)]
    if not likely or numbers.has_a_highlight():
        return None
    best = max(likely, key=lambda pair: (len(pair[1].centres), -numbers.imbalance(pair[1])))
    return numbers.as_inks(*best, confirmed=False)


class _Numbers:
    """_Numbers holds every number of a transcript as first read, with its line and its tint."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript, self._meter = transcript, Tints(transcript.location)
        firsts = [(line, guesses[0]) for line, guesses in enumerate(transcript.lines)]
        self.tints = [tint for line, guess in firsts for tint in self._tints_of(line, guess)]
        self._lines = np.array([line for line, guess in firsts for _ in guess.clue], int)
        self._values = np.array([value for _, guess in firsts for value in guess.clue], int)
        self._amounts = np.where(self._lines < transcript.size[1], self._values, -self._values)
        self._places = {look: np.array(list(map(look.place_of, self.tints))) for look in LOOKS}

    def candidates(self) -> Iterator[tuple[Look, Grouping]]:
        """Yield each different grouping whose groups are on both axes, and are no highlights."""
        seen = set()
        for look in LOOKS:
            for by_totals in True, False:
                for grouping in groupings(self._places[look], self._amounts, by_totals=by_totals):
                    key = look, grouping.groups.tobytes()
                    totals = np.bincount(grouping.groups, self._values)
                    is_on_both_axes = len(totals) > 1 and (abs(grouping.excess) < totals).all()
                    if key not in seen and is_on_both_axes and not self._is_a_highlight(grouping):
                        seen.add(key)
                        yield look, grouping

    def has_a_highlight(self) -> bool:
        """Tell whether the numbers fall into two hues, of which one is only a highlight."""
        by_hue = groupings(self._places[BY_HUE], self._amounts, by_totals=False)
        return any(len(one.centres) == 2 and self._is_a_highlight(one) for one in by_hue)

    def imbalance(self, grouping: Grouping) -> float:
        """Return the share by which the totals of all groups but the commonest fail to balance."""
        is_rare = np.arange(len(grouping.centres)) != np.bincount(grouping.groups).argmax()
        totals = np.bincount(grouping.groups, self._values)
        return float(abs(grouping.excess[is_rare]).sum() / totals[is_rare].sum())

    def are_likely_inks(self, look: Look, grouping: Grouping) -> bool:
        """Tell whether some groups look like inks in a transcript that has a misread number."""
        lines_and_groups = set(zip(self._lines.tolist(), grouping.groups.tolist(), strict=True))
        has_a_mixed_line = len(lines_and_groups) > len(set(self._lines.tolist()))
        is_widespread = np.mean(self._are_rare(grouping)) >= WIDESPREAD
        is_near_balance = self.imbalance(grouping) < NEAR_BALANCE
        return bool(has_a_mixed_line and is_widespread and is_near_balance) and (
            self._are_distinct(look, grouping) and not self._is_only_dimmed(look, grouping)
        )

    def as_inks(self, look: Look, grouping: Grouping, *, confirmed: bool) -> Inks:
        """Return the transcript in which each group is an ink, with guesses at other inks too."""
        scatter, first_inks = self._scatter(look, grouping), iter(grouping.groups.tolist())
        lines = []
        for line, guesses in enumerate(self._transcript.lines):
            costs = [self._costs(line, guess, look, grouping.centres, scatter) for guess in guesses]
            groups = [list(islice(first_inks, len(guesses[0].clue)))]
            groups += [cost.argmin(axis=1).tolist() for cost in costs[1:]]
            first, *others = (
                guess._replace(inks=tuple(group + 1 for group in of_guess))
                for guess, of_guess in zip(guesses, groups, strict=True)
            )
            others += _in_other_inks(first, costs[0])
            lines.append([first, *sorted(others, key=lambda guess: guess.cost)])
        palette = self._palette(look, grouping)
        transcript = self._transcript._replace(lines=lines, palette=palette).with_guesses_that_fit()
        are_distinct = self._are_distinct(look, grouping)
        return Inks(transcript, confirmed, are_distinct, self._is_only_dimmed(look, grouping))

    def _tints_of(self, line: int, guess: ClueGuess) -> list[Tint]:
        return [self._meter.of(number, self._transcript.axis_of(line)) for number in guess.numbers]

    def _costs(
        self, line: int, guess: ClueGuess, look: Look, centres: Values, scatter: float
    ) -> Values:
        """Return what it costs to take each number of a guess for each ink."""
        places = np.reshape(
            list(map(look.place_of, self._tints_of(line, guess))), (-1, len(centres.T))
        )
        return np.asarray(((places[:, None] - centres) ** 2).sum(axis=2) / (4 * scatter**2))

    def _scatter(self, look: Look, grouping: Grouping) -> float:
        """Return how far a number usually lies from the centre of its group."""
        misses = np.linalg.norm(self._places[look] - grouping.centres[grouping.groups], axis=1)
        return max(LEAST_SCATTER, float(np.mean(misses)))

    def _are_distinct(self, look: Look, grouping: Grouping) -> bool:
        least = max(LEAST_DISTANCE, APART * self._scatter(look, grouping))
        return bool(grouping.distances().min() > least)

    def _are_rare(self, grouping: Grouping) -> Values:
        return np.asarray(grouping.groups != np.bincount(grouping.groups).argmax())

    def _is_a_highlight(self, grouping: Grouping) -> bool:
        """Tell whether the rarer groups are just a cursor's lines, or the numbers of two digits."""
        is_rare, is_long = self._are_rare(grouping), self._values > 9
        lines = np.unique(self._lines[is_rare])
        is_a_cursor = len(lines) <= CURSOR_LINES and is_rare[np.isin(self._lines, lines)].all()
        marks_length = (is_rare & is_long).sum() >= NEARLY_ALL * max(is_long.sum(), is_rare.sum())
        return bool(is_a_cursor or marks_length)

    def _is_only_dimmed(self, look: Look, grouping: Grouping) -> bool:
        if look.is_boxed:  # Pages shade their clues in grey stripes.
            return bool(np.ptp(self._medians("ground", grouping), axis=1).max() < GREY)
        hues = np.array([hue_of(wash) for wash in self._medians("wash", grouping)])
        return bool(np.ptp(hues, axis=0).max() < SAME_HUE)

    def _palette(self, look: Look, grouping: Grouping) -> Palette:
        colours = self._medians("ground", grouping)
        if not look.is_boxed:
            colours = colours + self._medians("stroke", grouping)
        rgbs = [f"#{rgb.tobytes().hex()}" for rgb in colours.clip(0, 255).astype(np.uint8)]
        return palette_of(
            rgbs, f"#{self._meter.paper.clip(0, 255).astype(np.uint8).tobytes().hex()}"
        )

    def _medians(self, field: str, grouping: Grouping) -> Values:
        """Return the median of one field of the tints, for each group."""
        colours = np.array([getattr(tint, field) for tint in self.tints])
        groups = range(len(grouping.centres))
        return np.array([np.median(colours[grouping.groups == one], axis=0) for one in groups])


def _in_other_inks(first: ClueGuess, costs: Values) -> Iterator[ClueGuess]:
    """Yield the guesses that differ from a line's first one in the ink of one number."""
    for place, (ink, of_number) in enumerate(zip(first.inks, costs, strict=True)):
        for other, cost in enumerate((of_number - of_number[ink - 1]).tolist(), 1):
            if other != ink and cost < MOST_COST:
                inks = (*first.inks[:place], other, *first.inks[place + 1 :])
                yield first._replace(cost=max(0, cost), inks=inks)
