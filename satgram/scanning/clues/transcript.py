"""This module holds the guesses at every line's clue, and the puzzles that they can make."""

from heapq import nsmallest
from operator import add
from statistics import fmean
from typing import NamedTuple

from satgram.analysis.result import Verdict
from satgram.analysis.solving import solve
from satgram.model.box import AXIS_NAMES
from satgram.model.deadline import Deadline
from satgram.model.palette import BLACK_AND_WHITE, Palette
from satgram.model.puzzle import Puzzle
from satgram.scanning.clues.location import Location
from satgram.scanning.digits.guesses import DOUBT_COST, MOST_COST, ClueGuess, guesses_for
from satgram.scanning.doubt import Doubt, Numbers

BEAM = 500
COST_OF_EXCESS = 0.4  # This is a rough cost for each cell by which the totals still differ.

# Each change gives the number of a line, counting the rows first, and its new clue.
ClueChanges = tuple[tuple[int, ClueGuess], ...]


class _Revision(NamedTuple):
    """A _Revision holds some changes of clues.

    For each ink, `excess` is its total in the rows less that in the columns.
    """

    cost: float
    excess: tuple[int, ...]
    changes: ClueChanges

    def estimated_cost(self) -> float:
        return self.cost + COST_OF_EXCESS * sum(map(abs, self.excess))


