import io

import pytest
from PIL import Image
from samples import AMBIGUOUS, ROOT
from slow import random_puzzle

from satgram import LimitError, SatgramError, check, make, parse
from satgram.model.picture import UNDECIDED, coordinates

ARROW = ["..#..", ".###.", "#####", "..#.."]


def encoded(image, format="PNG", **options):
    image.save(data := io.BytesIO(), format, **options)
    return data.getvalue()


def arrow(mode="L", ink=0, paper=255, zoom=1):
    image = Image.new(mode, (5, 4))
    image.putdata([ink if cell == "#" else paper for row in ARROW for cell in row])
    return image.resize((5 * zoom, 4 * zoom), Image.Resampling.NEAREST)


def turned_with_exif(format="JPEG", mode="L"):
    exif = Image.Exif()
    exif[0x0112] = 6  # This tag says to turn the image clockwise to show it.
    turned = arrow(zoom=16).transpose(Image.Transpose.ROTATE_90)
    return encoded(turned.convert(mode), format, exif=exif)


@pytest.mark.parametrize(
    ("data", "size"),
    [
        (encoded(arrow()), None),
        (encoded(arrow(zoom=24)), None),
        (encoded(arrow(), "GIF"), None),
        (encoded(arrow("1"), "PPM"), None),
        (encoded(arrow("RGBA", (0, 0, 0, 255), (0, 0, 0, 0))), None),
        (encoded(arrow("I;16", 10_000, 50_000)), None),
        (turned_with_exif(), (5,)),
        ("\r\n".join(ARROW).encode(), None),
        (turned_with_exif("PNG", "RGB"), None),
        (encoded(arrow(), "BMP"), None),
        (encoded(arrow("1"), "BMP"), None),
        (encoded(arrow(zoom=24).convert("RGB"), "TIFF", compression="tiff_lzw"), None),
        (encoded(arrow().convert("CMYK"), "TIFF"), None),
        (encoded(arrow("I;16", 10_000, 50_000), "TIFF"), None),
        (turned_with_exif("TIFF"), None),
    ],
    ids=[
        *("png", "enlarged", "gif", "pbm", "transparent", "16 bits", "exif", "text", "png exif"),
        *("bmp", "bmp of 1 bit", "tiff", "tiff cmyk", "tiff of 16 bits", "tiff exif"),
    ],
)
def test_pictures_are_taken_cell_for_cell(data, size):
    made = make(data, size=size)
    assert (made.puzzle.goal.rows(), made.changed) == (ARROW, ())


def test_pixel_art_is_turned_upright_only_once():
    assert parse(turned_with_exif("PNG", "RGB"))[0].goal.rows() == ARROW


@pytest.mark.parametrize(
    "data",
    [
        encoded(arrow("F", 0.1, 0.9), "TIFF"),
        encoded(arrow(), "PCX"),
        b"\0\0\0\x18ftypheic" + bytes(40),
        b"%PDF-1.4\n1 0 obj\n",
    ],
    ids=["tiff of floats", "pcx", "heic", "pdf"],
)
def test_other_images_are_refused_with_a_remedy(data):
    with pytest.raises(SatgramError, match="save it as a PNG"):
        make(data)


def test_the_aspect_ratio_is_kept_with_margins():
    assert make(encoded(arrow(zoom=8)), size=(9, 4)).puzzle.goal.rows() == [
        f"..{r}.." for r in ARROW
    ]


def test_colours_are_kept():
    image = arrow("RGB", (200, 0, 0), (255, 255, 255))
    image.putpixel((2, 3), (0, 0, 90))
    puzzle = make(encoded(image), colors=2).puzzle
    assert puzzle.goal.rows() == ["..a..", ".aaa.", "aaaaa", "..b.."]
    assert [swatch.rgb for swatch in puzzle.palette] == ["#ffffff", "#c80000", "#00005a"]


@pytest.mark.parametrize(
    ("shape", "inks"), [((12, 9), 1), ((10, 10), 2), ((2, 2), 1), ((4, 4, 4), 1)]
)
@pytest.mark.parametrize("seed", range(4))
def test_any_picture_becomes_line_solvable(shape, inks, seed):
    picture = random_puzzle(shape, 0.3, seed, inks).goal
    made, kept = make(picture), make(picture, keep=True)
    assert check(made.puzzle).line_solvable
    differing = [c for c, colour in enumerate(made.puzzle.goal.cells) if colour != picture.cells[c]]
    assert made.changed == tuple(coordinates(shape, cell) for cell in differing)
    assert check(kept.puzzle).line_solvable
    assert (kept.puzzle.goal, kept.changed) == (picture, ())


def test_one_change_or_one_given_cell_settles_a_diagonal(cli):
    changed = cli("make", "-", input="#.\n.#\n")
    assert len(changed.records[0]["changed"]) == 1
    assert "changed 1 cell" in changed.stderr
    [kept] = parse(cli("make", "-", "--keep", input="#.\n.#\n").stdout)
    assert kept.given.cells.count(UNDECIDED) == 3


@pytest.mark.slow
@pytest.mark.parametrize("name", ["camera", "chelsea", "coffee", "horse"])
@pytest.mark.parametrize("width", [30, 60])
def test_photographs_need_few_changes(name, width):
    made = make(ROOT / "tests" / "data" / "pictures" / f"{name}.jpg", size=(width,))
    assert made.puzzle.width == width
    assert len(made.changed) <= made.puzzle.cell_count / 50


def test_bad_sources_get_clear_errors(cli, tmp_path):
    (tmp_path / "cut.png").write_bytes(encoded(arrow(zoom=50))[:150])
    result = cli("make", "cut.png")
    assert result.exit_code == 2
    assert result.stderr.startswith("satgram: cut.png: the image is damaged")
    with pytest.raises(LimitError, match="pixels"):
        make(encoded(Image.new("1", (9000, 9000))))
    with pytest.raises(SatgramError, match="no goal"):
        make(AMBIGUOUS)
    with pytest.raises(SatgramError, match="line 2"):
        make(b"#.#\n#.\n###\n")
