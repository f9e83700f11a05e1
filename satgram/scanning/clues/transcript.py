"""This module holds the guesses at every line's clue, and the puzzles that they can make."""

from heapq import nsmallest
from statistics import fmean
from typing import NamedTuple

from satgram.model.box import AXIS_NAMES
from satgram.model.puzzle import Puzzle
from satgram.scanning.clues.location import Location
from satgram.scanning.digits.guesses import DOUBT_COST, MOST_COST, ClueGuess, Numbers, fits
from satgram.scanning.doubt import Doubt

BEAM = 500
COST_OF_EXCESS = 0.4  # This is a rough cost for each cell by which the totals still differ.

# Each change gives the number of a line, counting the rows first, and its new clue.
ClueChanges = tuple[tuple[int, Numbers], ...]


class _Revision(NamedTuple):
    """A _Revision holds some changes of clues. `excess` is the rows' total less the columns'."""

    cost: float
    excess: int
    changes: ClueChanges

    def estimated_cost(self) -> float:
        return self.cost + COST_OF_EXCESS * abs(self.excess)


class Transcript(NamedTuple):
    """A Transcript holds the clues that each row and column of a located puzzle might have.

    `lines` holds the rows and then the columns. A line's first guess is its clue as first read.
    """

    location: Location
    lines: list[list[ClueGuess]]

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
        return fits(self.lines[line][0].clue, self.size[self.axis_of(line)])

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
        clues = [changed.get(line, guesses[0].clue) for line, guesses in enumerate(self.lines)]
        blocks = [list(filter(None, clue)) for clue in clues]
        return Puzzle.from_clues(blocks[: self.size[1]], blocks[self.size[1] :])

    def doubt(self, line: int, clue: Numbers | None = None) -> Doubt:
        """Return a Doubt that names a line, its numbers as read, and the clue that it is given."""
        axis, read = self.axis_of(line), self.lines[line][0].clue
        clue = tuple(filter(None, read)) if clue is None else clue
        return Doubt(AXIS_NAMES[axis], line - axis * self.size[1] + 1, read, clue)

    def changes_to(self, other: "Transcript") -> ClueChanges:
        """Return the changes that turn this transcript's first guesses into those of another."""
        pairs = enumerate(zip(self.lines, other.lines, strict=True))
        return tuple((line, b[0].clue) for line, (a, b) in pairs if a[0].clue != b[0].clue)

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

    def with_only_doubts(self) -> "Transcript":
        """Return the transcript without the guesses that have a chance of under 1 in 20."""
        lines = [[guess for guess in line if guess.cost < DOUBT_COST] for line in self.lines]
        return self._replace(lines=lines)

    def balanced_changes(
        self, most_cost: float, most_changes: int
    ) -> list[tuple[float, ClueChanges]]:
        """Return the likeliest changes that make the rows' total equal the columns'.

        Each set of changes comes with its cost, and the cheapest comes first.
        """
        beam = [_Revision(0, self.total(0) - self.total(1), ())]
        for line, (first, *others) in enumerate(self.lines):
            axis = self.axis_of(line)
            grown = list(beam) if self.is_possible(line) else []
            for price, clue, _ in others:
                if fits(clue, self.size[axis]):
                    gain = (sum(clue) - sum(first.clue)) * (1 if axis == 0 else -1)
                    grown += [
                        _Revision(cost + price, excess + gain, (*changes, (line, clue)))
                        for cost, excess, changes in beam
                        if cost + price <= most_cost and len(changes) < most_changes
                    ]
            beam = nsmallest(BEAM, grown, key=_Revision.estimated_cost)
        return sorted((cost, changes) for cost, excess, changes in beam if changes and not excess)
