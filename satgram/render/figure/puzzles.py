"""This module draws any puzzle or answer as a figure, by the functions that suit its grid."""

from collections.abc import Callable
from typing import NamedTuple

from satgram.model.kinds import Kind
from satgram.model.picture import UNDECIDED, Picture
from satgram.model.puzzle import Puzzle
from satgram.model.shapes import geometry_of
from satgram.render.figure.numbers import NUMBER_SIZE
from satgram.render.figure.squares import bare_squares, clued_squares
from satgram.render.figure.triddlers import bare_triddler, clued_triddler
from satgram.render.output.shapes import Drawing


class GridFigures(NamedTuple):
    """GridFigures holds the two functions that draw the grids of one geometry.

    `clued` draws a grid with its clues, and `bare` draws an answer alone. `has_slopes` says that
    the cells have slanted edges.
    """

    clued: Callable[[Puzzle, Picture, bool, float], Drawing]
    bare: Callable[[Picture, Puzzle | None], Drawing]
    has_slopes: bool


# The key is the kind of the geometry, which is None for a grid of squares.
GRID_FIGURES = {
    None: GridFigures(clued_squares, bare_squares, has_slopes=False),
    Kind.TRIDDLER: GridFigures(clued_triddler, bare_triddler, has_slopes=True),
}


def puzzle_figure(
    puzzle: Puzzle, solution: Picture | None = None, type_size: float = NUMBER_SIZE
) -> Drawing:
    """Draw a puzzle's clues and its grid, which holds the solution or else the given cells."""
    picture = solution or puzzle.given or puzzle.picture(bytes([UNDECIDED]) * puzzle.cell_count)
    return _figures_for(puzzle).clued(puzzle, picture, solution is not None, type_size)


def answer_figure(solution: Picture, puzzle: Puzzle | None = None) -> Drawing:
    """Draw a solution without clues. The `puzzle` decides how a 3D solid is turned and coloured."""
    return _figures_for(solution).bare(solution, puzzle)


def has_slopes(drawn: Puzzle | Picture) -> bool:
    """Tell whether any cell of a puzzle or a picture is a triangle, or may hold one."""
    return _figures_for(drawn).has_slopes or any(ink.halves for ink in drawn.palette)


def _figures_for(drawn: Puzzle | Picture) -> GridFigures:
    return GRID_FIGURES[geometry_of(drawn.shape).kind]
