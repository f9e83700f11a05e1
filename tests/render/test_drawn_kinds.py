"""These tests draw blots, triangles, triddlers and counts on pages, in books and as text."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from enum import Enum
from io import BytesIO
from math import dist

import pytest
from PIL import Image
from printable import assert_cover_is_printable, assert_interior_is_printable, text_of
from samples import BOX, COLOURED, TINY
from slow_kinds import MAKERS, lines_of, small_puzzle

from satgram import Puzzle, Verdict, book, check, hint, pack, paperback, read
from satgram.formats.pictures.drawings import parse_marks
from satgram.model.clue_kind import ClueKind
from satgram.model.counts import COUNTS
from satgram.model.deadline import NEVER
from satgram.model.glued import BLACK_WITH_CAPS, GLUED
from satgram.model.hexagon import Hexagon
from satgram.model.palette import WHITE, halves_of, palette_from_map
from satgram.model.picture import UNDECIDED, picture_from_rows
from satgram.model.puzzle import puzzle_of
from satgram.render.book.colour_key import printed_figure
from satgram.render.book.cover_puzzles import puzzles_like
from satgram.render.book.kind_rules import KIND_RULES
from satgram.render.document import Sheet, render_pages
from satgram.render.figure.isometric import SLATE, solid_of
from satgram.render.figure.numbers import NUMBER_SIZE
from satgram.render.figure.puzzles import answer_figure, puzzle_figure
from satgram.render.figure.split_cells import CORNERS, triangle
from satgram.render.figure.triddlers import EDGE
from satgram.render.output.pdf import to_pdf
from satgram.render.output.png import to_image
from satgram.render.output.shapes import Drawing, Face, Rect, Text
from satgram.render.preview import side_by_side
from satgram.render.terminal.drawing import draw
from satgram.render.terminal.style import TextStyle

EXAMPLES = {rules.name: rules.example for rules in KIND_RULES.values()}
ROOF = puzzle_of(picture_from_rows(["d#b"], BLACK_WITH_CAPS), NEVER, kind=GLUED)
HEXAGON = puzzle_of(replace(picture_from_rows(["##.", "..#"]), shape=Hexagon((1,) * 6)), NEVER)
STYLES = [TextStyle(squares, colour) for squares in (False, True) for colour in (False, True)]


def samples(kind, count=12):
    puzzles = (small_puzzle(kind, seed) for seed in range(count))
    return [puzzle for puzzle in puzzles if len(puzzle.shape) == 2]


def texts(figure):
    return [shape for shape in figure.shapes if isinstance(shape, Text)]


def middle(corners):
    return tuple(sum(values) / len(corners) for values in zip(*corners, strict=True))


def points_and_colours(picture, geometry):
    """Yield points within each cell, in a figure's units, each with the colour it should have."""
    for cell in set(range(len(picture.cells))) - geometry.outside:
        x, y = middle(geometry.outline(cell))
        rgb = picture.palette[picture.cells[cell]].rgb
        left, diagonal, right = halves_of(rgb) or (rgb, "/", rgb)
        if geometry.is_box:
            drop = 0.2 if diagonal == "/" else -0.2
            yield from [(x - 0.2, y - drop, left), (x + 0.2, y + drop, right)]
        else:
            yield x * EDGE, y * EDGE, rgb


@pytest.mark.parametrize("kind", MAKERS)
def test_every_cell_and_half_of_an_answer_has_its_colour(kind):
    for puzzle in samples(kind):
        image = to_image(answer_figure(puzzle.goal), 30, smooth=False)
        for x, y, rgb in points_and_colours(puzzle.goal, puzzle.geometry):
            assert "#" + bytes(image.getpixel((30 * x, 30 * y))).hex() == rgb


def test_a_triddlers_numbers_lie_on_their_lines_and_read_toward_the_grid():
    for puzzle in samples("triddler", 30):
        figure = puzzle_figure(replace(puzzle, given=None))
        top_row = next(shape for shape in figure.shapes if isinstance(shape, Face)).corners
        left = min(x for x, _ in top_row) - EDGE * (lines_of(puzzle.shape)[0][0][0] / 2)
        top = min(y for _, y in top_row)
        numbers = iter(texts(figure))
        lines = [cells for axis in lines_of(puzzle.shape) for cells in axis]
        for line, cells in zip(puzzle.lines, lines, strict=True):
            labels = [
                label.rstrip("abc")
                for label in puzzle.clue_text(line.clue).replace("any", "-").split()
            ]
            x, y = middle(puzzle.geometry.outline(cells[0]))
            first = left + EDGE * x, top + EDGE * y
            across, down = [(1, 0), (-0.5, -0.866), (-0.5, 0.866)][line.axis]
            for back, label in enumerate(reversed(labels)):
                number = next(numbers)
                expected = (
                    first[0] - EDGE * (back + 0.75) * across,
                    first[1] - EDGE * (back + 0.75) * down,
                )
                assert number.text == label
                assert dist((number.x, number.y - 0.32 * number.size), expected) < 0.25


