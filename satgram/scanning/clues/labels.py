"""Some pages name their lines with letters or numbers, which stand beyond the longest clue.

    A   4        1     4
    B 2 2        2   2 2
    C   8        3     8

A label is read as a number of the clue, or not at all. Only what is plainly a row of labels may be
dropped, or a misprinted page could be made solvable by dropping its outermost numbers.
"""

from statistics import median

import numpy as np

from satgram.scanning.clues.location import Layout
from satgram.scanning.clues.transcript import Changes, Transcript
from satgram.scanning.grid.page import Area

CELL = 24  # pixels
MIDDLE = 0.35  # digit heights on each side of a label's centre, which are clear of ruled lines
LEAST_INK = 0.4  # of the contrast of the labels that were read
NEARLY_ALL, MOST = 0.85, 0.6  # shares of the lines


def ways_to_drop_labels(transcript: Transcript) -> list[Changes]:
    """The labels may be dropped from the rows, from the columns, or from both."""
    rows, columns = (_without_labels(transcript, axis) for axis in (0, 1))
    return [way for way in dict.fromkeys((rows, columns, rows + columns)) if way]


def _without_labels(transcript: Transcript, axis: int) -> Changes:
    layout, first_line = transcript.layout, axis * transcript.size[1]
    count = len(layout.lanes[axis])
    guesses = [first for first, *_ in transcript.lines[first_line : first_line + count]]
    depths = {
        index: guess.numbers[0][-1].depth(axis)
        for index, guess in enumerate(guesses)
        if guess.numbers
    }
    limit = min(depths.values(), default=0) + layout.number_step(axis) / 2
    labels = {index: guesses[index].clue[0] for index in depths if depths[index] < limit}
    if not labels:
        return ()
    contrasts = _contrasts_at(layout, axis, median(depths[index] for index in labels))
    least = LEAST_INK * median(contrasts[index] for index in labels)
    is_in_every_lane = sum(contrast > least for contrast in contrasts) >= NEARLY_ALL * count
    are_letters = len(labels) < NEARLY_ALL * count  # few letters pass for digits
    if is_in_every_lane and (are_letters or _count_the_lines(labels, count)):
        return tuple((first_line + index, guesses[index].clue[1:]) for index in labels)
    return ()


def _count_the_lines(labels: dict[int, int], count: int) -> bool:
    """The count may go up or down, start at 0 or 1, and show only its last digit."""
    for first, step in ((0, 1), (1, 1), (count, -1), (count - 1, -1)):
        agreeing = sum((first + step * index - label) % 10 == 0 for index, label in labels.items())
        if agreeing >= MOST * len(labels):
            return True
    return False


def _contrasts_at(layout: Layout, axis: int, depth: float) -> list[float]:
    """Each lane's contrast at this depth says whether anything is printed there."""
    reach = MIDDLE * layout.digit_height(axis)
    centre = median(digit.lane(axis) % 1 for digit in layout.likely_digits(axis))
    areas = (
        Area.along(axis, (depth, depth), (lane + centre, lane + centre)).widened(reach)
        for lane in layout.lanes[axis]
    )
    return [float(np.ptp(layout.page.view(area, CELL), axis=(0, 1)).max()) for area in areas]
