"""This module tells a colour puzzle from a one-ink puzzle whose numbers are merely tinted.

Apps tint finished clues, long numbers and the cursor's lines. But only in a colour puzzle does each
tint add up to the same total in the rows as in the columns, and have a solution of its own.
"""

from enum import Enum, auto
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from satgram.analysis.solving import solve
from satgram.model.deadline import Deadline
from satgram.scanning.arrays import Pixels, Values
from satgram.scanning.clues.transcript import Transcript
from satgram.scanning.digits.guesses import Numbers
from satgram.scanning.digits.recogniser import Digit
from satgram.scanning.grid.page import Zone

DIGIT_PIXELS = 14
INK_SHARE = 0.12  # A number's ink is this share of its box: the pixels least like its paper.
PAPER_WEIGHTS = (0.3, 1, 1)  # Lightness counts for less than hue, since shadows change it.
INK_WEIGHT = 70  # This weighs the direction from paper to ink, which dimming leaves as it is.
NOISE = 12  # The hue of an ink is noise if the ink is within this many levels of its paper.
SAME_TINT = 24
HUE = slice(3, 5)  # This part of a number's colours is the hue of its ink.
HUE_GAP = 4  # Noise leaves no gap as wide as this between the hues of one ink.
CURSOR_LINES = 2
SOLVING_SECONDS = 1.0
NEAR_BALANCE = 0.3  # A tint nearly balances if its totals differ by under this share of their sum.
WIDESPREAD, NEARLY_ALL = 0.1, 0.7  # These are shares of the numbers.


class Colouring(Enum):
    """A Colouring says that a puzzle's clues have one ink, or several, or that this is unclear."""

    ONE_INK = auto()
    UNCLEAR = auto()
    COLOUR = auto()


class _Number(NamedTuple):
    line: int
    axis: int
    value: int
    colours: Values


def colouring_of(transcript: Transcript, deadline: Deadline) -> Colouring:
    """Decide from the tints of a transcript's numbers whether it is a colour puzzle."""
    numbers = [number for axis in (0, 1) for number in _numbers(transcript, axis)]
    if not numbers:
        return Colouring.ONE_INK
    colours = np.array([number.colours for number in numbers], np.float32)
    tints = _tints(colours)
    for is_tinted in (tints > 0, _has_an_odd_hue(colours[:, HUE])):
        if _is_a_second_ink(list(compress(numbers, is_tinted)), numbers, transcript, deadline):
            return Colouring.COLOUR
    return _colouring_by_totals(numbers, tints)


def _is_a_second_ink(
    tinted: list[_Number], numbers: list[_Number], transcript: Transcript, deadline: Deadline
) -> bool:
    """Tell whether the tinted numbers form a solvable puzzle by themselves, as an ink's do.

    Stripes and dimmed clues seldom do. A cursor's lines and tinted long numbers never count.
    """
    lines = {number.line for number in tinted}
    fills_its_lines = len(tinted) == sum(number.line in lines for number in numbers)
    is_a_cursor = fills_its_lines and len(lines) <= CURSOR_LINES
    if not tinted or is_a_cursor or _marks_length(tinted, numbers):
        return False
    clues: list[Numbers] = [()] * len(transcript.lines)
    for number in tinted:
        clues[number.line] += (number.value,)
    alone = transcript.puzzle(tuple(enumerate(clues)))
    return bool(solve(alone, timeout=min(SOLVING_SECONDS, deadline.seconds_left())).solutions)


def _colouring_by_totals(numbers: list[_Number], tints: Values) -> Colouring:
    """Decide whether the tints are inks, by whether each has equal totals in rows and columns."""
    totals = np.zeros((tints.max() + 1, 2))
    for number, tint in zip(numbers, tints, strict=True):
        totals[tint, number.axis] += number.value
    # The commonest tint balances whenever the rest do. One seen on one axis only is no ink.
    inks = [tint for tint in range(1, len(totals)) if totals[tint].all()]
    tinted = [number for number, tint in zip(numbers, tints, strict=True) if tint in inks]
    lines_and_tints = {(n.line, tint) for n, tint in zip(numbers, tints, strict=True)}
    has_a_mixed_line = len(lines_and_tints) > len({number.line for number in numbers})
    if not inks or not has_a_mixed_line or _marks_length(tinted, numbers):
        return Colouring.ONE_INK
    imbalance = abs(totals[inks, 0] - totals[inks, 1]).sum() / totals[inks].sum()
    if imbalance == 0:
        return Colouring.COLOUR
    is_widespread = len(tinted) >= WIDESPREAD * len(numbers)
    return Colouring.UNCLEAR if is_widespread and imbalance < NEAR_BALANCE else Colouring.ONE_INK


