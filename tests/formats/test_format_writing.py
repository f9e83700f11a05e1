"""Written puzzles read back alike, losses are named, and damaged files give only our errors."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from satgram.formats import FORMAT_NAMES, entries, format_of_suffix, parse
from satgram.formats.json.native import to_json
from satgram.formats.table import FORMATS, Feature
from satgram.formats.tournament import solution_text
from satgram.formats.writing import serialize
from satgram.model.errors import SatgramError
from satgram.model.palette import SPARE_SYMBOLS
from satgram.model.puzzle import Puzzle
from satgram.model.text import printable

INKS = {"r": "#cc0000", "g": "#00aa00", "b": "#0000cc"}
PLAIN = Puzzle.from_picture(["#.#", "...", "##."])
COLOURED = Puzzle.from_picture(["rgb", "r.r"], palette=INKS)
CUBE = Puzzle.from_picture([["#..", "##."], ["..#", "..."]])
by_format = pytest.mark.parametrize("format", FORMATS, ids=FORMAT_NAMES)


@st.composite
def pictures(draw, symbols=".#", square=False):
    width = draw(st.integers(1, 7))
    height = width if square else draw(st.integers(1, 7))
    row = st.just("." * width) | st.text(symbols, min_size=width, max_size=width)
    return draw(st.lists(row, min_size=height, max_size=height))


def round_trip(puzzle, name):
    (back,) = parse(serialize([puzzle], name).data)
    return back


def clues_in_rgb(puzzle):
    """Return a puzzle's clues, with each ink named by its rgb."""
    return [
        [[(length, puzzle.palette[colour].rgb) for length, colour in clue] for clue in axis]
        for axis in puzzle.clues
    ]


@pytest.mark.slow
@by_format
@settings(max_examples=30)
@given(data=st.data())
def test_random_puzzles_round_trip(format, data):
    batch = st.lists(pictures(square=format.square_only), min_size=1, max_size=1 + 2 * format.many)
    puzzles = [Puzzle.from_picture(rows) for rows in data.draw(batch)]
    kept = puzzles if Feature.GOAL in format.holds else [replace(p, goal=None) for p in puzzles]
    assert parse(serialize(puzzles, format.name).data) == kept


@by_format
def test_edge_shapes_round_trip(format):
    for rows in (
        ["."],
        ["#"],
        ["..", ".."],
        ["#" * 26],
        ["#", ".", "#"],
        ["." * 80],
        ["#" * 17] * 17,
    ):
        puzzle = Puzzle.from_picture(rows)
        if puzzle.width == puzzle.height or not format.square_only:
            assert round_trip(puzzle, format.name).clues == puzzle.clues


@pytest.mark.slow
@pytest.mark.parametrize("name", ["non", "xml", "json", "g"])
@settings(max_examples=30)
@given(rows=pictures(".rgb"))
def test_colour_round_trips(name, rows):
    puzzle = Puzzle.from_picture(rows, palette=INKS)
    back = round_trip(puzzle, name)
    assert clues_in_rgb(back) == clues_in_rgb(puzzle)
    if name != "g" and back.inks > 1:
        assert back.goal.rows() == rows


@pytest.mark.parametrize(("name", "inks"), [("non", 26), ("xml", 64), ("json", 64), ("g", 64)])
def test_full_palettes_round_trip(name, inks):
    symbols = ('|["x1' + SPARE_SYMBOLS[::-1])[:inks]
    palette = {symbol: f"#{n:06x}" for n, symbol in enumerate(symbols)}
    puzzle = Puzzle.from_picture([symbols], palette=palette)
    assert clues_in_rgb(round_trip(puzzle, name)) == clues_in_rgb(puzzle)


@settings(max_examples=40)
@given(marks=pictures("???????.#"))
def test_given_cells_round_trip(marks):
    marks[0] = "#" + marks[0][1:]
    puzzle = Puzzle.from_picture([row.replace("?", ".") for row in marks]).with_given(marks)
    for name in ("tatham", "json"):
        assert round_trip(puzzle, name).given.rows() == marks


def test_json_holds_everything():
    hidden = CUBE.with_clues({CUBE.lines[1]: None}).with_given([["#??", "???"], ["???", "??."]])
    unused = Puzzle.from_picture(["x1"], palette={".": "#eeeeee", "x": "#000000", "1": "#111111"})
    for puzzle in hidden, unused, Puzzle.from_picture(["r"], palette=INKS, title="a\n\x1b"):
        assert round_trip(puzzle, "json") == puzzle
    assert to_json(hidden)["rows"] == [[[1], None], [[1], []]]
    assert to_json(hidden)["pillars"] == [[[1], [], [1]], [[1], [1], []]]
    assert to_json(Puzzle.from_clues([[1]], [[1], []])) == {
        "satgram": 1,
        "width": 2,
        "height": 1,
        "rows": [[1]],
        "columns": [[1], []],
    }


