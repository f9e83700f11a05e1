from math import dist
from random import Random

import pytest
from PIL import Image
from sprites import DARK, drawn_colours, encoded, ghost, goal_colours, sheet_of, sprite

from satgram import LimitError, OutOfTimeError, Puzzle, SatgramError, make, make_tiles, parse
from satgram.model.palette import BLACK_AND_WHITE, channels
from satgram.model.pixels import BACKGROUNDS


def as_gif(image):
    """Encode an image as a GIF with exact colours, which Pillow would round in an RGBA image."""
    indexed = image.convert("RGB").quantize()
    return encoded(indexed, "GIF", transparency=indexed.getpixel((0, 0)))


READERS = {
    "make": lambda image: make(encoded(image), colors=8, keep=True).puzzle,
    "make from a goal": lambda image: make(parse(encoded(image))[0], colors=8, keep=True).puzzle,
    "png": lambda image: parse(encoded(image))[0],
    "gif": lambda image: parse(as_gif(image))[0],
    "enlarged": lambda image: parse(encoded(image.resize((128, 128), Image.NEAREST)))[0],
    "image": Puzzle.from_picture,
    "tile": lambda image: next(make_tiles(image, 16, keep=True)).made.puzzle,
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    "image",
    [ghost(), ghost(eyes="white"), ghost("#fefefe", "white"), ghost(eyes=BACKGROUNDS[1])],
    ids=["ghost", "only white", "two whites", "eyes like the background"],
)
def test_white_is_an_ink_on_a_background_that_differs(reader, image):
    puzzle = READERS[reader](image)
    assert goal_colours(puzzle) == drawn_colours(image)
    background, *inks = (channels(rgb) for _, rgb in puzzle.palette)
    assert min(dist(background, ink) for ink in inks) > 40


def test_an_enlarged_sprite_keeps_its_colours():
    body = ghost().crop(ghost().getbbox())
    made = make(ghost(), size=2 * body.width, colors=8, keep=True)
    doubled = body.resize((2 * body.width, 2 * body.height), Image.NEAREST)
    assert (goal_colours(made.puzzle), made.lost_colors) == (drawn_colours(doubled), ())


def test_without_a_pale_ink_the_background_is_white():
    assert parse(encoded(ghost("red")))[0].palette[0].rgb == "#ffffff"


def test_an_image_with_no_transparent_pixel_has_its_lightest_colour_blank():
    [puzzle] = parse(encoded(sheet_of([ghost("red")], 1, "white")))
    assert goal_colours(puzzle) == drawn_colours(ghost("red"))


