"""This module draws the SVG with which puzzles and pictures show themselves in a notebook."""

from math import prod

from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.render.figure.puzzles import answer_figure, puzzle_figure
from satgram.render.output.font import one_line
from satgram.render.output.shapes import Drawing, placed
from satgram.render.output.svg import svg_element

MOST_CELLS = 40_000  # A larger puzzle or picture is shown as text.
CELL, LONGEST_SIDE, MARGIN = 20, 640, 2  # These lengths are in pixels.


def svg_of(shown: Puzzle | Picture) -> str | None:
    """Return an SVG element that shows a puzzle or a picture, or None if it is too large."""
    if prod(shown.shape) > MOST_CELLS:
        return None
    if isinstance(shown, Puzzle):
        figure, title = puzzle_figure(shown), shown.title
    else:
        figure, title = answer_figure(shown), ""
    cell = min(CELL, LONGEST_SIDE / max(figure.width, figure.height))
    width, height = (side * cell + 2 * MARGIN for side in (figure.width, figure.height))
    shapes = list(placed(figure, MARGIN, MARGIN, cell))
    return svg_element(Drawing(width, height, shapes), one_line(title))
