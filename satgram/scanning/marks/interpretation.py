"""The player's marks, read once the clues are final.

On paper a dark cell is filled, but an app may fill in white, or paint blank cells. So the grid is
read in each of those ways, and the one that breaks fewest clues is kept. The clues choose only
between whole readings and never decide a cell, which would hide the player's slips.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from satgram.logic.line import plan_of, settle
from satgram.model.clue import BLANK, Clue
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.scanning.arrays import Floats, Pixels
from satgram.scanning.clues.location import Layout
from satgram.scanning.marks.cells import Cells
from satgram.scanning.marks.shadows import Shadow, shadow_on

FILLED = 1
# Slips break a few lines. What breaks more than both of these is a shadow or a pattern.
FEW_LINES, SHARE_OF_LINES = 4, 0.4
SPECKS = 2  # so few dots in a grid with no other mark are likelier dirt, or a mouse pointer


def marks_in(layout: Layout, puzzle: Puzzle) -> Picture:
    cells, shadow = Cells(layout), shadow_on(layout)
    if shadow and not shadow.has_flat_marks:
        looks = cells.looks_on(cells.paper_in_any_light())
        marks = _without(shadow, _marks(looks.darker, looks.stroked))
    else:
        marks = _best_reading(cells, shadow, puzzle)
    are_specks = shadow and (marks != UNDECIDED).sum() <= SPECKS
    if are_specks or not _are_plausible(puzzle, marks):
        marks = np.full_like(marks, UNDECIDED)
    return puzzle.picture(marks.astype(np.uint8).tobytes())


def _best_reading(cells: Cells, shadow: Shadow | None, puzzle: Puzzle) -> Pixels:
    broken_lines = partial(_broken_lines, puzzle)
    unmarked = np.full(puzzle.shape[::-1], UNDECIDED)
    readings = (_without(shadow, marks) for marks in _readings(cells))
    marked = (marks for marks in readings if (marks != UNDECIDED).any())
    best = min(marked, key=broken_lines, default=unmarked)
    if broken_lines(best) > FEW_LINES:
        # Pencil may hide a shadow's whole edge. This way would miss an app's flat marks.
        looks = cells.looks_on(cells.paper_in_any_light())
        if looks.darker.any() or not _are_plausible(puzzle, best):
            in_any_light = _without(shadow, _marks(looks.darker, looks.stroked))
            best = min(best, in_any_light, key=broken_lines)
    return best


def _without(shadow: Shadow | None, marks: Pixels) -> Pixels:
    """Each cell that the shadow explains is left open."""
    return np.where(shadow.bare, UNDECIDED, marks) if shadow else marks


def _readings(cells: Cells) -> Iterator[Pixels]:
    """The likeliest first: dark on light, light on dark, and dark and light on a middle tone."""
    light, dark, middle = map(cells.looks_on, cells.possible_papers())
    yield _marks(light.darker, light.stroked)
    yield _marks(dark.lighter, dark.stroked)
    if middle.darker.any() and middle.lighter.any():
        yield _marks(middle.darker, middle.stroked | middle.lighter)


def _marks(is_filled: Floats, is_blank: Floats) -> Pixels:
    return np.select([is_filled, is_blank], [FILLED, BLANK], UNDECIDED)


def _are_plausible(puzzle: Puzzle, marks: Pixels) -> bool:
    if FILLED not in marks and (marks == BLANK).sum() <= SPECKS:
        return False
    marked_lines = sum((marks != UNDECIDED).any(axis=axis).sum() for axis in (0, 1))
    return bool(_broken_lines(puzzle, marks) <= max(FEW_LINES, SHARE_OF_LINES * marked_lines))


def _broken_lines(puzzle: Puzzle, marks: Pixels) -> int:
    return sum(
        not _fits(clue, line)
        for clues, lines in zip(puzzle.clues, (marks, marks.T), strict=True)
        for clue, line in zip(clues, lines, strict=True)
        if (line != UNDECIDED).any()
    )


def _fits(clue: Clue | None, line: Pixels) -> bool:
    masks = [
        sum(1 << at for at, mark in enumerate(line.tolist()) if mark in (colour, UNDECIDED))
        for colour in (BLANK, FILLED)
    ]
    return clue is None or settle(plan_of(clue), len(line), masks) is not None
