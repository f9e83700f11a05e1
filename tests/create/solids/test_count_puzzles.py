from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw
from samples import ROOT
from vox_files import model, vox

from satgram import OutOfTimeError, Puzzle, SatgramError, Verdict, check, generate, grade, make
from satgram.create.solids.solid import Solid
from satgram.create.themes.subjects import THEMES, subjects_for
from satgram.logic.grid import Grid
from satgram.model.counts import COUNTS
from satgram.model.kinds import Kind
from satgram.model.picture import UNDECIDED

DUCK = ROOT / "puzzles" / "duck.vox"


def filled(sides, colour_at):
    cubes = [(*place, colour_at(*place)) for place in product(*map(range, sides))]
    return vox(model(sides, [cube for cube in cubes if cube[3]]))


def lines_solve(puzzle):
    grid = Grid(puzzle)
    grid.propagate()
    return grid.is_solved()


def assert_unique(puzzle):
    result = check(replace(puzzle, goal=None), presolve=False)
    assert (result.verdict, result.solutions) == (Verdict.UNIQUE, (puzzle.goal,))
    assert puzzle.clue_kind == COUNTS
    if puzzle.reveal:
        assert bytes(map(bool, puzzle.reveal.cells)) == puzzle.goal.cells


def test_no_further_clue_can_be_hidden():
    [puzzle] = generate(5, kind="counts", seed=3)
    assert puzzle.shape == (5, 5, 5)
    assert lines_solve(puzzle)
    shown = [line for line in puzzle.lines if line.clue is not None]
    assert not any(lines_solve(puzzle.with_clues({line: None})) for line in shown)


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert"])
@pytest.mark.parametrize(("size", "theme"), [(6, None), (10, "any")])
def test_each_difficulty_is_reached(size, theme, difficulty):
    [puzzle] = generate(size, kind="counts", theme=theme, difficulty=difficulty, seed=3)
    assert_unique(puzzle)
    assert grade(puzzle).difficulty == difficulty


@pytest.mark.slow
def test_a_themed_solid_is_one_coloured_piece_on_the_floor():
    def generated():
        return list(generate((11, 10, 7), count=3, kind="counts", theme="animals", seed=1))

    puzzles = generated()
    assert puzzles == generated()
    for puzzle in puzzles:
        solid = Solid.of(puzzle.reveal)
        assert puzzle.shape == (11, 10, 7)
        assert puzzle.title
        assert "Twemoji" in puzzle.copyright
        assert (solid.largest_piece().cells == solid.cells).all()
        assert solid.cells[:, -1].any()


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_has_solids(theme):
    assert subjects_for(theme, (10, 10, 10), 1, 0)


def test_a_model_keeps_its_cubes_and_colours():
    made = make(DUCK)
    assert_unique(made.puzzle)
    assert (made.puzzle.shape, made.revealed, made.warnings) == ((8, 7, 5), (), ())
    assert len(made.puzzle.reveal.palette) == 1 + 3
    assert made == make(DUCK.read_bytes()) != make(DUCK, seed=1)
    assert made.preview().width > 0
    again = make(made.puzzle).puzzle
    assert (again.goal, again.reveal, again.kinds) == (
        made.puzzle.goal,
        made.puzzle.reveal,
        (Kind.COUNTS,),
    )


@pytest.mark.slow
def test_a_noisy_model_is_given_cubes_of_which_none_can_go():
    rng = Random(1)
    made = make(filled((9, 9, 9), lambda *_: rng.choice([0, rng.randint(1, 255)])))
    puzzle = made.puzzle
    assert_unique(puzzle)
    assert made.revealed
    assert "merged into 64" in made.warnings[0]
    marks = puzzle.given.cells
    for cell in [cell for cell, mark in enumerate(marks) if mark != UNDECIDED][:10]:
        fewer = marks[:cell] + bytes([UNDECIDED]) + marks[cell + 1 :]
        assert not lines_solve(replace(puzzle, given=puzzle.picture(fewer)))


def test_a_large_model_is_refused_or_shrunk_with_its_walls():
    box = filled((40, 40, 40), lambda *place: min(place) == 0 or max(place) == 39)
    with pytest.raises(SatgramError, match=r"40x40x40 is over the limit.*`size`"):
        make(box)
    cubes = np.asarray(make(box, size=5).puzzle.goal)
    assert (cubes.shape, cubes.sum(), cubes[1:4, 1:4, 1:4].sum()) == ((5, 5, 5), 5**3 - 3**3, 0)


def test_a_flat_picture_is_thick_where_it_is_wide():
    image = Image.new("RGB", (200, 300), "white")
    ImageDraw.Draw(image).rectangle((90, 100, 110, 290), "#008000")
    ImageDraw.Draw(image).ellipse((10, 10, 190, 190), "#ff0000")
    puzzle = make(image, size=14, kind="counts").puzzle
    assert_unique(puzzle)
    depths = np.asarray(puzzle.goal).sum(0)
    assert depths[4].max() >= 7
    assert 1 <= depths[-1].max() <= 2
    assert {rgb for _, rgb in puzzle.reveal.palette[1:]} == {"#ff0000", "#008000"}


def test_a_goal_is_taken_cell_for_cell():
    flat = Puzzle.from_picture(["##.##", "#####", ".###.", "..#.."], title="Heart")
    puzzle = make(flat, kind="counts").puzzle
    assert (np.asarray(puzzle.goal).max(0) == np.asarray(flat.goal)).all()
    assert (puzzle.title, puzzle.reveal) == ("Heart", None)
    [box] = generate((4, 4, 3), colors=2)
    solid = make(box, kind="counts").puzzle
    assert_unique(solid)
    assert solid.goal.cells == bytes(map(bool, box.goal.cells))


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda: generate((5, 5), kind="counts"), "one side or three"),
        (lambda: generate(33, kind="counts"), "over the limit"),
        (lambda: generate(5, kind="counts", colors=2), "one ink"),
        (lambda: generate(4, kind="counts", theme="any"), "at least 5x5x3"),
        (lambda: make(DUCK, kind="triangles"), "takes the `kind` counts"),
        (lambda: make(DUCK, invert=True), "for flat pictures"),
        (
            lambda: make(filled((2, 2, 2), lambda *_: 1), difficulty="hard"),
            "no hard puzzle: .* only easy",
        ),
        (lambda: make(["..", ".."], kind="counts"), "empty"),
    ],
)
def test_what_cannot_be_made_is_refused(work, cause):
    with pytest.raises(SatgramError, match=cause):
        work()


def test_the_time_limit_is_kept():
    with pytest.raises(OutOfTimeError):
        next(generate(20, kind="counts", timeout=1e-6))
    with pytest.raises(OutOfTimeError):
        make(DUCK, timeout=1e-6)


def test_the_commands_know_a_model_by_its_content(cli, tmp_path):
    (tmp_path / "bird.dat").write_bytes(DUCK.read_bytes())
    result = cli("make", "bird.dat")
    [record] = result.records
    assert (record["kind"], record["title"], record["changed"]) == ("counts", "bird", [])
    assert "of 131 clues" in result.stderr
    refused = cli("solve", "bird.dat")
    assert refused.exit_code == 2
    assert "`satgram make`" in refused.stderr
