"""These tests cover a crop, a palette, and what tracing must neither add nor lose."""

import io
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter
from samples import ROOT

from satgram import Puzzle, SatgramError, make, make_tiles
from satgram.create.tracing.colours import ink_distance, labs_of
from satgram.create.tracing.masks import grown, pieces_of, shrunk
from satgram.model.pencils import BOX, PENCILS

MASKS = st.lists(st.booleans(), min_size=30, max_size=30).map(lambda bits: np.reshape(bits, (5, 6)))


def around(y, x):
    return product(range(y - 1, y + 2), range(x - 1, x + 2))


def inks_of(made):
    return {swatch.rgb for swatch in made.puzzle.palette[1:]}


def canvas():
    image = Image.new("RGBA", (400, 400))
    return image, ImageDraw.Draw(image)


@given(MASKS)
def test_masks_agree_with_their_slow_twins(mask):
    cells = set(map(tuple, np.argwhere(mask).tolist()))
    for cell in np.ndindex(mask.shape):
        assert grown(mask)[cell] == any(other in cells for other in around(*cell))
        assert shrunk(mask)[cell] == all(other in cells for other in around(*cell))
    pieces = pieces_of(mask)
    assert ((pieces > 0) == mask).all()
    for cell in cells:
        piece = {cell}
        while more := {other for one in piece for other in around(*one)} & cells - piece:
            piece |= more
        assert piece == {other for other in cells if pieces[other] == pieces[cell]}


def test_any_two_pencils_differ_plainly():
    assert min(ink_distance(*pair) for pair in combinations(labs_of(BOX), 2)) >= 20


@pytest.mark.parametrize("size", [12, 16, 20])
@pytest.mark.parametrize("colors", [1, 2])
def test_a_thin_leg_keeps_its_hoof_and_a_separate_part_stays_apart(size, colors):
    image, pen = canvas()
    pen.rectangle((0, 0, 399, 150), "#804020")
    pen.line((100, 150, 130, 360), "#804020", 4)
    pen.ellipse((105, 350, 165, 399), "#000000")
    pen.ellipse((280, 280, 370, 370), "#804020")
    goal = make(image, size=size, colors=colors).puzzle.goal
    assert pieces_of(np.asarray(goal) > 0).max() == 2


def test_neighbouring_shades_stay_apart_and_two_blacks_become_one():
    image, pen = canvas()
    for top, colour in enumerate(["#f0c8a0", "#d49c78", "#31373d", "#030303"]):
        pen.rectangle((20, 100 * top, 380, 100 * top + 100), colour)
    goal = make(image, size=20, colors=5).puzzle.goal
    light, shade, dark, black = np.asarray(goal)[[2, 8, 13, 19], 10]
    assert light != shade != dark == black


def test_a_palette_fixes_the_inks_of_every_sort_of_source():
    image, pen = canvas()
    pen.ellipse((0, 0, 399, 399), "#e04040")
    pen.rectangle((150, 100, 250, 300), "#3050e0")
    drawing = Puzzle.from_picture(["ab", "aa"], palette={"a": "#e04040", "b": "#3050e0"})
    wanted = {PENCILS["red"], PENCILS["blue"]}
    assert inks_of(make(image, size=12, palette="pencils")) == wanted
    assert inks_of(make(drawing, palette="pencils")) == wanted
    assert inks_of(make(drawing.goal.to_image(), palette=["blue", "red"])) == wanted
    photograph = Image.merge("RGB", [Image.radial_gradient("L"), *[Image.linear_gradient("L")] * 2])
    assert inks_of(make(photograph, size=12, palette="red,blue,grey")) <= {*wanted, "#969696"}
    tile = next(make_tiles(ROOT / "puzzles/sprites.png", 16, palette="pencils", keep=True))
    assert inks_of(tile.made) <= set(BOX)
    duck = make(ROOT / "puzzles/duck.vox", palette="pencils").puzzle.reveal
    assert {swatch.rgb for swatch in duck.palette[1:]} <= set(BOX)


def test_a_crop_counts_the_pixels_of_the_upright_image(cli):
    image, pen = canvas()
    pen.polygon([(210, 10), (390, 10), (210, 190)], "black")
    pen.ellipse((0, 220, 170, 390), "black")
    exif = Image.Exif()
    exif[0x0112] = 3
    file = io.BytesIO()
    image.rotate(180).save(file, "PNG", exif=exif)
    expected = make(image.crop((200, 0, 400, 200)), size=10).puzzle
    assert make(file.getvalue(), size=10, crop=(200, 0, 200, 200)).puzzle.goal == expected.goal
    image.save("a.png")
    [record] = cli("make", "a.png", "--size", 10, "--crop", "200, 0, 200, 200").records
    assert record["goal"] == list(expected.goal.rows())
    for crop, words in ("1,2,3", "four whole numbers"), ("1,0,400,9", "is 400x400 pixels"):
        refused = cli("make", "a.png", "--crop", crop)
        assert (refused.exit_code, words in refused.stderr) == (2, True)
    with pytest.raises(SatgramError, match="`crop` is for images"):
        make(expected, crop=(0, 0, 2, 2))


def test_only_an_unclear_photograph_gets_a_warning():
    grain = np.random.default_rng(1).normal(0, 30, (300, 300))
    fur = Image.fromarray((128 + grain).clip(0, 255).astype(np.uint8)).filter(ImageFilter.BLUR)
    assert "try a `crop`" in make(fur, size=25, keep=True).warnings[0]
    slope = Image.linear_gradient("L").rotate(90)
    assert make(slope, size=25, colors=3, keep=True).warnings == ()