@pytest.mark.parametrize("seed", range(5))
def test_sixty_four_close_colours_stay_apart_and_one_more_is_refused(seed):
    near_white = [(255 - n % 5, 255 - n // 5 % 5, 255 - n // 25, 255) for n in range(65)]
    pixels = [*near_white[:64], *[(9, 9, 9, 0)] * 17]
    Random(seed).shuffle(pixels)
    image = Image.new("RGBA", (9, 9))
    image.putdata(pixels)
    assert goal_colours(Puzzle.from_picture(image)) == drawn_colours(image)
    image.putdata([*near_white, *[(9, 9, 9, 0)] * 16])
    with pytest.raises(LimitError, match="over 64 inks"):
        Puzzle.from_picture(image)
    assert "over 64 colours" in str(next(make_tiles(image, 9)).made)
    assert next(make_tiles(image, 9, colors=1)).made.puzzle.inks == 1


@pytest.mark.parametrize(
    "flags", [[], ["--keep"], ["--colors", 2, "--size", 8], ["--tile", 16, "--colors", 1]]
)
@pytest.mark.parametrize("outline", [None, DARK])
def test_a_lost_colour_is_reported(cli, flags, outline):
    result = cli("make", "-", *flags, input=encoded(ghost(outline=outline)))
    assert "#ffffff" in result.records[0]["lost_colors"]
    assert "unique; lost" in result.stderr
    assert "changed 0" not in result.stderr


def test_in_one_ink_enclosed_white_is_blank_and_a_white_body_keeps_its_outline():
    outlined = ghost(outline=DARK)
    inked = [rgb == DARK for rgb in drawn_colours(outlined)]
    assert list(map(bool, make(outlined, keep=True).puzzle.goal.cells)) == inked
    assert make(ghost(), keep=True).puzzle.goal.rows()[14].count("#") == 12


@pytest.mark.parametrize("background", [(0, 0, 0, 0), "magenta", "black"])
@pytest.mark.parametrize("colors", [None, 8])
def test_tiles_are_cut_from_the_background_and_empty_ones_skipped(background, colors):
    sprites = [ghost(), None, sprite(5), None, Image.new("RGBA", (16, 16), "white"), sprite(4)]
    sheet = encoded(sheet_of(sprites, 3, background))
    tiles = list(make_tiles(sheet, (16, 16), title="set", keep=True, colors=colors))
    assert [tile.made.puzzle.title for tile in tiles] == [
        "set r1c1",
        "set r1c3",
        "set r2c2",
        "set r2c3",
    ]
    for row, column, made in tiles:
        assert goal_colours(made.puzzle) == drawn_colours(sprites[3 * (row - 1) + column - 1])
        assert made.lost_colors == ()


def test_bold_tiles_on_white_are_not_read_as_negatives():
    sheet = Puzzle.from_picture(["###.##", "#.####"]).goal.to_image()
    sheet.putpixel((0, 0), (255, 255, 255))
    goals = [tile.made.puzzle.goal.rows() for tile in make_tiles(sheet, (3, 2), keep=True)]
    assert goals == [[".##", "#.#"], [".##", "###"]]


def test_tiles_take_the_choices_of_make():
    sheet = sheet_of([ghost("red", "red"), ghost()], 2)
    assert {tile.made.puzzle.palette for tile in make_tiles(sheet, 16, colors=1)} == {
        BLACK_AND_WHITE
    }
    _, tile = make_tiles(sheet.resize((128, 64), Image.NEAREST), 64, size=16)
    assert goal_colours(tile.made.puzzle) == drawn_colours(ghost())
    assert {type(tile.made) for tile in make_tiles(sheet, 16, timeout=0)} == {OutOfTimeError}


def test_without_keep_exactly_the_listed_cells_differ(cli):
    result = cli("make", "-", "--tile", 16, input=encoded(sheet_of([sprite(1), ghost()], 2)))
    pairs = zip(goal_colours(parse(result.stdout)[0]), drawn_colours(sprite(1)), strict=True)
    differing = [[at // 16 + 1, at % 16 + 1] for at, (new, old) in enumerate(pairs) if new != old]
    assert result.records[0]["changed"] == differing != []
    assert "changed 1 tile of 2; --keep" in result.stderr


def test_a_tile_that_fails_stops_no_other(cli):
    many_colours = Image.linear_gradient("L").resize((1, 256)).tobytes()
    noisy = Image.frombytes("L", (16, 16), many_colours).convert("RGBA")
    sheet_of([noisy, ghost()], 2).save("sheet.png")
    result = cli("make", "sheet.png", "--tile", "16x16", "--json")
    assert result.exit_code == 2
    assert "sheet.png r1c1: it has over 64 colours; --colors" in result.stderr
    assert [record["title"] for record in result.records] == [None, "sheet r1c2"]


@pytest.mark.parametrize(
    ("sheet", "tile", "cause"),
    [
        (Image.new("RGBA", (33, 16)), 16, "33x16 pixels, which is not a whole number of 16x16"),
        (ghost(), 32, "not a whole number"),
        (ghost(), (4, 4, 4), "a width and a height"),
        (ghost(), 0, "at least one cell"),
        (Image.new("RGBA", (32, 16)), 16, "every tile of the sheet is empty"),
        (Image.new("RGB", (32, 16), "teal"), 16, "every tile of the sheet is empty"),
        (encoded(ghost().convert("RGB"), "JPEG"), 16, "exact colours"),
        (b"#.\n.#\n", 1, "exact colours"),
        (encoded(ghost())[:70], 16, "damaged"),
        (7, 16, "a path, bytes or an image"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sheet_is_refused_at_the_call(sheet, tile, cause):
    with pytest.raises(SatgramError, match=cause):
        make_tiles(sheet, tile)
