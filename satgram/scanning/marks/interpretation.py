"""This module reads the player's marks, once the clues are final.

On paper a dark cell is filled, but an app may fill in white, or paint blank cells. So the grid is
read in each of those ways, and the one that breaks fewest clues is kept. The clues choose only
between whole interpretations and never decide a cell, which would hide the player's slips.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from satgram.logic.line import plan_of, settle
from satgram.model.clue import BLANK, Clue
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.scanning.arrays import Pixels, Values
from satgram.scanning.clues.location import Location
from satgram.scanning.marks.cells import CellColours
from satgram.scanning.marks.shadows import Shadow, shadow_on

FILLED = 1  # This is the ink of a puzzle that has only one.
# Slips break a few lines. What breaks more than both of these is a shadow or a pattern.
FEW_LINES, SHARE_OF_LINES = 4, 0.4
SPECKS = 2  # So few dots in a grid with no other mark are likelier to be dirt, or a mouse pointer.


def marks_in(location: Location, puzzle: Puzzle) -> Picture:
    """Return the player's marks as a picture, in which a cell that is in doubt is undecided.

    Every cell is undecided if the marks are mere specks, or if they break too many clues.
    """
    cells, shadow = CellColours(location), shadow_on(location)
    if puzzle.inks > 1:
        marks = _likeliest_inks(cells, puzzle)
    elif shadow and not shadow.has_flat_marks:
        darker, _, stroked = cells.appearance_in_any_light()
        marks = _without(shadow, _marks(darker, stroked))
    else:
        marks = _likeliest_marks(cells, shadow, puzzle)
    are_specks = shadow and (marks != UNDECIDED).sum() <= SPECKS
    if are_specks or not _are_plausible(puzzle, marks):
        marks = np.full_like(marks, UNDECIDED)
    return puzzle.picture(marks.astype(np.uint8).tobytes())


def _likeliest_marks(cells: CellColours, shadow: Shadow | None, puzzle: Puzzle) -> Pixels:
    """Return the interpretation of the cells' colours whose marks break the fewest clues."""
    broken_lines = partial(_broken_lines, puzzle)
    unmarked = np.full(puzzle.shape[::-1], UNDECIDED)
    choices = (_without(shadow, marks) for marks in _interpretations(cells))
    marked = (marks for marks in choices if (marks != UNDECIDED).any())
    best = min(marked, key=broken_lines, default=unmarked)
    if broken_lines(best) > FEW_LINES:
        # Pencil may hide a shadow's whole edge, so the cells are also read as if there were a
        # shadow. That way would miss an app's flat marks.
        darker, _, stroked = cells.appearance_in_any_light()
        if darker.any() or not _are_plausible(puzzle, best):
            best = min(best, _without(shadow, _marks(darker, stroked)), key=broken_lines)
    return best


def _likeliest_inks(cells: CellColours, puzzle: Puzzle) -> Pixels:
    """Return the coloured marks that break the fewest clues, on any paper that the grid has."""
    choices = []
    for paper in cells.possible_papers():
        darker, lighter, stroked = cells.appearance_on(paper)
        inks = cells.nearest_inks(paper, puzzle.palette)
        choices.append(np.select([darker | lighter, stroked], [inks, BLANK], UNDECIDED))
    marked = [marks for marks in choices if (marks != UNDECIDED).any()] or choices
    return min(marked, key=partial(_broken_lines, puzzle))


def _without(shadow: Shadow | None, marks: Pixels) -> Pixels:
    """Return the marks with each cell that only a shadow has darkened left undecided."""
    return np.where(shadow.bare, UNDECIDED, marks) if shadow else marks


def _interpretations(cells: CellColours) -> Iterator[Pixels]:
    """Yield the marks as dark on light, as light on dark, and as both on a middle tone."""
    light, dark, middle = map(cells.appearance_on, cells.possible_papers())
    yield _marks(light.darker, light.stroked)
    yield _marks(dark.lighter, dark.stroked)
    if middle.darker.any() and middle.lighter.any():
        yield _marks(middle.darker, middle.stroked | middle.lighter)


def _marks(is_filled: Values, is_blank: Values) -> Pixels:
    return np.select([is_filled, is_blank], [FILLED, BLANK], UNDECIDED)


def _are_plausible(puzzle: Puzzle, marks: Pixels) -> bool:
    """Tell whether the marks are more than specks, and break few enough clues to be a player's."""
    if np.isin(marks, (BLANK, UNDECIDED)).all() and (marks == BLANK).sum() <= SPECKS:
        return False
    marked_lines = sum((marks != UNDECIDED).any(axis=axis).sum() for axis in (0, 1))
    return bool(_broken_lines(puzzle, marks) <= max(FEW_LINES, SHARE_OF_LINES * marked_lines))


def _broken_lines(puzzle: Puzzle, marks: Pixels) -> int:
    """Count the rows and columns whose marks contradict their clues."""
    return sum(
        not _fits(clue, line, len(puzzle.palette))
        for clues, lines in zip(puzzle.clues, (marks, marks.T), strict=True)
        for clue, line in zip(clues, lines, strict=True)
        if (line != UNDECIDED).any()
    )


def _fits(clue: Clue | None, line: Pixels, colours: int) -> bool:
    """Tell whether a clue can be placed in a line without contradicting its marks."""
    masks = [
        sum(1 << at for at, mark in enumerate(line.tolist()) if mark in (colour, UNDECIDED))
        for colour in range(colours)
    ]
    return clue is None or settle(plan_of(clue), len(line), masks) is not None