class Transcript(NamedTuple):
    """A Transcript holds the clues that each row and column of a located puzzle might have.

    `lines` holds the rows and then the columns. A line's first guess is its clue as first read.
    The clues of the lines in `from_marks` were hidden, and have been taken from the player's marks.
    """

    location: Location
    lines: list[list[ClueGuess]]
    palette: Palette = BLACK_AND_WHITE
    from_marks: tuple[int, ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        """Return the width and the height of the grid."""
        return len(self.location.tracks[1]), len(self.location.tracks[0])

    @property
    def clarity(self) -> float:
        """Return the mean chance that a digit of the clues was recognised rightly."""
        return fmean(digit.clarity for digit in self.location.likely_digits())

    def axis_of(self, line: int) -> int:
        return int(line >= self.size[1])

    def is_possible(self, line: int) -> bool:
        """Tell whether a line's clue, as first read, fits in that line."""
        return self.lines[line][0].fits(self.size[self.axis_of(line)])

    def first_guesses(self, axis: int) -> dict[int, ClueGuess]:
        """Return the first guess at each clue of an axis, keyed by the number of its line."""
        lines = enumerate(self.lines)
        return {line: guesses[0] for line, guesses in lines if self.axis_of(line) == axis}

    def total(self, axis: int) -> int:
        """Return the sum of all the numbers that were first read in the clues of an axis."""
        return sum(sum(guess.clue) for guess in self.first_guesses(axis).values())

    def puzzle(self, changes: ClueChanges = ()) -> Puzzle:
        """Return the puzzle that has the clues as first read, with any changes applied.

        A 0 among other numbers is dropped, since it is a misreading and no puzzle can hold it.
        """
        changed = dict(changes)
        guesses = (changed.get(line, guesses[0]) for line, guesses in enumerate(self.lines))
        clues = tuple(tuple(block for block in guess.blocks if block.length) for guess in guesses)
        return Puzzle(self.size, (clues[: self.size[1]], clues[self.size[1] :]), self.palette)

    def verdict(self, deadline: Deadline) -> Verdict:
        """Solve the clues as they were first read, and return the solver's verdict."""
        if not all(map(self.is_possible, range(len(self.lines)))):
            return Verdict.NONE
        return solve(self.puzzle(), timeout=deadline.seconds_left()).verdict

    def name_of(self, line: int) -> tuple[str, int]:
        """Return the axis of a line, and its number from 1."""
        axis = self.axis_of(line)
        return AXIS_NAMES[axis], line - axis * self.size[1] + 1

    def doubt(self, line: int, guess: ClueGuess | None = None) -> Doubt:
        """Return a Doubt that names a line, its numbers as read, and the clue that it is given."""
        first = self.lines[line][0]
        clue = self._numbers((guess or first), keeps_zeros=False)
        return Doubt(*self.name_of(line), self._numbers(first, keeps_zeros=True), clue)

    def _numbers(self, guess: ClueGuess, *, keeps_zeros: bool) -> Numbers:
        blocks = (block for block in guess.blocks if block.length or keeps_zeros)
        if len(self.palette) == 2:
            return tuple(block.length for block in blocks)
        return tuple((length, self.palette[ink].symbol) for length, ink in blocks)

    def changes_to(self, other: "Transcript") -> ClueChanges:
        """Return the changes that turn this transcript's first guesses into those of another."""
        pairs = enumerate(zip(self.lines, other.lines, strict=True))
        return tuple((line, b[0]) for line, (a, b) in pairs if a[0].blocks != b[0].blocks)

    def averaged_with(self, other: "Transcript") -> "Transcript":
        """Return a transcript in which each guess costs the mean of its costs in two transcripts.

        Each line keeps this transcript's first guess in front.
        """
        lines = []
        for ours, theirs in zip(self.lines, other.lines, strict=True):
            costs = [{guess.clue: guess.cost for guess in guesses} for guesses in (ours, theirs)]
            means = {
                clue: fmean(known.get(clue, MOST_COST) for known in costs)
                for clue in costs[0] | costs[1]
            }
            base = means.pop(ours[0].clue)
            others = [ClueGuess(max(0, cost - base), clue, ()) for clue, cost in means.items()]
            lines.append([ours[0], *sorted(others)])
        return self._replace(lines=lines)

    def with_guesses_that_fit(self) -> "Transcript":
        """Return the transcript without any later guesses that overflow their lines."""
        lines = [
            [first, *(guess for guess in others if guess.fits(self.size[self.axis_of(line)]))]
            for line, (first, *others) in enumerate(self.lines)
        ]
        return self._replace(lines=lines)

    def with_only_doubts(self) -> "Transcript":
        """Return the transcript without the guesses that have a chance of under 1 in 20."""
        lines = [[guess for guess in line if guess.cost < DOUBT_COST] for line in self.lines]
        return self._replace(lines=lines)

    def balanced_changes(
        self, most_cost: float, most_changes: int
    ) -> list[tuple[float, ClueChanges]]:
        """Return the likeliest changes that give each ink equal totals in the rows and the columns.

        Each set of changes comes with its cost, and the cheapest comes first.
        """
        totals = (self._amounts(line, guesses[0]) for line, guesses in enumerate(self.lines))
        beam = [_Revision(0, tuple(map(sum, zip(*totals, strict=True))), ())]
        for line, (first, *others) in enumerate(self.with_guesses_that_fit().lines):
            grown = list(beam) if self.is_possible(line) else []
            lost = [-amount for amount in self._amounts(line, first)]
            for guess in others:
                gains, price = list(map(add, self._amounts(line, guess), lost)), guess.cost
                grown += [
                    _Revision(
                        cost + price, tuple(map(add, excess, gains)), (*changes, (line, guess))
                    )
                    for cost, excess, changes in beam
                    if cost + price <= most_cost and len(changes) < most_changes
                ]
            beam = nsmallest(BEAM, grown, key=_Revision.estimated_cost)
        balanced = [
            (cost, changes) for cost, excess, changes in beam if changes and not any(excess)
        ]
        return sorted(balanced, key=lambda pair: pair[0])

    def _amounts(self, line: int, guess: ClueGuess) -> list[int]:
        """Return what a guess adds to each ink's excess, which is negative for a column."""
        amounts = [0] * (len(self.palette) - 1)
        for length, ink in guess.blocks:
            amounts[ink - 1] += -length if self.axis_of(line) else length
        return amounts


def transcribed(location: Location, *, blocks_may_touch: bool = False) -> Transcript:
    """Return the transcript, in one ink, that holds the guesses at every line's clue."""
    lines = []
    for axis, tracks in enumerate(location.digits):
        length, gap = len(location.tracks[1 - axis]), int(not blocks_may_touch)
        lines += [guesses_for(digits, axis, length, gap) for digits in tracks]
    return Transcript(location, lines)
