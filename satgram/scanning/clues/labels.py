"""This module finds the letters or numbers that label a page's lines, beyond the longest clue.

    A   4        1     4
    B 2 2        2   2 2
    C   8        3     8

A label is read as a number of the clue, or not at all. Only what is plainly a row of labels may be
dropped, or a misprinted page could be made solvable by dropping its outermost numbers.
"""

from statistics import median

import numpy as np

from satgram.scanning.clues.location import Location
from satgram.scanning.clues.transcript import ClueChanges, Transcript
from satgram.scanning.digits.guesses import ClueGuess
from satgram.scanning.grid.page import Zone

CELL = 24  # A cell is viewed at this many pixels a side.
MIDDLE = 0.35  # So many digit heights on each side of a label's centre are clear of ruled lines.
LEAST_INK = 0.4  # A track is printed on if it has this share of the contrast of the labels read.
NEARLY_ALL, MOST = 0.85, 0.6  # These are shares of the lines.


def ways_to_drop_labels(transcript: Transcript) -> list[ClueChanges]:
    """Return the changes that would drop labels from the rows, from the columns, and from both."""
    rows, columns = (_without_labels(transcript, axis) for axis in (0, 1))
    ways = [way for way in (rows, columns) if way]
    return [*ways, rows + columns] if len(ways) == 2 else ways


def _without_labels(transcript: Transcript, axis: int) -> ClueChanges:
    """Return the changes that drop the labels from one axis's clues, if it has any labels."""
    location, guesses = transcript.location, transcript.first_guesses(axis)
    outermost = {line: guess.numbers[0] for line, guess in guesses.items() if guess.numbers}
    depths = {line: digits[-1].depth(axis) for line, digits in outermost.items()}
    limit = min(depths.values(), default=0) + location.number_step(axis) / 2
    labels = {line: guesses[line].clue[0] for line in depths if depths[line] < limit}
    if not labels:
        return ()
    start, count = min(guesses), len(guesses)
    contrasts = _contrasts_at(location, axis, median(depths[line] for line in labels))
    least = LEAST_INK * median(contrasts[line - start] for line in labels)
    is_in_every_track = sum(contrast > least for contrast in contrasts) >= NEARLY_ALL * count
    are_letters = len(labels) < NEARLY_ALL * count  # Few letters pass for digits.
    if is_in_every_track and (are_letters or _count_the_lines(labels, start, count)):
        return tuple((line, _without_its_first(guesses[line])) for line in labels)
    return ()


def _without_its_first(guess: ClueGuess) -> ClueGuess:
    return ClueGuess(guess.cost, guess.clue[1:], guess.numbers[1:], guess.inks[1:])


def _count_the_lines(labels: dict[int, int], start: int, count: int) -> bool:
    """Tell whether most of the labels are the serial numbers of the `count` lines from `start`.

    The numbering may go up or down, start at 0 or 1, and show only its last digit.
    """
    for first, step in ((0, 1), (1, 1), (count, -1), (count - 1, -1)):
        agreeing = sum((first + step * (line - start) - labels[line]) % 10 == 0 for line in labels)
        if agreeing >= MOST * len(labels):
            return True
    return False


def _contrasts_at(location: Location, axis: int, depth: float) -> list[float]:
    """Return each track's contrast at one depth, which says whether anything is printed there."""
    reach = MIDDLE * location.digit_height(axis)
    centre = median(digit.track(axis) % 1 for digit in location.likely_digits(axis))
    middles = ((track + centre,) * 2 for track in location.tracks[axis])
    zones = (Zone.along(axis, (depth, depth), middle).widened(reach) for middle in middles)
    return [float(np.ptp(location.page.view(zone, CELL), axis=(0, 1)).max()) for zone in zones]
