"""Every line's guesses together, and the sets of clues that can be made from them."""

from heapq import nsmallest
from statistics import fmean
from typing import NamedTuple

from satgram.model.box import AXIS_NAMES
from satgram.model.puzzle import Puzzle
from satgram.scanning.clues.location import Layout
from satgram.scanning.digits.guesses import DOUBT_COST, MOST_COST, Guess, Numbers, fits, guesses_for
from satgram.scanning.doubt import Doubt

BEAM = 500
COST_OF_EXCESS = 0.4  # a rough price for each cell by which the totals still differ

Changes = tuple[tuple[int, Numbers], ...]  # each a line, counting rows first, and its new clue


class _Revision(NamedTuple):
    """`excess` is the rows' total less the columns'."""

    cost: float
    excess: int
    changes: Changes

    def estimated_cost(self) -> float:
        return self.cost + COST_OF_EXCESS * abs(self.excess)


class Transcript(NamedTuple):
    """`lines` holds the rows and then the columns. A line's first guess is as it was first read."""

    layout: Layout
    lines: list[list[Guess]]

    @staticmethod
    def of(layout: Layout) -> "Transcript":
        lines = [
            guesses_for(digits, axis, len(layout.lanes[1 - axis]))
            for axis in (0, 1)
            for digits in layout.digits[axis]
        ]
        return Transcript(layout, lines)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.layout.lanes[1]), len(self.layout.lanes[0])

    @property
    def clarity(self) -> float:
        return fmean(digit.clarity for digit in self.layout.likely_digits())

    def axis_of(self, line: int) -> int:
        return int(line >= self.size[1])

    def is_possible(self, line: int) -> bool:
        return fits(self.lines[line][0].clue, self.size[self.axis_of(line)])

    def total(self, axis: int) -> int:
        clues = (g[0].clue for line, g in enumerate(self.lines) if self.axis_of(line) == axis)
        return sum(map(sum, clues))

    def puzzle(self, changes: Changes = ()) -> Puzzle:
        """A 0 among other numbers is a misreading, and no puzzle can hold it."""
        changed = dict(changes)
        clues = [changed.get(line, guesses[0].clue) for line, guesses in enumerate(self.lines)]
        blocks = [list(filter(None, clue)) for clue in clues]
        return Puzzle.from_clues(blocks[: self.size[1]], blocks[self.size[1] :])

    def doubt(self, line: int, clue: Numbers | None = None) -> Doubt:
        axis, read = self.axis_of(line), self.lines[line][0].clue
        clue = tuple(filter(None, read)) if clue is None else clue
        return Doubt(AXIS_NAMES[axis], line - axis * self.size[1] + 1, read, clue)

    def changes_to(self, other: "Transcript") -> Changes:
        pairs = enumerate(zip(self.lines, other.lines, strict=True))
        return tuple((line, b[0].clue) for line, (a, b) in pairs if a[0].clue != b[0].clue)

    def averaged_with(self, other: "Transcript") -> "Transcript":
        """What either found likely becomes so, though each first guess stays in front."""
        lines = []
        for ours, theirs in zip(self.lines, other.lines, strict=True):
            costs = [{guess.clue: guess.cost for guess in guesses} for guesses in (ours, theirs)]
            means = {
                clue: fmean(known.get(clue, MOST_COST) for known in costs)
                for clue in costs[0] | costs[1]
            }
            base = means.pop(ours[0].clue)
            others = [Guess(max(0, cost - base), clue, ()) for clue, cost in means.items()]
            lines.append([ours[0], *sorted(others)])
        return self._replace(lines=lines)

    def with_only_doubts(self) -> "Transcript":
        """Each line keeps its first guess, and the others that the recogniser thought possible."""
        lines = [[guess for guess in line if guess.cost < DOUBT_COST] for line in self.lines]
        return self._replace(lines=lines)

    def balanced_changes(self, most_cost: float, most_changes: int) -> list[tuple[float, Changes]]:
        """The likeliest ways to make the rows' total equal the columns', cheapest first."""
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
        return sorted(
            (revision.cost, revision.changes)
            for revision in beam
            if revision.changes and not revision.excess
        )
