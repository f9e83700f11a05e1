"""What a book says of each other kind of puzzle that it holds, with a small one solved."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from satgram.model.blots import BLOTS
from satgram.model.deadline import NEVER
from satgram.model.glued import BLACK_WITH_CAPS, GLUED
from satgram.model.hexagon import Hexagon
from satgram.model.picture import picture_from_rows
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.render.design import Design
from satgram.render.paragraphs import paragraph, paragraphs, space, stacked
from satgram.render.shapes import Drawing
from satgram.render.techniques import example_figure

SECRET_LINES = " There, a dash means that the numbers of that line are kept secret."

_HOUSE = picture_from_rows([".db.", "d##b", "#pq#"], BLACK_WITH_CAPS)
_DIAMOND = picture_from_rows([".db.", "d##b", "q##p", ".qp."], BLACK_WITH_CAPS)
_ARROW = picture_from_rows(["...#...", "..###..", "..#.#..", "...#..."])
_KEY = Puzzle.from_clues([[3], [1, "?"], [3]], [[3], [1, 1], [3], ["?"], [1]])


class KindRules(NamedTuple):
    name: str
    applies_to: Callable[[Puzzle], bool]
    example: Puzzle  # whose goal is its only solution
    text: str


BLOT_RULES = KindRules(
    "Blots",
    lambda puzzle: puzzle.clue_kind == BLOTS,
    replace(_KEY, goal=picture_from_rows(["###..", "#.###", "###.."])),
    "In a puzzle marked “blots”, some numbers are hidden. A question mark stands for one "
    "run, which may have any length from 1 up.",
)
KIND_RULES = (
    BLOT_RULES,
    KindRules(
        "Triangles",
        lambda puzzle: puzzle.has_triangles and puzzle.clue_kind != GLUED,
        puzzle_of(_DIAMOND, NEVER),
        "In a puzzle marked “triangles”, some cells are split from corner to corner. A "
        "number in a split box is a run of cells that look just like that box. Each way of "
        "splitting counts as a colour of its own, so its run may touch a run of any other.",
    ),
    KindRules(
        "Glued triangles",
        lambda puzzle: puzzle.clue_kind == GLUED,
        puzzle_of(_HOUSE, NEVER, kind=GLUED),
        "In a puzzle marked “glued triangles”, a run may begin or end with a half-filled "
        "cell. That triangle is shown beside the number, and is counted in it. Two runs need no "
        "empty cell between them if either has a triangle at that end.",
    ),
    KindRules(
        "Triddlers",
        lambda puzzle: not puzzle.geometry.is_box,
        puzzle_of(_ARROW._replace(shape=Hexagon((2,) * 6)), NEVER),
        "A triddler's cells are triangles, and each lies on three lines: one level and two "
        "slanting. Every line has its numbers where it begins. Read them the way that the arrow "
        "points, into the grid. A run counts every triangle along the line.",
    ),
)


def kind_rules(puzzles: Sequence[Puzzle], design: Design) -> Iterator[Drawing]:
    width, size = design.body().width, design.type_sizes().body
    for rules in KIND_RULES:
        if its_puzzles := list(filter(rules.applies_to, puzzles)):
            has_dashes = rules is BLOT_RULES and any(one.has_hidden_clues for one in its_puzzles)
            text = rules.text + SECRET_LINES * has_dashes
            name = paragraph(rules.name, width, size + 1.5, bold=True)
            figure = example_figure(rules.example, rules.example.goal, design)
            fits = figure.width <= width and name.height + figure.height <= design.body().height
            yield from (space(8), stacked([name, figure]) if fits else name, space(6 * fits))
            yield from paragraphs([text], width, size)