@pytest.mark.parametrize("name", ["non", "xml", "json"])
@pytest.mark.parametrize(
    "text",
    ['"\nrows\n9\n====\n', "\x1b[2J\0\u2028!", "</title><script>", '&amp; "&copy;"', "Caf\xe9"],
)
def test_credits_stay_text(name, text):
    puzzle = replace(PLAIN, title=text, author=text, copyright=text)
    data, dropped = serialize([puzzle], name)
    (back,) = parse(data)
    assert (back.clues, dropped) == (PLAIN.clues, ())
    assert b"\x1b" not in data
    for found in back.title, back.author, back.copyright:
        assert printable(found).strip() == printable(text).strip()


@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("json", ()),
        ("xml", ()),
        ("non", ("palette",)),
        ("g", ("title", "author", "copyright", "goal")),
        ("pbm", ("title", "author", "copyright", "palette")),
        ("nin", ("title", "author", "copyright", "palette", "goal")),
    ],
)
def test_what_is_dropped_is_named(name, dropped):
    red = Puzzle.from_picture(["r."], palette={".": "#eeeeee", "r": "#cc0000"}, title="Dot")
    assert serialize([replace(red, author="me", copyright="CC0")], name).dropped == dropped


@pytest.mark.parametrize(
    ("puzzles", "name", "cause"),
    [
        ([COLOURED], "nin", "no colour"),
        ([CUBE], "xml", "3D"),
        ([PLAIN.with_clues({PLAIN.lines[0]: None})], "non", "hidden"),
        ([PLAIN.with_given(["#??", "???", "???"])], "xml", "given"),
        ([PLAIN, Puzzle.from_picture(["#" * 27])], "letters", "has 27 .puzzle 2"),
        ([Puzzle.from_picture(["#" * 256])], "puzzlink", "up to 255"),
        ([Puzzle.from_picture(["#."])], "tournament", "square"),
        ([PLAIN, PLAIN], "mk", "one puzzle"),
        ([], "non", "no puzzle"),
        ([replace(PLAIN, goal=None)], "pbm", "no goal"),
        ([replace(PLAIN, goal=PLAIN.picture(bytes(9)))], "pbm", "does not fit"),
        ([Puzzle.from_clues([[1, 1]], [[1], [1]])], "puzzlink", "slots"),
    ],
)
def test_a_puzzle_is_never_changed_to_fit(puzzles, name, cause):
    with pytest.raises(SatgramError, match=cause):
        serialize(puzzles, name)


def test_pictures_alone():
    assert solution_text(7, PLAIN.goal) == "$7\n1\t0\t1\n0\t0\t0\n1\t1\t0\n"
    for picture in COLOURED.goal, CUBE.goal:
        with pytest.raises(SatgramError):
            solution_text(1, picture)


def test_suffixes():
    names = ["a.NON", "a.nonpack", "a.pbn", "b/a.jsonl", "a.g", "a.txt", "non"]
    assert [*map(format_of_suffix, names)] == ["non", "non", "xml", "json", "g", None, None]


SCRAPS = [
    *(bytes([byte]) for byte in b'\0\n\r\t "#$&,-./01:;<=>?[]{}|Aaxz\xff'),
    *(text.encode() for text in ("\xb2", "\u0663", "\u0130", "\u2028", "null", "true", "1e999")),
    *(b"9" * 5000, b"[]", b"{}", b"\\ud800", b"&#0;", b"rows", b"color ", b"goal ", b"\n\n"),
]


@pytest.mark.slow
@by_format
def test_damaged_files_give_puzzles_or_our_own_errors(format):
    chance = random.Random(format.name)
    samples = [[replace(PLAIN, title="Plain")] * (1 + format.many)]
    samples += [[COLOURED]] * (format.max_inks > 1) + [[CUBE]] * (format.name == "json")
    for sample in samples:
        data = serialize(sample, format.name).data
        damaged = [data[:end] for end in range(0, len(data), 1 + len(data) // 100)]
        for _ in range(300):
            mutant = bytearray(data)
            for _ in range(chance.randint(1, 3)):
                at = chance.randrange(len(mutant) + 1)
                mutant[at : at + chance.choice([0, 1, 1, 5])] = chance.choice([b"", *SCRAPS])
            damaged.append(bytes(mutant))
        for mutant in damaged:
            found = list(entries(mutant, format=chance.choice([None, None, *FORMAT_NAMES])))
            assert found
            for entry in found:
                if isinstance(entry, Puzzle):
                    assert round_trip(entry, "json") == entry
                else:
                    assert str(entry).isprintable()
