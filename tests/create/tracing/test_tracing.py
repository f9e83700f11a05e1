"""These tests check that `make` keeps the subject of an image recognisable."""

import os
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from samples import ROOT
from slow import random_puzzle

from satgram import SatgramError, generate, grade, make, read
from satgram.create.tracing.colours import distance, hex_of, lab_of
from satgram.create.tracing.regions import connected
from satgram.model.palette import channels

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" '
    'viewBox="0 0 9 9">{}</svg>'
)


def face(background=(0, 0, 0, 0), skin="#ffd21e"):
    """Return an image of a face with two eyes and a mouth, which is small in its frame."""
    image = Image.new("RGBA", (500, 400), background)
    pen = ImageDraw.Draw(image)
    pen.ellipse((40, 60, 240, 260), skin)
    pen.ellipse((92, 120, 112, 140), "#222222")
    pen.ellipse((168, 120, 188, 140), "#222222")
    pen.rectangle((105, 195, 175, 212), "#c01030")
    return image


@settings(max_examples=50)
@given(st.integers(0, 10**6))
def test_connected_pieces_equal_flood_filling(seed):
    labels = np.random.default_rng(seed).integers(0, 3, (6, 7), np.uint8)
    slow = np.where(labels, np.arange(1, 43).reshape(6, 7), 0)
    for _ in range(42):
        for y, x in np.ndindex(6, 7):
            for other in (y - 1, x), (y, x - 1):
                if min(other) >= 0 and labels[other] == labels[y, x]:
                    slow[other] = slow[y, x] = min(slow[other], slow[y, x])
    fast = connected(labels).ravel()
    assert ((fast[:, None] == fast) == (slow.ravel()[:, None] == slow.ravel())).all()


def test_lab_round_trips():
    for rgb in "#000000", "#ffffff", "#c01030", "#1e90ff":
        assert hex_of(lab_of(np.array(channels(rgb), np.uint8))) == rgb


@pytest.mark.slow
@pytest.mark.parametrize("background", [(0, 0, 0, 0), "white", "#3070c0"])
@pytest.mark.parametrize("skin", ["#ffd21e", "#dddddd"])
def test_one_ink_crops_and_keeps_outline_eyes_and_mouth(background, skin):
    picture = make(face(background, skin), size=20).puzzle.goal
    cells = np.asarray(picture)
    assert cells.shape == (20, 20)
    assert cells.any(0).sum() >= 19
    skin_colour = cells[10, 10]
    assert cells[7, 6] == cells[7, 13] == cells[14, 10] == 1 - skin_colour


def test_inks_differ_from_each_other_and_from_the_paper():
    made = make(face(skin="#fafafa"), size=20, colors=6)
    rgbs = [lab_of(np.array(channels(rgb), np.uint8)) for _, rgb in made.puzzle.palette]
    assert (len(rgbs), made.puzzle.palette[0].rgb) == (4, "#ffffff")
    assert min(distance(*pair) for pair in combinations(rgbs, 2)) > 19
    assert "only 3 inks" in made.warnings[0]


def test_pixel_art_keeps_its_yellow_or_says_that_colours_went(cli):
    rgbs = [(255, 255, 0), (200, 0, 0), (0, 0, 200), (0, 130, 0)]
    image = Image.new("RGB", (6, 6), "white")
    for row, rgb in enumerate(rgbs, 1):
        image.paste(rgb, (1, row, 5, row + 1))
    image.save("art.png")
    kept = cli("make", "art.png", "--colors", 4)
    assert ("#ffff00" in kept.records[0]["palette"].values(), "warning" in kept.stderr) == (
        True,
        False,
    )
    merged = cli("make", "art.png")
    assert "4 colours were merged into 1 ink; raise --colors" in merged.records[0]["warning"]
    assert merged.records[0]["goal"][1] == ".####."


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (2, 2)])
def test_a_photograph_in_more_inks_than_cells(size):
    assert make(Image.effect_noise((101, 40), 60), size=size, colors=9).puzzle.shape == size


def test_threshold_and_invert():
    ramp = Image.linear_gradient("L").resize((256, 256))
    dark, light = (make(ramp, size=8, threshold=64, invert=flag).puzzle for flag in (False, True))
    assert (dark.rows, light.rows) == ([[8]] * 2 + [[]] * 6, [[]] * 2 + [[8]] * 6)
    assert "nearly empty" in make(ramp, size=8, threshold=2).warnings[0]


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_difficulty(difficulty):
    [picture] = generate(15, difficulty="medium", seed=1)
    assert grade(make(picture, difficulty=difficulty).puzzle).difficulty == difficulty


@pytest.mark.slow
def test_a_silhouette_is_not_passed_off_as_hard():
    horse = ROOT / "tests" / "data" / "pictures" / "horse.jpg"
    assert grade(make(horse, size=20, difficulty="medium").puzzle).difficulty == "medium"
    with pytest.raises(SatgramError, match="do not make this picture hard"):
        make(horse, size=20, difficulty="hard")


@pytest.mark.parametrize("seed", range(5))
def test_repair_keeps_a_mirror_symmetry_and_adds_no_speck(seed):
    half = np.asarray(random_puzzle((6, 12), 0.35, seed, 1).goal)
    made = make(np.hstack([half, half[:, ::-1]]))
    cells = np.asarray(made.puzzle.goal)
    assert (cells == cells[:, ::-1]).all()
    beside = np.pad(cells, 1, constant_values=9)
    for y, x in made.changed:
        assert beside[y, x] in (
            beside[y - 1, x],
            beside[y + 1, x],
            beside[y, x - 1],
            beside[y, x + 1],
        )


def test_an_svg_loads_nothing_from_outside_itself(tmp_path):
    Image.new("RGB", (9, 9), "black").save(tmp_path / "black.png")
    shape = '<path d="M0 0h9v3h-6v6h-3z"/>'
    outside = "".join(
        f'<image {name}="{tmp_path}/black.png" width="9" height="9"/>'
        for name in ("href", "l:href")
    )
    for text in (shape, shape + outside):
        assert make(SVG.format(text).encode(), size=3).puzzle.goal.rows() == ["###", "#..", "#.."]


@pytest.mark.slow
def test_a_folder_is_made_although_some_of_it_is_damaged(cli):
    os.mkdir("art")
    face().save("art/face.png")
    Path("art/cut.png").write_bytes(Path("art/face.png").read_bytes()[:200])
    Image.new("1", (9000, 9000)).save("art/huge.png")
    Path("art/torn.svg").write_text("<svg><path")
    Path("art/dot.svg").write_text(SVG.format('<circle cx="4" cy="4" r="3"/>'))
    result = cli("make", "art", "--size", 12, "-o", "all.json", "--preview", "all.png")
    assert result.exit_code == 2
    assert [puzzle.title for puzzle in read("all.json")] == ["dot", "face"]
    for complaint in ("cut.png: the image is damaged", "huge.png: the image is over", "torn.svg"):
        assert complaint in result.stderr
    assert Image.open("all.png").width > 1000
    assert "title" not in cli("make", "art/dot.svg", "--title", "").records[0]
