from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from satgram import OutOfTimeError, Puzzle, SatgramError, Verdict, check, generate, grade, make
from satgram.create.symmetry import SYMMETRIES, mirror_images
from satgram.create.tracing.triddler import NORMALS, largest_fit
from satgram.logic.grid import Grid
from satgram.model.glued import BLACK_WITH_CAPS, GLUED
from satgram.model.hexagon import Hexagon
from satgram.model.shapes import geometry_of

KINDS = ("blots", "triangles", "triddler")  # Counts are tested in solids/.
STAIRS = ["...#", "..##", ".###", "####"]


def size_for(kind, side):
    return side // 2 if kind == "triddler" else side


def diamond(fill="black"):
    image = Image.new("RGB", (200, 200), "white")
    ImageDraw.Draw(image).polygon([(100, 10), (190, 100), (100, 190), (10, 100)], fill)
    return image


def lengths_of(puzzle):
    return [block.length for line in puzzle.lines for block in line.clue]


def assert_fair(puzzle, kind):
    result = check(replace(puzzle, goal=None), presolve=False)
    assert (result.verdict, result.solutions) == (Verdict.UNIQUE, (puzzle.goal,))
    assert result.line_solvable
    assert [found.option for found in puzzle.kinds] == [kind]


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("theme", [None, "any"])
def test_each_kind_is_unique_and_follows_from_its_seed(kind, colors, theme):
    def generated():
        return list(generate(size_for(kind, 14), count=2, kind=kind, colors=colors, theme=theme))

    puzzles = generated()
    assert puzzles == generated()
    for puzzle in puzzles:
        assert_fair(puzzle, kind)
        assert puzzle.title
        assert puzzle.inks <= colors + 8
        assert (puzzle.clue_kind == GLUED) == ((kind, colors) == ("triangles", 1))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "difficulty"),
    [(kind, level) for kind in KINDS for level in ("easy", "medium", "hard")]
    + [("blots", "expert"), ("triddler", "expert")],
)
def test_each_kind_has_the_asked_difficulty(kind, difficulty):
    [puzzle] = generate(size_for(kind, 12), kind=kind, difficulty=difficulty, seed=5)
    assert grade(puzzle).difficulty == difficulty


@pytest.mark.parametrize("seed", range(4))
def test_no_more_lengths_could_be_hidden(seed):
    [puzzle] = generate(8, kind="blots", colors=1 + seed % 2, seed=seed)
    for line in puzzle.lines:
        for at, block in enumerate(line.clue):
            clue = (*line.clue[:at], block._replace(length=0), *line.clue[at + 1 :])
            grid = Grid(puzzle.with_clues({line: clue}))
            grid.propagate()
            assert grid.is_solved() == (block.length == 0)


@pytest.mark.slow
def test_a_themed_puzzle_hides_a_third_of_its_lengths():
    for puzzle in generate(20, kind="blots", theme="any", count=3):
        assert 3 * lengths_of(puzzle).count(0) >= len(lengths_of(puzzle))


def test_other_blots_on_an_excluded_picture_make_no_new_puzzle():
    earlier = list(generate(3, kind="blots", count=12, seed=1))
    later = list(generate(3, kind="blots", count=12, seed=2, exclude=earlier))
    assert len({puzzle.goal for puzzle in earlier + later}) == 24


def test_the_steps_of_a_drawing_are_filled_and_its_corners_kept():
    made = make(STAIRS, kind="triangles")
    assert made.puzzle.goal.rows() == ["..d#", ".d##", "d###", "####"]
    assert made.puzzle.palette == BLACK_WITH_CAPS
    assert make(STAIRS, kind="triangles", invert=True).puzzle.goal.rows()[0] == "##p."
    assert "no slope" in make(["##.", "##."], kind="triangles").warnings[0]


def test_only_the_corner_that_the_source_lacks_is_cut():
    image = Image.new("RGB", (240, 240), "white")
    ImageDraw.Draw(image).polygon([(65, 20), (219, 20), (219, 219), (20, 219), (20, 65)], "black")
    assert make(image, size=4).puzzle.goal.rows() == ["####"] * 4
    assert make(image, size=4, kind="triangles").puzzle.goal.rows() == ["d###", *["####"] * 3]


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "options", [{}, {"keep": True}, {"invert": True}, {"threshold": 128}, {"colors": 2}]
)
def test_make_takes_its_options_with_each_kind(kind, options):
    made = make(diamond("navy"), size=size_for(kind, 12), kind=kind, **options)
    assert_fair(made.puzzle, kind)
    assert made.preview().width > 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_goal_keeps_its_kind(kind):
    [puzzle] = generate(size_for(kind, 10), kind=kind)
    again = make(puzzle).puzzle
    assert (again.goal, again.kinds) == (puzzle.goal, puzzle.kinds)


