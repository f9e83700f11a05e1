"""A misread file looks like a puzzle with no solution, and this module keeps the two apart."""

from satgram.model.errors import LayoutError
from satgram.model.puzzle import Puzzle


def no_solution_message(puzzle: Puzzle, cause: str) -> str:
    """Return why a puzzle has no solution, with the layout in which its file was read.

    If that layout was only a guess, raise LayoutError instead, since a guess gives no verdict.
    """
    if puzzle.layout_doubt:
        has_marks = puzzle.given and not puzzle.given.is_all_undecided
        layout = f"with the given cells {puzzle.layout}" if has_marks else puzzle.layout
        raise LayoutError(f"there is no solution {layout}, but {puzzle.layout_doubt}")
    return f"{cause}; the file was read {puzzle.layout}" if puzzle.layout else cause
