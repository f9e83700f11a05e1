"""How puzzles and pictures show themselves in a notebook."""

from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.render.figures import answer_figure, puzzle_figure
from satgram.render.font import one_line
from satgram.render.shapes import Drawing, placed
from satgram.render.svg import svg_element

MOST_CELLS = 40_000  # a larger one is shown as text
CELL, LONGEST_SIDE, MARGIN = 20, 640, 2  # pixels


def puzzle_svg(puzzle: Puzzle) -> str | None:
    return _svg(puzzle_figure(puzzle), puzzle.title) if puzzle.cell_count <= MOST_CELLS else None


def picture_svg(picture: Picture) -> str | None:
    return _svg(answer_figure(picture), "") if len(picture.cells) <= MOST_CELLS else None


def _svg(figure: Drawing, title: str) -> str:
    cell = min(CELL, LONGEST_SIDE / max(figure.width, figure.height))
    width, height = (side * cell + 2 * MARGIN for side in (figure.width, figure.height))
    shapes = list(placed(figure, MARGIN, MARGIN, cell))
    return svg_element(Drawing(width, height, shapes), one_line(title))
