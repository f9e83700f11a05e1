"""Puzzles as a page that plays offline."""

from collections.abc import Sequence
from dataclasses import replace

from satgram.formats.native import to_json
from satgram.model.errors import SatgramError
from satgram.model.puzzle import Puzzle
from satgram.render.document import Sheet
from satgram.render.playable import to_html


def playable_page(sheets: Sequence[Sheet | Puzzle], title: str = "Nonograms") -> bytes:
    """One HTML file that plays offline. A graded sheet's solution lets it check marks exactly."""
    natives = []
    for number, sheet in enumerate(sheets, 1):
        puzzle, solution, difficulty = Sheet(sheet) if isinstance(sheet, Puzzle) else sheet
        if len(puzzle.shape) != 2:
            raise SatgramError(f"puzzle {number} is 3D, and a page plays only flat ones")
        only_solution = solution if difficulty else None
        natives.append(to_json(replace(puzzle, goal=only_solution)) | {"difficulty": difficulty})
    if not natives:
        raise SatgramError("there are no puzzles to draw")
    return to_html(natives, title)
