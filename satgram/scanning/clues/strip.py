"""This module sorts the digits beside one side of the grid into tracks, leaving out titles."""

from collections import defaultdict
from itertools import pairwise
from math import floor, inf
from statistics import median

from satgram.scanning.clues.corner import CLEAR, NEARLY_AS_CLEAR
from satgram.scanning.digits.recogniser import Digit
from satgram.scanning.grid.page import Page, Span, Zone

FIRST_DEPTH, MORE_DEPTH = 8, 7  # So many digit heights are read at first, and then in each step.
MOST_DEPTH = 60  # No clue is sought more than this many cells from the grid.
MORE_TRACKS, MOST_TRACKS = 4, 200
LIKE_HEIGHT = (0.62, 1.45)  # A digit's height must lie between these shares of the usual height.
PLAIN_HEIGHT = 0.22  # A plain digit differs from the usual height by less than this share.
OUTLYING = 0.9  # A digit is outlying if it is this many digit heights beyond the plain ones.
OUTLYING_PRESENCE = 0.3  # An outlying digit keeps this share of its presence.
OFF_CENTRE = 0.36  # A row's digit may sit this many cells higher or lower than the others.
# The step from one number to the next may be so many cells, or else so many digit heights.
MOST_STEP = (1.45, 2.4)
# The step may also be UNEVEN_BOXES times the depth of a number's box, which is at most WIDEST_BOX
# cells.
WIDEST_BOX, UNEVEN_BOXES = 2, 1.25
UNEVEN_STEP = 1.55  # A column's numbers are evenly spaced to within this factor.
SHARE_AT_THE_EDGE = 0.6  # The clues are set against the grid if this share of them end near it.

DigitsByTrack = dict[int, list[Digit]]


class Strip:
    """A Strip holds the digits beside one side of the grid.

    It reads the page piece by piece, as far as the clues turn out to reach.
    """

    def __init__(self, page: Page, axis: int, cell: float, height: float) -> None:
        self.page, self.axis, self.cell, self.height = page, axis, cell, height
        self.digits: list[Digit] = []
        self._depths: Span = (0, 0)
        self._tracks: Span = (0, 0)
        self._box = 0.0  # This is the depth of a box, if each number stands in the middle of one.

    def explore(self, edge: int, tracks: Span) -> None:
        """Read the clues that end at `edge`, in these tracks and in any that follow them."""
        self._depths, self._tracks = (edge - FIRST_DEPTH * self.height, edge + 0.2), tracks
        self._read(self._depths, self._tracks)
        while True:
            clues = self.clues(edge)
            outermost = min((digits[0].depth(self.axis) for digits in clues.values()), default=edge)
            (far, near), (first, last) = self._depths, self._tracks
            if outermost - self._most_step() < far and edge - far < MOST_DEPTH:
                self._depths = (far - MORE_DEPTH * self.height, near)
                self._read((self._depths[0], far), self._tracks)
            elif last - 1 in clues and last - first < MOST_TRACKS:
                self._tracks = (first, last + MORE_TRACKS)
                self._read(self._depths, (last, self._tracks[1]))
            else:
                return

    def read_inward(self, depth: int) -> None:
        """Read the digits that lie between the part already read and a depth nearer the grid."""
        far, near = self._depths
        if depth > near:
            self._depths = (far, depth)
            self._read((near, depth), self._tracks)

    def clues(self, edge: int) -> DigitsByTrack:
        """Return the digits of each track's clue, from the outermost to the grid's `edge`."""
        tracks = self._by_track([digit for digit in self.digits if digit.depth(self.axis) < edge])
        first_gaps = [edge - digits[-1].depth(self.axis) for digits in tracks.values()]
        close = [gap for gap in first_gaps if gap < self._most_step()]
        is_against_grid = len(close) >= max(1, SHARE_AT_THE_EDGE * len(tracks))
        if is_against_grid:
            self._box = min(2 * median(close), WIDEST_BOX)
        step = self._step_limit(tracks)
        first_step = median(close) + 0.6 * step if is_against_grid else MOST_DEPTH
        chains = {track: self._chain(row, edge - first_step, step) for track, row in tracks.items()}
        outer_limit = self._outer_limit([digit for chain in chains.values() for digit in chain])
        clues = {}
        for track, chain in chains.items():
            digits = [_discounted(d) if d.depth(self.axis) < outer_limit else d for d in chain]
            if any(digit.is_likely for digit in digits):
                clues[track] = digits
        return clues

    def _read(self, depths: Span, tracks: Span) -> None:
        """Recognise the digits in one more zone, and keep those that are not known already."""
        zone = Zone.along(self.axis, depths, tracks)
        inside = zone.widened(-0.3 * self.height)
        known = list(self.digits)
        for digit in self.page.digits(zone, self.cell):
            if inside.holds(digit) or not any(map(digit.is_same, known)):
                self.digits.append(digit)

    def _by_track(self, digits: list[Digit]) -> DigitsByTrack:
        """Sort digits into their tracks, and drop those of an odd height or off a row's centre."""
        clear = [digit for digit in digits if digit.clarity > CLEAR]
        if not clear:
            return {}
        height = median(digit.height for digit in clear)
        centre = median(digit.y % 1 for digit in clear) if self.axis == 0 else 0.5
        tracks: DigitsByTrack = defaultdict(list)
        for digit in sorted(digits, key=lambda digit: digit.depth(self.axis)):
            track = floor(digit.track(self.axis) - centre + 0.5)
            is_centred = self.axis == 1 or abs(digit.y - track - centre) < OFF_CENTRE
            if is_centred and LIKE_HEIGHT[0] < digit.height / height < LIKE_HEIGHT[1]:
                tracks[track].append(digit)
        return tracks

    def _outer_limit(self, digits: list[Digit]) -> float:
        """Return the depth beyond the longest plain clue, where a digit is likely in a title."""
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
        """Return the greatest distance, in cells, from one number of any clue to the next."""
        return max(MOST_STEP[0], MOST_STEP[1] * self.height, UNEVEN_BOXES * self._box)

    def _step_limit(self, tracks: DigitsByTrack) -> float:
        """Return the widest gap that a clue may have, which is less in evenly spaced columns."""
        if self.axis == 0:
            return self._most_step()
        steps = [b.y - a.y for digits in tracks.values() for a, b in pairwise(digits)]
        steps = [step for step in steps if self.height / 2 < step < self._most_step()]
        return min(self._most_step(), UNEVEN_STEP * median(steps or [self._most_step()]))

    def _chain(self, digits: list[Digit], reach: float, step: float) -> list[Digit]:
        """Return a track's digits from the grid outward, as far as the first gap over `step`.

        The first must lie no further out than the depth `reach`. A faint digit cannot bridge a gap.
        The result starts with the outermost digit.
        """
        chain = []
        for digit in reversed(digits):
            if digit.depth(self.axis) < reach:
                break
            chain.append(digit)
            if digit.is_likely:
                reach = digit.depth(self.axis) - step
        return chain[::-1]


def _discounted(digit: Digit) -> Digit:
    """Return an outlying digit with a much lower chance of being a digit at all."""
    return digit._replace(presence=OUTLYING_PRESENCE * digit.presence)
