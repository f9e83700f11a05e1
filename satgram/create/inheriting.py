"""This module decides what a made puzzle takes over from a source that was itself a puzzle."""

from dataclasses import replace

from satgram.model.errors import SatgramError
from satgram.model.picture import UNDECIDED
from satgram.model.puzzle import Puzzle


def check_given_cells(puzzle: Puzzle) -> None:
    """Refuse a puzzle whose given cells cannot be kept, because its goal has other colours."""
    if puzzle.given is None or puzzle.goal is None:
        return
    for cell, (given, drawn) in enumerate(zip(puzzle.given.cells, puzzle.goal.cells, strict=True)):
        if given not in (UNDECIDED, drawn):
            place = puzzle.geometry.cell_name(cell)
            raise SatgramError(f"the given cell at {place} contradicts the goal")


def inheriting(made: Puzzle, source: Puzzle) -> Puzzle:
    """Return the source puzzle with the made clues and picture, and with its other fields kept.

    Marks and a reveal name cells, so they stay only while the grid is the same.
    """
    has_the_same_grid = made.shape == source.shape
    has_the_same_inks = made.palette == source.palette
    return replace(
        source,
        shape=made.shape,
        clues=made.clues,
        clue_kind=made.clue_kind,
        palette=made.palette,
        goal=made.goal,
        given=made.given,
        reveal=made.reveal or (source.reveal if has_the_same_grid else None),
        marks=source.marks if has_the_same_grid and has_the_same_inks else None,
    )


def warnings_of_loss(made: Puzzle, source: Puzzle) -> tuple[str, ...]:
    """Return a warning that names what the source puzzle had and the made one lacks, if anything.

    For instance, given cells are lost when a picture is resized.
    """
    has_the_same_grid = made.shape == source.shape
    lost = []
    if not (given_cells(source) <= (given_cells(made) if has_the_same_grid else set())):
        lost.append("given cells")
    if not (hidden_lines(source) <= (hidden_lines(made) if has_the_same_grid else set())):
        lost.append("hidden clues")
    if source.marks and not made.marks and not source.marks.is_all_undecided:
        lost.append("marks")
    if source.reveal and not made.reveal:
        lost.append("reveal")
    if not lost:
        return ()
    return (f"the new picture or clues cannot keep the source's {' and '.join(lost)}",)


def given_cells(puzzle: Puzzle) -> set[int]:
    """Return the cells within the grid whose colours the puzzle gives."""
    if puzzle.given is None:
        return set()
    given = {cell for cell, colour in enumerate(puzzle.given.cells) if colour != UNDECIDED}
    return given - puzzle.geometry.outside


def hidden_lines(puzzle: Puzzle) -> set[int]:
    """Return the place in `puzzle.lines` of each line whose clue is hidden."""
    clues = (clue for axis in puzzle.clues for clue in axis)
    return {line for line, clue in enumerate(clues) if clue is None}
