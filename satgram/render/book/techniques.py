"""This module sets the page that teaches the techniques which a book needs beyond line logic."""

from collections.abc import Collection
from typing import NamedTuple

from satgram.model.picture import Picture
from satgram.model.puzzle import Puzzle
from satgram.render.book.design import Design
from satgram.render.book.paragraphs import paragraph, paragraphs, space, stacked
from satgram.render.book.print_rules import LARGE_PRINT
from satgram.render.figure.puzzles import puzzle_figure
from satgram.render.output.shapes import Drawing, placed

TECHNIQUES_HEADING = "When you are stuck"
CELL = 16  # An example's cells are this many points wide.


class Lesson(NamedTuple):
    """A Lesson explains one technique with a small puzzle, in which no single line gives a cell.

    `marks` shows the cells that the technique finds.
    """

    name: str
    rows: list[list[int]]
    columns: list[list[int]]
    marks: list[str]
    text: str


LESSONS = {
    "smile": Lesson(
        "Smile logic",
        [[1, 1], [2]],
        [[1], [1], [1], [1]],
        ["#..#", ".##."],
        "Each column has a single 1, so the top row is filled wherever the bottom row is not. "
        "The two 1s must not touch, so the 2 lies between them.",
    ),
    "edge": Lesson(
        "Edge logic",
        [[2, 1], [3], [2], [1]],
        [[1, 1], [1, 1], [1], [1], [1, 1], [1]],
        ["?#????", "??????", "??????", "??????"],
        "Try a run along the edge, and see what the crossing lines do to the next line in. If the "
        "top 2 lay in columns 3 and 4, the cells below would be empty, and the 3 would have no "
        "room. So the 2 lies further left, and covers column 2.",
    ),
    "two-way": Lesson(
        "Two-way logic",
        [[2], [1], [2], [1, 1]],
        [[1], [1, 1], [1, 1], [1, 1]],
        ["??#?", "????", "????", "????"],
        "Where there are only two possibilities, follow both. The first 1 of column 4 is in row 1 "
        "or row 2. In row 1, the 2 reaches column 3. In row 2, the rest of that row is empty, so "
        "column 3 must begin in row 1. Both ways, that cell is filled.",
    ),
    "trial": Lesson(
        "A trial",
        [[1], [2], [1, 1], [1, 1]],
        [[1, 1], [1, 1], [2], [1]],
        ["#???", "????", "????", "????"],
        "Suppose a cell, lightly, and go on until a line breaks. If the top left corner were "
        "empty, column 1 would fill rows 2 and 4. Then rows 2 and 3 would both fill column 2, "
        "whose 1s must not touch. So the corner is filled.",
    ),
}


def technique_page(needed: Collection[str], design: Design) -> list[Drawing]:
    """Return the drawings of the page that teaches the `needed` techniques, if any are."""
    width, sizes = design.body().width, design.type_sizes()
    pieces = []
    for technique, lesson in LESSONS.items():
        if technique in needed:
            name = paragraph(lesson.name, width, sizes.body + 1.5, bold=True)
            puzzle = Puzzle.from_clues(lesson.rows, lesson.columns).with_given(lesson.marks)
            pieces += [stacked([name, example_figure(puzzle, None, design)]), space(6)]
            pieces += [*paragraphs([lesson.text], width, sizes.body), space(8)]
    heading = paragraph(TECHNIQUES_HEADING, width, sizes.heading, bold=True)
    return [heading, *pieces] if pieces else []


def example_figure(puzzle: Puzzle, solution: Picture | None, design: Design) -> Drawing:
    """Draw a small puzzle at the size at which a book prints the examples in its text."""
    type_size = design.number_size()
    cell = LARGE_PRINT / type_size if design.large_print else CELL
    figure = puzzle_figure(puzzle, solution, type_size)
    return Drawing(cell * figure.width + 1, cell * figure.height, list(placed(figure, 1, 0, cell)))
