"""This module says what an image may not show of its puzzle, and what follows from that.

Lost rows, and numbers lost from the rows, lower the rows' total alone, and likewise for columns. So
if the clues are solvable and only one total can have lost anything, what was lost is empty lines.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from satgram.scanning.clues.location import Location
from satgram.scanning.clues.transcript import ClueChanges, Transcript
from satgram.scanning.digits.guesses import ClueGuess
from satgram.scanning.trust import cropping
from satgram.scanning.trust.border import may_end_at_the_last_clue, unseen_sides
from satgram.scanning.trust.covers import is_next_number_covered

FAR_SIDES = ("bottom", "right")  # The rows and the columns end at these sides.
BOTH = frozenset({0, 1})

CROPPED = (
    "the puzzle seems to be cropped, or it is not clear where its grid ends; "
    "check its size, or take the whole of it with a margin all round"
)
FLUSH = (
    "the image ends at the {sides}, where the grid might go on; "
    "check its size, or take it again with a margin all round"
)
NO_BORDER = (
    "the grid was not seen to end at the {sides}, so lines may be missing there; "
    "check its size, or take it again uncovered and without glare or shadow"
)
EMPTY_END = "the empty lines at the {sides} may be no part of the grid; check its size"


class Gap(NamedTuple):
    """A Gap is a part of the puzzle that the image may not show.

    It may have lowered the totals of `axes`. Its `message` says why, and what to do.
    """

    message: str
    axes: frozenset[int]


def gap_in(location: Location) -> Gap | None:
    """Return one Gap for all that the image may not show, or None if the whole grid was seen."""
    gaps = list(_gaps(location))
    if not gaps:
        return None
    return Gap(gaps[0].message, frozenset().union(*(gap.axes for gap in gaps)))


def is_cropped(location: Location) -> bool:
    """Tell whether the image plainly ends within the puzzle, or the ruled lines go on past it."""
    return any(gap.message == CROPPED for gap in _gaps(location))


def is_only_of_empty_lines(gap: Gap, transcript: Transcript) -> bool:
    """Tell whether a gap in the image can have lost nothing but empty rows or columns.

    The transcript must be solvable as read.
    """
    hidden = {axis for axis in (0, 1) if _may_have_hidden_numbers(transcript.location, axis)}
    return gap.axes | hidden != BOTH


def why_lines_may_be_extra(location: Location) -> str:
    """Return a warning if the last tracks, which have no clue, may be buttons, and otherwise ""."""
    axes = [axis for axis in (0, 1) if may_end_at_the_last_clue(location, axis)]
    return EMPTY_END.format(sides=_far_sides(axes)) if axes else ""


def ways_to_restore_numbers(transcript: Transcript) -> list[ClueChanges]:
    """Return the changes that would restore two numbers that were cropped or covered.

    Each way puts a 1 before a longest row clue and a longest column clue, where neither would be
    seen. A drawing that is trimmed evenly on all four sides is taken to be whole.
    """
    location = transcript.location
    may_be_hidden = all(_may_have_hidden_numbers(location, axis) for axis in (0, 1))
    if not may_be_hidden or cropping.is_trimmed_evenly(location):
        return []
    return [
        way
        for ink in range(1, len(transcript.palette))
        for way in product(*(_longest_clues_extended(transcript, axis, ink) for axis in (0, 1)))
    ]


def _gaps(location: Location) -> Iterator[Gap]:
    """Yield a Gap for each sign that the image does not show the whole puzzle."""
    if cropping.has_cut_clues(location):
        yield Gap(CROPPED, BOTH)
    if axes := [axis for axis in (0, 1) if cropping.runs_off_the_image(location, axis)]:
        yield Gap(CROPPED, frozenset(axes))
    if axes := [axis for axis in (0, 1) if cropping.ends_with_the_image(location, axis)]:
        yield Gap(FLUSH.format(sides=_far_sides(axes)), frozenset(axes))
    if axes := [axis for axis in (0, 1) if location.may_continue[axis]]:
        yield Gap(CROPPED, frozenset(axes))
    if sides := unseen_sides(location):
        # What hides a near side may hide the clues beyond it as well.
        hides_clues = not all(side.is_far for side in sides)
        names = " or the ".join(side.name for side in sides)
        lost = BOTH if hides_clues else frozenset(side.axis for side in sides)
        yield Gap(NO_BORDER.format(sides=names), lost)


def _far_sides(axes: list[int]) -> str:
    return " and the ".join(FAR_SIDES[axis] for axis in axes)


def _may_have_hidden_numbers(location: Location, axis: int) -> bool:
    """Tell whether a further number before a clue of this axis would be cropped or covered."""
    return cropping.may_hide_numbers(location, axis) or is_next_number_covered(location, axis)


def _longest_clues_extended(transcript: Transcript, axis: int, ink: int) -> ClueChanges:
    """Return each of an axis's clues with the most numbers, with a 1 put before it if that fits."""
    guesses = transcript.first_guesses(axis)
    most = max(len(guess.clue) for guess in guesses.values())
    longer = (
        (line, ClueGuess(0, (1, *guess.clue), (), guess.inks and (ink, *guess.inks)))
        for line, guess in guesses.items()
        if len(guess.clue) == most
    )
    return tuple((line, guess) for line, guess in longer if guess.fits(transcript.size[axis]))
