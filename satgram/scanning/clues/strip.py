"""The digits beside one side of the grid, sorted into lanes. Titles and logos are left out."""

from collections import defaultdict
from itertools import pairwise
from math import floor, inf
from statistics import median

from satgram.scanning.clues.corner import CLEAR, NEARLY_AS_CLEAR
from satgram.scanning.digits.recogniser import Digit
from satgram.scanning.grid.page import Area, Page, Span

FIRST_DEPTH, MORE_DEPTH = 8, 7  # digit heights that are read at first, and then at a time
MOST_DEPTH = 60  # cells
MORE_LANES, MOST_LANES = 4, 200
LIKE_HEIGHT = (0.62, 1.45)  # of the usual height
PLAIN_HEIGHT = 0.22  # the share by which a clue's digits differ from it
OUTLYING = 0.9  # digit heights beyond the plain ones
OUTLYING_PRESENCE = 0.3  # the trust that is left there
OFF_CENTRE = 0.36  # cells by which a digit of a row may sit higher or lower than the others
MOST_STEP = (1.45, 2.4)  # from one number to the next: in cells, or else in digit heights
WIDEST_BOX, UNEVEN_BOXES = 2, 1.25  # or else in the boxes of the clues
UNEVEN_STEP = 1.55  # a column's numbers are evenly spaced to within this factor
SHARE_AT_THE_EDGE = 0.6  # of the lanes, if the clues are set against the grid

Lanes = dict[int, list[Digit]]


class Strip:
    """It is read piece by piece, as far as the clues turn out to reach."""

    def __init__(self, page: Page, axis: int, cell: float, height: float) -> None:
        self.page, self.axis, self.cell, self.height = page, axis, cell, height
        self.digits: list[Digit] = []
        self._depths: Span = (0, 0)
        self._lanes: Span = (0, 0)
        self._box = 0.0  # its depth, if each number stands in the middle of one

    def explore(self, edge: int, lanes: Span) -> None:
        """Reads the clues that end at `edge`, in these lanes and in any that follow them."""
        self._depths, self._lanes = (edge - FIRST_DEPTH * self.height, edge + 0.2), lanes
        self._read(self._depths, self._lanes)
        while True:
            clues = self.clues(edge)
            outermost = min((digits[0].depth(self.axis) for digits in clues.values()), default=edge)
            (far, near), (first, last) = self._depths, self._lanes
            if outermost - self._most_step() < far and edge - far < MOST_DEPTH:
                self._depths = (far - MORE_DEPTH * self.height, near)
                self._read((self._depths[0], far), self._lanes)
            elif last - 1 in clues and last - first < MOST_LANES:
                self._lanes = (first, last + MORE_LANES)
                self._read(self._depths, (last, self._lanes[1]))
            else:
                return

    def read_inward(self, depth: int) -> None:
        far, near = self._depths
        if depth > near:
            self._depths = (far, depth)
            self._read((near, depth), self._lanes)

    def clues(self, edge: int) -> Lanes:
        """The digits of each lane that has any, from the outermost to the grid."""
        lanes = self._by_lane([digit for digit in self.digits if digit.depth(self.axis) < edge])
        first_gaps = [edge - digits[-1].depth(self.axis) for digits in lanes.values()]
        close = [gap for gap in first_gaps if gap < self._most_step()]
        is_against_grid = len(close) >= max(1, SHARE_AT_THE_EDGE * len(lanes))
        if is_against_grid:
            self._box = min(2 * median(close), WIDEST_BOX)
        step = self._step_limit(lanes)
        first_step = median(close) + 0.6 * step if is_against_grid else MOST_DEPTH
        chains = {lane: self._chain(row, edge - first_step, step) for lane, row in lanes.items()}
        outer_limit = self._outer_limit([digit for chain in chains.values() for digit in chain])
        clues = {}
        for lane, chain in chains.items():
            digits = [_discounted(d) if d.depth(self.axis) < outer_limit else d for d in chain]
            if any(digit.is_likely for digit in digits):
                clues[lane] = digits
        return clues

    def _read(self, depths: Span, lanes: Span) -> None:
        area = Area.along(self.axis, depths, lanes)
        inside = area.widened(-0.3 * self.height)
        known = list(self.digits)
        for digit in self.page.digits(area, self.cell):
            if inside.holds(digit) or not any(map(digit.is_same, known)):
                self.digits.append(digit)

    def _by_lane(self, digits: list[Digit]) -> Lanes:
        clear = [digit for digit in digits if digit.clarity > CLEAR]
        if not clear:
            return {}
        height = median(digit.height for digit in clear)
        centre = median(digit.y % 1 for digit in clear) if self.axis == 0 else 0.5
        lanes: Lanes = defaultdict(list)
        for digit in sorted(digits, key=lambda digit: digit.depth(self.axis)):
            lane = floor(digit.lane(self.axis) - centre + 0.5)
            is_centred = self.axis == 1 or abs(digit.y - lane - centre) < OFF_CENTRE
            if is_centred and LIKE_HEIGHT[0] < digit.height / height < LIKE_HEIGHT[1]:
                lanes[lane].append(digit)
        return lanes

    def _outer_limit(self, digits: list[Digit]) -> float:
        """The depth beyond the longest plain clue. What is seen there is likely part of a title."""
        likely = [digit for digit in digits if digit.is_likely]
        if not likely:
            return -inf
        height = median(digit.height for digit in likely)
        least_clarity = NEARLY_AS_CLEAR * median(digit.clarity for digit in likely)
        plain_depths = [
            digit.depth(self.axis)
            for digit in likely
            if digit.clarity >= least_clarity and abs(digit.height / height - 1) < PLAIN_HEIGHT
        ]
        return min(plain_depths, default=-inf) - OUTLYING * height

    def _most_step(self) -> float:
        return max(MOST_STEP[0], MOST_STEP[1] * self.height, UNEVEN_BOXES * self._box)

    def _step_limit(self, lanes: Lanes) -> float:
        if self.axis == 0:
            return self._most_step()
        steps = [b.y - a.y for digits in lanes.values() for a, b in pairwise(digits)]
        steps = [step for step in steps if self.height / 2 < step < self._most_step()]
        return min(self._most_step(), UNEVEN_STEP * median(steps or [self._most_step()]))

    def _chain(self, digits: list[Digit], reach: float, step: float) -> list[Digit]:
        """Outward from the grid until there is a gap. A faint digit cannot bridge one."""
        chain = []
        for digit in reversed(digits):
            if digit.depth(self.axis) < reach:
                break
            chain.append(digit)
            if digit.is_likely:
                reach = digit.depth(self.axis) - step
        return chain[::-1]


def _discounted(digit: Digit) -> Digit:
    return digit._replace(presence=OUTLYING_PRESENCE * digit.presence)
