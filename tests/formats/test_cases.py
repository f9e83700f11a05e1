"""These tests run the awkward files in tests/data/cases through the command line."""

import io
import re
from pathlib import Path

import pytest
from lxml import etree
from PIL import Image
from samples import AMBIGUOUS, CASES, COLOURED, TINY

from satgram import Puzzle, diagnose, parse, read, serialize

SAMPLE, CORNER = "###.#/#..../..###/##.##", "##/#."
DOG = ".###..../##.#..../.###..##/..##..##/..######/#.#####./######../....#.../...##..."
MAN = ".##../###.#/.####/..#../.###./.#.#./##.##/#...#"
PLAINLY = {
    **dict.fromkeys(["comments.nin", "hints-keys.json", "nested.json", "padded.dzn"], SAMPLE),
    **dict.fromkeys(["numbered-lines.txt", "sections.gno"], SAMPLE),
    **dict.fromkeys(["trailing-chars.non", "goal-commas.non"], CORNER),
    **dict.fromkeys(["bg-white.xml", "bracket-goal.xml", "link-fb.txt"], CORNER),
    **dict.fromkeys(["gt-comment.g", "rowword.g"], CORNER),
    "top-side.txt": DOG,
    "last-empty.txt": "##./##.",
    "single-quotes.non": "#./##",
    "emoji-bw.txt": "#.#/###/.#.",
    "colour-strings.json": "rrb/r.b",
    "markdown.txt": "#.###/...../##..#/#####",
    **dict.fromkeys(["chat.txt", "letters.txt", "carr.txt"], "##..##/####../.#.###/.###.#/.#...#"),
    "one-line.txt": "#.#/###/.#.",
    "colour-letter-first.txt": "RRB/BBB",
    "coloured-squares.txt": "gg./ygg/.y.",
    "mixed-case.txt": ".##./####/.##.",
    "tatham-link.txt": MAN,
}
WITH_A_WARNING = {
    "height-first.txt": (SAMPLE, "height first"),
    "columns-first.nono": ("##.#/#..#/#.#./..##/#.##", "4 wide and 5 high"),
    "ini-commas.txt": (SAMPLE, "separators between"),
    "two-blocks.txt": (SAMPLE, "two blocks"),
    "bare-plus.txt": (".#./###/.#.", "two blocks"),
    "columns-across.txt": ("#.#/###/.#.", "spaces between"),
    "unknown-line.non": (CORNER, "not used: line 2"),
    "junk.pbm": (CORNER, "after the last pixel"),
    "xo.txt": (".#.#./#####/#####/.###./..#..", "O was read as blank, and X as ink"),
    "hash-o.txt": (DOG, "o was read as blank"),
    "ones.csv": ("##..#/#.###/...../##.##/#..#.", "a drawing in 1 and empty cells"),
    "sheet-title.csv": (DOG, "a spreadsheet, 8 wide and 9 high"),
}
REFUSED = {
    "bottom-up.txt": "bottom to top",
    "german.txt": "not known as a heading: use Rows and Columns",
    "deep.json": "nested",
    "blank-first.txt": "line 2: this blank line may be a clue",
    "noend-blank.g": "line 9: this blank line may be an empty column",
    "header-with-dimensions.txt": "line 1 ('2 8 5') and line 17 ('2 2 2') may be headers",
    "teen.txt": "line 9: '1?' is not a block",
    "lone.txt": "line 4: a ? alone may be one block of any length, or a clue that is not known",
}
JOINED = "\U0001f469\u200d\U0001f4bb \u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645"


@pytest.mark.parametrize("name", PLAINLY | WITH_A_WARNING)
def test_the_picture(cli, name):
    picture, warning = WITH_A_WARNING.get(name) or (PLAINLY[name], "")
    result = cli("check", CASES / name, "--json")
    [record] = result.records
    assert (record["verdict"], record["solutions"]) == ("unique", [picture.split("/")])
    assert warning in record.get("warning", "")
    assert warning in result.stderr
    assert bool(warning) == bool(result.stderr)


