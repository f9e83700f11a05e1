"""These tests draw ordinary puzzles as text, for terminals and for pipes."""

import re

import pytest

from satgram.model.picture import picture_from_rows
from satgram.model.puzzle import Puzzle
from satgram.render.terminal.drawing import draw
from satgram.render.terminal.style import TextStyle

TINY = Puzzle.from_picture(["##.#", "....", "#.##"])
TALL = Puzzle.from_picture(["###"] * 11 + [".#."])
INKS = {"r": "#ff0000", "b": "#0000ff"}
COLOURED = Puzzle.from_picture(["rb", ".b"], palette=INKS)
STYLES = [TextStyle(squares, colour) for squares in (False, True) for colour in (False, True)]


def lines(puzzle, **options):
    return draw(puzzle.goal, puzzle, **options).split("\n")


def test_a_pipe_gets_symbols_with_clues_beside_and_below():
    assert lines(TINY) == ["# # . #   2 1", ". . . .   0", "# . # #   1 2", "1 1 1 1", "1     1"]


def test_a_picture_alone_may_be_undecided():
    assert draw(picture_from_rows(["#?", ".#"])) == "# ?\n. #"


def test_wide_numbers_widen_the_cells_in_a_pipe():
    assert lines(TALL)[-2:] == [" .  #  .   1", "11 12 11"]


def test_wide_numbers_are_staggered_under_squares():
    assert lines(TALL, style=TextStyle(squares=True))[-3:] == [" ·██ ·  1", "11  11", "  12"]


def test_hidden_clues_are_question_marks():
    puzzle = Puzzle.from_clues([None], [[1], None])
    assert draw(picture_from_rows(["#?"]), puzzle) == "# ?   ?\n1 ?"


def test_inks_are_true_colour_or_else_symbols():
    assert "48;2;255;0;0m  \x1b[0m" in draw(COLOURED.goal, style=TextStyle(True, True))
    assert lines(COLOURED, style=TextStyle(squares=True))[:2] == ["rrbb  1r 1b", " ·bb  1b"]


def test_a_pipe_brackets_highlights_and_ticked_numbers():
    assert draw(TINY.goal, highlight={1, 2}).split("\n")[0] == " # [#][.] #"
    assert lines(TINY, ticked={(0, 0, 1)})[0].endswith("2 (1)")


def test_ticked_numbers_are_struck_in_colour():
    assert lines(TINY, style=TextStyle(True, True), ticked={(0, 0, 1)})[0].endswith(
        "\x1b[2m\x1b[9m1\x1b[0m"
    )


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("picture", [picture_from_rows(["#.", "?#"]), COLOURED.goal])
def test_every_highlight_shows_and_keeps_the_rows_aligned(style, picture):
    drawings = [draw(picture, style=style, highlight={cell}) for cell in range(4)]
    assert len({*drawings, draw(picture, style=style)}) == 5
    for drawing in drawings:
        assert ("\x1b" in drawing) == style.colour
        first, second = re.sub("\x1b.*?m", "", drawing).split("\n")
        assert abs(len(first) - len(second)) <= 1  # A closing bracket may end the row.


def test_a_box_is_drawn_by_layers_and_then_pillars():
    assert lines(Puzzle.from_picture([["##"], [".#"], ["##"]])) == [
        *("Layer 1", "# #   2", "1 1", ""),
        *("Layer 2", ". #   1", "0 1", ""),
        *("Layer 3", "# #   2", "1 1", ""),
        *("Pillars, from layer 1 down", "1,1  3"),
    ]
