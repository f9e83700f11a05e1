"""This module explains each unusual kind of puzzle that a book holds, with a solved example."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from satgram.model.counts import COUNTS
from satgram.model.deadline import NEVER
from satgram.model.glued import BLACK_WITH_CAPS, GLUED
from satgram.model.hexagon import Hexagon
from satgram.model.kinds import Kind
from satgram.model.picture import picture_from_rows
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.render.book.design import Design
from satgram.render.book.paragraphs import paragraph, paragraphs, space, stacked
from satgram.render.book.techniques import example_figure
from satgram.render.output.shapes import Drawing

_HOUSE = picture_from_rows([".db.", "d##b", "#pq#"], BLACK_WITH_CAPS)
_DIAMOND = picture_from_rows([".db.", "d##b", "q##p", ".qp."], BLACK_WITH_CAPS)
_ARROW = picture_from_rows(["...#...", "..###..", "..#.#..", "...#..."])
_BENCH = picture_from_rows([[".....", "#####", "#.#.#"], ["#####", "#####", "#...#"]])
_KEY = Puzzle.from_clues([[3], [1, "?"], [3]], [[3], [1, 1], [3], ["?"], [1]])


class KindRules(NamedTuple):
    """KindRules holds the heading, the example and the text with which a book explains one kind.

    The example's goal is its only solution. `about_hidden_clues` is added to the text if a puzzle
    of this kind has a hidden clue.
    """

    name: str
    example: Puzzle
    text: str
    about_hidden_clues: str = ""


KIND_RULES = {
    Kind.BLOTS: KindRules(
        "Blots",
        replace(_KEY, goal=picture_from_rows(["###..", "#.###", "###.."])),
        "In a puzzle marked “blots”, some numbers are hidden. A question mark stands for one "
        "run, which may have any length from 1 up.",
        " There, a dash means that the numbers of that line are kept secret.",
    ),
    Kind.TRIANGLES: KindRules(
        "Triangles",
        puzzle_of(_DIAMOND, NEVER),
        "In a puzzle marked “triangles”, some cells are split from corner to corner. A "
        "number in a split box is a run of cells that look just like that box. Each way of "
        "splitting counts as a colour of its own, so its run may touch a run of any other.",
    ),
    Kind.GLUED: KindRules(
        "Glued triangles",
        puzzle_of(_HOUSE, NEVER, kind=GLUED),
        "In a puzzle marked “glued triangles”, a run may begin or end with a half-filled "
        "cell. That triangle is shown beside the number, and is counted in it. Two runs need no "
        "empty cell between them if either has a triangle at that end.",
    ),
    Kind.TRIDDLER: KindRules(
        "Triddlers",
        puzzle_of(replace(_ARROW, shape=Hexagon((2,) * 6)), NEVER),
        "A triddler's cells are triangles, and each lies on three lines: one level and two "
        "slanting. Every line has its numbers where it begins. Read them the way that the arrow "
        "points, into the grid. A run counts every triangle along the line.",
    ),
    Kind.COUNTS: KindRules(
        "Counts",
        puzzle_of(_BENCH, NEVER, kind=COUNTS),
        "A puzzle marked “count clues” is a block of cubes, and layer 1 is its front. Cross "
        "out the cubes that must go, to leave an object. A line has one number, which counts all "
        "the cubes that stay. If it is plain, they lie together. In a circle, they make exactly "
        "two groups, and in a square three or more. A line with no number tells nothing.",
    ),
}


def kind_rules(puzzles: Sequence[Puzzle], design: Design) -> Iterator[Drawing]:
    """Yield the heading, the solved example and the rules of each kind that the puzzles have.

    An example that is too large for the page is left out.
    """
    width, size = design.body().width, design.type_sizes().body
    for kind, rules in KIND_RULES.items():
        if its_puzzles := [puzzle for puzzle in puzzles if kind in puzzle.kinds]:
            hides_clues = any(puzzle.has_hidden_clues for puzzle in its_puzzles)
            text = rules.text + rules.about_hidden_clues * hides_clues
            name = paragraph(rules.name, width, size + 1.5, bold=True)
            figure = example_figure(rules.example, rules.example.goal, design)
            lines = list(paragraphs([text], width, size))
            whole = stacked([name, figure, space(6), *lines])
            fits = figure.width <= width and whole.height <= design.body().height
            yield from (space(8), whole) if fits else (space(8), name, *lines)