@pytest.mark.parametrize("name", REFUSED)
def test_the_refusal(cli, name):
    result = cli("check", CASES / name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert REFUSED[name] in result.stderr


def test_a_typo_is_diagnosed_in_the_format_of_its_suffix(cli):
    assert "1. row 1 should read 2 1 3," in cli("diagnose", CASES / "typo.cwd").stdout
    [record] = cli("convert", CASES / "typo.cwd", "--json").records
    assert (record["width"], record["height"]) == (8, 10)


def test_a_link_to_tathams_page_stands_for_its_game_id(cli):
    link = (CASES / "tatham-link.txt").read_text().strip()
    for argument in link, link.replace("8:", "8%3A"):
        assert cli("check", argument, "--json").records[0]["solutions"] == [MAN.split("/")]
    assert "random seed" in cli("check", link.partition("#")[0] + "#5x8%23123").stderr


def test_coloured_squares_keep_their_colours():
    [puzzle] = read(CASES / "coloured-squares.txt")
    assert puzzle.palette[1:] == (("g", "#008000"), ("y", "#e6b800"))
    assert parse("🟧🟦\n⬛⬛\n")[0].goal.rows() == ["ob", "##"]


def test_a_refused_layout_comes_with_one_that_works(cli):
    _, _, example = cli("check", CASES / "german.txt").stderr.partition("This layout works:\n")
    result = cli("check", "-", input=example)
    assert (result.exit_code, result.stderr) == (0, "")


def test_only_our_own_words_are_spelt_as_flags(cli):
    Path("`size`.non").write_text("rows\n1\n`seed`\n1\ncolumns\n2\n")
    result = cli("check", "`size`.non", "--json")
    for message in (result.stderr, result.records[0]["message"]):
        assert ("`size`.non, line 3" in message, "--s" in message) == (True, False)


@pytest.mark.parametrize(
    "text",
    [
        "■□■\n■■■\n□■□\n",
        "https://puzz.link/p?type=player&nonogram/3/3/2g2g2g113g1g",
        ",,2.0,2.0,2.0\n1.0,1.0,,,\n,3.0,,,\n,1.0,,,\n",
        "```csv\n1,,1\n1,1,1\n,1,\n```\n",
        "sep=;\n;;2;2;2\n1;1;;;\n;3;;;\n;1;;;\n",
        ",,,,,,\n,Cup,,,,,\n,,,2,2,2,\n,1,1,,,,\n,,3,,,,\n,,1,,,,\n,,,,,,\n",
        '"","","2","2","2"\n"1","1","","",""\n"","3","","",""\n"","1","","",""\n',
        'width 3\nheight 3\ngoal "#.####.#."\n',
    ],
)
def test_other_files_of_those_kinds(text):
    assert parse(text)[0].clues == Puzzle.from_picture(["#.#", "###", ".#."]).clues


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("single-quotes.non", "Corner"),
        ("sheet-title.csv", "Puzzle 3"),
        ("title-by.txt", "By the sea"),
        ("title-row.txt", "Row boat"),
        ("cp1251.xml", "Кошка"),
    ],
)
def test_the_title(name, title):
    [puzzle] = read(CASES / name)
    assert (puzzle.title, puzzle.author) == (title, "")


def test_short_utf8_is_never_taken_for_another_encoding():
    assert parse("éDown\nrows\n1\ncolumns\n1".encode())[0].title == "éDown"


def test_rows_from_the_bottom_are_diagnosed_first(cli):
    file = CASES / "rows-bottom-up.dat"
    assert "was read as nin, 5 wide and 4 high" in cli("check", file).stdout
    assert "the rows are in reverse order" in cli("diagnose", file).stdout.splitlines()[0]
    [record] = cli("diagnose", file, "--json").records
    assert record["reversals"][0] == {"slip": "the rows are in reverse order", "unique": True}
    assert diagnose(read(file)[0]).reversals[0].solution.rows() == SAMPLE.split("/")


def test_reversed_clues_are_diagnosed():
    rows, columns = [[1, 3], [1], [3], [2, 2]], [[2, 1], [1, 1], [1, 1], [2], [1, 2]]
    found = {one.slip: one for one in diagnose(Puzzle.from_clues(rows, columns)).reversals}
    assert found["every row's clue is reversed"].solution.rows() == SAMPLE.split("/")
    assert "the columns are in reverse order" in found