@pytest.mark.parametrize("keep", [False, True])
def test_an_ambiguous_triddler_is_mended_within_its_hexagon(keep):
    shape, rng = Hexagon((4,) * 6), Random(1)
    inside = geometry_of(shape).inside
    [blank] = generate(shape.sides[0], kind="triddler")
    pictures = (
        blank.picture(bytes(c in inside and rng.random() < 0.2 for c in range(blank.cell_count)))
        for _ in range(100)
    )
    picture = next(p for p in pictures if check(Puzzle.from_picture(p)).verdict == "multiple")
    made = make(picture, keep=keep)
    assert_fair(made.puzzle, "triddler")
    assert 0 < len(made.revealed if keep else made.changed) < 8


@pytest.mark.parametrize(
    ("size", "sides"), [(3, (3, 3, 3)), ((5, 2), (2, 2, 5)), ((2, 3, 4), (2, 3, 4))]
)
def test_the_sizes_of_a_triddler(size, sides):
    [puzzle] = generate(size, kind="triddler")
    assert puzzle.shape == Hexagon(sides * 2)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_triddler_has_the_asked_symmetry(symmetry):
    [puzzle] = generate(5, kind="triddler", symmetry=symmetry)
    shape, cells = puzzle.shape, puzzle.goal.cells
    for cell, colour in enumerate(cells):
        assert {cells[at] for at in mirror_images(shape, SYMMETRIES[symmetry], cell)} == {colour}


def test_neighbours_in_a_triddler_share_two_corners():
    shape = Hexagon((1, 2, 3, 2, 1, 4))
    corners = {cell: set(geometry_of(shape).outline(cell)) for cell in geometry_of(shape).inside}
    for cell, own in corners.items():
        expected = {other for other in corners if len(own & corners[other]) == 2}
        assert set(geometry_of(shape).neighbours(cell)) == expected


@pytest.mark.parametrize("seed", range(20))
def test_a_subject_fits_its_hexagon_and_touches_two_sides(seed):
    rng = np.random.default_rng(seed)
    shape = Hexagon(rng.integers(1, 6, 3).tolist() * 2)
    hexagon = np.concatenate(
        [geometry_of(shape).outline(cell) for cell in geometry_of(shape).inside]
    )
    points = rng.random((4, 2))
    scale, shift = largest_fit(points, hexagon, 0)
    outward = np.concatenate([NORMALS, -NORMALS]).T
    margins = (hexagon @ outward).max(0) - ((points * scale + shift) @ outward).max(0)
    assert margins.min() > -1e-9
    assert (margins < 1e-9).sum() >= 2


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda: generate(9, kind="hexagons"), "no `kind` 'hexagons'"),
        (lambda: generate((4, 4, 4), kind="triangles"), "flat grid"),
        (lambda: generate((2, 3, 4), kind="triddler", symmetry="mirror"), "`symmetry` mirror"),
        (lambda: generate(5, kind="triddler", theme="any"), "side 6 to 25"),
        (lambda: make(make(STAIRS, kind="triangles").puzzle, kind="blots"), "glued triangles"),
        (lambda: make(make(STAIRS, kind="triangles").puzzle, size=9), "cannot be resized"),
        (lambda: make([".."], kind="blots"), "no length"),
    ],
)
def test_what_cannot_go_with_a_kind_is_refused(work, cause):
    with pytest.raises(SatgramError, match=cause):
        work()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_keeps_to_the_time_limit(kind):
    with pytest.raises(OutOfTimeError):
        next(generate(60, kind=kind, timeout=1e-6))


def test_the_commands_take_a_kind(cli, tmp_path):
    assert cli("generate", "4,3", "--kind", "triddler", "-o", "two.json").exit_code == 0
    assert [record["verdict"] for record in cli("check", "two.json", "--json").records] == [
        "unique"
    ] * 2
    diamond().save(tmp_path / "diamond.png")
    [record] = cli("make", "diamond.png", "--size", 8, "--kind", "blots").records
    assert (record["kind"], record["title"]) == ("blots", "diamond")
    assert "--kind" in cli("generate", 5, "--kind", "blots", "--family", "random").stderr
