"""Arrays, images and notebooks, going in and coming out."""

import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from samples import AMBIGUOUS, BOX, COLOURED, ROOT, TINY

import satgram
from satgram import Puzzle, SatgramError, check, generate, make, solve

CELLS = [[1, 1, 0, 1], [0, 0, 0, 0], [1, 0, 1, 1]]
GREY = 255 - 255 * np.array(CELLS, np.uint8)


@pytest.mark.parametrize(
    "source",
    [
        CELLS,
        [np.array(row) for row in CELLS],
        *(np.array(CELLS, kind) for kind in (bool, np.uint8, np.int64, float)),
        np.array(TINY.goal.rows()),
        *(Image.fromarray(GREY).convert(mode) for mode in ("1", "L", "P", "RGB", "RGBA")),
    ],
)
def test_pictures_of_every_kind(source):
    assert Puzzle.from_picture(source).goal == TINY.goal
    assert make(source, keep=True).puzzle.goal == TINY.goal
    assert np.asarray(source).size  # an image is still open


def test_make_takes_grey_levels_and_colours_too():
    for source in (GREY, np.dstack([GREY] * 3), GREY / 300):
        assert make(source, keep=True).puzzle.goal == TINY.goal
    assert make(GREY, size=np.int64(8)).puzzle.shape == (8, 6)
    assert next(generate(np.int64(5), seed=np.int64(1))) == next(generate((5, 5), seed=1))


@pytest.mark.parametrize("puzzle", [TINY, COLOURED, BOX])
def test_arrays_and_plain_clues_round_trip(puzzle):
    palette = dict(puzzle.palette)
    assert Puzzle.from_picture(np.asarray(puzzle.goal), palette=palette).goal == puzzle.goal
    again = Puzzle.from_clues(puzzle.rows, puzzle.columns, puzzle.pillars, palette=palette)
    assert again.clues == puzzle.clues


def test_clues_may_be_arrays_padded_with_zeros():
    rows = np.array([[2, 1], [0, 0], [1, 2]])
    columns = [np.array([1, 1]), [np.int32(1)], (1,), [np.uint8(1), 1]]
    assert Puzzle.from_clues(rows, columns).rows == TINY.rows == [[2, 1], [], [1, 2]]
    assert Puzzle.from_clues(rows, columns).clues == TINY.clues


def test_pictures_become_arrays_and_images():
    assert np.asarray(TINY.goal).tolist() == CELLS
    assert np.asarray(check(AMBIGUOUS, where=True).common)[0].tolist() == [1, 0, 255, 255]
    image = COLOURED.goal.to_image(scale=10)
    assert (image.size, image.getpixel((15, 5))) == ((30, 20), (0, 0, 204))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Puzzle.from_picture(5), "not int"),
        (lambda: Puzzle.from_picture([1, 0]), "each row"),
        (lambda: Puzzle.from_picture([[0.5]]), "not 0.5"),
        (lambda: Puzzle.from_picture([[1], [1, 0]]), "2 cells"),
        (lambda: Puzzle.from_picture(GREY), "255"),
        (lambda: Puzzle.from_clues("1", [[1]]), "must be a list"),
        (lambda: make({}), "not dict"),
        (lambda: make(CELLS, size="20"), "`size` must be"),
        (lambda: generate(2.5), "`size` must be"),
        (lambda: solve("heart.non"), "must be a Puzzle"),
        (lambda: check([TINY]), "not list"),
        (lambda: check(TINY, timeout="5"), "`timeout` must be"),
        (lambda: satgram.parse(None), "not NoneType"),
    ],
)
def test_a_wrong_type_gets_a_clear_error(call, cause):
    with pytest.raises(SatgramError, match=cause) as caught:
        call()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_puzzle_prints_readably():
    assert repr(TINY) == "<Puzzle 'Tiny' 4x3, 1 ink>"
    assert str(TINY).startswith("Tiny (4x3)\nRows:\n  2 1\n  0\n  1 2\nColumns:\n")


def test_a_notebook_gets_svg():
    hostile = Puzzle.from_picture(["#"], title="</svg><script>\0")
    for shown in (hostile, BOX, COLOURED.goal, solve(TINY), check(AMBIGUOUS, where=True)):
        tags = {element.tag.split("}")[1] for element in ElementTree.XML(shown._repr_svg_()).iter()}
        assert {"svg", "rect"} <= tags <= {"svg", "title", "rect", "line", "text", "polygon"}
    assert solve(Puzzle.from_clues([[1]], [[]]))._repr_svg_() is None


def test_solve_says_whether_line_logic_was_enough():
    [expert] = satgram.read(ROOT / "puzzles" / "expert.non")
    for presolve in (True, False):
        found = [solve(puzzle, presolve=presolve).line_solvable for puzzle in (TINY, expert)]
        assert found == [True, False]