def _marks_length(tinted: list[_Number], numbers: list[_Number]) -> bool:
    """Tell whether the tinted numbers are just those of two digits, give or take a misreading."""
    long_and_tinted, long = (sum(n.value > 9 for n in group) for group in (tinted, numbers))
    return long_and_tinted >= NEARLY_ALL * max(long, len(tinted))


def _numbers(transcript: Transcript, axis: int) -> list[_Number]:
    """Return each number in the clues of an axis, with the colours of its paper and its ink."""
    location = transcript.location
    zone = location.clue_zone(axis)
    cell = DIGIT_PIXELS / location.digit_height(axis)
    # CIELAB would do no better, and OpenCV takes a tenth of a whole scan to set it up.
    view = cv2.cvtColor(location.page.view(zone, cell), cv2.COLOR_RGB2YCrCb)
    return [
        _Number(line, axis, value, _colours(_box_round(digits, view, zone, cell)))
        for line, guess in transcript.first_guesses(axis).items()
        for value, digits in zip(guess.clue, guess.numbers, strict=True)
    ]


def _box_round(digits: tuple[Digit, ...], view: Pixels, zone: Zone, cell: float) -> Pixels:
    """Return the pixels round one number's digits, from a view of the zone that holds them."""
    first, last = digits[0], digits[-1]
    half = 0.55 * first.height
    left, right = first.x - 0.8 * half - zone.left, last.x + 0.8 * half - zone.left
    top, bottom = first.y - half - zone.top, first.y + half - zone.top
    x = min(max(0, round(left * cell)), view.shape[1] - 1)
    y = min(max(0, round(top * cell)), view.shape[0] - 1)
    return view[y : max(y + 1, round(bottom * cell)), x : max(x + 1, round(right * cell))]


def _colours(box: Pixels) -> Values:
    """Return the weighted colour of the paper in a number's box, followed by the hue of its ink."""
    rim = np.concatenate([box[0], box[-1], box[:, 0], box[:, -1]])
    paper = np.sort(rim, axis=0)[len(rim) // 2].astype(float)
    departures = box.reshape(-1, 3) - paper
    order = (departures**2).sum(axis=1).argsort()
    ink = departures[order[-max(1, round(INK_SHARE * len(order))) :]].mean(axis=0)
    hue = ink[1:] / (np.linalg.norm(ink) + NOISE)
    return np.concatenate([paper * PAPER_WEIGHTS, hue * INK_WEIGHT])


def _has_an_odd_hue(hues: Values) -> Values:
    """Tell for each hue whether it is in the smaller group, if a wide gap divides the hues in two.

    This finds an ink whose thin strokes show too little colour to make a tint.
    """
    centred = hues - hues.mean(axis=0)
    widest_direction = np.linalg.svd(centred, full_matrices=False)[2][0]
    places = centred @ widest_direction
    ordered = np.sort(places)
    gaps = np.diff(ordered, prepend=ordered[0])
    if gaps.max() < HUE_GAP:
        return np.zeros(len(hues), bool)
    is_beyond = places >= ordered[gaps.argmax()]
    return np.asarray(min(is_beyond, ~is_beyond, key=np.count_nonzero))


def _tints(colours: Values) -> Values:
    """Group like colours, and return each colour's group. The largest group is number 0."""
    distances = np.sqrt(sum((part[:, None] - part) ** 2 for part in colours.T))
    are_alike = distances < SAME_TINT
    is_free, centres = np.ones(len(colours), bool), []
    while is_free.any():
        centres.append(int((are_alike[:, is_free].sum(axis=1) * is_free).argmax()))
        is_free &= ~are_alike[centres[-1]]
    return np.asarray(distances[:, centres].argmin(axis=1))