@pytest.mark.slow
@pytest.mark.parametrize("kind", MAKERS)
def test_each_kind_is_drawn_in_every_format_with_open_cells(kind):
    for puzzle in samples(kind, 4):
        cells = bytearray(puzzle.goal.cells)
        cells[puzzle.lines[0].cells[0]] = UNDECIDED
        sheet = Sheet(puzzle, puzzle.picture(cells))
        assert b"#ffb347" in render_pages([sheet], "svg", solved=True)
        assert render_pages([sheet], "pdf", answers=True).startswith(b"%PDF")
        assert Image.open(BytesIO(render_pages([sheet], "png"))).format == "PNG"
        assert puzzle._repr_svg_().startswith("<svg")
        assert puzzle.goal._repr_svg_().startswith("<svg")


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
@pytest.mark.parametrize("shape", CORNERS)
def test_a_box_on_a_triangle_of_its_colour_leaves_no_hole_in_a_pdf(shape):
    box = Rect(0, 0, 20, 20, "#ff0000")
    data = to_pdf([Drawing(20, 20, [triangle(shape, box), box])], "")
    shown = subprocess.run(["pdftoppm", "-r", "72"], input=data, capture_output=True, check=True)
    assert Image.open(BytesIO(shown.stdout)).getcolors() == [(400, (255, 0, 0))]


def test_caps_are_drawn_on_either_side_of_their_number():
    figure = puzzle_figure(ROOF)
    [three] = [text for text in texts(figure) if text.text == "3"]
    start, end = [shape.corners for shape in figure.shapes if isinstance(shape, Face)][:2]
    assert middle(start)[0] < three.x < middle(end)[0]
    # This corner is the right angle of ◢.
    assert (start[0][0], start[0][1]) == tuple(map(max, *start))
    assert (end[0][0], end[0][1]) == (min(x for x, _ in end), max(y for _, y in end))


def test_a_blot_is_a_question_mark_and_a_hidden_clue_a_dash():
    puzzle = Puzzle.from_clues([["?"]], [[1], None])
    assert [text.text for text in texts(puzzle_figure(puzzle))] == ["?", "1", "-"]


def test_a_key_names_colours_and_not_triangles():
    rgbs = {".": "#000000", "r": "#ff0000", "d": "#000000/#ff0000", "p": "#ff0000\\#0000ff"}
    puzzle = puzzle_of(picture_from_rows(["rdp"], palette_from_map(rgbs)), NEVER)
    figure = printed_figure(puzzle)
    assert [text.text for text in texts(figure) if text.text.isalpha()] == ["red", "blue"]
    fills = {shape.fill for shape in figure.shapes if hasattr(shape, "fill")}
    assert fills == {WHITE, "#ff0000", "#0000ff"}
    assert not any(text.text.isalpha() for text in texts(printed_figure(ROOF)))


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_book_explains_only_its_own_kinds_with_sound_examples(name):
    example = EXAMPLES[name]
    for puzzle in [example, *puzzles_like([example])]:
        result = check(puzzle)
        assert (result.verdict, result.solutions[0]) == (Verdict.UNIQUE, puzzle.goal)
        assert puzzle.kinds == example.kinds
    text = text_of(book([example]))
    assert [other for other in EXAMPLES if other in text] == [name]
    assert "colour puzzle" not in text


@pytest.mark.slow
@pytest.mark.parametrize("large_print", [False, True])
def test_a_mixed_book_follows_the_printers_rules(large_print):
    puzzles = [*EXAMPLES.values(), HEXAGON, *[Puzzle.from_picture(["#"])] * large_print]
    made = paperback(puzzles, paper="6x9", large_print=large_print)
    assert_interior_is_printable(made.interior, (432, 648))
    assert_cover_is_printable(made, (432, 648))


@pytest.mark.parametrize("puzzle", [ROOF, HEXAGON])
def test_a_preview_marks_changed_triangles(puzzle):
    def marked_pixels(marked):
        colours = side_by_side(None, puzzle.goal, marked).getcolors(2**16)
        return sum(count for count, rgb in colours if rgb[0] > 60 and rgb[1] == 0 and rgb[2] > 60)

    assert marked_pixels([]) == 0 < marked_pixels([(1, 1)])


def test_a_terminal_shows_caps_as_slopes():
    assert draw(ROOF.goal, ROOF, style=TextStyle(squares=True)).split("\n") == [
        *("◢████◣ | ◢3◣", "-------+", " ◢ 1 ◣", " 1   1")
    ]
    assert draw(ROOF.goal, ROOF, style=TextStyle(triangles=False)).startswith(
        " d  #  b  | /|3|\\\n"
    )


