"""How puzzles and pictures show themselves in a notebook."""

from math import prod

from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.render.figure.puzzles import answer_figure, puzzle_figure
from satgram.render.output.font import one_line
from satgram.render.output.shapes import Drawing, placed
from satgram.render.output.svg import svg_element

MOST_CELLS = 40_000  # a larger one is shown as text
CELL, LONGEST_SIDE, MARGIN = 20, 640, 2  # pixels


def svg_of(shown: Puzzle | Picture) -> str | None:
    if prod(shown.shape) > MOST_CELLS:
        return None
    if isinstance(shown, Puzzle):
        return _svg(puzzle_figure(shown), shown.title)
    return _svg(answer_figure(shown), "")


def _svg(figure: Drawing, title: str) -> str:
    cell = min(CELL, LONGEST_SIDE / max(figure.width, figure.height))
    width, height = (side * cell + 2 * MARGIN for side in (figure.width, figure.height))
    shapes = list(placed(figure, MARGIN, MARGIN, cell))
    return svg_element(Drawing(width, height, shapes), one_line(title))