def test_joiners_stay_in_a_title(cli, tmp_path):
    for name in ("a.non", "a.xml"):
        cli("convert", CASES / "zwj.json", "-o", name)
        assert read(name)[0].title == JOINED
    cli("render", CASES / "zwj.json", "-o", "a.svg")
    assert etree.parse("a.svg").findtext("{*}title") == JOINED


def test_colour_names_in_a_g_file_are_those_of_x11():
    [puzzle] = read(CASES / "x11.g")
    assert [rgb for _, rgb in puzzle.palette[1:]] == ["#7f7f7f", "#00ff00", "#ee7600"]


def test_odd_images_are_made_into_puzzles(cli):
    assert cli("make", CASES / "g16-trns.png", "--keep").records[0]["goal"][0] == "####.."
    assert cli("make", CASES / "exif-odd.jpg", "--keep").records[0]["goal"][0] == "####.."


def png(rows, colours, factor=1):
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([colours[symbol] for row in rows for symbol in row])
    file = io.BytesIO()
    image.resize((factor * image.width, factor * image.height), Image.NEAREST).save(file, "png")
    return file.getvalue()


@pytest.mark.parametrize("factor", [1, 8])
def test_pixel_art_is_a_puzzle(factor):
    colours = {".": (0, 0, 0, 0), "#": (0, 0, 0, 255), "a": (204, 0, 0, 255), "b": (0, 0, 204, 255)}
    assert parse(png(TINY.goal.rows(), colours, factor))[0].goal == TINY.goal
    [found] = parse(png(COLOURED.goal.rows(), colours, factor))
    rgbs = [[p.palette[colour].rgb for colour in p.goal.cells] for p in (found, COLOURED)]
    assert rgbs[0] == rgbs[1]


@pytest.mark.slow
def test_another_image_names_the_command_to_use(cli):
    pytest.importorskip("cv2")
    Image.linear_gradient("L").save("photo.png")
    for image in ("photo.png", CASES / "exif-odd.jpg"):
        result = cli("check", image)
        assert (result.exit_code, "satgram make" in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["solve", "check", "count", "grade", "hint", "diagnose", "cnf"])
def test_every_command_takes_a_drawing(cli, command):
    assert cli(command, "-", input="###\n.##\n").exit_code == 0


@pytest.mark.parametrize("printer", [["solve"], ["hint"], ["check", "--where"]])
def test_given_cells_may_be_as_they_were_printed(cli, saved, printer):
    file = saved(AMBIGUOUS)
    printed = cli(*printer, file).stdout
    given = cli("convert", file, "--given", "-", "--json", input=printed).records[0]["given"]
    assert [len(row) for row in given] == [4, 4, 4]
    assert "#" in "".join(given)
    spaced = cli("solve", file, "--given", "-", "--to", "grid", input="? ? ? #\n? ? ? ?\n? ? ? ?")
    assert spaced.stdout == "#..#\n#.#.\n##..\n"


def test_what_other_programs_need_of_our_files():
    def text(puzzle, format):
        return serialize([puzzle], format).data.decode()

    assert 'title "a &quot;b&quot;"' in text(Puzzle.from_picture(["#"], title='a "b"'), "non")
    for puzzle in (TINY, COLOURED):
        lines = text(puzzle, "g").splitlines()
        assert lines[1] == "#d"
        assert {len(line.split()) for line in lines[2 : lines.index(": rows")]} == {3}
        assert [line for line in lines if line.startswith(":")] == [": rows", ": columns"]
        assert "<count>" not in text(puzzle, "xml")


def test_a_cjk_title_is_full_width_or_gets_a_warning(cli, saved, tmp_path):
    title = "日本語のパズル集"
    file = saved(Puzzle.from_picture(["#" * 20] * 2, title=title))
    assert cli("render", file, "-o", "a.svg").stderr == ""
    assert (
        "textLength"
        not in re.search(f"<text[^>]*>{title}", (tmp_path / "a.svg").read_text("utf-8"))[0]
    )
    for command in ("render", "solve"):
        assert f"the font lacks {title}" in cli(command, file, "-o", "a.pdf").stderr