def test_a_terminal_shows_a_hexagon_and_where_a_line_begins():
    lines = draw(HEXAGON.goal, HEXAGON, style=TextStyle(squares=True), pointed=[(1, 0)]).split("\n")
    assert lines[:3] == ["▲▼·  | 2", "··▼  | 1", "  ↖"]
    assert [line.split() for line in lines[-2:]] == [
        ["1:", "1", "<", "1:", "1"],
        ["2:", "1", "1", "2:", "2"],
    ]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("kind", MAKERS)
def test_every_highlight_shows(kind, style):
    for puzzle in samples(kind, 6):
        inside = set(range(puzzle.cell_count)) - puzzle.geometry.outside
        drawings = {draw(puzzle.goal, puzzle, style=style, highlight={cell}) for cell in inside}
        assert len(drawings | {draw(puzzle.goal, puzzle, style=style)}) == len(inside) + 1
        assert style.colour or not re.search("\x1b", "".join(drawings))


@pytest.mark.parametrize("triangles", [True, False])
@pytest.mark.parametrize("kind", MAKERS)
def test_what_a_pipe_gets_can_be_pasted_back_as_marks(kind, triangles):
    for puzzle in samples(kind, 40):
        marks, style = puzzle.given or puzzle.goal, TextStyle(triangles=triangles)
        hint = {
            "highlight": set(puzzle.lines[0].cells),
            "pointed": [(0, 0), (1, 0)],
            "numbered": True,
        }
        for text in (draw(marks, puzzle, style=style, **extra) for extra in ({}, hint)):
            assert triangles or text.isascii()
            assert parse_marks(text, puzzle.palette, puzzle.shape).cells == marks.cells, text


def test_an_output_without_triangles_gets_slashes_in_messages_too():
    command = [sys.executable, "-m", "satgram", "hint", "-"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = subprocess.run(
        command, input=pack([ROOF]), env=environment, capture_output=True, check=True
    )
    assert b"clue /|3|\\:" in result.stdout
    assert b"u25" not in result.stdout


BENCH = puzzle_of(picture_from_rows([["#.#.#", "##.##"], [".....", "#####"]]), NEVER, kind=COUNTS)


def test_a_count_is_circled_or_squared_as_its_groups_are():
    faces = [shape for shape in puzzle_figure(BENCH).shapes if isinstance(shape, Face)]
    assert [len(face.corners) > 4 for face in faces] == [False, True]


def test_a_solid_stands_upright_in_the_colours_of_its_reveal():
    tower = puzzle_of(picture_from_rows([["#", "#", "#"]]), NEVER, kind=COUNTS)
    reveal = picture_from_rows(
        [["r", ".", "b"]], palette_from_map({"r": "#ff0000", "b": "#0000ff"})
    )
    faces = solid_of(tower.goal, replace(tower, reveal=reveal)).shapes
    fronts = [face for face in faces if face.fill in ("#ff0000", SLATE, "#0000ff")]
    assert len({face.corners[0][0] for face in fronts}) == 1
    from_the_top = sorted(fronts, key=lambda face: face.corners[0][1])
    assert [face.fill for face in from_the_top] == ["#ff0000", SLATE, "#0000ff"]


def test_a_printed_hint_for_counts_can_be_pasted_back(cli, saved):
    file = saved(BENCH.with_clues(dict.fromkeys(BENCH.lines[-10::3])))
    first = hint(read(file)[0]).marks.rows()
    printed = cli("hint", file).stdout
    assert (
        cli("convert", file, "--given", "-", "--json", input=printed).records[0]["given"] == first
    )


class NewKind(Enum):
    """This stands in for a new row of `Kind`, which no table of drawings lists."""

    TAGGED = "tagged"

    def __init__(self, label):
        self.label, self.clue_module = label, None


class Tagged(ClueKind):
    kind = NewKind.TAGGED

    def label(self, block, palette):
        return f"={block.length}="


@pytest.mark.parametrize("plain", [TINY, COLOURED, BOX, HEXAGON])
def test_a_new_kind_of_clue_is_drawn_with_its_own_labels(plain):
    puzzle = replace(plain, clue_kind=Tagged())
    for style in STYLES:
        assert "=1=" in draw(puzzle.goal, puzzle, style=style)
    assert b">=1=<" in render_pages([puzzle], "svg")
    assert "=1=" in text_of(render_pages([puzzle], "pdf"))
    assert Image.open(BytesIO(render_pages([puzzle], "png"))).format == "PNG"
    sizes = [text.size for text in texts(puzzle_figure(puzzle)) if text.text.startswith("=")]
    assert max(sizes) == pytest.approx(NUMBER_SIZE)  # The boxes of rows widen to fit the labels.
    assert puzzles_like([puzzle])
