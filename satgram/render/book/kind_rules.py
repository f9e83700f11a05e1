"""What a book says of each other kind of puzzle that it holds, with a small one solved."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from satgram.model.blots import BLOTS
from satgram.model.counts import COUNTS
from satgram.model.deadline import NEVER
from satgram.model.glued import BLACK_WITH_CAPS, GLUED
from satgram.model.hexagon import Hexagon
from satgram.model.picture import picture_from_rows
from satgram.model.puzzle import Puzzle, puzzle_of
from satgram.render.book.design import Design
from satgram.render.book.paragraphs import paragraph, paragraphs, space, stacked
from satgram.render.book.techniques import example_figure
from satgram.render.output.shapes import Drawing

SECRET_LINES = " There, a dash means that the numbers of that line are kept secret."

_HOUSE = picture_from_rows([".db.", "d##b", "#pq#"], BLACK_WITH_CAPS)
_DIAMOND = picture_from_rows([".db.", "d##b", "q##p", ".qp."], BLACK_WITH_CAPS)
_ARROW = picture_from_rows(["...#...", "..###..", "..#.#..", "...#..."])
_BENCH = picture_from_rows([[".....", "#####", "#.#.#"], ["#####", "#####", "#...#"]])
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
        lambda puzzle: puzzle.has_triangles and not puzzle.clue_kind.has_caps,
        puzzle_of(_DIAMOND, NEVER),
        "In a puzzle marked “triangles”, some cells are split from corner to corner. A "
        "number in a split box is a run of cells that look just like that box. Each way of "
        "splitting counts as a colour of its own, so its run may touch a run of any other.",
    ),
    KindRules(
        "Glued triangles",
        lambda puzzle: puzzle.clue_kind.has_caps,
        puzzle_of(_HOUSE, NEVER, kind=GLUED),
        "In a puzzle marked “glued triangles”, a run may begin or end with a half-filled "
        "cell. That triangle is shown beside the number, and is counted in it. Two runs need no "
        "empty cell between them if either has a triangle at that end.",
    ),
    KindRules(
        "Triddlers",
        lambda puzzle: not puzzle.geometry.is_box,
        puzzle_of(replace(_ARROW, shape=Hexagon((2,) * 6)), NEVER),
        "A triddler's cells are triangles, and each lies on three lines: one level and two "
        "slanting. Every line has its numbers where it begins. Read them the way that the arrow "
        "points, into the grid. A run counts every triangle along the line.",
    ),
    KindRules(
        "Counts",
        lambda puzzle: puzzle.clue_kind == COUNTS,
        puzzle_of(_BENCH, NEVER, kind=COUNTS),
        "A puzzle marked “count clues” is a block of cubes, and layer 1 is its front. Cross "
        "out the cubes that must go, to leave an object. A line has one number, which counts all "
        "the cubes that stay. If it is plain, they lie together. In a circle, they make exactly "
        "two groups, and in a square three or more. A line with no number tells nothing.",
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
            lines = list(paragraphs([text], width, size))
            whole = stacked([name, figure, space(6), *lines])
            fits = figure.width <= width and whole.height <= design.body().height
            yield from (space(8), whole) if fits else (space(8), name, *lines)
